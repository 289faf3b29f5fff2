#pragma once

#include <creator/data.hpp>

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace creator {

/// The candidate that `name` is most likely a slip for, if any is close. Case does not count.
[[nodiscard]] std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> candidates,
                                                      std::size_t most_slips = 3);

/// For an entry of a map that nothing reads: warns, and gives true, if its key looks like a slip for a known one.
bool warn_if_misspelt(const DataReader& reader, const DataNode& entry, std::span<const std::string> known);
/// The same for each entry whose key is not known.
void warn_of_misspelt_keys(const DataReader& reader, const DataNode& map, std::span<const std::string_view> known);
inline void warn_of_misspelt_keys(const DataReader& reader, const DataNode& map,
                                  std::initializer_list<std::string_view> known)
{
    warn_of_misspelt_keys(reader, map, std::span(known));
}

} // namespace creator
