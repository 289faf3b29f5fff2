#pragma once

#include <creator/math.hpp>

#include <span>

namespace creator::studio::graphs {

/// A rectangle of a graph or of the screen, with y down.
struct Box {
    Vec2 low{0.0F};
    Vec2 high{0.0F};

    [[nodiscard]] static Box around(Vec2 center, Vec2 size) { return {center - size / 2.0F, center + size / 2.0F}; }
    [[nodiscard]] static Box between(Vec2 a, Vec2 b) { return {glm::min(a, b), glm::max(a, b)}; }

    [[nodiscard]] Vec2 size() const { return high - low; }
    [[nodiscard]] Vec2 center() const { return (low + high) / 2.0F; }
    [[nodiscard]] Box grown(float by) const { return {low - by, high + by}; }
    [[nodiscard]] Box moved(Vec2 by) const { return {low + by, high + by}; }
    [[nodiscard]] bool contains(Vec2 point) const { return overlaps({point, point}); }
    [[nodiscard]] bool overlaps(const Box& other) const
    {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
};

struct Segment {
    Vec2 from{0.0F};
    Vec2 to{0.0F};
};

[[nodiscard]] Box bounds_of(std::span<const Box> boxes);
[[nodiscard]] float distance_to(const Segment& segment, Vec2 point);
/// Touching at an end does not count.
[[nodiscard]] bool crosses(const Segment& a, const Segment& b);
[[nodiscard]] bool crosses(const Segment& segment, const Box& box);
/// Where a ray from a point inside the box leaves it.
[[nodiscard]] Vec2 exit_point(const Box& box, Vec2 inside, Vec2 direction);

} // namespace creator::studio::graphs
