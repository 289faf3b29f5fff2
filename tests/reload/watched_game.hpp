#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/scripting.hpp>
#include <creator/world.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

namespace creator::testing {

/// Replaces the folder Scripts in one step, so that a game sees all its files change at once.
void save_together(const TempFolder& folder, const std::map<std::string, std::string>& files);
/// A script that is worth not compiling again. One with another number causes a whole build.
[[nodiscard]] std::string ballast(std::uint32_t number);

/// A world that watches a project, stepped by the test. Waiting too long throws.
class WatchedGame {
public:
    /// The folder must outlive this.
    explicit WatchedGame(const TempFolder& folder, bool always_swap = false, std::filesystem::path assembly = {});

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] ScriptHost& host() const { return *ScriptHost::of(*world_); }
    [[nodiscard]] bool is_optimised() const { return is_optimised_; }

    /// Makes an entity with one script.
    EntityRef spawn(std::string_view script);
    /// Plays a frame, and gives what scripts have printed since the last call, a line each.
    std::string frame();
    /// Plays until a reload has been applied or refused, and gives the diagnostics since the last call.
    std::string await_reload();
    /// Plays until a diagnostic contains the text, and gives that.
    std::string await_report(std::string_view text);
    std::string take_reports();
    /// What scripts have printed and `frame` has not given yet.
    std::string take_lines();

private:
    void play_until(const std::function<bool()>& done);

    std::shared_ptr<RecordingLog> log_ = std::make_shared<RecordingLog>();
    std::unique_ptr<World> world_;
    bool is_optimised_;
};

/// Scenarios that share one game and its warm compiler. Each replaces Game.cs and starts with no entities.
class Reloading : public ::testing::Test {
protected:
    /// Loads the source, which needs no `using`, and spawns its behaviour `Hero` for one frame. Gives what it printed.
    std::string play(std::string_view source);
    /// Replaces the first occurrence of each text, saves, and gives the diagnostics of the reload.
    std::string edit(std::initializer_list<std::pair<std::string_view, std::string_view>> changes);
    std::string edit(std::string_view from, std::string_view to) { return edit({{from, to}}); }
    /// Swaps without changing anything that the scenario has.
    std::string swap();
    /// What scripts print in the next frame alone.
    static std::string next_frame();

    static WatchedGame& game();
    static const TempFolder& folder();

private:
    std::string save();

    std::string source_;
};

} // namespace creator::testing
