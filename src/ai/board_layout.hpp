#pragma once

#include "ai/cell.hpp"

#include <creator/tree_description.hpp>

#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace creator::ai {

inline constexpr std::uint32_t none = PlacedNode::none;

/// A key as a scope has it in the end, once remaps are followed. Without a slot it has no place in agents' arrays.
struct Key {
    std::uint32_t slot = none;
    std::uint32_t scope = 0;
    std::string_view name;
};

/// Where the keys of a tree lie in its agents' cells. Scope 0 is the root's blackboard; each SubTree has another.
///
/// It is filled while a tree compiles, and then frozen. Keys that scripts invent get slots later, up to a bound.
class BoardLayout {
public:
    struct Slot {
        std::string name;
        std::uint32_t scope = 0;
        /// None if nothing declares one.
        ValueType type = ValueType::None;
        Cell initial;
        std::uint32_t offset = 0;
        /// In words, without the tag.
        std::uint32_t capacity = 0;
        /// The tree writes it `true` or `false` as a word, which is then not the same as 1 or 0.
        bool holds_truth_words = false;
        /// Nodes wait for its writes, so it is never used directly.
        bool is_watched = false;
        /// Where their bytes are in an agent's state.
        std::vector<std::uint32_t> watchers;
    };

    BoardLayout() { add_scope(none, {}, false); }
    BoardLayout(const BoardLayout&) = delete;
    BoardLayout& operator=(const BoardLayout&) = delete;

    /// `name` must outlive the layout.
    std::uint32_t add_scope(std::uint32_t parent, std::string_view name, bool autoremap);
    /// Makes `name` in a scope stand for a slot.
    void alias(std::uint32_t scope, std::string_view name, std::uint32_t slot);
    /// Gives the scope a slot of its own, whatever it would be remapped to.
    std::uint32_t add_slot(std::uint32_t scope, std::string_view name, ValueType type);
    /// Follows `@` and automatic remapping.
    [[nodiscard]] Key find(std::uint32_t scope, std::string_view name);
    /// As `find`, but adds a missing slot if there is room.
    Key find_or_add(std::uint32_t scope, std::string_view name, ValueType type);
    /// Places the slots by their types.
    void freeze(Plan* plan);
    void set_script_ports(const PortRange* ports);

    [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }
    [[nodiscard]] Slot& slot(std::uint32_t index) { return slots_[index]; }
    [[nodiscard]] const Slot& slot(std::uint32_t index) const { return slots_[index]; }
    [[nodiscard]] Key key_of(std::uint32_t slot) const { return {slot, slots_[slot].scope, slots_[slot].name}; }
    /// The names that a scope has seen, in order, with their slots.
    [[nodiscard]] std::span<const std::pair<std::string, std::uint32_t>> names(std::uint32_t scope) const
    {
        return scopes_[scope].names;
    }
    /// Empty for the root, else such as "Patrol/Look/".
    [[nodiscard]] std::string path(std::uint32_t scope) const;
    /// The scope with the same path as one of another layout, or `none`.
    [[nodiscard]] std::uint32_t matching_scope(const BoardLayout& other, std::uint32_t scope) const;
    [[nodiscard]] std::uint64_t path_hash(std::uint32_t scope) const { return scopes_[scope].path_hash; }
    /// `none` if there is none.
    [[nodiscard]] std::uint32_t scope_with_path(std::uint64_t hash) const;
    /// The names that were added since it was frozen, in order: each a scope, and a place among its `names`.
    [[nodiscard]] std::span<const std::pair<std::uint32_t, std::uint32_t>> late_names() const { return late_names_; }
    /// Goes back to how it was frozen. No agent's cells may be used afterwards.
    void forget_late_names();
    /// By scope. The array never moves once frozen.
    [[nodiscard]] const detail::KeyTable* tables() const { return tables_.data(); }
    /// The cells from here on are watched, or were added after those that are.
    [[nodiscard]] std::uint16_t direct_words() const { return direct_words_; }
    /// A new agent's cells.
    [[nodiscard]] std::span<const std::uint32_t> initial_words() const { return words_; }

private:
    struct Scope {
        std::uint32_t parent = none;
        bool autoremap = false;
        std::string_view name;
        /// Tells apart siblings of one name, from 1.
        std::uint32_t use = 1;
        std::uint64_t path_hash = 0;
        std::vector<detail::KeyEntry> entries;
        std::vector<std::pair<std::string, std::uint32_t>> names;
    };

    void place(Slot& slot);
    void index_name(Scope& scope, std::string_view name, std::uint32_t slot) const;
    void index_scope(std::uint32_t scope);

    std::deque<Slot> slots_;
    std::vector<Scope> scopes_;
    std::unordered_map<std::uint64_t, std::uint32_t> scope_of_path_;
    std::unordered_map<std::uint64_t, std::uint32_t> uses_of_path_;
    std::vector<detail::KeyTable> tables_;
    std::vector<std::uint32_t> words_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> late_names_;
    std::size_t slot_limit_ = limits::blackboard_keys;
    std::uint16_t direct_words_ = UINT16_MAX;
    bool frozen_ = false;
};

} // namespace creator::ai
