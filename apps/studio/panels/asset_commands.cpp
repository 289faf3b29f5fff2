#include "studio/panels/asset_commands.hpp"

#include "editing/asset_files.hpp"
#include "editing/display.hpp"
#include "editing/edited_scene.hpp"
#include "studio/panels/drag_and_drop.hpp"
#include "studio/widgets/widgets.hpp"

#include <creator/data_assets.hpp>

namespace creator::studio {
namespace {

using File = std::filesystem::path;

void ask_for_script_name(Shell& shell, const std::string& title, bool is_data)
{
    const auto create = [&shell, is_data](const File& file) {
        if (create_file(shell.workspace, file, new_script_text(file.stem().string(), is_data))) {
            shell.show_source({file.string(), 1});
        }
    };
    shell.naming = Shell::Naming{"New: " + title, ".cs", "Scripts/", "", create};
}

/// A name without folders stays beside `file`.
void ask_for_name_beside(Shell& shell, const File& file, const char* verb, std::string name,
                         std::function<void(const File&)> action)
{
    const File folder = file.lexically_relative(shell.workspace.project().root()).parent_path();
    shell.naming = Shell::Naming{verb + (": " + file.filename().string()),
                                 file.extension().string(),
                                 (folder / "").generic_string(),
                                 std::move(name),
                                 std::move(action),
                                 verb};
}

std::string name_for_copy(const File& file)
{
    return unused_name(file.stem().string(), [&](const std::string& stem) {
        std::error_code unknown;
        return std::filesystem::exists(file.parent_path() / (stem + file.extension().string()), unknown);
    });
}

} // namespace

void draw_new_asset_items(Shell& shell)
{
    for (const AssetTemplate& kind : shell.families.templates()) {
        if (ImGui::MenuItem((kind.label + "...").c_str())) {
            shell.new_asset(kind);
        }
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Script...")) {
        ask_for_script_name(shell, "Script", false);
    }
    if (ImGui::MenuItem("Data class...")) {
        ask_for_script_name(shell, "Data class", true);
    }
    const std::vector<const DataClass*> classes = data_classes(shell.workspace.scene().world());
    if (ImGui::BeginMenu("Data asset", !classes.empty())) {
        for (const DataClass* type : classes) {
            if (ImGui::MenuItem((type->name + "...").c_str())) {
                shell.new_asset(
                    {type->name, ".asset", [name = type->name](const auto&) { return new_data_asset_text(name); }});
            }
        }
        ImGui::EndMenu();
    }
}

void draw_asset_items(Shell& shell, const AssetFile& asset)
{
    Workspace& workspace = shell.workspace;
    const std::span<const std::string_view> keys = shell.families.editing_of(asset.kind).naming_keys;
    // A project has one, under one name.
    const bool is_settings = asset.kind == settings_kind;
    if (ImGui::MenuItem("Duplicate...", nullptr, false, !is_settings)) {
        ask_for_name_beside(shell, asset.path, "Duplicate", name_for_copy(asset.path),
                            [&workspace, asset](const File& file) { duplicate_asset(workspace, asset, file); });
    }
    if (ImGui::MenuItem("Rename...", nullptr, false, !is_settings)) {
        ask_for_name_beside(shell, asset.path, "Rename", asset.stem, [&shell, asset, keys](const File& file) {
            shell.guard.leave(shell.workspace.documents().dirty(),
                              [&shell, asset, keys, file] { rename_asset(shell.workspace, asset, file, keys); });
        });
    }
    if (ImGui::MenuItem("Delete")) {
        const auto remove = [&shell, asset, keys] {
            if (delete_asset(shell.workspace, asset, keys)) {
                shell.notify("Deleted " + asset.path.filename().string() + "; Undo brings it back");
            }
        };
        shell.later(
            [&shell, asset, remove] { shell.guard.leave({shell.workspace.documents().find(asset.path)}, remove); });
    }
}

void ask_to_save_as(Shell& shell)
{
    if (const OpenAsset* scene = shell.workspace.scene_asset()) {
        ask_for_name_beside(shell, scene->path(), "Save as", name_for_copy(scene->path()),
                            [&shell](const File& file) { save_scene_as(shell.workspace, file); });
    }
}

void open_settings(Shell& shell)
{
    const File file = shell.workspace.project().root() / settings_file_name;
    if (std::error_code unknown;
        std::filesystem::exists(file, unknown) || create_file(shell.workspace, file, new_settings_text())) {
        shell.open(file);
    }
}

bool can_be_placed(const Shell& shell, const AssetKind& kind)
{
    return kind == AssetKind::Prefab || shell.families.editing_of(kind).as_entity != nullptr;
}

void place_asset(Shell& shell, const AssetFile& asset, EntityRef parent, std::optional<Vec3> position)
{
    shell.later([&shell, asset, parent, position] {
        Workspace& workspace = shell.workspace;
        if (asset.kind == AssetKind::Prefab) {
            return workspace.select(workspace.edits().instantiate(asset, parent, position));
        }
        NewEntity entity = shell.families.editing_of(asset.kind)
                               .as_entity(workspace.world(), shortest_reference(workspace.project(), asset));
        entity.name = asset.stem;
        entity.parent = parent;
        entity.transform.position = position.value_or(Vec3(0.0F));
        workspace.select(workspace.edits().create(entity));
    });
}

std::optional<AssetFile> dropped_placeable(const Shell& shell)
{
    for (const AssetKind& kind : shell.workspace.project().kinds()) {
        if (auto asset = can_be_placed(shell, kind) ? dropped_asset(kind) : std::nullopt) {
            return asset;
        }
    }
    return std::nullopt;
}

} // namespace creator::studio
