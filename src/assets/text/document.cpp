#include "assets/scenes/scene_editor.hpp"
#include "assets/text/places.hpp"
#include "assets/text/syntax.hpp"
#include "core/data_trivia.hpp"

#include <creator/asset_kind.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <new>

namespace creator {
namespace {

Syntax syntax_of(const std::filesystem::path& file)
{
    return lower_extension(file) == ".json" ? Syntax::Json : Syntax::Yaml;
}

bool has_known_version(const Document& document, Diagnostics& diagnostics)
{
    const std::size_t errors = diagnostics.error_count();
    const DataReader reader(document.file, diagnostics);
    const auto version = reader.get<std::uint64_t>(document.root, "m_formatVersion", 1);
    // Only scenes and prefabs have a version 2.
    const std::uint32_t newest = version > 1 && assets::has_links(document.root).has_value() ? format_version : 1;
    if (version == 0 || version > newest) {
        const SourceLocation where = reader.locate(*document.root.find("m_formatVersion"));
        if (version == 0) {
            diagnostics.error(where, "m_formatVersion is 0, but versions start at 1", "write 1 or remove the key");
        } else {
            diagnostics.error(where,
                              fmt::format("the file has format version {}, which is newer than version {} that this "
                                          "release reads",
                                          version, newest),
                              "update Creator Runtime");
        }
    }
    return diagnostics.error_count() == errors;
}

/// A copy with its records numbered by position, and the version that its links, or the lack of them, call for.
/// Nothing if it is so already.
std::optional<Document> fitted_for_writing(const Document& document)
{
    const DataNode* stated = document.root.find("m_formatVersion");
    const std::optional<bool> has_links = assets::has_links(document.root);
    std::optional<Document> copy;
    if (Diagnostics ignored; assets::awaits_numbering(document) && assets::Outline::of(document, ignored)) {
        assets::SceneEditor(copy.emplace(document)).commit(0);
    }
    if (has_links && *has_links != (stated != nullptr && stated->text == "2")) {
        DataNode& root = (copy ? *copy : copy.emplace(document)).root;
        if (stated == nullptr) {
            root.children.insert(root.children.begin(), DataNode{.key = "m_formatVersion"});
        }
        root.entry("m_formatVersion").set(*has_links ? 2 : 1);
    }
    return copy;
}

std::string write_as_it_is(const Document& document)
{
    return document.syntax == Syntax::Json ? assets::write_json(document.root, document.final_newline)
                                           : assets::write_yaml(document.root, document.final_newline);
}

std::size_t count_comments(const DataNode& node)
{
    std::size_t count = 0;
    if (node.trivia) {
        const auto filled = [](const std::string& line) { return !line.empty(); };
        count += std::ranges::count_if(node.trivia->above, filled) + std::ranges::count_if(node.trivia->below, filled);
        count += filled(node.trivia->beside) ? 1 : 0;
    }
    for (const DataNode& child : node.children) {
        count += count_comments(child);
    }
    return count;
}

/// Control characters, and those that YAML forbids or takes for line breaks.
bool needs_escape(char32_t c)
{
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || c == 0x2029 || c == 0xFEFF || c == 0xFFFE ||
           c == 0xFFFF;
}

} // namespace

std::optional<std::string> assets::typing_remedy(std::string_view text, std::size_t line)
{
    if (line_at(text, line).starts_with("```")) {
        return "remove the lines of backticks, which belong to Markdown";
    }
    for (const std::size_t suspect : {line, line - 1}) {
        if (const std::string_view sign = find_lookalike(line_at(text, suspect)); !sign.empty()) {
            return fmt::format("line {} holds {}: type the plain ASCII sign instead", suspect, sign);
        }
    }
    return std::nullopt;
}

std::string assets::double_quoted(std::string_view text)
{
    constexpr std::string_view specials = "\"\\\n\r\t\b\f";
    constexpr std::string_view letters = "\"\\nrtbf";
    std::string result = "\"";
    while (!text.empty()) {
        const CodePoint point = first_code_point(text);
        const std::size_t size = std::max<std::size_t>(point.size, 1);
        if (const std::size_t special = specials.find(text[0]); special != std::string_view::npos) {
            result += {'\\', letters[special]};
        } else if (point.size == 0) {
            result += "\\ufffd";
        } else if (needs_escape(point.value)) {
            result += fmt::format("\\u{:04x}", static_cast<unsigned>(point.value));
        } else {
            result += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    return result += '"';
}

bool assets::holds_comments(const DataNode& node)
{
    return std::ranges::any_of(node.children, [](const DataNode& child) { return count_comments(child) != 0; });
}

std::optional<std::string> assets::write_verified(const Document& document, const std::string& file,
                                                  Diagnostics& diagnostics)
{
    const std::optional<Document> fitted = fitted_for_writing(document);
    const Document& meant = fitted ? *fitted : document;
    std::string text = write_as_it_is(meant);
    Diagnostics found;
    const std::optional<Document> copy = parse_document({file, text}, document.syntax, found);
    if (copy && copy->root.same_content(meant.root) && count_comments(copy->root) >= count_comments(meant.root)) {
        return text;
    }
    const std::string reason =
        copy ? "some text is not UTF-8, or a comment would be lost" : found[found.size() - 1].cause;
    diagnostics.error({file}, "the file is left as it was, because it would not read back the same: " + reason,
                      "undo the last edit, or simplify that part by hand");
    return std::nullopt;
}

std::optional<Document> parse_document(const TextFile& text, Syntax syntax, Diagnostics& diagnostics)
{
    try {
        Document document{text.file, syntax, text.form,
                          syntax == Syntax::Json ? assets::parse_json(text, diagnostics)
                                                 : assets::parse_yaml(text, diagnostics),
                          text.text.ends_with('\n')};
        if (has_known_version(document, diagnostics)) {
            return document;
        }
    } catch (const assets::ParseFailure& failure) {
        diagnostics.add(failure.error);
    } catch (const std::bad_alloc&) {
        diagnostics.error({text.file, 1, 1}, "the file is too large for the memory available", "split the asset");
    }
    return std::nullopt;
}

std::optional<Document> read_document(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    const std::optional<TextFile> text = read_text(file, diagnostics);
    return text ? parse_document(*text, syntax_of(file), diagnostics) : std::nullopt;
}

std::optional<std::string> format_document(const TextFile& text, Diagnostics& diagnostics)
{
    const std::optional<Document> document = parse_document(text, syntax_of(text.file), diagnostics);
    return document ? assets::write_verified(*document, text.file, diagnostics) : std::nullopt;
}

std::string write_document(const Document& document)
{
    const std::optional<Document> fitted = fitted_for_writing(document);
    return write_as_it_is(fitted ? *fitted : document);
}

bool save_document(const std::filesystem::path& file, const Document& document, Diagnostics& diagnostics)
{
    const std::optional<std::string> text = assets::write_verified(document, file.string(), diagnostics);
    return text && save_text(file, *text, document.form, diagnostics);
}

} // namespace creator
