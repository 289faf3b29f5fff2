#pragma once

// What the module asks of Jolt, in plain data. The library on the other side links nothing of the engine.

#include <creator/jobs.hpp>
#include <creator/physics.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace creator::physics {

struct Pose {
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};

    friend bool operator==(const Pose&, const Pose&) = default;
    /// `inner`, which is given in the space of `outer`.
    friend Pose operator*(const Pose& outer, const Pose& inner)
    {
        return {outer.position + (outer.rotation * inner.position), glm::normalize(outer.rotation * inner.rotation)};
    }
    [[nodiscard]] Pose inverse() const { return {glm::conjugate(rotation) * -position, glm::conjugate(rotation)}; }
};

struct Velocity {
    Vec3 linear{0.0F};
    Vec3 angular{0.0F};
};

/// Of a body or a character.
using BodyId = std::uint32_t;
using JointId = std::uint32_t;
inline constexpr std::uint32_t no_id = ~std::uint32_t{0};

struct CollisionMesh {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    /// What finds it again in a restore, and tells whether it is still the same.
    std::string model;
    std::string name;
    std::uint64_t hash = 0;
};

/// One collider, scaled and placed.
struct Solid {
    enum class Kind : std::uint8_t { Box, Sphere, Capsule, Hull, Triangles, Cylinder };

    Kind kind = Kind::Box;
    Pose pose;
    /// A box's half extents; a radius in x, with half of a capsule's or cylinder's height in y; or a mesh's scale.
    Vec3 size{1.0F};
    std::shared_ptr<const CollisionMesh> mesh;
    EntityRef entity;
    float friction = 1;
    float bounce = 0;
};

enum class Motion : std::uint8_t { Static, Kinematic, Dynamic, Character };

struct BodyPlan {
    EntityRef owner;
    /// The character that it hangs below, and so must not block.
    EntityRef carrier;
    Motion motion = Motion::Static;
    std::uint8_t layer = 0;
    Pose pose;
    Velocity velocity;
    BodySettings settings;
    std::span<const Solid> solids;
};

/// Both frames are in world space. A hinge turns about their Y.
struct JointPlan {
    /// `no_id` is the world.
    BodyId base = no_id;
    BodyId body = no_id;
    Pose base_frame;
    Pose frame;
    bool is_hinge = false;
    HingeSettings settings;
};

/// The entities of two colliders that meet. `normal` points from the second to the first.
struct Touch {
    EntityRef first;
    EntityRef second;
    Vec3 point{0.0F};
    Vec3 normal{0.0F};
    float impulse = 0;
    bool is_trigger = false;
    /// They are close enough for a contact to go on, but not for one to begin.
    bool is_near_miss = false;
};

struct MovedBody {
    EntityRef owner;
    Pose pose;
};

/// How far a body or character went in a step, other than by being put somewhere.
struct Travel {
    BodyId body = no_id;
    Vec3 way{0.0F};
};

/// What a character takes from one step to the next.
struct Stride {
    /// Of its fall or jump, and of the ground that it stands on or has left.
    Vec3 momentum{0.0F};
    bool has_jumped = false;
    bool is_rising = false;
    /// It is on the edge of a step, which would count as too steep.
    bool is_climbing = false;
    /// The same on its way down, with the next step below its foot.
    bool is_descending = false;
    /// For one with a parent: what it last stood on.
    EntityRef deck;
};

struct Footing {
    bool is_grounded = false;
    EntityRef ground;
    Vec3 normal{0.0F, 1.0F, 0.0F};
};

/// A ray, or with a radius a sphere.
struct Cast {
    Vec3 origin{0.0F};
    Vec3 direction{0.0F};
    float distance = 0;
    float radius = 0;
    QueryFilter filter;
};

/// What a restored solver has.
struct Census {
    struct Body {
        Motion motion = Motion::Static;
        EntityRef owner;
    };

    /// By id, without the floor.
    std::vector<std::optional<Body>> bodies;
    std::map<JointId, JointPlan> joints;
};

class Tape;

