#pragma once

#include <creator/component_type.hpp>

#include <span>
#include <string>

namespace creator::detail {

/// Reads the described fields of one record of a prefab, and locates each mistake at its own line, however deep.
class RecordReader {
public:
    RecordReader(const ComponentType& type, const Prefab& prefab, Diagnostics& diagnostics);
    /// For a record that is a whole file.
    RecordReader(World& world, const TypeInfo& type, const std::string& file, Diagnostics& diagnostics);

    void read(const ComponentTemplate& source, ComponentRecipe& recipe);
    Parts read_file(const DataNode& map);

private:
    /// Empty if the node gives none. `step` is its part of the path.
    Value read_value(const DataNode& node, const DataType& type, std::string_view step);
    Value read_item(const DataNode& node, const DataType& type, std::string_view key);
    Parts read_struct(const DataNode& map, const DataType& type);
    Parts read_list(const DataNode& list, const DataType& type);
    Parts read_map(const DataNode& map, const DataType& type);
    Value read_entity(const DataNode& node, const DataType& type);
    void check_slider(const DataNode& node, const DataType& type, const Value& value);
    void check_asset(const DataNode& node, const DataType& type);
    /// The entries that no field reads, and that look like no slip. The map lies at `prefix` in the fields' names.
    std::vector<const DataNode*> stray_entries(const DataNode& map, std::span<const FieldInfo> fields,
                                               const std::string& prefix = {});
    /// Passes on what was found at the current path.
    void report();

    World* world_;
    const TypeInfo* type_;
    /// Null for a whole file.
    const Prefab* prefab_ = nullptr;
    Diagnostics* diagnostics_;
    Diagnostics found_;
    DataReader reader_;
    std::string path_;
    bool has_entities_ = false;
};

} // namespace creator::detail
