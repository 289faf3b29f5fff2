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

EntityRef spawn_prefab(Context* context, NativeText name, const SpawnRecord* record, CallQueue** hooks)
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

void bind_identity(HostBindings& bindings)
{
    bindings.direct("EntityCalls.Create", [](Context* context, NativeText name, EntityRef parent) {
        return context->world().create(name.view(), parent);
    });
    bindings.direct("EntityCalls.Destroy", WorldMember<static_cast<HandleChange<EntityRef>>(&World::destroy)>::call);
    bindings.direct("EntityCalls.Keep", WorldMember<&World::dont_destroy_on_load>::call);
    bindings.direct("EntityCalls.IsMarked", WorldMember<&World::is_marked>::call);
    bindings.direct("EntityCalls.IsEnabled", WorldMember<static_cast<HandleTest<EntityRef>>(&World::is_enabled)>::call);
    bindings.direct("EntityCalls.IsActive", WorldMember<static_cast<HandleTest<EntityRef>>(&World::is_active)>::call);
    bindings.direct("EntityCalls.SetEnabled", [](Context* context, EntityRef entity, bool enabled, CallQueue** hooks) {
        HeldHooks(context, hooks)->set_enabled(entity, enabled);
    });

    bindings.direct("EntityCalls.Name",
                    [](Context* context, EntityRef entity) { return NativeText::of(context->world().name(entity)); });
    bindings.direct("EntityCalls.Tag",
                    [](Context* context, EntityRef entity) { return NativeText::of(context->world().tag(entity)); });
    bindings.direct("EntityCalls.Layer",
                    [](Context* context, EntityRef entity) { return NativeText::of(context->world().layer(entity)); });
    bindings.direct("EntityCalls.SetName", [](Context* context, EntityRef entity, NativeText name) {
        context->world().set_name(entity, name.view());
    });
    bindings.direct("EntityCalls.SetTag", [](Context* context, EntityRef entity, NativeText tag) {
        context->world().set_tag(entity, tag.view());
    });
    bindings.direct("EntityCalls.SetLayer", [](Context* context, EntityRef entity, NativeText layer) {
        context->world().set_layer(entity, layer.view());
    });
    bindings.direct("EntityCalls.Find",
                    [](Context* context, NativeText name) { return context->world().find(name.view()); });
    bindings.direct("EntityCalls.FindWithTag",
                    [](Context* context, NativeText tag) { return context->world().find_with_tag(tag.view()); });
    bindings.direct("EntityCalls.Post", [](Context* context, EntityRef receiver, const Event* event) {
        context->world().post(receiver, *event);
    });
}

void bind_hierarchy(HostBindings& bindings)
{
    bindings.direct("EntityCalls.Parent", WorldMember<&World::parent>::call);
    bindings.direct("EntityCalls.FirstChild", WorldMember<&World::first_child>::call);
    bindings.direct("EntityCalls.NextSibling", WorldMember<&World::next_sibling>::call);
    bindings.direct("EntityCalls.ChildCount", WorldMember<&World::child_count>::call);
    bindings.direct("EntityCalls.NextInSubtree", WorldMember<&World::next_in_subtree>::call);
    bindings.direct("EntityCalls.SetParent",
                    [](Context* context, EntityRef entity, EntityRef parent, bool keep_pose, CallQueue** hooks) {
                        return HeldHooks(context, hooks)->set_parent(entity, parent, keep_pose);
                    });

    bindings.direct("TransformCalls.WorldMatrix", [](Context* context, EntityRef entity, Mat4* matrix) {
        *matrix = context->world().world_matrix(entity);
    });
    bindings.direct("TransformCalls.WorldPosition", [](Context* context, EntityRef entity, Vec3* position) {
        *position = context->world().world_position(entity);
    });
    bindings.direct("TransformCalls.WorldRotation", [](Context* context, EntityRef entity, Quat* rotation) {
        *rotation = context->world().world_rotation(entity);
    });
    bindings.direct("TransformCalls.SetWorldPosition", [](Context* context, EntityRef entity, const Vec3* position) {
        context->world().set_world_position(entity, *position);
    });
    bindings.direct("TransformCalls.SetWorldRotation", [](Context* context, EntityRef entity, const Quat* rotation) {
        context->world().set_world_rotation(entity, *rotation);
    });
    bindings.direct("TransformCalls.WorldScale", [](Context* context, EntityRef entity, Vec3* scale) {
        *scale = context->world().world_scale(entity);
    });
    bindings.direct("TransformCalls.WorldDirection", [](Context* context, EntityRef entity, Vec3* direction) {
        *direction = context->world().world_direction(entity, *direction);
    });
    bindings.direct("TransformCalls.ToLocalPoint", [](Context* context, EntityRef entity, Vec3* point) {
        *point = context->world().to_local_point(entity, *point).value_or(Vec3(0.0F));
    });
    bindings.direct("TransformCalls.LookAt", [](Context* context, EntityRef entity, const Vec3* target,
                                                const Vec3* up) { context->world().look_at(entity, *target, *up); });
    bindings.direct("TransformCalls.UnitRotation", [](Quat* rotation) { *rotation = unit_rotation(*rotation); });
    bindings.direct("TransformCalls.FromAngles",
                    [](const Vec3* degrees, Quat* rotation) { *rotation = from_angles(*degrees); });
    bindings.direct("TransformCalls.ToAngles",
                    [](const Quat* rotation, Vec3* degrees) { *degrees = to_angles(*rotation); });
}

