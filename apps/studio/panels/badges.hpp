#pragma once

#include "studio/ui/icons.hpp"

#include <creator/project.hpp>
#include <creator/world.hpp>

namespace creator::studio {

/// The icon and colour by which a thing is known in every panel.
struct Badge {
    Icon icon = Icon::Dot;
    ImU32 color = color::dim;
};

[[nodiscard]] Badge badge_of(AssetKind kind);
[[nodiscard]] Badge badge_of(std::string_view type, TypeKind kind);
[[nodiscard]] Badge badge_of(const World& world, ComponentRef component);
/// That of its most telling component.
[[nodiscard]] Badge badge_of(const World& world, EntityRef entity);

} // namespace creator::studio
