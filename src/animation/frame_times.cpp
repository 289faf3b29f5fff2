#include "animation/frame_times.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace creator::detail {
namespace {

/// The error that dropping frames may add, as a part of the skeleton's height.
constexpr float dropped_frame_error = 2e-4F;
/// Over this many radians a normalised mix is within 3e-5 radians of the true arc.
constexpr float widest_turn = 0.2F;
/// Bounds the work of looking for frames to drop.
constexpr std::size_t longest_run = 16;

struct TimedPose {
    float time;
    std::vector<Transform> joints;
};

/// Close to the angle between two rotations, and unlike an arc cosine precise for small ones.
float turn_between(const Quat& a, const Quat& b)
{
    return 2 * glm::length(nearest_to(a, b) - a);
}

float largest_scale(const Mat4& matrix)
{
    return std::max({glm::length(Vec3(matrix[0])), glm::length(Vec3(matrix[1])), glm::length(Vec3(matrix[2]))});
}

float skeleton_height(const Rig& rig)
{
    Vec3 low(rig.rest_matrices.front()[3]);
    Vec3 high = low;
    for (const Mat4& matrix : rig.rest_matrices) {
        low = glm::min(low, Vec3(matrix[3]));
        high = glm::max(high, Vec3(matrix[3]));
    }
    const float height = std::max(high.y - low.y, 0.1F * glm::distance(low, high));
    return height > 0 ? height : 1;
}

/// Bounds how far an error in local transforms moves any joint, or the skin around it.
class ErrorBound {
public:
    explicit ErrorBound(const Rig& rig) : rig_(&rig), parent_scale_(rig.joint_count(), 1), sums_(rig.joint_count())
    {
        const float height = skeleton_height(rig);
        tolerance_ = height * dropped_frame_error;
        reach_.assign(rig.joint_count(), height / 2);
        for (std::size_t joint = rig.joint_count(); joint-- > 0;) {
            if (const std::int32_t parent = rig.parents[joint]; parent >= 0) {
                const float bone = glm::distance(rig.rest_matrices[joint][3], rig.rest_matrices[parent][3]);
                reach_[parent] = std::max(reach_[parent], reach_[joint] + bone);
                parent_scale_[joint] = largest_scale(rig.rest_matrices[parent]);
            }
        }
    }

    /// Whether mixing `first` and `last` gives `middle`, within the tolerance.
    bool can_drop(const TimedPose& first, const TimedPose& middle, const TimedPose& last)
    {
        const float alpha = (middle.time - first.time) / (last.time - first.time);
        for (std::size_t joint = 0; joint < sums_.size(); ++joint) {
            const std::int32_t parent = rig_->parents[joint];
            sums_[joint] = (parent >= 0 ? sums_[parent] : 0) +
                           error(joint, first.joints[joint], last.joints[joint], alpha, middle.joints[joint]);
            if (!(sums_[joint] <= tolerance_)) {
                return false;
            }
        }
        return true;
    }

private:
    [[nodiscard]] float error(std::size_t joint, const Transform& a, const Transform& b, float alpha,
                              const Transform& wanted) const
    {
        const Quat rotation = glm::normalize((a.rotation * (1 - alpha)) + (nearest_to(a.rotation, b.rotation) * alpha));
        const float shift = glm::distance(glm::mix(a.position, b.position, alpha), wanted.position);
        const float stretch =
            glm::distance(glm::mix(a.scale, b.scale, alpha), wanted.scale) / std::max(glm::length(wanted.scale), 1e-6F);
        return (shift * parent_scale_[joint]) + ((turn_between(rotation, wanted.rotation) + stretch) * reach_[joint]);
    }

    const Rig* rig_;
    float tolerance_ = 0;
    std::vector<float> reach_;
    std::vector<float> parent_scale_;
    std::vector<float> sums_;
};

/// Takes poses in order of time, and keeps the times of those that cannot be dropped.
class FrameThinner {
public:
    FrameThinner(const Rig& rig, TimedPose first) : bound_(rig), kept_{first.time} { run_.push_back(std::move(first)); }

    [[nodiscard]] const TimedPose& last() const { return run_.back(); }

    void add(TimedPose pose)
    {
        const auto can_drop = [&](const TimedPose& middle) { return bound_.can_drop(run_.front(), middle, pose); };
        if (run_.size() > longest_run || !std::all_of(run_.begin() + 1, run_.end(), can_drop)) {
            run_.erase(run_.begin(), run_.end() - 1);
            kept_.push_back(run_.front().time);
        }
        run_.push_back(std::move(pose));
    }

    std::vector<float> finish()
    {
        kept_.push_back(run_.back().time);
        return std::move(kept_);
    }

private:
    ErrorBound bound_;
    std::vector<float> kept_;
    /// The last kept pose, then those that came after it.
    std::deque<TimedPose> run_;
};

int parts_between(const TimedPose& from, const TimedPose& to)
{
    float turn = 0;
    for (std::size_t joint = 0; joint < from.joints.size(); ++joint) {
        turn = std::max(turn, turn_between(from.joints[joint].rotation, to.joints[joint].rotation));
    }
    return static_cast<int>(std::ceil(turn / widest_turn));
}

} // namespace

std::vector<float> choose_frame_times(const BoundClip& clip, const std::vector<float>& keys)
{
    FrameThinner thinner(*clip.rig, {keys.front(), clip.sample(keys.front())});
    for (std::size_t key = 1; key < keys.size(); ++key) {
        TimedPose pose{keys[key], clip.sample(keys[key])};
        const int parts = keys[key] - keys[key - 1] < 2 * jump_width ? 1 : parts_between(thinner.last(), pose);
        for (int part = 1; part < parts; ++part) {
            const float time =
                std::lerp(keys[key - 1], keys[key], static_cast<float>(part) / static_cast<float>(parts));
            if (time > thinner.last().time && time < pose.time) {
                thinner.add({time, clip.sample(time)});
            }
        }
        thinner.add(std::move(pose));
    }
    return thinner.finish();
}

} // namespace creator::detail