void bind_components(HostBindings& bindings)
{
    bindings.direct("ComponentCalls.Step", step_components);
    bindings.direct("ComponentCalls.FindType", [](Context* context, NativeText name) {
        const ComponentType* type = context->world().find_type(name.view(), TypeKind::Component);
        if (type == nullptr) {
            type = context->world().find_type(name.view(), TypeKind::Script);
        }
        return type != nullptr ? static_cast<std::int32_t>(type->index()) : -1;
    });
    bindings.direct("ComponentCalls.Add",
                    [](Context* context, EntityRef entity, std::uint32_t type, CallQueue** hooks) {
                        return HeldHooks(context, hooks)->add_component(entity, *context->world().types()[type]);
                    });
    bindings.direct("ComponentCalls.Destroy",
                    WorldMember<static_cast<HandleChange<ComponentRef>>(&World::destroy)>::call);
    bindings.direct("ComponentCalls.IsAlive",
                    WorldMember<static_cast<HandleTest<ComponentRef>>(&World::is_alive)>::call);
    bindings.direct("ComponentCalls.IsEnabled",
                    WorldMember<static_cast<HandleTest<ComponentRef>>(&World::is_enabled)>::call);
    bindings.direct("ComponentCalls.IsActive",
                    WorldMember<static_cast<HandleTest<ComponentRef>>(&World::is_active)>::call);
    bindings.direct("ComponentCalls.SetEnabled",
                    [](Context* context, ComponentRef component, bool enabled, CallQueue** hooks) {
                        HeldHooks(context, hooks)->set_enabled(component, enabled);
                    });
    bindings.direct("ComponentCalls.HasWoken", [](Context* context, ComponentRef component) -> bool {
        return context->world().is_alive(component) &&
               detail::WorldState::of(context->world()).components[component.index].awake;
    });
    bindings.direct("ComponentCalls.HasStarted", [](Context* context, ComponentRef component) -> bool {
        return context->world().is_alive(component) &&
               detail::WorldState::of(context->world()).components[component.index].started;
    });
    bindings.direct("ComponentCalls.SwitchOff",
                    [](Context* context, ComponentRef component) { switch_off(context->world(), component); });
    bindings.direct("ComponentCalls.Owner", WorldMember<&World::owner>::call);
    bindings.direct("ComponentCalls.Type", [](Context* context, ComponentRef component) {
        const ComponentType* type = context->world().type_of(component);
        return type != nullptr ? static_cast<std::int32_t>(type->index()) : -1;
    });
    bindings.direct("ComponentCalls.Instance", [](Context* context, ComponentRef component) {
        return context->world().instance_of(component).id;
    });
    bindings.direct("ComponentCalls.IsMarked", [](Context* context, ComponentRef component) {
        return detail::is_marked(context->world(), component);
    });
    bindings.direct("ComponentCalls.Fetch", [](Context* context, ComponentRef component) {
        detail::WorldState::of(context->world()).components.prefetch_record(component.index);
    });
    bindings.direct("ComponentCalls.CreationOrder", [](Context* context, ComponentRef component) {
        return detail::creation_order(context->world(), component);
    });
}

} // namespace

void bind_entities(HostBindings& bindings)
{
    bind_identity(bindings);
    bind_hierarchy(bindings);
    bind_components(bindings);

    bindings.direct("WorldCalls.LoadPrefab", [](Context* context, NativeText name) {
        return context->world().load_prefab(name.view()) != nullptr;
    });
    bindings.direct("WorldCalls.SpawnPrefab", spawn_prefab);
}

} // namespace creator::scripting
