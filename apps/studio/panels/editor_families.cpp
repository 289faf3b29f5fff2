#include "studio/panels/editor_families.hpp"

#include "editing/edited_scene.hpp"
#include "editing/hierarchy_rows.hpp"

#include <creator/data_assets.hpp>

#include <algorithm>

namespace creator::studio {
namespace {

constexpr Badge script_badge{Icon::Script, color::green};

/// Scenes and prefabs are edited in the panels themselves.
EditorFamily scene_family()
{
    const auto scene = [](const std::string& stem) { return write_document(new_scene_document(stem)); };
    const auto prefab = [](const std::string& stem) { return write_document(new_prefab_document(stem)); };
    return {.assets = {{AssetKind::Scene.name, {Icon::Scene, color::amber}, {}, {{"Scene", ".creator", scene}}},
                       {AssetKind::Prefab.name, {Icon::Solid, color::accent}, {}, {{"Prefab", ".prefab", prefab}}},
                       {data_asset_kind.name, {Icon::Board, color::green}},
                       {settings_kind.name, {Icon::Board, color::dim}}}};
}

} // namespace

EditorFamilies::EditorFamilies(Workspace& workspace, EditorTabs& tabs)
    : families_(make_module_families(workspace, tabs))
{
    families_.insert(families_.begin(), scene_family());
}

const AssetEditing& EditorFamilies::editing_of(const AssetKind& kind) const
{
    static const AssetEditing plain;
    for (const EditorFamily& family : families_) {
        if (const auto found = std::ranges::find(family.assets, kind.name, &AssetEditing::kind);
            found != family.assets.end()) {
            return *found;
        }
    }
    return plain;
}

const ComponentEditing* EditorFamilies::find_component(std::string_view type) const
{
    for (const EditorFamily& family : families_) {
        if (const auto found = std::ranges::find(family.components, type, &ComponentEditing::type);
            found != family.components.end()) {
            return &*found;
        }
    }
    return nullptr;
}

std::vector<AssetTemplate> EditorFamilies::templates() const
{
    std::vector<AssetTemplate> all;
    for (const EditorFamily& family : families_) {
        for (const AssetEditing& kind : family.assets) {
            all.insert(all.end(), kind.templates.begin(), kind.templates.end());
        }
    }
    return all;
}

Badge EditorFamilies::badge_of(const TypeInfo& type) const
{
    const ComponentEditing* known = find_component(type.name);
    return type.kind == TypeKind::Script ? script_badge : known != nullptr ? known->badge : Badge();
}

Badge EditorFamilies::badge_of(const World& world, ComponentRef component) const
{
    if (const ComponentType* type = world.type_of(component)) {
        return badge_of(type->info());
    }
    const ComponentTemplate* source = world.source_of(component);
    return {source != nullptr && source->kind == TypeKind::Script ? Icon::Script : Icon::Dot, color::dim};
}

Badge EditorFamilies::badge_of(const World& world, EntityRef entity) const
{
    const ComponentEditing* best = nullptr;
    bool has_script = false;
    for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
        const ComponentEditing* known = find_component(type_name(world, part));
        best = known != nullptr && (best == nullptr || known->prominence > best->prominence) ? known : best;
        has_script = has_script || badge_of(world, part).icon == Icon::Script;
    }
    return best != nullptr ? best->badge : has_script ? script_badge : Badge{Icon::Entity, color::dim};
}

void EditorFamilies::inspect(const World& world, ComponentRef component) const
{
    if (const ComponentEditing* known = find_component(type_name(world, component)); known && known->inspect) {
        known->inspect(component);
    }
}

std::function<void(EntityRef)> EditorFamilies::on_added(const TypeInfo& type) const
{
    const ComponentEditing* known = find_component(type.name);
    return known != nullptr ? known->added : nullptr;
}

std::vector<NewEntity> EditorFamilies::presets(const World& world) const
{
    std::vector<NewEntity> all{{.name = "Entity"}};
    for (const EditorFamily& family : families_) {
        if (family.add_presets) {
            family.add_presets(world, all);
        }
    }
    return all;
}

std::vector<ViewportMark> EditorFamilies::marks(World& world) const
{
    std::vector<ViewportMark> all;
    for (const EditorFamily& family : families_) {
        if (family.add_marks) {
            family.add_marks(world, all);
        }
    }
    return all;
}

void EditorFamilies::add_lines(World& world, EntityRef selection, std::vector<DebugLine>& lines) const
{
    for (const EditorFamily& family : families_) {
        if (family.add_lines) {
            family.add_lines(world, selection, lines);
        }
    }
}

std::vector<SizeHandle> EditorFamilies::size_handles(const World& world, EntityRef selection) const
{
    std::vector<SizeHandle> all;
    for (const EditorFamily& family : families_) {
        if (family.add_size_handles) {
            family.add_size_handles(world, selection, all);
        }
    }
    return all;
}

bool EditorFamilies::is_on_screen(World& world, EntityRef entity) const
{
    return std::ranges::any_of(families_, [&](const EditorFamily& family) {
        return family.is_on_screen && family.is_on_screen(world, entity);
    });
}

std::vector<std::function<void()>> EditorFamilies::use_screen(Vec2 origin) const
{
    std::vector<std::function<void()>> edits;
    for (const EditorFamily& family : families_) {
        if (std::function<void()> edit = family.use_screen ? family.use_screen(origin) : nullptr) {
            edits.push_back(std::move(edit));
        }
    }
    return edits;
}

} // namespace creator::studio
