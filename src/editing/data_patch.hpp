#pragma once

#include "editing/touched_records.hpp"

#include <creator/data.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace creator::studio {

/// The difference between two versions of a node, which can be applied in either direction.
/// It holds only what differs, spellings and comments included.
class DataPatch {
public:
    /// `before` and `after` are the nodes at `scope` in the two versions.
    [[nodiscard]] static DataPatch between(const DataNode& before, const DataNode& after, const DataPath& scope = {});
    /// For two versions of a scene that differ only in the records that `KeptOutline::edit` gave.
    [[nodiscard]] static DataPatch between_records(const DataNode& before, const DataNode& after,
                                                   std::span<const DataPath> records);

    [[nodiscard]] bool empty() const { return changes_.empty(); }
    /// Turns the earlier version into the later.
    void apply(DataNode& root, TouchedRecords* touched = nullptr) const;
    void revert(DataNode& root, TouchedRecords* touched = nullptr) const;
    /// Makes this patch do `later` as well.
    void append(DataPatch later);
    /// Whether it adds or removes nodes, so that paths may change.
    [[nodiscard]] bool moves_nodes() const;
    /// The nodes that it holds.
    [[nodiscard]] std::size_t weight() const;

private:
    /// Replaces a run of children or, without a `position`, all of the node but its children.
    struct Change {
        DataPath path;
        std::optional<std::size_t> position;
        std::vector<DataNode> before;
        std::vector<DataNode> after;
        /// In place of those two, where only the text differs: numbering a large scene anew makes thousands of these.
        std::string text_before = {};
        std::string text_after = {};
    };

    void compare_own(const DataNode& before, const DataNode& after, const DataPath& path);
    void compare(const DataNode& before, const DataNode& after, DataPath& path);
    static void perform(DataNode& root, const Change& change, bool forward, TouchedRecords* touched);

    std::vector<Change> changes_;
};

} // namespace creator::studio
