#pragma once

#include <string_view>

namespace creator::studio {

/// Whether `text` holds each word of `query`, whatever their case.
[[nodiscard]] bool matches_search(std::string_view text, std::string_view query);

} // namespace creator::studio
