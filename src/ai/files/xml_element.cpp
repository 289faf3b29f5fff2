#include "studio/graphs/model/xml_text.hpp"

#include <creator/document.hpp>

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace creator::studio::graphs {
namespace {

constexpr std::string_view xml_space = " \t\r\n";

class XmlScanner {
public:
    explicit XmlScanner(std::string_view text) : rest_(text) {}

    /// Reads up to the element's end tag, or to the end of the text.
    bool read_content(XmlElement& element, std::size_t depth)
    {
        for (;;) {
            std::string between = read_between_tags();
            if (rest_.empty() || rest_.starts_with("</")) {
                element.tail = std::move(between);
                return true;
            }
            XmlElement& child = element.children.emplace_back();
            child.before = std::move(between);
            if (depth > limits::nesting || !read_element(child, depth + 1)) {
                return false;
            }
        }
    }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

private:
    std::string take(std::size_t count)
    {
        std::string taken(rest_.substr(0, count));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool skip(std::string_view text)
    {
        const bool found = rest_.starts_with(text);
        rest_.remove_prefix(found ? text.size() : 0);
        return found;
    }

    std::string read_space() { return take(rest_.find_first_not_of(xml_space)); }
    std::string read_name() { return take(rest_.find_first_of(" \t\r\n=/><")); }

    std::string read_between_tags()
    {
        using Brackets = std::pair<std::string_view, std::string_view>;
        static constexpr std::array<Brackets, 4> markup{
            {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}}};
        std::string text;
        for (;;) {
            text += take(rest_.find('<'));
            const auto* found =
                std::ranges::find_if(markup, [&](const Brackets& pair) { return rest_.starts_with(pair.first); });
            if (found == markup.end()) {
                return text;
            }
            text += take(found->first.size());
            text += take(rest_.find(found->second));
        }
    }

    bool read_attribute(XmlAttribute& attribute)
    {
        attribute.name = read_name();
        attribute.opening = take(rest_.find_first_of("\"'"));
        attribute.opening += take(1);
        if (attribute.name.empty() || rest_.empty()) {
            return false;
        }
        attribute.text = take(rest_.find(attribute.opening.back()));
        return !take(1).empty();
    }

    bool read_element(XmlElement& element, std::size_t depth)
    {
        skip("<");
        element.tag = read_name();
        for (;;) {
            element.tag_space = read_space();
            if (skip("/>")) {
                return !element.tag.empty();
            }
            if (skip(">")) {
                break;
            }
            if (!read_attribute(element.attributes.emplace_back(XmlAttribute{.space = element.tag_space}))) {
                return false;
            }
        }
        if (element.tag.empty() || !read_content(element, depth) || !skip("</") || read_name() != element.tag) {
            return false;
        }
        element.end_space = read_space();
        return skip(">");
    }

    std::string_view rest_;
};

void append_xml(const XmlElement& element, std::string& text)
{
    const bool has_tag = !element.tag.empty();
    const bool is_closed = !element.end_space && element.children.empty();
    text += element.before;
    if (has_tag) {
        text.append("<").append(element.tag);
        for (const XmlAttribute& attribute : element.attributes) {
            text.append(attribute.space).append(attribute.name).append(attribute.opening).append(attribute.text);
            text += attribute.opening.back();
        }
        text.append(element.tag_space).append(is_closed ? "/>" : ">");
    }
    for (const XmlElement& child : element.children) {
        append_xml(child, text);
    }
    text += element.tail;
    if (has_tag && !is_closed) {
        text.append("</").append(element.tag).append(element.end_space.value_or("")).append(">");
    }
}

std::string escape_xml(std::string_view value, char quote)
{
    std::string text;
    for (const char c : value) {
        if (c == '&' || c == '<') {
            text += c == '&' ? "&amp;" : "&lt;";
        } else if (c == quote) {
            text += c == '"' ? "&quot;" : "&apos;";
        } else if (static_cast<unsigned char>(c) < ' ') {
            text.append("&#").append(std::to_string(c)).append(";");
        } else {
            text += c;
        }
    }
    return text;
}

/// The space between the last line end and the tag that follows `text`.
std::string indent_before_tag(const std::string& text)
{
    const std::size_t line = text.rfind('\n');
    if (line == std::string::npos) {
        return {};
    }
    return text.substr(line + 1, text.find_first_not_of(" \t", line + 1) - line - 1);
}

void reindent_xml(XmlElement& element, const std::string& from, const std::string& to)
{
    const auto shift = [&](std::string& text) {
        for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
            const bool is_blank = at + 1 < text.size() && text[at + 1] == '\n';
            if (!is_blank && text.compare(at + 1, from.size(), from) == 0) {
                text.replace(at + 1, from.size(), to);
            }
        }
    };
    shift(element.before);
    shift(element.tail);
    for (XmlAttribute& attribute : element.attributes) {
        shift(attribute.space);
    }
    for (XmlElement& child : element.children) {
        reindent_xml(child, from, to);
    }
}

/// Removes and gives what stands on the line of the previous tag, such as a comment about that tag.
std::string take_first_line(std::string& text)
{
    std::string line = text.substr(0, text.find('\n'));
    text.erase(0, line.size());
    return line;
}

} // namespace

