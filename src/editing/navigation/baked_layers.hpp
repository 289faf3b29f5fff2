#pragma once

#include "editing/workspace.hpp"

#include <string>
#include <vector>

namespace creator::studio {

struct BakedLayer {
    std::string name;
    bool is_baked = false;
};

/// The project's physics layers, and which of them a `NavMeshSurface` bakes. None in a build without navigation.
[[nodiscard]] std::vector<BakedLayer> baked_layers(World& world, ComponentRef surface);
/// Turns one of them on or off, as an edit.
void toggle_baked_layer(Workspace& workspace, ComponentRef surface, std::size_t layer);

} // namespace creator::studio
