#pragma once

#include "ai/program.hpp"

#include <creator/detail/stable_array.hpp>
#include <creator/detail/waypoint.hpp>

#include <array>
#include <cstdint>

namespace creator::ai {

struct Plan;

using detail::Waypoint;

/// The waypoints that a world's agents have come by. Their memory is reserved, so a tick allocates nothing. They are
/// a cache: no result depends on what it holds.
class Waypoints {
public:
    /// Agents of larger trees are left to the executor.
    static constexpr std::size_t most_nodes = 4096;

    Waypoints();

    /// The one that equals `wanted` and has these words, made if need be. Null if there is no room.
    [[nodiscard]] const Waypoint* find(const Plan& plan, const NodeWord* words, const Waypoint& wanted);
    [[nodiscard]] const Waypoint* find_rest(const Plan& plan, const NodeWord* words, std::uint8_t status);
    /// Null leads to an exit.
    void link(const Waypoint& from, NodeStatus result, const Waypoint* to);
    /// Call once a frame. True if a full table was emptied, so that all numbers are void.
    bool make_room();
    /// A copy of a waypoint's words to work on.
    [[nodiscard]] NodeWord* copy_words(const Waypoint& point);

    /// By number. 0 is none.
    [[nodiscard]] const Waypoint* data() const { return points_.data(); }
    [[nodiscard]] std::uint16_t number_of(const Waypoint& point) const
    {
        return static_cast<std::uint16_t>(&point - data());
    }
    [[nodiscard]] bool is_full() const;
    [[nodiscard]] std::size_t bytes() const;

    /// The `follow` of a waypoint that the executor must look at.
    static const Waypoint* stop(const Waypoint* at, NodeContext& /*context*/) { return at; }

private:
    struct Entry {
        std::uint32_t plan_serial;
        /// The next in its bucket.
        std::uint16_t next;
    };

    void clear();

    detail::StableArray<Waypoint> points_;
    detail::StableArray<Entry> entries_;
    /// The first `most_nodes` are those of `copy_words`.
    detail::StableArray<NodeWord> words_;
    std::array<std::uint16_t, 2048> buckets_{};
    std::uint32_t size_ = 0;
    std::size_t words_used_ = 0;
    std::uint32_t frames_full_ = 0;
};

} // namespace creator::ai
