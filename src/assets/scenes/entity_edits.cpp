#include "assets/scenes/prefab_reader.hpp"
#include "assets/scenes/references.hpp"
#include "assets/scenes/scene_editor.hpp"
#include "assets/scenes/spelling.hpp"

#include <creator/prefab_links.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace creator {
namespace {

using assets::entity_at;
using assets::is_active_in;
using assets::RecordFactory;
using assets::SceneEditor;

using RenewedIds = std::unordered_map<std::string, std::uint64_t>;

constexpr std::size_t as_last_child = std::numeric_limits<std::size_t>::max();

assets::ReferenceVisitor follower_of(const RenewedIds& ids)
{
    return [&ids](const DataNode& value) {
        const auto found = ids.find(value.text);
        return found != ids.end() ? std::optional(found->second) : std::nullopt;
    };
}

void renew_component_ids(DataNode& owner, const RenewedIds& ids, RecordFactory& factory, const World* types)
{
    DataNode* components = owner.find("m_components");
    for (std::size_t i = 0; components != nullptr && i < components->children.size(); ++i) {
        DataNode& component = components->children[i];
        assets::visit_references(component, assets::described_type(component, types), follower_of(ids));
        if (DataNode* id = component.find("m_instanceID")) {
            id->set(factory.unused_id());
        }
    }
}

void renew_ids(const std::vector<DataNode*>& entities, RecordFactory& factory, const World* types)
{
    RenewedIds ids;
    const auto renew = [&](DataNode& id) {
        const std::string old = id.text;
        const std::uint64_t fresh = factory.unused_id();
        id.set(fresh);
        if (!old.empty() && old != "0") {
            ids.try_emplace(old, fresh);
        }
    };
    for (DataNode* entity : entities) {
        renew(entity->entry("m_instanceID"));
        for (DataNode& change : assets::overrides_in(*entity)) {
            if (assets::given_id(change) != 0) {
                renew(change.entry("value"));
            }
        }
    }
    for (DataNode* entity : entities) {
        renew_component_ids(*entity, ids, factory, types);
        for (DataNode& change : assets::overrides_in(*entity)) {
            renew_component_ids(change, ids, factory, types);
            if (DataNode* value = change.find("value"); value != nullptr && change.find("component") != nullptr) {
                assets::visit_references(*value, assets::overridden_type(change, types), follower_of(ids));
            }
        }
    }
}

DataNode copy_without_children(const DataNode& entity)
{
    DataNode copy = DataNode::map(entity.style);
    copy.trivia = entity.trivia;
    for (const DataNode& key : entity.children) {
        if (key.key != "children") {
            copy.children.push_back(key);
        }
    }
    return copy;
}

/// Points `m_rootIndex` at the copy of the record that it named, or at the scene's root.
void follow_model_roots(const SceneEditor& editor, std::uint32_t top)
{
    const std::vector<std::uint32_t> copies = editor.outline().subtree(top);
    std::unordered_map<std::uint64_t, std::uint32_t> by_old_index{{0, 0}};
    for (const std::uint32_t record : copies) {
        by_old_index.try_emplace(assets::id_under(editor.node(record), "m_index"), record);
    }
    for (const std::uint32_t record : copies) {
        if (DataNode* root = editor.node(record).find("m_rootIndex")) {
            root->set(by_old_index[assets::id_under(editor.node(record), "m_rootIndex")]);
        }
    }
}

/// Whether it is plain, without reading the hierarchy, that the path names an entity of a scene.
bool is_listed_entity(const Document& document, const DataPath& path)
{
    const DataNode* node = path.size() == 2 && path[1] != 0 ? document.root.at(path) : nullptr;
    const DataNode* list = node != nullptr ? &document.root.children[path[0]] : nullptr;
    return list != nullptr && (list->key == assets::later_scene_list_key || list->key == assets::old_scene_list_key) &&
           node->kind == DataNode::Kind::Map && list->children[0].kind == DataNode::Kind::Map;
}

} // namespace

Document new_scene_document(std::string_view name)
{
    Document document{.file = std::string(name) + ".creator"};
    document.root.entry(assets::later_scene_list_key);
    const assets::Outline outline = assets::require_outline(document);
    DataNode root = RecordFactory(document, outline).entity(name);
    root.entry("m_parentIndex").set(-1);
    document.root.entry(assets::later_scene_list_key).append(std::move(root));
    document.root.entry("m_buildIndex").set(0);
    document.root.entry("m_sceneName").set(name);
    return document;
}

Document new_prefab_document(std::string_view name)
{
    const Document scene = new_scene_document(name);
    Document document{.file = std::string(name) + ".prefab"};
    document.root.entry("m_name").set(name);
    document.root.entry("m_isEnabled").set(true);
    document.root.entry("m_fileGuid").set("00000000-0000-0000-0000-000000000000");
    DataNode& entity = document.root.entry(assets::prefab_list_key).append(scene.root.children[0].children[0]);
    entity.entry("m_parentIndex").set(0);
    return document;
}

DataPath add_entity(Document& document, std::string_view name, const DataPath& parent)
{
    SceneEditor editor(document);
    const std::uint32_t owner = editor.parent_at(parent);
    const std::uint32_t record = editor.add(RecordFactory(document, editor.outline()).entity(name));
    editor.attach(record, owner, as_last_child);
    editor.move_flags(record, true, is_active_in(editor.outline(), owner));
    return editor.commit(record);
}

