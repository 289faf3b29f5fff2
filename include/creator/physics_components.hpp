#pragma once

// The components of the physics module, for `World::add<T>` and `World::get<T>`. Units are metres, kilograms, seconds
// and, in settings, degrees. A value that cannot be, such as a negative radius, is reported and replaced.

#include <creator/handles.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <string>

namespace creator {

class World;
namespace physics {
class Simulation;
struct Access;
} // namespace physics

/// What all of them have. The address is fixed while the component lives.
class PhysicsComponent {
public:
    /// Snapshots hold these numbers.
    enum class Kind : std::uint8_t { Body, Character, Box, Sphere, Capsule, Mesh, FixedJoint, HingeJoint, Cylinder };

    PhysicsComponent(const PhysicsComponent&) = delete;
    PhysicsComponent& operator=(const PhysicsComponent&) = delete;

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] EntityRef entity() const { return entity_; }
    [[nodiscard]] ComponentRef component() const { return component_; }

protected:
    explicit PhysicsComponent(Kind kind) : kind_(kind) {}
    ~PhysicsComponent() = default;

    void note_edit();
    [[nodiscard]] physics::Simulation& simulation() const { return *simulation_; }

private:
    friend struct physics::Access;

    physics::Simulation* simulation_ = nullptr;
    EntityRef entity_;
    ComponentRef component_;
    Kind kind_;
    bool is_awake_ = false;
    bool is_edited_ = false;
};

/// A physics component whose fields are an `S`.
template <class S, PhysicsComponent::Kind K>
class WithSettings : public PhysicsComponent {
public:
    using Settings = S;
    static constexpr Kind own_kind = K;

    WithSettings() : PhysicsComponent(K) {}

    [[nodiscard]] const Settings& settings() const { return settings_; }
    /// The settings, to be changed at once: the next query or step takes them in.
    [[nodiscard]] Settings& edit()
    {
        note_edit();
        return settings_;
    }

private:
    friend struct physics::Access;

    Settings settings_;
};

/// `Disabled` is CreatorEngine's, and acts as `Kinematic`.
enum class BodyType : std::uint8_t { Static, Dynamic, Kinematic, Disabled };

/// Bits for the world's axes along and about which a body cannot move.
enum class AxisLocks : std::uint8_t {
    None = 0,
    PositionX = 1,
    PositionY = 2,
    PositionZ = 4,
    RotationX = 8,
    RotationY = 16,
    RotationZ = 32,
    Position = 7,
    Rotation = 56,
    All = 63,
};

