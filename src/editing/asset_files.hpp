#pragma once

// What is done to whole files. Each command is one step, and gives false after reporting why it was refused.

#include "editing/workspace.hpp"

namespace creator::studio {

/// For any kind of file, a script too.
bool create_file(Workspace& workspace, const std::filesystem::path& file, std::string_view text);
/// Copies the file as it was last saved. The copy has a GUID of its own.
bool duplicate_asset(Workspace& workspace, const AssetFile& asset, const std::filesystem::path& copy);
/// Moves it to the trash, and warns of what still names it. `naming_keys` is as for `rename_asset`.
bool delete_asset(Workspace& workspace, const AssetFile& asset, std::span<const std::string_view> naming_keys = {});
/// Moves it with its .meta file, and rewrites and saves the documents that name it. `naming_keys` are the keys of
/// plain text under which a bare stem names an asset of its kind. What cannot be rewritten gets a warning.
bool rename_asset(Workspace& workspace, const AssetFile& asset, const std::filesystem::path& target,
                  std::span<const std::string_view> naming_keys = {});
/// Writes the edited scene or prefab to a new file, and goes on in that. The old one stays as it was last saved.
bool save_scene_as(Workspace& workspace, const std::filesystem::path& file);

/// Its stem or, if others have that too, its path.
[[nodiscard]] std::string shortest_reference(const Project& project, const AssetFile& asset);
/// A behaviour, or the class of data assets, named as nearly after `stem` as C# allows.
[[nodiscard]] std::string new_script_text(std::string_view stem, bool is_data);
/// Whether the file lies where deleted ones go.
[[nodiscard]] bool is_in_trash(const Project& project, const std::filesystem::path& file);

} // namespace creator::studio
