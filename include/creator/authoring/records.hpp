#pragma once

// Small edits of YAML and JSON records, for the writers of assets and their editors.

#include <creator/data.hpp>

#include <span>
#include <string_view>

namespace creator {

/// The value under a key, or `fallback` if it is absent or does not fit.
template <class T>
[[nodiscard]] T value_of(const DataNode& map, std::string_view key, T fallback = {})
{
    Diagnostics ignored;
    return DataReader({}, ignored).get(map, key, fallback);
}

/// Adds no key just to say what its absence says.
template <class T>
void set_unless_default(DataNode& map, std::string_view key, const T& value, const T& fallback)
{
    if (value != fallback || map.find(key) != nullptr) {
        map.entry(key).set(value);
    }
}

/// Empty text removes the key.
void set_or_erase(DataNode& map, std::string_view key, std::string_view text);

/// None unless the key holds a list.
[[nodiscard]] std::span<const DataNode> items_of(const DataNode& map, std::string_view key);
[[nodiscard]] std::span<DataNode> items_of(DataNode& map, std::string_view key);
/// `to` is the item's index afterwards, at most the last.
void move_item(DataNode& list, std::size_t from, std::size_t to);
void remove_item(DataNode& list, std::size_t index);

} // namespace creator