/// Every number that it is given must be finite, every size positive, and every rotation and direction of length 1.
class Solver {
public:
    virtual ~Solver() = default;

    /// Takes all but the limits, which are those that it was made with.
    virtual void configure(const PhysicsSettings& settings) = 0;

    /// Why a mesh makes no such solid, or empty. Others must not be given to it.
    virtual std::string prepare_mesh(const Solid& solid) = 0;
    virtual void add_triangles(const Solid& solid, std::vector<Vec3>& corners) = 0;

    /// Both give `no_id` past the limit. A character's position is its centre.
    virtual BodyId add_body(const BodyPlan& plan) = 0;
    virtual BodyId add_character(const BodyPlan& plan, const CharacterSettings& settings) = 0;
    /// Remove its joints first.
    virtual void remove(BodyId body) = 0;
    /// With `disturbs`, it and what it leaves or meets wake up.
    virtual void place(BodyId body, const Pose& pose, bool disturbs) = 0;
    /// Gives a kinematic body the velocity that takes it from one pose to the other in the next step.
    virtual void glide(BodyId body, const Pose& from, const Pose& to, float dt) = 0;
    [[nodiscard]] virtual Velocity velocity(BodyId body) const = 0;
    /// These two are for dynamic bodies. Without a point, the linear part acts at the centre of mass.
    virtual void set_velocity(BodyId body, const Velocity& velocity) = 0;
    virtual void push(BodyId body, const Velocity& impulse, const Vec3* point) = 0;
    [[nodiscard]] virtual bool is_awake(BodyId body) const = 0;
    /// Whether the last step looked for all of its contacts.
    [[nodiscard]] virtual bool was_awake(BodyId body) const = 0;

    virtual JointId add_joint(const JointPlan& plan) = 0;
    virtual void remove_joint(JointId joint) = 0;
    [[nodiscard]] virtual float hinge_degrees(JointId joint) const = 0;

    /// Moves a character for the coming step, and gives its new position.
    virtual Vec3 walk(BodyId character, const CharacterSettings& settings, Vec3 velocity, float dt, Stride& stride,
                      std::vector<Touch>& touches) = 0;
    virtual Footing footing(BodyId character) = 0;
    /// Adds to both lists, in no fixed order. False if there were more contacts than it holds.
    virtual bool step(float dt, JobSystem& jobs, std::vector<Touch>& touches, std::vector<MovedBody>& moved) = 0;
    [[nodiscard]] virtual bool has_triggers() const = 0;
    /// After a step: adds where triggers and solids passed through each other. It uses the list up.
    virtual void sweep(std::vector<Travel>& travels, std::vector<Touch>& touches) = 0;

    virtual bool cast_nearest(const Cast& cast, RaycastHit& hit) = 0;
    /// These two add in no fixed order, and may repeat a collider.
    virtual void cast_all(const Cast& cast, std::vector<RaycastHit>& hits) = 0;
    virtual void overlap(const Solid& solid, const QueryFilter& filter, std::vector<EntityRef>& owners) = 0;

    /// Puts a mesh on the tape or takes it off. It gives none only on an unsound tape.
    using VisitMesh = std::function<void(std::shared_ptr<const CollisionMesh>&)>;
    /// Tells apart the libraries that cannot read each other's tapes.
    [[nodiscard]] virtual std::uint64_t state_version() const = 0;
    virtual void save(Tape& tape, const VisitMesh& visit_mesh) = 0;
    /// Replaces all that it has, and wakes nothing. If that leaves the tape unsound, it can only be destroyed.
    virtual void restore(Tape& tape, const VisitMesh& visit_mesh, const PhysicsSettings& settings, Census& census) = 0;
};

/// The library's one export, `creator_make_solver`. Null if it does not match its Jolt, or the caller's `version`.
using MakeSolver = Solver*(std::uint32_t version, const PhysicsSettings& settings);
/// Rises with each change of this file, or of the records that it uses.
inline constexpr std::uint32_t solver_version = 3;

} // namespace creator::physics
