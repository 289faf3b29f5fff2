#pragma once

#include <creator/document.hpp>

#include <yaml.h>

#include <optional>
#include <string>
#include <string_view>

namespace creator::assets {

/// libyaml's events for a text, which must outlive this object.
class YamlEvents {
public:
    explicit YamlEvents(std::string_view text);
    ~YamlEvents();
    YamlEvents(const YamlEvents&) = delete;
    YamlEvents& operator=(const YamlEvents&) = delete;

    /// The next event, valid until the next call. Null if the text is malformed.
    [[nodiscard]] const yaml_event_t* next();
    /// Why `next` gave null, in a user's terms.
    [[nodiscard]] Diagnostic failure(const std::string& file) const;
    /// The byte at a mark, which counts characters. It is quick for a mark near the last one.
    [[nodiscard]] std::size_t offset_of(const yaml_mark_t& mark);

private:
    std::string_view text_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
    bool ascii_;
    std::size_t character_ = 0;
    std::size_t byte_ = 0;
};

[[nodiscard]] inline std::string_view scalar_text(const yaml_event_t& event)
{
    return {reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length};
}

/// A scalar that is `written` over several lines, without the indentation of the later ones. Nothing if it would not
/// mean `text` at another depth.
[[nodiscard]] std::optional<std::string> movable_spelling(std::string_view written, std::string_view text);
/// Indents the later lines of such a spelling.
[[nodiscard]] std::string indent_spelling(std::string_view written, std::size_t indent);

} // namespace creator::assets
