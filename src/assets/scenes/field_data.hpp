#pragma once

#include <creator/data.hpp>

#include <optional>
#include <string>
#include <string_view>

// The entries of a ScriptComponent's `m_fieldData`: a type number, a value and a field name, joined by bars.

namespace creator::assets {

/// The entry as a key of the record would hold it, with `saved_type` set. Nothing if it is malformed.
[[nodiscard]] std::optional<DataNode> parse_field_entry(std::string_view entry);
/// The reverse. Nothing if entries cannot hold the field's `saved_type`.
[[nodiscard]] std::optional<std::string> write_field_entry(const DataNode& field);

} // namespace creator::assets
