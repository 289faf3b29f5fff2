#include "assets/scenes/prefab_reader.hpp"

#include "assets/scenes/field_data.hpp"
#include "assets/scenes/outline.hpp"

#include <creator/scene_document.hpp>
#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <unordered_map>
#include <unordered_set>

namespace creator::assets {
namespace {

// What is read here, or is CreatorEngine's bookkeeping. All other keys are kept for the host.
constexpr auto known_entity_keys = std::to_array<std::string_view>({"GameObject",
                                                                    "Entity",
                                                                    "m_name",
                                                                    "m_tag",
                                                                    "m_layer",
                                                                    "m_instanceID",
                                                                    "m_isEnabled",
                                                                    "m_selfEnabled",
                                                                    "m_transform",
                                                                    "m_components",
                                                                    "children",
                                                                    "m_index",
                                                                    "m_parentIndex",
                                                                    "m_childrenIndices",
                                                                    "m_rootIndex",
                                                                    "m_prefabFileGuid",
                                                                    "m_prefabOverrides",
                                                                    "m_gameObjectType",
                                                                    "m_typeUUID",
                                                                    source_key,
                                                                    overrides_key,
                                                                    below_key});
constexpr auto known_file_keys = std::to_array<std::string_view>(
    {prefab_list_key, old_scene_list_key, later_scene_list_key, persistent_list_key, "m_formatVersion", "m_name",
     "m_sceneName", "m_instanceID", "m_isEnabled", "m_fileGuid", "m_buildIndex"});

/// Null if there are none. Those that look like a slip for a known key get a warning.
DataNode keys_other_than(std::span<const std::string_view> known, const DataNode& map, const DataReader& reader)
{
    warn_of_misspelt_keys(reader, map, known);
    DataNode rest{.line = map.line, .column = map.column};
    for (const DataNode& child : map.children) {
        if (std::ranges::find(known, child.key) == known.end()) {
            rest.kind = DataNode::Kind::Map;
            rest.children.push_back(child);
        }
    }
    return rest;
}

void check_transform_keys(const DataNode& transform, const DataReader& reader)
{
    for (const DataNode& entry : transform.children) {
        // CreatorEngine's bookkeeping starts with m_, and a later file's record with its type.
        const bool is_known = entry.key == "position" || entry.key == "rotation" || entry.key == "scale" ||
                              entry.key == "eulerAngles" || entry.key == "Transform" ||
                              transform.kind != DataNode::Kind::Map;
        if (!is_known &&
            !warn_if_misspelt(reader, entry,
                              std::array<std::string, 4>{"position", "rotation", "eulerAngles", "scale"}) &&
            !entry.key.starts_with("m_")) {
            reader.diagnostics().warning(reader.locate(entry), fmt::format("nothing reads the key '{}'", entry.key),
                                         "a transform has position, rotation or eulerAngles, and scale");
        }
    }
}

/// Angles make a quaternion with a part beyond 1, or with no w.
void warn_if_typed_as_angles(const DataNode& node, Quat rotation, const DataReader& reader)
{
    const Vec3 parts(rotation.x, rotation.y, rotation.z);
    const bool is_large = glm::any(glm::greaterThan(glm::abs(parts), Vec3(1.01F)));
    if (is_large || (node.find("w") == nullptr && glm::length(rotation) > 1.001F)) {
        reader.diagnostics().warning(reader.locate(node), "the rotation looks like angles, but is read as a quaternion",
                                     "for degrees, call the key eulerAngles");
    }
}

class PrefabReader {
public:
    PrefabReader(const Document& document, const Outline& outline, Diagnostics& diagnostics)
        : outline_(&outline), reader_(document.file, diagnostics)
    {
    }

