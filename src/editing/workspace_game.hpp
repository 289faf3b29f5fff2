#pragma once

// What the two halves of `Workspace` share.

#include "editing/built_scene.hpp"
#include "editing/rewind.hpp"
#include "editing/workspace.hpp"

#include <creator/pacer.hpp>

namespace creator::studio {

struct ScriptState {
    std::uint32_t generation = 0;
    Diagnostics errors;
};

[[nodiscard]] ScriptState script_state(const World& world);

struct Workspace::Game {
    /// As in `creator run`, so that a game does the same in both, at any speed.
    static constexpr double step_seconds = 1.0 / 60;

    std::shared_ptr<GameLog> log;
    std::shared_ptr<World> world;
    BuiltScene built;
    std::unique_ptr<Rewind> rewind;
    std::unique_ptr<SceneEdits> edits;
    /// Those that the moment lacks stay listed, and are selected again when it has them.
    std::vector<EntityRef> selected;
    Pacer pacer{step_seconds};
};

} // namespace creator::studio
