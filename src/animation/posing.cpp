#include "animation/posing.hpp"

#include "animation/playback.hpp"
#include "animation/pose_kernel.hpp"
#include "animation/store.hpp"

namespace creator::detail {
namespace {

constexpr std::size_t max_layer_samples = 2 * max_blend_points;

PoseBlock* frozen_pose(AnimatorInstance& animator, std::size_t layer)
{
    return frozen_poses(animator).data() + (layer * animator.code().rig->rest.size());
}

PoseSample* add_state_samples(const AnimatorInstance& animator, const ProgramLayer& layer, const Playback& playback,
                              float share, PoseSample* out)
{
    if (playback.state < 0 || share <= 0) {
        return out;
    }
    const ProgramState& state = layer.states[playback.state];
    const float progress = progress_of(state, playback);
    BlendWeights weights;
    weigh_clips(animator, state, weights);
    for (std::size_t i = 0; i < state.clips.size(); ++i) {
        const PackedClip* clip = animator.code().clips[state.clips[i]].packed.get();
        if (const float weight = weights[i] * share; clip != nullptr && weight > 1e-6F) {
            *out++ = {clip, nullptr, clip->seek(progress), weight};
        }
    }
    return out;
}

/// The weight of the result is the part of the layer that clips fill. Layers below show through the rest.
PoseLayer sample_layer(AnimatorInstance& animator, std::size_t index, PoseSample* samples)
{
    const ProgramLayer& code = animator.code().layers[index];
    const LayerState& layer = animator.layers()[index];
    const float blend = layer.blend();
    PoseSample* end = samples;
    if (layer.fading && !layer.frozen) {
        end = add_state_samples(animator, code, layer.previous, 1 - blend, end);
    } else if (const float weight = (1 - blend) * layer.frozen_share; weight > 1e-6F) {
        *end++ = {nullptr, frozen_pose(animator, index), {}, weight};
    }
    end = add_state_samples(animator, code, layer.current, blend, end);

    float filled = 0;
    for (const PoseSample& sample : std::span(samples, end)) {
        filled += sample.weight;
    }
    for (PoseSample& sample : std::span(samples, end)) {
        sample.weight /= filled;
    }
    return {samples, static_cast<std::size_t>(end - samples), code.mask.empty() ? nullptr : code.mask.data(),
            filled > 0.9999F ? 1 : filled, code.additive};
}

} // namespace

PoseBuffers& pose_buffers(AnimatorInstance& animator)
{
    if (!animator.pose) {
        const Rig& rig = *animator.code().rig;
        animator.pose = animator.store().make_pose_buffers(rig.rest.size() * animator.layers().size());
        animator.pose->matrices.resize(rig.joint_count());
    }
    return *animator.pose;
}

std::span<PoseBlock> frozen_poses(AnimatorInstance& animator)
{
    std::pmr::vector<PoseBlock>& frozen = pose_buffers(animator).frozen;
    frozen.resize(animator.code().rig->rest.size() * animator.layers().size());
    return frozen;
}

void pose_animator(AnimatorInstance& animator)
{
    PoseBuffers& pose = pose_buffers(animator);
    std::array<PoseSample, max_layers * max_layer_samples> samples;
    std::array<PoseLayer, max_layers> layers;
    std::size_t sample_count = 0;
    std::size_t layer_count = 0;
    for (std::size_t index = 0; index < animator.layers().size(); ++index) {
        const LayerState& state = animator.layers()[index];
        if (state.weight <= 0 || (!state.in_use && !state.fading)) {
            continue;
        }
        PoseLayer layer = sample_layer(animator, index, samples.data() + sample_count);
        if (layer.sample_count != 0) {
            layer.weight *= state.weight;
            sample_count += layer.sample_count;
            layers[layer_count++] = layer;
        }
    }
    compute_pose(*animator.code().rig, {layers.data(), layer_count}, pose.matrices.data(),
                 pose.locals.empty() ? nullptr : pose.locals.data());
    animator.pose_current = true;
    pose.skinning_current = pose.weights_changed = false;
}

void skin_animator(AnimatorInstance& animator)
{
    PoseBuffers& pose = *animator.pose;
    const std::vector<SkinBinding>& bindings = animator.code().rig->model->bindings;
    pose.skinning.resize(bindings.size());
    compute_skinning(bindings, pose.matrices.data(), pose.skinning.data());
    pose.skinning_current = true;
}

bool freeze_layer(AnimatorInstance& animator, std::size_t layer)
{
    if (!animator.posed_in_step) {
        return false;
    }
    std::array<PoseSample, max_layer_samples> samples;
    const PoseLayer shown = sample_layer(animator, layer, samples.data());
    if (shown.sample_count != 0) {
        store_layer(*animator.code().rig, shown, frozen_pose(animator, layer));
    }
    animator.layers()[layer].frozen_share = shown.weight;
    return true;
}

} // namespace creator::detail
