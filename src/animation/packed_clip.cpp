#include "animation/packed_clip.hpp"

#include "animation/frame_times.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace creator::detail {
namespace {

/// Stores the frames of one channel, or only the first if the others are the same to within `noise` of its size.
template <class T>
PackedClip::Channel add_channel(std::vector<T>& storage, const std::vector<T>& frames, std::size_t width, float noise)
{
    bool constant = true;
    for (std::size_t i = width; i < frames.size() && constant; ++i) {
        const auto first = static_cast<float>(frames[i % width]);
        constant = std::abs(static_cast<float>(frames[i]) - first) <= noise * std::abs(first);
    }
    const PackedClip::Channel channel{static_cast<std::uint32_t>(storage.size()),
                                      static_cast<std::uint32_t>(constant ? 0 : width)};
    storage.insert(storage.end(), frames.data(), frames.data() + (constant ? width : frames.size()));
    return channel;
}

void add_block(PackedClip& packed, const BoundClip& clip, std::size_t block, const std::vector<float>& times)
{
    std::vector<float> positions;
    std::vector<std::int16_t> rotations;
    std::vector<float> scales;
    PoseBlock pose = clip.rig->rest[block];
    const std::size_t lanes = std::min(block_joints, clip.tracks.size() - (block * block_joints));
    for (const float time : times) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            Transform local = clip.sample((block * block_joints) + lane, time);
            local.rotation = nearest_to(pose.get(lane).rotation, local.rotation);
            pose.set(lane, local);
        }
        for (int axis = 0; axis < 3; ++axis) {
            positions.insert(positions.end(), std::begin(pose.position[axis]), std::end(pose.position[axis]));
            scales.insert(scales.end(), std::begin(pose.scale[axis]), std::end(pose.scale[axis]));
        }
        for (const auto& part : pose.rotation) {
            for (const float value : part) {
                rotations.push_back(static_cast<std::int16_t>(std::lround(value * 32767)));
            }
        }
    }
    constexpr float rounding = 2e-6F;
    packed.blocks.push_back({add_channel(packed.vectors, positions, 3 * block_joints, rounding),
                             add_channel(packed.rotations, rotations, 4 * block_joints, 0),
                             add_channel(packed.vectors, scales, 3 * block_joints, rounding)});
}

std::shared_ptr<const PackedClip> pack_clip(const Rig& rig, const AnimationClip& source, RootChoice root)
{
    auto packed = std::make_shared<PackedClip>();
    JointTrack in_place;
    const BoundClip clip = bind_in_place(rig, source, root, in_place, packed->root);
    const std::vector<float> keys = key_times(clip.tracks, clip.length);
    if (keys.size() * rig.joint_count() > max_clip_samples) {
        return nullptr;
    }
    const std::vector<float> times = choose_frame_times(clip, keys);
    for (std::size_t block = 0; block < rig.rest.size(); ++block) {
        add_block(*packed, clip, block, times);
    }
    for (const float time : times) {
        packed->times.push_back(clip.length > 0 ? time / clip.length : 0);
    }
    packed->vectors.shrink_to_fit();
    packed->rotations.shrink_to_fit();
    return packed;
}

template <class Map, class Make>
auto find_or_make(Map& map, const typename Map::key_type& key, const Make& make)
{
    auto shared = map[key].lock();
    if (!shared) {
        std::erase_if(map, [](const auto& entry) { return entry.second.expired(); });
        map[key] = shared = make();
    }
    return shared;
}

} // namespace

PackedClip::Cursor PackedClip::seek(float fraction) const
{
    // Most clips are keyed evenly. Others take a search without branches: a crowd's phases are as good as random.
    const std::size_t spans = times.size() - 1;
    const std::size_t guess =
        fraction > 0 && fraction < 1 ? std::min(static_cast<std::size_t>(fraction * spans), spans - 1) : 0;
    const bool is_right = times[guess] <= fraction && fraction < times[guess + 1];
    std::size_t frame = is_right ? guess : 0;
    for (std::size_t count = is_right ? 0 : spans; count > 1;) {
        const std::size_t half = count / 2;
        frame += half * static_cast<std::size_t>(times[frame + half] <= fraction);
        count -= half;
    }
    const float width = times[frame + 1] - times[frame];
    return {static_cast<std::uint32_t>(frame), width > 0 ? (fraction - times[frame]) / width : 0};
}

std::size_t PackedClip::bytes() const
{
    const auto size = [](const auto& items) { return items.size() * sizeof(items[0]); };
    return sizeof *this + size(times) + size(blocks) + size(vectors) + size(rotations) + size(root.times) +
           size(root.moves);
}

BoundClip bind_in_place(const Rig& rig, const AnimationClip& clip, RootChoice root, JointTrack& in_place,
                        RootCurve& curve)
{
    BoundClip bound(rig, clip);
    if (root.joint >= 0 && bound.tracks[root.joint] != nullptr) {
        curve = extract_root_curve(bound, root.joint, root.with_yaw, in_place);
        bound.tracks[root.joint] = &in_place;
    }
    return bound;
}

std::shared_ptr<const Rig> ClipCache::rig(const std::shared_ptr<const Model>& model, const SourceLocation& where,
                                          Diagnostics& diagnostics)
{
    return find_or_make(rigs_, model.get(), [&] { return make_rig(model, where, diagnostics); });
}

std::shared_ptr<const PackedClip> ClipCache::clip(const Rig& rig, const AnimationClip& clip, RootChoice root)
{
    return find_or_make(clips_, {&rig, &clip, root.joint, root.with_yaw}, [&] { return pack_clip(rig, clip, root); });
}

} // namespace creator::detail
