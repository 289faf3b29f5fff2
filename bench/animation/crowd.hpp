#pragma once

#include "harness/harness.hpp"

#include <creator/model.hpp>

#include <cmath>
#include <memory>
#include <span>
#include <vector>

namespace creator::bench {

inline constexpr float pose_step = 1.0F / 60;

/// One character of the crowd. Its two clips play at the same phase.
struct Walker {
    double phase = 0;
    /// The second clip's share.
    float blend = 0;

    void advance(const Model& model)
    {
        phase += pose_step / std::lerp(model.clips[0].length, model.clips[1].length, blend);
        phase -= std::floor(phase);
    }
};

/// One way of posing the crowd.
class PosedCrowd {
public:
    virtual ~PosedCrowd() = default;

    virtual void step() = 0;
    [[nodiscard]] virtual Vec3 joint_position(std::size_t character, std::size_t joint) = 0;
    [[nodiscard]] virtual Figures memory() const { return {}; }
};

/// Scalar GLM: a search for each channel's keys, slerp and 4x4 products.
[[nodiscard]] std::unique_ptr<PosedCrowd> make_scalar_crowd(const Model& model, std::span<const Walker> walkers);
/// Null unless ozz-animation is installed. Its optimiser removes keys, at its default tolerance.
[[nodiscard]] std::unique_ptr<PosedCrowd> make_ozz_crowd(const Model& model, std::span<const Walker> walkers);

} // namespace creator::bench
