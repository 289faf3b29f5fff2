#pragma once

#include <creator/math.hpp>

#include <memory>
#include <span>

namespace creator::bench {

inline constexpr float pile_step = 1.0F / 60;
inline constexpr Vec3 pile_floor{300, 0.5F, 300};

/// Boxes of 1 m over a floor, in Jolt alone on one thread, with the settings that our bodies have by default.
class BareJolt {
public:
    explicit BareJolt(std::span<const Transform> boxes);
    ~BareJolt();

    void step();
    [[nodiscard]] double sum_of_heights() const;
    /// The sum of 100,000 nearest hits' distances and normals' heights.
    [[nodiscard]] double cast_rays() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace creator::bench
