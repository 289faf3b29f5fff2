#pragma once

// Files that are one map of described fields, as an editor needs them: settings and data assets.

#include <creator/asset_kind.hpp>
#include <creator/component_type.hpp>

namespace creator {

/// The values of a file whose keys are described fields, such as the settings.
struct DescribedFile {
    std::vector<FieldInfo> fields;
    /// One for each field, with defaults where the file gives none.
    std::vector<Value> values;
};

/// Nothing if the kind is another, or the file's class is unknown. The world has the file's project and its scripts.
[[nodiscard]] std::optional<DescribedFile> describe_file(const AssetKind& kind, const Document& document, World& world,
                                                         Diagnostics& diagnostics);
/// Reads a map that is a whole file as a record of a type is read, but each value that does not fit is an error.
/// Gives a part for each field, which is empty where the file has no value.
[[nodiscard]] Parts read_file_record(World& world, const TypeInfo& type, const DataNode& map, const std::string& file,
                                     Diagnostics& diagnostics);

/// Keeps comments, and the parts that equal those of `before`. A value that does not fit throws
/// std::invalid_argument.
void set_file_field(Document& document, const FieldInfo& field, const Value& value, const Value& before = {});

} // namespace creator
