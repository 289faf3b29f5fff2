#include "crowd.hpp"

#ifdef CREATOR_WITH_OZZ

#include <ozz/animation/offline/animation_builder.h>
#include <ozz/animation/offline/animation_optimizer.h>
#include <ozz/animation/offline/raw_animation.h>
#include <ozz/animation/offline/raw_skeleton.h>
#include <ozz/animation/offline/skeleton_builder.h>
#include <ozz/animation/runtime/animation.h>
#include <ozz/animation/runtime/blending_job.h>
#include <ozz/animation/runtime/local_to_model_job.h>
#include <ozz/animation/runtime/sampling_job.h>
#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/containers/vector.h>
#include <ozz/base/maths/soa_transform.h>

#include <array>
#include <malloc.h>
#include <stdexcept>

namespace creator::bench {
namespace {

namespace animation = ozz::animation;
using animation::offline::RawSkeleton;

void add_ozz_children(const Model& model, std::int32_t parent, RawSkeleton::Joint::Children& children)
{
    for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
        if (model.joints[joint].parent == parent) {
            RawSkeleton::Joint& child = children.emplace_back();
            child.name = model.joints[joint].name.c_str();
            child.transform = ozz::math::Transform::identity();
            add_ozz_children(model, static_cast<std::int32_t>(joint), child.children);
        }
    }
}

ozz::unique_ptr<animation::Animation> build_ozz_clip(const AnimationClip& clip, const animation::Skeleton& skeleton)
{
    animation::offline::RawAnimation raw;
    raw.duration = clip.length;
    for (const JointTrack& source : clip.tracks) {
        auto& track = raw.tracks.emplace_back();
        for (const auto& [time, v] : source.positions) {
            track.translations.push_back({time, {v.x, v.y, v.z}});
        }
        for (const auto& [time, q] : source.rotations) {
            track.rotations.push_back({time, {q.x, q.y, q.z, q.w}});
        }
        for (const auto& [time, v] : source.scales) {
            track.scales.push_back({time, {v.x, v.y, v.z}});
        }
    }
    animation::offline::RawAnimation optimised;
    if (!animation::offline::AnimationOptimizer()(raw, skeleton, &optimised)) {
        throw std::runtime_error("ozz-animation refuses the clip");
    }
    return animation::offline::AnimationBuilder()(optimised);
}

/// Each character has its own sampling contexts and matrices. Local poses are scratch that all share, which is
/// kindest to the cache.
class OzzCrowd final : public PosedCrowd {
public:
    OzzCrowd(const Model& model, std::span<const Walker> walkers)
        : model_(&model),
          walkers_(walkers.begin(), walkers.end()),
          contexts_(2 * walkers.size()),
          matrices_(walkers.size() * model.joints.size())
    {
        RawSkeleton raw;
        add_ozz_children(model, -1, raw.roots);
        skeleton_ = animation::offline::SkeletonBuilder()(raw);
        if (!skeleton_) {
            throw std::runtime_error("ozz-animation refuses the rig");
        }
        clips_ = {build_ozz_clip(model.clips[0], *skeleton_), build_ozz_clip(model.clips[1], *skeleton_)};
        const std::size_t heap_before = mallinfo2().uordblks;
        for (animation::SamplingJob::Context& context : contexts_) {
            context.Resize(skeleton_->num_joints());
        }
        context_bytes_ = mallinfo2().uordblks - heap_before;
        for (auto& pose : locals_) {
            pose.resize(skeleton_->num_soa_joints());
        }
    }

    void step() override
    {
        for (std::size_t character = 0; character < walkers_.size(); ++character) {
            walkers_[character].advance(*model_);
            pose(character);
        }
    }

    Vec3 joint_position(std::size_t character, std::size_t joint) override
    {
        const ozz::math::SimdFloat4 at = matrices_[(character * model_->joints.size()) + joint].cols[3];
        return {ozz::math::GetX(at), ozz::math::GetY(at), ozz::math::GetZ(at)};
    }

    [[nodiscard]] Figures memory() const override
    {
        const std::size_t all = context_bytes_ + std::span(contexts_).size_bytes() + std::span(matrices_).size_bytes();
        return {{"ozz_bytes_a_character", static_cast<double>(all) / static_cast<double>(walkers_.size())},
                {"ozz_bytes_a_clip", static_cast<double>(clips_[0]->size() + clips_[1]->size()) / 2}};
    }

private:
    void pose(std::size_t character)
    {
        const Walker& walker = walkers_[character];
        std::array<animation::BlendingJob::Layer, 2> layers;
        for (std::size_t clip = 0; clip < 2; ++clip) {
            animation::SamplingJob sampling;
            sampling.animation = clips_[clip].get();
            sampling.context = &contexts_[(2 * character) + clip];
            sampling.ratio = static_cast<float>(walker.phase);
            sampling.output = ozz::make_span(locals_[clip]);
            sampling.Run();
            layers[clip].weight = clip == 0 ? 1 - walker.blend : walker.blend;
            layers[clip].transform = sampling.output;
        }
        animation::BlendingJob blending;
        blending.layers = {layers.data(), layers.size()};
        blending.rest_pose = skeleton_->joint_rest_poses();
        blending.output = ozz::make_span(locals_[2]);
        blending.Run();

        animation::LocalToModelJob to_model;
        to_model.skeleton = skeleton_.get();
        to_model.input = blending.output;
        to_model.output = {&matrices_[character * model_->joints.size()], model_->joints.size()};
        to_model.Run();
    }

    const Model* model_;
    std::vector<Walker> walkers_;
    std::vector<animation::SamplingJob::Context> contexts_;
    std::array<ozz::unique_ptr<animation::Animation>, 2> clips_;
    ozz::unique_ptr<animation::Skeleton> skeleton_;
    std::array<ozz::vector<ozz::math::SoaTransform>, 3> locals_;
    ozz::vector<ozz::math::Float4x4> matrices_;
    std::size_t context_bytes_ = 0;
};

} // namespace
} // namespace creator::bench

#endif

std::unique_ptr<creator::bench::PosedCrowd>
creator::bench::make_ozz_crowd([[maybe_unused]] const Model& model, [[maybe_unused]] std::span<const Walker> walkers)
{
#ifdef CREATOR_WITH_OZZ
    return std::make_unique<OzzCrowd>(model, walkers);
#else
    return nullptr;
#endif
}
