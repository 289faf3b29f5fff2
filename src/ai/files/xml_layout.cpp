#include "ai/files/xml_element.hpp"

#include <algorithm>
#include <utility>

namespace creator::ai {
namespace {

bool is_blank_node(pugi::xml_node node)
{
    return node.type() == pugi::node_pcdata &&
           std::string_view(node.value()).find_first_not_of(" \t\n") == std::string_view::npos;
}

bool holds_text(pugi::xml_node element)
{
    return !element
                .find_child([](pugi::xml_node child) {
                    return child.type() == pugi::node_cdata ||
                           (child.type() == pugi::node_pcdata && !is_blank_node(child));
                })
                .empty();
}

/// Puts each element on a line of its own, indented as the file's first one is. Names, values, quotes, comments,
/// text, empty lines and the line breaks between attributes stay.
class XmlLayout {
public:
    explicit XmlLayout(const XmlFile& file) : file_(file)
    {
        const pugi::xml_node first = file.document().document_element().first_child();
        const std::string_view blank = is_blank_node(first) ? first.value() : "";
        if (const std::size_t line_end = blank.rfind('\n');
            line_end != std::string_view::npos && line_end + 1 < blank.size()) {
            indent_ = blank.substr(line_end + 1);
        }
    }

    /// `element` is what was read from `parent`.
    void lay_out_lines(pugi::xml_node parent, XmlElement& element, std::size_t depth) const
    {
        std::string between;
        std::ptrdiff_t line_ends = 0;
        bool starts_file = depth == 0;
        auto next = element.children.begin();
        for (const pugi::xml_node child : parent.children()) {
            if (is_blank_node(child)) {
                line_ends = std::ranges::count(std::string_view(child.value()), '\n');
                continue;
            }
            if (!std::exchange(starts_file, false)) {
                const bool follows_on_line = child.type() == pugi::node_comment && line_ends == 0;
                between += follows_on_line ? " " : (line_ends > 1 ? "\n" : "") + new_line(depth);
            }
            if (child.type() == pugi::node_element) {
                next->before = std::exchange(between, {});
                lay_out_element(child, *next++, depth, false);
            } else {
                between += markup_of(child, depth);
            }
            line_ends = 0;
        }
        const bool is_empty = depth != 0 && between.empty() && element.children.empty();
        element.tail = is_empty ? "" : between + new_line(std::max<std::size_t>(depth, 1) - 1);
    }

private:
    [[nodiscard]] std::string new_line(std::size_t depth) const
    {
        std::string text = "\n";
        for (std::size_t i = 0; i < depth; ++i) {
            text += indent_;
        }
        return text;
    }

    [[nodiscard]] std::string markup_of(pugi::xml_node node, std::size_t depth) const
    {
        const std::string value = node.value();
        if (node.type() == pugi::node_comment || node.type() == pugi::node_doctype) {
            return node.type() == pugi::node_comment ? "<!--" + value + "-->" : "<!DOCTYPE " + value + ">";
        }
        if (node.type() == pugi::node_cdata) {
            return "<![CDATA[" + value + "]]>";
        }
        XmlElement instruction{.tag = node.name(), .attributes = read_xml_attributes(file_, node)};
        lay_out_attributes(instruction, depth);
        return "<?" + instruction.tag + (value.empty() ? "" : " " + value) + write_xml(instruction.attributes) + "?>";
    }

    void lay_out_element(pugi::xml_node node, XmlElement& element, std::size_t depth, bool in_text) const
    {
        lay_out_attributes(element, depth);
        if (in_text || holds_text(node)) {
            auto next = element.children.begin();
            for (const pugi::xml_node child : node.children()) {
                if (child.type() == pugi::node_element) {
                    lay_out_element(child, *next++, depth, true);
                }
            }
        } else {
            lay_out_lines(node, element, depth + 1);
        }
        element.tag_space.clear();
        element.end_space = element.tail.empty() ? std::nullopt : std::optional(std::string());
    }

    void lay_out_attributes(XmlElement& element, std::size_t depth) const
    {
        for (XmlAttribute& attribute : element.attributes) {
            const bool starts_line = attribute.space.find('\n') != std::string::npos;
            attribute.space = starts_line ? new_line(depth) + std::string(element.tag.size() + 2, ' ') : " ";
            attribute.opening = {'=', attribute.opening.back()};
        }
    }

    const XmlFile& file_;
    std::string_view indent_ = "  ";
};

} // namespace

std::optional<std::string> format_xml_tree(const TextFile& text, Diagnostics& diagnostics)
{
    const XmlFile file(text, verbatim_xml, diagnostics);
    if (!file) {
        return std::nullopt;
    }
    XmlElement elements = read_xml_elements(file);
    XmlLayout(file).lay_out_lines(file.document(), elements, 0);
    return write_xml(elements);
}

} // namespace creator::ai
