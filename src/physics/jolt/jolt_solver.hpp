#pragma once

#include "physics/jolt/jobs.hpp"
#include "physics/jolt/layers.hpp"
#include "physics/jolt/ordered_search.hpp"
#include "physics/jolt/shapes.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <bit>
#include <set>

namespace creator::physics::jolt {

/// A collider of a body.
struct Part {
    EntityRef entity;
    float friction = 1;
    float bounce = 0;

    /// A body that is no compound holds its own, so that a contact reads nothing else.
    [[nodiscard]] static Part held_by(const JPH::Body& body)
    {
        return {std::bit_cast<EntityRef>(body.GetUserData()), body.GetFriction(), body.GetRestitution()};
    }
};

/// What a body was made from.
struct Makeup {
    Motion motion = Motion::Static;
    std::uint8_t layer = 0;
    BodySettings settings;
    std::vector<Solid> solids;
    /// Of a character, whose one solid is its capsule.
    float slope_limit = 0;
    float strength = 0;
};

/// What we keep beside a body, by its index.
struct alignas(64) Slot {
    JPH::Body* body = nullptr;
    EntityRef owner;
    EntityRef carrier;
    std::unique_ptr<Makeup> makeup;
    /// The body is then its inner one, by which the others see it.
    JPH::Ref<JPH::CharacterVirtual> character;
    /// Its shape's, which Jolt would ask for in a virtual call.
    Vec3 center_of_mass{0.0F};
    /// Infinite for one that is never swept.
    float inner_radius = 0;
    bool is_compound = false;
    bool has_old_footing = true;

    [[nodiscard]] Part part(JPH::SubShapeID shape) const
    {
        return is_compound ? part_of_compound(shape) : Part::held_by(*body);
    }
    [[nodiscard]] Part part_of_compound(JPH::SubShapeID shape) const;
};

class JoltSolver final : public Solver, private JPH::ContactListener {
public:
    explicit JoltSolver(const PhysicsSettings& settings);
    ~JoltSolver() override;

    void configure(const PhysicsSettings& settings) override;
    std::string prepare_mesh(const Solid& solid) override;
    void add_triangles(const Solid& solid, std::vector<Vec3>& corners) override;

    BodyId add_body(const BodyPlan& plan) override;
    BodyId add_character(const BodyPlan& plan, const CharacterSettings& settings) override;
    void remove(BodyId body) override;
    void place(BodyId body, const Pose& pose, bool disturbs) override;
    void glide(BodyId body, const Pose& from, const Pose& to, float dt) override;
    [[nodiscard]] Velocity velocity(BodyId body) const override;
    void set_velocity(BodyId body, const Velocity& velocity) override;
    void push(BodyId body, const Velocity& impulse, const Vec3* point) override;
    [[nodiscard]] bool is_awake(BodyId body) const override;
    [[nodiscard]] bool was_awake(BodyId body) const override { return awake_in_step_[body] == steps_; }

    JointId add_joint(const JointPlan& plan) override;
    void remove_joint(JointId joint) override;
    [[nodiscard]] float hinge_degrees(JointId joint) const override;

    Vec3 walk(BodyId character, const CharacterSettings& settings, Vec3 velocity, float dt, Stride& stride,
              std::vector<Touch>& touches) override;
    Footing footing(BodyId character) override;
    bool step(float dt, JobSystem& jobs, std::vector<Touch>& touches, std::vector<MovedBody>& moved) override;
    [[nodiscard]] bool has_triggers() const override { return triggers_ != 0; }
    void sweep(std::vector<Travel>& travels, std::vector<Touch>& touches) override;

    bool cast_nearest(const Cast& cast, RaycastHit& hit) override;
    void cast_all(const Cast& cast, std::vector<RaycastHit>& hits) override;
    void overlap(const Solid& solid, const QueryFilter& filter, std::vector<EntityRef>& owners) override;

    [[nodiscard]] std::uint64_t state_version() const override;
    void save(Tape& tape, const VisitMesh& visit_mesh) override;
    void restore(Tape& tape, const VisitMesh& visit_mesh, const PhysicsSettings& settings, Census& census) override;

private:
    class Mover;
    struct Saved;
    struct Joint {
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
        JointPlan plan;
        /// The centres of mass of its base and its body, from which Jolt worked out its frames.
        std::array<Pose, 2> made_at;

        [[nodiscard]] bool keeps_apart() const { return plan.base != no_id && !plan.settings.collide_connected; }
    };

    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;

