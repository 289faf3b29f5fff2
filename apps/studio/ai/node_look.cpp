#include "studio/ai/node_look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::studio::graphs {
namespace {

constexpr float title_height = 26;
constexpr float title_start = 23;
constexpr float detail_size = 13;
constexpr float detail_height = 15;
constexpr float widest_text = 210;
constexpr std::size_t most_ports = 3;

std::string chance_of(const TreeNode& parent, std::size_t position)
{
    float total = 0;
    for (std::size_t i = 0; i < parent.children.size(); ++i) {
        total += weight_at(parent, i);
    }
    return fmt::format("{:.0f}%", total > 0 ? 100 * weight_at(parent, position) / total : 0);
}

void draw_arrow_glyph(const Canvas& canvas, Vec2 center, ImU32 shade, float head)
{
    canvas.line(center - Vec2(6, 0), center + Vec2(2, 0), shade);
    canvas.arrowhead(center + Vec2(6.5F, 0.5F), {1, 0}, head, shade);
}

/// The usual signs: an arrow for a sequence, a question mark for a fallback, a rhombus for a decorator.
void draw_kind_glyph(const Canvas& canvas, Vec2 center, const TreeNode& node, NodeKind kind)
{
    const ImU32 shade = color_of(kind);
    const auto is_called = [&](std::string_view part) { return node.type.find(part) != std::string::npos; };
    if (kind == NodeKind::Composite && is_called("Sequence")) {
        draw_arrow_glyph(canvas, center, shade, 7);
    } else if (kind == NodeKind::Composite && is_called("Parallel")) {
        draw_arrow_glyph(canvas, center - Vec2(0, 3), shade, 5);
        draw_arrow_glyph(canvas, center + Vec2(0, 3), shade, 5);
    } else if (kind == NodeKind::Composite && (is_called("Fallback") || is_called("Selector"))) {
        canvas.text(center, is_weighted(node) ? "%" : "?", shade, Canvas::font_size, Vec2(0.5F));
    } else if (kind == NodeKind::Composite) {
        for (const float spread : {-5.0F, 0.0F, 5.0F}) {
            canvas.line(center - Vec2(5, 0), center + Vec2(5, spread), shade);
        }
    } else if (kind == NodeKind::Decorator || kind == NodeKind::Guard) {
        canvas.arrowhead(center + Vec2(0, 6), {0, 1}, 6.5F, shade);
        canvas.arrowhead(center - Vec2(0, 6), {0, -1}, 6.5F, shade);
    } else if (kind == NodeKind::Condition) {
        canvas.ring(center, 4.5F, shade);
    } else if (kind == NodeKind::SubTree) {
        canvas.outline(Box::around(center - 1.5F, Vec2(8.0F)), shade, 1.2F, 1);
        canvas.fill(Box::around(center + 1.5F, Vec2(8.0F)), shade, 1);
    } else {
        canvas.arrowhead(center + Vec2(5, 0), {1, 0}, 9, shade);
    }
}

/// A shape for each status, so that it does not rest on colour alone.
void draw_status_mark(const Canvas& canvas, Vec2 center, NodeStatus status, float strength)
{
    const ImU32 ink = color::canvas;
    canvas.disc(center, 7, with_alpha(color_of(status), strength));
    if (status == NodeStatus::Success) {
        canvas.line(center + Vec2(-4, -0.5F), center + Vec2(-1.5F, 2.5F), ink, 1.8F);
        canvas.line(center + Vec2(-1.5F, 2.5F), center + Vec2(3, -3), ink, 1.8F);
    } else if (status == NodeStatus::Failure) {
        canvas.line(center - 3.3F, center + 2.3F, ink, 1.8F);
        canvas.line(center + Vec2(-3.3F, 2.3F), center + Vec2(2.3F, -3.3F), ink, 1.8F);
    } else if (status == NodeStatus::Running) {
        canvas.arrowhead(center + Vec2(4.5F, 0), {1, 0}, 7, ink);
    } else {
        canvas.fill(Box::around(center, status == NodeStatus::Aborted ? Vec2(6.0F) : Vec2(7, 2)), ink, 0);
    }
}

void draw_node_text(const Canvas& canvas, const Box& box, const NodeLook& look)
{
    const float middle = box.low.y + title_height / 2;
    canvas.text({box.low.x + title_start, middle}, look.title, look.is_unlinked ? color::dim : color::text,
                Canvas::font_size, {0, 0.5F});
    canvas.text({box.high.x - 9, middle}, look.chance, color::accent, detail_size, {1, 0.5F});
    Vec2 at = box.low + Vec2(title_start, title_height - 3);
    for (const std::string& detail : look.details) {
        canvas.text(at, detail, with_alpha(color::text, 0.68F), detail_size);
        at.y += detail_height;
    }
}

} // namespace

