#include "assets/scenes/outline.hpp"

#include <creator/scene_revision.hpp>

#include <algorithm>
#include <utility>

namespace creator {
namespace {

struct LoneRecord {
    EntityTemplate entity;
    EntityNodes nodes;
};

/// Reads a record as the only child of a parent that stands in for its own.
std::optional<LoneRecord> read_alone(const DataNode& record, bool parent_is_active, const std::string& file)
{
    Document scene{.file = file};
    DataNode& list = scene.root.entry(assets::later_scene_list_key);
    list.append(DataNode::map());
    list.append(DataNode::map()).entry("m_isEnabled").set(parent_is_active);
    DataNode& copy = list.append(record);
    copy.entry("m_index").set(2);
    copy.entry("m_parentIndex").set(1);
    copy.entry("m_childrenIndices").set(DataNode());
    Diagnostics diagnostics;
    std::vector<EntityNodes> nodes;
    const std::shared_ptr<const Prefab> read = read_prefab(scene, diagnostics, &nodes);
    if (!read || !diagnostics.empty()) {
        return std::nullopt;
    }
    return LoneRecord{read->entities.back(), std::move(nodes.back())};
}

std::vector<bool> activity_of(const Prefab& prefab)
{
    std::vector<bool> active;
    for (const EntityTemplate& entity : prefab.entities) {
        active.push_back(entity.enabled && (entity.parent < 0 || active[entity.parent]));
    }
    return active;
}

void move_paths(EntityNodes& nodes, std::uint32_t list, std::uint32_t position)
{
    nodes.entity[0] = list;
    nodes.entity[1] = position;
    for (DataPath& component : nodes.components) {
        std::ranges::copy(nodes.entity, component.begin());
    }
}

} // namespace

std::optional<SceneRevision> reread_scene(const Document& document, Prefab& old, std::vector<EntityNodes>& old_nodes,
                                          const std::function<EarlierEntity(const DataNode&)>& earlier_of,
                                          Diagnostics& diagnostics)
{
    const std::optional<assets::Outline> outline = assets::Outline::of(document, diagnostics);
    if (!outline || !outline->is_scene() || old.is_linked() ||
        std::ranges::any_of(old.entities, &EntityTemplate::persistent) ||
        std::ranges::any_of(outline->records, &assets::Outline::Record::persistent)) {
        return std::nullopt;
    }
    std::vector<std::uint32_t> order = outline->subtree(0);
    order.erase(order.begin());

    SceneRevision revision;
    std::vector<LoneRecord> changed;
    const std::vector<bool> was_active = activity_of(old);
    std::vector<bool> is_active(outline->records.size(), true);
    std::vector<bool> is_taken(old.entities.size());
    for (const std::uint32_t number : order) {
        const assets::Outline::Record& record = outline->records[number];
        EarlierEntity& earlier = revision.earlier.emplace_back(earlier_of(*record.node));
        const std::uint32_t index = earlier.index.value_or(0);
        if (earlier.index && is_taken[index]) {
            return std::nullopt;
        }
        if (earlier.index) {
            is_taken[index] = true;
            // Which key holds a record's flag depends on its parent.
            const std::int32_t parent = old.entities[index].parent;
            earlier.has_changed = earlier.has_changed || (parent < 0 || was_active[parent]) != is_active[record.parent];
        }
        earlier.has_changed = earlier.has_changed || !earlier.index;
        if (earlier.has_changed) {
            std::optional<LoneRecord> read = read_alone(*record.node, is_active[record.parent], document.file);
            if (!read) {
                return std::nullopt;
            }
            changed.push_back(std::move(*read));
        }
        is_active[number] =
            is_active[record.parent] && (earlier.has_changed ? changed.back().entity : old.entities[index]).enabled;
    }

    const auto prefab = std::make_shared<Prefab>(Prefab{.name = old.name, .file = old.file, .data = old.data});
    prefab->entities.reserve(order.size());
    revision.nodes.reserve(order.size());
    const DataNode& list = *document.root.find(outline->list_key);
    std::vector<std::int32_t> index_of(outline->records.size(), -1);
    auto next_changed = changed.begin();
    for (std::size_t i = 0; i < order.size(); ++i) {
        const assets::Outline::Record& record = outline->records[order[i]];
        const std::uint32_t index = revision.earlier[i].index.value_or(0);
        LoneRecord* read = revision.earlier[i].has_changed ? &*next_changed++ : nullptr;
        prefab->entities.push_back(std::move(read != nullptr ? read->entity : old.entities[index]));
        revision.nodes.push_back(std::move(read != nullptr ? read->nodes : old_nodes[index]));
        index_of[order[i]] = static_cast<std::int32_t>(i);
        prefab->entities.back().parent = index_of[record.parent];
        move_paths(revision.nodes.back(), assets::position_in(document.root, list),
                   assets::position_in(list, *record.node));
    }
    revision.prefab = prefab;
    return revision;
}

} // namespace creator
