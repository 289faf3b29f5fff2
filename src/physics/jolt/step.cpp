// A step of the solver, and the contacts that it finds.

#include "physics/jolt/jolt_solver.hpp"

#include <creator/detail/prefetch.hpp>

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace creator::physics::jolt {
namespace {

/// Fewer bodies are not worth waking another thread for.
constexpr std::size_t bodies_for_a_thread = 48;

/// The change of speed along `normal` that an impulse of 1 at the point gives.
float give_at(const JPH::Body& body, JPH::RVec3Arg point, JPH::Vec3Arg normal)
{
    if (!body.IsDynamic()) {
        return 0;
    }
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    const JPH::Vec3 arm = (point - body.GetCenterOfMassPosition()).Cross(normal);
    return motion.GetInverseMass() + arm.Dot(motion.MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), arm));
}

} // namespace

bool JoltSolver::step(float dt, JobSystem& jobs, std::vector<Touch>& touches, std::vector<MovedBody>& moved)
{
    settle();
    wake_disturbed();
    ++steps_;
    system_.GetActiveBodies(JPH::EBodyType::RigidBody, awake_);
    for (const JPH::BodyID body : awake_) {
        awake_in_step_[body.GetIndex()] = steps_;
    }

    dt_ = dt;
    touches_ = &touches;
    system_.SetContactListener(this);
    jobs_.use(jobs, std::clamp(static_cast<unsigned>(awake_.size() / bodies_for_a_thread), 1U, jobs.thread_count()));
    const JPH::EPhysicsUpdateError error = system_.Update(dt, 1, &scratch_, &jobs_);
    // A step rebuilds one of the two trees.
    additions_ /= 2;

    const auto list = [&](const Slot& slot) {
        if (error != JPH::EPhysicsUpdateError::None) {
            // Jolt would remember a pair whose contacts it dropped as one that has none.
            bodies().InvalidateContactCache(slot.body->GetID());
        }
        if (slot.body->IsDynamic()) {
            MovedBody& last = moved.emplace_back();
            last.owner = slot.owner;
            last.pose.position = ours(slot.body->GetPosition());
            last.pose.rotation = ours(slot.body->GetRotation());
        }
    };
    for (std::size_t i = 0; i < awake_.size(); ++i) {
        // The step has pushed the slots and most bodies out of the caches.
        const auto later = [&](std::size_t by) { return &slot_of(awake_[std::min(i + by, awake_.size() - 1)]); };
        detail::prefetch(later(16));
        detail::prefetch(later(8)->body, sizeof(JPH::Body));
        list(slot_of(awake_[i]));
    }
    for (const JPH::BodyID body : std::span(system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                                            system_.GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
        if (awake_in_step_[body.GetIndex()] != steps_) {
            list(slot_of(body));
        }
    }
    return error == JPH::EPhysicsUpdateError::None;
}

bool JoltSolver::are_kept_apart(const JPH::Body& a, const JPH::Body& b) const
{
    const BodyId first = a.GetID().GetIndex();
    const BodyId second = b.GetID().GetIndex();
    return kept_apart_.contains({std::min(first, second), std::max(first, second)});
}

JPH::ValidateResult JoltSolver::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg /*base*/,
                                                  const JPH::CollideShapeResult& result)
{
    using enum JPH::ValidateResult;
    if (are_kept_apart(a, b)) {
        return RejectAllContactsForThisBodyPair;
    }
    if (!jobs_.casts_bodies()) {
        return AcceptAllContactsForThisBodyPair;
    }
    return yields_tie(a, b, static_cast<const JPH::ShapeCastResult&>(result)) ? RejectContact : AcceptContact;
}

void JoltSolver::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                JPH::ContactSettings& settings)
{
    const Part first = slot_of(a.GetID()).part(manifold.mSubShapeID1);
    const Part second = slot_of(b.GetID()).part(manifold.mSubShapeID2);
    settings.mCombinedFriction = std::sqrt(first.friction * second.friction);
    settings.mCombinedRestitution = std::max(first.bounce, second.bounce);
    if (!first.entity || !second.entity) {
        return;
    }

    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3 each : manifold.mRelativeContactPointsOn1) {
        sum += each;
    }
    const JPH::RVec3 point = manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size());
    const JPH::Vec3 normal = manifold.mWorldSpaceNormal;
    Touch touch{first.entity, second.entity, ours(point), ours(-normal), 0, settings.mIsSensor};
    if (!touch.is_trigger) {
        // The solver does not tell its impulses, so this is the one that would stop these two alone.
        const float approach = std::max((a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal), 0.0F);
        const float give = approach > 0 ? give_at(a, point, normal) + give_at(b, point, normal) : 0;
        touch.impulse = give > 0 ? (1 + settings.mCombinedRestitution) * approach / give : 0;
        touch.is_near_miss = manifold.mPenetrationDepth + (approach * dt_) < -1e-3F;
    }
    const auto lock = jobs_.GetMaxConcurrency() > 1 ? std::unique_lock(touches_mutex_) : std::unique_lock<std::mutex>();
    touches_->push_back(touch);
}

void JoltSolver::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                    JPH::ContactSettings& settings)
{
    OnContactAdded(a, b, manifold, settings);
}

} // namespace creator::physics::jolt
