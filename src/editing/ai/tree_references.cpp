#include "editing/ai/tree_references.hpp"

#include <creator/authoring/records.hpp>
#include <creator/tree_files.hpp>

namespace creator::studio::graphs {
namespace {

std::optional<std::filesystem::path> referenced_asset(const Project& project, AssetKind kind, const DataNode& record,
                                                      const char* guid_key, const char* name_key)
{
    for (const char* key : {guid_key, name_key}) {
        if (const auto reference = value_of<std::string>(record, key); is_reference(reference)) {
            if (const std::vector<AssetFile> found = project.matches(kind, reference); found.size() == 1) {
                return found.front().path;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> paired_blackboard(const Project& project, const std::filesystem::path& tree,
                                                       const DataNode& node)
{
    if (node.find("BehaviorTreeComponent") != nullptr) {
        return tree_named_by(project, node) == tree
                   ? referenced_asset(project, blackboard_kind, node, "m_BlackBoardGuid", "blackBoardName")
                   : std::nullopt;
    }
    for (const DataNode& child : node.children) {
        if (auto found = paired_blackboard(project, tree, child)) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<std::filesystem::path> paired_blackboard(const Project& project, const std::filesystem::path& tree,
                                                       const AssetFile& user)
{
    Diagnostics ignored;
    const std::optional<TextFile> text = read_text(user.path, ignored);
    if (!text || text->text.find("BehaviorTreeComponent") == std::string::npos) {
        return std::nullopt;
    }
    const std::optional<Document> document = parse_document(*text, Syntax::Yaml, ignored);
    return document ? paired_blackboard(project, tree, document->root) : std::nullopt;
}

} // namespace

std::optional<std::filesystem::path> tree_named_by(const Project& project, const DataNode& record)
{
    return referenced_asset(project, tree_kind, record, "m_BehaviorTreeGuid", "name");
}

std::optional<std::filesystem::path> blackboard_for(const Project& project, const std::filesystem::path& tree,
                                                    const OpenAsset* scene)
{
    if (scene != nullptr) {
        if (auto found = paired_blackboard(project, tree, scene->document().root)) {
            return found;
        }
    }
    for (const AssetKind& kind : {AssetKind::Prefab, AssetKind::Scene}) {
        for (const AssetFile& user : project.assets(kind)) {
            if (auto found = paired_blackboard(project, tree, user)) {
                return found;
            }
        }
    }
    const std::vector<AssetFile> namesakes = project.matches(blackboard_kind, tree.stem().string());
    return namesakes.size() == 1 ? std::optional(namesakes.front().path) : std::nullopt;
}

void keep_guids_with_names(Workspace& workspace)
{
    workspace.on_text_stored([&project = workspace.project()](DataNode& record, std::string_view field) {
        const bool is_tree = field == "name";
        DataNode* guid = record.find(is_tree ? "m_BehaviorTreeGuid" : "m_BlackBoardGuid");
        if (guid != nullptr && (is_tree || field == "blackBoardName")) {
            const std::vector<AssetFile> files =
                project.matches(is_tree ? tree_kind : blackboard_kind, value_of<std::string>(record, field));
            guid->set(files.size() == 1 ? files.front().guid : "00000000-0000-0000-0000-000000000000");
        }
    });
}

} // namespace creator::studio::graphs
