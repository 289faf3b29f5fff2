#pragma once

#include "assets/scenes/prefab_reader.hpp"

namespace creator::assets {

/// A source with its own instances expanded.
struct FlatSource {
    explicit FlatSource(std::shared_ptr<const Prefab> flat) : prefab(std::move(flat)), index(*prefab) {}

    std::shared_ptr<const Prefab> prefab;
    SourceIndex index;
};

/// Makes the file's prefab, and its nodes, flat. `sources` has an item for each instance; null leaves it plain.
void expand_instances(OwnRecords& own, std::span<const FlatSource* const> sources, Diagnostics& diagnostics);

} // namespace creator::assets
