#pragma once

// The navigation module: meshes, agents, obstacles and queries. Link `Creator::Navigation`.
// Units are metres, seconds and degrees. A value that cannot be is reported and replaced by its default.

#include <creator/behaviour.hpp>
#include <creator/detail/nav_walk.hpp>
#include <creator/physics.hpp>

#include <optional>
#include <vector>

namespace creator {

namespace navigation {
class Navigator;
}

/// Install it after `physics_module()`, without which it throws std::invalid_argument, and after `ai_module()` for its
/// tree leaves. Agents feed characters in `Slot::FixedStep` at order -10, and move other entities after the trees.
[[nodiscard]] Module navigation_module();

/// The fields of a `NavMeshSurface`, in metres and degrees.
struct BakeSettings {
    float agent_radius = 0.5F;
    float agent_height = 2;
    float step_height = 0.3F;
    float slope_limit = 45;
    float cell_size = 0.17F;
    /// The width and depth of the baked area, around the entity. Zero is all.
    Vec2 size{0.0F};
    LayerMask layers = all_layers;

    friend bool operator==(const BakeSettings&, const BakeSettings&) = default;
};

/// Bakes the static colliders of its scene for agents of one size. A change of its settings bakes it again.
class NavMeshSurface final : public Behaviour, public BakeSettings {
public:
    /// Takes in the static colliders as they are now. Only tiles that differ are baked.
    void bake();

    void start() override { bake(); }
};

/// A box that is cut out of every mesh while it is active. Colliders at and below its entity are not baked.
class NavObstacle final : public Behaviour {
public:
    Vec3 half_extents{0.5F};
    Vec3 offset{0.0F};

    void on_enable() override;
    void on_disable() override { on_enable(); }
};

/// Walks to a destination, around other agents. It feeds its entity's `CharacterController`, or else moves the entity.
class NavAgent final : public Behaviour {
public:
    float speed = 3.5F;
    float radius = 0.5F;
    float acceleration = 20;
    /// Degrees a second. 0 leaves its rotation to you. A character turns by its own setting.
    float turn_speed = 720;
    float stopping_distance = 0.1F;
    /// How far above the ground its entity is. A character's capsule tells that itself.
    float base_offset = 0;

    /// Finds the path at once. The destination is kept while there is none, and tried again when the mesh changes.
    /// `stop_within` replaces `stopping_distance` for this walk.
    PathStatus set_destination(Vec3 point, std::optional<float> stop_within = std::nullopt);
    /// Drops the destination.
    void stop();

    [[nodiscard]] PathStatus path_status() const { return walk_.status; }
    [[nodiscard]] bool is_moving() const { return walk_.is_moving; }
    /// Whether it has come to the end of a complete path.
    [[nodiscard]] bool has_arrived() const { return walk_.status == PathStatus::Complete && !walk_.is_moving; }
    [[nodiscard]] Vec3 velocity() const { return walk_.velocity; }
    /// The last one that was set.
    [[nodiscard]] Vec3 destination() const { return walk_.destination; }
    /// Counts the calls of `set_destination` and `stop`, so that a caller can tell whether its own was the last.
    [[nodiscard]] std::uint32_t orders() const { return walk_.orders; }
    /// The corners that are left, from where it stands. Empty unless it is moving.
    [[nodiscard]] std::vector<Vec3> path() const;
    [[nodiscard]] float remaining_distance() const;

    void on_disable() override;
    void visit_state(StateVisitor& visitor);

private:
    friend class navigation::Navigator;

    navigation::Walk walk_;
};

// A query uses the surface that an agent of `agent_radius` would: the narrowest that is wide enough, else the widest.

/// Replaces `corners` with those of the way, both ends included. `from` must be within 2 m of the mesh.
PathStatus find_path(World& world, Vec3 from, Vec3 to, std::vector<Vec3>& corners, float agent_radius = 0);
[[nodiscard]] std::optional<Vec3> nearest_nav_point(World& world, Vec3 point, float max_distance,
                                                    float agent_radius = 0);
/// A point that can be walked to from `center` without leaving the circle by much, drawn evenly from the world's seed.
/// `center` must be within 2 m of the mesh.
[[nodiscard]] std::optional<Vec3> random_nav_point(World& world, Vec3 center, float radius, float agent_radius = 0);

/// Adds the polygons of each mesh. In a dormant world they follow the colliders as they are now.
void add_nav_mesh_lines(World& world, std::vector<DebugLine>& lines);
/// Adds the paths of the agents at and below `root`. Null is the whole scene.
void add_nav_path_lines(World& world, EntityRef root, std::vector<DebugLine>& lines);
/// Whether both go to the world's `Overlay` in each frame.
void set_navigation_drawn(World& world, bool drawn);

} // namespace creator
