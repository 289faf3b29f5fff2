#pragma once

// A game's own tests: the methods of its behaviours that are marked [GameTest].

#include <creator/diagnostics.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace creator {

class World;

/// A `[GameTest]` method, with the options of its attribute.
struct GameTest {
    std::string script;
    std::string method;
    /// Empty: an empty one.
    std::string scene;
    /// The time that it may take, unscaled.
    double seconds = 0;
    SourceLocation where;

    [[nodiscard]] std::string name() const { return script + '.' + method; }
};

/// Those of the scripts that the world has loaded: class by class, and within one as they are written.
[[nodiscard]] std::vector<GameTest> find_game_tests(World& world);

struct GameTestOptions {
    /// Makes an empty world with the project and its scripts. The folder is empty, and is for its saves.
    std::function<std::unique_ptr<World>(const std::filesystem::path& save_folder)> make_world;
    /// The length of a frame, in seconds.
    double dt = 1.0 / 60;
    /// Asked before each frame. May be empty.
    std::function<bool()> is_interrupted = {};
};

struct GameTestResult {
    bool passed = false;
    std::uint64_t frames = 0;
};

/// Plays a test in a world of its own, and ends that. It fails at the first error, which that world's log receives.
[[nodiscard]] GameTestResult run_game_test(const GameTest& test, const GameTestOptions& options);

} // namespace creator
