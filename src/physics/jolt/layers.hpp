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
    /// Two layers pass through each other if either ignores the other.
    void ignore(const std::array<LayerMask, max_layers>& ignores)
    {
        passes_ = ignores;
        for (std::size_t one = 0; one < max_layers; ++one) {
            for (std::size_t other = 0; other < max_layers; ++other) {
                passes_[other] |= (ignores[one] >> other & 1U) << one;
            }
        }
    }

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
        return (((a | b) & no_contacts_bit) | (a & b & trigger_bit) |
                (passes_[a & index_bits] >> (b & index_bits) & 1U)) == 0;
    }

private:
    std::array<LayerMask, max_layers> passes_{};
};

} // namespace creator::physics::jolt
