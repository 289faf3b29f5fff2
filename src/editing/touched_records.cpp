#include "editing/touched_records.hpp"

#include <charconv>

namespace creator::studio {
namespace {

/// Past this, reading the whole scene is as quick.
constexpr std::size_t most_touched_records = 2000;

bool leads_into_scene_list(const DataNode& root, const DataPath& path)
{
    const std::string_view key = path.empty() ? std::string_view() : root.children[path[0]].key;
    return key == "m_Entities" || key == "m_SceneObjects" || key == "DontDestroyOnLoadObjects";
}

} // namespace

std::uint64_t place_key(const DataNode& record)
{
    return record.line == 0 ? 0 : (std::uint64_t{1} << 63) | (std::uint64_t{record.line} << 32) | record.column;
}

std::uint64_t record_key(const DataNode& record)
{
    std::uint64_t id = 0;
    if (const DataNode* node = record.find("m_instanceID")) {
        const char* end = node->text.data() + node->text.size();
        id = std::from_chars(node->text.data(), end, id).ptr == end ? id : 0;
    }
    return id != 0 ? id : place_key(record);
}

bool is_link_key(std::string_view key)
{
    return key == "m_index" || key == "m_parentIndex" || key == "m_childrenIndices" || key == "m_rootIndex";
}

void TouchedRecords::note(const DataNode& root, const DataPath& path)
{
    if (is_all_ || !leads_into_scene_list(root, path)) {
        return note_all();
    }
    if (path.size() < 2) {
        return;
    }
    const DataNode& record = root.children[path[0]].children[path[1]];
    const std::string_view key = path.size() > 2 ? std::string_view(record.children[path[2]].key) : "";
    if (!is_link_key(key) && (key != "m_transform" || root.at(path)->key != "m_parentID")) {
        add(record);
    }
}

void TouchedRecords::note_child(const DataNode& root, const DataPath& path, const DataNode& child)
{
    if (path.size() == 1 && !is_all_ && leads_into_scene_list(root, path)) {
        add(child);
    }
}

void TouchedRecords::note_all()
{
    is_all_ = true;
    keys_.clear();
}

void TouchedRecords::add(const DataNode& record)
{
    keys_.insert(record_key(record));
    if (keys_.size() > most_touched_records) {
        note_all();
    }
}

} // namespace creator::studio
