#pragma once

#include <creator/project.hpp>

#include <span>

namespace creator::animation {

/// Gives playing animators the programs of records, controllers and models that changed. One whose new version is
/// broken keeps the old.
void reload_animators(World& world, std::span<const AssetFile> changed);

} // namespace creator::animation
