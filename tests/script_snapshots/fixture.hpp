#pragma once

#include "session/setup.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/scripting.hpp>
#include <creator/snapshot.hpp>
#include <creator/world.hpp>

#include <gmock/gmock.h>

#include <utility>

namespace creator::testing {

using Lines = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A world with the assets of saga/, its scripts and those of Cases.cs. Each has static fields of its own.
struct SagaWorld {
    SagaWorld()
    {
        Diagnostics diagnostics;
        world = session::make_world(session::open_project(source_folder() / "tests/script_snapshots/saga", diagnostics),
                                    {.max_entities = 4096, .log = log, .jobs = make_job_system(2)},
                                    {.assembly = SAVED_SCRIPTS, .save_folder = saves.path()});
    }

    ~SagaWorld() { EXPECT_THAT(reports(), ::testing::Each(Not(HasSubstr("error")))); }
    SagaWorld(const SagaWorld&) = delete;
    SagaWorld& operator=(const SagaWorld&) = delete;

    void start_saga() const { world->instantiate(world->load_prefab("Saga")); }
    void spawn(std::string_view script) const
    {
        world->add_component(world->create(script), *world->find_type(script, TypeKind::Script));
    }
    /// Gives the lines printed since the last call.
    Lines play(int frames = 1) const
    {
        for (int frame = 0; frame < frames; ++frame) {
            world->step(1.0 / 60);
        }
        return std::exchange(log->lines, {});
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
    /// Gives the losses, or the error.
    [[nodiscard]] std::string restore(const Snapshot& snapshot) const
    {
        Diagnostics diagnostics;
        snapshot.restore(*world, diagnostics);
        return printed(diagnostics);
    }
    [[nodiscard]] Lines reports() const { return std::exchange(log->reports, {}); }

    TempFolder saves;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::unique_ptr<World> world;
};

} // namespace creator::testing
