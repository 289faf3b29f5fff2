#include "studio/widgets/icons.hpp"

#include "studio/widgets/widgets.hpp"

#include <cmath>
#include <initializer_list>

namespace creator::studio {
namespace {

/// Draws in a square from -1 to 1.
class IconPen {
public:
    IconPen(Vec2 center, ImU32 color)
        : list_(ImGui::GetWindowDrawList()), center_(glm::floor(center) + 0.5F), scale_(em(0.375F)), color_(color)
    {
    }

    void stroke(std::initializer_list<Vec2> points, bool closed = false) const
    {
        trace(points);
        list_->PathStroke(color_, closed ? ImDrawFlags_Closed : ImDrawFlags_None, em(0.08F));
    }
    /// The corners go clockwise.
    void fill(std::initializer_list<Vec2> points) const
    {
        trace(points);
        list_->PathFillConvex(color_);
    }
    void box(Vec2 low, Vec2 high) const { list_->AddRectFilled(at(low), at(high), color_, 1); }
    void disc(Vec2 middle, float radius) const { list_->AddCircleFilled(at(middle), radius * scale_, color_, 12); }
    void ring(Vec2 middle, float radius) const { list_->AddCircle(at(middle), radius * scale_, color_, 12, em(0.08F)); }

private:
    [[nodiscard]] ImVec2 at(Vec2 point) const { return im(center_ + (point * scale_)); }
    void trace(std::initializer_list<Vec2> points) const
    {
        for (const Vec2 point : points) {
            list_->PathLineTo(at(point));
        }
    }

