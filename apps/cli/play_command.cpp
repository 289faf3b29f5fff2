#include "cli/play_command.hpp"

#include "session/sound.hpp"

#ifdef CREATOR_WITH_PLAYER
#include "player/play.hpp"
#include "player/window.hpp"
#endif

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace creator::cli {
namespace {

std::optional<session::Spawn> parse_spawn(const std::string& text)
{
    const std::size_t colon = text.rfind(':');
    session::Spawn spawn{text.substr(0, colon)};
    if (colon != std::string::npos) {
        const auto [end, error] = std::from_chars(text.data() + colon + 1, text.data() + text.size(), spawn.count);
        if (error != std::errc() || end != text.data() + text.size()) {
            return std::nullopt;
        }
    }
    return spawn.prefab.empty() ? std::nullopt : std::optional(spawn);
}

void play_with_window_if_possible(session::Game& game)
{
#ifdef CREATOR_WITH_PLAYER
    if (player::has_display()) {
        session::make_heard(game.world());
        player::play_in_window(game);
        return;
    }
    const std::string cause = "there is no display";
#else
    const std::string cause = "this build has no window";
#endif
    if (game.options().screenshot.empty()) {
        game.world().report({Severity::Note, {}, cause + ", so the game plays headless", ""});
        game.play_headless();
    } else {
        game.world().report({Severity::Error, {}, cause + " to take a screenshot of", "on a server, use xvfb-run"});
    }
}

} // namespace

void PlayCommand::declare(Arguments& arguments)
{
    arguments.option("--scene", "NAME", options.scene, "The first scene (default: the settings', else Main)");
    arguments.option("--spawn", "PREFAB[:COUNT]", spawns_, "Add a prefab before the first frame; may be repeated");
    arguments.flag("--headless", headless_, "No window; frames run as fast as they can, or in real time with --watch");
    arguments.option("--frames", "N", options.frames, "Stop after N frames (default: when the game quits)");
    arguments.option("--dt", "SECONDS", options.dt, "The length of a frame (default: 1/60)");
    arguments.option("--seed", "N", options.seed, "The source of all randomness (default: 0)");
    arguments.option("--threads", "N", options.threads, "The most threads to use (default: all cores)");
    arguments.flag("--watch", options.scripts.watch, "Reload scripts and assets when they are saved");
    arguments.option("--input", "FILE", options.input, "Replay keyboard, mouse and gamepad input");
    arguments.option("--record", "FILE", options.record, "Record input for --input");
    arguments.option("--save", "FILE", options.save, "Write a snapshot after the last frame");
    arguments.option("--resume", "FILE", options.resume, "Start from a snapshot; --frames counts from there");
    arguments.flag("--verify-replay", options.verify_replay,
                   "Play headless, then again with a save and load at every frame, and name the first difference");
    arguments.option("--save-folder", "DIR", options.scripts.save_folder,
                     "Keep the game's saves here, not in the user's own folder");
    arguments.option("--screenshot", "FILE", options.screenshot, "Save the last frame as PNG");
    arguments.option("--sound", "FILE", options.sound, "Write what would be heard as WAV; works headless");
    arguments.option("--report", "FILE", options.report, "Write counters and a hash of the last frame as JSON");
    arguments.option("--profile", "FILE", options.profile, "Write a trace that Perfetto opens");
}

std::string PlayCommand::complete_options()
{
    for (const std::string& text : spawns_) {
        const auto spawn = parse_spawn(text);
        if (!spawn) {
            return fmt::format("--spawn takes PREFAB or PREFAB:COUNT, not '{}'", text);
        }
        if (const std::uint32_t most = WorldOptions().max_entities; spawn->count > most) {
            return fmt::format("--spawn {} is too many: a world holds at most {} entities", text, most);
        }
        options.spawns.push_back(*spawn);
    }
    if (!(options.dt > 0) || !std::isfinite(static_cast<float>(options.dt))) {
        return "--dt takes a number of seconds above 0";
    }
    if (!options.resume.empty() && !options.scene.empty()) {
        return "--resume brings its own scene; leave out --scene";
    }
    if (options.verify_replay &&
        (options.scripts.watch || !(options.screenshot + options.record + options.sound).empty())) {
        return "--verify-replay plays the run twice; leave out --watch, --screenshot, --record and --sound";
    }
    headless_ = headless_ || options.verify_replay;
    if (headless_ && !options.screenshot.empty()) {
        return "--screenshot needs a window; leave out --headless, and on a server use xvfb-run";
    }
    return {};
}

int PlayCommand::run()
{
    if (const std::string problem = complete_options(); !problem.empty()) {
        Log().report({Severity::Error, {}, problem, {}});
        return exit_usage;
    }
    if (headless_) {
        session::stay_silent();
    }
    const std::unique_ptr<session::Game> game = session::Game::open(options);
    if (!game) {
        return exit_error;
    }
    if (headless_ || !game->is_running()) {
        game->play_headless();
    } else {
        play_with_window_if_possible(*game);
    }
    return game->finish() ? exit_ok : exit_error;
}

} // namespace creator::cli
