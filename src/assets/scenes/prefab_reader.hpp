#pragma once

#include <creator/asset_kind.hpp>
#include <creator/prefab.hpp>

namespace creator::assets {

/// The map with an entity's position, rotation and scale: a `Transform` record, else `m_transform`, else null.
[[nodiscard]] const DataNode* find_transform(const DataNode& entity);
[[nodiscard]] Transform read_transform(const DataNode& entity, const DataReader& reader);
/// Has each module of the scope check its records.
void check_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

} // namespace creator::assets
