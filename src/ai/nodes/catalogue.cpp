#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

namespace creator {
namespace ai {
namespace {

using NamePair = std::pair<std::string_view, std::string_view>;

constexpr std::array<NamePair, 2> version_3_names{{
    {"SequenceStar", "SequenceWithMemory"},
    {"RetryUntilSuccesful", "RetryUntilSuccessful"},
}};

constexpr std::string_view use_comparison = "use a Precondition, or _skipIf on its child";
constexpr std::array<NamePair, 6> unsupported_nodes{{
    {"BlackboardCheckBool", use_comparison},
    {"BlackboardCheckInt", use_comparison},
    {"BlackboardCheckDouble", use_comparison},
    {"BlackboardCheckString", use_comparison},
    {"ManualSelector", "use a Switch on a key"},
    {"FallbackStar", "use Fallback"},
}};

std::string_view second_of(std::span<const NamePair> pairs, std::string_view first)
{
    const auto found = std::ranges::find(pairs, first, &NamePair::first);
    return found == pairs.end() ? std::string_view() : found->second;
}

NodeList make_built_in_nodes()
{
    NodeList nodes;
    add_composites(nodes);
    add_random_nodes(nodes);
    add_decorators(nodes);
    add_timers(nodes);
    add_blackboard_nodes(nodes);
    add_script_nodes(nodes);
    add_animator_nodes(nodes);
    return nodes;
}

} // namespace

NodeDefinition& add_built_in(NodeList& nodes, NodeKind kind, Op op, std::string name, std::string summary)
{
    NodeDefinition& node = nodes.emplace_back(define_node(std::move(name), kind));
    node.type.summary = std::move(summary);
    node.type.built_in = true;
    node.op = op;
    node.skips = false;
    return node;
}

std::optional<LiteralMistake> refuse_negative(const NodeLiterals& literals)
{
    for (const Cell& literal : literals.ports) {
        if (literal.is_number() && literal.number() < 0) {
            return LiteralMistake{fmt::format("is given the negative number {}", literal.number()), "write 0 or more"};
        }
    }
    return std::nullopt;
}

std::span<const NodeDefinition> built_in_nodes()
{
    static const NodeList nodes = make_built_in_nodes();
    return nodes;
}

const NodeDefinition* find_built_in(std::string_view name, NodeRules rules)
{
    if (const std::string_view newer = second_of(version_3_names, name); !newer.empty()) {
        name = newer;
    }
    const std::span<const NodeDefinition> nodes = built_in_nodes();
    const auto found = std::ranges::find_if(nodes, [&](const NodeDefinition& node) {
        return node.type.name == name && node.type.rules.value_or(rules) == rules;
    });
    return found == nodes.end() ? nullptr : &*found;
}

std::string_view unsupported_node_remedy(std::string_view name)
{
    return second_of(unsupported_nodes, name);
}

} // namespace ai

std::span<const NodeType> built_in_node_types()
{
    static const std::vector<NodeType> types = [] {
        std::vector<NodeType> all;
        std::ranges::transform(ai::built_in_nodes(), std::back_inserter(all), &ai::NodeDefinition::type);
        return all;
    }();
    return types;
}

} // namespace creator
