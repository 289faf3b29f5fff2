#pragma once

#include "editing/workspace.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/visuals.hpp>

#include <functional>
#include <memory>

namespace creator::testing {

/// A project in a temporary folder, and the options of a studio for it, with no window and no .NET.
struct StudioProject {
    /// Write the files first.
    [[nodiscard]] StudioOptions options() const
    {
        Diagnostics diagnostics;
        const std::shared_ptr<Project> project = Project::open(folder.path(), diagnostics);
        const auto make_world = [project, set_up = set_up](const WorldOptions& world_options) {
            auto world = std::make_shared<World>(world_options);
            register_visuals(*world);
            attach_project(*world, project);
            set_up(*world);
            return world;
        };
        return {.project = project, .make_world = make_world, .log = log};
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    /// Registers a test's own types in each world.
    std::function<void(World&)> set_up = [](World&) {};
};

} // namespace creator::testing
