#pragma once

#include <creator/script_bridge.hpp>

#include <cstdint>
#include <span>

namespace creator::detail {

/// Bits of a slot's state: its local transform or parent changed, and its world matrix changed since the host asked.
inline constexpr std::uint8_t moved_bit = 1;
inline constexpr std::uint8_t changed_bit = 2;

struct TransformArrays {
    const std::uint32_t* parents;
    const PositionSlot* positions;
    const RotationAndScale* rotations_and_scales;
    Mat4* matrices;
    std::uint8_t* states;
};

/// `result = parent * local`, for an affine parent and the slot's local transform. `result` may be `parent`.
/// It adds parts of that transform to `sum`, so that one test of it can tell that many transforms are finite.
void compose(const Mat4& parent, const TransformArrays& arrays, std::uint32_t slot, Mat4& result, Vec4& sum);

/// Recomputes the slots that moved or whose parent did, and marks them as moved. The parents must be done.
/// Gives their sum, as in `compose`.
Vec4 sweep_level(const TransformArrays& arrays, std::span<const std::uint32_t> slots);

} // namespace creator::detail
