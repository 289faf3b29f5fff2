#pragma once

#include <creator/document.hpp>

#include <string>
#include <string_view>

namespace creator::assets {

/// Thrown inside the parsers; `parse_document` turns it into an error.
struct ParseFailure {
    Diagnostic error;
};

[[nodiscard]] DataNode parse_yaml(const TextFile& file, Diagnostics& warnings);
[[nodiscard]] DataNode parse_json(const TextFile& file, Diagnostics& warnings);

/// What to do about a syntax error in `line`, if pasting or typing left something there that is easy to miss.
[[nodiscard]] std::optional<std::string> typing_remedy(std::string_view text, std::size_t line);

/// The text ends with a line end if `final_newline`, or if its last value needs one.
[[nodiscard]] std::string write_yaml(const DataNode& root, bool final_newline);
[[nodiscard]] std::string write_json(const DataNode& root, bool final_newline);

/// In double quotes, with the escapes that YAML and JSON share.
[[nodiscard]] std::string double_quoted(std::string_view text);
[[nodiscard]] bool is_yaml_null(std::string_view plain);
/// Whether anything inside the node has a comment, which rules out writing it on one line.
[[nodiscard]] bool holds_comments(const DataNode& node);

/// `write_document`, checked by reading it back. Nothing, with an error, if anything would be lost.
[[nodiscard]] std::optional<std::string> write_verified(const Document& document, const std::string& file,
                                                        Diagnostics& diagnostics);

} // namespace creator::assets
