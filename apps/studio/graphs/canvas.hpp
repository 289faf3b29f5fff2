#pragma once

#include "editing/geometry.hpp"
#include "studio/widgets/theme.hpp"

#include <optional>
#include <string_view>

namespace creator::studio::graphs {

/// A plane that the user pans and zooms. Its units are pixels at a 15-pixel font and no zoom.
class Canvas {
public:
    static constexpr float font_size = 15;

    /// Fills the current window as one item, draws the grid, and takes the wheel and the other buttons' drags.
    /// `content` is what fitting shows.
    void begin(const Box& content);

    /// Keeps all of the content in view, until the user pans, zooms or drags.
    void fit() { fitting_ = true; }
    void stop_fitting() { fitting_ = false; }
    /// Pans no further than is needed to show a box.
    void reveal(const Box& box) { wanted_ = box; }
    [[nodiscard]] float zoom() const { return zoom_; }
    /// The zoom at which content of this size would fit.
    [[nodiscard]] float zoom_to_fit(Vec2 size) const;

    [[nodiscard]] Vec2 pointer() const { return to_graph(vec(ImGui::GetMousePos())); }
    [[nodiscard]] Vec2 to_graph(Vec2 screen) const { return center_ + (screen - screen_.center()) / scale(); }
    [[nodiscard]] ImVec2 to_screen(Vec2 point) const { return im(screen_.center() + (point - center_) * scale()); }
    /// Pixels for each unit.
    [[nodiscard]] float scale() const { return zoom_ * ImGui::GetFontSize() / font_size; }
    [[nodiscard]] Box view() const { return {to_graph(screen_.low), to_graph(screen_.high)}; }

    [[nodiscard]] bool is_hovered() const { return hovered_; }
    /// Whether the left button went down on it in this frame.
    [[nodiscard]] bool was_pressed() const { return hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left); }
    /// Whether the right button was clicked without a drag.
    [[nodiscard]] bool wants_menu() const { return wants_menu_; }

    void fill(const Box& box, ImU32 color, float rounding = 5) const;
    void outline(const Box& box, ImU32 color, float thickness = 1, float rounding = 5) const;
    void line(Vec2 from, Vec2 to, ImU32 color, float thickness = 1.5F) const;
    /// Leaves and arrives along `heading`.
    void curve(Vec2 from, Vec2 to, Vec2 heading, ImU32 color, float thickness = 1.5F) const;
    void disc(Vec2 center, float radius, ImU32 color) const;
    void ring(Vec2 center, float radius, ImU32 color) const;
    /// A triangle that points along `heading`, which is of length 1.
    void arrowhead(Vec2 tip, Vec2 heading, float length, ImU32 color) const;
    /// `anchor` says which point of the text stands at `at`: (0, 0) its top left, (1, 1) its bottom right.
    void text(Vec2 at, std::string_view text, ImU32 color, float size = font_size, Vec2 anchor = Vec2(0.0F)) const;
    /// A round "!" in the severity's colour.
    void problem_mark(Vec2 center, Severity severity) const;
    /// A line of help along the bottom.
    void hint(std::string_view text) const;

    [[nodiscard]] static float width_of(std::string_view text, float size = font_size);
    /// Cut to a width, with an ellipsis, and on one line.
    [[nodiscard]] static std::string shortened(std::string_view text, float width, float size = font_size);

private:
    void navigate();
    void draw_grid() const;

    Box screen_;
    Vec2 center_{0.0F};
    float zoom_ = 1;
    bool fitting_ = true;
    std::optional<Box> wanted_;
    bool hovered_ = false;
    bool wants_menu_ = false;
    bool has_panned_ = false;
};

} // namespace creator::studio::graphs
