#include "studio/graphs/canvas.hpp"

#include <creator/text.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

namespace creator::studio::graphs {
namespace {

constexpr float least_zoom = 0.05F;
constexpr float most_zoom = 2.0F;

ImDrawList& window_list()
{
    return *ImGui::GetWindowDrawList();
}

} // namespace

void Canvas::begin(const Box& content)
{
    const Vec2 start = vec(ImGui::GetCursorScreenPos());
    screen_ = {start, start + glm::max(vec(ImGui::GetContentRegionAvail()), Vec2(8.0F))};
    ImGui::InvisibleButton("canvas", im(screen_.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    hovered_ = ImGui::IsItemHovered();
    navigate();
    if (fitting_) {
        zoom_ = std::min(zoom_to_fit(content.size()), 1.0F);
        center_ = content.center();
    } else if (wanted_) {
        const Box box = wanted_->grown(30);
        center_ += glm::max(box.high - view().high, Vec2(0.0F));
        center_ += glm::min(box.low - view().low, Vec2(0.0F));
    }
    wanted_.reset();
    draw_grid();
}

float Canvas::zoom_to_fit(Vec2 size) const
{
    const Vec2 room = (screen_.size() - Vec2(em(1.6F), em(3))) * font_size / ImGui::GetFontSize();
    const Vec2 ratios = room / glm::max(size, Vec2(1.0F));
    return std::clamp(std::min(ratios.x, ratios.y), least_zoom, most_zoom);
}

void Canvas::navigate()
{
    const ImGuiIO& io = ImGui::GetIO();
    const bool pans = ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
                                                ImGui::IsMouseDragging(ImGuiMouseButton_Middle));
    if (pans) {
        center_ -= vec(io.MouseDelta) / scale();
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    }
    wants_menu_ = hovered_ && ImGui::IsMouseReleased(ImGuiMouseButton_Right) && !has_panned_;
    has_panned_ = pans || (has_panned_ && ImGui::IsAnyMouseDown());

    const bool zooms = hovered_ && io.MouseWheel != 0;
    if (zooms) {
        const Vec2 before = pointer();
        zoom_ = std::clamp(zoom_ * std::pow(1.15F, io.MouseWheel), least_zoom, most_zoom);
        center_ += before - pointer();
    }
    // Dragging something past the edge scrolls there.
    const bool drags = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (drags && ImGui::IsMousePosValid()) {
        const Vec2 beyond = vec(io.MousePos) - glm::clamp(vec(io.MousePos), screen_.low, screen_.high);
        center_ += glm::clamp(beyond, -60.0F, 60.0F) * (10 * std::min(io.DeltaTime, 0.05F) / scale());
    }
    fitting_ = fitting_ && !pans && !zooms && !drags;
}

void Canvas::draw_grid() const
{
    window_list().AddRectFilled(im(screen_.low), im(screen_.high), color::canvas, ImGui::GetStyle().ChildRounding);
    float step = 40;
    while (step * scale() < 24) {
        step *= 2;
    }
    const Box shown = view();
    const Vec2 first = glm::ceil(shown.low / step) * step;
    const ImU32 shade = with_alpha(color::line, 0.16F);
    for (int axis = 0; axis < 2; ++axis) {
        for (int i = 0; i <= static_cast<int>(screen_.size()[axis] / (step * scale())); ++i) {
            Box rule = screen_;
            rule.low[axis] = std::floor(vec(to_screen(first + step * static_cast<float>(i)))[axis]);
            rule.high[axis] = rule.low[axis] + 1;
            window_list().AddRectFilled(im(rule.low), im(rule.high), shade);
        }
    }
}

void Canvas::fill(const Box& box, ImU32 color, float rounding) const
{
    window_list().AddRectFilled(to_screen(box.low), to_screen(box.high), color, rounding * scale());
}

void Canvas::outline(const Box& box, ImU32 color, float thickness, float rounding) const
{
    window_list().AddRect(to_screen(box.low), to_screen(box.high), color, rounding * scale(), 0,
                          std::max(thickness * scale(), 1.0F));
}

void Canvas::line(Vec2 from, Vec2 to, ImU32 color, float thickness) const
{
    window_list().AddLine(to_screen(from), to_screen(to), color, std::max(thickness * scale(), 1.0F));
}

void Canvas::curve(Vec2 from, Vec2 to, Vec2 heading, ImU32 color, float thickness) const
{
    const Vec2 pull = heading * std::max(std::abs(glm::dot(to - from, heading)) * 0.6F, 14.0F);
    window_list().AddBezierCubic(to_screen(from), to_screen(from + pull), to_screen(to - pull), to_screen(to), color,
                                 std::max(thickness * scale(), 1.0F));
}

void Canvas::disc(Vec2 center, float radius, ImU32 color) const
{
    window_list().AddCircleFilled(to_screen(center), radius * scale(), color, 16);
}

void Canvas::ring(Vec2 center, float radius, ImU32 color) const
{
    window_list().AddCircle(to_screen(center), radius * scale(), color, 24, std::max(1.5F * scale(), 1.0F));
}

void Canvas::arrowhead(Vec2 tip, Vec2 heading, float length, ImU32 color) const
{
    const Vec2 base = tip - heading * length;
    const Vec2 side = Vec2(-heading.y, heading.x) * (length * 0.5F);
    window_list().AddTriangleFilled(to_screen(tip), to_screen(base + side), to_screen(base - side), color);
}

void Canvas::text(Vec2 at, std::string_view text, ImU32 color, float size, Vec2 anchor) const
{
    constexpr float smallest_readable = 4;
    if (!text.empty() && size * scale() >= smallest_readable) {
        const Vec2 corner = at - anchor * Vec2(anchor.x != 0 ? width_of(text, size) : 0, size);
        window_list().AddText(ImGui::GetFont(), size * scale(), im(glm::round(vec(to_screen(corner)))), color,
                              text.data(), text.data() + text.size());
    }
}

void Canvas::problem_mark(Vec2 center, Severity severity) const
{
    disc(center, 7, color_of(severity));
    line(center - Vec2(0, 4.5F), center + Vec2(0, 1), color::canvas, 2);
    line(center + Vec2(0, 2.5F), center + Vec2(0, 4.5F), color::canvas, 2);
}

void Canvas::hint(std::string_view text) const
{
    window_list().AddText({screen_.low.x + em(0.6F), screen_.high.y - em(1.35F)}, with_alpha(color::dim, 0.65F),
                          text.data(), text.data() + text.size());
}

float Canvas::width_of(std::string_view text, float size)
{
    return text.empty() ? 0
                        : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x * size / ImGui::GetFontSize();
}

std::string Canvas::shortened(std::string_view text, float width, float size)
{
    constexpr std::size_t most_bytes = 200;
    std::string line(text.substr(0, most_bytes));
    std::ranges::replace(line, '\n', ' ');
    if (width_of(line, size) <= width) {
        return line;
    }
    while (!line.empty() && width_of(line + "...", size) > width) {
        while (line.size() > 1 && is_continuation_byte(line.back())) {
            line.pop_back();
        }
        line.pop_back();
    }
    return line + "...";
}

} // namespace creator::studio::graphs