    void read_entities(OwnRecords& own, std::vector<EntityNodes>* nodes) const
    {
        Prefab& prefab = own.prefab;
        const std::vector<Outline::Record>& records = outline_->records;
        std::vector<std::int32_t> built(records.size(), -1);
        std::vector<bool> active(records.size(), true);
        std::array<std::unordered_map<std::uint64_t, const DataNode*>, 2> owners_of_ids;
        prefab.entities.reserve(records.size() - 1);
        for (const std::uint32_t index : outline_->subtree(0)) {
            const Outline::Record& record = records[index];
            if (index == 0) {
                check_top_level();
                continue;
            }
            built[index] = static_cast<std::int32_t>(prefab.entities.size());
            EntityTemplate& entity = prefab.entities.emplace_back(read_entity(*record.node, active[record.parent]));
            entity.parent = built[record.parent];
            entity.persistent = record.persistent;
            warn_if_id_is_taken(entity, *record.node, owners_of_ids.at(record.persistent ? 1 : 0));
            active[index] = active[record.parent] && entity.enabled;
            EntityNodes* places =
                nodes != nullptr ? &nodes->emplace_back(EntityNodes{outline_->path_of(index)}) : nullptr;
            read_components(*record.node, active[index], entity, places);
            read_link(record, active[record.parent], own);
        }
        mark_twins_persistent(prefab);
        prefab.data = keys_other_than(known_file_keys, *outline_->root, reader_);
    }

private:
    void warn(const DataNode& node, std::string cause, std::string remedy) const
    {
        reader_.diagnostics().warning(reader_.locate(node), std::move(cause), std::move(remedy));
    }

    void read_link(const Outline::Record& record, bool parent_is_active, OwnRecords& own) const
    {
        const DataNode& node = *record.node;
        const auto index = static_cast<std::uint32_t>(own.prefab.entities.size() - 1);
        if (const DataNode* below = node.find(below_key); below != nullptr && below->kind != DataNode::Kind::Null) {
            if (record.parent != 0 && is_instance(*outline_->records[record.parent].node)) {
                own.below.emplace(index, read_target(*below, reader_));
            } else {
                warn(*below, "m_below does nothing, as the entity's parent is no instance", "remove it");
            }
        }
        if (!is_instance(node)) {
            if (const DataNode* source = node.find(source_key); source != nullptr && !source->children.empty()) {
                reader_.refuse(*source, "the name of a prefab");
            } else if (const DataNode* overrides = node.find(overrides_key);
                       overrides != nullptr && !overrides->children.empty()) {
                warn(*overrides, "m_overrides does nothing without m_prefab",
                     "name the prefab that this is an instance of");
            }
            return;
        }
        OwnRecords::Instance& instance = own.instances.emplace_back(OwnRecords::Instance{
            index, &node, node.find(own_flag_key(parent_is_active)) != nullptr, read_overrides(node, reader_)});
        for (WrittenOverride& change : instance.overrides) {
            EntityTemplate holder{.name = change.target.entity};
            EntityNodes places{{position_in(node, *node.find(overrides_key)), change.number}};
            read_components(*change.target.node, true, holder, &places);
            change.added = std::move(holder.components);
            change.added_paths = std::move(places.components);
        }
    }

    void check_top_level() const
    {
        const Outline::Record& top = outline_->records[0];
        if (!outline_->is_scene() && top.children.empty()) {
            warn(*outline_->root->find(prefab_list_key), "the prefab has no entity", "add one under PrefabNode");
        }
        if (top.node == nullptr) {
            return;
        }
        if (is_instance(*top.node)) {
            warn(*top.node, "a scene's first entry stands for the scene itself, so its m_prefab does nothing",
                 "put an entry with just the scene's name before it");
            return;
        }
        bool has_content = read_transform(*top.node, reader_) != Transform{};
        for (const DataNode& component : reader_.list(*top.node, "m_components")) {
            has_content = has_content || record_type(component) != "Transform";
        }
        if (has_content) {
            warn(*top.node,
                 "a scene's first entry stands for the scene itself, so its transform and components do nothing",
                 "put an entry with just the scene's name before it");
        }
    }

