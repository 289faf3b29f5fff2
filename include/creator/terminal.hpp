#pragma once

// What a command needs to write to its standard streams safely.

#include <string>
#include <string_view>

namespace creator {

/// The text with control characters and bytes that are not UTF-8 spelt out, as `\n`, `\x1b` or `\u009b`.
[[nodiscard]] std::string printable(std::string_view text);

/// Call it first in `main`. From then on writing to a closed standard stream fails, where it would have ended the
/// process or gone into whichever file was opened next.
void guard_standard_streams();
/// Whether any write to standard output has failed. It flushes nothing.
[[nodiscard]] bool has_output_failed();
/// Makes `has_output_failed` true if standard output is a pipe that nobody reads any more.
void check_output_reader();

} // namespace creator
