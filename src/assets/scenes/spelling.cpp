#include "assets/scenes/spelling.hpp"

#include "assets/scenes/kept_outline.hpp"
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

template <class Visit>
void visit_ids(const DataNode& entity, const Visit& visit)
{
    const auto visit_components = [&](const DataNode& owner) {
        for (const DataNode& component : component_records(&owner)) {
            visit(id_under(component, "m_instanceID"));
        }
    };
    visit(id_under(entity, "m_instanceID"));
    visit_components(entity);
    for (const DataNode& change : overrides_in(entity)) {
        visit(given_id(change));
        visit_components(change);
    }
}

} // namespace

std::uint64_t id_under(const DataNode& record, std::string_view key)
{
    Diagnostics ignored;
    return DataReader({}, ignored).get<std::uint64_t>(record, key, 0);
}

RecordSurvey::RecordSurvey(const Document& document, const Outline& outline)
    : seed(hash_name(std::filesystem::path(document.file).filename().string()))
{
    constexpr auto telling =
        std::to_array<std::string_view>({"Entity", "Transform", "GameObject", "ScriptComponent", "ModuleBehavior"});
    std::set<std::string_view> types;
    const auto note_type = [&](const DataNode& record) {
        if (const auto type = std::ranges::find(telling, record_type(record)); type != telling.end()) {
            types.insert(*type);
        }
    };
    const auto note_id = [this](std::uint64_t id) {
        if (id >= least_new_id) {
            ids.push_back(id);
        }
        seed = seed * 31 + id;
    };
    note_id(id_under(document.root, "m_instanceID"));
    for (const Outline::Record& entity : outline.records) {
        if (entity.node != nullptr) {
            visit_ids(*entity.node, note_id);
            note_type(*entity.node);
        }
        for (const DataNode& component : component_records(entity.node)) {
            note_type(component);
            if (const DataNode* uuid = component.find("m_typeUUID")) {
                type_uuids[std::string(record_type(component))] = uuid->text;
            }
        }
    }
    std::ranges::sort(ids);
    is_later = outline.list_key == later_scene_list_key || types.contains("Entity") || types.contains("Transform");
    has_old_scripts = !is_later && !types.contains("ScriptComponent") &&
                      (types.contains("ModuleBehavior") || types.contains("GameObject"));
}

void RecordSurvey::note_later(const DataNode& entity)
{
    visit_ids(entity, [this](std::uint64_t id) { later_ids.insert(id); });
}

RecordFactory::RecordFactory(const Document& document, const Outline& outline)
{
    KeptOutline::State* kept = KeptOutline::State::of(document);
    survey_ = kept != nullptr && kept->survey ? kept->survey : std::make_shared<RecordSurvey>(document, outline);
    if (kept != nullptr) {
        kept->survey = survey_;
    }
}

std::uint64_t RecordFactory::unused_id()
{
    // Ids are scattered, so that two files seldom share one, and large, so that they stand out from other numbers.
    std::uint64_t id = 0;
    do {
        survey_->seed = survey_->seed * 6364136223846793005U + 1442695040888963407U;
        id = survey_->seed >> 32;
    } while (id < least_new_id || std::ranges::binary_search(survey_->ids, id) ||
             !survey_->later_ids.insert(id).second);
    return id;
}

DataNode RecordFactory::record(std::string_view type, std::string_view name)
{
    DataNode node;
    node.entry(type).set(file_type_id(type, survey_->is_later));
    node.entry("m_name").set(name);
    node.entry("m_isEnabled").set(true);
    node.entry("m_instanceID").set(unused_id());
    return node;
}

DataNode RecordFactory::entity(std::string_view name)
{
    DataNode node = record(survey_->is_later ? "Entity" : "GameObject", name);
    if (!survey_->is_later) {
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
    const std::string_view key = !script ? type : survey_->has_old_scripts ? "ModuleBehavior" : "ScriptComponent";
    DataNode node = record(key, script && survey_->has_old_scripts ? type : key);
    if (const auto uuid = survey_->type_uuids.find(key); uuid != survey_->type_uuids.end()) {
        node.entry("m_typeUUID").set(uuid->second);
    }
    node.entry("m_FileID").set(nil_guid);
    if (script && survey_->has_old_scripts) {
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
    DataNode& node = survey_->is_later
                         ? entity.entry("m_components").append(component("Transform", TypeKind::Component))
                         : entity.entry("m_transform");
    node.entry("position").set(Vec4(0, 0, 0, 1));
    node.entry("rotation").set(Vec4(0, 0, 0, 1));
    node.entry("scale").set(Vec4(1, 1, 1, 0));
    node.entry("m_parentID").set(0);
    return node;
}

void RecordFactory::respell(DataNode& entity)
{
    const std::string_view own = survey_->is_later ? "Entity" : "GameObject";
    if (record_type(entity) != (survey_->is_later ? "GameObject" : "Entity")) {
        return;
    }
    entity.children[0].key = own;
    entity.children[0].set(file_type_id(own, survey_->is_later));
    const DataNode* found = find_transform(entity);
    const DataNode transform = found != nullptr ? *found : DataNode();
    entity.erase("m_transform");
    std::vector<DataNode>& components = entity.entry("m_components").children;
    std::erase_if(components, [](const DataNode& component) { return record_type(component) == "Transform"; });
    for (DataNode& component : components) {
        if (!record_type(component).empty()) {
            component.children[0].set(file_type_id(record_type(component), survey_->is_later));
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
