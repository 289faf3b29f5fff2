#include "editing/scene_edits.hpp"

#include "editing/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_set>

namespace creator::studio {
namespace {

std::string_view without_copy_number(std::string_view name)
{
    const std::size_t open = name.rfind(" (");
    const bool is_numbered = open != std::string_view::npos && name.ends_with(')') && open + 3 < name.size() &&
                             name.find_first_not_of("0123456789", open + 2) == name.size() - 1;
    return is_numbered ? name.substr(0, open) : name;
}

} // namespace

std::string_view text_of(const World& world, EntityRef entity, EntityText which)
{
    if (which == EntityText::Name) {
        return world.name(entity);
    }
    return which == EntityText::Tag ? world.tag(entity) : world.layer(entity);
}

void set_text_of(World& world, EntityRef entity, EntityText which, std::string_view text)
{
    switch (which) {
    case EntityText::Name:
        return world.set_name(entity, text);
    case EntityText::Tag:
        return world.set_tag(entity, text);
    case EntityText::Layer:
        return world.set_layer(entity, text);
    }
}

bool differ_only_in_numbers(const Value& before, const Value& after)
{
    if (std::holds_alternative<Parts>(before) && std::holds_alternative<Parts>(after)) {
        return std::ranges::equal(parts_of(before), parts_of(after), differ_only_in_numbers);
    }
    return before.index() == after.index() && (before == after || !(std::holds_alternative<std::string>(after) ||
                                                                    std::holds_alternative<EntityRef>(after)));
}

bool is_within(const World& world, EntityRef entity, EntityRef root)
{
    while (entity && entity != root) {
        entity = world.parent(entity);
    }
    return static_cast<bool>(entity);
}

std::string unused_name(const World& world, EntityRef parent, std::string_view name)
{
    const std::string_view stem = without_copy_number(name);
    std::unordered_set<std::string_view> taken;
    for (EntityRef child = world.first_child(parent); child; child = world.next_sibling(child)) {
        if (world.name(child).starts_with(stem)) {
            taken.insert(world.name(child));
        }
    }
    std::string candidate(name);
    for (unsigned number = 1; taken.contains(candidate); ++number) {
        candidate = fmt::format("{} ({})", stem, number);
    }
    return candidate;
}

std::vector<ComponentType*> addable_types(const World& world, EntityRef entity, std::string_view search)
{
    std::vector<ComponentType*> types;
    for (ComponentType* type : world.types()) {
        const TypeInfo& info = type->info();
        if (matches_search(info.name, search) &&
            (info.kind == TypeKind::Script || !world.find_component(entity, *type))) {
            types.push_back(type);
        }
    }
    std::ranges::sort(types, {}, [](ComponentType* type) { return std::tie(type->info().kind, type->info().name); });
    return types;
}

} // namespace creator::studio
