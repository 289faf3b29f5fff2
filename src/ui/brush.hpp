#pragma once

#include "ui/content.hpp"

namespace creator::ui {

/// Adds quads to a tree. It takes units, and multiplies colours by `opacity`.
class Brush {
public:
    Brush(Tree& tree, Lines& lines) : tree_(&tree), lines_(&lines) {}

    void box(const UIRect& rect, Vec4 color, float radius, float outline = 0);
    /// A picture that is named but null gets a stand-in.
    void image(const UIRect& rect, const UIImageFields& image, const UIPicture* picture, Vec4 color);
    /// The style's message is not read.
    void text(const UIRect& rect, const TextRun& run, const UITextFields& style, Vec4 color);
    /// From a pen on the baseline, leaving out what is not wholly between `left` and `right`. Gives the pen after it.
    float glyphs(std::span<const TextRun::Glyph> run, Vec2 pen, float em, Vec4 color, bool is_bold,
                 float left = -INFINITY, float right = INFINITY);

    float opacity = 1;

private:
    UIQuad& add(const UIRect& rect, Vec4 color);
    void slices(const UIRect& rect, const UIRect& shown, const UIImageFields& image, const UIPicture& picture,
                Vec4 color);

    Tree* tree_;
    Lines* lines_;
};

} // namespace creator::ui
