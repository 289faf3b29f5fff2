#pragma once

#include <creator/model.hpp>
#include <creator/random.hpp>

#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <numbers>

namespace creator::bench {

/// Gives the last joint.
inline std::int32_t add_chain(Model& model, std::int32_t parent, int count, Vec3 bone)
{
    for (int i = 0; i < count; ++i) {
        model.joints.push_back({fmt::format("joint{}", model.joints.size()), parent, {bone}});
        parent = static_cast<std::int32_t>(model.joints.size()) - 1;
    }
    return parent;
}

/// 67 joints in depth-first order, as a motion-capture rig has them: spine, head, eyes, arms with fingers, and legs.
inline void add_humanoid_joints(Model& model)
{
    const std::int32_t hips = add_chain(model, -1, 1, {0, 1, 0});
    const std::int32_t chest = add_chain(model, hips, 3, {0, 0.14F, 0});
    const std::int32_t head = add_chain(model, chest, 2, {0, 0.11F, 0});
    for (const Vec3 offset : {Vec3(0, 0.16F, 0), Vec3(-0.03F, 0.07F, 0.08F), Vec3(0.03F, 0.07F, 0.08F)}) {
        add_chain(model, head, 1, offset);
    }
    for (const float side : {-1.0F, 1.0F}) {
        const std::int32_t hand = add_chain(model, chest, 4, {side * 0.18F, 0, 0});
        for (const float spread : {-0.02F, -0.01F, 0.0F, 0.01F, 0.02F}) {
            add_chain(model, hand, 4, {side * 0.03F, 0, spread});
        }
    }
    for (const float side : {-1.0F, 1.0F}) {
        add_chain(model, hips, 5, {side * 0.03F, -0.2F, 0});
    }
}

/// Every channel of every joint changes, with 30 keys a second.
inline AnimationClip make_swaying_clip(const Model& model, std::string name, int frames, Random& random)
{
    AnimationClip clip{std::move(name), static_cast<float>(frames) / 30};
    for (const Joint& joint : model.joints) {
        JointTrack& track = clip.tracks.emplace_back(JointTrack{joint.name});
        const Vec3 axis = glm::normalize(Vec3(random.range(-1, 1), random.range(-1, 1), random.range(0.1F, 1)));
        const float offset = random.range(0, 6);
        for (int frame = 0; frame <= frames; ++frame) {
            const float time = static_cast<float>(frame) / 30;
            const float wave = std::sin(offset + (2 * std::numbers::pi_v<float> * time / clip.length));
            track.positions.push_back({time, joint.rest.position + (axis * 0.01F * wave)});
            track.rotations.push_back({time, glm::angleAxis(0.4F * wave, axis)});
            track.scales.push_back({time, Vec3(1) + (axis * 0.02F * wave)});
        }
    }
    return clip;
}

/// As an animator keys a clip: each channel has its own times, a tenth to a third of a second apart, and only the hips
/// move from their place.
inline AnimationClip make_irregular_clip(const Model& model, std::string name, int frames, Random& random)
{
    AnimationClip clip{std::move(name), static_cast<float>(frames) / 30};
    const auto key = [&](auto& keys, const auto& value_at) {
        const float offset = random.range(0, 6);
        float time = 0;
        for (bool is_last = false; !is_last; time += random.range(0.1F, 0.33F)) {
            is_last = time > clip.length - 0.05F;
            time = is_last ? clip.length : time;
            keys.push_back({time, value_at(std::sin(offset + (2 * std::numbers::pi_v<float> * time / clip.length)))});
        }
    };
    for (const Joint& joint : model.joints) {
        JointTrack& track = clip.tracks.emplace_back(JointTrack{joint.name});
        const Vec3 axis = glm::normalize(Vec3(random.range(-1, 1), random.range(-1, 1), random.range(0.1F, 1)));
        key(track.rotations, [&](float wave) { return glm::angleAxis(0.4F * wave, axis); });
        if (joint.parent < 0) {
            key(track.positions, [&](float wave) { return joint.rest.position + (axis * 0.05F * wave); });
        } else {
            track.positions = {{0, joint.rest.position}, {clip.length, joint.rest.position}};
        }
        track.scales = {{0, Vec3(1)}, {clip.length, Vec3(1)}};
    }
    return clip;
}

/// With the looping clips "Walk" and "Run".
inline std::shared_ptr<const Model> make_humanoid(decltype(make_swaying_clip)* make_clip = make_swaying_clip)
{
    auto model = std::make_shared<Model>();
    add_humanoid_joints(*model);
    Random random(7);
    model->clips = {make_clip(*model, "Walk", 36, random), make_clip(*model, "Run", 24, random)};
    return model;
}

} // namespace creator::bench
