#include "ai/files/spellings.hpp"
#include "ai/files/tree_reading.hpp"
#include "ai/node_definition.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::ai {
namespace {

/// The names that stand for a script of some kind.
std::optional<NodeKind> script_kind_of(std::string_view name)
{
    const std::span names = std::span(bt_kind_names).first(static_cast<std::size_t>(NodeKind::SubTree));
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<NodeKind>(found - names.begin()));
}

std::optional<std::string> nearest_built_in(std::string_view name)
{
    std::vector<std::string> names;
    for (const NodeType& type : built_in_node_types()) {
        names.push_back(type.name);
    }
    return nearest_name(name, names, 2);
}

void read_bt_kind(const DataReader& reader, const DataNode& record, TreeNode& node)
{
    std::string name = reader.get(record, "Name", std::string());
    name = name == "RootSequence" ? "Sequence" : name;
    node.type = reader.get(record, "ScriptName", std::string());
    node.origin = node.type.empty() ? TreeNode::Origin::BuiltIn : TreeNode::Origin::Registered;
    if (node.type.empty() && !script_kind_of(name) && ai::find_built_in(name, node.rules) == nullptr) {
        if (const auto number = reader.get(record, "Type", std::int64_t{-1});
            number >= 2 && number < std::ssize(bt_type_names)) {
            node.name = std::exchange(name, bt_type_names.at(static_cast<std::size_t>(number)));
            if (const std::optional<std::string> meant = nearest_built_in(node.name); meant && *meant != name) {
                reader.diagnostics().warning(
                    reader.locate(record),
                    fmt::format("'{}' is no kind of node, so its Type makes it a {}", node.name, name),
                    fmt::format("did you mean '{}'?", *meant));
            }
        }
    }
    node.kind = script_kind_of(name);
    if (node.type.empty() && !node.kind) {
        node.type = name;
    }
}

NodeRules read_bt_rules(const DataReader& reader, const DataNode& record)
{
    const std::string rules = reader.get(record, "Rules", std::string("CreatorEngine"));
    if (rules != "CreatorEngine" && rules != "BehaviorTreeCpp") {
        reader.diagnostics().error(reader.locate(*record.find("Rules")), fmt::format("'Rules' is '{}'", rules),
                                   "write CreatorEngine or BehaviorTreeCpp");
    }
    return rules == "BehaviorTreeCpp" ? NodeRules::BehaviorTreeCpp : NodeRules::CreatorEngine;
}

/// YAML reads an unquoted {key} as a map, and a vector may be a map or a list of its parts.
std::string read_port_text(const DataReader& reader, const DataNode& port)
{
    if (port.kind == DataNode::Kind::Map && port.children.size() == 1 &&
        port.children[0].kind == DataNode::Kind::Null) {
        return "{" + port.children[0].key + "}";
    }
    std::string text = port.kind == DataNode::Kind::Scalar ? port.text : "";
    for (const DataNode& part : port.children) {
        std::string value;
        reader.read(part, value);
        text += (&part == port.children.data() ? "" : ";") + value;
    }
    return text;
}

void read_bt_ports(const DataReader& reader, const DataNode& record, TreeNode& node)
{
    if (const DataNode* ports = record.find("Ports"); ports != nullptr && ports->kind == DataNode::Kind::Map) {
        for (const DataNode& port : ports->children) {
            node.ports.push_back({port.key, read_port_text(reader, port)});
            if (is_script_port(port.key) && port.line != 0) {
                node.ports.back().where = reader.locate(port);
                node.ports.back().where.column += port.style == DataNode::Style::Quoted ? 1 : 0;
            }
        }
    } else if (ports != nullptr && ports->kind != DataNode::Kind::Null) {
        reader.diagnostics().error(reader.locate(*ports), "'Ports' is no map", "write it as {msec: 300}");
    }
    const bool has_policy =
        node.origin == TreeNode::Origin::BuiltIn && node.type == "Parallel" && node.rules == NodeRules::CreatorEngine;
    if (const auto policy = has_policy ? reader.get(record, "Policy", std::int64_t{0}) : 0; policy == 1) {
        node.ports.push_back({"policy", "1"});
    } else if (policy != 0) {
        reader.diagnostics().warning(
            reader.locate(*record.find("Policy")),
            fmt::format("the Policy of node {} (Parallel) is {}, and counts as 0", node.id, policy),
            "write 0 if all children must succeed, or 1 if one must");
    }
}

void read_bt_children(const DataReader& reader, const DataNode& record, TreeNode& node)
{
    for (const DataNode& child : reader.list(record, "Children")) {
        reader.read(child, node.children.emplace_back());
    }
    if (node.type != "WeightedSelector") {
        return;
    }
    for (const DataNode& weight : reader.list(record, "ChildWeights")) {
        reader.read(weight, node.weights.emplace_back(1.0F));
    }
}

TreeNode read_bt_node(const DataReader& reader, const DataNode& record)
{
    warn_of_misspelt_keys(reader, record,
                          {"ID", "Type", "Name", "ParentID", "IsRoot", "HasScript", "ScriptName", "Policy", "Children",
                           "ChildWeights", "Position", "Label", "Ports", "Rules", "Tree"});
    TreeNode node{.id = reader.get(record, "ID", std::uint32_t{0}),
                  .rules = read_bt_rules(reader, record),
                  .where = reader.locate(record)};
    read_bt_kind(reader, record, node);
    node.name = reader.get(record, "Label", node.name);
    node.subtree = reader.get(record, "Tree", std::string());
    read_bt_ports(reader, record, node);
    read_bt_children(reader, record, node);
    if (const DataNode* position = record.find("Position");
        position != nullptr && position->kind == DataNode::Kind::Map) {
        reader.read(*position, node.position.emplace(0.0F));
    }
    return node;
}

} // namespace

void add_bt_tree(const Document& document, TreeReading& reading)
{
    const DataReader reader(document.file, reading.diagnostics());
    TreeDefinition tree{
        .name = stem_of_file(document.file), .where = {document.file, 1, 1}, .included = reading.is_included()};
    warn_of_misspelt_keys(reader, document.root, {"NodeList", "Includes", "m_formatVersion"});
    for (const DataNode& record : reader.list(document.root, "NodeList")) {
        if (record.kind != DataNode::Kind::Map) {
            reading.diagnostics().error(reader.locate(record), "this item of NodeList is no node",
                                        "write a map with ID and Name");
            continue;
        }
        const TreeNode& node = tree.nodes.emplace_back(read_bt_node(reader, record));
        if (reader.get(record, "IsRoot", false)) {
            if (tree.root != 0) {
                reading.diagnostics().warning(
                    node.where,
                    fmt::format("nodes {} and {} are both roots, and the last one plays", tree.root, node.id),
                    "set IsRoot on one node");
            }
            tree.root = node.id;
        }
    }
    reading.description().trees.push_back(std::move(tree));
    for (const DataNode& file : reader.list(document.root, "Includes")) {
        if (std::string relative; reader.read(file, relative)) {
            reading.include(relative, reader.locate(file));
        }
    }
}

} // namespace creator::ai
