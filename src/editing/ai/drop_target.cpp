#include "editing/ai/drop_target.hpp"

#include <algorithm>

namespace creator::studio::graphs {

std::optional<DropTarget> find_drop_target(const TreeDocument& document, std::span<const Box> boxes,
                                           Direction direction, Vec2 point, std::span<const NodeId> moving)
{
    constexpr float reach = 28;
    const auto distance = [&](const Box& box) { return glm::distance(point, glm::clamp(point, box.low, box.high)); };
    const auto nearest = std::ranges::min_element(boxes, {}, distance);
    if (nearest == boxes.end() || distance(*nearest) > reach) {
        return std::nullopt;
    }
    DropTarget target{.item = static_cast<std::size_t>(nearest - boxes.begin())};
    const NodeId id = document.shape().items()[target.item].node->id;
    if (std::ranges::count(moving, id) != 0) {
        return std::nullopt;
    }

    const int along = static_cast<int>(direction);
    const int across = 1 - along;
    const float side = (point[across] - nearest->center()[across]) / nearest->size()[across];
    const bool aims_below = std::abs(side) < 0.3F || point[along] > nearest->high[along];
    const NodeSlot own = document.shape().slot_of(id);
    target.slot = {id};
    target.refusal = document.refusal(target.slot, moving);
    if (own.parent == 0 || (aims_below && target.refusal.empty())) {
        return target;
    }

    target.slot = {own.parent, own.position + (side > 0 ? 1 : 0)};
    target.refusal = document.refusal(target.slot, moving);
    Segment gap{nearest->low, nearest->high};
    gap.from[across] = gap.to[across] = side > 0 ? nearest->high[across] + 3 : nearest->low[across] - 3;
    target.gap = gap;
    return target;
}

} // namespace creator::studio::graphs
