#include "editing/display.hpp"

#include "core/project_folders.hpp"

#include <creator/text.hpp>

#include <glm/mat3x3.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::studio {
namespace {

bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool is_small_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

bool is_record_bookkeeping(std::string_view key)
{
    constexpr std::array<std::string_view, 8> keys{"m_name",   "m_instanceID", "m_isEnabled",  "m_selfEnabled",
                                                   "m_FileID", "m_typeUUID",   "m_scriptGuid", "m_scriptType"};
    return std::ranges::find(keys, key) != keys.end();
}

bool has_field_named(const ComponentType* type, std::string_view name)
{
    return type != nullptr && std::ranges::count(type->info().fields, name, &FieldInfo::name) != 0;
}

/// Its items are a type number, a value and a field's name, between bars.
bool holds_only_fields(const DataNode& field_data, const ComponentType* type)
{
    return std::ranges::all_of(field_data.children, [&](const DataNode& item) {
        return has_field_named(type, std::string_view(item.text).substr(item.text.rfind('|') + 1));
    });
}

bool reads_as_number(const DataNode& node)
{
    Diagnostics ignored;
    float number = 0;
    return node.style == DataNode::Style::Plain && DataReader({}, ignored).read(node, number);
}

bool is_usable_part(const std::string& part)
{
    return !part.empty() && !part.starts_with('.') && !part.starts_with(' ') && !part.ends_with(' ') &&
           part.find_first_of("<>:\"/\\|?*") == std::string::npos;
}

bool lies_in_skipped_folder(const std::filesystem::path& root, const std::filesystem::path& below)
{
    std::filesystem::path folder = root;
    const std::filesystem::path folders = below.parent_path();
    return std::any_of(folders.begin(), folders.end(),
                       [&](const auto& part) { return is_skipped_folder(root, folder /= part); });
}

} // namespace

std::string display_name(std::string_view key)
{
    // The way to an inner key is too long for a label.
    key.remove_prefix(key.rfind('.') + 1);
    // CreatorEngine's files spell it so.
    key = key == "m_intencity" ? "intensity" : key;
    std::string name;
    for (std::size_t i = key.starts_with("m_") ? 2 : 0; i < key.size(); ++i) {
        const char c = key[i];
        const bool starts_word = c == '_' || (is_capital(c) && i > 0 && is_small_letter(key[i - 1]));
        if (starts_word && !name.empty() && name.back() != ' ') {
            name += ' ';
        }
        if (name.empty() && is_small_letter(c)) {
            name += static_cast<char>(c - 'a' + 'A');
        } else if (name.ends_with(' ') && is_capital(c) && i + 1 < key.size() && is_small_letter(key[i + 1])) {
            name += fold_case(key.substr(i, 1));
        } else if (c != '_') {
            name += c;
        }
    }
    return name.empty() ? std::string(key) : name;
}

std::vector<std::uint32_t> kept_children(const DataNode& record, const ComponentType* type)
{
    std::vector<std::uint32_t> kept;
    // The first key is the type.
    for (std::uint32_t i = 1; i < record.children.size(); ++i) {
        const DataNode& child = record.children[i];
        const bool is_shown_elsewhere =
            child.key == "m_fieldData" ? holds_only_fields(child, type) : has_field_named(type, child.key);
        if (!is_shown_elsewhere && !is_record_bookkeeping(child.key)) {
            kept.push_back(i);
        }
    }
    return kept;
}

DataNode typed_over(const DataNode& old, const std::string& text)
{
    DataNode plain;
    plain.kind = DataNode::Kind::Scalar;
    plain.text = text;
    const bool may_be_number = old.kind == DataNode::Kind::Null || reads_as_number(old);
    return may_be_number && reads_as_number(plain) ? plain : DataNode::of(std::string_view(text));
}

std::optional<std::filesystem::path> new_asset_path(const std::filesystem::path& root, std::string_view name,
                                                    std::string_view extension, std::string& problem)
{
    const std::filesystem::path below = std::string(name) + std::string(name.ends_with(extension) ? "" : extension);
    if (name.empty()) {
        problem = "Type a name. It may start with folders, as in Levels/Cave.";
    } else if (!std::all_of(below.begin(), below.end(),
                            [](const auto& part) { return is_usable_part(part.string()); })) {
        problem = "A name cannot start with a dot, or hold any of < > : \" \\ | ? *";
    } else if (lies_in_skipped_folder(root, below)) {
        problem = "A bin or obj folder at the top or beside a .csproj is left to builds. Choose another.";
    } else if (std::error_code unreadable; std::filesystem::exists(root / below, unreadable)) {
        problem = "There is a file of this name already.";
    } else {
        problem.clear();
        return root / below;
    }
    return std::nullopt;
}

std::string unused_name(const std::string& wanted, const std::function<bool(const std::string&)>& taken)
{
    std::string name = wanted;
    for (int number = 2; taken(name); ++number) {
        name = wanted + std::to_string(number);
    }
    return name;
}

std::string one_of_kinds(std::span<const AssetKind> kinds)
{
    std::string text;
    for (const AssetKind& kind : kinds) {
        text += text.empty() ? "" : &kind == &kinds.back() ? " or " : ", ";
        text.append(kind.name.find_first_of("aeiou") == 0 ? "an " : "a ").append(kind.name);
    }
    return text;
}

} // namespace creator::studio