    void warn_if_id_is_taken(const EntityTemplate& entity, const DataNode& node,
                             std::unordered_map<std::uint64_t, const DataNode*>& owners) const
    {
        if (const auto [first, is_new] = owners.try_emplace(entity.id, &node); !is_new && entity.id != 0) {
            warn(*node.find("m_instanceID"),
                 fmt::format("'{}' has m_instanceID {}, as has the entity in line {}, to which all references go",
                             entity.name, entity.id, first->second->line),
                 "give each entity its own id");
        }
    }

    /// An entity listed both in the scene and as persistent is one entity, which the world builds once.
    static void mark_twins_persistent(Prefab& prefab)
    {
        std::unordered_set<std::uint64_t> ids;
        for (const EntityTemplate& entity : prefab.entities) {
            if (entity.persistent && entity.id != 0) {
                ids.insert(entity.id);
            }
        }
        for (EntityTemplate& entity : prefab.entities) {
            entity.persistent = entity.persistent || ids.contains(entity.id);
        }
    }

    [[nodiscard]] EntityTemplate read_entity(const DataNode& node, bool parent_is_active) const
    {
        EntityTemplate entity;
        entity.name = reader_.get(node, "m_name", entity.name);
        entity.tag = reader_.get(node, "m_tag", entity.tag);
        entity.layer = reader_.get(node, "m_layer", entity.layer);
        entity.id = reader_.get(node, "m_instanceID", entity.id);
        entity.enabled = reader_.get(node, own_flag_key(parent_is_active), true);
        entity.transform = read_transform(node, reader_);
        entity.data = keys_other_than(known_entity_keys, node, reader_);
        return entity;
    }

    void read_components(const DataNode& node, bool active, EntityTemplate& entity, EntityNodes* places) const
    {
        for (const DataNode& record : reader_.list(node, "m_components")) {
            const std::string_view type = record_type(record);
            if (record.kind == DataNode::Kind::Null || type == "Transform") {
                continue;
            }
            if (type.empty()) {
                reader_.diagnostics().error(reader_.locate(record),
                                            fmt::format("a component of '{}' has no type", entity.name),
                                            "write it as a map whose first key is the type, such as '- Animator: 0'");
                continue;
            }
            entity.components.push_back(read_component(record, active));
            if (places != nullptr) {
                const DataNode& list = *node.find("m_components");
                DataPath& path = places->components.emplace_back(places->entity);
                path.insert(path.end(), {position_in(node, list), position_in(list, record)});
            }
        }
    }

    [[nodiscard]] ComponentTemplate read_component(const DataNode& record, bool owner_is_active) const
    {
        const std::string_view type = record_type(record);
        ComponentTemplate component{std::string(type), TypeKind::Component,
                                    reader_.get(record, own_flag_key(owner_is_active), true), record};
        if (type.starts_with("m_")) {
            warn(record, fmt::format("a component starts with '{}', but its first key must be its type", type),
                 "move the type's key to the top");
        } else if (type == "ScriptComponent" || type == "ModuleBehavior") {
            const char* class_key = type == "ScriptComponent" ? "m_scriptType" : "m_name";
            std::string script = reader_.get(record, class_key, std::string());
            if (script.empty()) {
                warn(record, fmt::format("a {} names no script, so it does nothing", type),
                     fmt::format("put the class in {}", class_key));
            } else {
                component.type = std::move(script);
                component.kind = TypeKind::Script;
            }
            expand_field_data(record, component.data);
        }
        return component;
    }

