#pragma once

// XML that is written back byte for byte, but for what was edited. pugixml keeps neither the space inside tags nor
// the spelling of quotes and entities.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace creator::studio::graphs {

struct XmlAttribute {
    std::string space;
    std::string name;
    /// From the end of the name to the opening quote, inclusive.
    std::string opening = "=\"";
    /// Still escaped.
    std::string text;
};

struct XmlElement {
    /// The space, text and comments since the previous tag.
    std::string before;
    std::string tag;
    std::vector<XmlAttribute> attributes;
    /// The space before the `>` or `/>`.
    std::string tag_space;
    std::vector<XmlElement> children;
    /// The space, text and comments before the end tag.
    std::string tail;
    /// The space inside the end tag. Empty if the element closes itself.
    std::optional<std::string> end_space;
    /// For the caller's use.
    std::uint32_t id = 0;

    /// Unescaped.
    [[nodiscard]] std::optional<std::string> attribute(std::string_view name) const;
    void set_attribute(std::string_view name, std::string_view value);
    void erase_attribute(std::string_view name);

    /// Puts a child on a line of its own, indenting all of it like its siblings.
    void insert(std::size_t position, XmlElement child);
    /// The comments above the child and before its end tag go with it, unless `leave_comments`.
    XmlElement take(std::size_t position, bool leave_comments = false);
};

/// Gives an element without a tag, whose children are the top-level ones. Nothing if the text is not well formed.
[[nodiscard]] std::optional<XmlElement> parse_xml_text(std::string_view text);
[[nodiscard]] std::string write_xml_text(const XmlElement& element);
[[nodiscard]] bool is_xml_name(std::string_view name);

} // namespace creator::studio::graphs
