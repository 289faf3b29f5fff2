#pragma once

#include <creator/model.hpp>
#include <creator/random.hpp>

#include <memory>
#include <string>
#include <vector>

namespace creator::testing {

/// Takes each of `joints` in a straight line between two local positions.
inline AnimationClip slide(std::string name, const std::vector<std::string>& joints, Vec3 from, Vec3 to,
                           float length = 1)
{
    AnimationClip clip{std::move(name), length};
    for (const std::string& joint : joints) {
        clip.tracks.push_back({joint, {{0, from}, {length, to}}});
    }
    return clip;
}

/// Hips has a Spine with an Arm and its Hand, and a Leg. All rest at the origin.
inline std::shared_ptr<Model> figure(std::vector<AnimationClip> clips)
{
    return std::make_shared<Model>(
        Model{.joints = {{"Hips"}, {"Spine", 0}, {"LeftArm", 1}, {"Hand", 2}, {"Leg", 0}}, .clips = std::move(clips)});
}

inline Vec3 random_vector(Random& random, float size)
{
    return {random.range(-size, size), random.range(-size, size), random.range(-size, size)};
}

inline Quat random_turn(Random& random, float most)
{
    return glm::angleAxis(random.range(-most, most), glm::normalize(random_vector(random, 1) + Vec3(1e-3F)));
}

/// Channels have their own numbers of keys at their own times, and some have none.
inline AnimationClip random_clip(Random& random, const std::vector<Joint>& joints)
{
    AnimationClip clip{"Random", random.range(0.3F, 2)};
    const auto fill = [&](auto& keys, const auto& make) {
        float time = 0;
        for (std::uint32_t left = random.below(5); left > 0; --left) {
            time += random.range(0.05F, 0.4F) * clip.length;
            keys.push_back({time, make()});
        }
    };
    for (const Joint& joint : joints) {
        JointTrack& track = clip.tracks.emplace_back(JointTrack{joint.name});
        fill(track.positions, [&] { return joint.rest.position + random_vector(random, 0.1F); });
        fill(track.rotations,
             [&] { return joint.rest.rotation * random_turn(random, 1) * (random.below(2) != 0 ? 1.0F : -1.0F); });
        fill(track.scales, [&] { return Vec3(1) + random_vector(random, 0.1F); });
    }
    return clip;
}

inline std::shared_ptr<Model> random_rig(Random& random, std::uint32_t joints, int clips)
{
    auto model = std::make_shared<Model>();
    for (std::uint32_t joint = 0; joint < joints; ++joint) {
        model->joints.push_back({"joint" + std::to_string(joint),
                                 static_cast<std::int32_t>(random.below(joint + 1)) - 1,
                                 {random_vector(random, 0.5F), random_turn(random, 3)}});
        model->bindings.push_back({static_cast<std::int32_t>(random.below(joint + 2)) - 1,
                                   to_matrix({random_vector(random, 1), random_turn(random, 3)})});
    }
    for (int clip = 0; clip < clips; ++clip) {
        model->clips.push_back(random_clip(random, model->joints));
    }
    return model;
}

} // namespace creator::testing
