#pragma once

#include <creator/project.hpp>
#include <creator/world.hpp>

#include <optional>

namespace creator::studio {

/// Each lets the last item be dragged.
void offer_entity(const World& world, EntityRef entity);
void offer_asset(const AssetFile& asset);

/// Each gives what was dropped on the last item in this frame.
[[nodiscard]] std::optional<EntityRef> dropped_entity(bool outline = true);
/// A kind narrows what is taken.
[[nodiscard]] std::optional<AssetFile> dropped_asset(std::optional<AssetKind> kind = std::nullopt);
/// Whether an entity is being dragged over the last item.
[[nodiscard]] bool entity_hovers();

} // namespace creator::studio
