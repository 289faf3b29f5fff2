#include "scripting/field_spellings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace creator::scripting {
namespace {

template <class Number>
std::optional<Number> read_quietly(const DataNode& node)
{
    Diagnostics ignored;
    Number number = 0;
    return DataReader({}, ignored).read(node, number) ? std::optional(number) : std::nullopt;
}

/// The text stays as it is, since a decimal has more digits than a double.
std::optional<std::string> real_number(const DataNode& node)
{
    const std::string_view text = std::string_view(node.text).substr(node.text.starts_with('+') ? 1 : 0);
    double number = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        error == std::errc() && end == text.data() + text.size() && std::isfinite(number)) {
        return node.text;
    }
    const bool is_special = text == "NaN" || text == "Infinity" || text == "-Infinity";
    return is_special ? std::optional(node.text) : std::nullopt;
}

} // namespace

std::optional<std::string> FieldSpellings::number_in_range(const DataNode& node) const
{
    if (const auto number = read_quietly<std::int64_t>(node); number && *number < 0) {
        return *number >= std::stoll(choices.at(1)) ? std::optional(std::to_string(*number)) : std::nullopt;
    }
    const auto number = read_quietly<std::uint64_t>(node);
    return number && *number <= std::stoull(choices.at(2)) ? std::optional(std::to_string(*number)) : std::nullopt;
}

std::optional<std::string> FieldSpellings::number_of_members(const DataNode& node) const
{
    if (read_quietly<std::int32_t>(node)) {
        return node.text;
    }
    const std::string_view separators = choices.front() == "flags" ? ",| " : "";
    std::optional<std::int32_t> bits;
    for (std::size_t start = 0; (start = node.text.find_first_not_of(separators, start)) != std::string::npos;) {
        const std::size_t end = node.text.find_first_of(separators, start);
        const std::string prefix = node.text.substr(start, end - start) + '=';
        const auto member =
            std::ranges::find_if(choices, [&](const std::string& each) { return each.starts_with(prefix); });
        if (member == choices.end()) {
            return std::nullopt;
        }
        bits = bits.value_or(0) | std::stoi(member->substr(prefix.size()));
        start = end;
    }
    return bits ? std::optional(std::to_string(*bits)) : std::nullopt;
}

std::string FieldSpellings::remedy() const
{
    if (choices.front() == "range") {
        return fmt::format("write a whole number from {} to {}", choices.at(1), choices.at(2));
    }
    std::string names;
    for (const std::string& choice : choices) {
        if (const std::size_t equals = choice.find('='); equals != std::string::npos) {
            names += (names.empty() ? "" : ", ") + choice.substr(0, equals);
        }
    }
    return names.empty() ? "write a number" : (choices.front() == "flags" ? "write any of " : "write one of ") + names;
}

void FieldSpellings::normalise(DataNode& record, const DataReader& reader) const
{
    DataNode* node = record.find(key);
    for (auto former = former_keys.begin(); node == nullptr && former != former_keys.end(); ++former) {
        node = record.find(*former);
    }
    if (node == nullptr) {
        return;
    }
    node->key = key;
    if (choices.empty() || node->kind != DataNode::Kind::Scalar) {
        return;
    }
    std::optional<std::string> number = choices.front() == "range"  ? number_in_range(*node)
                                        : choices.front() == "real" ? real_number(*node)
                                                                    : number_of_members(*node);
    if (number) {
        node->text = std::move(*number);
        node->style = DataNode::Style::Plain;
    } else {
        reader.diagnostics().warning(reader.locate(*node),
                                     fmt::format("'{}' is '{}', so it keeps its default", key, node->text), remedy());
        node->kind = DataNode::Kind::Null;
    }
}

} // namespace creator::scripting
