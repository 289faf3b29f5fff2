#include "scene/transform_kernel.hpp"

namespace creator::detail {
namespace {

inline void compose_inline(const Mat4& parent, const Transform& local, Mat4& result)
{
    const Mat4 own = to_matrix(local);
    result = parent * own;
}

} // namespace

void compose(const Mat4& parent, const Transform& local, Mat4& result)
{
    compose_inline(parent, local, result);
}

void sweep_level(const TransformArrays& arrays, std::span<const std::uint32_t> slots)
{
    const auto [parents, locals, matrices, states] = arrays;
    for (const std::uint32_t slot : slots) {
        const std::uint32_t parent = parents[slot];
        if (((states[slot] | states[parent]) & moved_bit) != 0) {
            compose_inline(matrices[parent], locals[slot], matrices[slot]);
            states[slot] = moved_bit;
        }
    }
}

} // namespace creator::detail
