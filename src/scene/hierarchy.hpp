#pragma once

#include <creator/detail/stable_array.hpp>

#include <cstdint>
#include <vector>

namespace creator::detail {

/// Parent and child links between entity slots. Slot 0 is the scene, the parent of top-level entities.
class Hierarchy {
public:
    struct Links {
        std::uint32_t first_child = 0;
        std::uint32_t last_child = 0;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t child_count = 0;
        /// 1 for a top-level entity; 0 for the scene and free slots.
        std::uint32_t depth = 0;
        /// Its depth, or 0 for a leaf.
        std::uint32_t level = 0;
        std::uint32_t place_in_level = 0;
    };

    explicit Hierarchy(std::size_t capacity);

    void insert(std::uint32_t slot, std::uint32_t parent);
    /// Its children must be erased too before anything is inserted.
    void erase(std::uint32_t slot);
    /// Drops every link, and makes room for the slots below `end`, which is no less than before.
    void reset(std::uint32_t end);
    void move(std::uint32_t slot, std::uint32_t parent);
    [[nodiscard]] std::uint64_t moves() const { return moves_; }

    [[nodiscard]] std::uint32_t parent(std::uint32_t slot) const { return parents_[slot]; }
    [[nodiscard]] const std::uint32_t* parents() const { return parents_.data(); }
    [[nodiscard]] const Links& links(std::uint32_t slot) const { return links_[slot]; }
    [[nodiscard]] std::uint32_t top_level_ancestor(std::uint32_t slot) const;
    /// Whether `slot` is `root` or below it.
    [[nodiscard]] bool contains(std::uint32_t root, std::uint32_t slot) const;

    /// The slot after `slot` in a parents-first walk of `root`'s subtree, or 0.
    [[nodiscard]] std::uint32_t next(std::uint32_t slot, std::uint32_t root) const
    {
        return links_[slot].first_child != 0 ? links_[slot].first_child : next_outside(slot, root);
    }
    /// The same, leaving out what is below `slot`.
    [[nodiscard]] std::uint32_t next_outside(std::uint32_t slot, std::uint32_t root) const
    {
        while (slot != root && slot != 0 && links_[slot].next == 0) {
            slot = parents_[slot];
        }
        return slot == root ? 0 : links_[slot].next;
    }

    /// All slots, in groups that are each nearly in memory order: the leaves, then the others by depth. Most
    /// entities are leaves, and one group for them is visited with far fewer gaps than one a depth.
    [[nodiscard]] const std::vector<std::vector<std::uint32_t>>& levels();

private:
    void link(std::uint32_t slot, std::uint32_t parent);
    void unlink(std::uint32_t slot);
    void enter_level(std::uint32_t slot);
    void leave_level(std::uint32_t slot);
    void update_level(std::uint32_t slot);

    StableArray<std::uint32_t> parents_;
    std::vector<Links> links_{1};
    std::vector<std::vector<std::uint32_t>> levels_{1};
    /// Roughly how many places in the levels are out of memory order.
    std::size_t disorder_ = 0;
    std::uint64_t moves_ = 0;
};

} // namespace creator::detail
