// The half of `Workspace` that plays.

#include "editing/edited_scene.hpp"
#include "editing/workspace_game.hpp"

#ifdef CREATOR_WITH_SCRIPTING
#include <creator/scripting.hpp>
#endif
#ifdef CREATOR_WITH_AUDIO
#include <creator/sound.hpp>
#endif

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace creator::studio {
namespace {

/// A game that cannot keep up slows down, and leaves the studio time to answer.
constexpr auto longest_catching_up = std::chrono::milliseconds(100);

} // namespace

ScriptState script_state([[maybe_unused]] const World& world)
{
#ifdef CREATOR_WITH_SCRIPTING
    if (const ScriptHost* host = ScriptHost::of(world)) {
        return {host->generation(), host->build_errors()};
    }
#endif
    return {};
}

void Workspace::play()
{
    if (is_playing()) {
        return;
    }
    // A script can take the whole process down.
    recovery_.write();
    const auto start = std::chrono::steady_clock::now();
    console_->retire_games_problems();
    auto game = std::make_unique<Game>();
    game->log = std::make_shared<GameLog>(console_);
    game->world = make_world_({.log = game->log});
    if (!game->world || script_state(*game->world).errors.has_errors()) {
        console_->report({Severity::Error, {}, "the game was not started", "mend the errors above first"});
        return;
    }
    game->built = BuiltScene(*game->world, scene_->current_content());
    game->rewind = std::make_unique<Rewind>(*game->world, *game->log, rewind_bytes_,
                                            [](const World& world) { return script_state(world).generation; });
    game->edits =
        make_live_edits(*game->world, documents_, [this](GameChange change) { change_game(std::move(change)); });
    for (const std::uint64_t key : selected_keys_) {
        game->selected.push_back(game->built.find(key));
    }
    playing_ = std::move(game);
    ++world_changes_;
    warn_of_unsaved_assets();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    console_->report({Severity::Note, {}, fmt::format("entered play in {:.0f} ms", taken.count()), {}});
    tell_listeners();
}

void Workspace::stop()
{
    if (is_playing()) {
        documents_.forget_live_steps();
        playing_->log->resume();
        playing_->world->end();
        console_->forget_frames_from(0);
        playing_.reset();
        ++world_changes_;
        paused_ = step_due_ = is_seeking_ = false;
    }
}

void Workspace::step()
{
    play();
    paused_ = step_due_ = is_playing();
}

void Workspace::set_speed(float speed)
{
    speed_ = speed > 0 ? std::min(speed, 100.0F) : 0;
}

void Workspace::change_game(GameChange change)
{
    if (is_playing()) {
        playing_->rewind->change(std::move(change));
    }
}

Rewind* Workspace::rewind() const
{
    return is_playing() ? playing_->rewind.get() : nullptr;
}

void Workspace::rewind_to(std::uint64_t frame)
{
    if (is_playing()) {
        paused_ = true;
        step_due_ = false;
        playing_->rewind->seek(frame);
    }
}

void Workspace::rewind_by(std::int64_t frames)
{
    if (is_playing()) {
        rewind_to(static_cast<std::uint64_t>(
            std::max<std::int64_t>(static_cast<std::int64_t>(playing_->rewind->target()) + frames, 0)));
    }
}

bool Workspace::is_rewound() const
{
    return is_playing() && playing_->rewind->is_rewound();
}

void Workspace::go_live()
{
    if (is_playing()) {
        console_->forget_frames_from(playing_->rewind->target());
        playing_->rewind->go_live();
        paused_ = false;
        ++takeovers_;
    }
}

void Workspace::play_for(double seconds)
{
    hold_sound(paused_ || playing_->rewind->is_seeking());
    if (playing_->rewind->is_seeking()) {
        return seek_for_a_while();
    }
    if (std::exchange(step_due_, false)) {
        step_game();
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + longest_catching_up;
    for (int due = paused_ ? 0 : playing_->pacer.frames_due(seconds, speed_); due > 0; --due) {
        step_game();
        if (!is_playing() || paused_ || std::chrono::steady_clock::now() > deadline) {
            return;
        }
    }
}

void Workspace::seek_for_a_while()
{
    // The values that those steps would bring back belong to another moment.
    documents_.forget_live_steps();
    const auto deadline = std::chrono::steady_clock::now() + longest_catching_up;
    is_seeking_ = true;
    while (run_guarded([this] { playing_->rewind->seek_on(); })) {
        tell_listeners();
        if (!playing_->rewind->is_seeking() || std::chrono::steady_clock::now() > deadline) {
            break;
        }
    }
    is_seeking_ = false;
}

void Workspace::step_game()
{
    const bool was_rewound = is_rewound();
    if (!run_guarded([this] { playing_->rewind->play_frame(Game::step_seconds); })) {
        return;
    }
    // The user's hands are not on the controls.
    paused_ = paused_ || (was_rewound && !is_rewound());
    tell_listeners();
    if (world().quit_requested()) {
        stop();
    }
}

bool Workspace::run_guarded(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::exception& problem) {
        // Letting it through would end the studio, and its unsaved work.
        console_->report(
            {Severity::Error, {}, fmt::format("a system threw: {}", problem.what()), "the game was stopped"});
        stop();
    }
    return is_playing();
}

void Workspace::hold_sound([[maybe_unused]] bool is_held) const
{
#ifdef CREATOR_WITH_AUDIO
    hold_sound_device(world(), is_held);
#endif
}

void Workspace::tell_listeners() const
{
    for (const auto& listener : listeners_) {
        listener();
    }
}

void Workspace::warn_of_unsaved_assets()
{
    for (const OpenAsset* asset : documents_.dirty()) {
        if (asset != scene_->asset()) {
            console_->report({Severity::Warning,
                              {asset->path().string()},
                              "the game plays this file as it was last saved",
                              "save, and it takes up your edits"});
        }
    }
}

} // namespace creator::studio
