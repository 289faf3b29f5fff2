#pragma once

#include "scene/text_table.hpp"

#include <creator/detail/prefetch.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace creator::detail {

struct EntityRecord;

/// A text for each entity slot, such as its name, stored once however many share it, and the oldest bearer of each.
class LabelIndex {
public:
    explicit LabelIndex(const std::vector<EntityRecord>& records) : records_(&records) {}

    /// The slot must have its record, and no label.
    void insert(std::uint32_t slot, std::string_view label) { insert(slot, add(label)); }
    /// The same in two steps, for many slots with one label. Its number holds while a slot has it.
    [[nodiscard]] std::uint32_t add(std::string_view label);
    void insert(std::uint32_t slot, std::uint32_t number);
    void clear();
    void erase(std::uint32_t slot);
    [[gnu::always_inline]] void prefetch_member(std::uint32_t slot) const
    {
        prefetch(slot < members_.size() ? &members_[slot] : nullptr);
    }
    /// Before erasing a slot.
    [[gnu::always_inline]] void prefetch_neighbours(std::uint32_t slot) const
    {
        prefetch(&members_[members_[slot].previous]);
        prefetch(&members_[members_[slot].next]);
    }
    void change(std::uint32_t slot, std::string_view label);

    [[nodiscard]] std::string_view label(std::uint32_t slot) const { return texts_.text(members_[slot].group); }
    [[nodiscard]] std::uint32_t number_of(std::uint32_t slot) const { return members_[slot].group; }
    /// 0 if there is none.
    [[nodiscard]] std::uint32_t oldest(std::string_view label);

private:
    /// Members arrive oldest first unless they are relabelled, so sorting is rare and left until it is needed.
    struct Group {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
        bool sorted = true;
        bool first_is_oldest = true;
    };
    struct Member {
        std::uint32_t group = 0;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
    };

    [[nodiscard]] std::uint64_t age(std::uint32_t slot) const;
    void append(Group& group, std::uint32_t slot);
    void sort(Group& group);

    const std::vector<EntityRecord>* records_;
    TextTable texts_;
    /// By the number of their text. The first is empty.
    std::vector<Group> groups_{1};
    std::vector<Member> members_;
};

} // namespace creator::detail
