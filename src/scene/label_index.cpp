#include "scene/label_index.hpp"

#include "scene/entity_table.hpp"

#include <algorithm>
#include <string>

namespace creator::detail {

std::uint32_t LabelIndex::add(std::string_view label)
{
    const std::uint32_t number = texts_.add(label);
    if (number == groups_.size()) {
        groups_.emplace_back();
    }
    return number;
}

void LabelIndex::clear()
{
    texts_ = {};
    groups_.assign(1, {});
}

void LabelIndex::insert(std::uint32_t slot, std::uint32_t number)
{
    if (slot >= members_.size()) {
        members_.resize(slot + 1);
    }
    Group& group = groups_[number];
    members_[slot] = {number};
    if (group.first != 0 && age(slot) < age(group.first)) {
        members_[slot].next = group.first;
        members_[group.first].previous = slot;
        group.first = slot;
        return;
    }
    group.sorted = group.sorted && (group.last == 0 || age(group.last) < age(slot));
    append(group, slot);
}

void LabelIndex::erase(std::uint32_t slot)
{
    const Member member = members_[slot];
    Group& group = groups_[member.group];
    if (member.previous == 0) {
        group.first_is_oldest = group.sorted;
    }
    (member.previous != 0 ? members_[member.previous].next : group.first) = member.next;
    (member.next != 0 ? members_[member.next].previous : group.last) = member.previous;
    if (group.first == 0) {
        texts_.remove(member.group);
        group = {};
    }
}

void LabelIndex::change(std::uint32_t slot, std::string_view label)
{
    if (label != this->label(slot)) {
        // `label` may be a part of the text that is about to be freed.
        const std::string copy(label);
        erase(slot);
        insert(slot, copy);
    }
}

std::uint32_t LabelIndex::oldest(std::string_view label)
{
    Group& group = groups_[texts_.find(label)];
    if (!group.first_is_oldest) {
        sort(group);
    }
    return group.first;
}

std::uint64_t LabelIndex::age(std::uint32_t slot) const
{
    return (*records_)[slot].creation_order;
}

void LabelIndex::append(Group& group, std::uint32_t slot)
{
    members_[slot].previous = group.last;
    members_[slot].next = 0;
    (group.last != 0 ? members_[group.last].next : group.first) = slot;
    group.last = slot;
}

void LabelIndex::sort(Group& group)
{
    std::vector<std::uint32_t> slots;
    for (std::uint32_t slot = group.first; slot != 0; slot = members_[slot].next) {
        slots.push_back(slot);
    }
    std::ranges::sort(slots, {}, [this](std::uint32_t slot) { return age(slot); });
    group = {};
    for (const std::uint32_t slot : slots) {
        append(group, slot);
    }
}

} // namespace creator::detail
