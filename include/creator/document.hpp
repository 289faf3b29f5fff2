#pragma once

#include <creator/data.hpp>
#include <creator/diagnostics.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace creator {

/// What one asset file may hold. Past a limit the file is refused with an error that names it.
namespace limits {
inline constexpr std::size_t file_bytes = std::size_t{256} << 20;
/// Lists and maps, or XML elements, inside one another. A prefab uses two for each level of entities.
inline constexpr std::size_t nesting = 512;
/// Scalars, lists and maps.
inline constexpr std::size_t values = 8'000'000;
/// The items of one list, or the keys of one map.
inline constexpr std::size_t items = 1'000'000;
/// Values that YAML aliases add.
inline constexpr std::size_t alias_values = 200'000;
/// A scene or prefab must keep to this, and to `values`, with its instances expanded too.
inline constexpr std::size_t entities = 500'000;
/// Linked prefabs inside one another.
inline constexpr std::size_t links = 100;
} // namespace limits

/// The newest `m_formatVersion` that this release reads. A file without the key is version 1. Only scenes and
/// prefabs with links are written as version 2.
inline constexpr std::uint32_t format_version = 2;

/// How a file's text is stored, so that saving can store it the same way. Saves are always UTF-8.
struct TextForm {
    /// Whether it starts with UTF-8's byte-order mark.
    bool marked = false;
    bool crlf = false;
    /// Whether it was read from another encoding.
    bool converted = false;
};

/// A file's text as valid UTF-8 with LF line ends and no byte-order mark.
struct TextFile {
    /// What diagnostics call the file.
    std::string file;
    std::string text;
    TextForm form;
};

class KeptOutline;

enum class Syntax : std::uint8_t { Yaml, Json };

/// A YAML or JSON file in memory, with all that is needed to write it back.
struct Document {
    /// What diagnostics call the file.
    std::string file;
    Syntax syntax = Syntax::Yaml;
    TextForm form;
    DataNode root;
    /// Whether the text ends with a line end.
    bool final_newline = true;
    /// Set for the time of `KeptOutline::edit`.
    KeptOutline* kept = nullptr;
};

// Each function that takes diagnostics gives nothing, or false, exactly when it adds an error.

/// Accepts UTF-8, or what a byte-order mark or an XML declaration says. The declaration then says UTF-8.
[[nodiscard]] std::optional<TextFile> decode_text(std::string bytes, std::string file, Diagnostics& diagnostics);
[[nodiscard]] std::optional<TextFile> read_text(const std::filesystem::path& file, Diagnostics& diagnostics);
/// Replaces the file atomically: after a failure or a kill, the old one is whole. A file that already holds these
/// bytes is left alone.
bool save_text(const std::filesystem::path& file, std::string_view text, TextForm form, Diagnostics& diagnostics);

/// Also refuses merge conflict markers and an `m_formatVersion` that is too new.
[[nodiscard]] std::optional<Document> parse_document(const TextFile& text, Syntax syntax, Diagnostics& diagnostics);
/// JSON if the name ends in .json, in any case; else YAML.
[[nodiscard]] std::optional<Document> read_document(const std::filesystem::path& file, Diagnostics& diagnostics);
/// In CreatorEngine's layout, as UTF-8 with LF line ends.
[[nodiscard]] std::string write_document(const Document& document);
/// As `save_text`, in the document's form. It refuses a document that would not read back the same.
bool save_document(const std::filesystem::path& file, const Document& document, Diagnostics& diagnostics);

} // namespace creator
