#pragma once

#include "physics/jolt/jobs.hpp"
#include "physics/jolt/layers.hpp"
#include "physics/jolt/shapes.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <set>

namespace creator::physics::jolt {

/// A collider of a body.
struct Part {
    EntityRef entity;
    float friction = 1;
    float bounce = 0;
};

/// What we keep beside a body, by its index.
struct Slot {
    JPH::Body* body = nullptr;
    std::uint32_t awake_in_step = 0;
    EntityRef owner;
    EntityRef carrier;
    Part first;
    /// Of a compound, the first included.
    std::vector<Part> parts;
    /// The body is then its inner one, by which the others see it.
    JPH::Ref<JPH::CharacterVirtual> character;
    bool has_old_footing = true;

    [[nodiscard]] const Part& part(JPH::SubShapeID shape) const;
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
    [[nodiscard]] bool was_awake(BodyId body) const override { return slots_[body].awake_in_step == steps_; }

    JointId add_joint(const JointPlan& plan) override;
    void remove_joint(JointId joint) override;
    [[nodiscard]] float hinge_degrees(JointId joint) const override;

    Vec3 walk(BodyId character, const CharacterSettings& settings, Vec3 velocity, float dt, Stride& stride,
              std::vector<Touch>& touches) override;
    Footing footing(BodyId character) override;
    bool step(float dt, JobSystem& jobs, std::vector<Touch>& touches, std::vector<MovedBody>& moved) override;

    bool cast_nearest(const Cast& cast, RaycastHit& hit) override;
    void cast_all(const Cast& cast, std::vector<RaycastHit>& hits) override;
    void overlap(const Solid& solid, const QueryFilter& filter, std::vector<EntityRef>& owners) override;

private:
    class Mover;
    struct Joint {
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
        bool keeps_apart = false;
    };

    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& result) override;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) override;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override;

    [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterfaceNoLock(); }
    [[nodiscard]] const Slot& slot_of(JPH::BodyID body) const { return slots_[body.GetIndex()]; }
    BodyId keep(JPH::Body& body, const BodyPlan& plan);
    void wake(const JPH::Body& body);
    void wake_around(const JPH::Body& body);
    /// Puts the new bodies in the trees, which must be done before these are searched.
    void settle();
    void wake_disturbed();
    /// The cast's length, but no more than reaches the farthest body.
    [[nodiscard]] float reach_of(const Cast& cast) const;

    /// We find ended contacts ourselves. Without a listener, Jolt does not go through its whole cache for them.
    Jobs jobs_{[this] { system_.SetContactListener(nullptr); }};
    Layers layers_;
    Shapes shapes_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::PhysicsSystem system_;
    std::vector<Slot> slots_;
    std::uint32_t max_bodies_;
    BodyId floor_ = no_id;
    JPH::BodyIDVector arriving_;
    /// Additions since the trees were built afresh. Each makes them deeper.
    unsigned additions_ = 0;
    std::vector<JPH::AABox> disturbed_;

    std::map<JointId, Joint> joints_;
    JointId next_joint_ = 0;
    /// Joined bodies that do not collide, the lower index first.
    std::multiset<std::pair<BodyId, BodyId>> kept_apart_;

    std::uint32_t steps_ = 0;
    JPH::BodyIDVector awake_;
    float dt_ = 0;
    std::mutex touches_mutex_;
    std::vector<Touch>* touches_ = nullptr;
};

} // namespace creator::physics::jolt
