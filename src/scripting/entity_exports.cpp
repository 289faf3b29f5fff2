// Entities, transforms, components and prefabs.

#include "scene/world_state.hpp"
#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

namespace creator::scripting {

namespace {

using detail::CallQueue;

/// Keeps the hooks that a change causes for the calling script to run, so that managed code is not entered again.
class HeldHooks {
public:
    HeldHooks(Context* context, CallQueue** queue) : world_(&context->world())
    {
        *queue = nullptr;
        detail::hold_next_queue(*world_, queue);
    }
    ~HeldHooks() { detail::hold_next_queue(*world_, nullptr); }
    HeldHooks(const HeldHooks&) = delete;
    HeldHooks& operator=(const HeldHooks&) = delete;

    World* operator->() const { return world_; }

private:
    World* world_;
};

struct SpawnRecord {
    Quat rotation;
    Vec3 position;
    EntityRef parent;
    bool has_position;
    bool has_rotation;
};

EntityRef spawn_prefab(Context* context, Text name, const SpawnRecord* record, CallQueue** hooks)
{
    *hooks = nullptr;
    const std::shared_ptr<const Prefab> prefab = context->world().load_prefab(name.view());
    if (!prefab) {
        return {};
    }
    Placement placement{.parent = record->parent};
    if (record->has_position) {
        placement.position = record->position;
    }
    if (record->has_rotation) {
        placement.rotation = record->rotation;
    }
    return HeldHooks(context, hooks)->instantiate(prefab, placement);
}

/// Moves `cursor` to the entity's next component that has a type, or its first from null. Gives the type, or -1.
std::int32_t step_components(Context* context, EntityRef entity, ComponentRef* cursor)
{
    const World& world = context->world();
    *cursor = *cursor ? world.next_component(*cursor) : world.first_component(entity);
    for (; *cursor; *cursor = world.next_component(*cursor)) {
        if (const ComponentType* type = world.type_of(*cursor)) {
            return static_cast<std::int32_t>(type->index());
        }
    }
    return -1;
}

/// Exports a member of World that takes and gives plain values, with the context in place of the world.
template <auto Member>
struct WorldMember;

template <class Result, class... Arguments, Result (World::*Member)(Arguments...)>
struct WorldMember<Member> {
    static Result call(Context* context, Arguments... arguments) { return (context->world().*Member)(arguments...); }
};

template <class Result, class... Arguments, Result (World::*Member)(Arguments...) const>
struct WorldMember<Member> {
    static Result call(Context* context, Arguments... arguments) { return (context->world().*Member)(arguments...); }
};

template <class Handle>
using HandleTest = bool (World::*)(Handle) const;
template <class Handle>
using HandleChange = void (World::*)(Handle);

void export_identity(Exports& exports)
{
    exports.function(
        "entity.create",
        +[](Context* context, Text name, EntityRef parent) { return context->world().create(name.view(), parent); });
    exports.function("entity.destroy", WorldMember<static_cast<HandleChange<EntityRef>>(&World::destroy)>::call);
    exports.function("entity.keep", WorldMember<&World::dont_destroy_on_load>::call);
    exports.function("entity.is_marked", WorldMember<&World::is_marked>::call);
    exports.function("entity.is_enabled", WorldMember<static_cast<HandleTest<EntityRef>>(&World::is_enabled)>::call);
    exports.function("entity.is_active", WorldMember<static_cast<HandleTest<EntityRef>>(&World::is_active)>::call);
    exports.function(
        "entity.set_enabled", +[](Context* context, EntityRef entity, bool enabled, CallQueue** hooks) {
            HeldHooks(context, hooks)->set_enabled(entity, enabled);
        });

    exports.function(
        "entity.name", +[](Context* context, EntityRef entity) { return Text::of(context->world().name(entity)); });
    exports.function(
        "entity.tag", +[](Context* context, EntityRef entity) { return Text::of(context->world().tag(entity)); });
    exports.function(
        "entity.layer", +[](Context* context, EntityRef entity) { return Text::of(context->world().layer(entity)); });
    exports.function(
        "entity.set_name",
        +[](Context* context, EntityRef entity, Text name) { context->world().set_name(entity, name.view()); });
    exports.function(
        "entity.set_tag",
        +[](Context* context, EntityRef entity, Text tag) { context->world().set_tag(entity, tag.view()); });
    exports.function(
        "entity.set_layer",
        +[](Context* context, EntityRef entity, Text layer) { context->world().set_layer(entity, layer.view()); });
    exports.function("entity.find", +[](Context* context, Text name) { return context->world().find(name.view()); });
    exports.function(
        "entity.find_with_tag", +[](Context* context, Text tag) { return context->world().find_with_tag(tag.view()); });
    exports.function(
        "entity.post",
        +[](Context* context, EntityRef receiver, const Event* event) { context->world().post(receiver, *event); });
}

void export_hierarchy(Exports& exports)
{
    exports.function("entity.parent", WorldMember<&World::parent>::call);
    exports.function("entity.first_child", WorldMember<&World::first_child>::call);
    exports.function("entity.next_sibling", WorldMember<&World::next_sibling>::call);
    exports.function("entity.child_count", WorldMember<&World::child_count>::call);
    exports.function("entity.next_in_subtree", WorldMember<&World::next_in_subtree>::call);
    exports.function(
        "entity.set_parent",
        +[](Context* context, EntityRef entity, EntityRef parent, bool keep_pose, CallQueue** hooks) {
            return HeldHooks(context, hooks)->set_parent(entity, parent, keep_pose);
        });

    exports.function(
        "transform.world_matrix",
        +[](Context* context, EntityRef entity, Mat4* matrix) { *matrix = context->world().world_matrix(entity); });
    exports.function(
        "transform.world_position", +[](Context* context, EntityRef entity, Vec3* position) {
            *position = context->world().world_position(entity);
        });
    exports.function(
        "transform.world_rotation", +[](Context* context, EntityRef entity, Quat* rotation) {
            *rotation = context->world().world_rotation(entity);
        });
    exports.function(
        "transform.set_world_position", +[](Context* context, EntityRef entity, const Vec3* position) {
            context->world().set_world_position(entity, *position);
        });
    exports.function(
        "transform.set_world_rotation", +[](Context* context, EntityRef entity, const Quat* rotation) {
            context->world().set_world_rotation(entity, *rotation);
        });
    exports.function(
        "transform.world_scale",
        +[](Context* context, EntityRef entity, Vec3* scale) { *scale = context->world().world_scale(entity); });
    exports.function(
        "transform.world_direction", +[](Context* context, EntityRef entity, Vec3* direction) {
            *direction = context->world().world_direction(entity, *direction);
        });
    exports.function(
        "transform.to_local_point", +[](Context* context, EntityRef entity, Vec3* point) {
            *point = context->world().to_local_point(entity, *point).value_or(Vec3(0.0F));
        });
    exports.function(
        "transform.look_at", +[](Context* context, EntityRef entity, const Vec3* target, const Vec3* up) {
            context->world().look_at(entity, *target, *up);
        });
    exports.function("transform.unit_rotation", +[](Quat* rotation) { *rotation = unit_rotation(*rotation); });
}

void export_components(Exports& exports)
{
    exports.function("component.step", step_components);
    exports.function(
        "component.find_type", +[](Context* context, Text name) {
            const ComponentType* type = context->world().find_type(name.view(), TypeKind::Component);
            if (type == nullptr) {
                type = context->world().find_type(name.view(), TypeKind::Script);
            }
            return type != nullptr ? static_cast<std::int32_t>(type->index()) : -1;
        });
    exports.function(
        "component.add", +[](Context* context, EntityRef entity, std::uint32_t type, CallQueue** hooks) {
            return HeldHooks(context, hooks)->add_component(entity, *context->world().types()[type]);
        });
    exports.function("component.destroy", WorldMember<static_cast<HandleChange<ComponentRef>>(&World::destroy)>::call);
    exports.function("component.is_alive", WorldMember<static_cast<HandleTest<ComponentRef>>(&World::is_alive)>::call);
    exports.function("component.is_enabled",
                     WorldMember<static_cast<HandleTest<ComponentRef>>(&World::is_enabled)>::call);
    exports.function("component.is_active",
                     WorldMember<static_cast<HandleTest<ComponentRef>>(&World::is_active)>::call);
    exports.function(
        "component.set_enabled", +[](Context* context, ComponentRef component, bool enabled, CallQueue** hooks) {
            HeldHooks(context, hooks)->set_enabled(component, enabled);
        });
    exports.function(
        "component.has_woken", +[](Context* context, ComponentRef component) -> bool {
            return context->world().is_alive(component) &&
                   detail::WorldState::of(context->world()).components[component.index].awake;
        });
    exports.function(
        "component.has_started", +[](Context* context, ComponentRef component) -> bool {
            return context->world().is_alive(component) &&
                   detail::WorldState::of(context->world()).components[component.index].started;
        });
    exports.function(
        "component.switch_off",
        +[](Context* context, ComponentRef component) { switch_off(context->world(), component); });
    exports.function("component.owner", WorldMember<&World::owner>::call);
    exports.function(
        "component.type", +[](Context* context, ComponentRef component) {
            const ComponentType* type = context->world().type_of(component);
            return type != nullptr ? static_cast<std::int32_t>(type->index()) : -1;
        });
    exports.function(
        "component.instance",
        +[](Context* context, ComponentRef component) { return context->world().instance_of(component).id; });
    exports.function(
        "component.is_marked",
        +[](Context* context, ComponentRef component) { return detail::is_marked(context->world(), component); });
    exports.function(
        "component.creation_order",
        +[](Context* context, ComponentRef component) { return detail::creation_order(context->world(), component); });
}

} // namespace

void export_entities(Exports& exports)
{
    export_identity(exports);
    export_hierarchy(exports);
    export_components(exports);

    exports.record<SpawnRecord>("SpawnRecord", {offsetof(SpawnRecord, rotation), offsetof(SpawnRecord, position),
                                                offsetof(SpawnRecord, parent), offsetof(SpawnRecord, has_position),
                                                offsetof(SpawnRecord, has_rotation)});
    exports.function(
        "prefab.load",
        +[](Context* context, Text name) { return context->world().load_prefab(name.view()) != nullptr; });
    exports.function("prefab.spawn", spawn_prefab);
}

} // namespace creator::scripting
