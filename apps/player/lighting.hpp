#pragma once

#include "light_grid.hpp"
#include "scenery.hpp"

#include <span>
#include <vector>

namespace creator::player {

inline constexpr int shadow_map_size = 2048;

/// A frame's lights, in linear colours.
struct Lighting {
    /// The way that the light travels.
    Vec3 sun_direction{0.0F};
    Vec3 sun_color{0.0F};
    Vec3 ambient{0.0F};
    /// From the world to the shadow map's clip space.
    Mat4 shadow_matrix{1.0F};
    /// The side of a texel of the shadow map, in metres.
    float shadow_texel = 0;
    /// All of them, in view or not.
    std::vector<Lamp> lamps;

    /// The sun is the oldest directional light. A scene without any light gets a default one.
    void gather(World& world, Moment& moment, const View& view, float aspect, std::span<const Drawing> drawings);
};

} // namespace creator::player
