#include "assets/kinds.hpp"
#include "assets/trees/tree_reading.hpp"

#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator::assets {
namespace {

std::shared_ptr<const TreeDescription> compile_tree_file(AssetLoad& load)
{
    TreeReading reading(&load.project(), load.diagnostics());
    reading.read_file(load.file().path);
    for (const std::filesystem::path& file : reading.included_files()) {
        load.depend_on(file);
    }
    return std::make_shared<TreeDescription>(std::move(reading.description()));
}

std::shared_ptr<const BlackboardDescription> compile_blackboard_file(AssetLoad& load)
{
    const std::optional<Document> document = read_document(load.file().path, load.diagnostics());
    return document ? std::make_shared<BlackboardDescription>(read_blackboard(*document, load.diagnostics())) : nullptr;
}

class ProjectTreeSource final : public TreeSource {
public:
    explicit ProjectTreeSource(std::shared_ptr<Project> project) : project_(std::move(project)) {}

    std::shared_ptr<const TreeDescription> load_tree(const TreeReference& tree, Diagnostics& diagnostics) override
    {
        const std::optional<AssetFile> file = find(AssetKind::Tree, tree, diagnostics);
        return file ? project_->load<TreeDescription>(*file, diagnostics, compile_tree_file) : nullptr;
    }

    std::shared_ptr<const BlackboardDescription> load_blackboard(const TreeReference& blackboard,
                                                                 Diagnostics& diagnostics) override
    {
        const std::optional<AssetFile> file = find(AssetKind::Blackboard, blackboard, diagnostics);
        return file ? project_->load<BlackboardDescription>(*file, diagnostics, compile_blackboard_file) : nullptr;
    }

private:
    /// The GUID decides, as in CreatorEngine. The name serves where the GUID finds no single file.
    std::optional<AssetFile> find(AssetKind kind, const TreeReference& reference, Diagnostics& diagnostics) const
    {
        const std::vector<AssetFile> by_guid =
            is_reference(reference.guid) ? project_->matches(kind, reference.guid) : std::vector<AssetFile>();
        const std::vector<AssetFile> by_name =
            is_reference(reference.name) ? project_->matches(kind, reference.name) : std::vector<AssetFile>();
        if (by_guid.size() != 1) {
            const bool use_name = is_reference(reference.name) && (by_guid.empty() || !by_name.empty());
            return project_->find(kind, use_name ? reference.name : reference.guid, reference.where, diagnostics);
        }
        if (!by_name.empty() && std::ranges::count(by_name, by_guid[0].path, &AssetFile::path) == 0) {
            diagnostics.warning(reference.where,
                                fmt::format("the {} is named '{}', but its GUID is that of {}, which plays",
                                            to_string(kind), reference.name, by_guid[0].path.filename().string()),
                                "remove the GUID to go by the name");
        }
        return by_guid[0];
    }

    std::shared_ptr<Project> project_;
};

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
        text += placed.kind == NodeKind::SubTree && !placed.node->subtree.empty() ? placed.node->subtree
                                                                                  : placed.node->type;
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
        if (!placed.built_in) {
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

} // namespace

void attach_trees(World& world, const std::shared_ptr<Project>& project)
{
    Trees(world).set_source(std::make_shared<ProjectTreeSource>(project));
    on_assets_changed(world, [](World& changed_world, std::span<const AssetFile> files) {
        if (std::ranges::any_of(files, [](const AssetFile& file) {
                return file.kind == AssetKind::Tree || file.kind == AssetKind::Blackboard;
            })) {
            Trees(changed_world).reload();
        }
    });
}

DataNode check_tree(const Document& document, const CheckScope& scope, Diagnostics& diagnostics)
{
    Diagnostics found;
    const TreeDescription description = read_bt_tree(document, scope.project, found);
    return check_description(description, found, scope, diagnostics);
}

DataNode check_xml_tree(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics)
{
    Diagnostics found;
    const TreeDescription description = read_xml_tree(text, scope.project, found);
    return check_description(description, found, scope, diagnostics);
}

DataNode check_blackboard(const Document& document, const CheckScope& /*scope*/, Diagnostics& diagnostics)
{
    const BlackboardDescription board = read_blackboard(document, diagnostics);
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

} // namespace creator::assets
