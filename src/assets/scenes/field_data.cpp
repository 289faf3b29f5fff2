#include "assets/scenes/field_data.hpp"

#include <algorithm>
#include <array>

namespace creator::assets {
namespace {

/// By type number, from 1.
constexpr std::array entry_types{FieldType::Float,  FieldType::Int,    FieldType::Bool,   FieldType::Vector3,
                                 FieldType::String, FieldType::Entity, FieldType::Vector2};
constexpr std::string_view entry_specials = "|\\\n\r";
constexpr std::string_view entry_escapes = "p\\nr";

std::string unescape_entry(std::string_view text)
{
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::size_t escape =
            text[i] == '\\' && i + 1 < text.size() ? entry_escapes.find(text[i + 1]) : std::string_view::npos;
        result += escape == std::string_view::npos ? text[i] : entry_specials[escape];
        i += escape == std::string_view::npos ? 0 : 1;
    }
    return result;
}

std::string escape_entry(std::string_view text)
{
    std::string result;
    for (const char c : text) {
        if (const std::size_t special = entry_specials.find(c); special != std::string_view::npos) {
            result += {'\\', entry_escapes[special]};
        } else {
            result += c;
        }
    }
    return result;
}

bool split_entry_vector(std::string_view text, std::string_view names, DataNode& vector)
{
    if (static_cast<std::size_t>(std::ranges::count(text, ',')) + 1 != names.size()) {
        return false;
    }
    for (const char name : names) {
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        DataNode& part = vector.entry({&name, 1});
        part.kind = DataNode::Kind::Scalar;
        part.text = text.substr(0, text.find(','));
        text.remove_prefix(std::min(part.text.size() + 1, text.size()));
    }
    return true;
}

} // namespace

std::optional<DataNode> parse_field_entry(std::string_view entry)
{
    const std::size_t last_bar = entry.rfind('|');
    if (entry.find('|') != 1 || last_bar == 1 || last_bar + 1 == entry.size() || entry[0] < '1' || entry[0] > '7') {
        return std::nullopt;
    }
    const FieldType type = entry_types.at(entry[0] - '1');
    const std::string_view value = entry.substr(2, last_bar - 2);
    DataNode field{.key = unescape_entry(entry.substr(last_bar + 1))};
    if (type != FieldType::Vector2 && type != FieldType::Vector3) {
        field.kind = DataNode::Kind::Scalar;
        field.text = unescape_entry(value);
    } else if (!split_entry_vector(value, type == FieldType::Vector2 ? "xy" : "xyz", field)) {
        return std::nullopt;
    }
    field.saved_type = type;
    return field;
}

std::optional<std::string> write_field_entry(const DataNode& field)
{
    const auto type = std::find(entry_types.begin(), entry_types.end(), field.saved_type);
    if (type == entry_types.end()) {
        return std::nullopt;
    }
    std::string value = *type != FieldType::Bool                    ? escape_entry(field.text)
                        : field.text == "true" || field.text == "1" ? "1"
                                                                    : "0";
    for (const DataNode& part : field.children) {
        value += (value.empty() ? "" : ",") + part.text;
    }
    return std::to_string(type - entry_types.begin() + 1) + '|' + value + '|' + escape_entry(field.key);
}

} // namespace creator::assets
