#pragma once

#include <creator/module.hpp>

namespace creator::presentation {

/// Follows MeshRenderers to their models and meshes, which nothing else looks up until a renderer draws them.
void check_drawn_models(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

} // namespace creator::presentation
