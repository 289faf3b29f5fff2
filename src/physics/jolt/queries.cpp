#include "physics/jolt/jolt_solver.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace creator::physics::jolt {
namespace {

/// A cast that starts this close to a surface starts outside it.
constexpr float skin = 1e-3F;

class Wanted final : public JPH::ObjectLayerFilter, public JPH::BodyFilter {
public:
    Wanted(const QueryFilter& filter, const std::vector<Slot>& slots) : filter_(filter), slots_(slots.data()) {}

    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override
    {
        return (layer & (filter_.triggers ? no_queries_bit : no_queries_bit | trigger_bit)) == 0 &&
               (filter_.layers >> (layer & index_bits) & 1U) != 0;
    }
    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override
    {
        return slot(body).owner != filter_.ignored;
    }
    [[nodiscard]] const Slot& slot(JPH::BodyID body) const { return slots_[body.GetIndex()]; }

private:
    QueryFilter filter_;
    const Slot* slots_;
};

/// The nearest of the hits that it is offered. Ties go by entity, since the order of offers depends on threads.
struct Nearest {
    float fraction = 1 + FLT_EPSILON;
    EntityRef collider;

    /// What searches must stay below, so that they still find ties.
    [[nodiscard]] float bound() const { return (fraction * (1 + (2 * FLT_EPSILON))) + FLT_MIN; }
    bool takes(float offered, EntityRef entity)
    {
        const bool is_nearer = offered < fraction || (offered == fraction && entity.index < collider.index);
        if (is_nearer) {
            fraction = offered;
            collider = entity;
        }
        return is_nearer;
    }
    template <class Search>
    void narrow(Search& search) const
    {
        search.UpdateEarlyOutFraction(std::min(bound(), search.GetEarlyOutFraction()));
    }
};

/// Calls `take(fraction, sub-shape)` for each surface of the body that the ray enters.
template <class Take>
void each_entry(const JPH::Body& body, const JPH::RRayCast& ray, Take take)
{
    const float lead = skin / ray.mDirection.Length();
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    auto entries = collect<JPH::CastRayCollector>([&](const JPH::RayCastResult& hit, auto& /*search*/) {
        take(std::max((hit.mFraction * (1 + lead)) - lead, 0.0F), hit.mSubShapeID2);
    });
    body.GetTransformedShape().CastRay({ray.GetPointOnRay(-lead), ray.mDirection * (1 + lead)}, settings, entries);
}

void describe_hit(const Slot& slot, JPH::SubShapeID shape, const JPH::RRayCast& ray, float length, float fraction,
                  RaycastHit& hit)
{
    const JPH::RVec3 point = ray.GetPointOnRay(fraction);
    const JPH::Vec3 normal = slot.body->GetWorldSpaceSurfaceNormal(shape, point);
    // A triangle can be met from behind.
    hit = {slot.owner, ours(point), ours(normal.Dot(ray.mDirection) > 0 ? -normal : normal), fraction * length,
           slot.part(shape).entity};
}

/// Calls `take(hit, fraction, collector)`.
template <class Take>
void cast_sphere(const JPH::PhysicsSystem& system, const Cast& cast, float length, const Wanted& wanted, Take take)
{
    const JPH::SphereShape sphere(cast.radius);
    sphere.SetEmbedded();
    const JPH::RVec3 origin = theirs(cast.origin);
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = true;
    settings.mReturnDeepestPoint = true;
    settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
    auto hits = collect<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& result, auto& search) {
        const JPH::Vec3 normal = -result.mPenetrationAxis.NormalizedOr(theirs(cast.direction));
        if (result.mFraction > 0 || (result.mPenetrationDepth < skin && normal.Dot(theirs(cast.direction)) < -skin)) {
            const Slot& slot = wanted.slot(result.mBodyID2);
            take(RaycastHit{slot.owner, ours(origin + result.mContactPointOn2), ours(normal), result.mFraction * length,
                            slot.part(result.mSubShapeID2).entity},
                 result.mFraction, search);
        }
    });
    system.GetNarrowPhaseQueryNoLock().CastShape(
        {&sphere, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(origin), theirs(cast.direction * length)}, settings,
        origin, hits, {}, wanted, wanted);
}

} // namespace

// A long cast loses precision near its start. The lengths must not depend on the trees' bounds, which may be stale.
template <class Search>
bool JoltSolver::search_outwards(const Cast& cast, Search search)
{
    constexpr float harmless = 1000;
    settle();
    float searched = 0;
    while (true) {
        const float length = std::min(cast.distance, std::max(harmless, 16 * searched));
        if (search(length, searched)) {
            return true;
        }
        if (length >= cast.distance) {
            return false;
        }
        const JPH::AABox bounds = system_.GetBounds();
        const float farthest = (bounds.GetCenter() - theirs(cast.origin)).Length() + bounds.GetExtent().Length();
        if (!bounds.IsValid() || !((farthest + cast.radius) * 1.01F > length)) {
            return false;
        }
        searched = length;
    }
}

