#include "studio/panels/badges.hpp"

#include "studio/model/hierarchy_rows.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace creator::studio {
namespace {

using TypeBadge = std::pair<std::string_view, Badge>;

/// The most telling first.
constexpr std::array<TypeBadge, 6> type_badges{{
    {"CameraComponent", {Icon::Camera, color::teal}},
    {"LightComponent", {Icon::Light, color::amber}},
    {"BehaviorTreeComponent", {Icon::Tree, color::green}},
    {"Animator", {Icon::States, color::violet}},
    {"MeshRenderer", {Icon::Solid, color::accent}},
    {"ShapeRenderer", {Icon::Solid, color::accent}},
}};

constexpr std::array<TypeBadge, 7> asset_badges{{
    {"prefab", {Icon::Solid, color::accent}},
    {"scene", {Icon::Scene, color::amber}},
    {"tree", {Icon::Tree, color::green}},
    {"blackboard", {Icon::Board, color::teal}},
    {"controller", {Icon::States, color::violet}},
    {"model", {Icon::Solid, color::dim}},
    {"texture", {Icon::Picture, color::dim}},
}};

} // namespace

Badge badge_of(AssetKind kind)
{
    const auto found = std::ranges::find(asset_badges, kind.name, &TypeBadge::first);
    return found == asset_badges.end() ? Badge() : found->second;
}

Badge badge_of(std::string_view type, TypeKind kind)
{
    if (kind == TypeKind::Script) {
        return {Icon::Script, color::green};
    }
    const auto found = std::ranges::find(type_badges, type, &TypeBadge::first);
    return found == type_badges.end() ? Badge() : found->second;
}

Badge badge_of(const World& world, ComponentRef component)
{
    if (const ComponentType* type = world.type_of(component)) {
        return badge_of(type->info().name, type->info().kind);
    }
    const ComponentTemplate* source = world.source_of(component);
    return {source != nullptr && source->kind == TypeKind::Script ? Icon::Script : Icon::Dot, color::dim};
}

Badge badge_of(const World& world, EntityRef entity)
{
    auto best = type_badges.end();
    bool has_script = false;
    for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
        best = std::ranges::find(type_badges.begin(), best, type_name(world, part), &TypeBadge::first);
        has_script = has_script || badge_of(world, part).icon == Icon::Script;
    }
    if (best != type_badges.end()) {
        return best->second;
    }
    return has_script ? badge_of("", TypeKind::Script) : Badge{Icon::Entity, color::dim};
}

} // namespace creator::studio
