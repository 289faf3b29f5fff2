#pragma once

#include <creator/data.hpp>

#include <cstddef>
#include <vector>

namespace creator::studio {

/// The difference between two versions of a node, which can be applied in either direction.
/// It holds only what differs, spellings and comments included.
class DataPatch {
public:
    /// `before` and `after` are the nodes at `scope` in the two versions.
    [[nodiscard]] static DataPatch between(const DataNode& before, const DataNode& after, const DataPath& scope = {});

    [[nodiscard]] bool empty() const { return changes_.empty(); }
    /// Turns the earlier version into the later.
    void apply(DataNode& root) const;
    void revert(DataNode& root) const;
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
    };

    void compare(const DataNode& before, const DataNode& after, DataPath& path);
    static void perform(DataNode& root, const Change& change, bool forward);

    std::vector<Change> changes_;
};

} // namespace creator::studio
