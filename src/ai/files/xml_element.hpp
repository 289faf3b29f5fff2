#pragma once

// XML that is written back byte for byte, but for what was edited. pugixml parses it, but keeps neither the space
// inside tags nor the spelling of quotes and entities, so these are taken from the text at the places that it gives.

#include "ai/files/xml_file.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace creator::ai {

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

/// The options under which pugixml leaves all as written: entities are not replaced, and blanks are nodes.
inline constexpr unsigned verbatim_xml = pugi::parse_cdata | pugi::parse_comments | pugi::parse_pi |
                                         pugi::parse_declaration | pugi::parse_doctype | pugi::parse_ws_pcdata;

/// Of a valid file that was parsed verbatim. Gives an element without a tag, whose one child is the root.
[[nodiscard]] XmlElement read_xml_elements(const XmlFile& file);
[[nodiscard]] std::vector<XmlAttribute> read_xml_attributes(const XmlFile& file, pugi::xml_node node);
[[nodiscard]] std::string write_xml(const XmlElement& element);
[[nodiscard]] std::string write_xml(const std::vector<XmlAttribute>& attributes);

} // namespace creator::ai
