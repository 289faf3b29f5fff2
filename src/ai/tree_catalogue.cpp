#include "ai/tree_catalogue.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

namespace creator::ai {
namespace {

std::string expected_children(const NodeDefinition& definition)
{
    const std::uint32_t least = definition.min_children;
    const std::uint32_t most = definition.max_children;
    if (most == 1) {
        return "give it one child, such as a Sequence of the others";
    }
    return least == most ? fmt::format("give it {} children", most)
                         : fmt::format("give it from {} to {} children", least, most);
}

void check_weights(NodeSite site, Problems& problems)
{
    const TreeNode& node = *site.node;
    if (node.weights.size() > node.children.size()) {
        problems.warning(
            site,
            fmt::format("{} has {} weights for {} children", describe(node), node.weights.size(), node.children.size()),
            "remove the last weights, which count for nothing");
    }
    if (std::ranges::any_of(node.weights, [](float weight) { return weight < 0; })) {
        problems.warning(site, describe(node) + " has a negative weight, which counts as 0", "write 0 or more");
    }
}

} // namespace

TreeCatalogue::TreeCatalogue(const TreeDescription& description, const NodeRegistry* types, Problems& problems)
    : description_(description), types_(types), problems_(problems)
{
    for (const TreeDefinition& tree : description.trees) {
        if (const auto [first, added] = trees_.emplace(tree.name, &tree); !added) {
            const SourceLocation& other = first->second->where;
            problems.error({&tree},
                           fmt::format("the tree '{}' is also defined at {}:{}", tree.name, other.file, other.line),
                           "rename one of them");
        }
    }
    for (const NodeType& model : description.models) {
        models_.emplace(std::pair(std::string_view(model.name), model.kind == NodeKind::SubTree), &model);
    }
}

const TreeDefinition* TreeCatalogue::main_tree(std::string_view wanted)
{
    const SourceLocation top{description_.file, 1, 1};
    if (const std::string_view name = wanted.empty() ? description_.main : wanted; !name.empty()) {
        const auto found = trees_.find(name);
        if (found == trees_.end()) {
            problems_.error_at(top, fmt::format("there is no tree '{}' to play", name), remedy_for_tree(name));
        }
        return found == trees_.end() ? nullptr : found->second;
    }
    std::set<std::string_view> used;
    for (const TreeDefinition& tree : description_.trees) {
        for (const TreeNode& node : tree.nodes) {
            used.insert(node.subtree.empty() && node.type != tree.name ? node.type : node.subtree);
        }
    }
    const TreeDefinition* fallback = nullptr;
    for (const TreeDefinition& tree : description_.trees) {
        if (!tree.included && (tree.name.empty() || !used.contains(tree.name))) {
            return &tree;
        }
        fallback = fallback == nullptr && !tree.included ? &tree : fallback;
    }
    if (fallback == nullptr) {
        problems_.error_at(top, "the file has no tree of its own to play", "add one, or set main_tree_to_execute");
    }
    return fallback;
}

const TreeDefinition* TreeCatalogue::subtree_of(NodeSite site)
{
    const std::string& name = site.node->type == "SubTree" ? site.node->subtree : site.node->type;
    if (const auto found = trees_.find(name); found != trees_.end()) {
        return found->second;
    }
    problems_.error(
        site,
        fmt::format("{} names no tree of this file, of those it includes or of the project", describe(*site.node)),
        remedy_for_tree(name));
    return nullptr;
}

std::string TreeCatalogue::remedy_for_tree(std::string_view name) const
{
    std::vector<std::string> names;
    names.reserve(trees_.size());
    for (const auto& entry : trees_) {
        names.emplace_back(entry.first);
    }
    const std::optional<std::string> nearest = nearest_name(name, names);
    return nearest ? fmt::format("did you mean '{}'?", *nearest) : "define the tree, or include the file that does";
}

const NodeIndex* TreeCatalogue::nodes_of(const TreeDefinition& tree)
{
    const auto [entry, added] = structures_.try_emplace(&tree);
    if (added) {
        entry->second = check_structure(tree, problems_);
    }
    return entry->second ? &*entry->second : nullptr;
}

const NodeType* TreeCatalogue::find_model(std::string_view name, bool of_subtree) const
{
    const auto found = models_.find({name, of_subtree});
    return found == models_.end() ? nullptr : found->second;
}

TreeCatalogue::NodeMeaning TreeCatalogue::meaning_of(NodeSite site)
{
    const auto [entry, added] = meanings_.try_emplace(site.node);
    if (added) {
        const NodeMeaning meaning = look_up(site);
        if (meaning.definition != nullptr && check_child_count(site, *meaning.definition)) {
            entry->second = meaning;
            check_weights(site, problems_);
        }
    }
    return entry->second;
}

TreeCatalogue::NodeMeaning TreeCatalogue::look_up(NodeSite site)
{
    const TreeNode& node = *site.node;
    if (node.origin != TreeNode::Origin::BuiltIn && types_ != nullptr) {
        if (const NodeDefinition* registered = types_->find(node.type)) {
            return {registered};
        }
    }
    if (types_ == nullptr && node.type == "SubTree" && !node.subtree.empty() && !trees_.contains(node.subtree)) {
        return {&assumed_.emplace_back(define_node(node.subtree, NodeKind::Action)), true};
    }
    if (node.origin != TreeNode::Origin::Registered) {
        if (const NodeDefinition* built_in = find_built_in(node.type, node.rules)) {
            return {built_in};
        }
    }
    // BehaviorTree.CPP also takes a tree's name for a SubTree of it.
    if (node.origin == TreeNode::Origin::Any && !node.kind && node.children.empty() && node.type != site.tree->name &&
        trees_.contains(node.type) && find_model(node.type, false) == nullptr) {
        return {find_built_in("SubTree", node.rules)};
    }
    const bool may_be_registered = node.origin == TreeNode::Origin::Registered ||
                                   (node.origin == TreeNode::Origin::Any && unsupported_node_remedy(node.type).empty());
    if (types_ == nullptr && may_be_registered && !node.type.empty()) {
        return {assume(node), true};
    }
    report_unknown(site);
    return {};
}

const NodeDefinition* TreeCatalogue::assume(const TreeNode& node)
{
    const NodeType* model = find_model(node.type, false);
    const NodeKind by_children = node.children.empty()       ? NodeKind::Action
                                 : node.children.size() == 1 ? NodeKind::Decorator
                                                             : NodeKind::Composite;
    NodeDefinition& definition =
        assumed_.emplace_back(define_node(node.type, node.kind.value_or(model != nullptr ? model->kind : by_children)));
    if (model != nullptr) {
        definition.type.ports = model->ports;
    }
    for (PortInfo& port : definition.type.ports) {
        port.default_text.reset();
    }
    return &definition;
}

void TreeCatalogue::report_unknown(NodeSite site)
{
    const TreeNode& node = *site.node;
    if (node.type.empty()) {
        const bool needs_script =
            node.kind == NodeKind::Action || node.kind == NodeKind::Condition || node.kind == NodeKind::Guard;
        problems_.error(
            site, describe(node) + (needs_script ? " is an action or a condition without a script" : " has no kind"),
            needs_script ? "set its ScriptName" : "name a built-in node or a script");
        return;
    }
    if (const std::string_view remedy = unsupported_node_remedy(node.type);
        !remedy.empty() && node.origin != TreeNode::Origin::Registered) {
        problems_.error(site, fmt::format("{} is a node of BehaviorTree.CPP that is not supported", describe(node)),
                        std::string(remedy));
        return;
    }
    std::vector<std::string> names;
    if (node.origin != TreeNode::Origin::BuiltIn) {
        std::ranges::transform(types_->types(), std::back_inserter(names), &NodeType::name);
    }
    if (node.origin != TreeNode::Origin::Registered) {
        std::ranges::transform(built_in_node_types(), std::back_inserter(names), &NodeType::name);
    }
    const std::optional<std::string> nearest = nearest_name(node.type, names);
    const bool built_in = node.origin == TreeNode::Origin::BuiltIn;
    problems_.error(
        site,
        built_in ? describe(node) + " is of an unknown kind"
                 : fmt::format("{} is unknown: no script or C++ node of that name is registered", describe(node)),
        nearest    ? fmt::format("did you mean '{}'?", *nearest)
        : built_in ? "use a built-in node's name, or set ScriptName"
                   : fmt::format("write a class {} that derives from a node class such as ActionNode", node.type));
}

bool TreeCatalogue::check_child_count(NodeSite site, const NodeDefinition& definition)
{
    const std::size_t count = site.node->children.size();
    if (count >= definition.min_children && count <= definition.max_children) {
        return true;
    }
    if (definition.max_children == 0) {
        problems_.error(site, fmt::format("{} is a leaf, but has children", describe(*site.node)),
                        "put it and them under a Sequence");
    } else {
        problems_.error(site,
                        fmt::format("{} has {} {}", describe(*site.node), count, count == 1 ? "child" : "children"),
                        expected_children(definition));
    }
    return false;
}

} // namespace creator::ai
