#pragma once

#include <creator/data.hpp>

// Paths such as "waves[2].count" and "bonus[Fire]", followed through a record with no knowledge of its type.

namespace creator::assets {

/// Null if there is no such node.
[[nodiscard]] const DataNode* node_at_field(const DataNode& node, std::string_view path);
/// Puts `value` there, with its place and trivia. Keys are added on the way, but items of lists are not. False, with
/// nothing changed, if the path leads nowhere.
bool store_at_field(DataNode& node, std::string_view path, const DataNode& value);
/// Whether `path` is `field`, or leads into it.
[[nodiscard]] bool lies_in_field(std::string_view path, std::string_view field);
/// The digits as a number. Nothing for any other text.
[[nodiscard]] std::optional<std::size_t> read_position(std::string_view digits);

} // namespace creator::assets
