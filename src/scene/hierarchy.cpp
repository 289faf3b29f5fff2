#include "scene/hierarchy.hpp"

#include <algorithm>

namespace creator::detail {

Hierarchy::Hierarchy(std::size_t capacity) : parents_(capacity)
{
    parents_.grow_to(1);
}

void Hierarchy::insert(std::uint32_t slot, std::uint32_t parent)
{
    if (slot >= links_.size()) {
        links_.resize(slot + 1);
        parents_.grow_to(slot + 1);
    }
    links_[slot] = {.depth = links_[parent].depth + 1};
    link(slot, parent);
    enter_level(slot);
}

void Hierarchy::reset(std::uint32_t end)
{
    links_.assign(end, {});
    parents_.grow_to(end);
    std::fill_n(parents_.data(), end, 0);
    for (std::vector<std::uint32_t>& level : levels_) {
        level.clear();
    }
    disorder_ = 0;
    ++moves_;
}

void Hierarchy::erase(std::uint32_t slot)
{
    unlink(slot);
    leave_level(slot);
    links_[slot].depth = 0;
    parents_[slot] = 0;
}

void Hierarchy::move(std::uint32_t slot, std::uint32_t parent)
{
    ++moves_;
    unlink(slot);
    link(slot, parent);
    if (links_[slot].depth == links_[parent].depth + 1) {
        return;
    }
    for (std::uint32_t member = slot; member != 0; member = next(member, slot)) {
        links_[member].depth = links_[parents_[member]].depth + 1;
        update_level(member);
    }
}

std::uint32_t Hierarchy::top_level_ancestor(std::uint32_t slot) const
{
    while (parents_[slot] != 0) {
        slot = parents_[slot];
    }
    return slot;
}

bool Hierarchy::contains(std::uint32_t root, std::uint32_t slot) const
{
    if (links_[root].first_child != 0) {
        while (links_[slot].depth > links_[root].depth) {
            slot = parents_[slot];
        }
    }
    return slot == root;
}

const std::vector<std::vector<std::uint32_t>>& Hierarchy::levels()
{
    while (levels_.size() > 1 && levels_.back().empty()) {
        levels_.pop_back();
    }
    if (disorder_ > links_.size() / 8) {
        for (std::vector<std::uint32_t>& level : levels_) {
            level.clear();
        }
        for (std::uint32_t slot = 1; slot < links_.size(); ++slot) {
            if (links_[slot].depth != 0) {
                enter_level(slot);
            }
        }
        disorder_ = 0;
    }
    return levels_;
}

void Hierarchy::link(std::uint32_t slot, std::uint32_t parent)
{
    Links& family = links_[parent];
    parents_[slot] = parent;
    links_[slot].previous = family.last_child;
    links_[slot].next = 0;
    (family.last_child != 0 ? links_[family.last_child].next : family.first_child) = slot;
    family.last_child = slot;
    if (++family.child_count == 1) {
        update_level(parent);
    }
}

void Hierarchy::unlink(std::uint32_t slot)
{
    Links& family = links_[parents_[slot]];
    const Links& own = links_[slot];
    (own.previous != 0 ? links_[own.previous].next : family.first_child) = own.next;
    (own.next != 0 ? links_[own.next].previous : family.last_child) = own.previous;
    if (--family.child_count == 0) {
        update_level(parents_[slot]);
    }
}

void Hierarchy::enter_level(std::uint32_t slot)
{
    Links& own = links_[slot];
    own.level = own.child_count == 0 ? 0 : own.depth;
    if (own.level >= levels_.size()) {
        levels_.resize(own.level + 1);
    }
    std::vector<std::uint32_t>& level = levels_[own.level];
    disorder_ += !level.empty() && level.back() > slot ? 1 : 0;
    own.place_in_level = static_cast<std::uint32_t>(level.size());
    level.push_back(slot);
}

void Hierarchy::leave_level(std::uint32_t slot)
{
    Links& own = links_[slot];
    std::vector<std::uint32_t>& level = levels_[own.level];
    const std::uint32_t last = level.back();
    level[own.place_in_level] = last;
    links_[last].place_in_level = own.place_in_level;
    level.pop_back();
    ++disorder_;
}

void Hierarchy::update_level(std::uint32_t slot)
{
    if (links_[slot].depth != 0) {
        leave_level(slot);
        enter_level(slot);
    }
}

} // namespace creator::detail
