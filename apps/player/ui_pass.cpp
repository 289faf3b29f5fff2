#include "ui_pass.hpp"

#include "imgui_texture.hpp"

#include <creator/input.hpp>
#include <creator/world.hpp>

#include <cmath>

namespace creator::player {
namespace {

ImVec2 as_imgui(Vec2 point)
{
    return {point.x, point.y};
}

ImU32 color_of(const UIQuad& quad)
{
    return ImGui::ColorConvertFloat4ToU32({quad.color.r, quad.color.g, quad.color.b, quad.color.a});
}

std::span<ImDrawVert> vertices_since(ImDrawList& list, int first)
{
    return {list.VtxBuffer.Data + first, list.VtxBuffer.Data + list.VtxBuffer.Size};
}

} // namespace

void UiPass::begin(World& world, Vec2 origin, Vec2 size)
{
    // A playing world has the screen that its input gives it, which in a replay may be another than this.
    if (world.is_dormant()) {
        Input::of(world).set_screen_size(size);
    }
    world_ = &world;
    lists_ = ui_draw_lists(world);
    first_page_ = lists_.empty() ? 0 : glyphs_.begin_frame();
    screen_ = Input::of(world).screen_size();
    zoom_ = std::min(size.x / screen_.x, size.y / screen_.y);
    corner_ = origin + ((size - (screen_ * zoom_)) / 2.0F);
    density_ = ImGui::GetIO().DisplayFramebufferScale.y;
}

void UiPass::draw(ImDrawList& list, bool over_overlay)
{
    if (lists_.empty()) {
        return;
    }
    // Boxes use the glyphs' texture, so that both go in one draw call.
#if IMGUI_VERSION_NUM >= 19200
    list.PushTexture(to_imgui_texture(first_page_));
#else
    list.PushTextureID(to_imgui_texture(first_page_));
#endif
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedLinesUseTex);
    list.PushClipRect(as_imgui(snapped(Vec2(0.0F))), as_imgui(snapped(screen_)), true);
    for (const UIDrawList& canvas : lists_) {
        for (const UIQuad& quad : (canvas.order >= 0) == over_overlay ? canvas.quads : std::span<const UIQuad>()) {
            const UIRect reach = quad.font != nullptr ? quad.rect.grown(Vec2(2 * quad.rect.height)) : quad.rect;
            if (quad.rotation == 0 &&
                (reach.x > screen_.x || reach.y > screen_.y || reach.end().x < 0 || reach.end().y < 0)) {
                continue;
            }
            const int first = list.VtxBuffer.Size;
            if (quad.font != nullptr) {
                draw_glyph(list, quad);
            } else if (quad.picture != nullptr) {
                draw_picture(list, quad);
            } else {
                draw_box(list, quad);
            }
            if (quad.rotation != 0) {
                const Vec2 pivot = corner_ + (quad.pivot * zoom_);
                const Vec2 across(std::cos(quad.rotation), std::sin(quad.rotation));
                for (ImDrawVert& vertex : vertices_since(list, first)) {
                    const Vec2 way = Vec2(vertex.pos.x, vertex.pos.y) - pivot;
                    vertex.pos = as_imgui(pivot + (across * way.x) + (Vec2(-across.y, across.x) * way.y));
                }
            }
        }
    }
    list.PopClipRect();
    list.Flags = flags;
#if IMGUI_VERSION_NUM >= 19200
    list.PopTexture();
#else
    list.PopTextureID();
#endif
}

void UiPass::draw_box(ImDrawList& list, const UIQuad& quad) const
{
    const int first = list.VtxBuffer.Size;
    const Vec2 start = snapped(quad.rect.start());
    const Vec2 end = glm::max(snapped(quad.rect.end()), start + (1 / density_));
    if (quad.outline > 0) {
        const float width = std::max(std::round(quad.outline * zoom_ * density_), 1.0F) / density_;
        list.PathRect(as_imgui(start + (width / 2)), as_imgui(end - (width / 2)), (quad.radius * zoom_) - (width / 2));
        list.PathStroke(color_of(quad), ImDrawFlags_Closed, width);
    } else {
        list.AddRectFilled(as_imgui(start), as_imgui(end), color_of(quad), quad.radius * zoom_);
    }
    for (ImDrawVert& vertex : vertices_since(list, first)) {
        vertex.uv = as_imgui(GlyphAtlas::solid_uv);
    }
}

void UiPass::draw_picture(ImDrawList& list, const UIQuad& quad)
{
    if (const GLuint texture = pictures_.texture(*world_, *quad.picture); texture != 0) {
        list.AddImage(to_imgui_texture(texture), as_imgui(snapped(quad.rect.start())),
                      as_imgui(snapped(quad.rect.end())), as_imgui(quad.uv_start), as_imgui(quad.uv_end),
                      color_of(quad));
    } else {
        draw_box(list, {.rect = quad.rect, .color = {1.0F, 0.25F, 0.8F, 0.3F * quad.color.a}});
    }
}

void UiPass::draw_glyph(ImDrawList& list, const UIQuad& quad)
{
    // Large text is scaled from a few sizes, since a script may animate it.
    constexpr float largest_exact = 96;
    constexpr float largest_drawn = 384;
    const float em = quad.rect.height * zoom_ * density_;
    const bool is_exact = em <= largest_exact;
    const float drawn = is_exact ? std::round(em * 2) / 2 : std::min(std::ceil(em / 32) * 32, largest_drawn);
    const Vec2 pen = (corner_ + (quad.rect.start() * zoom_)) * density_;
    const float left = std::floor(pen.x);
    const int phase = is_exact ? static_cast<int>((pen.x - left) * GlyphAtlas::phases) % GlyphAtlas::phases : 0;
    const GlyphAtlas::Glyph& glyph = glyphs_.glyph(quad, static_cast<int>(drawn * 2), phase);
    if (glyph.page != 0) {
        const float stretch = is_exact ? 1 : em / drawn;
        const Vec2 start = (is_exact ? Vec2(left, std::round(pen.y)) : pen) + (glyph.offset * stretch);
        list.AddImage(to_imgui_texture(glyph.page), as_imgui(start / density_),
                      as_imgui((start + (glyph.size * stretch)) / density_), as_imgui(glyph.uv_start),
                      as_imgui(glyph.uv_end), color_of(quad));
    }
}

} // namespace creator::player
