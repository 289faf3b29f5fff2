#pragma once

#include <creator/blackboard.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace creator::ai {

[[nodiscard]] std::string_view trim(std::string_view text);
/// Numbers between semicolons or, if there is none, commas.
[[nodiscard]] std::optional<std::vector<float>> parse_numbers(std::string_view text);
using NumberText = std::array<char, 32>;
/// A Bool, an Int or a Float as a literal. The text may lie in `room`.
[[nodiscard]] std::string_view number_text(ValueType type, double number, NumberText& room);
/// What to write for a type, for remedies.
[[nodiscard]] std::string_view literal_example(ValueType type);

} // namespace creator::ai
