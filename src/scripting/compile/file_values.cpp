#include "scripting/compile/file_values.hpp"

#include "core/described_data.hpp"
#include "scripting/behaviour_types.hpp"

#include <map>

namespace creator::scripting {
namespace {

/// The nearest entity that was built from another record of the same file. Null if it is gone.
EntityRef find_relative(const World& world, EntityRef entity, std::uint32_t index)
{
    const Prefab* prefab = world.origin(entity).prefab;
    const auto find_below = [&](EntityRef root) {
        EntityRef found = root;
        while (found && (world.origin(found).prefab != prefab || world.origin(found).index != index)) {
            found = world.next_in_subtree(found, root);
        }
        return found;
    };
    EntityRef root = entity;
    while (prefab->entities[world.origin(root).index].parent >= 0 &&
           world.origin(world.parent(root)).prefab == prefab) {
        root = world.parent(root);
    }
    EntityRef found = find_below(root);
    for (EntityRef other = world.first_child(world.parent(root)); !found && other; other = world.next_sibling(other)) {
        found = world.origin(other).index != world.origin(root).index ? find_below(other) : EntityRef{};
    }
    return found;
}

/// Reads the one key, so that no old warning about the record is repeated.
std::shared_ptr<const ComponentRecipe> read_one_key(World& world, ComponentRef component, const FieldInfo& field)
{
    ComponentTemplate source = *world.source_of(component);
    const DataNode* node = find_field_node(world.source_of(component)->data, field);
    source.data.children.assign(1, *node);
    Diagnostics diagnostics;
    auto recipe = world.type_of(component)->prepare(source, *world.origin(world.owner(component)).prefab, diagnostics);
    world.report(diagnostics);
    return recipe;
}

} // namespace

void apply_file_values(World& world, std::span<const ComponentRef> components, std::string_view field)
{
    std::map<const ComponentTemplate*, std::shared_ptr<const ComponentRecipe>> recipes;
    for (const ComponentRef component : components) {
        const ComponentTemplate* source = world.source_of(component);
        const EntityRef entity = world.owner(component);
        const ComponentType* type = world.type_of(component);
        const FieldInfo* described = type == nullptr ? nullptr : find_field(type->info().fields, field);
        if (described == nullptr) {
            continue;
        }
        if (source == nullptr || find_field_node(source->data, *described) == nullptr ||
            world.origin(entity).prefab == nullptr) {
            if (!described->type.parts.empty() && parts_of(world.get_field(component, field)).empty()) {
                // A list that has no initializer starts empty, not null.
                world.set_field(component, field, Parts{});
            }
            continue;
        }
        auto [known, is_new] = recipes.try_emplace(source);
        if (is_new) {
            known->second = read_one_key(world, component, *described);
        }
        if (known->second && !known->second->settings.empty()) {
            load_script_field(world, component, *described,
                              replace_entities(known->second->settings.front().value, [&](EntityRef stand_in) {
                                  const auto index = ComponentRecipe::index_of(stand_in);
                                  return index ? find_relative(world, entity, *index) : EntityRef{};
                              }));
        }
    }
}

} // namespace creator::scripting
