#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace creator {

/// The candidate that `name` is most likely a slip for, if any is close. Case does not count.
[[nodiscard]] std::optional<std::string> nearest_name(std::string_view name, std::span<const std::string> candidates);

} // namespace creator
