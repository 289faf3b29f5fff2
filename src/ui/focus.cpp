#include "ui/focus.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace creator::ui {
namespace {

bool can_hold_focus(const Element* element)
{
    return element != nullptr && element->is_shown && (element->control == nullptr || element->is_usable());
}

/// How far it is to a rectangle that lies in a direction. Infinite for any other.
float distance_towards(const UIRect& from, const UIRect& to, UIDirection direction)
{
    const int along = direction == UIDirection::Left || direction == UIDirection::Right ? 0 : 1;
    const int across = 1 - along;
    const float sign = direction == UIDirection::Down || direction == UIDirection::Right ? 1 : -1;
    const Vec2 gap = glm::max(glm::max(to.start() - from.end(), from.start() - to.end()), 0.0F);
    const Vec2 way = to.center() - from.center();
    const float ahead = sign * way[along];
    // Neighbours in a column differ in width, and are still not left and right of each other.
    const bool is_beyond = ahead > std::max(from.size()[along], to.size()[along]) / 2;
    const bool is_in_line = gap[across] == 0 && ahead > 0 && ahead > std::abs(way[across]);
    return is_beyond || is_in_line ? gap[along] + (4 * gap[across]) + (0.01F * glm::length(way))
                                   : std::numeric_limits<float>::infinity();
}

} // namespace

Element* Focus::settle()
{
    const Tree* top = top_menu();
    const auto is_in_top = [&](EntityRef entity) { return canvases_->find(entity)->tree == top; };
    const EntityRef root = top != nullptr ? top->root : EntityRef();
    const bool has_opened = std::exchange(top_, root) != root && top != nullptr;
    Element* element = reachable(focused_);
    if (element == nullptr || (has_opened && element->tree != top)) {
        if (focused_) {
            covered_.push_back(std::exchange(focused_, {}));
        }
        std::erase_if(covered_, [&](EntityRef entity) { return !can_hold_focus(canvases_->find(entity)); });
        if (const auto earlier = std::ranges::find_if(covered_, is_in_top); earlier != covered_.end()) {
            focused_ = *earlier;
            std::erase_if(covered_, is_in_top);
        } else if (top != nullptr) {
            const auto control = std::ranges::find_if(top->stops, &Element::is_usable);
            focused_ = (control != top->stops.end() ? *control : top->stops.front())->entity;
        }
        element = canvases_->find(focused_);
    }
    return element;
}

bool Focus::set(EntityRef entity)
{
    settle();
    const bool can = !entity || reachable(entity) != nullptr;
    focused_ = can ? entity : focused_;
    return can;
}

const Tree* Focus::barrier() const
{
    for (const std::unique_ptr<Tree>& tree : std::views::reverse(canvases_->trees())) {
        if (tree->is_shown() && tree->settings().is_modal) {
            return tree.get();
        }
    }
    return nullptr;
}

const Tree* Focus::top_menu() const
{
    for (const std::unique_ptr<Tree>& tree : std::views::reverse(canvases_->trees())) {
        if (!tree->stops.empty() && tree->settings().takes_focus) {
            return tree.get();
        }
        if (tree->is_shown() && tree->settings().is_modal) {
            break;
        }
    }
    return nullptr;
}

Element* Focus::reachable(EntityRef entity) const
{
    Element* element = canvases_->find(entity);
    if (!can_hold_focus(element)) {
        return nullptr;
    }
    const Tree* modal = barrier();
    return modal == nullptr || element->tree->rank() >= modal->rank() ? element : nullptr;
}

EntityRef Focus::target_of(const UILink& link, EntityRef from) const
{
    if (link.target || (link.parent_hops == 0 && link.child_ordinals.empty())) {
        return link.target;
    }
    for (std::int32_t hop = 0; hop < link.parent_hops && from; ++hop) {
        from = world_->parent(from);
    }
    for (const std::int32_t ordinal : link.child_ordinals) {
        from = from && ordinal >= 0 ? world_->first_child(from) : EntityRef();
        for (std::int32_t passed = 0; passed < ordinal && from; ++passed) {
            from = world_->next_sibling(from);
        }
    }
    return from;
}

Element* Focus::neighbour(const Element& from, UIDirection direction) const
{
    for (const UILink& link : links_of(from)) {
        if (Element* target = link.direction == direction ? reachable(target_of(link, from.entity)) : nullptr) {
            return target;
        }
    }
    Element* nearest = nullptr;
    float least = std::numeric_limits<float>::infinity();
    for (Element* stop : from.tree->stops) {
        if (const float distance = distance_towards(from.rect(), stop->rect(), direction);
            stop->control != nullptr && distance < least) {
            nearest = stop;
            least = distance;
        }
    }
    return nearest;
}

Element* Focus::next(const Element& from, bool backward)
{
    const std::vector<Element*>& stops = from.tree->stops;
    const auto place = static_cast<std::size_t>(std::ranges::find(stops, &from) - stops.begin());
    return stops.empty() ? nullptr : stops[(place + (backward ? stops.size() - 1 : 1)) % stops.size()];
}

void Focus::visit_state(StateVisitor& visitor)
{
    visitor.value("focus", focused_);
    visitor.value("top menu", top_);
    visitor.list("covered", covered_);
}

} // namespace creator::ui
