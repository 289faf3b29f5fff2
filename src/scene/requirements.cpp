#include <creator/requirements.hpp>
#include <creator/script_bridge.hpp>

#include <algorithm>

namespace creator {
namespace {

using Types = std::vector<const ComponentType*>;

bool is_met(const DataType& requirement, std::span<const ComponentType* const> types)
{
    return std::ranges::any_of(types, [&](const ComponentType* type) {
        return std::ranges::count(requirement.choices, type->info().name, &Choice::name) != 0;
    });
}

void add_shortfall(const ComponentType& type, Types& present, Shortfall& found)
{
    for (const DataType& requirement : type.info().required) {
        if (is_met(requirement, present)) {
            continue;
        }
        ComponentType* needed = type.world().find_type(requirement.name, TypeKind::Script);
        needed = needed != nullptr ? needed : type.world().find_type(requirement.name, TypeKind::Component);
        if (needed == nullptr || std::ranges::count(requirement.choices, needed->info().name, &Choice::name) == 0) {
            found.unknown.push_back(requirement.name);
            continue;
        }
        present.push_back(needed);
        add_shortfall(*needed, present, found);
        found.missing.push_back(needed);
    }
}

/// Those of its components that stay past this frame.
Types staying_types(const World& world, EntityRef entity, ComponentRef left_out = {})
{
    Types types;
    for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
        if (part != left_out && world.type_of(part) != nullptr && !detail::is_marked(world, part)) {
            types.push_back(world.type_of(part));
        }
    }
    return types;
}

} // namespace

Shortfall shortfall_of(const ComponentType& type, std::span<const ComponentType* const> present)
{
    Shortfall found;
    Types all(present.begin(), present.end());
    all.push_back(&type);
    add_shortfall(type, all, found);
    return found;
}

Shortfall shortfall_of(const ComponentType& type, EntityRef entity)
{
    return type.info().required.empty() ? Shortfall() : shortfall_of(type, staying_types(type.world(), entity));
}

ComponentRef required_by(const World& world, ComponentRef component)
{
    const ComponentType* leaving = world.type_of(component);
    const EntityRef entity = leaving != nullptr ? world.owner(component) : EntityRef{};
    for (ComponentRef other = world.first_component(entity); other; other = world.next_component(other)) {
        if (other == component || world.type_of(other) == nullptr || detail::is_marked(world, other)) {
            continue;
        }
        for (const DataType& requirement : world.type_of(other)->info().required) {
            if (is_met(requirement, {&leaving, 1}) && !is_met(requirement, staying_types(world, entity, component))) {
                return other;
            }
        }
    }
    return {};
}

} // namespace creator
