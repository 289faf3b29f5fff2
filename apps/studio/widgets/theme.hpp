#pragma once

#include <creator/diagnostics.hpp>
#include <creator/math.hpp>

#include <imgui.h>

namespace creator::studio {

namespace color {
// Surfaces, from back to front.
inline constexpr ImU32 canvas = IM_COL32(17, 19, 24, 255);
inline constexpr ImU32 panel = IM_COL32(28, 31, 38, 255);
inline constexpr ImU32 raised = IM_COL32(41, 45, 55, 255);
inline constexpr ImU32 hovered = IM_COL32(54, 60, 73, 255);
inline constexpr ImU32 line = IM_COL32(62, 68, 83, 255);

inline constexpr ImU32 text = IM_COL32(224, 228, 236, 255);
inline constexpr ImU32 dim = IM_COL32(138, 146, 163, 255);
inline constexpr ImU32 accent = IM_COL32(88, 156, 255, 255);

inline constexpr ImU32 green = IM_COL32(98, 204, 140, 255);
inline constexpr ImU32 amber = IM_COL32(240, 184, 82, 255);
inline constexpr ImU32 red = IM_COL32(242, 108, 108, 255);
inline constexpr ImU32 violet = IM_COL32(178, 142, 250, 255);
inline constexpr ImU32 teal = IM_COL32(84, 200, 208, 255);
} // namespace color

void apply_theme();

[[nodiscard]] ImU32 with_alpha(ImU32 color, float alpha);
[[nodiscard]] ImU32 color_of(Severity severity);

/// A length in lines of text, so that layouts follow the host's font.
[[nodiscard]] inline float em(float lines)
{
    return ImGui::GetFontSize() * lines;
}

[[nodiscard]] inline ImVec2 im(Vec2 point)
{
    return {point.x, point.y};
}

[[nodiscard]] inline Vec2 vec(ImVec2 point)
{
    return {point.x, point.y};
}

} // namespace creator::studio
