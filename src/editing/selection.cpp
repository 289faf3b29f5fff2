#include "editing/selection.hpp"

#include "editing/display.hpp"
#include "editing/hierarchy_rows.hpp"

#include <creator/requirements.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace creator::studio {
namespace {

/// Finds an entity again after its world may have been built anew.
class Bookmark {
public:
    Bookmark(const Workspace& workspace, EntityRef entity)
        : workspace_(&workspace), entity_(entity), key_(workspace.key_of(entity))
    {
    }

    [[nodiscard]] EntityRef find() const
    {
        return key_ != 0 ? workspace_->find(key_) : workspace_->world().is_alive(entity_) ? entity_ : EntityRef();
    }

private:
    const Workspace* workspace_;
    EntityRef entity_;
    std::uint64_t key_;
};

template <class Vector>
Vector with_changed_parts(Vector own, Vector before, Vector after)
{
    return glm::mix(own, after, glm::notEqual(before, after));
}

Quat with_changed_angles(Quat own, Quat before, Quat after)
{
    const Vec3 angles = to_angles(after);
    const auto has_changed = glm::greaterThan(glm::abs(angles - to_angles(before)), Vec3(0.002F));
    return own == before ? after : before == after ? own : from_angles(glm::mix(to_angles(own), angles, has_changed));
}

/// How many components of its type come before it.
std::size_t ordinal_of(const World& world, ComponentRef component)
{
    std::size_t ordinal = 0;
    for (ComponentRef part = world.first_component(world.owner(component)); part && part != component;
         part = world.next_component(part)) {
        ordinal += type_name(world, part) == type_name(world, component) ? 1 : 0;
    }
    return ordinal;
}

ComponentRef nth_of_type(const World& world, EntityRef entity, std::string_view type, std::size_t ordinal)
{
    ComponentRef part = world.first_component(entity);
    while (part && (type_name(world, part) != type || ordinal-- != 0)) {
        part = world.next_component(part);
    }
    return part;
}

} // namespace

std::vector<EntityRef> selected_roots(const Workspace& workspace)
{
    const World& world = workspace.world();
    std::vector<EntityRef> roots = workspace.selected();
    if (roots.size() < 2) {
        return roots;
    }
    std::unordered_set<std::uint32_t> slots;
    for (const EntityRef entity : std::exchange(roots, {})) {
        slots.insert(entity.index);
    }
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        if (slots.contains(entity.index) && (roots.empty() || !is_within(world, entity, roots.back()))) {
            roots.push_back(entity);
        }
    }
    return roots;
}

void edit_each(Workspace& workspace, std::span<const EntityRef> entities, std::string_view verb,
               const std::function<void(EntityRef)>& change, bool merge)
{
    std::vector<Bookmark> marks;
    marks.reserve(entities.size());
    for (const EntityRef entity : entities) {
        marks.emplace_back(workspace, entity);
    }
    const auto change_all = [&] {
        for (const Bookmark& mark : marks) {
            if (const EntityRef entity = mark.find()) {
                change(entity);
            }
        }
    };
    marks.size() < 2
        ? change_all()
        : workspace.documents().group(fmt::format("{} {} entities", verb, marks.size()), change_all, merge);
}

void delete_selection(Workspace& workspace)
{
    edit_each(workspace, selected_roots(workspace), "Delete",
              [&](EntityRef entity) { workspace.edits().remove(entity); });
}

void duplicate_selection(Workspace& workspace)
{
    std::vector<Bookmark> marks;
    edit_each(workspace, selected_roots(workspace), "Duplicate", [&](EntityRef entity) {
        if (const EntityRef copy = workspace.edits().duplicate(entity)) {
            marks.emplace_back(workspace, copy);
        }
    });
    std::vector<EntityRef> copies(marks.size());
    std::ranges::transform(marks, copies.begin(), &Bookmark::find);
    if (!copies.empty()) {
        workspace.select_all(copies);
    }
}

void reparent_selection(Workspace& workspace, EntityRef parent, EntityRef before)
{
    const std::vector<EntityRef> roots = selected_roots(workspace);
    while (std::ranges::count(roots, before) != 0) {
        before = workspace.world().next_sibling(before);
    }
    const Bookmark below(workspace, parent);
    const Bookmark ahead_of(workspace, before);
    edit_each(workspace, roots, "Reparent",
              [&](EntityRef entity) { workspace.edits().reparent(entity, below.find(), ahead_of.find()); });
}

