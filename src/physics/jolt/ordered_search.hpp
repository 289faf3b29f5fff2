#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>

namespace creator::physics::jolt {

/// A collector of Jolt's that calls `take(result, collector)`.
template <class Base, class Take>
struct Collector final : Base {
    explicit Collector(Take function) : take(function) {}
    void AddHit(const Base::ResultType& result) override { take(result, *this); }

    Take take;
};

template <class Base, class Take>
Collector<Base, Take> collect(Take take)
{
    return Collector<Base, Take>(take);
}

/// All that a box covers on its way.
inline JPH::AABox swept(JPH::AABox box, JPH::Vec3Arg way)
{
    box.Encapsulate(JPH::AABox(box.mMin + way, box.mMax + way));
    box.ExpandBy(JPH::Vec3::sReplicate(0.01F));
    return box;
}

/// Jolt's trees offer bodies in an order that depends on their history, and with bounds that may have grown stale. A
/// restored world has other trees, so whatever that could change asks here: by true bounds, and in the order of ids.
class OrderedSearch final : public JPH::BroadPhaseQuery {
    using Trees = JPH::BroadPhaseLayerFilter;
    using Filter = JPH::ObjectLayerFilter;

public:
    explicit OrderedSearch(const JPH::PhysicsSystem& system) : system_(&system) {}

    /// Any thread may call it with a list of its own.
    void find(const JPH::AABox& box, const Trees& trees, const Filter& filter, JPH::BodyIDVector& found) const
    {
        found.clear();
        auto near = collect<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto& /*search*/) {
            if (system_->GetBodyLockInterfaceNoLock().TryGetBody(id)->GetWorldSpaceBounds().Overlaps(box)) {
                found.push_back(id);
            }
        });
        own().CollideAABox(box, near, trees, filter);
        std::sort(found.begin(), found.end());
    }

    // These three serve characters, whose casts are short.

    void CollideAABox(const JPH::AABox& box, JPH::CollideShapeBodyCollector& collector, const Trees& trees,
                      const Filter& filter) const override
    {
        offer(box, collector, trees, filter, std::identity());
    }
    void CastAABox(const JPH::AABoxCast& cast, JPH::CastShapeBodyCollector& collector, const Trees& trees,
                   const Filter& filter) const override
    {
        offer(swept(cast.mBox, cast.mDirection * collector.GetPositiveEarlyOutFraction()), collector, trees, filter,
              at_start);
    }
    void CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& collector, const Trees& trees,
                 const Filter& filter) const override
    {
        offer(swept({ray.mOrigin, ray.mOrigin}, ray.mDirection), collector, trees, filter, at_start);
    }

    void CollideSphere(JPH::Vec3Arg center, float radius, JPH::CollideShapeBodyCollector& collector, const Trees& trees,
                       const Filter& filter) const override
    {
        own().CollideSphere(center, radius, collector, trees, filter);
    }
    void CollidePoint(JPH::Vec3Arg point, JPH::CollideShapeBodyCollector& collector, const Trees& trees,
                      const Filter& filter) const override
    {
        own().CollidePoint(point, collector, trees, filter);
    }
    void CollideOrientedBox(const JPH::OrientedBox& box, JPH::CollideShapeBodyCollector& collector, const Trees& trees,
                            const Filter& filter) const override
    {
        own().CollideOrientedBox(box, collector, trees, filter);
    }
    [[nodiscard]] JPH::AABox GetBounds() const override { return own().GetBounds(); }

private:
    [[nodiscard]] const JPH::BroadPhaseQuery& own() const { return system_->GetBroadPhaseQuery(); }
    static JPH::BroadPhaseCastResult at_start(JPH::BodyID id) { return {id, 0}; }

    template <class Search, class ResultOf>
    void offer(const JPH::AABox& box, Search& search, const Trees& trees, const Filter& filter,
               ResultOf result_of) const
    {
        find(box, trees, filter, found_);
        for (const JPH::BodyID id : found_) {
            if (!search.ShouldEarlyOut()) {
                search.AddHit(result_of(id));
            }
        }
    }

    const JPH::PhysicsSystem* system_;
    mutable JPH::BodyIDVector found_;
};

} // namespace creator::physics::jolt
