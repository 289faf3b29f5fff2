#include "session/game.hpp"

#include "session/recording_file.hpp"
#include "session/replay_check.hpp"
#include "session/report.hpp"
#include "session/sound.hpp"
#include "session/terminal.hpp"
#include "session/trace_file.hpp"

#include <creator/files.hpp>
#include <creator/snapshot.hpp>
#include <creator/terminal.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

namespace creator::session {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view several)
{
    return fmt::format("{} {}", count, count == 1 ? one : several);
}

/// Finds the files that cannot be written before a run's work goes into them.
void check_outputs(const GameOptions& options, Diagnostics& diagnostics)
{
    for (const std::string& file :
         {options.report, options.profile, options.screenshot, options.record, options.sound, options.save}) {
        if (const std::error_code error = file.empty() ? std::error_code() : OutputFile::probe(file)) {
            diagnostics.add(write_error(file, error));
        }
    }
}

} // namespace

std::unique_ptr<Game> Game::open(GameOptions options)
{
    Diagnostics diagnostics;
    check_outputs(options, diagnostics);
    const std::shared_ptr<Project> project =
        diagnostics.has_errors() ? nullptr : open_project(options.folder, diagnostics);
    if (!project) {
        for (const Diagnostic& diagnostic : diagnostics) {
            Log().report(diagnostic);
        }
        return nullptr;
    }
    std::unique_ptr<Game> game(new Game(std::move(options), project));
    game->world().report(diagnostics);
    return game;
}

Game::Game(GameOptions options, const std::shared_ptr<Project>& project)
    : options_(std::move(options)), log_(std::make_shared<TerminalLog>())
{
    catch_interrupts();
    log_->show_status(options_.scripts.wait_for_debugger ? "" : "Loading scripts");
    world_ = make_world(project, {.seed = options_.seed, .log = log_, .jobs = make_job_system(options_.threads)},
                        options_.scripts);
    log_->show_status({});
    // Under watch, the user is there to mend the scripts.
    if (world_->error_count() != 0 && !options_.scripts.watch) {
        return;
    }
    if (!options_.profile.empty()) {
        trace_ = std::make_unique<TraceFile>(options_.profile);
        world_->set_profiler(trace_.get());
    }
    if (!options_.record.empty()) {
        RecordingFile::attach(*world_, options_.record);
    }
    if (!options_.sound.empty()) {
        const double seconds = static_cast<double>(options_.frames.value_or(1)) * options_.dt;
        sound_ = SoundFile::open(*world_, options_.sound, seconds);
        if (!sound_) {
            return;
        }
    }
    started_ = start_replay() && (options_.resume.empty() ? open_first_scene(*project) : resume()) && spawn_prefabs();
    if (started_ && options_.verify_replay) {
        replay_check_ = std::make_unique<ReplayCheck>(*world_, *log_);
    }
}

Game::~Game() = default;

bool Game::open_first_scene(Project& project)
{
    std::string name = options_.scene;
    Diagnostics diagnostics;
    if (const ProjectSettings settings = project.settings(); name.empty() && !settings.first_scene.empty()) {
        name = settings.first_scene;
        if (!project.find(AssetKind::Scene, name, settings.first_scene_place, diagnostics)) {
            world_->report(diagnostics);
            return false;
        }
    }
    if (name.empty() && (default_scene(project) || !project.matches(AssetKind::Scene, "Main").empty())) {
        const std::vector<AssetFile> scenes = project.assets(AssetKind::Scene);
        name = scenes.size() == 1 ? scenes.front().path.filename().string() : "Main";
    }
    if (name.empty()) {
        if (options_.spawns.empty()) {
            world_->report({Severity::Warning,
                            {options_.folder.string()},
                            "there is no scene called Main, so an empty one plays",
                            "choose a scene with --scene, or add a prefab with --spawn"});
        }
        return true;
    }
    const std::shared_ptr<const Prefab> scene = project.load_scene(name, diagnostics);
    world_->report(diagnostics);
    world_->open_scene(scene);
    return scene != nullptr;
}

bool Game::resume()
{
    Diagnostics diagnostics;
    if (world_->error_count() != 0) {
        // Scripts that do not compile would all be lost.
        diagnostics.error({options_.resume}, "the snapshot is not loaded while the game has errors", "mend them first");
    } else if (const std::optional<Snapshot> snapshot = Snapshot::read(options_.resume, diagnostics)) {
        snapshot->restore(*world_, diagnostics);
    }
    world_->report(diagnostics);
    return !diagnostics.has_errors();
}

