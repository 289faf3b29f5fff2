#pragma once

#include <creator/data.hpp>

#include <functional>

// Finding the entity references in records, for edits that give entities new ids.

namespace creator {
class World;
}

namespace creator::assets {

/// Gives the id that a reference is to hold, or nothing to leave it.
using ReferenceVisitor = std::function<std::optional<std::uint64_t>(const DataNode& value)>;

/// The fields of a component's record, as a struct. `Any` if the world is null or does not know the type.
[[nodiscard]] DataType described_type(const DataNode& record, const World* types);
/// The same for the value of an entry of `m_overrides`.
[[nodiscard]] DataType overridden_type(const DataNode& change, const World* types);

/// Visits each reference once. Beside those that `type` describes, these are the ones that `m_fieldData` calls so,
/// and numbers too large to be an id by coincidence.
void visit_references(DataNode& node, const DataType& type, const ReferenceVisitor& visit);

} // namespace creator::assets
