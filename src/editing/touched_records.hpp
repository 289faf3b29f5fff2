#pragma once

#include <creator/data.hpp>

#include <unordered_set>

namespace creator::studio {

/// What an entity's record is known by while it has no id: where it was when the file was read. 0 if it was not.
[[nodiscard]] std::uint64_t place_key(const DataNode& record);
/// Its id, else its place.
[[nodiscard]] std::uint64_t record_key(const DataNode& record);
/// Whether the key of a scene's record only links it to others, which any edit of the hierarchy may number anew.
[[nodiscard]] bool is_link_key(std::string_view key);

/// Which entities' records the edits of a scene have changed, beyond their links.
class TouchedRecords {
public:
    /// For the node at `path`, just after a change to it or to the list of its children.
    void note(const DataNode& root, const DataPath& path);
    /// For a child that the node at `path` has lost or gained.
    void note_child(const DataNode& root, const DataPath& path, const DataNode& child);
    void note_all();

    /// True once they are too many to follow, or more than records has changed.
    [[nodiscard]] bool is_all() const { return is_all_; }
    [[nodiscard]] bool contains(std::uint64_t key) const { return keys_.contains(key); }

private:
    void add(const DataNode& record);

    std::unordered_set<std::uint64_t> keys_;
    bool is_all_ = false;
};

} // namespace creator::studio
