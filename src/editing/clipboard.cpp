#include "editing/clipboard.hpp"

#include "editing/link_edits.hpp"
#include "editing/selection.hpp"

#include <creator/component_type.hpp>
#include <creator/link_editor.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace creator::studio {
namespace {

bool extend_to_record(const DataNode& node, std::uint64_t id, DataPath& path)
{
    if (!path.empty() && node.key.empty() && record_key(node) == id) {
        return true;
    }
    for (std::uint32_t i = 0; i < node.children.size(); ++i) {
        const DataNode& child = node.children[i];
        path.push_back(i);
        if ((path.size() <= 2 || child.key.empty() || child.key == "children") && extend_to_record(child, id, path)) {
            return true;
        }
        path.pop_back();
    }
    return false;
}

/// Paths change as records move, and ids do not.
DataPath record_with_id(const Document& document, std::uint64_t id)
{
    DataPath path;
    extend_to_record(document.root, id, path);
    return path;
}

/// A scene lists an entity's children by their positions, and a prefab holds them.
std::vector<std::uint64_t> ids_of_children(const Document& document, const DataPath& entity)
{
    const DataNode& record = *document.root.at(entity);
    std::vector<std::uint64_t> ids;
    const DataNode* nested = record.find("children");
    for (const DataNode& child : (nested != nullptr ? nested : record.find("m_childrenIndices"))->children) {
        ids.push_back(
            record_key(nested != nullptr ? child : document.root.children[entity[0]].children[std::stoul(child.text)]));
    }
    return ids;
}

void cut_references_out_of(Document& document, const EditedScene& scene, std::span<const EntityRef> roots)
{
    const World& world = scene.world();
    std::vector<EntityRef> members;
    std::unordered_set<std::uint32_t> slots;
    for (const EntityRef root : roots) {
        for (EntityRef entity = root; entity; entity = world.next_in_subtree(entity, root)) {
            slots.insert(members.emplace_back(entity).index);
        }
    }
    const auto slot_of = [](EntityRef entity) { return std::uint64_t{entity.index}; };
    const auto slot_inside = [&](EntityRef entity) { return slots.contains(entity.index) ? slot_of(entity) : 0; };
    const auto index_of = [&](EntityRef entity) {
        const auto index = scene.built().index_of(entity);
        return index ? ComponentRecipe::entity_at(*index) : EntityRef();
    };
    const auto index_inside = [&](EntityRef entity) {
        return slot_inside(entity) != 0 ? index_of(entity) : EntityRef();
    };
    LinkEditor links(document, *scene.built().content()->prefab, scene.built().content()->nodes);
    const auto cut = [&](ComponentRef part, const std::optional<DataPath>& record, const RecordIndex& index) {
        for (const FieldInfo& field : world.type_of(part)->info().fields) {
            // Only the parts that differ are written, so slots can stand in for the ids that stay.
            const Value value = world.get_field(part, field.name);
            const Value before = replace_entities(value, slot_of);
            if (const Value after = replace_entities(value, slot_inside); after != before && record) {
                set_record_field(document, *record, field, after, before);
            } else if (after != before) {
                links.set_field(index, field, replace_entities(value, index_inside), replace_entities(value, index_of));
            }
        }
    };
    // Overrides come last, as writing one may move the records that others add.
    for (const bool inherited : {false, true}) {
        for (const EntityRef entity : members) {
            for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
                const auto index = scene.built().index_of(entity);
                const auto number = scene.built().record_number(part);
                const std::optional<DataPath> record = scene.record_of(part);
                if (index && number && world.type_of(part) != nullptr && record.has_value() != inherited) {
                    cut(part, record, {*index, static_cast<std::uint32_t>(*number)});
                }
            }
        }
    }
}

void gather_below(Document& document, std::uint64_t holder, std::span<const std::uint64_t> ids,
                  std::span<const Transform> transforms)
{
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const auto moved = move_entity(document, record_with_id(document, ids[i]), record_with_id(document, holder));
        if (moved) {
            set_entity_transform(document, *moved, transforms[i]);
        }
    }
}

} // namespace

bool Clipboard::copy(Workspace& workspace)
{
    const EditedScene& scene = workspace.scene();
    std::vector<EntityRef> roots = workspace.is_playing() ? std::vector<EntityRef>() : selected_roots(workspace);
    if (std::erase_if(roots, [&](EntityRef entity) { return !scene.record_of(entity); }) != 0) {
        workspace.console().report(
            {Severity::Warning, {}, "a part of a prefab's instance was not copied", "copy the instance, or unpack it"});
    }
    if (roots.empty()) {
        return false;
    }
    Document own = scene.asset()->document();
    std::vector<std::uint64_t> ids;
    std::vector<Transform> transforms;
    for (const EntityRef root : roots) {
        ids.push_back(ensure_entity_id(own, scene.record_of(root).value_or(DataPath())));
        transforms.push_back(scene.world().transform_below(root, {}));
    }
    Document other = own;
    cut_references_out_of(other, scene, roots);
    holder_ = ensure_entity_id(own, add_entity(own, "Copied"));
    other.root.at(add_entity(other, "Copied"))->entry("m_instanceID").set(holder_);
    gather_below(own, holder_, ids, transforms);
    gather_below(other, holder_, ids, transforms);
    for_origin_ = std::move(own);
    for_others_ = std::move(other);
    origin_ = scene.asset();
    return true;
}

void Clipboard::paste(Workspace& workspace) const
{
    EditedScene& scene = workspace.scene();
    if (is_empty() || workspace.is_playing() || scene.asset() == nullptr) {
        return;
    }
    const World& world = scene.world();
    const Document& source = scene.asset() == origin_ ? for_origin_ : for_others_;
    // A prefab has one root, so what would go beside it goes below it.
    const EntityRef home = scene.asset()->kind() == AssetKind::Prefab ? world.first_child({}) : EntityRef();
    const DataPath parent = scene.record_of(home).value_or(DataPath());
    std::vector<std::uint64_t> ids;
    const auto add = [&](Document& document) {
        const DataPath holder = copy_entity(document, source, record_with_id(source, holder_), parent, &world);
        const std::uint64_t holder_id = record_key(*document.root.at(holder));
        ids = ids_of_children(document, holder);
        for (const std::uint64_t id : ids) {
            move_entity(document, record_with_id(document, id), parent);
        }
        remove_entity(document, record_with_id(document, holder_id));
    };
    const auto name_apart = [&](EntityRef entity) {
        const std::string name(world.name(entity));
        const auto is_namesake = [&](EntityRef other) { return other != entity && world.name(other) == name; };
        if (std::ranges::any_of(world.children(world.parent(entity)), is_namesake)) {
            workspace.edits().set_text(entity, EntityText::Name, unused_name(world, world.parent(entity), name));
        }
    };
    workspace.documents().group("Paste", [&] {
        if (workspace.documents().edit(*scene.asset(), "Paste", add)) {
            scene.follow();
            std::ranges::for_each(ids, [&](std::uint64_t id) { name_apart(workspace.find(id)); });
        }
    });
    std::vector<EntityRef> pasted(ids.size());
    std::ranges::transform(ids, pasted.begin(), [&](std::uint64_t id) { return workspace.find(id); });
    workspace.select_all(pasted);
}

} // namespace creator::studio
