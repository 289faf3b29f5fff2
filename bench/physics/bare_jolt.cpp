#include "bare_jolt.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

namespace creator::bench {
namespace {

/// Layer 0 is static, and layer 1 moves.
struct TwoLayers final : JPH::BroadPhaseLayerInterface {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "layer"; }
#endif
};

} // namespace

struct BareJolt::State {
    TwoLayers layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    JPH::ObjectLayerPairFilter any_pair;
    JPH::TempAllocatorImpl scratch{std::size_t{64} << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;
    std::vector<JPH::BodyID> boxes;
};

BareJolt::BareJolt(std::span<const Transform> boxes)
{
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    state_ = std::make_unique<State>();
    JPH::PhysicsSystem& system = state_->system;
    system.Init(4096, 0, 65'536, 32'768, state_->layers, state_->any_tree, state_->any_pair);
    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();

    JPH::BodyCreationSettings settings(new JPH::BoxShape({pile_floor.x, pile_floor.y, pile_floor.z}),
                                       {0, -pile_floor.y, 0}, JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    settings.mFriction = 1;
    bodies.CreateAndAddBody(settings, JPH::EActivation::DontActivate);

    settings.SetShape(new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F)));
    settings.mMotionType = JPH::EMotionType::Dynamic;
    settings.mObjectLayer = 1;
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mLinearDamping = 0.01F;
    settings.mMaxAngularVelocity = 100;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = 70;
    for (const auto& [position, rotation, scale] : boxes) {
        settings.mPosition = {position.x, position.y, position.z};
        settings.mRotation = JPH::Quat(rotation.x, rotation.y, rotation.z, rotation.w).Normalized();
        state_->boxes.push_back(bodies.CreateAndAddBody(settings, JPH::EActivation::Activate));
    }
    system.OptimizeBroadPhase();
}

BareJolt::~BareJolt() = default;

void BareJolt::step()
{
    state_->system.Update(pile_step, 1, &state_->scratch, &state_->jobs);
}

double BareJolt::sum_of_heights() const
{
    double sum = 0;
    for (const JPH::BodyID box : state_->boxes) {
        sum += state_->system.GetBodyInterfaceNoLock().GetPosition(box).GetY();
    }
    return sum;
}

double BareJolt::cast_rays() const
{
    const JPH::PhysicsSystem& system = state_->system;
    double sum = 0;
    for (int i = 0; i < 100'000; ++i) {
        const int row = i / 400;
        const JPH::RRayCast ray({static_cast<float>(i % 400) * 0.075F, 30, static_cast<float>(row) * 0.12F},
                                {28, -96, 0});
        if (JPH::RayCastResult hit; system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit)) {
            const JPH::Body& body = *system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            sum += (hit.mFraction * 100) +
                   body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)).GetY();
        }
    }
    return sum;
}

} // namespace creator::bench
