#include "animation/pose_kernel.hpp"
#include "animation/program.hpp"

#include <algorithm>

namespace creator {
namespace detail {
namespace {

float pose_error(const BoundClip& source, const PackedClip& packed, float seconds)
{
    const Rig& rig = *source.rig;
    const PoseSample sample{&packed, nullptr, packed.seek(source.length > 0 ? seconds / source.length : 0), 1};
    const PoseLayer layer{&sample, 1, nullptr, 1, false};
    std::vector<Mat4> played(rig.joint_count());
    compute_pose(rig, {&layer, 1}, played.data(), nullptr);

    std::vector<Mat4> exact(rig.joint_count());
    float worst = 0;
    for (std::size_t joint = 0; joint < exact.size(); ++joint) {
        const Mat4 local = to_matrix(source.sample(joint, seconds));
        exact[joint] = rig.parents[joint] >= 0 ? exact[rig.parents[joint]] * local : local;
        worst = std::max(worst, glm::distance(exact[joint][3], played[joint][3]));
    }
    return worst;
}

float worst_clip_error(const AnimatorProgram& program, const ProgramClip& clip)
{
    JointTrack in_place;
    RootCurve curve;
    const BoundClip source = bind_in_place(*program.rig, *clip.source, program.root, in_place, curve);
    const std::vector<float> keys = key_times(source.tracks, source.length);
    float worst = pose_error(source, *clip.packed, 0);
    for (std::size_t key = 1; key < keys.size(); ++key) {
        // A normalised mix strays most from an arc near its quarters.
        const bool is_jump = keys[key] - keys[key - 1] < 2 * jump_width;
        for (const float part : {0.25F, 0.5F, 0.75F}) {
            if (!is_jump) {
                worst = std::max(worst, pose_error(source, *clip.packed, glm::mix(keys[key - 1], keys[key], part)));
            }
        }
        worst = std::max(worst, pose_error(source, *clip.packed, keys[key]));
    }
    return worst;
}

} // namespace
} // namespace detail

std::vector<ClipStatistics> measure_clips(const AnimatorProgram& program)
{
    std::vector<ClipStatistics> all;
    for (const detail::ProgramClip& clip : program.clips) {
        ClipStatistics& statistics = all.emplace_back(ClipStatistics{clip.name, static_cast<float>(clip.length)});
        if (clip.packed) {
            statistics.frames = clip.packed->times.size();
            statistics.bytes = clip.packed->bytes();
            statistics.worst_error = detail::worst_clip_error(program, clip);
        }
    }
    return all;
}

} // namespace creator
