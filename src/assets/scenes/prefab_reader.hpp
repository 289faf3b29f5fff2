#pragma once

#include <creator/document.hpp>
#include <creator/prefab.hpp>

namespace creator::assets {

/// The map with an entity's position, rotation and scale: a `Transform` record, else `m_transform`, else null.
[[nodiscard]] const DataNode* find_transform(const DataNode& entity);
[[nodiscard]] Transform read_transform(const DataNode& entity, const DataReader& reader);
/// Checks what a prefab holds in full instead of naming it: its animators' controllers.
void check_embedded_assets(const Prefab& prefab, Diagnostics& diagnostics);
/// How many entity records a document that reads without errors has, and how many components of each type.
[[nodiscard]] DataNode count_records(const Document& document);

} // namespace creator::assets
