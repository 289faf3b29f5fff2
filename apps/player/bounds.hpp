#pragma once

#include <creator/visuals.hpp>

#include <array>
#include <optional>

namespace creator::player {

/// A box along the axes.
struct Bounds {
    Vec3 low{0.0F};
    Vec3 high{0.0F};

    [[nodiscard]] Vec3 center() const { return (low + high) / 2.0F; }
    [[nodiscard]] float radius() const { return glm::length(high - low) / 2; }
    /// A box that holds this one once it has been moved by `matrix`.
    [[nodiscard]] Bounds moved(const Mat4& matrix) const;
};

/// Makes `all` hold `more` too, unless that is not finite.
void enclose(std::optional<Bounds>& all, const Bounds& more);

/// How far along the ray it enters the box that `matrix` has moved. Empty if it misses, or starts inside.
[[nodiscard]] std::optional<float> entry_distance(const Ray& ray, const Bounds& box, const Mat4& matrix);

/// The four sides of what a projection shows.
class Frustum {
public:
    explicit Frustum(const Mat4& to_clip);

    [[nodiscard]] bool touches_sphere(Vec3 center, float radius) const;

private:
    std::array<Vec4, 4> sides_{};
};

} // namespace creator::player
