// The part of `LinkEditor` that turns an instance into plain records.

#include "assets/scenes/field_data.hpp"
#include "assets/scenes/overrides.hpp"
#include "assets/scenes/references.hpp"
#include "assets/scenes/scene_editor.hpp"
#include "assets/scenes/spelling.hpp"

#include <creator/link_editor.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace creator {
namespace {

using assets::forget_origin;

/// The reader made keys of the entries of `m_fieldData`, and overrides have changed those.
void restore_field_data(DataNode& record)
{
    DataNode entries;
    std::erase_if(record.children, [&](const DataNode& key) {
        const std::optional<std::string> entry = assets::write_field_entry(key);
        if (entry) {
            entries.append(DataNode::of(*entry));
        }
        return entry.has_value();
    });
    if (DataNode* list = record.find("m_fieldData")) {
        list->set(std::move(entries));
    }
}

void write_entity_keys(const EntityTemplate& entity, assets::RecordFactory& factory, DataNode& record)
{
    record.entry("m_name").set(entity.name);
    record.entry("m_tag").set(entity.tag);
    record.entry("m_layer").set(entity.layer);
    DataNode& transform = factory.transform_of(record);
    transform.entry("position").set(entity.transform.position);
    transform.entry("rotation").set(entity.transform.rotation);
    transform.entry("scale").set(entity.transform.scale);
    for (const DataNode& key : entity.data.children) {
        DataNode copy = key;
        forget_origin(copy);
        record.entry(key.key).set(std::move(copy));
    }
}

} // namespace

void LinkEditor::unpack(std::uint32_t instance, const World* types)
{
    const std::vector<EntityTemplate>& entities = prefab_->entities;
    const auto is_member = [&](std::size_t i) { return nodes_[i].source && nodes_[i].instance == instance; };
    std::uint32_t end = instance + 1;
    while (end < entities.size() && std::cmp_greater_equal(entities[end].parent, instance)) {
        ++end;
    }
    assets::SceneEditor editor(*document_);
    assets::RecordFactory factory(*document_, editor.outline());
    // Each keeps an id by which it has been known: to this file's fields, else to the files that link to this one.
    std::map<std::uint32_t, std::uint64_t> ids;
    for (const ScopedId& id : prefab_->ids) {
        const bool is_known = id.is_own || (editor.outline().is_scene() && prefab_->find_id({}, id.id).size() == 1);
        if (id.scope == 0 && is_known && id.entity != ScopedId::removed && is_member(id.entity) &&
            (id.is_own || !ids.contains(id.entity))) {
            ids[id.entity] = id.id;
        }
    }
    std::vector<std::uint32_t> records(entities.size());
    std::vector<DataNode> blanks(end - instance);
    for (std::uint32_t i = instance; i < end; ++i) {
        records[i] = nodes_[i].entity.empty() ? 0 : assets::entity_at(editor.outline(), nodes_[i].entity);
        if (is_member(i)) {
            ids.try_emplace(i, entities[i].id != 0 ? entities[i].id : factory.unused_id());
        }
    }
    const auto follow = [&](const DataNode& value) -> std::optional<std::uint64_t> {
        Diagnostics ignored;
        std::uint64_t id = 0;
        const std::span<const ScopedId> found =
            DataReader({}, ignored).read(value, id) ? prefab_->find_id(value, id) : std::span<const ScopedId>();
        return found.empty()                          ? std::nullopt
               : found[0].entity == ScopedId::removed ? std::optional<std::uint64_t>(0)
               : ids.contains(found[0].entity)        ? std::optional(ids.at(found[0].entity))
                                                      : std::nullopt;
    };

    const assets::Outline& outline = editor.outline();
    const bool was_active = assets::is_active_in(outline, records[instance]);
    std::vector<bool> active(entities.size());
    for (std::uint32_t i = instance; i < end; ++i) {
        const EntityTemplate& entity = entities[i];
        const bool parent_is_active =
            i == instance ? assets::is_active_in(outline, outline.records[records[i]].parent) : active[entity.parent];
        active[i] = parent_is_active && entity.enabled;
        if (!is_member(i)) {
            continue;
        }
        DataNode& record = blanks[i - instance] = factory.entity(entity.name);
        record.entry("m_instanceID").set(ids.at(i));
        write_entity_keys(entity, factory, record);
        assets::store_own_flag(record, entity.enabled, parent_is_active);
        for (std::size_t number = 0; number < entity.components.size(); ++number) {
            const ComponentTemplate& component = entity.components[number];
            DataNode data = component.data;
            if (data.find("m_fieldData") != nullptr) {
                data.find("m_fieldData")->children.clear();
            }
            assets::visit_references(data, assets::described_type(data, types), follow);
            restore_field_data(data);
            forget_origin(data);
            if (DataNode* id = data.find("m_instanceID");
                id != nullptr && number < nodes_[i].source_components.size()) {
                id->set(factory.unused_id());
            }
            assets::store_own_flag(data, component.enabled, active[i]);
            record.entry("m_components").append(std::move(data));
        }
    }
    for (std::uint32_t i = instance + 1; i < end; ++i) {
        if (is_member(i)) {
            records[i] = editor.add(std::move(blanks[i - instance]));
        } else if (is_member(entities[i].parent)) {
            editor.move_flags(records[i], was_active, active[entities[i].parent]);
            editor.node(records[i]).erase(assets::below_key);
            editor.detach(records[i]);
        } else {
            continue;
        }
        editor.attach(records[i], records[entities[i].parent], std::numeric_limits<std::size_t>::max());
    }
    // The record's place in the file stays, and with it the records of its children.
    DataNode& root = editor.node(records[instance]);
    for (DataNode& key : root.children) {
        const bool places =
            key.key == "children" || key.key == "m_index" || key.key == "m_parentIndex" || key.key == assets::below_key;
        if (places) {
            DataNode& kept = blanks[0].entry(key.key);
            kept = std::move(key);
        }
    }
    root.set(std::move(blanks[0]));
    editor.commit(0);
}

} // namespace creator
