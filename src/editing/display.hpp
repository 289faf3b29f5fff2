#pragma once

// How values are put before the user, and taken back.

#include <creator/asset_kind.hpp>
#include <creator/component_type.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace creator::studio {

/// "Field of view" for `m_fieldOfView`.
[[nodiscard]] std::string display_name(std::string_view key);

/// The children of a component's record that are neither bookkeeping nor read by a field of `type`, which may be null.
[[nodiscard]] std::vector<std::uint32_t> kept_children(const DataNode& record, const ComponentType* type);
/// What replaces a kept scalar when the user types `text`: a number stays a number, and text stays text.
[[nodiscard]] DataNode typed_over(const DataNode& old, const std::string& text);

/// The file for a new asset that the user called `name`, which may have folders. Nothing, and a `problem` to show,
/// if it would not be an asset of the project or exists already.
[[nodiscard]] std::optional<std::filesystem::path> new_asset_path(const std::filesystem::path& root,
                                                                  std::string_view name, std::string_view extension,
                                                                  std::string& problem);
/// `wanted`, with a number after it if that is taken.
[[nodiscard]] std::string unused_name(const std::string& wanted, const std::function<bool(const std::string&)>& taken);
/// As in "a tree, a blackboard or a controller".
[[nodiscard]] std::string one_of_kinds(std::span<const AssetKind> kinds);

} // namespace creator::studio
