#include "ai/files/spellings.hpp"
#include "ai/files/tree_reading.hpp"

#include <creator/asset_kind.hpp>
#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace creator {
namespace {

constexpr std::string_view type_remedy =
    "write Type: 1 for Bool, 2 Int, 3 Float, 4 String, 5 to 7 a vector, or 8 an entity";

std::string_view value_key(ValueType type)
{
    return ai::board_value_keys.at(static_cast<std::size_t>(type));
}

Value read_typed_value(const DataReader& reader, const DataNode& value, ValueType type)
{
    const std::string_view key = value_key(type);
    switch (type) {
    case ValueType::None:
        return {};
    case ValueType::Bool:
        return reader.get(value, key, false);
    case ValueType::Int:
        return reader.get(value, key, std::int32_t{0});
    case ValueType::Float:
        return reader.get(value, key, 0.0F);
    case ValueType::Vector2:
        return reader.get(value, key, Vec2(0.0F));
    case ValueType::Vector3:
        return reader.get(value, key, Vec3(0.0F));
    case ValueType::Vector4:
        return reader.get(value, key, Vec4(0.0F));
    default:
        return reader.get(value, key, std::string());
    }
}

/// CreatorEngine writes every key. A file written by hand may have its value under one that is not read.
void warn_if_value_is_elsewhere(const DataReader& reader, const DataNode& value,
                                const BlackboardDescription::Entry& entry)
{
    const auto other = std::ranges::find_if(value.children, [](const DataNode& each) { return each.key != "Type"; });
    if (other == value.children.end()) {
        return;
    }
    if (value.find("Type") == nullptr) {
        reader.diagnostics().warning(reader.locate(value), fmt::format("'{}' has no Type, and so no value", entry.key),
                                     std::string(type_remedy));
    } else if (entry.type != ValueType::None && value.find(value_key(entry.type)) == nullptr) {
        reader.diagnostics().warning(
            reader.locate(*other),
            fmt::format("'{}' has the type {}, so its {} is not read", entry.key, to_string(entry.type), other->key),
            fmt::format("write the value as {}, or change the Type", value_key(entry.type)));
    }
}

std::optional<BlackboardDescription::Entry> read_board_entry(const DataReader& reader, const DataNode& record)
{
    warn_of_misspelt_keys(reader, record, {"key", "value"});
    BlackboardDescription::Entry entry{.key = reader.get(record, "key", std::string()), .where = reader.locate(record)};
    if (entry.key.empty()) {
        reader.diagnostics().warning(entry.where, "this entry has no key, and is skipped", "name it or remove it");
        return std::nullopt;
    }
    const DataNode* value = record.find("value");
    if (value == nullptr || (value->kind != DataNode::Kind::Map && value->kind != DataNode::Kind::Null)) {
        reader.diagnostics().error(entry.where, fmt::format("the value of '{}' is no map", entry.key),
                                   "write it as value: {Type: 3, FloatValue: 1.5}");
        return std::nullopt;
    }
    warn_of_misspelt_keys(
        reader, *value,
        {"Type", "BoolValue", "IntValue", "FloatValue", "StringValue", "Vec2Value", "Vec3Value", "Vec4Value"});
    Diagnostics no_number;
    const auto number = DataReader({}, no_number).get(*value, "Type", std::int64_t{0});
    if (no_number.has_errors() || number < 0 || number > static_cast<std::int64_t>(ValueType::Transform)) {
        reader.diagnostics().error(reader.locate(*value->find("Type")),
                                   fmt::format("the Type of '{}' is {}", entry.key, value->find("Type")->text),
                                   std::string(type_remedy));
        return std::nullopt;
    }
    entry.type = static_cast<ValueType>(number);
    entry.value = read_typed_value(reader, *value, entry.type);
    warn_if_value_is_elsewhere(reader, *value, entry);
    return entry;
}

/// Null, with a warning if the entries seem to be elsewhere, unless there is a key of the file's stem.
const DataNode* find_board_list(const DataReader& reader, const Document& document)
{
    const std::string stem = ai::stem_of_file(document.file);
    const std::vector<DataNode>& keys = document.root.children;
    const auto named =
        std::ranges::find_if(keys, [&](const DataNode& key) { return normal_reference(key.key) == stem; });
    if (document.root.kind == DataNode::Kind::Null) {
        reader.diagnostics().error({document.file, 1, 1}, "the file is empty",
                                   fmt::format("write '{}: ~' for a blackboard without keys", stem));
    } else if (document.root.kind != DataNode::Kind::Map) {
        reader.diagnostics().error(reader.locate(document.root), "the blackboard is no map",
                                   fmt::format("list its entries under '{}:'", stem));
    } else if (named != keys.end()) {
        return &*named;
    } else if (const auto other = std::ranges::find(keys, DataNode::Kind::List, &DataNode::kind); other != keys.end()) {
        reader.diagnostics().warning(
            {document.file, 1, 1},
            fmt::format("the entries are under '{}', which is not the file's stem, so the blackboard is empty",
                        other->key),
            fmt::format("rename that key to '{}'", stem));
    }
    return nullptr;
}

} // namespace

BlackboardDescription read_blackboard(const Document& document, Diagnostics& diagnostics)
{
    const DataReader reader(document.file, diagnostics);
    BlackboardDescription board{document.file, {}};
    const DataNode* list = find_board_list(reader, document);
    if (list == nullptr) {
        return board;
    }
    std::unordered_set<std::string> keys;
    for (const DataNode& record : reader.list(document.root, list->key)) {
        std::optional<BlackboardDescription::Entry> entry = read_board_entry(reader, record);
        if (entry && keys.size() == limits::blackboard_keys) {
            diagnostics.error(entry->where,
                              fmt::format("the blackboard is past the limit of {} keys", limits::blackboard_keys),
                              "keep bulk data in a script");
            break;
        }
        if (entry && keys.insert(entry->key).second) {
            board.entries.push_back(std::move(*entry));
        } else if (entry) {
            diagnostics.warning(entry->where,
                                fmt::format("the key '{}' is repeated, and its first value counts", entry->key),
                                "remove one of them");
        }
    }
    return board;
}

} // namespace creator