void add_to_selection(Workspace& workspace, ComponentType& type, const std::function<void(EntityRef)>& added)
{
    const auto add = [&](EntityRef entity) {
        if (type.info().kind != TypeKind::Script && workspace.world().find_component(entity, type)) {
            return;
        }
        const Bookmark mark(workspace, entity);
        for (ComponentType* required : shortfall_of(type, entity).missing) {
            workspace.edits().add_component(mark.find(), *required);
        }
        workspace.edits().add_component(mark.find(), type);
        if (added) {
            added(mark.find());
        }
    };
    workspace.documents().group("Add " + type.info().name,
                                [&] { edit_each(workspace, workspace.selected(), {}, add); });
}

void remove_from_selection(Workspace& workspace, ComponentRef like)
{
    const World& world = workspace.world();
    edit_matching(workspace, like, "Remove a component of", [&](ComponentRef own) {
        if (const ComponentRef other = required_by(world, own)) {
            workspace.console().report({Severity::Warning,
                                        {},
                                        fmt::format("{} stays on '{}', as {} requires it", type_name(world, own),
                                                    world.name(world.owner(own)), type_name(world, other)),
                                        "remove that first"});
        } else {
            workspace.edits().remove_component(own);
        }
    });
}

ComponentRef matching_component(const World& world, EntityRef entity, ComponentRef like)
{
    return nth_of_type(world, entity, type_name(world, like), ordinal_of(world, like));
}

void edit_matching(Workspace& workspace, ComponentRef like, std::string_view verb,
                   const std::function<void(ComponentRef)>& change, bool merge)
{
    const std::string type(type_name(workspace.world(), like));
    const std::size_t ordinal = ordinal_of(workspace.world(), like);
    const auto change_own = [&](EntityRef entity) {
        if (const ComponentRef own = nth_of_type(workspace.world(), entity, type, ordinal)) {
            change(own);
        }
    };
    edit_each(workspace, workspace.selected(), verb, change_own, merge);
}

Value with_change(const DataType& type, Value own, const Value& before, const Value& after)
{
    if (before == after || own == before || own.index() != after.index() || before.index() != after.index()) {
        return before == after ? own : after;
    }
    const std::span<const Value> parts = parts_of(after);
    const bool is_same_shape = parts.size() == parts_of(before).size() && parts.size() == parts_of(own).size();
    if ((type.kind == FieldType::Struct || type.kind == FieldType::List) && is_same_shape) {
        std::vector<Value>& items = std::get<Parts>(own).items;
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = with_change(type.kind == FieldType::List ? type.parts[0] : (*type.members)[i].type, items[i],
                                   parts_of(before)[i], parts[i]);
        }
        return own;
    }
    const auto mixed = [&]<class Vector>(const Vector& vector) {
        return Value(with_changed_parts(vector, std::get<Vector>(before), std::get<Vector>(after)));
    };
    return type.kind == FieldType::Vector2   ? mixed(std::get<Vec2>(own))
           : type.kind == FieldType::Vector3 ? mixed(std::get<Vec3>(own))
           : type.kind == FieldType::Vector4 ? mixed(std::get<Vec4>(own))
                                             : after;
}

void set_selected_transforms(Workspace& workspace, const Transform& after)
{
    const World& world = workspace.world();
    const Transform before = world.local_transform(workspace.selection());
    const auto change = [&](EntityRef entity) {
        const Transform own = world.local_transform(entity);
        workspace.edits().set_transform(entity, {with_changed_parts(own.position, before.position, after.position),
                                                 with_changed_angles(own.rotation, before.rotation, after.rotation),
                                                 with_changed_parts(own.scale, before.scale, after.scale)});
    };
    edit_each(workspace, workspace.selected(), "Transform", change, true);
}

void set_selected_fields(Workspace& workspace, ComponentRef component, const FieldInfo& field, const Value& after)
{
    const World& world = workspace.world();
    const auto keyed = [&](const Value& value) {
        std::vector<Bookmark> marks;
        const Value plain = replace_entities(value, [&](EntityRef entity) {
            marks.emplace_back(workspace, entity);
            return entity;
        });
        return [plain, marks] {
            auto mark = marks.begin();
            return replace_entities(plain, [&](EntityRef) { return mark++->find(); });
        };
    };
    const auto before_now = keyed(world.get_field(component, field.name));
    const auto after_now = keyed(after);
    const auto change = [&](ComponentRef own) {
        workspace.edits().set_field(
            own, field, with_change(field.type, world.get_field(own, field.name), before_now(), after_now()));
    };
    edit_matching(workspace, component, "Set " + field.name + " of", change, true);
}

} // namespace creator::studio
