#include "ai/files/xml_file.hpp"

#include <algorithm>

namespace creator::ai {
namespace {

/// Everything is kept as written: entities are not replaced, and blanks are nodes.
constexpr unsigned verbatim_xml = pugi::parse_cdata | pugi::parse_comments | pugi::parse_pi | pugi::parse_declaration |
                                  pugi::parse_doctype | pugi::parse_ws_pcdata;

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
class XmlWriter {
public:
    XmlWriter(const XmlFile& file, std::string_view source) : file_(file), source_(source)
    {
        const pugi::xml_node first = file.document().document_element().first_child();
        const std::string_view blank = is_blank_node(first) ? first.value() : "";
        if (const std::size_t line_end = blank.rfind('\n');
            line_end != std::string_view::npos && line_end + 1 < blank.size()) {
            indent_ = blank.substr(line_end + 1);
        }
    }

    std::string write()
    {
        write_lines(file_.document(), 0);
        return std::move(text_) + '\n';
    }

private:
    void start_line(std::size_t depth)
    {
        text_ += text_.empty() ? "" : "\n";
        for (std::size_t i = 0; i < depth; ++i) {
            text_ += indent_;
        }
    }

    void write_lines(pugi::xml_node parent, std::size_t depth)
    {
        std::ptrdiff_t line_ends = 0;
        for (const pugi::xml_node child : parent.children()) {
            if (is_blank_node(child)) {
                line_ends = std::ranges::count(std::string_view(child.value()), '\n');
                continue;
            }
            if (child.type() == pugi::node_comment && line_ends == 0 && !text_.empty()) {
                text_ += ' ';
            } else {
                text_ += line_ends > 1 && !text_.empty() ? "\n" : "";
                start_line(depth);
            }
            write_node(child, depth, false);
            line_ends = 0;
        }
    }

    void write_node(pugi::xml_node node, std::size_t depth, bool in_text)
    {
        const std::string value = node.value();
        switch (node.type()) {
        case pugi::node_element:
            write_element(node, depth, in_text);
            break;
        case pugi::node_comment:
            text_ += "<!--" + value + "-->";
            break;
        case pugi::node_cdata:
            text_ += "<![CDATA[" + value + "]]>";
            break;
        case pugi::node_doctype:
            text_ += "<!DOCTYPE " + value + ">";
            break;
        case pugi::node_pi:
        case pugi::node_declaration:
            text_.append("<?").append(node.name()).append(value.empty() ? "" : " " + value);
            write_attributes(node, depth);
            text_ += "?>";
            break;
        default:
            text_ += value;
        }
    }

    void write_element(pugi::xml_node element, std::size_t depth, bool in_text)
    {
        text_.append("<").append(element.name());
        write_attributes(element, depth);
        in_text = in_text || holds_text(element);
        if (!element.find_child([&](pugi::xml_node child) { return in_text || !is_blank_node(child); })) {
            text_ += "/>";
            return;
        }
        text_ += '>';
        if (in_text) {
            for (const pugi::xml_node child : element.children()) {
                write_node(child, depth, true);
            }
        } else {
            write_lines(element, depth + 1);
            start_line(depth);
        }
        text_.append("</").append(element.name()).append(">");
    }

    void write_attributes(pugi::xml_node element, std::size_t depth)
    {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::size_t name = file_.offset_of(attribute.name());
            const std::size_t before = source_.find_last_not_of(" \t", name - 1);
            if (source_[before] == '\n') {
                start_line(depth);
                text_.append(std::string_view(element.name()).size() + 1, ' ');
            }
            const char quote = source_[source_.find_first_of("\"'", name)];
            text_.append(" ")
                .append(attribute.name())
                .append("=")
                .append(1, quote)
                .append(attribute.value())
                .append(1, quote);
        }
    }

    const XmlFile& file_;
    std::string_view source_;
    std::string_view indent_ = "  ";
    std::string text_;
};

} // namespace

std::optional<std::string> format_xml_tree(const TextFile& text, Diagnostics& diagnostics)
{
    const XmlFile file(text, verbatim_xml, diagnostics);
    return file ? std::optional(XmlWriter(file, text.text).write()) : std::nullopt;
}

} // namespace creator::ai
