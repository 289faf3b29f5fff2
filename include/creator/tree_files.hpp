#pragma once

// Readers of .bt, .xml and .blackboard files. Each goes on after a mistake and gives all that it could read, so look
// at the diagnostics. What is wrong with the tree itself, not with its text, is left to `check_tree`.

#include <creator/asset_kind.hpp>
#include <creator/tree_description.hpp>

#include <filesystem>

namespace creator {

/// .bt and .xml files.
extern const AssetKind tree_kind;
extern const AssetKind blackboard_kind;

/// Included files are read from disk, beside the file's own path. With a project they must lie inside it,
/// and a subtree that none of them holds is looked for in its other files.
[[nodiscard]] TreeDescription read_bt_tree(const Document& document, const Project* project, Diagnostics& diagnostics);
[[nodiscard]] TreeDescription read_xml_tree(const TextFile& text, const Project* project, Diagnostics& diagnostics);
/// XML if the name ends in .xml, in any case; else .bt.
[[nodiscard]] TreeDescription read_tree(const std::filesystem::path& file, const Project* project,
                                        Diagnostics& diagnostics);
/// The trees that a file itself holds.
[[nodiscard]] std::vector<std::string> tree_names(const std::filesystem::path& file);

[[nodiscard]] BlackboardDescription read_blackboard(const Document& document, Diagnostics& diagnostics);

} // namespace creator