ImU32 color_of(NodeKind kind)
{
    constexpr ImU32 pale = IM_COL32(176, 186, 206, 255);
    constexpr std::array<ImU32, 6> shades{pale, color::teal, color::teal, color::violet, color::accent, color::text};
    return shades[static_cast<std::size_t>(kind)];
}

ImU32 color_of(NodeStatus status)
{
    constexpr std::array<ImU32, 5> shades{color::green, color::red, color::violet, color::amber, color::dim};
    return shades[static_cast<std::size_t>(status)];
}

float strength_of(const NodeActivity& activity)
{
    if (!activity.status || activity.age == 0) {
        return activity.status ? 1.0F : 0.0F;
    }
    return 0.5F * (1 - static_cast<float>(activity.age) / TreeHistory::memory);
}

NodeLook::NodeLook(const TreeDocument& document, const TreeShape::Item& item)
    : kind(document.catalog().kind_of(*item.node)),
      title(Canvas::shortened(title_of(*item.node), widest_text)),
      takes_children(document.catalog().capacity_of(*item.node) > 0),
      is_unlinked(!document.shape().holds(document.tree().root, item.node->id))
{
    const TreeNode& node = *item.node;
    if (item.parent != TreeShape::none && is_weighted(*document.shape().items()[item.parent].node)) {
        chance = chance_of(*document.shape().items()[item.parent].node, item.position);
    }
    if (const std::string& type = node.subtree.empty() ? node.type : node.subtree; type != title_of(node)) {
        details.push_back(type);
    }
    for (const PortBinding& port : std::span(node.ports).first(std::min(node.ports.size(), most_ports))) {
        details.push_back(port.name + ": " + port.text);
    }
    if (node.ports.size() > most_ports) {
        details.back() = fmt::format("and {} more", node.ports.size() - most_ports + 1);
    }
    for (const Diagnostic* diagnostic : document.problems_of(node.id)) {
        problem = std::max(problem.value_or(Severity::Note), diagnostic->severity);
    }

    float width = Canvas::width_of(title) + (chance.empty() ? 0 : Canvas::width_of(chance, detail_size) + 8);
    for (std::string& detail : details) {
        detail = Canvas::shortened(detail, widest_text, detail_size);
        width = std::max(width, Canvas::width_of(detail, detail_size));
    }
    size = {title_start + width + 9, title_height + detail_height * static_cast<float>(details.size())};
}

void draw_node(const Canvas& canvas, const Box& box, const TreeNode& node, const NodeLook& look, const NodeMarks& marks)
{
    const float rounding = look.kind == NodeKind::Condition ? 12 : 5;
    const float strength = strength_of(marks.activity);
    canvas.fill(box, marks.is_hovered ? color::hovered : look.is_unlinked ? color::panel : color::raised, rounding);
    if (strength > 0) {
        canvas.fill(box, with_alpha(color_of(*marks.activity.status), 0.2F * strength), rounding);
        canvas.outline(box, with_alpha(color_of(*marks.activity.status), strength), 1.5F, rounding);
    } else {
        canvas.outline(box, look.problem ? color_of(*look.problem) : with_alpha(color_of(look.kind), 0.3F), 1,
                       rounding);
    }
    if (marks.is_selected) {
        canvas.outline(box.grown(2.5F), color::accent, 2, rounding + 2);
    }
    draw_kind_glyph(canvas, box.low + Vec2(12.5F, title_height / 2), node, look.kind);
    draw_node_text(canvas, box, look);

    const Vec2 corner(box.high.x - 2, box.low.y + 2);
    if (strength > 0) {
        draw_status_mark(canvas, corner, *marks.activity.status, strength);
    }
    if (look.problem) {
        canvas.problem_mark(corner - Vec2(strength > 0 ? 16 : 0, 0), *look.problem);
    }
    if (marks.has_breakpoint) {
        canvas.disc(box.low + 1.0F, 7, color::canvas);
        canvas.disc(box.low + 1.0F, 5.5F, color::red);
    }
    if (marks.tag != nullptr) {
        const Vec2 size(Canvas::width_of(marks.tag, detail_size) + 12, detail_height + 3);
        const Box tag = Box::around(box.center() + marks.tag_side * ((box.size() + size) / 2.0F + 10.0F), size);
        canvas.fill(tag, marks.tag_color, 9);
        canvas.text(tag.center(), marks.tag, color::canvas, detail_size, Vec2(0.5F));
    }
}

} // namespace creator::studio::graphs
