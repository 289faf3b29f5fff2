#include "editing/geometry.hpp"

#include <algorithm>
#include <limits>

namespace creator::studio::graphs {
namespace {

/// Positive on one side of the segment's line, and negative on the other.
float side_of(const Segment& line, float x, float y)
{
    return (line.to.x - line.from.x) * (y - line.from.y) - (line.to.y - line.from.y) * (x - line.from.x);
}

bool separates(const Segment& line, const Segment& ends)
{
    return side_of(line, ends.from.x, ends.from.y) * side_of(line, ends.to.x, ends.to.y) < 0;
}

} // namespace

Box bounds_of(std::span<const Box> boxes)
{
    Box all = boxes.empty() ? Box{} : boxes.front();
    for (const Box& box : boxes) {
        all = {glm::min(all.low, box.low), glm::max(all.high, box.high)};
    }
    return all;
}

float distance_to(const Segment& segment, Vec2 point)
{
    const Vec2 along = segment.to - segment.from;
    const float part = glm::dot(point - segment.from, along) / std::max(glm::dot(along, along), 1e-6F);
    return glm::distance(point, segment.from + along * std::clamp(part, 0.0F, 1.0F));
}

bool crosses(const Segment& a, const Segment& b)
{
    return separates(a, b) && separates(b, a);
}

bool crosses(const Segment& segment, const Box& box)
{
    const auto [left, right] = std::minmax(segment.from.x, segment.to.x);
    const auto [top, bottom] = std::minmax(segment.from.y, segment.to.y);
    if (right < box.low.x || left > box.high.x || bottom < box.low.y || top > box.high.y) {
        return false;
    }
    return side_of(segment, box.low.x, box.low.y) * side_of(segment, box.high.x, box.high.y) <= 0 ||
           side_of(segment, box.low.x, box.high.y) * side_of(segment, box.high.x, box.low.y) <= 0;
}

Vec2 exit_point(const Box& box, Vec2 inside, Vec2 direction)
{
    float reach = std::numeric_limits<float>::max();
    for (int axis = 0; axis < 2; ++axis) {
        if (direction[axis] != 0) {
            const float wall = direction[axis] > 0 ? box.high[axis] : box.low[axis];
            reach = std::min(reach, (wall - inside[axis]) / direction[axis]);
        }
    }
    return inside + direction * reach;
}

} // namespace creator::studio::graphs
