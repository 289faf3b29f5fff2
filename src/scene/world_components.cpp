#include "core/platform/type_names.hpp"
#include "scene/world_state.hpp"

#include <creator/requirements.hpp>

#include <fmt/format.h>

#include <stdexcept>

namespace creator {

ComponentType& detail::WorldState::register_type(TypeRegistry::Entry entry)
{
    ComponentType& type = *entry.type;
    type.world_ = &world;
    type.index_ = static_cast<std::uint32_t>(types.all().size());
    types.add(std::move(entry));
    spawner.forget_recipes();
    return type;
}

ComponentType& World::register_type(std::unique_ptr<ComponentType> type, const std::type_info* object_type)
{
    if (!type) {
        throw std::invalid_argument("the type to register is null");
    }
    const auto key = object_type == nullptr ? std::nullopt : std::optional(detail::object_key(*object_type));
    return state_->register_type({std::move(type), key});
}

ComponentType* World::find_type(std::string_view name, TypeKind kind) const
{
    return state_->types.find(name, kind);
}

ComponentType* World::find_type(const std::type_info& object_type) const
{
    return state_->types.find(detail::object_key(object_type));
}

ComponentType& World::require_type(const std::type_info& object_type) const
{
    ComponentType* type = find_type(object_type);
    if (type == nullptr) {
        throw std::invalid_argument(
            platform::readable_name(object_type) +
            " is not registered with this world: call register_component or register_script first");
    }
    return *type;
}

std::span<ComponentType* const> World::types() const
{
    return state_->types.all();
}

ComponentRef World::add_component(EntityRef entity, ComponentType& type)
{
    return add_component(entity, type, nullptr);
}

ComponentRef World::add_component(EntityRef entity, ComponentType& type, std::shared_ptr<const ComponentRecipe> recipe)
{
    return state_->spawner.add_component(entity, type, std::move(recipe));
}

void World::destroy(ComponentRef component)
{
    if (const ComponentRef other = required_by(*this, component)) {
        const std::string& dependant = type_of(other)->info().name;
        report({Severity::Warning,
                {},
                fmt::format("{} stays on '{}', since its {} requires it", type_of(component)->info().name,
                            name(owner(component)), dependant),
                fmt::format("remove {} first", dependant)});
    } else if (is_alive(component)) {
        state_->destruction.mark_component(component.index);
    }
}

bool World::is_alive(ComponentRef component) const
{
    return state_->components.is_alive(component);
}

ComponentRef World::first_component(EntityRef entity) const
{
    return is_alive(entity) ? state_->components.ref(state_->entities[entity.index].first_component) : ComponentRef{};
}

ComponentRef World::next_component(ComponentRef component) const
{
    return is_alive(component) ? state_->components.ref(state_->components[component.index].next) : ComponentRef{};
}

ComponentRef World::find_component(EntityRef entity, const ComponentType& type) const
{
    return is_alive(entity) ? state_->components.ref(state_->components.find(entity.index, type)) : ComponentRef{};
}

EntityRef World::owner(ComponentRef component) const
{
    return is_alive(component) ? state_->entities.ref(state_->components[component.index].entity) : EntityRef{};
}

ComponentType* World::type_of(ComponentRef component) const
{
    return is_alive(component) ? state_->components[component.index].type : nullptr;
}

ComponentType::Instance World::instance_of(ComponentRef component) const
{
    const detail::ComponentRecord& record = state_->components[is_alive(component) ? component.index : 0];
    return {record.instance, record.object};
}

const ComponentTemplate* World::source_of(ComponentRef component) const
{
    return is_alive(component) ? state_->components[component.index].source : nullptr;
}

Value World::get_field(ComponentRef component, std::string_view path) const
{
    const ComponentType* type = type_of(component);
    const FieldInfo* field = type == nullptr ? nullptr : find_field(type->info().fields, path);
    if (field == nullptr) {
        return {};
    }
    Value whole = type->get_field(instance_of(component).id, field - type->info().fields.data());
    const ValuePart part = find_part(field->type, whole, path.substr(field->name.size()));
    return part.value == nullptr ? Value() : std::move(*part.value);
}

bool World::set_field(ComponentRef component, std::string_view path, const Value& value)
{
    ComponentType* type = type_of(component);
    const FieldInfo* field = type == nullptr ? nullptr : find_field(type->info().fields, path);
    if (field == nullptr) {
        return false;
    }
    const auto index = static_cast<std::size_t>(field - type->info().fields.data());
    path.remove_prefix(field->name.size());
    Value whole = path.empty() ? Value() : type->get_field(instance_of(component).id, index);
    const ValuePart part = find_part(field->type, whole, path);
    if (part.value == nullptr) {
        return false;
    }
    *part.value = value;
    if (!conform(*part.type, *part.value)) {
        return false;
    }
    type->set_field(instance_of(component).id, index, whole);
    return true;
}

void World::set_enabled(ComponentRef component, bool enabled)
{
    if (is_alive(component) && state_->components[component.index].enabled != enabled) {
        state_->components[component.index].enabled = enabled;
        state_->lifecycle.update_component_activity(component.index);
    }
}

bool World::has_joined_scene(ComponentRef component) const
{
    return is_alive(component) && state_->components[component.index].in_scene;
}

bool World::has_been_enabled(ComponentRef component) const
{
    return is_alive(component) && state_->components[component.index].live;
}

bool World::is_enabled(ComponentRef component) const
{
    return is_alive(component) && state_->components[component.index].enabled;
}

bool World::is_active(ComponentRef component) const
{
    return is_alive(component) && state_->components.is_active(state_->components[component.index]);
}

void switch_off(World& world, ComponentRef component)
{
    detail::WorldState& state = detail::WorldState::of(world);
    if (world.is_alive(component)) {
        state.components[component.index].switched_off = true;
        state.components.refresh(component.index);
    }
}

} // namespace creator
