#pragma once

// Described values as files spell them.

#include <creator/data.hpp>

namespace creator {

/// The field's node in a map, under its name or else a former one. Null if there is none.
[[nodiscard]] const DataNode* find_field_node(const DataNode& map, const FieldInfo& field);
/// The same, made if it is absent. A former key takes the field's name.
DataNode& field_node(DataNode& map, const FieldInfo& field);

/// Reads a value that has no parts and is no entity. Empty, with a diagnostic, if it does not fit.
[[nodiscard]] Value read_plain_value(const DataReader& reader, const DataNode& node, const DataType& type);

/// Writes a value whose entities are given as their ids. Comments, spellings and keys that nothing reads stay, and so
/// do the parts that equal those of `before`, which is what the node has meant so far. False if a part is of another
/// type.
bool write_value(DataNode& node, const DataType& type, const Value& value, const Value& before = {});

/// The type under which `m_fieldData` keeps a field.
[[nodiscard]] FieldType saved_type_of(const DataType& type);

} // namespace creator
