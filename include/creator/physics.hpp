#pragma once

// The physics module: settings, queries, and what other systems read of it. Link `Creator::Physics`.
// A query sees every collider and transform as written before it, also in `Awake` and in a dormant world.

#include <creator/overlay.hpp>
#include <creator/physics_components.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace creator {

struct Module;

/// Bodies, colliders, characters and joints. Its system runs in `Slot::FixedStep` at order 0.
[[nodiscard]] Module physics_module();

/// A bit for each layer, by its index in `PhysicsSettings::layers`.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = ~LayerMask{0};
inline constexpr std::size_t max_layers = 32;

struct PhysicsSettings {
    Vec3 gravity{0.0F, -9.81F, 0.0F};
    /// A floor at y = 0 on layer 0. It has no entity, so it gives no events and no query finds it.
    bool floor = false;
    /// Past either, the simulation reports an error and stands still until there is room.
    std::uint32_t max_bodies = 65'536;
    std::uint32_t max_contacts = 131'072;
    std::vector<std::string> layers{"Default", "TransparentFX", "Ignore RayCast", "Water", "UI"};
    /// For each layer, those that it passes through. One direction is enough.
    std::array<LayerMask, max_layers> ignores{};

    friend bool operator==(const PhysicsSettings&, const PhysicsSettings&) = default;
};

[[nodiscard]] const PhysicsSettings& physics_settings(World& world);
/// A project sets them from its files. Values that cannot be are refused with an error.
void set_physics_settings(World& world, PhysicsSettings settings);
/// The bit of a layer. 0, with a warning, if there is none of that name.
[[nodiscard]] LayerMask layer_mask(World& world, std::string_view layer);

/// What a query may find.
struct QueryFilter {
    LayerMask layers = all_layers;
    /// Colliders of this entity, and of its body, are left out.
    EntityRef ignored;
    bool triggers = false;
};

/// Where a cast met a collider, in world space.
struct RaycastHit {
    /// The entity of the body or character; for a collider without one, its own.
    EntityRef entity;
    Vec3 point{0.0F};
    Vec3 normal{0.0F};
    float distance = 0;
    /// The entity that has the collider.
    EntityRef collider;
};

// A direction may have any length but 0. A cast passes out of the colliders that it starts in. A span that is given
// back lists each collider's entity once, and is valid until the world's next query.

[[nodiscard]] std::optional<RaycastHit> raycast(World& world, Vec3 origin, Vec3 direction, float max_distance,
                                                const QueryFilter& filter = {});
/// Nearest first.
[[nodiscard]] std::span<const RaycastHit> raycast_all(World& world, Vec3 origin, Vec3 direction, float max_distance,
                                                      const QueryFilter& filter = {});
/// `distance` is how far the centre went.
[[nodiscard]] std::optional<RaycastHit> sphere_cast(World& world, Vec3 origin, float radius, Vec3 direction,
                                                    float max_distance, const QueryFilter& filter = {});
[[nodiscard]] std::span<const RaycastHit> sphere_cast_all(World& world, Vec3 origin, float radius, Vec3 direction,
                                                          float max_distance, const QueryFilter& filter = {});
/// Each `RaycastHit::entity` that the shape touches, once, in the same order on every run.
[[nodiscard]] std::span<const EntityRef> overlap_sphere(World& world, Vec3 center, float radius,
                                                        const QueryFilter& filter = {});
[[nodiscard]] std::span<const EntityRef> overlap_box(World& world, Vec3 center, Vec3 half_extents, Quat rotation,
                                                     const QueryFilter& filter = {});

/// Whether any entity has a `CharacterController`, which spares asking each.
[[nodiscard]] bool has_characters(World& world);

/// Whether the last restore made the bodies anew from their components, poses and velocities, as it does after an
/// update.
[[nodiscard]] bool was_physics_rebuilt(World& world);

/// The surface of one collider.
struct ColliderSurface {
    EntityRef entity;
    /// Three to a triangle, in world space. `cross(b - a, c - a)` points outwards.
    std::vector<Vec3> corners;
    bool is_convex = true;
};

/// The active, solid colliders that are static, in the order of the hierarchy. `PhysicsSettings::floor` is not one.
[[nodiscard]] std::vector<ColliderSurface> static_surfaces(World& world, LayerMask layers = all_layers);

/// The vertices, in the rest pose, that a `MeshCollider` with these names takes. None if there is no such mesh.
[[nodiscard]] std::vector<Vec3> collider_vertices(World& world, std::string_view model, const std::string& mesh);

/// Adds the outlines of the active colliders, characters and joints at and below `root`. Null is the whole scene.
void add_collider_lines(World& world, EntityRef root, std::vector<DebugLine>& lines);
/// Adds the point and normal of each contact of the last step.
void add_contact_lines(World& world, std::vector<DebugLine>& lines);
/// Whether both go to the world's `Overlay` after each frame.
void set_physics_drawn(World& world, bool drawn);

} // namespace creator