    [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
    [[nodiscard]] const Slot& slot_of(JPH::BodyID body) const { return slots_[body.GetIndex()]; }
    [[nodiscard]] bool has_room() const { return system_.GetNumBodies() < max_bodies_ + (floor_ != no_id ? 1 : 0); }
    /// Takes the id that was freed last, else a new one.
    BodyId take_id(Slot slot);
    [[nodiscard]] JPH::BodyID full_id(BodyId id) const { return JPH::BodyID(id, uses_[id]); }
    /// Makes the body of a slot that has the rest. Only a character's is put in the trees.
    void make_body(BodyId id, const JPH::Shape& shape, const Pose& pose);
    JPH::Body* make_character(BodyId id, const JPH::Shape& shape, const Pose& pose);
    [[nodiscard]] ShapeRef shape_of(const Makeup& makeup, bool is_floor = false);
    const Joint& make_joint(JointId id, const JointPlan& plan);
    void disturb_ends(const JPH::TwoBodyConstraint& constraint);
    void add_to_trees(JPH::BodyIDVector& ids, JPH::EActivation activation);

    void read_bodies(Tape& tape, const VisitMesh& visit_mesh, Saved& saved);
    /// Destroys all, so that Jolt's list of free ids begins with these.
    void clear(std::vector<BodyId> next_ids);
    void make_again(Saved& saved);

    void wake(const JPH::Body& body);
    void wake_around(const JPH::Body& body);
    /// Puts the new bodies in the trees, which must be done before these are searched.
    void settle();
    [[nodiscard]] JPH::BroadPhase& trees();
    /// Those that have changed, at most once between the starts of two steps. They must be locked.
    void rebuild_trees();
    void wake_disturbed();
    [[nodiscard]] std::span<const JPH::BodyID> awake_bodies() const;
    /// Adds the dynamic bodies that are awake, or were when the step began.
    void list_moved(std::vector<MovedBody>& moved, bool had_room);
    /// Calls `search(length, shorter length)` with ever more of the cast, until that gives true or no body is farther.
    template <class Search>
    bool search_outwards(const Cast& cast, Search search);
    bool cast_nearest_within(const Cast& cast, float length, RaycastHit& hit);
    void cast_all_within(const Cast& cast, float length, std::vector<RaycastHit>& hits);

    [[nodiscard]] bool are_kept_apart(const JPH::Body& a, const JPH::Body& b) const;
    [[nodiscard]] bool can_meet(const JPH::Body& a, const JPH::Body& b) const;
    void sweep_pair(const Slot& mover, Vec3 way, const Slot& other, std::vector<Touch>& touches) const;
    /// Of bodies that a fast one meets at once, Jolt takes the first in its trees. This makes it the lowest id.
    [[nodiscard]] bool yields_tie(const JPH::Body& mover, const JPH::Body& met, const JPH::ShapeCastResult& hit) const;

    /// We find ended contacts ourselves. Without a listener, Jolt does not go through its whole cache for them.
    /// Which moving bodies a sweep meets depends on the trees' bounds, so those are made tight for it.
    Jobs jobs_{[this] { system_.SetContactListener(nullptr); }, [this] { rebuild_trees(); }};
    Layers layers_;
    Shapes shapes_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::PhysicsSystem system_;
    OrderedSearch ordered_{system_};
    JPH::BodyIDVector found_;

    // By id. Jolt's results depend on its ids, and it would keep to itself how it gives them out.
    std::vector<Slot> slots_;
    std::vector<std::uint8_t> uses_;
    std::vector<std::uint32_t> awake_in_step_;
    /// The last is the first of Jolt's own list, which it would otherwise search.
    std::vector<BodyId> free_;
    /// How many ids Jolt knew at the last restore.
    std::size_t most_ids_ = 0;

    std::uint32_t triggers_ = 0;
    std::uint32_t max_bodies_;
    BodyId floor_ = no_id;
    JPH::BodyIDVector arriving_;
    /// Additions since the trees were built afresh. Each makes them deeper.
    unsigned additions_ = 0;
    /// Steps since then. Bounds in the trees only grow.
    unsigned stale_steps_ = 0;
    std::vector<JPH::AABox> disturbed_;

    std::map<JointId, Joint> joints_;
    JointId next_joint_ = 0;
    /// Joined bodies that do not collide, the lower index first.
    std::multiset<std::pair<BodyId, BodyId>> kept_apart_;

    std::uint32_t steps_ = 0;
    /// A bit for each id, within a step.
    std::vector<std::uint64_t> stirred_;
    float dt_ = 0;
    std::mutex touches_mutex_;
    std::vector<Touch>* touches_ = nullptr;
};

} // namespace creator::physics::jolt