bool Game::spawn_prefabs()
{
    std::vector<std::shared_ptr<const Prefab>> prefabs;
    std::uint64_t entities = world_->entity_count();
    for (const Spawn& spawn : options_.spawns) {
        const std::shared_ptr<const Prefab>& prefab = prefabs.emplace_back(world_->load_prefab(spawn.prefab));
        entities += prefab ? spawn.count * prefab->entities.size() : 0;
    }
    if (const std::uint32_t most = WorldOptions().max_entities; entities > most) {
        world_->report(
            {Severity::Error,
             {},
             fmt::format("--spawn asks for {} entities in all, and a world holds at most {}", entities, most),
             "lower the count"});
        return false;
    }
    bool complete = true;
    for (std::size_t i = 0; i < prefabs.size(); ++i) {
        complete = complete && prefabs[i];
        for (std::uint64_t made = 0; prefabs[i] && made < options_.spawns[i].count; ++made) {
            if (!world_->instantiate(prefabs[i], {.wake = false})) {
                complete = false;
                break;
            }
        }
    }
    // Without one of its prefabs a game may never quit, but a run of fixed length still tells its story.
    return complete || options_.frames;
}

bool Game::start_replay()
{
    if (options_.input.empty()) {
        return true;
    }
    const std::ifstream file(options_.input, std::ios::binary);
    if (!file) {
        world_->report({Severity::Error,
                        {options_.input},
                        fmt::format("cannot read the file: {}", std::strerror(errno)),
                        "check the path"});
        return false;
    }
    std::ostringstream text;
    text << file.rdbuf();
    Diagnostics diagnostics;
    const bool readable = replay_input(*world_, text.str(), options_.input, diagnostics);
    world_->report(diagnostics);
    return readable;
}

bool Game::is_running() const
{
    return started_ && !world_->quit_requested() && !was_interrupted() && !has_output_failed() &&
           (!options_.frames || frames_played_ < *options_.frames);
}

void Game::step(double seconds)
{
    world_->step(seconds);
    ++frames_played_;
    if (replay_check_) {
        replay_check_->note_frame();
    }
}

void Game::play_headless()
{
    const Clock::time_point start = Clock::now();
    const auto frame_time = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(options_.dt));
    Clock::time_point next_frame = start;
    Clock::time_point next_status = start;
    double game_seconds = 0;
    while (is_running()) {
        game_seconds += options_.dt * world_->time().scale;
        step(options_.dt);
        const Clock::time_point now = Clock::now();
        if (now >= next_status) {
            next_status = now + std::chrono::milliseconds(200);
            if (!options_.frames) {
                // A game that has fallen silent would never learn it from a write.
                check_output_reader();
            }
            const std::string total = options_.frames ? fmt::format(" of {}", *options_.frames) : "";
            log_->show_status(fmt::format("Frame {}{}, {} (Ctrl-C ends the run)", frames_played_, total,
                                          counted(world_->entity_count(), "entity", "entities")));
        }
        if (options_.scripts.watch) {
            next_frame = std::max(next_frame + frame_time, now);
            std::this_thread::sleep_until(next_frame);
        }
    }
    log_->show_status({});
    if (started_) {
        log_->say(fmt::format(
            "Played {} ({:.2f} s of game time) in {:.2f} s: {}, {}, {}.", counted(frames_played_, "frame", "frames"),
            game_seconds, seconds_since(start), counted(world_->entity_count(), "entity", "entities"),
            counted(world_->error_count(), "error", "errors"), counted(log_->warning_count(), "warning", "warnings")));
    }
    if (replay_check_) {
        replay_check_->verify(options_.dt);
    }
}

bool Game::finish()
{
    const auto check = [this](const std::string& file, std::error_code error) {
        if (error) {
            world_->report(write_error(file, error));
        }
    };
    if (!options_.report.empty()) {
        const std::string text = report_json(*world_);
        OutputFile report(options_.report);
        report.write(text);
        check(options_.report, report.commit());
    }
    if (!options_.save.empty() && started_) {
        Diagnostics diagnostics;
        if (const std::optional<Snapshot> snapshot = Snapshot::take(*world_, diagnostics)) {
            snapshot->write(options_.save, diagnostics);
        }
        world_->report(diagnostics);
    }
    world_->end();
    world_->set_profiler(nullptr);
    if (trace_ && started_) {
        check(options_.profile, trace_->close());
    }
    if (sound_ && started_) {
        check(options_.sound, sound_->close());
    }
    return world_->error_count() == 0;
}

} // namespace creator::session
