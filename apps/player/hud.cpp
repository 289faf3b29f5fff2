#include "hud.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace creator::player {
namespace {

ImVec2 to_point(Vec2 point)
{
    return {point.x, point.y};
}

ImU32 to_packed(Vec4 color)
{
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

ImU32 shade_behind(Vec4 color)
{
    return to_packed({0.03F, 0.04F, 0.07F, 0.65F * color.a});
}

void draw_box(ImDrawList& list, const ScreenItem& item, Vec2 at, float scale)
{
    const Vec2 size = item.size * scale;
    const Vec2 corner = glm::round(at - (size * item.place.pivot));
    const float rounding = std::min(size.y / 2, 8 * scale);
    if (item.kind == ScreenItem::Kind::Panel) {
        list.AddRectFilled(to_point(corner), to_point(corner + size), to_packed(item.color), rounding);
        return;
    }
    const float border = std::max(1.0F, std::round(2 * scale));
    list.AddRectFilled(to_point(corner - border), to_point(corner + size + border), shade_behind(item.color),
                       rounding + border);
    if (item.fill > 0) {
        list.AddRectFilled(to_point(corner), to_point(corner + (size * Vec2(item.fill, 1.0F))), to_packed(item.color),
                           rounding);
    }
}

} // namespace

void Hud::draw(ImDrawList& list, const Overlay& overlay, const View& view, Vec2 origin, Vec2 size)
{
    if (overlay.items().empty()) {
        return;
    }
    fonts_.prepare(overlay);

    const float scale = size.y / overlay_height;
    list.PushClipRect(to_point(origin), to_point(origin + size), true);
    for (const ScreenItem& item : overlay.items()) {
        const ScreenPlace& place = item.place;
        const auto anchor = place.in_world ? view.to_screen(place.anchor, size) : Vec2(place.anchor) * size;
        if (!anchor) {
            continue;
        }
        const Vec2 at = origin + *anchor + (place.offset * scale);
        // Far-off items, such as the labels of a crowd, are not worth their vertices.
        if (!(glm::length(at - origin) < 2 * glm::length(size))) {
            continue;
        }
        if (item.kind == ScreenItem::Kind::Text) {
            draw_text(list, overlay.text_of(item), item, at, scale);
        } else {
            draw_box(list, item, at, scale);
        }
    }
    list.PopClipRect();
}

/// Lines are aligned as the block is: a block that is centred on its place has centred lines.
void Hud::draw_text(ImDrawList& list, std::string_view text, const ScreenItem& item, Vec2 at, float scale) const
{
    const float height = item.size.y * scale;
    if (!(height >= 1)) {
        return;
    }
    ImFont& font = fonts_.font_for(height);
    const float pitch = height * 1.2F;
    const auto breaks = static_cast<float>(std::ranges::count(text, '\n'));
    float top = at.y - (((breaks * pitch) + height) * item.place.pivot.y);
    const float drop = std::max(1.0F, std::round(height / 20));

    fonts_.bind(list);
    for (; !text.empty(); top += pitch) {
        const std::string_view line = text.substr(0, text.find('\n'));
        const char* start = line.data();
        const char* end = start + line.size();
        const float left = at.x - (font.CalcTextSizeA(height, FLT_MAX, 0, start, end).x * item.place.pivot.x);
        list.AddText(&font, height, {left + drop, top + drop}, shade_behind(item.color), start, end);
        list.AddText(&font, height, {left, top}, to_packed(item.color), start, end);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    fonts_.unbind(list);
}

} // namespace creator::player