    /// Makes each entry a key of `data`, in place of any of the same name.
    void expand_field_data(const DataNode& record, DataNode& data) const
    {
        const std::vector<DataNode>& entries = reader_.list(record, "m_fieldData");
        std::unordered_map<std::string, std::size_t> positions;
        for (std::size_t i = 0; !entries.empty() && i < data.children.size(); ++i) {
            positions.try_emplace(data.children[i].key, i);
        }
        for (const DataNode& entry : entries) {
            std::optional<DataNode> field = parse_field_entry(entry.text);
            if (!field) {
                warn(entry, fmt::format("the m_fieldData entry '{}' is malformed, so it sets nothing", entry.text),
                     "write type|value|name with a type from 1 to 7, such as 1|2.5|speed");
                continue;
            }
            take_place_of(entry, *field);
            const std::size_t position = positions.try_emplace(field->key, data.children.size()).first->second;
            (position == data.children.size() ? data.children.emplace_back() : data.children[position]) =
                std::move(*field);
        }
    }

    static void take_place_of(const DataNode& source, DataNode& node)
    {
        node.line = source.line;
        node.column = source.column;
        for (DataNode& part : node.children) {
            take_place_of(source, part);
        }
    }

    const Outline* outline_;
    DataReader reader_;
};

} // namespace

const DataNode* find_transform(const DataNode& entity)
{
    if (const DataNode* components = entity.find("m_components")) {
        for (const DataNode& record : components->children) {
            if (record_type(record) == "Transform") {
                return &record;
            }
        }
    }
    return entity.find("m_transform");
}

Transform read_transform(const DataNode& entity, const DataReader& reader, Transform transform)
{
    const DataNode* node = find_transform(entity);
    if (node == nullptr || node->kind == DataNode::Kind::Null) {
        return transform;
    }
    if (node->kind != DataNode::Kind::Map) {
        reader.diagnostics().error(reader.locate(*node), fmt::format("'m_transform' is '{}', not a map", node->text),
                                   "give it the keys position, rotation and scale");
    }
    check_transform_keys(*node, reader);
    transform.position = reader.get(*node, "position", transform.position);
    transform.scale = reader.get(*node, "scale", transform.scale);
    if (const DataNode* angles = node->find("eulerAngles")) {
        if (const DataNode* other = node->find("rotation")) {
            reader.diagnostics().warning(reader.locate(*other),
                                         "the rotation is not read, since eulerAngles is given too",
                                         "remove one of them");
        }
        if (Vec3 degrees = to_angles(transform.rotation); reader.read(*angles, degrees)) {
            transform.rotation = from_angles(degrees);
        }
        return transform;
    }
    const Quat rotation = reader.get(*node, "rotation", transform.rotation);
    const float length = glm::length(rotation);
    if (const DataNode* written = node->find("rotation")) {
        warn_if_typed_as_angles(*written, rotation, reader);
    }
    if (std::isnormal(length)) {
        transform.rotation = std::abs(length - 1) < 1e-5F ? rotation : rotation / length;
    } else {
        reader.diagnostics().warning(reader.locate(*node->find("rotation")),
                                     "the rotation is no quaternion of usable length, so the entity is not rotated",
                                     "write {x: 0, y: 0, z: 0, w: 1} for no rotation");
    }
    return transform;
}

std::optional<OwnRecords> read_own_records(const Document& document, bool with_nodes, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    const std::optional<Outline> outline = Outline::of(document, diagnostics);
    if (!outline) {
        return std::nullopt;
    }
    OwnRecords own{.is_scene = outline->is_scene()};
    own.prefab.file = document.file;
    // Scripts load by file stem, which often differs from the name inside.
    own.prefab.name = std::filesystem::path(document.file).stem().string();
    if (const DataNode* name = document.root.find(outline->is_scene() ? "m_sceneName" : "m_name");
        name && own.prefab.name.empty()) {
        own.prefab.name = name->text;
    }
    PrefabReader(document, *outline, diagnostics).read_entities(own, with_nodes ? &own.nodes : nullptr);
    return diagnostics.error_count() == errors ? std::optional(std::move(own)) : std::nullopt;
}

} // namespace creator::assets
