#pragma once

#include "fuzz/saved_game.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/snapshot.hpp>

#include <gmock/gmock.h>

namespace creator::testing {

using ::testing::HasSubstr;

/// Multiplies the rounds of the random tests.
inline int test_effort()
{
    const char* asked = std::getenv("CREATOR_SNAPSHOT_EFFORT");
    return asked != nullptr ? std::stoi(asked) : 1;
}

inline std::shared_ptr<Project> open_game(const std::filesystem::path& folder = SAVED_GAME,
                                          Modules modules = default_modules())
{
    Diagnostics diagnostics;
    std::shared_ptr<Project> project = Project::open(folder, diagnostics, std::move(modules));
    EXPECT_EQ(printed(diagnostics), "");
    return project;
}

/// A world with its output.
struct Played {
    /// With nothing registered.
    Played() : world(std::make_unique<World>(WorldOptions{.max_entities = 4096, .log = log})) {}
    explicit Played(const std::shared_ptr<Project>& project, std::uint64_t seed = 0)
        : world(fuzz::make_saved_game(project, {.seed = seed, .max_entities = 4096, .log = log}))
    {
    }

    World* operator->() const { return world.get(); }
    World& operator*() const { return *world; }

    void play(int frames) const
    {
        for (int frame = 0; frame < frames; ++frame) {
            world->step(1.0 / 30);
        }
    }
    [[nodiscard]] Snapshot take() const
    {
        Diagnostics diagnostics;
        std::optional<Snapshot> snapshot = Snapshot::take(*world, diagnostics);
        EXPECT_EQ(printed(diagnostics), "");
        return std::move(snapshot).value();
    }
    /// As another process would have it.
    [[nodiscard]] Snapshot save() const
    {
        Diagnostics diagnostics;
        return Snapshot::from_bytes(take().to_bytes(), "slot", diagnostics).value();
    }
    /// Gives what a save that must fail said.
    [[nodiscard]] std::string refusal() const
    {
        Diagnostics diagnostics;
        EXPECT_FALSE(Snapshot::take(*world, diagnostics));
        return printed(diagnostics);
    }
    /// Gives the losses.
    [[nodiscard]] std::string restore(const Snapshot& snapshot) const
    {
        Diagnostics diagnostics;
        EXPECT_TRUE(snapshot.restore(*world, diagnostics)) << printed(diagnostics);
        return printed(diagnostics);
    }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::unique_ptr<World> world;
};

} // namespace creator::testing