constexpr AxisLocks operator|(AxisLocks a, AxisLocks b)
{
    return static_cast<AxisLocks>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

struct BodySettings {
    BodyType type = BodyType::Dynamic;
    /// Makes a dynamic body kinematic.
    bool kinematic = false;
    bool trigger = false;
    bool use_gravity = true;
    /// False turns its contacts and triggers off. Queries still find it.
    bool collides = true;
    /// Sweeps it when it is fast enough to pass through something, solid or trigger.
    bool continuous = true;
    AxisLocks locks = AxisLocks::None;
    float mass = 70;
    float linear_damping = 0.01F;
    float angular_damping = 0.05F;
    float max_speed = 1e16F;
    /// Radians a second.
    float max_angular_speed = 100;
};

/// Moves the colliders of its entity, and of those below it that have no body of their own. Vectors are in world
/// space. Pushes act on a dynamic body alone.
class RigidBody final : public WithSettings<BodySettings, PhysicsComponent::Kind::Body> {
public:
    /// One that is set while the body is inactive applies when it turns active.
    [[nodiscard]] Vec3 velocity() const;
    void set_velocity(Vec3 velocity);
    /// Radians a second.
    [[nodiscard]] Vec3 angular_velocity() const;
    void set_angular_velocity(Vec3 velocity);

    void add_impulse(Vec3 impulse);
    void add_impulse_at(Vec3 impulse, Vec3 point);
    void add_angular_impulse(Vec3 impulse);
    /// Each acts for `Time::delta`, so calling it in every `update` or every `fixed_update` comes to the same.
    void add_force(Vec3 force);
    void add_force_at(Vec3 force, Vec3 point);
    void add_torque(Vec3 torque);

    [[nodiscard]] bool is_sleeping() const;
};

struct ColliderSettings {
    /// Turns with the entity, but is not scaled.
    Vec3 offset{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    /// A contact has the geometric mean of the two frictions, and the greater bounce.
    float friction = 1;
    float bounce = 0;
};

struct BoxSettings : ColliderSettings {
    Vec3 half_extents{1.0F};
};

struct SphereSettings : ColliderSettings {
    float radius = 1;
};

/// Along Y.
struct CapsuleSettings : ColliderSettings {
    float radius = 1;
    /// Without the caps.
    float height = 1;
};

/// Along Y.
struct CylinderSettings : ColliderSettings {
    float radius = 1;
    float height = 1;
};

struct MeshSettings : ColliderSettings {
    /// As in `MeshRenderer`. Without a model, those of the entity's renderer count.
    std::string model;
    std::string mesh;
    /// False keeps the triangles, unless the body is dynamic or a trigger.
    bool convex = true;
};

using BoxCollider = WithSettings<BoxSettings, PhysicsComponent::Kind::Box>;
using SphereCollider = WithSettings<SphereSettings, PhysicsComponent::Kind::Sphere>;
using CapsuleCollider = WithSettings<CapsuleSettings, PhysicsComponent::Kind::Capsule>;
using CylinderCollider = WithSettings<CylinderSettings, PhysicsComponent::Kind::Cylinder>;
using MeshCollider = WithSettings<MeshSettings, PhysicsComponent::Kind::Mesh>;

struct CharacterSettings {
    /// From the entity to the centre of an upright capsule, which is neither turned nor scaled.
    Vec3 offset{0.0F};
    float radius = 0.55F;
    /// Without the caps.
    float height = 2;
    float step_height = 0.3F;
    float slope_limit = 45;
    float gravity_scale = 1;
    /// The most force with which it pushes a body, in newtons.
    float strength = 2000;
    /// For `walk`: CreatorEngine's metres in a 60th of a second, and a factor.
    float base_speed = 0.025F;
    float speed_multiplier = 1;
    /// How fast it turns to face the way that it is moved, in parts of the remaining angle a second.
    float turn_rate = 0;
    /// Adds the root motion of the first animator at or below the entity.
    bool use_root_motion = false;
};

/// A capsule that walks: it climbs steps and slopes, slides along walls, rides kinematic bodies and pushes others.
class CharacterController final : public WithSettings<CharacterSettings, PhysicsComponent::Kind::Character> {
public:
    /// Metres a second. It holds until the next call, and adds to gravity and to the motion of the ground.
    void move(Vec3 velocity);
    /// `move` along the level part of a direction, at the speed of its settings. Zero stops it.
    void walk(Vec3 direction);
    /// Replaces `move` for a time, as a dash or a blow does. 0 seconds ends that.
    void force_move(Vec3 velocity, float seconds);
    /// Sets its upward speed, also in the air.
    void jump(float speed);

    /// Whether it stands on ground that is within its slope limit.
    [[nodiscard]] bool is_grounded() const;
    /// How it really moved in the last step.
    [[nodiscard]] Vec3 velocity() const;
    /// Null in the air, and on the floor of `PhysicsSettings`.
    [[nodiscard]] EntityRef ground() const;
    [[nodiscard]] Vec3 ground_normal() const;
};

/// A joint holds its entity's body to another as they stand when it turns active.
struct JointSettings {
    /// Null is the world.
    EntityRef connected;
    /// In the entity's space.
    Vec3 anchor{0.0F};
    bool collide_connected = false;
};

struct HingeSettings : JointSettings {
    /// In the entity's space.
    Vec3 axis{0.0F, 1.0F, 0.0F};
    /// The whole range, -180 to 180, lets it spin.
    float min_angle = -180;
    float max_angle = 180;
    /// The motor drives it to this many degrees a second, with at most this torque. At speed 0 it is friction.
    float motor_speed = 0;
    float motor_torque = 0;
};

using FixedJoint = WithSettings<JointSettings, PhysicsComponent::Kind::FixedJoint>;

class HingeJoint final : public WithSettings<HingeSettings, PhysicsComponent::Kind::HingeJoint> {
public:
    /// Degrees from where it started.
    [[nodiscard]] float angle() const;
};

} // namespace creator
