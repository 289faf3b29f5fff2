#include "ai/files/xml_file.hpp"

#include <creator/tree_description.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace creator::ai {
namespace {

/// Elements, comments and the like. It bounds memory before anything is parsed.
constexpr std::size_t most_xml_tags = 10 * limits::tree_nodes;

} // namespace

XmlFile::XmlFile(const TextFile& text, unsigned options, Diagnostics& diagnostics)
    : text_(text), buffer_(text.text), line_starts_{0}
{
    for (std::size_t end = 0; (end = buffer_.find('\n', end)) != std::string::npos;) {
        line_starts_.push_back(++end);
    }
    valid_ = parse(options, diagnostics) && check_shape(diagnostics);
}

SourceLocation XmlFile::locate(std::size_t offset) const
{
    const auto line = std::ranges::upper_bound(line_starts_, offset) - 1;
    return {text_.file, static_cast<std::uint32_t>(line - line_starts_.begin() + 1),
            static_cast<std::uint32_t>(offset - *line + 1)};
}

SourceLocation XmlFile::locate(pugi::xml_node node) const
{
    const std::ptrdiff_t offset = node.offset_debug() - (node.type() == pugi::node_element ? 1 : 0);
    return locate(static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
}

bool XmlFile::parse(unsigned options, Diagnostics& diagnostics)
{
    if (const std::size_t marker = ('\n' + buffer_).find("\n<<<<<<< "); marker != std::string::npos) {
        diagnostics.error(locate(marker), "the file holds a merge conflict", "resolve it, and remove the markers");
        return false;
    }
    const auto marks = [&](char mark) { return static_cast<std::size_t>(std::ranges::count(buffer_, mark)); };
    if (marks('<') > most_xml_tags || marks('=') > 2 * limits::tree_ports) {
        diagnostics.error(locate(0),
                          fmt::format("the file is past the limit of {} tags or {} attributes", most_xml_tags,
                                      2 * limits::tree_ports),
                          "split it into several files");
        return false;
    }
    // As a fragment, so that text beside the root is kept, and can be refused. The last zero is the parser's to
    // overwrite.
    const pugi::xml_parse_result result = document_.load_buffer_inplace(
        buffer_.data(), buffer_.size() + 1, options | pugi::parse_fragment, pugi::encoding_utf8);
    if (!result) {
        diagnostics.error(locate(static_cast<std::size_t>(result.offset)),
                          fmt::format("the XML is not well formed: {}", result.description()),
                          "close every tag and quote, and write & and < in values as &amp; and &lt;");
    }
    return result;
}

bool XmlFile::check_shape(Diagnostics& diagnostics) const
{
    const pugi::xml_node root = document_.document_element();
    for (const pugi::xml_node node : document_.children()) {
        const bool is_text = node.type() == pugi::node_pcdata &&
                             std::string_view(node.value()).find_first_not_of(" \t\n") != std::string_view::npos;
        if (is_text || (node.type() == pugi::node_element && node != root)) {
            diagnostics.error(locate(node), "this lies outside the root element", "put everything inside one <root>");
            return false;
        }
    }
    std::size_t depth = 1;
    for (pugi::xml_node node = root; depth != 0 && node;) {
        if (depth > limits::nesting) {
            diagnostics.error(locate(node), fmt::format("elements are nested past the limit of {}", limits::nesting),
                              "flatten the tree");
            return false;
        }
        if (!check_attributes(node, diagnostics)) {
            return false;
        }
        if (node.first_child()) {
            node = node.first_child();
            ++depth;
            continue;
        }
        for (; depth != 0 && !node.next_sibling(); --depth) {
            node = node.parent();
        }
        node = node.next_sibling();
    }
    return true;
}

bool XmlFile::check_attributes(pugi::xml_node element, Diagnostics& diagnostics) const
{
    std::set<std::string_view> names;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        if (!names.insert(attribute.name()).second) {
            diagnostics.error(locate(attribute),
                              fmt::format("<{}> has the attribute '{}' twice", element.name(), attribute.name()),
                              "remove one of them");
            return false;
        }
    }
    return true;
}

} // namespace creator::ai
