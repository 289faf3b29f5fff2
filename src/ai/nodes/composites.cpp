#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

/// SequenceWithMemory, AsyncSequence and AsyncFallback: they give way after a child that took a single tick.
template <NodeStatus goes_on, bool keeps_place>
struct YieldingChain {
    std::uint16_t place = 0;
    std::uint16_t skipped = 0;
    std::uint16_t child_was_idle = 0;

    void on_start(NodeContext& /*context*/) { skipped = 0; }
    void on_abort(NodeContext& /*context*/) { place = keeps_place ? place : 0; }

    Flow tick(NodeContext& context)
    {
        child_was_idle = context.is_child_running(place) ? 0 : 1;
        return Flow::tick_child(place);
    }

    Flow child_returned(NodeContext& context, std::uint32_t /*child*/, NodeStatus status)
    {
        if (status == NodeStatus::Running) {
            return status;
        }
        if (status != goes_on && status != NodeStatus::Skipped) {
            on_abort(context);
            return status;
        }
        skipped += status == NodeStatus::Skipped ? 1 : 0;
        if (++place == context.child_count()) {
            place = 0;
            return skipped == context.child_count() ? NodeStatus::Skipped : goes_on;
        }
        return status == goes_on && child_was_idle != 0 ? NodeStatus::Running : tick(context);
    }
};

/// A negative count k stands for n + k + 1 of n children.
std::int64_t threshold_of(std::int64_t count, std::size_t children)
{
    return count < 0 ? std::max<std::int64_t>(static_cast<std::int64_t>(children) + count + 1, 0) : count;
}

std::optional<LiteralMistake> refuse_high_threshold(const NodeLiterals& literals)
{
    const std::size_t children = literals.node.children.size();
    for (const Cell& count : literals.ports) {
        if (count.tag != 0 && count.number() > static_cast<double>(children)) {
            return LiteralMistake{fmt::format("waits for {} children, but has only {}", count.number(), children),
                                  "lower the count, or write -1 for all of them"};
        }
    }
    return std::nullopt;
}

/// Ticks every child at first, and then those that are still running or were skipped.
struct ParallelCounts {
    std::uint16_t successes = 0;
    std::uint16_t failures = 0;
    std::uint16_t skipped = 0;
    std::uint16_t is_first_tick = 0;

    void on_start(NodeContext& /*context*/) { *this = {0, 0, 0, 1}; }
    Flow tick(NodeContext& context)
    {
        skipped = 0;
        return tick_from(context, 0);
    }

    Flow tick_from(NodeContext& context, std::uint32_t child)
    {
        for (; child < context.child_count(); ++child) {
            if (is_first_tick != 0 || context.is_child_running(child) ||
                Executor::of(context).was_child_skipped(child)) {
                return Flow::tick_child(child);
            }
        }
        is_first_tick = 0;
        if (skipped == context.child_count()) {
            return NodeStatus::Skipped;
        }
        return NodeStatus::Running;
    }

    void count(NodeStatus status)
    {
        successes += status == NodeStatus::Success ? 1 : 0;
        failures += status == NodeStatus::Failure ? 1 : 0;
        skipped += status == NodeStatus::Skipped ? 1 : 0;
    }
};

struct ParallelNode : ParallelCounts {
    Flow child_returned(NodeContext& context, std::uint32_t child, NodeStatus status)
    {
        count(status);
        const std::int64_t children = context.child_count();
        const auto success_count = port_value<std::int32_t>(context, 0);
        const std::int64_t needed = threshold_of(success_count, children);
        if (successes + (success_count < 0 ? skipped : 0) >= needed) {
            return NodeStatus::Success;
        }
        if (children - failures < needed || failures == threshold_of(port_value<std::int32_t>(context, 1), children)) {
            return NodeStatus::Failure;
        }
        return tick_from(context, child + 1);
    }
};

struct ParallelAllNode : ParallelCounts {
    Flow child_returned(NodeContext& context, std::uint32_t child, NodeStatus status)
    {
        count(status);
        const std::uint32_t children = context.child_count();
        if (skipped == children || std::uint32_t{successes} + failures + skipped < children) {
            return tick_from(context, child + 1);
        }
        return failures >= threshold_of(port_value<std::int32_t>(context, 0), children) ? NodeStatus::Failure
                                                                                        : NodeStatus::Success;
    }
};

/// The Parallel of .bt files.
struct PolicyParallel {
    bool any_running = false;

    static bool needs_one(NodeContext& context) { return port_value<std::int32_t>(context, 0) == 1; }

    Flow tick(NodeContext& context)
    {
        any_running = false;
        return tick_from(context, 0);
    }

    Flow child_returned(NodeContext& context, std::uint32_t child, NodeStatus status)
    {
        any_running |= status == NodeStatus::Running;
        const NodeStatus decisive = needs_one(context) ? NodeStatus::Success : NodeStatus::Failure;
        return status == decisive ? status : tick_from(context, child + 1);
    }

    [[nodiscard]] Flow tick_from(NodeContext& context, std::uint32_t child) const
    {
        if (child < context.child_count()) {
            return Flow::tick_child(child);
        }
        return any_running ? NodeStatus::Running : needs_one(context) ? NodeStatus::Failure : NodeStatus::Success;
    }
};

struct WhileDoElseNode {
    static Flow tick(NodeContext& /*context*/) { return Flow::tick_child(0); }

    static Flow child_returned(NodeContext& context, std::uint32_t child, NodeStatus status)
    {
        if (child != 0 || status == NodeStatus::Running) {
            return status;
        }
        const std::uint32_t branch = status == NodeStatus::Success ? 1 : 2;
        return branch < context.child_count() ? Flow::switch_to(branch) : NodeStatus::Failure;
    }
};

