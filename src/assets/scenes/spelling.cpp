#include "assets/scenes/spelling.hpp"

#include "assets/scenes/prefab_reader.hpp"

#include <creator/name.hpp>
#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace creator::assets {
namespace {

constexpr std::string_view nil_guid = "00000000-0000-0000-0000-000000000000";
constexpr std::uint64_t least_new_id = 1U << 24;

/// An old id is MSVC's hash of the class, folded to 32 bits.
std::uint64_t file_type_id(std::string_view type, bool later)
{
    const std::uint64_t hash = hash_name(later ? std::string(type) : fmt::format("?AV{}@@", type));
    return later ? hash : (hash ^ hash >> 32) & 0xFFFFFFFF;
}

const std::vector<DataNode>& component_records(const DataNode* entity)
{
    static const std::vector<DataNode> none;
    const DataNode* list = entity != nullptr ? entity->find("m_components") : nullptr;
    return list != nullptr ? list->children : none;
}

} // namespace

std::uint64_t id_under(const DataNode& record, std::string_view key)
{
    Diagnostics ignored;
    return DataReader({}, ignored).get<std::uint64_t>(record, key, 0);
}

RecordFactory::RecordFactory(const Document& document, const Outline& outline) : outline_(&outline)
{
    constexpr auto telling =
        std::to_array<std::string_view>({"Entity", "Transform", "GameObject", "ScriptComponent", "ModuleBehavior"});
    std::set<std::string_view> types;
    const auto note_type = [&](const DataNode& record) {
        if (const auto type = std::ranges::find(telling, record_type(record)); type != telling.end()) {
            types.insert(*type);
        }
    };
    seed_ = hash_name(std::filesystem::path(document.file).filename().string());
    note_id(id_under(document.root, "m_instanceID"));
    for (const Outline::Record& entity : outline.records) {
        if (entity.node != nullptr) {
            note_id(id_under(*entity.node, "m_instanceID"));
            note_type(*entity.node);
            for (const DataNode& component : component_records(entity.node)) {
                note_id(id_under(component, "m_instanceID"));
                note_type(component);
            }
            for (const DataNode& change : overrides_in(*entity.node)) {
                note_id(given_id(change));
                for (const DataNode& component : component_records(&change)) {
                    note_id(id_under(component, "m_instanceID"));
                }
            }
        }
    }
    std::ranges::sort(ids_);
    later_ = outline.list_key == later_scene_list_key || types.contains("Entity") || types.contains("Transform");
    old_scripts_ = !later_ && !types.contains("ScriptComponent") &&
                   (types.contains("ModuleBehavior") || types.contains("GameObject"));
}

void RecordFactory::note_id(std::uint64_t id)
{
    if (id >= least_new_id) {
        ids_.push_back(id);
    }
    seed_ = seed_ * 31 + id;
}

std::uint64_t RecordFactory::unused_id()
{
    // Ids are scattered, so that two files seldom share one, and large, so that they stand out from other numbers.
    std::uint64_t id = 0;
    do {
        seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
        id = seed_ >> 32;
    } while (id < least_new_id || std::ranges::binary_search(ids_, id) || !given_ids_.insert(id).second);
    return id;
}

DataNode RecordFactory::record(std::string_view type, std::string_view name)
{
    DataNode node;
    node.entry(type).set(file_type_id(type, later_));
    node.entry("m_name").set(name);
    node.entry("m_isEnabled").set(true);
    node.entry("m_instanceID").set(unused_id());
    return node;
}

DataNode RecordFactory::entity(std::string_view name)
{
    DataNode node = record(later_ ? "Entity" : "GameObject", name);
    if (!later_) {
        transform_of(node);
    }
    for (const char* key : {"m_index", "m_parentIndex", "m_rootIndex"}) {
        node.entry(key).set(0);
    }
    node.entry("m_childrenIndices");
    node.entry("m_tag").set("Untagged");
    node.entry("m_layer").set("Default");
    node.entry("m_components");
    transform_of(node);
    return node;
}

DataNode RecordFactory::component(std::string_view type, TypeKind kind)
{
    const bool script = kind == TypeKind::Script;
    const std::string_view key = !script ? type : old_scripts_ ? "ModuleBehavior" : "ScriptComponent";
    DataNode node = record(key, script && old_scripts_ ? type : key);
    // No rule gives a type's UUID, so it can only come from another record.
    for (const Outline::Record& entity : outline_->records) {
        for (const DataNode& other : component_records(entity.node)) {
            if (const DataNode* uuid = record_type(other) == key ? other.find("m_typeUUID") : nullptr) {
                node.entry("m_typeUUID").set(uuid->text);
            }
        }
    }
    node.entry("m_FileID").set(nil_guid);
    if (script && old_scripts_) {
        node.entry("m_scriptGuid").set(guid_of_file_name(fmt::format("{}.cpp", type)));
    } else if (script) {
        node.entry("m_scriptType").set(type);
        node.entry("m_fieldData");
    }
    return node;
}

DataNode& RecordFactory::transform_of(DataNode& entity)
{
    if (const DataNode* found = find_transform(entity)) {
        return const_cast<DataNode&>(*found);
    }
    entity.style = DataNode::Style::Plain;
    DataNode& node = later_ ? entity.entry("m_components").append(component("Transform", TypeKind::Component))
                            : entity.entry("m_transform");
    node.entry("position").set(Vec4(0, 0, 0, 1));
    node.entry("rotation").set(Vec4(0, 0, 0, 1));
    node.entry("scale").set(Vec4(1, 1, 1, 0));
    node.entry("m_parentID").set(0);
    return node;
}

void RecordFactory::respell(DataNode& entity)
{
    const std::string_view own = later_ ? "Entity" : "GameObject";
    if (record_type(entity) != (later_ ? "GameObject" : "Entity")) {
        return;
    }
    entity.children[0].key = own;
    entity.children[0].set(file_type_id(own, later_));
    const DataNode* found = find_transform(entity);
    const DataNode transform = found != nullptr ? *found : DataNode();
    entity.erase("m_transform");
    std::vector<DataNode>& components = entity.entry("m_components").children;
    std::erase_if(components, [](const DataNode& component) { return record_type(component) == "Transform"; });
    for (DataNode& component : components) {
        if (!record_type(component).empty()) {
            component.children[0].set(file_type_id(record_type(component), later_));
        }
    }
    if (transform.find("eulerAngles") != nullptr) {
        transform_of(entity).erase("rotation");
    }
    for (const char* part : {"position", "rotation", "eulerAngles", "scale"}) {
        if (const DataNode* value = transform.find(part)) {
            transform_of(entity).entry(part).set(*value);
        }
    }
}

} // namespace creator::assets
