#include "ui/brush.hpp"

#include "ui/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::ui {
namespace {

constexpr Vec4 stand_in_color{1.0F, 0.25F, 0.8F, 0.8F};

UIRect filled_part(UIRect rect, const UIImageFields& image)
{
    const float lost = image.fill_side == UIFillSide::Off ? 0 : 1 - within(image.fill, 0, 1);
    if (image.fill_side == UIFillSide::Left || image.fill_side == UIFillSide::Right) {
        rect.x += image.fill_side == UIFillSide::Right ? rect.width * lost : 0;
        rect.width *= 1 - lost;
    } else {
        rect.y += image.fill_side == UIFillSide::Bottom ? rect.height * lost : 0;
        rect.height *= 1 - lost;
    }
    return rect;
}

/// The edges of the three slices along one axis, on the canvas and in the picture.
struct Slicing {
    std::array<float, 4> places;
    std::array<float, 4> fractions;

    Slicing(const UIRect& rect, const UIImageFields& image, const UIPicture& picture, int axis)
    {
        const auto pixels = static_cast<float>(picture.size[axis]);
        float before = within(image.border[axis], 0, pixels);
        float after = within(image.border[axis + 2], 0, pixels - before);
        fractions = {0, before / pixels, 1 - (after / pixels), 1};
        if (image.flip == UIFlip::Both || image.flip == (axis == 0 ? UIFlip::X : UIFlip::Y)) {
            std::ranges::reverse(fractions);
            std::swap(before, after);
        }
        const float squeeze = before + after > rect.size()[axis] ? rect.size()[axis] / (before + after) : 1;
        places = {rect.start()[axis], rect.start()[axis] + (before * squeeze), rect.end()[axis] - (after * squeeze),
                  rect.end()[axis]};
    }

    [[nodiscard]] float fraction_at(std::size_t slice, float place) const
    {
        return std::lerp(fractions[slice], fractions[slice + 1],
                         (place - places[slice]) / (places[slice + 1] - places[slice]));
    }
};

} // namespace

UIQuad& Brush::add(const UIRect& rect, Vec4 color)
{
    color = {within(color.r, 0, 1), within(color.g, 0, 1), within(color.b, 0, 1), within(color.a, 0, 1) * opacity};
    return tree_->quads.emplace_back(UIQuad{.rect = tree_->to_pixels(rect), .color = color});
}

void Brush::box(const UIRect& rect, Vec4 color, float radius, float outline)
{
    if (rect.width > 0 && rect.height > 0 && color.a > 0) {
        UIQuad& quad = add(rect, color);
        quad.radius = within(radius, 0, std::min(rect.width, rect.height) / 2) * tree_->scale;
        quad.outline = outline * tree_->scale;
    }
}

void Brush::image(const UIRect& rect, const UIImageFields& image, const UIPicture* picture, Vec4 color)
{
    const UIRect scaled = rect.grown(rect.size() * (within(image.scale, 0, 1000) - 1) / 2.0F);
    const UIRect shown = filled_part(scaled, image);
    if (!(shown.width > 0 && shown.height > 0 && color.a > 0)) {
        return;
    }
    const std::size_t first = tree_->quads.size();
    if (picture != nullptr) {
        slices(scaled, shown, image, *picture, color);
    } else if (texture_of(image).empty()) {
        box(shown, color, image.corner_radius);
    } else {
        box(shown, color * Vec4(0.6F, 0.6F, 0.6F, 0.3F), 0);
        box(shown, stand_in_color * Vec4(1, 1, 1, color.a), 0, 2);
    }
    if (image.rotation != 0 && std::isfinite(image.rotation)) {
        for (UIQuad& quad : std::span(tree_->quads).subspan(first)) {
            quad.rotation = image.rotation;
            quad.pivot = tree_->to_pixels(rect).center();
        }
    }
}

void Brush::slices(const UIRect& rect, const UIRect& shown, const UIImageFields& image, const UIPicture& picture,
                   Vec4 color)
{
    const Slicing across(rect, image, picture, 0);
    const Slicing down(rect, image, picture, 1);
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const Vec2 start = glm::max(shown.start(), Vec2(across.places[column], down.places[row]));
            const Vec2 end = glm::min(shown.end(), Vec2(across.places[column + 1], down.places[row + 1]));
            if (end.x > start.x && end.y > start.y) {
                UIQuad& quad = add(UIRect::at(start, end - start), color);
                quad.picture = &picture;
                quad.uv_start = {across.fraction_at(column, start.x), down.fraction_at(row, start.y)};
                quad.uv_end = {across.fraction_at(column, end.x), down.fraction_at(row, end.y)};
            }
        }
    }
}

void Brush::text(const UIRect& rect, const TextRun& run, const UITextFields& style, Vec4 color)
{
    constexpr float shrinking_step = 0.93F;
    constexpr int most_steps = 24;
    Lines& lines = *lines_;
    float em = em_of(style);
    if (run.glyphs().empty() || !(em > 0 && color.a > 0)) {
        return;
    }
    // Wrapped text is broken again as it shrinks. What is still too large then is scaled down as it is.
    Vec2 size = measure(run, style, rect.width, lines);
    float shrunk = 1;
    for (int step = 0; style.wraps && rect.height > 0 && size.y * shrunk > rect.height + 0.01F && step < most_steps;
         ++step) {
        shrunk *= shrinking_step;
        size = measure(run, style, rect.width / shrunk, lines);
    }
    for (const int axis : {0, 1}) {
        shrunk = rect.size()[axis] > 0 && size[axis] > 0 ? std::min(shrunk, rect.size()[axis] / size[axis]) : shrunk;
    }
    em *= shrunk;
    const float top = rect.y + ((rect.height - (size.y * shrunk)) * lead_of(style.vertical));
    const auto write = [&](Vec4 ink, float drop) {
        Vec2 pen(0, top + (line_baseline * em) + drop);
        for (const TextRun::Line& line : lines) {
            pen.x = rect.x + ((rect.width - (line.width * em)) * lead_of(style.horizontal)) + drop;
            glyphs(line.glyphs, pen, em, ink, style.is_bold);
            pen.y += line_height * within(style.line_spacing, 0, 100) * em;
        }
    };
    if (style.shadow.a > 0) {
        write(style.shadow * Vec4(1, 1, 1, color.a), std::max(em / 18, 1 / tree_->scale));
    }
    write(color, 0);
}

float Brush::glyphs(std::span<const TextRun::Glyph> run, Vec2 pen, float em, Vec4 color, bool is_bold, float left,
                    float right)
{
    for (const TextRun::Glyph& glyph : run) {
        const float advance = glyph.advance * em;
        const bool is_seen = !is_blank(glyph.code) && pen.x >= left && pen.x + advance <= right;
        if (is_seen && glyph.font == nullptr) {
            box({pen.x + (advance / 8), pen.y - (em * 0.7F), advance * 0.75F, em * 0.7F}, color, 0, em / 16);
        } else if (is_seen) {
            UIQuad& quad = add({pen.x, pen.y, advance, em}, color);
            quad.font = glyph.font;
            quad.glyph = glyph.index;
            quad.is_bold = is_bold;
        }
        pen.x += advance;
    }
    return pen.x;
}

} // namespace creator::ui
