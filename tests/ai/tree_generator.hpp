#pragma once

#include <creator/random.hpp>
#include <creator/tree_description.hpp>

#include <set>
#include <string>
#include <utility>

namespace creator::testing {

/// A random tree of the built-in parents and four nodes that the test registers: the action Watched, the condition
/// Coin, the guard CoinGuard and the composite WatchedParent.
class TreeGenerator {
public:
    /// `parents` limits the built-in parents, unless it is empty. Conditions need an Int key called n.
    explicit TreeGenerator(std::uint64_t seed, std::set<std::string> parents = {}, bool with_conditions = false)
        : random_(seed), parents_(std::move(parents)), with_conditions_(with_conditions)
    {
        tree_.name = "Random";
        tree_.root = add_node(0);
    }

    [[nodiscard]] TreeDescription description() const { return {"random.xml", {tree_}}; }

private:
    std::uint32_t add_node(int depth)
    {
        TreeNode node =
            depth > 0 && random_.below(6) < static_cast<std::uint32_t>(depth) ? make_leaf() : make_parent(depth);
        node.id = static_cast<std::uint32_t>(tree_.nodes.size() + 1);
        node.name = std::to_string(node.id);
        for (std::size_t index = 0; with_conditions_ && index < node_conditions.size(); ++index) {
            if (random_.below(12) == 0) {
                const char* test = index == 3 ? "n += 1; n & 7" : "n += 1; (n & 7) == 0";
                node.ports.push_back({std::string(node_conditions[index]), index < 4 ? test : "n += 3"});
            }
        }
        return tree_.nodes.emplace_back(std::move(node)).id;
    }

    TreeNode make_leaf() { return {.type = random_.below(4) == 0 ? "Coin" : "Watched"}; }

    TreeNode make_parent(int depth)
    {
        const std::span<const NodeType> types = built_in_node_types();
        const NodeType own[]{{"CoinGuard", NodeKind::Guard}, {"WatchedParent", NodeKind::Composite}};
        const NodeType* type = &own[random_.below(2)];
        for (bool pick = random_.below(6) != 0; pick;) {
            type = &types[random_.below(static_cast<std::uint32_t>(types.size()))];
            pick = (type->kind != NodeKind::Decorator && type->kind != NodeKind::Composite) ||
                   type->name.starts_with("Switch") || (!parents_.empty() && !parents_.contains(type->name));
        }
        TreeNode node{.type = type->name, .rules = type->rules.value_or(NodeRules::BehaviorTreeCpp)};
        for (std::uint32_t count = type->kind == NodeKind::Composite ? 2 + random_.below(2) : 1; count > 0; --count) {
            node.children.push_back(add_node(depth + 1));
        }
        for (const PortInfo& port : type->ports) {
            const std::uint32_t number = port.name.ends_with("msec")
                                             ? random_.below(400)
                                             : random_.below(port.type.kind == FieldType::Int ? 3 : 2);
            if (port.direction == PortDirection::Input) {
                node.ports.push_back(
                    {port.name, port.type.choices.empty() ? std::to_string(number) : port.type.choices[number].name});
            }
        }
        return node;
    }

    Random random_;
    std::set<std::string> parents_;
    bool with_conditions_;
    TreeDefinition tree_;
};

} // namespace creator::testing
