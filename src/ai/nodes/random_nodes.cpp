#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

struct WeightedSelectorNode {
    static constexpr std::uint16_t no_child = 0xffff;

    /// It stays through an abort, as the place of a .bt Sequence does.
    std::uint16_t running = no_child;

    static float weight(const TreeNode& node, std::size_t child)
    {
        return child < node.weights.size() ? std::max(node.weights[child], 0.0F) : 1;
    }

    [[nodiscard]] Flow tick(NodeContext& context) const
    {
        if (running != no_child) {
            return Flow::tick_child(running);
        }
        const TreeNode& node = context.node();
        const std::uint32_t children = context.child_count();
        double total = 0;
        for (std::uint32_t child = 0; child < children; ++child) {
            total += weight(node, child);
        }
        if (total <= 0) {
            return NodeStatus::Failure;
        }
        // The draw is above 0, so that a child of weight 0 is never taken.
        const double draw = total * (1 - context.world().random().unit());
        std::uint32_t child = 0;
        for (double sum = weight(node, 0); sum < draw && child + 1 < children;) {
            sum += weight(node, ++child);
        }
        return Flow::tick_child(child);
    }

    Flow child_returned(NodeContext& /*context*/, std::uint32_t child, NodeStatus status)
    {
        running = status == NodeStatus::Running ? static_cast<std::uint16_t>(child) : no_child;
        return status;
    }
};

/// A Sequence or a Fallback over its children in a random order. The order is kept as a seed: each child draws a
/// rank from it, and they go by rising rank.
template <NodeStatus goes_on>
struct ShuffledChain {
    std::uint32_t seed = 0;
    std::uint32_t place = 0;

    [[nodiscard]] std::uint64_t rank(std::uint32_t child) const
    {
        return Random((std::uint64_t{seed} << 32) | child).next();
    }

    /// The child of the lowest rank above that of `after`, or `none`.
    [[nodiscard]] std::uint32_t next_child(const NodeContext& context, std::uint32_t after) const
    {
        std::uint32_t best = none;
        for (std::uint32_t child = 0; child < context.child_count(); ++child) {
            if ((after == none || rank(child) > rank(after)) && (best == none || rank(child) < rank(best))) {
                best = child;
            }
        }
        return best;
    }

    void on_start(NodeContext& context)
    {
        seed = static_cast<std::uint32_t>(context.world().random().next());
        place = next_child(context, none);
    }

    [[nodiscard]] Flow tick(NodeContext& /*context*/) const { return Flow::tick_child(place); }

    Flow child_returned(NodeContext& context, std::uint32_t child, NodeStatus status)
    {
        if (status != goes_on && status != NodeStatus::Skipped) {
            return status;
        }
        place = next_child(context, child);
        return place != none ? Flow::tick_child(place) : goes_on;
    }
};

struct ProbabilityNode {
    static Flow tick(NodeContext& context)
    {
        const bool plays =
            context.is_child_running(0) || context.world().random().unit() < port_value<float>(context, 0);
        return plays ? Flow::tick_child() : NodeStatus::Failure;
    }
};

std::optional<LiteralMistake> refuse_improbable(const NodeLiterals& literals)
{
    if (const double chance = literals.ports[0].number(); chance < 0 || chance > 1) {
        return LiteralMistake{fmt::format("has the chance {}", static_cast<float>(chance)),
                              "write a number from 0 to 1"};
    }
    return std::nullopt;
}

} // namespace

void add_random_nodes(NodeList& nodes)
{
    constexpr NodeKind composite = NodeKind::Composite;
    NodeDefinition& weighted = add_built_in<composite, WeightedSelectorNode>(
        nodes, "WeightedSelector", "Plays one child, drawn by weight, and returns its status.");
    weighted.creator_engine_rules = true;
    weighted.min_children = 0;
    add_built_in<composite, ShuffledChain<NodeStatus::Failure>>(
        nodes, "RandomSelector", "Tries its children in a random order until one succeeds.");
    add_built_in<composite, ShuffledChain<NodeStatus::Success>>(
        nodes, "RandomSequence", "Plays its children in a random order until one fails.");
    add_built_in<NodeKind::Decorator, ProbabilityNode>(
        nodes, "Probability", "Plays its child by chance, and else fails.", {required_port("chance", FieldType::Float)})
        .validate = refuse_improbable;
}

} // namespace creator::ai
