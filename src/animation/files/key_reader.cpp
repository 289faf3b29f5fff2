#include "animation/files/key_reader.hpp"

#include <creator/spelling.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace creator::animation {
const DataNode* KeyReader::find(const DataNode& map, Spellings key)
{
    for (const std::string_view spelling : key) {
        if (const DataNode* node = map.find(spelling); node != nullptr && node->kind != DataNode::Kind::Null) {
            return node;
        }
    }
    return nullptr;
}

bool KeyReader::flag(const DataNode& map, Spellings key, bool fallback) const
{
    const DataNode* node = find(map, key);
    return node != nullptr && (node->text == "0" || node->text == "1") ? node->text == "1" : get(map, key, fallback);
}

std::int32_t KeyReader::choice(const DataNode& map, Spellings key, Spellings names, std::int32_t fallback) const
{
    const DataNode* node = find(map, key);
    if (node == nullptr) {
        return fallback;
    }
    std::string known;
    std::int32_t index = 0;
    for (const std::string_view name : names) {
        if (fold_case(node->text) == fold_case(name) || node->text == std::to_string(index)) {
            return index;
        }
        known += fmt::format("{}{} ({})", index == 0 ? "" : ", ", index, name);
        ++index;
    }
    data_.diagnostics().error(data_.locate(*node),
                              fmt::format("'{}' is '{}', which means nothing here", node->key, node->text),
                              "write one of " + known);
    return fallback;
}

void KeyReader::expect_only(const DataNode& map, std::string_view what, Spellings keys) const
{
    for (const DataNode& entry : map.children) {
        if (std::ranges::find(keys, entry.key) == keys.end() && unknown_keys_.insert(entry.key).second &&
            !warn_if_misspelt(data_, entry, std::vector<std::string>(keys.begin(), keys.end()))) {
            data_.diagnostics().warning(
                data_.locate(entry), fmt::format("nothing reads the key '{}' of {}", entry.key, what),
                fmt::format("it is kept as data; the known keys are {}", fmt::join(keys.begin(), keys.end(), ", ")));
        }
    }
}

bool KeyReader::require_map(const DataNode& node, const std::string& subject) const
{
    if (node.kind != DataNode::Kind::Map) {
        data_.diagnostics().error(data_.locate(node), subject + " is no map of keys and values",
                                  "write it as a map, or remove it");
    }
    return node.kind == DataNode::Kind::Map;
}

const DataNode* KeyReader::map(const DataNode& parent, Spellings key) const
{
    const DataNode* node = find(parent, key);
    return node != nullptr && require_map(*node, fmt::format("'{}'", node->key)) ? node : nullptr;
}

std::vector<const DataNode*> KeyReader::maps(const DataNode& parent, Spellings key) const
{
    std::vector<const DataNode*> items;
    if (const DataNode* list = find(parent, key)) {
        const std::string subject = fmt::format("an item of '{}'", list->key);
        for (const DataNode& item : data_.list(parent, list->key)) {
            if (require_map(item, subject)) {
                items.push_back(&item);
            }
        }
    }
    return items;
}

} // namespace creator::animation
