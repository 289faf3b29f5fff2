#pragma once

// Not part of the API: what a NavAgent keeps between steps.

#include <creator/math.hpp>

#include <cstdint>
#include <vector>

namespace creator {

enum class PathStatus : std::uint8_t {
    /// There is no destination, or the start is off the mesh.
    None,
    Complete,
    /// It ends as near to the goal as one can walk.
    Partial,
};

namespace navigation {

class Mesh;

/// Neighbouring polygons, from the one that holds the start to the one that holds the end.
using Corridor = std::vector<std::uint32_t>;

/// It has no padding.
struct Progress {
    /// On the mesh.
    Vec3 position{0.0F};
    /// Where the entity's feet were last seen or put.
    Vec3 feet{0.0F};
    Vec3 velocity{0.0F};
    Vec3 destination{0.0F};
    /// Of the path.
    Vec3 end{0.0F};
    /// Its next corner, the direction in which it last saw that, and the length of the path beyond.
    Vec2 corner{0.0F};
    Vec2 heading{0.0F};
    float beyond = 0;
    float seconds_to_shortcut = 0;
    /// Where it last got on, and the metres that it has meant to walk since.
    Vec2 foothold{0.0F};
    float effort = 0;
    /// From 0 to 1: how far it lets oncoming agents overlap it, to end a jam.
    float squeeze = 0;
    float stop_within = 0;
    float seconds_off_mesh = 0;
    /// The least that has been left of the path, and for how long.
    float least_left = 0;
    float seconds_held_up = 0;
    std::uint32_t orders = 0;
    /// Of the next few. 0 has it look again.
    std::uint16_t corners_seen = 0;
    PathStatus status = PathStatus::None;
    bool has_destination = false;
    bool needs_path = false;
    bool is_moving = false;
    /// The search ran out of room, so another follows at the path's end.
    bool is_cut_short = false;
    bool drives_character = false;
};

struct Walk : Progress {
    /// Empty off the mesh.
    Corridor corridor;
    /// Valid while there is a corridor.
    const Mesh* mesh = nullptr;
};

} // namespace navigation
} // namespace creator
