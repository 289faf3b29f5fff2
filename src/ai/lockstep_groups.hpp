#pragma once

#include "ai/program.hpp"

#include <creator/detail/stable_array.hpp>

#include <array>
#include <cstdint>

namespace creator::ai {

struct Plan;

/// Batched agents of one plan whose node words are equal, and which wait for their tick. The executor would do the
/// same for each of them, until a node gives them different results.
struct LockstepGroup {
    /// So many that the work between leaves is spread thin, and so few that their data stays in the cache.
    static constexpr std::uint32_t capacity = 512;

    const Plan* plan;
    std::uint32_t plan_serial;
    std::uint32_t count;
    const NodeWord* words;
    std::array<std::uint32_t, capacity> ids;
};

/// A world's groups, numbered from 1. Their memory is reserved, so a tick allocates nothing.
class LockstepGroups {
public:
    static constexpr std::uint32_t most = 255;
    /// Agents of larger trees tick one by one.
    static constexpr std::size_t most_nodes = 4096;

    LockstepGroups();

    /// The number of the group for these words, made if need be. 0 if there is no room.
    [[nodiscard]] std::uint8_t find(const Plan& plan, const NodeWord* words);
    /// For a restore: an empty table, and a number for a group that no agent will join.
    void clear() { words_used_ = size_ = frames_full_ = 0; }
    void add_unused();
    [[nodiscard]] std::uint32_t& frames_full() { return frames_full_; }
    /// Call once a frame. True if a full table was emptied, so that all numbers are void.
    bool make_room();
    /// Space for the words of the n-th part of the group that is ticking.
    [[nodiscard]] NodeWord* part_words(std::size_t part, std::size_t node_count);

    [[nodiscard]] LockstepGroup& operator[](std::uint32_t number) const { return groups_[number - 1]; }
    [[nodiscard]] std::uint32_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    detail::StableArray<LockstepGroup> groups_;
    detail::StableArray<NodeWord> words_;
    detail::StableArray<NodeWord> part_words_;
    std::array<std::uint64_t, most> hashes_{};
    std::uint32_t size_ = 0;
    std::size_t words_used_ = 0;
    std::uint32_t frames_full_ = 0;
};

} // namespace creator::ai
