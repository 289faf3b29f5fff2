#include "assets/text/yaml_events.hpp"

#include "assets/text/places.hpp"
#include "assets/text/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <vector>

namespace creator::assets {
namespace {

std::string_view yaml_remedy(std::string_view problem, std::string_view line)
{
    const auto says = [&](std::string_view words) { return problem.find(words) != std::string_view::npos; };
    if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos || says("tab ")) {
        return "indent with spaces, as YAML allows no tabs there";
    }
    if (says("end of stream")) {
        return "close the quotes, or restore the file if it was cut short";
    }
    if (says("escape") || says("hexdecimal")) {
        return "inside double quotes, write a backslash as \\\\";
    }
    if (says("expected ','")) {
        return "add the comma or the closing bracket";
    }
    if (says("mapping values") || says("cannot start any token")) {
        return "check the indentation, and put text that holds ': ' or starts with a sign in quotes";
    }
    return "check the indentation, colons and brackets here and in the line above";
}

std::vector<std::string_view> split_yaml_lines(std::string_view text)
{
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
        lines.push_back(text.substr(start, text.find('\n', start) - start));
    }
    return lines;
}

} // namespace

YamlEvents::YamlEvents(std::string_view text)
    : text_(text), ascii_(std::none_of(text.data(), text.data() + text.size(), is_continuation_byte))
{
    if (yaml_parser_initialize(&parser_) == 0) {
        throw std::bad_alloc();
    }
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
}

YamlEvents::~YamlEvents()
{
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
}

const yaml_event_t* YamlEvents::next()
{
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) {
        return &event_;
    }
    if (parser_.problem == nullptr) {
        throw std::bad_alloc();
    }
    return nullptr;
}

Diagnostic YamlEvents::failure(const std::string& file) const
{
    if (parser_.error == YAML_READER_ERROR) {
        return {Severity::Error, locate_offset(file, text_, parser_.problem_offset),
                fmt::format("the character U+{:04X} is not allowed in YAML", parser_.problem_value),
                "remove it, or write it as a \\u escape in double quotes"};
    }
    const yaml_mark_t& mark = parser_.problem_mark;
    std::string cause = fmt::format("malformed YAML: {}", parser_.problem);
    if (parser_.context != nullptr) {
        cause += fmt::format(" {} that starts in line {}", parser_.context, parser_.context_mark.line + 1);
    }
    return {Severity::Error,
            {file, static_cast<std::uint32_t>(mark.line + 1), static_cast<std::uint32_t>(mark.column + 1)},
            std::move(cause),
            typing_remedy(text_, mark.line + 1)
                .value_or(std::string(yaml_remedy(parser_.problem, line_at(text_, mark.line + 1))))};
}

std::size_t YamlEvents::offset_of(const yaml_mark_t& mark)
{
    if (ascii_) {
        return std::min(mark.index, text_.size());
    }
    for (; character_ < mark.index && byte_ < text_.size(); ++character_) {
        while (++byte_ < text_.size() && is_continuation_byte(text_[byte_])) {
        }
    }
    for (; character_ > mark.index; --character_) {
        while (--byte_ != 0 && is_continuation_byte(text_[byte_])) {
        }
    }
    return byte_;
}

std::string indent_spelling(std::string_view written, std::size_t indent)
{
    std::string result;
    for (const char c : written) {
        if (c != '\n' && result.ends_with('\n')) {
            result.append(indent, ' ');
        }
        result += c;
    }
    return result;
}

std::optional<std::string> movable_spelling(std::string_view written, std::string_view text)
{
    const std::vector<std::string_view> lines = split_yaml_lines(written);
    std::size_t indent = std::string_view::npos;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        indent = std::min(indent, lines[i].find_first_not_of(' '));
    }
    std::string result(lines[0]);
    for (std::size_t i = 1; i < lines.size(); ++i) {
        result.append("\n").append(lines[i].substr(std::min(indent, lines[i].size())));
    }
    const std::string trial = "- " + indent_spelling(result, 2) + '\n';
    YamlEvents events(trial);
    const yaml_event_t* event = events.next();
    while (event != nullptr && event->type != YAML_SCALAR_EVENT && event->type != YAML_STREAM_END_EVENT) {
        event = events.next();
    }
    const bool same = event != nullptr && event->type == YAML_SCALAR_EVENT && scalar_text(*event) == text;
    return same ? std::optional(std::move(result)) : std::nullopt;
}

} // namespace creator::assets
