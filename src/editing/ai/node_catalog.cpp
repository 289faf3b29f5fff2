#include "editing/ai/node_catalog.hpp"

#include "editing/search.hpp"

#include <creator/tree_files.hpp>

#include <algorithm>
#include <array>
#include <limits>

namespace creator::studio::graphs {
namespace {

const NodeType* find_node_type(std::span<const NodeType> types, std::string_view name, NodeRules rules)
{
    const auto found = std::ranges::find_if(
        types, [&](const NodeType& type) { return type.name == name && type.rules.value_or(rules) == rules; });
    return found != types.end() ? &*found : nullptr;
}

PaletteEntry subtree_entry(const std::string& tree, std::string summary)
{
    return {
        .title = tree,
        .group = "Subtrees",
        .summary = std::move(summary),
        .node = {.type = "SubTree", .subtree = tree, .origin = TreeNode::Origin::BuiltIn, .kind = NodeKind::SubTree}};
}

/// A value that a required port can start with, so that a new node plays at once.
std::string first_text_of(const PortInfo& port)
{
    if (port.direction == PortDirection::Input &&
        (port.type.kind == FieldType::Int || port.type.kind == FieldType::Float)) {
        return port.name.find("msec") != std::string::npos ? "1000" : "1";
    }
    return {};
}

} // namespace

std::string_view name_of(NodeKind kind)
{
    constexpr std::array<std::string_view, 6> names{"Action",    "Condition", "Guard",
                                                    "Decorator", "Composite", "Subtree"};
    return names[static_cast<std::size_t>(kind)];
}

NodeCatalog::NodeCatalog(const TreeDescription& file, std::span<const NodeType> registered, NodeRules rules)
    : registered_(registered.begin(), registered.end()), models_(file.models), rules_(rules)
{
    // The game's own nodes come first. One with a dot in its name, such as "Nav.MoveTo", goes under what is before it.
    for (const bool has_family : {false, true}) {
        for (const NodeType& type : registered_) {
            if (const std::size_t dot = type.name.rfind('.'); has_family == (dot != std::string::npos)) {
                offer(type, TreeNode::Origin::Registered, has_family ? type.name.substr(0, dot) : "Scripts");
            }
        }
    }
    for (const NodeKind kind :
         {NodeKind::Composite, NodeKind::Decorator, NodeKind::Guard, NodeKind::Condition, NodeKind::Action}) {
        for (const NodeType& type : built_in_node_types()) {
            if (type.kind == kind && type.rules.value_or(rules) == rules) {
                offer(type, TreeNode::Origin::BuiltIn, std::string(name_of(kind)) + 's');
            }
        }
    }
    for (const NodeType& type : models_) {
        if (type.kind != NodeKind::SubTree && std::ranges::count(palette_, type.name, &PaletteEntry::title) == 0) {
            offer(type, TreeNode::Origin::Any, "Declared in the file");
        }
    }
    for (const TreeDefinition& tree : file.trees) {
        palette_.push_back(subtree_entry(tree.name, "Plays that tree, with a blackboard of its own."));
    }
}

void NodeCatalog::offer(const NodeType& type, TreeNode::Origin origin, std::string group)
{
    TreeNode node{.type = type.name, .origin = origin, .rules = rules_, .kind = type.kind};
    for (const PortInfo& port : type.ports) {
        if (std::string text = first_text_of(port); port.required && !text.empty()) {
            node.ports.push_back({port.name, std::move(text)});
        }
    }
    const auto later = std::ranges::find_if(
        palette_, [&](const PaletteEntry& entry) { return entry.group == group && entry.title > type.name; });
    palette_.insert(later, {type.name, std::move(group), type.summary, std::move(node)});
}

const NodeType* NodeCatalog::type_of(const TreeNode& node) const
{
    if (node.type == "SubTree") {
        return find_node_type(models_, node.subtree, node.rules);
    }
    const NodeType* type = nullptr;
    if (node.origin != TreeNode::Origin::BuiltIn) {
        type = find_node_type(registered_, node.type, node.rules);
    }
    if (type == nullptr && node.origin != TreeNode::Origin::Registered) {
        type = find_node_type(built_in_node_types(), node.type, node.rules);
    }
    return type != nullptr ? type : find_node_type(models_, node.type, node.rules);
}

NodeKind NodeCatalog::kind_of(const TreeNode& node) const
{
    if (node.type == "SubTree") {
        return NodeKind::SubTree;
    }
    const NodeType* type = type_of(node);
    return type != nullptr ? type->kind
                           : node.kind.value_or(node.children.empty() ? NodeKind::Action : NodeKind::Composite);
}

std::size_t NodeCatalog::capacity_of(const TreeNode& node) const
{
    const NodeKind kind = kind_of(node);
    if (kind == NodeKind::Composite) {
        return std::numeric_limits<std::size_t>::max();
    }
    return kind == NodeKind::Guard || kind == NodeKind::Decorator ? 1 : 0;
}

std::vector<PortInfo> NodeCatalog::ports_of(const TreeNode& node) const
{
    const NodeType* type = type_of(node);
    std::vector<PortInfo> ports = type != nullptr ? type->ports : std::vector<PortInfo>();
    const auto add = [&](PortInfo port) {
        if (std::ranges::count(ports, port.name, &PortInfo::name) == 0) {
            ports.push_back(std::move(port));
        }
    };
    if (node.type == "SubTree") {
        add({.name = "_autoremap", .type = FieldType::Bool, .default_text = "false"});
    }
    for (std::size_t number = 1; node.type == "Switch" && number < node.children.size(); ++number) {
        add({.name = "case_" + std::to_string(number), .required = true});
    }
    for (const PortBinding& binding : node.ports) {
        if (!is_node_condition(binding.name)) {
            add({.name = binding.name});
        }
    }
    return ports;
}

std::vector<PaletteEntry> subtrees_elsewhere(const Project& project, const std::filesystem::path& file)
{
    std::vector<PaletteEntry> entries;
    for (const AssetFile& other : project.assets(tree_kind)) {
        if (other.path == file) {
            continue;
        }
        const std::string include = other.path.lexically_relative(file.parent_path()).generic_string();
        for (const std::string& name : tree_names(other.path)) {
            entries.push_back(subtree_entry(name, "Includes " + include + " and plays this tree of it."));
            entries.back().include = include;
        }
    }
    return entries;
}

std::vector<const PaletteEntry*> search_palette(std::span<const PaletteEntry> entries, std::string_view query)
{
    std::vector<const PaletteEntry*> found;
    for (const PaletteEntry& entry : entries) {
        if (matches_search(entry.title + ' ' + entry.group + ' ' + entry.summary, query)) {
            found.push_back(&entry);
        }
    }
    if (!query.empty()) {
        std::ranges::stable_sort(found, {}, [&](const PaletteEntry* entry) {
            const bool is_start = matches_search(entry->title.substr(0, query.size()), query);
            return std::pair(is_start ? 0 : matches_search(entry->title, query) ? 1 : 2, entry->title.size());
        });
    }
    return found;
}

} // namespace creator::studio::graphs