DataPath add_instance(Document& document, std::string_view name, std::string_view source, const DataPath& parent)
{
    SceneEditor editor(document);
    DataNode node;
    node.entry("m_name").set(name);
    node.entry("m_instanceID").set(RecordFactory(document, editor.outline()).unused_id());
    node.entry(assets::source_key).set(source);
    const std::uint32_t owner = editor.parent_at(parent);
    const std::uint32_t record = editor.add(std::move(node));
    editor.attach(record, owner, as_last_child);
    return editor.commit(record);
}

DataPath copy_entity(Document& document, const Document& source, const DataPath& entity, const DataPath& parent,
                     const World* types)
{
    const assets::Outline original = assets::require_outline(source);
    const std::uint32_t top = entity_at(original, entity);
    SceneEditor editor(document);
    RecordFactory factory(document, editor.outline());
    const std::uint32_t owner = editor.parent_at(parent);

    std::unordered_map<std::uint32_t, std::uint32_t> copies{{original.records[top].parent, owner}};
    std::vector<DataNode*> nodes;
    for (const std::uint32_t record : original.subtree(top)) {
        const std::uint32_t copy = copies[record] = editor.add(copy_without_children(*original.records[record].node));
        editor.attach(copy, copies[original.records[record].parent], as_last_child);
        factory.respell(*nodes.emplace_back(&editor.node(copy)));
    }
    renew_ids(nodes, factory, types);
    if (&source != &document || original.records[top].parent != owner) {
        nodes.front()->erase(assets::below_key);
    }
    if (editor.outline().is_scene()) {
        follow_model_roots(editor, copies[top]);
    }
    editor.move_flags(copies[top], is_active_in(original, original.records[top].parent),
                      is_active_in(editor.outline(), owner));
    return editor.commit(copies[top]);
}

void remove_entity(Document& document, const DataPath& entity)
{
    SceneEditor editor(document);
    editor.detach(entity_at(editor.outline(), entity));
    editor.commit(0);
}

std::optional<DataPath> move_entity(Document& document, const DataPath& entity, const DataPath& parent,
                                    std::size_t position)
{
    SceneEditor editor(document);
    const assets::Outline& outline = editor.outline();
    const std::uint32_t record = entity_at(outline, entity);
    const std::uint32_t owner = editor.parent_at(parent);
    for (std::uint32_t ancestor = owner; ancestor != 0; ancestor = outline.records[ancestor].parent) {
        if (ancestor == record) {
            return std::nullopt;
        }
    }
    editor.move_flags(record, is_active_in(outline, outline.records[record].parent), is_active_in(outline, owner));
    if (outline.records[record].parent != owner) {
        editor.node(record).erase(assets::below_key);
    }
    editor.detach(record);
    editor.attach(record, owner, position);
    return editor.commit(record);
}

void set_entity_transform(Document& document, const DataPath& entity, const Transform& transform,
                          const Transform& inherited)
{
    if (!is_listed_entity(document, entity)) {
        std::ignore = entity_at(assets::require_outline(document), entity);
    }
    DataNode& node = *document.root.at(entity);
    Diagnostics ignored;
    const Transform old = assets::read_transform(node, DataReader({}, ignored), inherited);
    if (old == transform) {
        return;
    }
    DataNode& keys = assets::find_transform(node) != nullptr ? const_cast<DataNode&>(*assets::find_transform(node))
                     : assets::is_instance(node)
                         ? node.entry("m_transform")
                         : RecordFactory(document, assets::require_outline(document)).transform_of(node);
    if (old.position != transform.position) {
        keys.entry("position").set(transform.position);
    }
    if (DataNode* angles = keys.find("eulerAngles"); angles != nullptr && old.rotation != transform.rotation) {
        // Rounded, or the noise of the conversion would show.
        angles->set(Vec3(glm::round(glm::dvec3(to_angles(transform.rotation)) * 1e4) / 1e4) + 0.0F);
    } else if (old.rotation != transform.rotation) {
        keys.entry("rotation").set(transform.rotation);
    }
    if (old.scale != transform.scale) {
        keys.entry("scale").set(transform.scale);
    }
}

void set_record_enabled(Document& document, const DataPath& record, bool enabled)
{
    const SceneEditor editor(document);
    const assets::Outline& outline = editor.outline();
    if (const std::optional<DataPath> owner = assets::owner_of_component(document, record)) {
        assets::store_own_flag(*document.root.at(record), enabled, assets::is_owner_active(outline, *owner));
        return;
    }
    const std::uint32_t entity = entity_at(outline, record);
    const bool parent_is_active = is_active_in(outline, outline.records[entity].parent);
    editor.move_flags(entity, parent_is_active, parent_is_active, enabled);
    if (assets::is_instance(editor.node(entity))) {
        // Without the key it would follow its source.
        editor.node(entity).entry(assets::own_flag_key(parent_is_active)).set(enabled);
    }
}

std::uint64_t ensure_entity_id(Document& document, const DataPath& entity)
{
    const SceneEditor editor(document);
    DataNode& node = editor.node(entity_at(editor.outline(), entity));
    std::uint64_t id = assets::id_under(node, "m_instanceID");
    if (id == 0) {
        id = RecordFactory(document, editor.outline()).unused_id();
        node.entry("m_instanceID").set(id);
    }
    return id;
}

} // namespace creator
