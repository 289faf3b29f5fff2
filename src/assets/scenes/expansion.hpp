#pragma once

#include "assets/scenes/prefab_reader.hpp"

#include <creator/prefab_links.hpp>

namespace creator::assets {

/// A source with its own instances expanded.
struct FlatSource {
    explicit FlatSource(std::shared_ptr<const Prefab> flat) : prefab(std::move(flat)), index(*prefab) {}

    std::shared_ptr<const Prefab> prefab;
    SourceIndex index;
};

/// Makes the file's prefab, and its nodes, flat. `sources` has an item for each instance; null leaves it plain.
void expand_instances(OwnRecords& own, std::span<const FlatSource* const> sources, Diagnostics& diagnostics);

/// Finds the sources of a document's instances, and expands them unless that would pass a limit.
void link_instances(const Document& document, OwnRecords& own, const FindSource& sources, Diagnostics& diagnostics);

/// Makes ids fit for `Prefab::ids`: a file's own hides the same id of a source.
void sort_scoped_ids(std::vector<ScopedId>& ids);
/// A node and all below it.
[[nodiscard]] std::uint64_t count_values(const DataNode& node);

} // namespace creator::assets
