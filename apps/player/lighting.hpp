#pragma once

#include "scenery.hpp"

#include <span>
#include <vector>

namespace creator::player {

inline constexpr int shadow_map_size = 2048;
/// The shaders' arrays have this length.
inline constexpr std::size_t max_lamps = 8;

/// A point or spot light, packed as the shaders read it.
struct Lamp {
    Vec3 position;
    float range;
    Vec4 color;
    Vec3 direction;
    /// Of half the cone. Below -1 for a point light.
    float cone_cosine;
};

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
    /// Those nearest to the view.
    std::vector<Lamp> lamps;

    /// The sun is the oldest directional light. A scene without any light gets a default one.
    void gather(World& world, const View& view, float aspect, std::span<const Drawing> drawings);
};

} // namespace creator::player
