#pragma once

// Finding where documents may name assets, for an editor that renames one.

#include <creator/data.hpp>

#include <functional>

namespace creator {

class World;

inline constexpr std::string_view any_script_text = "text";

/// Gives the text that a value is to hold, or nothing to leave it. `kind` is that of the assets which the value is
/// known to name, `any_script_text` for any other value of a script or a described file, or else empty. An override's
/// value has the key of its field.
using TextVisitor = std::function<std::optional<std::string>(const DataNode& value, std::string_view kind)>;

/// Visits each scalar below `node`, which `type` describes if it can. The world's types describe components' records.
void visit_texts(DataNode& node, const DataType& type, const World& types, const TextVisitor& visit);

} // namespace creator
