#pragma once

#include "import/source_scene.hpp"

#include <string_view>

namespace creator::importing::fbx {

/// A record's values by kind, each in the file's order. An integer is among the numbers too.
struct Fields {
    std::vector<std::string_view> texts;
    std::vector<std::int64_t> integers;
    std::vector<double> numbers;
};

/// A node of an FBX file's syntax, text or binary. It points into the file's bytes.
struct Record {
    std::string_view name;
    std::string_view encoded_fields;
    bool is_binary = false;
    std::vector<Record> children;

    /// The first of that name, or an empty record.
    [[nodiscard]] const Record& child(std::string_view wanted) const;
    /// With arrays unpacked.
    [[nodiscard]] Fields fields(MemoryBudget& budget) const;
};

/// A nameless record that holds the file's own.
[[nodiscard]] Record parse_records(std::string_view bytes);

} // namespace creator::importing::fbx
