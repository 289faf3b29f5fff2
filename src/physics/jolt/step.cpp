// A step of the solver, and the contacts that it finds.

#include "physics/jolt/jolt_solver.hpp"

#include <creator/detail/prefetch.hpp>

#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace creator::physics::jolt {
namespace {

/// Fewer bodies are not worth waking another thread for.
constexpr std::size_t bodies_for_a_thread = 48;
/// Building the trees takes a tenth of a step, and searching them hardly slows in this time.
constexpr unsigned steps_between_rebuilds = 4;
constexpr std::size_t word_bits = 64;

void mark(std::vector<std::uint64_t>& bits, JPH::BodyID body)
{
    bits[body.GetIndex() / word_bits] |= std::uint64_t{1} << (body.GetIndex() % word_bits);
}

/// The change of speed along `normal` that an impulse of 1 at the point gives.
[[gnu::always_inline]] inline float give_at(const JPH::Body& body, JPH::RVec3Arg point, JPH::Vec3Arg normal)
{
    if (!body.IsDynamic()) {
        return 0;
    }
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    const JPH::Vec3 arm = (point - body.GetCenterOfMassPosition()).Cross(normal);
    return motion.GetInverseMass() + arm.Dot(motion.MultiplyWorldSpaceInverseInertiaByVector(body.GetRotation(), arm));
}

} // namespace

std::span<const JPH::BodyID> JoltSolver::awake_bodies() const
{
    return {system_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
            system_.GetNumActiveBodies(JPH::EBodyType::RigidBody)};
}

JPH::BroadPhase& JoltSolver::trees()
{
    return static_cast<JPH::BroadPhase&>(const_cast<JPH::BroadPhaseQuery&>(system_.GetBroadPhaseQuery()));
}

void JoltSolver::rebuild_trees()
{
    for (JPH::uint tree = 0; tree < layers_.GetNumBroadPhaseLayers(); ++tree) {
        trees().UpdateFinalize(trees().UpdatePrepare());
    }
    additions_ = stale_steps_ = 0;
}

bool JoltSolver::step(float dt, JobSystem& jobs, std::vector<Touch>& touches, std::vector<MovedBody>& moved)
{
    settle();
    wake_disturbed();
    ++steps_;
    stirred_.assign((slots_.size() / word_bits) + 1, 0);
    const std::span<const JPH::BodyID> awake = awake_bodies();
    for (const JPH::BodyID body : awake) {
        awake_in_step_[body.GetIndex()] = steps_;
        mark(stirred_, body);
    }

    dt_ = dt;
    touches_ = &touches;
    system_.SetContactListener(this);
    jobs_.use(jobs, std::clamp(static_cast<unsigned>(awake.size() / bodies_for_a_thread), 1U, jobs.thread_count()));
    const bool had_room = system_.Update(dt, 1, &scratch_, &jobs_) == JPH::EPhysicsUpdateError::None;
    list_moved(moved, had_room);
    if (additions_ != 0 || (!jobs_.casts_bodies() && ++stale_steps_ >= steps_between_rebuilds)) {
        trees().LockModifications();
        rebuild_trees();
        trees().UnlockModifications();
    }
    return had_room;
}

// The step has pushed all else out of the caches. In the order of ids, bodies and their entities mostly lie in a row.
void JoltSolver::list_moved(std::vector<MovedBody>& moved, bool had_room)
{
    for (const JPH::BodyID body : awake_bodies()) {
        mark(stirred_, body);
    }
    for (std::size_t word = 0; word < stirred_.size(); ++word) {
        for (std::uint64_t bits = stirred_[word]; bits != 0; bits &= bits - 1) {
            const std::size_t id = (word * word_bits) + std::countr_zero(bits);
            const auto later = [&](std::size_t by) { return &slots_[std::min(id + by, slots_.size() - 1)]; };
            detail::prefetch(later(24));
            if (const JPH::Body* coming = later(12)->body) {
                detail::prefetch(coming, sizeof(JPH::Body));
            }
            const Slot& slot = slots_[id];
            const JPH::Body& body = *slot.body;
            if (!had_room) {
                // Jolt would remember a pair whose contacts it dropped as one that has none.
                bodies().InvalidateContactCache(body.GetID());
            }
            if (body.IsDynamic()) {
                MovedBody& last = moved.emplace_back();
                last.owner = slot.owner;
                last.pose.position =
                    ours(body.GetCenterOfMassPosition() - body.GetRotation() * theirs(slot.center_of_mass));
                last.pose.rotation = ours(body.GetRotation());
            }
        }
    }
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
    const auto part_of = [this](const JPH::Body& body, JPH::SubShapeID shape) {
        return body.GetUserData() != 0 ? Part::held_by(body) : slot_of(body.GetID()).part(shape);
    };
    const Part first = part_of(a, manifold.mSubShapeID1);
    const Part second = part_of(b, manifold.mSubShapeID2);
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
    float impulse = 0;
    bool is_near_miss = false;
    if (!settings.mIsSensor) {
        // The solver does not tell its impulses, so this is the one that would stop these two alone.
        const float approach = std::max((a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal), 0.0F);
        const float give = approach > 0 ? give_at(a, point, normal) + give_at(b, point, normal) : 0;
        impulse = give > 0 ? (1 + settings.mCombinedRestitution) * approach / give : 0;
        is_near_miss = manifold.mPenetrationDepth + (approach * dt_) < -1e-3F;
    }
    const auto lock = jobs_.GetMaxConcurrency() > 1 ? std::unique_lock(touches_mutex_) : std::unique_lock<std::mutex>();
    // In place: copying a record that was just written in parts stalls the processor.
    Touch& touch = touches_->emplace_back();
    touch.first = first.entity;
    touch.second = second.entity;
    touch.point = ours(point);
    touch.normal = ours(-normal);
    touch.impulse = impulse;
    touch.is_trigger = settings.mIsSensor;
    touch.is_near_miss = is_near_miss;
}

void JoltSolver::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                    JPH::ContactSettings& settings)
{
    OnContactAdded(a, b, manifold, settings);
}

} // namespace creator::physics::jolt
