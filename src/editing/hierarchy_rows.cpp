#include "editing/hierarchy_rows.hpp"

#include "editing/search.hpp"

namespace creator::studio {
namespace {

bool has_type_like(const World& world, EntityRef entity, std::string_view search)
{
    for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
        if (matches_search(type_name(world, part), search)) {
            return true;
        }
    }
    return false;
}

} // namespace

std::string_view type_name(const World& world, ComponentRef component)
{
    if (const ComponentType* type = world.type_of(component)) {
        return type->info().name;
    }
    const ComponentTemplate* source = world.source_of(component);
    return source == nullptr ? std::string_view() : source->type;
}

std::span<const HierarchyRow> HierarchyRows::list(std::string_view search)
{
    rows_.clear();
    search.empty() ? list_tree() : list_matches(search);
    return rows_;
}

void HierarchyRows::set_open(EntityRef entity, bool open)
{
    opened_[identity(entity)] = open;
}

void HierarchyRows::reveal(EntityRef entity)
{
    const World& world = workspace_->world();
    for (EntityRef above = world.parent(entity); above; above = world.parent(above)) {
        set_open(above, true);
    }
}

std::uint64_t HierarchyRows::identity(EntityRef entity) const
{
    const std::uint64_t key = workspace_->key_of(entity);
    return key != 0 ? key : (std::uint64_t{entity.generation} << 32) | entity.index;
}

bool HierarchyRows::is_open(EntityRef entity) const
{
    if (const auto chosen = opened_.find(identity(entity)); chosen != opened_.end()) {
        return chosen->second;
    }
    // A lone root, as a prefab has, starts open.
    const World& world = workspace_->world();
    return entity == world.first_child({}) && !world.next_sibling(entity);
}

void HierarchyRows::list_tree()
{
    const World& world = workspace_->world();
    std::vector<EntityRef> next_at_depth{world.first_child({})};
    while (!next_at_depth.empty()) {
        const EntityRef entity = next_at_depth.back();
        if (!entity) {
            next_at_depth.pop_back();
            continue;
        }
        next_at_depth.back() = world.next_sibling(entity);
        if (world.is_marked(entity)) {
            continue;
        }
        const EntityRef child = world.first_child(entity);
        const bool open = child && is_open(entity);
        rows_.push_back({entity, static_cast<std::uint32_t>(next_at_depth.size() - 1), static_cast<bool>(child), open});
        if (open) {
            next_at_depth.push_back(child);
        }
    }
}

void HierarchyRows::list_matches(std::string_view search)
{
    const World& world = workspace_->world();
    const bool by_type = search.starts_with("t:");
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        const bool matches =
            by_type ? has_type_like(world, entity, search.substr(2)) : matches_search(world.name(entity), search);
        if (matches && !world.is_marked(entity)) {
            rows_.push_back({entity});
        }
    }
}

} // namespace creator::studio