bool JoltSolver::cast_nearest(const Cast& cast, RaycastHit& hit)
{
    return search_outwards(cast, [&](float length, float) { return cast_nearest_within(cast, length, hit); });
}

void JoltSolver::cast_all(const Cast& cast, std::vector<RaycastHit>& hits)
{
    search_outwards(cast, [&](float length, float searched) {
        const auto known = static_cast<std::ptrdiff_t>(hits.size());
        cast_all_within(cast, length, hits);
        const auto was_found = [&](const RaycastHit& hit) { return hit.distance < 0.999F * searched; };
        hits.erase(std::remove_if(hits.begin() + known, hits.end(), was_found), hits.end());
        return false;
    });
}

bool JoltSolver::cast_nearest_within(const Cast& cast, float length, RaycastHit& hit)
{
    const Wanted wanted(cast.filter, slots_);
    Nearest nearest;
    if (cast.radius > 0) {
        cast_sphere(system_, cast, length, wanted, [&](const RaycastHit& found, float fraction, auto& search) {
            if (nearest.takes(fraction, found.collider)) {
                hit = found;
                nearest.narrow(search);
            }
        });
        return static_cast<bool>(nearest.collider);
    }

    const JPH::RRayCast ray(theirs(cast.origin), theirs(cast.direction * length));
    const Slot* met = nullptr;
    JPH::SubShapeID met_shape;
    auto boxes = collect<JPH::RayCastBodyCollector>([&](const JPH::BroadPhaseCastResult& box, auto& search) {
        const Slot& slot = slot_of(box.mBodyID);
        const JPH::Body& body = *slot.body;
        JPH::RayCastResult result;
        result.mFraction = nearest.bound();
        if (slot.owner == cast.filter.ignored ||
            !body.GetShape()->CastRay(JPH::RayCast(ray.Transformed(body.GetInverseCenterOfMassTransform())), {},
                                      result)) {
            return;
        }
        const auto offer = [&](float fraction, JPH::SubShapeID shape) {
            if (nearest.takes(fraction, slot.part(shape).entity)) {
                met = &slot;
                met_shape = shape;
            }
        };
        result.mFraction > 0 ? offer(result.mFraction, result.mSubShapeID2) : each_entry(body, ray, offer);
        nearest.narrow(search);
    });
    system_.GetBroadPhaseQuery().CastRay(JPH::RayCast(ray), boxes, {}, wanted);
    if (met != nullptr) {
        describe_hit(*met, met_shape, ray, length, nearest.fraction, hit);
    }
    return met != nullptr;
}

void JoltSolver::cast_all_within(const Cast& cast, float length, std::vector<RaycastHit>& hits)
{
    const Wanted wanted(cast.filter, slots_);
    if (cast.radius > 0) {
        cast_sphere(system_, cast, length, wanted, [&](const RaycastHit& hit, float, auto&) { hits.push_back(hit); });
        return;
    }
    const JPH::RRayCast ray(theirs(cast.origin), theirs(cast.direction * length));
    auto boxes = collect<JPH::RayCastBodyCollector>([&](const JPH::BroadPhaseCastResult& box, auto& /*search*/) {
        const Slot& slot = slot_of(box.mBodyID);
        if (slot.owner == cast.filter.ignored) {
            return;
        }
        // As for the nearest hit, a triangle counts from either side.
        JPH::RayCastResult first;
        if (slot.body->GetTransformedShape().CastRay(ray, first) && first.mFraction > 0) {
            describe_hit(slot, first.mSubShapeID2, ray, length, first.mFraction, hits.emplace_back());
        }
        if (first.mFraction <= 0 || slot.is_compound) {
            each_entry(*slot.body, ray, [&](float fraction, JPH::SubShapeID shape) {
                describe_hit(slot, shape, ray, length, fraction, hits.emplace_back());
            });
        }
    });
    system_.GetBroadPhaseQuery().CastRay(JPH::RayCast(ray), boxes, {}, wanted);
}

void JoltSolver::overlap(const Solid& solid, const QueryFilter& filter, std::vector<EntityRef>& owners)
{
    settle();
    const Wanted wanted(filter, slots_);
    const auto find = [&](const JPH::Shape& shape) {
        shape.SetEmbedded();
        JPH::CollideShapeSettings settings;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        auto found = collect<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& result, auto& /*search*/) {
            owners.push_back(slot_of(result.mBodyID2).owner);
        });
        const JPH::RVec3 center = theirs(solid.pose.position);
        system_.GetNarrowPhaseQueryNoLock().CollideShape(
            &shape, JPH::Vec3::sOne(), JPH::RMat44::sRotationTranslation(theirs(solid.pose.rotation), center), settings,
            center, found, {}, wanted, wanted);
    };
    solid.kind == Solid::Kind::Box ? find(JPH::BoxShape(theirs(solid.size), 0)) : find(JPH::SphereShape(solid.size.x));
}

} // namespace creator::physics::jolt
