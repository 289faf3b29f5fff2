#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <utility>

namespace creator::ai {
namespace {

/// Repeat and RetryUntilSuccessful.
template <NodeStatus goes_on>
struct RepeatingNode {
    std::int32_t runs = 0;
    std::uint32_t child_was_idle = 0;

    [[nodiscard]] bool has_runs_left(NodeContext& context) const
    {
        const auto wanted = port_value<std::int32_t>(context, 0);
        return wanted == -1 || runs < wanted;
    }

    void on_start(NodeContext& /*context*/) { runs = 0; }

    Flow tick(NodeContext& context)
    {
        child_was_idle = context.is_child_running(0) ? 0 : 1;
        return has_runs_left(context) ? Flow::tick_child() : goes_on;
    }

    Flow child_returned(NodeContext& context, std::uint32_t /*child*/, NodeStatus status)
    {
        if (status != goes_on) {
            return status;
        }
        runs += runs < INT32_MAX ? 1 : 0;
        return child_was_idle != 0 && has_runs_left(context) ? NodeStatus::Running : tick(context);
    }
};

std::optional<LiteralMistake> refuse_bad_count(const NodeLiterals& literals)
{
    if (const Cell& count = literals.ports[0]; count.is_number() && count.number() < -1) {
        return LiteralMistake{fmt::format("is given the count {}", count.number()), "write 0 or more, or -1 for ever"};
    }
    return std::nullopt;
}

struct RunOnceNode {
    /// Running until the child has finished.
    NodeStatus result = NodeStatus::Running;

    [[nodiscard]] Flow tick(NodeContext& context) const
    {
        if (result == NodeStatus::Running) {
            return Flow::tick_child();
        }
        return port_value<std::uint32_t>(context, 0) != 0 ? NodeStatus::Skipped : result;
    }

    Flow child_returned(NodeContext& /*context*/, std::uint32_t /*child*/, NodeStatus status)
    {
        result = status == NodeStatus::Skipped ? result : status;
        return status;
    }
};

NodeDefinition& add_relay(NodeList& nodes, std::string name, std::string summary, NodeStatus on_success,
                          NodeStatus on_failure)
{
    NodeDefinition& node = add_built_in(nodes, NodeKind::Decorator, Op::Relay, std::move(name), std::move(summary));
    node.statuses[static_cast<std::size_t>(NodeStatus::Success)] = on_success;
    node.statuses[static_cast<std::size_t>(NodeStatus::Failure)] = on_failure;
    return node;
}

void add_relays(NodeList& nodes)
{
    using enum NodeStatus;
    add_relay(nodes, "Inverter", "Swaps its child's Success and Failure.", Failure, Success).type.rules =
        NodeRules::BehaviorTreeCpp;
    NodeDefinition& inverter = add_relay(
        nodes, "Inverter", "Swaps its child's Success and Failure, and fails without a child.", Failure, Success);
    inverter.type.rules = NodeRules::CreatorEngine;
    inverter.creator_engine_rules = true;
    inverter.min_children = 0;
    inverter.childless = Failure;
    add_relay(nodes, "ForceSuccess", "Succeeds when its child finishes.", Success, Success);
    add_relay(nodes, "ForceFailure", "Fails when its child finishes.", Failure, Failure);
    add_relay(nodes, "KeepRunningUntilFailure", "Returns Running until its child fails.", Running, Failure)
        .statuses[static_cast<std::size_t>(Skipped)] = Running;
    NodeDefinition& subtree = add_built_in(nodes, NodeKind::SubTree, Op::Relay, "SubTree",
                                           "Plays another tree, with a blackboard of its own.");
    subtree.min_children = 0;
    subtree.max_children = 0;
}

} // namespace

void add_decorators(NodeList& nodes)
{
    constexpr NodeKind decorator = NodeKind::Decorator;
    add_relays(nodes);
    add_built_in<decorator, RepeatingNode<NodeStatus::Failure>>(
        nodes, "RetryUntilSuccessful", "Plays its child again after each failure; -1 is for ever.",
        {required_port("num_attempts", FieldType::Int)})
        .validate = refuse_bad_count;
    add_built_in<decorator, RepeatingNode<NodeStatus::Success>>(
        nodes, "Repeat", "Plays its child again after each success; -1 is for ever.",
        {required_port("num_cycles", FieldType::Int)})
        .validate = refuse_bad_count;
    add_built_in<decorator, RunOnceNode>(nodes, "RunOnce",
                                         "Plays its child to its end once, and is then skipped or repeats the result.",
                                         {optional_port("then_skip", FieldType::Bool, "true")})
        .skips = true;
    add_built_in(nodes, NodeKind::Action, Op::Constant, "AlwaysSuccess", "Succeeds.").childless = NodeStatus::Success;
    add_built_in(nodes, NodeKind::Action, Op::Constant, "AlwaysFailure", "Fails.").childless = NodeStatus::Failure;
}

} // namespace creator::ai
