#pragma once

#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <optional>
#include <span>

namespace creator::studio {

/// A point that is dragged along a line to change one length of a component.
struct SizeHandle {
    ComponentRef component;
    const FieldInfo* field = nullptr;
    /// The field's value: a float, or a Vec3 of which `axis` changes.
    Value value;
    int axis = 0;
    /// In world space. The direction has length 1.
    Vec3 position{0.0F};
    Vec3 direction{0.0F};
    /// What the length gains for each metre that the point moves.
    float gain = 1;

    /// The field's value after a drag between two pixels, a positive multiple of `snap`. Nothing if the line is seen
    /// end on.
    [[nodiscard]] std::optional<Value> dragged(const View& view, Vec2 screen, Vec2 from, Vec2 to, float snap) const;
};

/// The nearest to a pixel, within `reach` pixels, or null.
[[nodiscard]] const SizeHandle* size_handle_at(std::span<const SizeHandle> handles, const View& view, Vec2 screen,
                                               Vec2 pixel, float reach);

} // namespace creator::studio
