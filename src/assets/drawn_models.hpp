#pragma once

#include <creator/prefab.hpp>

#include <set>
#include <string>

namespace creator {
class World;
}

namespace creator::assets {

/// Follows MeshRenderers to their models and meshes, which nothing else looks up until a renderer draws them.
/// What is in `seen` is not reported again.
void check_drawn_models(const Prefab& prefab, World& world, std::set<std::string>& seen, Diagnostics& diagnostics);

} // namespace creator::assets
