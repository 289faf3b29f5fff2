#include "animation/pose_kernel.hpp"

#include <creator/detail/prefetch.hpp>

#include <algorithm>
#include <array>
#include <utility>

// Blocks are eight lanes wide, and vectors are kept in structs, which scalable ones cannot be.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS                                                                                           \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/pose_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace creator::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Tag = hn::CappedTag<float, block_joints>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

struct Vectors {
    Floats x, y, z;
};

struct Rotations {
    Floats x, y, z, w;
};

struct Transforms {
    Vectors position;
    Rotations rotation;
    Vectors scale;
};

/// Where in a rig a run of `lanes` joints lies.
struct Place {
    std::size_t block;
    std::size_t lane;
};

/// Blocks that are posed together, in short passes of which the processor overlaps several rounds.
struct Group {
    std::size_t first;
    std::size_t count;

    [[nodiscard]] Place in_rig(Place place) const { return {first + place.block, place.lane}; }
};

using GroupPose = std::array<PoseBlock, group_blocks>;

/// Column, row, lane.
using AffineBlock = float[4][3][block_joints];

HWY_INLINE Floats mix(Floats a, Floats b, Floats alpha)
{
    return hn::MulAdd(b - a, alpha, a);
}

HWY_INLINE Vectors mix(const Vectors& a, const Vectors& b, Floats alpha)
{
    return {mix(a.x, b.x, alpha), mix(a.y, b.y, alpha), mix(a.z, b.z, alpha)};
}

HWY_INLINE Vectors scaled(const Vectors& a, Floats factor)
{
    return {a.x * factor, a.y * factor, a.z * factor};
}

HWY_INLINE Rotations scaled(const Rotations& a, Floats factor)
{
    return {a.x * factor, a.y * factor, a.z * factor, a.w * factor};
}

HWY_INLINE Floats dot(const Rotations& a, const Rotations& b)
{
    return hn::MulAdd(a.x, b.x, a.y * b.y) + hn::MulAdd(a.z, b.z, a.w * b.w);
}

HWY_INLINE Rotations normalized(const Rotations& a)
{
    return scaled(a, hn::Set(tag, 1.0F) / hn::Sqrt(dot(a, a)));
}

HWY_INLINE Vectors add_share(const Vectors& sum, const Vectors& b, Floats weight)
{
    return {hn::MulAdd(b.x, weight, sum.x), hn::MulAdd(b.y, weight, sum.y), hn::MulAdd(b.z, weight, sum.z)};
}

/// Adds `b` or its negative, whichever is on the side of `sum`.
HWY_INLINE Rotations add_share(const Rotations& sum, const Rotations& b, Floats weight)
{
    const Floats share = hn::CopySignToAbs(weight, dot(sum, b));
    return {hn::MulAdd(b.x, share, sum.x), hn::MulAdd(b.y, share, sum.y), hn::MulAdd(b.z, share, sum.z),
            hn::MulAdd(b.w, share, sum.w)};
}

HWY_INLINE Rotations mix(const Rotations& a, const Rotations& b, Floats alpha)
{
    return normalized(add_share(scaled(a, hn::Set(tag, 1.0F) - alpha), b, alpha));
}

