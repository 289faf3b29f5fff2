#include "ai/files/xml_element.hpp"

#include <algorithm>
#include <utility>

namespace creator::ai {
namespace {

constexpr std::string_view xml_space = " \t\r\n";

/// Divides a file's text among its elements, from first to last.
class XmlElementReader {
public:
    explicit XmlElementReader(const XmlFile& file) : file_(file), source_(file.source()) {}

    XmlElement read_file()
    {
        XmlElement whole;
        read_children(file_.document(), whole);
        whole.tail = take_until(source_.size());
        return whole;
    }

    std::vector<XmlAttribute> read_attributes(pugi::xml_node node)
    {
        std::vector<XmlAttribute> attributes;
        position_ = end_of(node.name());
        for (const pugi::xml_attribute attribute : node.attributes()) {
            XmlAttribute& own = attributes.emplace_back();
            own.space = take_until(file_.offset_of(attribute.name()));
            own.name = take_until(end_of(attribute.name()));
            own.opening = take_until(file_.offset_of(attribute.value()));
            own.text = take_until(end_of(attribute.value()));
            ++position_;
        }
        return attributes;
    }

private:
    [[nodiscard]] std::size_t end_of(std::string_view part) const { return file_.offset_of(part.data() + part.size()); }

    std::string take_until(std::size_t end)
    {
        const std::size_t start = std::exchange(position_, end);
        return std::string(source_.substr(start, end - start));
    }

    void read_children(pugi::xml_node parent, XmlElement& element)
    {
        for (const pugi::xml_node child : parent.children()) {
            if (child.type() == pugi::node_element) {
                element.children.push_back(read_element(child));
            }
        }
    }

    XmlElement read_element(pugi::xml_node node)
    {
        XmlElement element;
        element.before = take_until(file_.offset_of(node.name()) - 1);
        element.tag = node.name();
        element.attributes = read_attributes(node);
        element.tag_space = take_until(source_.find_first_of("/>", position_));
        if (source_[position_] == '>') {
            ++position_;
            read_children(node, element);
            // A comment may hold "</" too.
            std::size_t content_end = position_;
            for (const pugi::xml_node child : node.children()) {
                content_end = *child.value() != '\0' ? std::max(content_end, end_of(child.value())) : content_end;
            }
            element.tail = take_until(source_.find("</", content_end));
            position_ += element.tag.size() + 2;
            element.end_space = take_until(source_.find('>', position_));
        }
        position_ = source_.find('>', position_) + 1;
        return element;
    }

    const XmlFile& file_;
    std::string_view source_;
    std::size_t position_ = 0;
};

void append_xml(const XmlElement& element, std::string& text)
{
    const bool has_tag = !element.tag.empty();
    const bool is_closed = !element.end_space && element.children.empty();
    text += element.before;
    if (has_tag) {
        text.append("<").append(element.tag).append(write_xml(element.attributes));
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

XmlElement read_xml_elements(const XmlFile& file)
{
    return XmlElementReader(file).read_file();
}

std::vector<XmlAttribute> read_xml_attributes(const XmlFile& file, pugi::xml_node node)
{
    return XmlElementReader(file).read_attributes(node);
}

std::string write_xml(const std::vector<XmlAttribute>& attributes)
{
    std::string text;
    for (const XmlAttribute& attribute : attributes) {
        text.append(attribute.space).append(attribute.name).append(attribute.opening).append(attribute.text);
        text += attribute.opening.back();
    }
    return text;
}

std::string write_xml(const XmlElement& element)
{
    std::string text;
    append_xml(element, text);
    return text;
}

} // namespace creator::ai
