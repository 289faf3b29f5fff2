#include "ai/files/tree_reading.hpp"
#include "ai/files/xml_file.hpp"

#include <creator/project.hpp>
#include <creator/tree_files.hpp>
#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator {
namespace ai {
namespace {

/// Subtrees appear by name, without their nodes.
std::string outline_of(std::span<const PlacedNode> nodes)
{
    std::string text;
    std::vector<std::uint32_t> open;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        const PlacedNode& placed = nodes[i];
        if (placed.tree != nodes[0].tree) {
            continue;
        }
        for (; !open.empty() && open.back() != placed.parent; open.pop_back()) {
            text += ')';
        }
        text += i == 0 || i == placed.parent + 1 ? "" : ",";
        text +=
            placed.node->type == "SubTree" && !placed.node->subtree.empty() ? placed.node->subtree : placed.node->type;
        if (!placed.node->children.empty()) {
            text += '(';
            open.push_back(i);
        }
    }
    return text.append(open.size(), ')');
}

DataNode tree_facts(const TreeDescription& description, std::span<const PlacedNode> nodes)
{
    std::uint64_t written = 0;
    for (const TreeDefinition& tree : description.trees) {
        written += tree.included ? 0 : tree.nodes.size();
    }
    std::set<const TreeNode*> reachable;
    std::set<std::string_view> scripts;
    for (const PlacedNode& placed : nodes) {
        if (!placed.tree->included) {
            reachable.insert(placed.node);
        }
        if (!placed.built_in && placed.node->subtree.empty()) {
            scripts.insert(placed.node->type);
        }
    }
    DataNode facts = DataNode::map();
    facts.entry("nodes").set(written);
    facts.entry("reachable").set(std::uint64_t{reachable.size()});
    facts.entry("scripts").set(DataNode::list());
    for (const std::string_view script : scripts) {
        facts.entry("scripts").append(DataNode::of(script));
    }
    facts.entry("outline").set(std::string_view(outline_of(nodes)));
    if (!description.models.empty()) {
        facts.entry("models").set(std::uint64_t{description.models.size()});
    }
    return facts;
}

/// `found` holds what reading the file gave.
DataNode check_description(const TreeDescription& description, const Diagnostics& found, const CheckScope& scope,
                           Diagnostics& diagnostics)
{
    diagnostics.append(found);
    const bool has_own_tree =
        !description.main.empty() || std::ranges::count(description.trees, false, &TreeDefinition::included) != 0;
    const bool is_library = !has_own_tree && (!description.models.empty() || !description.trees.empty());
    if (is_library || (found.has_errors() && description.trees.empty())) {
        return tree_facts(description, {});
    }
    const std::vector<NodeType> types =
        scope.world != nullptr ? Trees(*scope.world).node_types() : std::vector<NodeType>();
    TreeCheckOptions options;
    if (scope.world != nullptr) {
        options.types = types;
    }
    const TreeCheck check = creator::check_tree(description, options);
    diagnostics.append(check.diagnostics());
    return tree_facts(description, check.nodes);
}

DataNode check_tree_file(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    Diagnostics found;
    TreeReading reading(scope.project, found);
    if (lower_extension(text.file) == ".xml") {
        reading.read_xml(text);
    } else if (const std::optional<Document> document = parse_document(text, Syntax::Yaml, diagnostics)) {
        reading.read_bt(*document);
    } else {
        return {};
    }
    reading.find_subtrees(scope.world != nullptr ? &scope.world->resource<TreeIndex>() : nullptr);
    return check_description(reading.description(), found, scope, diagnostics);
}

std::optional<std::string> format_tree_file(const TextFile& text, Diagnostics& diagnostics)
{
    return (lower_extension(text.file) == ".xml" ? format_xml_tree : format_document)(text, diagnostics);
}

bool is_tree_file(const TextFile& start)
{
    if (lower_extension(start.file) != ".xml") {
        return true;
    }
    // After a mistake, the document holds what came before it.
    pugi::xml_document document;
    document.load_buffer(start.text.data(), start.text.size(), pugi::parse_minimal, pugi::encoding_utf8);
    const pugi::xml_node root = document.child("root");
    return root.attribute("BTCPP_format") || root.child("BehaviorTree") || root.child("TreeNodesModel") ||
           root.child("include").attribute("path");
}

DataNode check_blackboard_file(const TextFile& text, const CheckScope& /*scope*/, Diagnostics& diagnostics)
{
    const std::optional<Document> document = parse_document(text, Syntax::Yaml, diagnostics);
    if (!document) {
        return {};
    }
    const BlackboardDescription board = read_blackboard(*document, diagnostics);
    DataNode types = DataNode::map();
    for (const BlackboardDescription::Entry& entry : board.entries) {
        DataNode& type = types.children.emplace_back(
            DataNode::of(entry.type == ValueType::Entity ? "GameObject" : to_string(entry.type)));
        type.key = entry.key;
    }
    DataNode facts = DataNode::map();
    facts.entry("entries").set(std::uint64_t{board.entries.size()});
    facts.entry("types").set(std::move(types));
    return facts;
}

std::vector<std::filesystem::path> files_named_by_tree(const AssetFile& file, World& world,
                                                       Diagnostics& /*diagnostics*/)
{
    Diagnostics left_to_check;
    TreeReading reading(attached_project(world).get(), left_to_check);
    reading.read_file(file.path);
    return reading.included_files();
}

} // namespace
} // namespace ai

// Whether a tree can be used is known only once a world has built it from its nodes, so the note says less.
constinit const AssetKind tree_kind{.name = "tree",
                                    .extensions = ".bt .xml",
                                    .check = ai::check_tree_file,
                                    .format = ai::format_tree_file,
                                    .recognises = ai::is_tree_file,
                                    .reread_note = "read this tree again",
                                    .named_files = ai::files_named_by_tree,
                                    .document_extensions = ".bt"};
constinit const AssetKind blackboard_kind{
    .name = "blackboard", .extensions = ".blackboard", .check = ai::check_blackboard_file};

} // namespace creator
