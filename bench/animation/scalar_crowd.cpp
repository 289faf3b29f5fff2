#include "crowd.hpp"

#include <algorithm>

namespace creator::bench {
namespace {

Vec3 interpolate(const Vec3& a, const Vec3& b, float alpha)
{
    return glm::mix(a, b, alpha);
}

Quat interpolate(const Quat& a, const Quat& b, float alpha)
{
    return glm::slerp(a, b, alpha);
}

template <class T>
T sample_channel(const std::vector<Keyframe<T>>& keys, float time)
{
    const auto next = std::upper_bound(keys.begin() + 1, keys.end() - 1, time,
                                       [](float wanted, const Keyframe<T>& key) { return wanted < key.time; });
    const Keyframe<T>& previous = *(next - 1);
    return interpolate(previous.value, next->value, (time - previous.time) / (next->time - previous.time));
}

class ScalarCrowd final : public PosedCrowd {
public:
    ScalarCrowd(const Model& model, std::span<const Walker> walkers)
        : model_(&model), walkers_(walkers.begin(), walkers.end()), matrices_(walkers.size() * model.joints.size())
    {
    }

    void step() override
    {
        for (std::size_t character = 0; character < walkers_.size(); ++character) {
            walkers_[character].advance(*model_);
            pose(walkers_[character], &matrices_[character * model_->joints.size()]);
        }
    }

    Vec3 joint_position(std::size_t character, std::size_t joint) override
    {
        return matrices_[(character * model_->joints.size()) + joint][3];
    }

private:
    void pose(const Walker& walker, Mat4* matrices) const
    {
        const float first_time = static_cast<float>(walker.phase) * model_->clips[0].length;
        const float second_time = static_cast<float>(walker.phase) * model_->clips[1].length;
        for (std::size_t joint = 0; joint < model_->joints.size(); ++joint) {
            const auto blended = [&](auto channel) {
                return interpolate(sample_channel(model_->clips[0].tracks[joint].*channel, first_time),
                                   sample_channel(model_->clips[1].tracks[joint].*channel, second_time), walker.blend);
            };
            const glm::mat3 axes = glm::mat3_cast(blended(&JointTrack::rotations));
            const Vec3 scale = blended(&JointTrack::scales);
            const Mat4 local(Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0), Vec4(axes[2] * scale.z, 0),
                             Vec4(blended(&JointTrack::positions), 1));
            const std::int32_t parent = model_->joints[joint].parent;
            matrices[joint] = parent < 0 ? local : matrices[parent] * local;
        }
    }

    const Model* model_;
    std::vector<Walker> walkers_;
    std::vector<Mat4> matrices_;
};

} // namespace

std::unique_ptr<PosedCrowd> make_scalar_crowd(const Model& model, std::span<const Walker> walkers)
{
    return std::make_unique<ScalarCrowd>(model, walkers);
}

} // namespace creator::bench
