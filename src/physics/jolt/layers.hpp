#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayer.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

namespace creator::physics::jolt {

/// An object layer is the index of our layer, with these.
inline constexpr JPH::ObjectLayer index_bits = 31;
inline constexpr JPH::ObjectLayer moving_bit = 32;
inline constexpr JPH::ObjectLayer trigger_bit = 64;
inline constexpr JPH::ObjectLayer no_contacts_bit = 128;
inline constexpr JPH::ObjectLayer no_queries_bit = 256;

/// Which bodies meet. Static and moving ones are kept in two trees.
class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
public:
    std::array<LayerMask, max_layers> ignores{};

    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer((layer & moving_bit) != 0 ? 1 : 0);
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    [[nodiscard]] const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "bodies"; }
#endif

    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer /*tree*/) const override
    {
        return (layer & no_contacts_bit) == 0;
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override
    {
        const auto passes = [this](unsigned one, unsigned other) {
            return (ignores[one & index_bits] >> (other & index_bits) & 1U) != 0;
        };
        return ((a | b) & no_contacts_bit) == 0 && (a & b & trigger_bit) == 0 && !passes(a, b) && !passes(b, a);
    }
};

} // namespace creator::physics::jolt
