#pragma once

#include "assets/scenes/outline.hpp"
#include "assets/scenes/overrides.hpp"

namespace creator::assets {

/// An instance's overrides with their targets, as the document has them now.
struct OverrideList {
    struct Entry {
        WrittenOverride written;
        std::optional<Target> target;
    };

    OverrideList(const DataNode& instance, const Prefab& source) : index(source)
    {
        Diagnostics ignored;
        const DataReader reader({}, ignored);
        for (WrittenOverride& written : read_overrides(instance, reader)) {
            const std::optional<Target> target = index.find(written.target, {}, reader);
            entries.push_back({std::move(written), target});
        }
    }

    DataNode& append_to(DataNode& instance, const Target& target, DataNode::Style style) const
    {
        DataNode entry = DataNode::map(style);
        index.name(target, entry);
        DataNode& list = instance.entry(overrides_key);
        DataNode& added = list.append(std::move(entry));
        instance.style = list.style = DataNode::Style::Plain;
        return added;
    }

    SourceIndex index;
    std::vector<Entry> entries;
};

} // namespace creator::assets