HWY_INLINE Rotations product(const Rotations& a, const Rotations& b)
{
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
            a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

HWY_INLINE Vectors load_vectors(const float* x, const float* y, const float* z)
{
    return {hn::LoadU(tag, x), hn::LoadU(tag, y), hn::LoadU(tag, z)};
}

HWY_INLINE void store_vectors(const Vectors& vectors, float (&parts)[3][block_joints], std::size_t lane)
{
    hn::StoreU(vectors.x, tag, parts[0] + lane);
    hn::StoreU(vectors.y, tag, parts[1] + lane);
    hn::StoreU(vectors.z, tag, parts[2] + lane);
}

HWY_INLINE Transforms load_transforms(const PoseBlock* blocks, Place place)
{
    const PoseBlock& block = blocks[place.block];
    const std::size_t at = place.lane;
    return {load_vectors(block.position[0] + at, block.position[1] + at, block.position[2] + at),
            {hn::LoadU(tag, block.rotation[0] + at), hn::LoadU(tag, block.rotation[1] + at),
             hn::LoadU(tag, block.rotation[2] + at), hn::LoadU(tag, block.rotation[3] + at)},
            load_vectors(block.scale[0] + at, block.scale[1] + at, block.scale[2] + at)};
}

HWY_INLINE void store_rotations(const Rotations& rotations, PoseBlock& block, std::size_t lane)
{
    hn::StoreU(rotations.x, tag, block.rotation[0] + lane);
    hn::StoreU(rotations.y, tag, block.rotation[1] + lane);
    hn::StoreU(rotations.z, tag, block.rotation[2] + lane);
    hn::StoreU(rotations.w, tag, block.rotation[3] + lane);
}

HWY_INLINE void store_transforms(const Transforms& pose, PoseBlock* blocks, Place place)
{
    PoseBlock& block = blocks[place.block];
    store_vectors(pose.position, block.position, place.lane);
    store_vectors(pose.scale, block.scale, place.lane);
    store_rotations(pose.rotation, block, place.lane);
}

HWY_INLINE Vectors sample_vectors(const float* first, std::size_t stride, std::size_t frame, Floats alpha)
{
    const float* a = first + (frame * stride);
    const float* b = a + stride;
    return mix(load_vectors(a, a + block_joints, a + (2 * block_joints)),
               load_vectors(b, b + block_joints, b + (2 * block_joints)), alpha);
}

HWY_INLINE Floats load_quantised(const std::int16_t* values)
{
    constexpr hn::Rebind<std::int16_t, Tag> narrow;
    constexpr hn::Rebind<std::int32_t, Tag> wide;
    return hn::ConvertTo(tag, hn::PromoteTo(wide, hn::LoadU(narrow, values)));
}

HWY_INLINE Floats sample_quantised(const std::int16_t* values, std::size_t stride, Floats alpha)
{
    return mix(load_quantised(values), load_quantised(values + stride), alpha);
}

HWY_INLINE Transforms sample_clip(const PackedClip& clip, PackedClip::Cursor cursor, Place place)
{
    const PackedClip::Block& block = clip.blocks[place.block];
    const Floats alpha = hn::Set(tag, cursor.alpha);
    const float* vectors = clip.vectors.data() + place.lane;
    const std::size_t stride = block.rotation.stride;
    const std::int16_t* q = clip.rotations.data() + block.rotation.offset + (cursor.frame * stride) + place.lane;
    return {sample_vectors(vectors + block.position.offset, block.position.stride, cursor.frame, alpha),
            normalized({sample_quantised(q, stride, alpha), sample_quantised(q + block_joints, stride, alpha),
                        sample_quantised(q + (2 * block_joints), stride, alpha),
                        sample_quantised(q + (3 * block_joints), stride, alpha)}),
            sample_vectors(vectors + block.scale.offset, block.scale.stride, cursor.frame, alpha)};
}

HWY_INLINE Floats ratio(Floats a, Floats b)
{
    return hn::IfThenElse(b == hn::Zero(tag), hn::Set(tag, 1.0F), a / b);
}

HWY_NOINLINE void sample_difference(const PoseSample& sample, Place place, Transforms& result)
{
    const Transforms a = sample_clip(*sample.clip, sample.cursor, place);
    const Transforms b = sample_clip(*sample.clip, {0, 0}, place);
    const Rotations undo{hn::Neg(b.rotation.x), hn::Neg(b.rotation.y), hn::Neg(b.rotation.z), b.rotation.w};
    result = {add_share(a.position, b.position, hn::Set(tag, -1.0F)),
              product(undo, a.rotation),
              {ratio(a.scale.x, b.scale.x), ratio(a.scale.y, b.scale.y), ratio(a.scale.z, b.scale.z)}};
}

HWY_INLINE Transforms read_sample(const PoseSample& sample, bool additive, Place place)
{
    if (HWY_UNLIKELY(sample.clip == nullptr)) {
        return load_transforms(sample.stored, place);
    }
    if (HWY_UNLIKELY(additive)) {
        Transforms difference;
        sample_difference(sample, place, difference);
        return difference;
    }
    return sample_clip(*sample.clip, sample.cursor, place);
}

HWY_INLINE Floats weight_at(const PoseLayer& layer, Place place)
{
    const Floats weight = hn::Set(tag, layer.weight);
    return layer.mask != nullptr ? weight * hn::LoadU(tag, layer.mask + (place.block * block_joints) + place.lane)
                                 : weight;
}

HWY_INLINE bool is_masked_out(const PoseLayer& layer, Place place)
{
    return layer.mask != nullptr && hn::AllTrue(tag, weight_at(layer, place) == hn::Zero(tag));
}

HWY_INLINE Place place_at(std::size_t joint)
{
    return {joint / block_joints, joint % block_joints};
}

/// Leaves alone the places that the layer's mask leaves out. Meanwhile it fetches `wanted`, unless that is null.
void mix_samples(const PoseLayer& layer, Group group, PoseBlock* HWY_RESTRICT sums, const Mat4* wanted)
{
    const std::size_t end = group.count * block_joints;
    for (std::size_t i = 0; i < layer.sample_count; ++i) {
        const PoseSample sample = layer.samples[i];
        const Floats weight = hn::Set(tag, sample.weight);
        for (std::size_t joint = 0; joint < end; joint += lanes) {
            const Place place = place_at(joint);
            for (std::size_t lane = 0; i == 0 && wanted != nullptr && lane < lanes; ++lane) {
                prefetch(wanted + joint + lane);
            }
            if (is_masked_out(layer, group.in_rig(place))) {
                continue;
            }
            Transforms next = read_sample(sample, layer.additive, group.in_rig(place));
            if (i != 0) {
                const Transforms sum = load_transforms(sums, place);
                next = {add_share(sum.position, next.position, weight), add_share(sum.rotation, next.rotation, weight),
                        add_share(sum.scale, next.scale, weight)};
            } else if (layer.sample_count != 1) {
                next = {scaled(next.position, weight), scaled(next.rotation, weight), scaled(next.scale, weight)};
            }
            store_transforms(next, sums, place);
        }
    }
    for (std::size_t joint = 0; layer.sample_count != 1 && joint < end; joint += lanes) {
        if (const Place place = place_at(joint); !is_masked_out(layer, group.in_rig(place))) {
            store_rotations(normalized(load_transforms(sums, place).rotation), sums[place.block], place.lane);
        }
    }
}

HWY_INLINE Transforms add_difference(const Transforms& base, const Transforms& difference, Floats weight)
{
    const Floats zero = hn::Zero(tag);
    const Floats one = hn::Set(tag, 1.0F);
    const Vectors factor = mix(Vectors{one, one, one}, difference.scale, weight);
    return {add_share(base.position, difference.position, weight),
            product(base.rotation, mix(Rotations{zero, zero, zero, one}, difference.rotation, weight)),
            {base.scale.x * factor.x, base.scale.y * factor.y, base.scale.z * factor.z}};
}

/// Gives the group's local transforms, which are in `pose` if there is any layer.
const PoseBlock* blend_layers(const Rig& rig, std::span<const PoseLayer> layers, Group group, PoseBlock* pose,
                              const Mat4* wanted)
{
    const PoseBlock* below = rig.rest.data() + group.first;
    for (const PoseLayer& layer : layers) {
        GroupPose tops;
        const bool covers = !layer.additive && layer.mask == nullptr && layer.weight >= 1;
        mix_samples(layer, group, covers ? pose : tops.data(), std::exchange(wanted, nullptr));
        for (std::size_t joint = 0; !covers && joint < group.count * block_joints; joint += lanes) {
            const Place place = place_at(joint);
            Transforms result = load_transforms(below, place);
            if (!is_masked_out(layer, group.in_rig(place))) {
                const Floats weight = weight_at(layer, group.in_rig(place));
                const Transforms top = load_transforms(tops.data(), place);
                result = layer.additive ? add_difference(result, top, weight)
                                        : Transforms{mix(result.position, top.position, weight),
                                                     mix(result.rotation, top.rotation, weight),
                                                     mix(result.scale, top.scale, weight)};
            }
            store_transforms(result, pose, place);
        }
        below = pose;
    }
    return below;
}

HWY_INLINE void store_affine(const Transforms& pose, AffineBlock& columns, std::size_t lane)
{
    const Rotations& q = pose.rotation;
    const Floats one = hn::Set(tag, 1.0F);
    const Vectors twice{q.x + q.x, q.y + q.y, q.z + q.z};
    const Vectors x = scaled(twice, q.x);
    const Vectors y = scaled(twice, q.y);
    const Vectors w = scaled(twice, q.w);
    const Floats zz = twice.z * q.z;
    store_vectors(scaled(Vectors{one - y.y - zz, x.y + w.z, x.z - w.y}, pose.scale.x), columns[0], lane);
    store_vectors(scaled(Vectors{x.y - w.z, one - x.x - zz, y.z + w.x}, pose.scale.y), columns[1], lane);
    store_vectors(scaled(Vectors{x.z + w.y, y.z - w.x, one - x.x - y.y}, pose.scale.z), columns[2], lane);
    store_vectors(pose.position, columns[3], lane);
}

HWY_INLINE const float* floats_of(const Mat4* matrix)
{
    return reinterpret_cast<const float*>(matrix);
}

/// `result` becomes `left` times the affine matrix whose item (column, row) is at `right[column * Column + row * Row]`.
/// Broadcasting the items from memory saves transposing a block into separate matrices.
template <std::size_t Column, std::size_t Row>
HWY_INLINE void multiply_affine(const float* left, const float* right, Mat4* result)
{
    constexpr hn::CappedTag<float, 4> rows;
    auto* out = reinterpret_cast<float*>(result);
    for (std::size_t row = 0; row < 4; row += hn::MaxLanes(rows)) {
        const auto x = hn::LoadU(rows, left + row);
        const auto y = hn::LoadU(rows, left + 4 + row);
        const auto z = hn::LoadU(rows, left + 8 + row);
        const auto origin = hn::LoadU(rows, left + 12 + row);
        for (std::size_t column = 0; column < 4; ++column) {
            const float* items = right + (column * Column);
            const auto first = hn::Set(rows, items[0]);
            const auto start = column == 3 ? hn::MulAdd(x, first, origin) : x * first;
            const auto sum =
                hn::MulAdd(z, hn::Set(rows, items[2 * Row]), hn::MulAdd(y, hn::Set(rows, items[Row]), start));
            hn::StoreU(sum, rows, out + (4 * column) + row);
        }
    }
}

constexpr float identity_floats[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

} // namespace

void compute_pose_lanes(const Rig& rig, std::span<const PoseLayer> layers, Mat4* matrices, PoseBlock* locals)
{
    for (std::size_t first = 0; first < rig.rest.size(); first += group_blocks) {
        const Group group{first, std::min(group_blocks, rig.rest.size() - first)};
        const std::size_t first_joint = first * block_joints;
        GroupPose blended;
        const PoseBlock* pose = blend_layers(rig, layers, group, blended.data(), matrices + first_joint);
        if (locals != nullptr) {
            std::copy_n(pose, group.count, locals + first);
        }
        HWY_ALIGN AffineBlock columns[group_blocks];
        for (std::size_t joint = 0; joint < group.count * block_joints; joint += lanes) {
            const Place place = place_at(joint);
            store_affine(load_transforms(pose, place), columns[place.block], place.lane);
        }
        const std::size_t count = std::min(group.count * block_joints, rig.joint_count() - first_joint);
        for (const auto [joint, parent] : std::span(rig.links).subspan(first_joint, count)) {
            const Place place = place_at(joint - first_joint);
            multiply_affine<3 * block_joints, block_joints>(
                parent < 0 ? identity_floats : floats_of(matrices + parent),
                reinterpret_cast<const float*>(columns + place.block) + place.lane, matrices + joint);
        }
    }
}

void store_layer_lanes(const Rig& rig, const PoseLayer& layer, PoseBlock* result)
{
    PoseLayer unmasked = layer;
    unmasked.mask = nullptr;
    for (std::size_t first = 0; first < rig.rest.size(); first += group_blocks) {
        const Group group{first, std::min(group_blocks, rig.rest.size() - first)};
        GroupPose mixed;
        mix_samples(unmasked, group, mixed.data(), nullptr);
        std::copy_n(mixed.data(), group.count, result + first);
    }
}

void compute_skinning_lanes(std::span<const SkinBinding> bindings, const Mat4* matrices, Mat4* result)
{
    for (const SkinBinding& binding : bindings) {
        const float* joint = binding.joint < 0 ? identity_floats : floats_of(matrices + binding.joint);
        multiply_affine<4, 1>(joint, floats_of(&binding.inverse_bind), result++);
    }
}

} // namespace creator::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace creator::detail {

HWY_EXPORT(compute_pose_lanes);
HWY_EXPORT(store_layer_lanes);
HWY_EXPORT(compute_skinning_lanes);

void compute_pose(const Rig& rig, std::span<const PoseLayer> layers, Mat4* matrices, PoseBlock* locals)
{
    HWY_DYNAMIC_DISPATCH(compute_pose_lanes)(rig, layers, matrices, locals);
}

void store_layer(const Rig& rig, const PoseLayer& layer, PoseBlock* result)
{
    HWY_DYNAMIC_DISPATCH(store_layer_lanes)(rig, layer, result);
}

void compute_skinning(std::span<const SkinBinding> bindings, const Mat4* matrices, Mat4* result)
{
    HWY_DYNAMIC_DISPATCH(compute_skinning_lanes)(bindings, matrices, result);
}

} // namespace creator::detail
#endif
