#pragma once

#include "session/setup.hpp"

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace creator::session {

class ReplayCheck;
class SoundFile;
class TerminalLog;
class TraceFile;

struct Spawn {
    std::string prefab;
    std::uint64_t count = 1;
};

struct GameOptions {
    std::filesystem::path folder;
    ScriptSource scripts;
    /// Empty: `default_scene`.
    std::string scene;
    std::vector<Spawn> spawns;
    /// Of this run, whatever frame it resumes at. Empty: until the game quits.
    std::optional<std::uint64_t> frames;
    double dt = 1.0 / 60;
    std::uint64_t seed = 0;
    /// 0 is all cores.
    unsigned threads = 0;
    /// Only for `play_headless`.
    bool verify_replay = false;
    // Files; each is unused if empty.
    std::string report;
    std::string profile;
    std::string screenshot;
    std::string input;
    std::string record;
    std::string sound;
    std::string save;
    std::string resume;
};

/// One play of a project, from opening it to its report. A loop, with or without a window, calls `step`.
class Game {
public:
    /// Reports any problem. Null if there is no project to play, or a file asked for cannot be written.
    [[nodiscard]] static std::unique_ptr<Game> open(GameOptions options);
    ~Game();

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] const GameOptions& options() const { return options_; }
    /// False once the frames are played, the game has quit, the user has pressed Ctrl-C or standard output has failed,
    /// and if it could not start.
    [[nodiscard]] bool is_running() const;
    /// Plays a frame. Feed the world's input first.
    void step(double seconds);
    /// Steps until the end, in real time if it watches for saves, and sums the run up.
    void play_headless();
    /// Writes the files asked for and ends the world. False if there was any error.
    bool finish();

private:
    Game(GameOptions options, const std::shared_ptr<Project>& project);

    bool open_first_scene(Project& project);
    bool resume();
    bool spawn_prefabs();
    bool start_replay();

    GameOptions options_;
    std::shared_ptr<TerminalLog> log_;
    std::unique_ptr<TraceFile> trace_;
    std::unique_ptr<SoundFile> sound_;
    std::unique_ptr<World> world_;
    std::unique_ptr<ReplayCheck> replay_check_;
    std::uint64_t frames_played_ = 0;
    bool started_ = false;
};

} // namespace creator::session
