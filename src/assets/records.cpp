#include <creator/authoring/records.hpp>

#include <algorithm>

namespace creator {

void set_or_erase(DataNode& map, std::string_view key, std::string_view text)
{
    if (text.empty()) {
        map.erase(key);
    } else {
        map.entry(key).set(text);
    }
}

std::span<const DataNode> items_of(const DataNode& map, std::string_view key)
{
    const DataNode* list = map.find(key);
    return list != nullptr && list->kind == DataNode::Kind::List ? list->children : std::span<const DataNode>();
}

std::span<DataNode> items_of(DataNode& map, std::string_view key)
{
    DataNode* list = map.find(key);
    return list != nullptr && list->kind == DataNode::Kind::List ? list->children : std::span<DataNode>();
}

void move_item(DataNode& list, std::size_t from, std::size_t to)
{
    DataNode item = std::move(list.children.at(from));
    remove_item(list, from);
    const auto position = static_cast<std::ptrdiff_t>(std::min(to, list.children.size()));
    list.children.insert(list.children.begin() + position, std::move(item));
}

void remove_item(DataNode& list, std::size_t index)
{
    if (index < list.children.size()) {
        list.children.erase(list.children.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

} // namespace creator