/// A Sequence of all its children but the last, which plays after a failure.
struct TryCatchNode {
    std::uint16_t place = 0;
    std::uint16_t skipped = 0;

    [[nodiscard]] bool is_catching(const NodeContext& context) const { return place + 1U == context.child_count(); }
    void on_start(NodeContext& /*context*/) { *this = {}; }
    [[nodiscard]] Flow tick(NodeContext& /*context*/) const { return Flow::tick_child(place); }

    Flow child_returned(NodeContext& context, std::uint32_t /*child*/, NodeStatus status)
    {
        if (status == NodeStatus::Running || is_catching(context)) {
            return status == NodeStatus::Running ? status : NodeStatus::Failure;
        }
        if (status == NodeStatus::Failure) {
            place = static_cast<std::uint16_t>(context.child_count() - 1);
            return tick(context);
        }
        skipped += status == NodeStatus::Skipped ? 1 : 0;
        ++place;
        return !is_catching(context) ? tick(context) : skipped == place ? NodeStatus::Skipped : NodeStatus::Success;
    }

    static bool wants_cleanup(void* object, NodeContext& context)
    {
        return !static_cast<TryCatchNode*>(object)->is_catching(context) && port_value<std::uint32_t>(context, 0) != 0;
    }
};

NodeDefinition& add_chain(NodeList& nodes, Op op, NodeStatus goes_on, std::string name, std::string summary)
{
    NodeDefinition& node = add_built_in(nodes, NodeKind::Composite, op, std::move(name), std::move(summary));
    node.goes_on = goes_on;
    return node;
}

void follow_creator_engine(NodeDefinition& node, std::optional<NodeStatus> childless)
{
    node.creator_engine_rules = true;
    node.min_children = 0;
    node.childless = childless;
}

void add_chains(NodeList& nodes)
{
    using enum NodeStatus;
    constexpr NodeKind composite = NodeKind::Composite;
    add_chain(nodes, Op::Chain, Success, "Sequence", "Ticks its children in turn until one fails.").type.rules =
        NodeRules::BehaviorTreeCpp;
    NodeDefinition& sequence =
        add_chain(nodes, Op::Chain, Success, "Sequence",
                  "Ticks its children in turn until one fails, and keeps its place when cut off.");
    sequence.type.rules = NodeRules::CreatorEngine;
    follow_creator_engine(sequence, Success);
    add_chain(nodes, Op::Chain, Failure, "Fallback", "Ticks its children in turn until one succeeds.");
    follow_creator_engine(add_chain(nodes, Op::Chain, Failure, "Selector",
                                    "Ticks its children in turn until one succeeds, and keeps its place when cut off."),
                          Failure);
    add_chain(nodes, Op::Reactive, Success, "ReactiveSequence",
              "A Sequence that starts at its first child on every tick.");
    add_chain(nodes, Op::Reactive, Failure, "ReactiveFallback",
              "A Fallback that starts at its first child on every tick.");
    add_built_in<composite, YieldingChain<Success, true>>(
        nodes, "SequenceWithMemory", "A Sequence that keeps its place after a failure or an abort.");
    add_built_in<composite, YieldingChain<Failure, true>>(
        nodes, "FallbackWithMemory", "A Fallback that keeps its place after a success or an abort.");
    add_built_in<composite, YieldingChain<Success, false>>(nodes, "AsyncSequence",
                                                           "A Sequence that returns Running between children.");
    add_built_in<composite, YieldingChain<Failure, false>>(nodes, "AsyncFallback",
                                                           "A Fallback that returns Running between children.");
}

void add_parallels(NodeList& nodes)
{
    constexpr NodeKind composite = NodeKind::Composite;
    NodeDefinition& counting = add_built_in<composite, ParallelNode>(
        nodes, "Parallel", "Ticks its unfinished children until enough have succeeded or failed.",
        {optional_port("success_count", FieldType::Int, "-1"), optional_port("failure_count", FieldType::Int, "1")});
    counting.type.rules = NodeRules::BehaviorTreeCpp;
    counting.validate = refuse_high_threshold;
    counting.retries_skipped = true;
    NodeDefinition& by_policy = add_built_in<composite, PolicyParallel>(
        nodes, "Parallel", "Ticks all its children on every tick. Policy 0 needs all to succeed, and 1 needs one.",
        {optional_port("policy", FieldType::Int, "0")});
    by_policy.type.rules = NodeRules::CreatorEngine;
    follow_creator_engine(by_policy, std::nullopt);
    NodeDefinition& all = add_built_in<composite, ParallelAllNode>(
        nodes, "ParallelAll", "Lets all its children finish, and fails if enough of them did.",
        {optional_port("max_failures", FieldType::Int, "1")});
    all.validate = refuse_high_threshold;
    all.retries_skipped = true;
}

void take_two_or_three(NodeDefinition& node)
{
    node.min_children = 2;
    node.max_children = 3;
}

} // namespace

void add_composites(NodeList& nodes)
{
    add_chains(nodes);
    add_parallels(nodes);
    take_two_or_three(add_built_in(nodes, NodeKind::Composite, Op::Branch, "IfThenElse",
                                   "Plays its second child if its first succeeds, else its third."));
    take_two_or_three(add_built_in<NodeKind::Composite, WhileDoElseNode>(
        nodes, "WhileDoElse", "An IfThenElse that asks its first child again on every tick."));
    NodeDefinition& try_catch = add_built_in<NodeKind::Composite, TryCatchNode>(
        nodes, "TryCatch", "A Sequence whose last child plays only to clean up after a failure.",
        {optional_port("catch_on_halt", FieldType::Bool, "false")});
    try_catch.min_children = 2;
    try_catch.wants_cleanup = TryCatchNode::wants_cleanup;
}

} // namespace creator::ai