    ImDrawList* list_;
    Vec2 center_;
    float scale_;
    ImU32 color_;
};

void draw_turning_arrow(const IconPen& pen, float side)
{
    pen.stroke({{0.3 * side, -0.9}, {0.9 * side, -0.35}, {0.3 * side, 0.2}});
    pen.stroke({{0.9 * side, -0.35},
                {-0.4 * side, -0.35},
                {-0.9 * side, 0},
                {-0.9 * side, 0.5},
                {-0.4 * side, 0.85},
                {0, 0.85}});
}

void draw_control_icon(const IconPen& pen, Icon icon)
{
    switch (icon) {
    case Icon::Play:
        return pen.fill({{-0.7, -1}, {1, 0}, {-0.7, 1}});
    case Icon::Pause:
        pen.box({-0.75, -0.9}, {-0.2, 0.9});
        return pen.box({0.25, -0.9}, {0.8, 0.9});
    case Icon::Step:
        pen.fill({{-0.9, -0.9}, {0.45, 0}, {-0.9, 0.9}});
        return pen.box({0.55, -0.9}, {0.95, 0.9});
    case Icon::StepBack:
        pen.fill({{0.9, 0.9}, {-0.45, 0}, {0.9, -0.9}});
        return pen.box({-0.95, -0.9}, {-0.55, 0.9});
    case Icon::Stop:
        return pen.box({-0.85, -0.85}, {0.85, 0.85});
    case Icon::Undo:
        return draw_turning_arrow(pen, -1);
    case Icon::Redo:
        return draw_turning_arrow(pen, 1);
    case Icon::Plus:
        pen.stroke({{-0.9, 0}, {0.9, 0}});
        return pen.stroke({{0, -0.9}, {0, 0.9}});
    case Icon::Close:
        pen.stroke({{-0.6, -0.6}, {0.6, 0.6}});
        return pen.stroke({{-0.6, 0.6}, {0.6, -0.6}});
    case Icon::Search:
        pen.ring({-0.2, -0.2}, 0.7F);
        return pen.stroke({{0.3, 0.3}, {0.9, 0.9}});
    case Icon::Closed:
        return pen.stroke({{-0.3, -0.6}, {0.3, 0}, {-0.3, 0.6}});
    default:
        return pen.stroke({{-0.6, -0.3}, {0, 0.3}, {0.6, -0.3}});
    }
}

void draw_thing_icon(const IconPen& pen, Icon icon)
{
    switch (icon) {
    case Icon::Entity:
        return pen.stroke({{0, -0.75}, {0.75, 0}, {0, 0.75}, {-0.75, 0}}, true);
    case Icon::Solid:
        pen.stroke({{0, -1}, {0.9, -0.5}, {0.9, 0.5}, {0, 1}, {-0.9, 0.5}, {-0.9, -0.5}}, true);
        pen.stroke({{-0.9, -0.5}, {0, 0}, {0.9, -0.5}});
        return pen.stroke({{0, 0}, {0, 1}});
    case Icon::Camera:
        pen.box({-1, -0.65}, {0.35, 0.65});
        return pen.fill({{0.3, 0}, {1.05, -0.6}, {1.05, 0.6}});
    case Icon::Light:
        for (int ray = 0; ray < 8; ++ray) {
            const float angle = glm::radians(45.0F) * static_cast<float>(ray);
            const Vec2 direction(std::cos(angle), std::sin(angle));
            pen.stroke({direction * 0.72F, direction * 1.08F});
        }
        return pen.disc({0, 0}, 0.45F);
    case Icon::Script:
        pen.stroke({{-0.3, -0.7}, {-1, 0}, {-0.3, 0.7}});
        return pen.stroke({{0.3, -0.7}, {1, 0}, {0.3, 0.7}});
    case Icon::Scene:
        pen.stroke({{0, -0.9}, {1, -0.3}, {0, 0.3}, {-1, -0.3}}, true);
        return pen.stroke({{-1, 0.3}, {0, 0.9}, {1, 0.3}});
    case Icon::Tree:
        pen.stroke({{-0.7, 0.7}, {0, -0.7}, {0.7, 0.7}});
        pen.disc({0, -0.65}, 0.4F);
        pen.disc({-0.7, 0.65}, 0.4F);
        return pen.disc({0.7, 0.65}, 0.4F);
    case Icon::Board:
        for (const float y : {-0.67F, 0.0F, 0.67F}) {
            pen.disc({-0.75, y}, 0.2F);
            pen.stroke({{-0.3, y}, {1, y}});
        }
        return;
    case Icon::States:
        pen.ring({-0.55, -0.5}, 0.45F);
        pen.stroke({{-0.25, -0.2}, {0.3, 0.3}});
        return pen.disc({0.55, 0.5}, 0.5F);
    case Icon::Picture:
        pen.stroke({{-1, -0.85}, {1, -0.85}, {1, 0.85}, {-1, 0.85}}, true);
        return pen.fill({{-0.7, 0.6}, {0, -0.3}, {0.7, 0.6}});
    default:
        return pen.disc({0, 0}, 0.5F);
    }
}

} // namespace

void draw_icon(Icon icon, Vec2 center, ImU32 color)
{
    const IconPen pen(center, ImGui::GetColorU32(color));
    icon < Icon::Entity ? draw_control_icon(pen, icon) : draw_thing_icon(pen, icon);
}

bool icon_button(const char* id, Icon icon, std::string_view tip, ImU32 color, bool lit)
{
    ImGui::PushID(id);
    ImGui::PushStyleColor(ImGuiCol_Button, lit ? with_alpha(color, 0.22F) : 0);
    const bool pressed = ImGui::Button("##icon", {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    ImGui::PopStyleColor();
    ImGui::PopID();
    draw_icon(icon, (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F, color);
    tooltip(tip);
    return pressed;
}

bool icon_row(Icon icon, ImU32 icon_color, std::string_view text, bool selected, float indent, ImU32 text_color)
{
    const Vec2 start = vec(ImGui::GetCursorScreenPos()) + Vec2(indent, 0);
    if (selected) {
        ImGui::PushStyleColor(ImGuiCol_HeaderHovered, ImGui::GetColorU32(ImGuiCol_Header));
    }
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::PopStyleColor(selected ? 1 : 0);
    draw_icon(icon, start + Vec2(em(0.5F)), icon_color);
    text = text.substr(0, text.find('\n'));
    if (!text.empty()) {
        ImGui::GetWindowDrawList()->AddText(im(start + Vec2(em(1.375F), 0)), text_color, text.data(),
                                            text.data() + text.size());
    }
    return clicked;
}

} // namespace creator::studio
