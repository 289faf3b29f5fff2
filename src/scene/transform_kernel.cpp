#include "scene/transform_kernel.hpp"

#include <creator/detail/prefetch.hpp>

#include <bit>
#include <cstddef>
#include <cstring>

namespace creator::detail {
namespace {

#if defined(__clang__) || __GNUC__ >= 12

// Four floats are all that a matrix column needs, and every target has them without a run-time choice.
using Lanes = float __attribute__((vector_size(16)));

Lanes load_lanes(const void* source)
{
    Lanes lanes;
    std::memcpy(&lanes, source, sizeof lanes);
    return lanes;
}

template <int X, int Y = X, int Z = X>
Lanes pick(Lanes lanes)
{
    // As integers, since x86 shuffles those without overwriting the source.
    using Bits = std::int32_t __attribute__((vector_size(16)));
    const auto bits = std::bit_cast<Bits>(lanes);
    return std::bit_cast<Lanes>(__builtin_shufflevector(bits, bits, X, Y, Z, Z));
}

/// Gives a sum that is not finite if the transform is not. A stored rotation is finite in all of its parts or in none.
[[gnu::always_inline]] inline Lanes compose_inline(const Mat4& parent, const PositionSlot& place,
                                                   const RotationAndScale& rest, Mat4& result)
{
    static_assert(sizeof place == 16 && sizeof rest == 28 && offsetof(Quat, w) == 12);
    const Lanes position = load_lanes(&place);
    const Lanes q = load_lanes(&rest);
    const Lanes w_and_scale = load_lanes(reinterpret_cast<const char*>(&rest) + 12);

    // The rotation matrix, as its diagonal and the sums and differences on either side of it.
    const Lanes twice = q + q;
    const Lanes squares = q * twice;
    const Lanes diagonal = 1.0F - pick<1, 0, 0>(squares) - pick<2, 2, 1>(squares);
    const Lanes pairs = pick<0, 0, 1>(q) * pick<1, 2, 2>(twice);
    const Lanes turns = pick<2, 1, 0>(q) * pick<3>(twice);
    const Lanes sums = pairs + turns;
    const Lanes differences = pairs - turns;

    const auto* axes = reinterpret_cast<const char*>(&parent);
    const auto turn = [x_axis = load_lanes(axes), y_axis = load_lanes(axes + 16), z_axis = load_lanes(axes + 32)](
                          Lanes x, Lanes y, Lanes z) { return (x_axis * x) + (y_axis * y) + (z_axis * z); };
    const Lanes columns[4] = {turn(pick<0>(diagonal), pick<0>(sums), pick<1>(differences)) * pick<1>(w_and_scale),
                              turn(pick<0>(differences), pick<1>(diagonal), pick<2>(sums)) * pick<2>(w_and_scale),
                              turn(pick<1>(sums), pick<2>(differences), pick<2>(diagonal)) * pick<3>(w_and_scale),
                              turn(pick<0>(position), pick<1>(position), pick<2>(position)) + load_lanes(axes + 48)};
    std::memcpy(static_cast<void*>(&result), columns, sizeof columns);
    return pick<0, 1, 2>(position) + w_and_scale;
}

#else

using Lanes = Vec4;

Lanes compose_inline(const Mat4& parent, const PositionSlot& place, const RotationAndScale& rest, Mat4& result)
{
    result = parent * to_matrix({place.position, rest.rotation, rest.scale});
    return {place.position + rest.scale, rest.rotation.w};
}

#endif

} // namespace

void compose(const Mat4& parent, const TransformArrays& arrays, std::uint32_t slot, Mat4& result, Vec4& sum)
{
    const Lanes parts = compose_inline(parent, arrays.positions[slot], arrays.rotations_and_scales[slot], result);
    sum = std::bit_cast<Vec4>(std::bit_cast<Lanes>(sum) + parts);
}

Vec4 sweep_level(const TransformArrays& arrays, std::span<const std::uint32_t> slots)
{
    const auto [parents, positions, rotations_and_scales, matrices, states] = arrays;
    Lanes sum{};
    const auto visit = [&sum, arrays](std::uint32_t slot) {
        const std::uint32_t parent = arrays.parents[slot];
        if (((arrays.states[slot] | arrays.states[parent]) & moved_bit) != 0) {
            sum += compose_inline(arrays.matrices[parent], arrays.positions[slot], arrays.rotations_and_scales[slot],
                                  arrays.matrices[slot]);
            arrays.states[slot] = moved_bit;
        }
    };
    // After churn, a level has gaps and its parents are scattered, which the processor cannot foresee.
    constexpr std::size_t lead = 16;
    std::size_t i = 0;
    for (; i + lead < slots.size(); ++i) {
        const std::uint32_t later = slots[i + lead];
        prefetch(&matrices[parents[later]]);
        prefetch(&matrices[later]);
        prefetch(&positions[later]);
        prefetch(&rotations_and_scales[later]);
        visit(slots[i]);
    }
    for (; i < slots.size(); ++i) {
        visit(slots[i]);
    }
    return std::bit_cast<Vec4>(sum);
}

} // namespace creator::detail
