// The vector code against plain GLM, on random rigs and every instruction set that this processor has.

#include "rigs.hpp"
#include "stage.hpp"

#include <hwy/targets.h>

#include <cmath>

namespace creator::testing {
namespace {

using Pose = std::vector<Transform>;

template <class T, class Mix>
T value_at(const std::vector<Keyframe<T>>& keys, float time, T value, Mix mix)
{
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i > 0 && time < keys[i].time) {
            return time <= keys[i - 1].time
                       ? value
                       : mix(value, keys[i].value, (time - keys[i - 1].time) / (keys[i].time - keys[i - 1].time));
        }
        value = keys[i].value;
    }
    return value;
}

Pose reference_sample(const Model& model, std::size_t clip, float seconds)
{
    const auto linear = [](Vec3 a, Vec3 b, float t) { return glm::mix(a, b, t); };
    const auto arc = [](Quat a, Quat b, float t) { return glm::slerp(a, b, t); };
    const float time = std::fmod(seconds, model.clips[clip].length);
    Pose pose;
    for (const JointTrack& track : model.clips[clip].tracks) {
        const Transform& rest = model.joints[pose.size()].rest;
        pose.push_back({value_at(track.positions, time, rest.position, linear),
                        value_at(track.rotations, time, rest.rotation, arc),
                        value_at(track.scales, time, rest.scale, linear)});
    }
    return pose;
}

Transform reference_mix(const Transform& a, const Transform& b, float t)
{
    const Quat near = glm::dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation;
    return {glm::mix(a.position, b.position, t), glm::normalize((a.rotation * (1 - t)) + (near * t)),
            glm::mix(a.scale, b.scale, t)};
}

Transform reference_add(const Transform& base, const Transform& now, const Transform& first, float weight)
{
    const Transform change = reference_mix(
        {}, {now.position - first.position, glm::conjugate(first.rotation) * now.rotation, now.scale / first.scale},
        weight);
    return {base.position + change.position, base.rotation * change.rotation, base.scale * change.scale};
}

std::vector<Mat4> reference_matrices(const Model& model, const Pose& pose)
{
    std::vector<Mat4> matrices;
    matrices.reserve(model.joints.size());
    for (const Joint& joint : model.joints) {
        matrices.push_back((joint.parent < 0 ? Mat4(1) : matrices[joint.parent]) * to_matrix(pose[matrices.size()]));
    }
    return matrices;
}

float largest_difference(std::span<const Mat4> a, std::span<const Mat4> b)
{
    float largest = a.size() == b.size() ? 0 : INFINITY;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()) * 4; ++i) {
        const float apart = glm::distance(a[i / 4][static_cast<int>(i % 4)], b[i / 4][static_cast<int>(i % 4)]);
        largest = apart <= largest ? largest : apart;
    }
    return largest;
}

/// A fade, under a weighted layer with a mask, under an additive one.
void expect_layers_match(Random& random)
{
    const std::shared_ptr<const Model> model = random_rig(random, 1 + random.below(20), 4);
    AnimatorLayer masked{.states = {{"C", {2}}}, .mask = AvatarMask{}, .weight = random.unit()};
    masked.mask->branches = {model->joints[random.below(model->joints.size())].name};
    const AnimatorLayer added{.states = {{"D", {3}}}, .weight = random.unit(), .additive = true};
    AnimatorSetup setup = machine({layer_of({{"A", {0}, {at_exit(0, "B", 4)}}, {"B", {1}}}), masked, added}, {}, {});
    setup.model = model;
    Stage stage(setup);
    const float seconds = random.range(0, 4);
    stage.step(seconds);

    const auto at = [&](std::size_t clip, float time) { return reference_sample(*model, clip, time); };
    const std::array samples{at(0, seconds), at(1, seconds), at(2, seconds), at(3, seconds), at(3, 0)};
    Pose pose;
    std::vector<bool> admitted;
    for (const Joint& joint : model->joints) {
        const std::size_t i = pose.size();
        admitted.push_back(joint.name == masked.mask->branches[0] || (joint.parent >= 0 && admitted[joint.parent]));
        const Transform below = reference_mix(reference_mix(samples[0][i], samples[1][i], seconds / 4), samples[2][i],
                                              admitted[i] ? masked.weight : 0);
        pose.push_back(reference_add(below, samples[3][i], samples[4][i], added.weight));
    }
    const std::vector<Mat4> matrices = reference_matrices(*model, pose);
    std::vector<Mat4> skinning;
    for (const SkinBinding& binding : model->bindings) {
        skinning.push_back((binding.joint < 0 ? Mat4(1) : matrices[binding.joint]) * binding.inverse_bind);
    }
    EXPECT_LT(largest_difference(stage.animator->model_matrices(), matrices), 2e-3F);
    EXPECT_LT(largest_difference(stage.animator->skinning_matrices(), skinning), 3e-3F);
}

TEST(PoseReference, EveryInstructionSetMatchesScalarCode)
{
    Random random(5);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        for (int rig = 0; rig < 6; ++rig) {
            expect_layers_match(random);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(PoseReference, PackedClipsStayWithinATenthOfAPercentOfTheHeight)
{
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const std::shared_ptr<const Model> model = random_rig(random, 18, 1);
        const std::vector<Mat4> rest = rest_model_matrices(*model);
        const auto [low, high] = std::ranges::minmax(rest, {}, [](const Mat4& matrix) { return matrix[3].y; });
        const float allowed = 1e-3F * (high[3].y - low[3].y);
        Stage stage({.model = model});
        EXPECT_LT(measure_clips(*stage.animator->program()).front().worst_error, allowed);
        for (int frame = 1; frame < 20; ++frame) {
            stage.step(model->clips[0].length / 20);
            const auto exact = reference_matrices(
                *model, reference_sample(*model, 0, model->clips[0].length * static_cast<float>(frame) / 20));
            for (std::size_t joint = 0; joint < exact.size(); ++joint) {
                ASSERT_THAT(stage.animator->model_matrices()[joint][3], IsNear(exact[joint][3], allowed));
            }
        }
    }
}

TEST(PoseReference, KeysThatAddNothingAreDroppedAndAJumpIsKept)
{
    AnimationClip line{"Line", 1, {{"Hips"}}};
    for (int key = 0; key <= 100; ++key) {
        line.tracks[0].positions.push_back({static_cast<float>(key) / 100, Vec3(key, 0, 0)});
    }
    const AnimationClip jump{"Jump", 1, {{"Hips", {{0, Vec3(0)}, {0.5F, Vec3(0)}, {0.5F, Vec3(1, 0, 0)}}}}};
    Stage stage({.model = figure({line, jump}), .default_clip = 1});
    EXPECT_LT(measure_clips(*stage.animator->program()).front().frames, 10U);
    stage.step(0.499);
    EXPECT_THAT(stage.joint("Hips"), IsAt(0, 0, 0));
    stage.step(0.002);
    EXPECT_THAT(stage.joint("Hips"), IsAt(1, 0, 0));
}

} // namespace
} // namespace creator::testing
