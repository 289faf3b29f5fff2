#include "studio/graphs/model/blackboard_document.hpp"

#include "studio/graphs/model/records.hpp"

#include <creator/tree_files.hpp>

#include <algorithm>
#include <array>
#include <type_traits>

namespace creator::studio::graphs {
namespace {

/// By `Value::index`.
constexpr std::array<const char*, 8> board_value_keys{"",          "BoolValue", "IntValue", "FloatValue", "StringValue",
                                                      "Vec2Value", "Vec3Value", "Vec4Value"};

void store_board_value(DataNode& record, const Value& value)
{
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (requires { record.set(held); }) {
                record.entry(board_value_keys[value.index()]).set(held);
            }
        },
        value);
}

/// The list is under the file's stem. A renamed file has it under another key, which this mends.
DataNode& board_entries(DataNode& root, const std::string& stem)
{
    const auto other = std::ranges::find(root.children, DataNode::Kind::List, &DataNode::kind);
    if (root.find(stem) == nullptr && other != root.children.end()) {
        other->key = stem;
    }
    return root.entry(stem);
}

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

BlackboardDocument::BlackboardDocument(Documents& documents, OpenAsset& asset) : documents_(&documents), asset_(&asset)
{
    refresh();
}

void BlackboardDocument::refresh()
{
    if (asset_revision_ != asset_->revision()) {
        asset_revision_ = asset_->revision();
        problems_ = {};
        description_ = std::make_shared<const BlackboardDescription>(read_blackboard(asset_->document(), problems_));
    }
}

bool BlackboardDocument::has(std::string_view key) const
{
    return std::ranges::count(description_->entries, key, &BlackboardDescription::Entry::key) != 0;
}

bool BlackboardDocument::edit(std::string label, const std::function<void(DataNode&)>& change, bool merge)
{
    const auto perform = [&](Document& document) {
        change(board_entries(document.root, asset_->path().stem().string()));
    };
    const bool changed = documents_->edit(*asset_, std::move(label), perform, {.merge = merge});
    refresh();
    return changed;
}

bool BlackboardDocument::edit_entry(std::string label, std::string_view key,
                                    const std::function<void(DataNode&, std::size_t)>& change, bool merge)
{
    const auto find_and_change = [&](DataNode& list) {
        const auto found =
            std::ranges::find(list.children, key, [](auto& entry) { return value_of<std::string>(entry, "key"); });
        if (found != list.children.end()) {
            change(list, static_cast<std::size_t>(found - list.children.begin()));
        }
    };
    return has(key) && edit(std::move(label), find_and_change, merge);
}

bool BlackboardDocument::add(const std::string& key, ValueType type)
{
    DataNode entry;
    entry.entry("key").set(unused_name(key, [&](const std::string& name) { return name.empty() || has(name); }));
    DataNode& record = entry.entry("value");
    record.entry("Type").set(static_cast<std::int32_t>(type));
    for (const Value& zero : {Value(false), Value(0), Value(0.0F), Value(std::string()), Value(Vec2(0.0F)),
                              Value(Vec3(0.0F)), Value(Vec4(0.0F))}) {
        store_board_value(record, zero);
    }
    return edit("Add key", [&](DataNode& list) { list.append(std::move(entry)); });
}

bool BlackboardDocument::remove(std::string_view key)
{
    return edit_entry("Delete key", key, remove_item);
}

bool BlackboardDocument::rename(std::string_view key, const std::string& name)
{
    if (has(name)) {
        Diagnostics refusal;
        refusal.warning({asset_->path().string()}, "there is a key '" + name + "' already", "choose another name");
        documents_->report(refusal);
        return false;
    }
    return !name.empty() && edit_entry("Rename key", key, [&](DataNode& list, std::size_t index) {
        list.children[index].entry("key").set(name);
    });
}

bool BlackboardDocument::shift(std::string_view key, bool later)
{
    return edit_entry("Move key", key, [&](DataNode& list, std::size_t index) {
        move_item(list, index, later ? index + 1 : std::max<std::size_t>(index, 1) - 1);
    });
}

bool BlackboardDocument::set_type(std::string_view key, ValueType type)
{
    return edit_entry("Set key type", key, [&](DataNode& list, std::size_t index) {
        list.children[index].entry("value").entry("Type").set(static_cast<std::int32_t>(type));
    });
}

bool BlackboardDocument::set_value(std::string_view key, const Value& value)
{
    const auto change = [&](DataNode& list, std::size_t index) {
        store_board_value(list.children[index].entry("value"), value);
    };
    return edit_entry("Set " + std::string(key), key, change, true);
}

std::string new_blackboard_text(const std::string& stem)
{
    Document document;
    document.root.entry(stem).set(DataNode::list());
    return write_document(document);
}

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

} // namespace creator::studio::graphs
