#pragma once

// Not part of the API: how a tick goes from leaf to leaf without the executor.

#include <creator/tree_node.hpp>

#include <array>
#include <atomic>
#include <cstddef>

namespace creator::ai {
struct Program;
}

namespace creator::detail {

/// A place in the tick of a tree, with the node words that an agent has there. The executor works out once where
/// each result of a leaf leads, and all agents that come by later follow the link.
struct Waypoint {
    /// Goes on from a waypoint as far as C++ leaves lead, and gives the one at which it stopped.
    using Follow = const Waypoint* (*)(const Waypoint* at, NodeContext& context);

    enum Kind : std::uint8_t {
        /// The root has returned `status`. The first link leads to the first leaf of the next tick.
        Rest,
        /// A leaf or a guard. `status` is Running if the node is.
        Script,
        Native,
        /// A link for the result `status` that nobody has taken yet.
        Unknown,
        /// The same, where only the executor can go on.
        Exit,
    };

    Follow follow = nullptr;
    /// By result: the distance in bytes.
    std::array<std::int32_t, 4> links{};
    const KeyTable* keys = nullptr;
    /// As in `ProgramNode`, but a script's `object` is its whole `ScriptRequest`, and a rest's is 1 if any
    /// node of its tree has one.
    void* shared = nullptr;
    std::uint32_t object = 0;
    std::uint16_t node = 0;
    Kind kind = Rest;
    std::uint8_t status = 0;
    const ai::Program* program = nullptr;
    /// Rests whose words are equal have the same address here.
    const std::uint16_t* words = nullptr;

    [[nodiscard]] const Waypoint* after(NodeStatus result) const
    {
        return reinterpret_cast<const Waypoint*>(reinterpret_cast<const std::byte*>(this) +
                                                 links[static_cast<std::size_t>(result)]);
    }

    /// Makes its node the current one, and gives the node's object.
    template <bool is_shared>
    [[nodiscard]] void* enter(NodeContext& context) const
    {
        context.waypoint_ = this;
        context.current_ = node;
        context.board_.keys_ = keys;
        return is_shared ? shared : context.state_ + object;
    }

    /// The fences keep these apart as branches, each with a jump of its own. The processor then guesses the result
    /// and runs ahead, where a look-up in `links` would make it wait for the leaf.
    [[gnu::always_inline]] const Waypoint* go_on(Flow flow, NodeContext& context) const
    {
        const auto result = static_cast<NodeStatus>(flow.code_);
        if (result == NodeStatus::Success) {
            const Waypoint* next = after(NodeStatus::Success);
            std::atomic_signal_fence(std::memory_order_seq_cst);
            return next->follow(next, context);
        }
        const Waypoint* next = after(result <= NodeStatus::Running ? result : NodeStatus::Failure);
        const Follow follow_next = next->follow;
        std::atomic_signal_fence(std::memory_order_seq_cst);
        return follow_next(next, context);
    }
};

} // namespace creator::detail