std::optional<std::string> XmlElement::attribute(std::string_view name) const
{
    const auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
    if (found == attributes.end()) {
        return std::nullopt;
    }
    pugi::xml_document alone;
    alone.load_string(("<a b" + found->opening + found->text + found->opening.back() + "/>").c_str());
    return alone.first_child().first_attribute().value();
}

void XmlElement::set_attribute(std::string_view name, std::string_view value)
{
    if (attribute(name) == value) {
        return;
    }
    auto found = std::ranges::find(attributes, name, &XmlAttribute::name);
    if (found == attributes.end()) {
        std::string space = attributes.size() > 1 ? attributes.back().space : " ";
        found = attributes.insert(found, {.space = std::move(space), .name = std::string(name)});
    }
    found->text = escape_xml(value, found->opening.back());
}

void XmlElement::erase_attribute(std::string_view name)
{
    std::erase_if(attributes, [&](const XmlAttribute& attribute) { return attribute.name == name; });
}

void XmlElement::insert(std::size_t position, XmlElement child)
{
    position = std::min(position, children.size());
    const std::string own = indent_before_tag(before);
    const bool has_model = !children.empty() && children.front().before.find('\n') != std::string::npos;
    const std::string indent =
        has_model ? indent_before_tag(children.front().before) : own + (own.starts_with('\t') ? "\t" : "  ");
    if (child.before.find('\n') == std::string::npos) {
        child.before.insert(0, "\n");
    }
    reindent_xml(child, indent_before_tag(child.before), indent);

    std::string& next = position < children.size() ? children[position].before : tail;
    child.before.insert(0, take_first_line(next));
    if (next.empty()) {
        next = "\n" + (position < children.size() ? indent : own);
    }
    children.insert(children.begin() + static_cast<std::ptrdiff_t>(position), std::move(child));
    end_space = end_space.value_or("");
}

XmlElement XmlElement::take(std::size_t position, bool leave_comments)
{
    XmlElement child = std::move(children[position]);
    children.erase(children.begin() + static_cast<std::ptrdiff_t>(position));
    std::string left = take_first_line(child.before);
    for (std::string* text : {&child.before, &child.tail}) {
        if (const std::size_t end = text->find_last_not_of(xml_space); leave_comments && end != std::string::npos) {
            left += text->substr(0, end + 1);
            text->erase(0, end + 1);
        }
    }
    (position < children.size() ? children[position].before : tail).insert(0, left);
    if (children.empty() && tail.find_first_not_of(xml_space) == std::string::npos) {
        tail.clear();
        end_space.reset();
    }
    return child;
}

std::optional<XmlElement> parse_xml_text(std::string_view text)
{
    XmlScanner scanner(text);
    XmlElement file;
    if (!scanner.read_content(file, 0) || !scanner.at_end()) {
        return std::nullopt;
    }
    return file;
}

std::string write_xml_text(const XmlElement& element)
{
    std::string text;
    append_xml(element, text);
    return text;
}

bool is_xml_name(std::string_view name)
{
    const auto is_letter = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
    };
    return !name.empty() && is_letter(name.front()) && std::ranges::all_of(name, [&](char c) {
        return is_letter(c) || (c >= '0' && c <= '9') || c == '-' || c == '.';
    });
}

} // namespace creator::studio::graphs
