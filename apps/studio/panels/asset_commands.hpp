#pragma once

// The commands for files that menus and drops give.

#include "studio/panels/shell.hpp"

namespace creator::studio {

/// The items of a menu that makes new assets.
void draw_new_asset_items(Shell& shell);
/// Duplicate, Rename and Delete.
void draw_asset_items(Shell& shell, const AssetFile& asset);
void ask_to_save_as(Shell& shell);
/// Makes the file first if the project has none.
void open_settings(Shell& shell);

/// Whether it is a prefab, a model, or whatever else a family makes an entity of.
[[nodiscard]] bool can_be_placed(const Shell& shell, const AssetKind& kind);
/// Adds it to the scene once the panel is drawn, and selects it. The position is in the world.
void place_asset(Shell& shell, const AssetFile& asset, EntityRef parent, std::optional<Vec3> position);
/// Such an asset that was dropped on the last item.
[[nodiscard]] std::optional<AssetFile> dropped_placeable(const Shell& shell);

} // namespace creator::studio
