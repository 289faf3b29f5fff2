// What happens between the start and the end of a fast body's step.

#include "physics/jolt/jolt_solver.hpp"

#include <Jolt/Physics/Collision/ShapeCast.h>

namespace creator::physics::jolt {
namespace {

/// Calls `take(hit)` wherever the mover's shape meets the other's, on a way that starts `offset` from where it is.
/// Points are relative to the mover.
template <class Take>
void cast_against(const JPH::Body& mover, JPH::Vec3Arg offset, JPH::Vec3Arg way, const JPH::Body& other,
                  JPH::EBackFaceMode triangles, Take take)
{
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    settings.mBackFaceModeTriangles = triangles;
    auto hits = collect<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& hit, auto& /*search*/) { take(hit); });
    other.GetTransformedShape().CastShape(
        {mover.GetShape(), JPH::Vec3::sOne(), mover.GetCenterOfMassTransform().PostTranslated(offset), way}, settings,
        mover.GetCenterOfMassPosition(), hits);
}

} // namespace

bool JoltSolver::can_meet(const JPH::Body& a, const JPH::Body& b) const
{
    return layers_.ShouldCollide(a.GetObjectLayer(), b.GetObjectLayer()) && !are_kept_apart(a, b);
}

void JoltSolver::sweep_pair(const Slot& mover, Vec3 way, const Slot& other, std::vector<Touch>& touches) const
{
    if (mover.body->IsSensor() == other.body->IsSensor() || !can_meet(*mover.body, *other.body)) {
        return;
    }
    // The step saw these at the end of their way, and the step before at its start.
    const bool skips_start = mover.character != nullptr || (mover.body->IsKinematic() && mover.body->IsSensor());
    cast_against(*mover.body, theirs(-way), theirs(way), *other.body, JPH::EBackFaceMode::CollideWithBackFaces,
                 [&](const JPH::ShapeCastResult& hit) {
                     const EntityRef met = other.part(hit.mSubShapeID2).entity;
                     if (met && (hit.mFraction > 0 || !skips_start)) {
                         touches.push_back({mover.part(hit.mSubShapeID1).entity, met,
                                            ours(mover.body->GetCenterOfMassPosition() + hit.mContactPointOn2),
                                            ours(-hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY())), 0, true});
                     }
                 });
}

void JoltSolver::sweep(std::vector<Travel>& travels, std::vector<Touch>& touches)
{
    // What goes no further than that overlaps, at one end or the other, whatever it has passed squarely.
    std::erase_if(travels, [this](const Travel& travel) {
        const float reach = slots_[travel.body].inner_radius;
        return !(glm::dot(travel.way, travel.way) > reach * reach);
    });
    std::ranges::sort(travels, {}, &Travel::body);
    const auto covered = [this](const Travel& travel) {
        return swept(slots_[travel.body].body->GetWorldSpaceBounds(), theirs(-travel.way));
    };
    std::vector<std::pair<JPH::AABox, Travel>> fast_solids;
    for (const Travel& travel : travels) {
        if (!slots_[travel.body].body->IsSensor()) {
            fast_solids.emplace_back(covered(travel), travel);
        }
    }
    for (const Travel& travel : travels) {
        const Slot& mover = slots_[travel.body];
        const JPH::AABox box = covered(travel);
        ordered_.find(box, {}, system_.GetDefaultLayerFilter(mover.body->GetObjectLayer()), found_);
        for (const JPH::BodyID other : found_) {
            if (!std::ranges::binary_search(travels, other.GetIndex(), {}, &Travel::body)) {
                sweep_pair(mover, travel.way, slot_of(other), touches);
            }
        }
        if (!mover.body->IsSensor()) {
            continue;
        }
        for (const auto& [bounds, solid] : fast_solids) {
            if (bounds.Overlaps(box)) {
                sweep_pair(mover, travel.way - solid.way, slots_[solid.body], touches);
            }
        }
    }
}

bool JoltSolver::yields_tie(const JPH::Body& mover, const JPH::Body& met, const JPH::ShapeCastResult& hit) const
{
    const auto motion_of = [this](const JPH::Body& body) {
        const bool is_yet_to_move =
            body.IsDynamic() && body.GetMotionProperties()->GetMotionQuality() == JPH::EMotionQuality::LinearCast;
        return is_yet_to_move ? body.GetLinearVelocity() * dt_ : JPH::Vec3::sZero();
    };
    const JPH::Vec3 way = motion_of(mover);
    const float length = way.Length();
    const auto approach = [&](const JPH::ShapeCastResult& each) {
        return each.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()).Dot(way);
    };
    JPH::BodyIDVector near;
    ordered_.find(swept(mover.GetWorldSpaceBounds(), way * hit.mFraction), {}, {}, near);
    bool yields = false;
    for (const JPH::BodyID id : near) {
        const JPH::Body& other = *slot_of(id).body;
        // Jolt is sure to cast against those that are all but still.
        if (!(id < met.GetID()) || &other == &mover || other.IsSensor() || !can_meet(mover, other) ||
            motion_of(other).Length() > 0.05F * std::min(length, 10 * other.GetShape()->GetInnerRadius())) {
            continue;
        }
        cast_against(mover, JPH::Vec3::sZero(), way - motion_of(other), other, JPH::EBackFaceMode::IgnoreBackFaces,
                     [&](const JPH::ShapeCastResult& rival) {
                         yields = yields || (std::abs(rival.mFraction - hit.mFraction) * length < 1e-4F &&
                                             std::abs(approach(rival) - approach(hit)) < 1e-3F * length);
                     });
    }
    return yields;
}

} // namespace creator::physics::jolt
