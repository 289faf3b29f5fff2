#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace creator::ui {
namespace {

constexpr float farthest_unit = 1e7F;

float finite_length(float length)
{
    return std::isnan(length) ? 0 : std::clamp(length, -farthest_unit, farthest_unit);
}

struct Anchoring {
    Vec2 least{0.0F};
    Vec2 greatest{1.0F};
    Vec2 pivot{0.5F};
    Vec2 position{0.0F};
    Vec2 size{0.0F};
};

bool fills_parent(const Element& element)
{
    return element.transform == nullptr || element.transform->fields().place == UIPlace::Fill;
}

Anchoring anchoring_of(const Element& element)
{
    if (fills_parent(element)) {
        return {};
    }
    const RectTransformFields& own = element.transform->fields();
    if (own.place == UIPlace::Anchors) {
        return {own.anchor_min, own.anchor_max, own.pivot, own.position, own.size};
    }
    const int cell = static_cast<int>(own.place) - static_cast<int>(UIPlace::TopLeft);
    const Vec2 point = Vec2(glm::ivec2(cell % 3, cell / 3)) / 2.0F;
    return {point, point, point, own.position, own.size};
}

/// That of a canvas from CreatorEngine.
const UIRect* kept_rect(const Element& element)
{
    const bool is_canvas = element.parent == nullptr && element.tree->canvas != nullptr;
    const UIRect* saved = is_canvas && element.transform != nullptr ? &element.transform->fields().saved : nullptr;
    return saved != nullptr && saved->width > 0 && saved->height > 0 ? saved : nullptr;
}

bool fits_content(const Element& element, int axis)
{
    const Anchoring own = anchoring_of(element);
    return element.is_in_flow
               ? !(own.size[axis] > 0)
               : element.layout != nullptr && own.size[axis] == 0 && own.least[axis] == own.greatest[axis];
}

/// Sets the scale, and gives the rectangle that the root lies in.
UIRect fit_screen(Tree& tree, Vec2 screen)
{
    const UICanvasFields& canvas = tree.settings();
    const Vec2 reference(within(canvas.reference_size.x, 1, farthest_unit),
                         within(canvas.reference_size.y, 1, farthest_unit));
    const Vec2 ratio = screen / reference;
    tree.scale = canvas.scale_mode == UIScaleMode::Fit      ? std::min(ratio.x, ratio.y)
                 : canvas.scale_mode == UIScaleMode::Height ? ratio.y
                 : canvas.scale_mode == UIScaleMode::Width  ? ratio.x
                                                            : 1;
    // CreatorEngine's positions are pixels of the reference screen, which therefore lies in the middle of the real one.
    const Element& root = *tree.elements.front();
    const bool counts_pixels = tree.canvas != nullptr
                                   ? kept_rect(root) != nullptr
                                   : root.transform != nullptr && root.transform->fields().place == UIPlace::Anchors;
    tree.offset = counts_pixels ? (screen - (reference * tree.scale)) / 2.0F : Vec2(0.0F);
    return counts_pixels ? UIRect::at(-reference / 2.0F, reference) : UIRect::at(Vec2(0.0F), screen / tree.scale);
}

void find_presence(Element& element)
{
    const Element* parent = element.parent;
    const RectTransformFields* own = element.transform != nullptr ? &element.transform->fields() : nullptr;
    const float above = parent != nullptr ? parent->opacity : within(element.tree->settings().opacity, 0, 1);
    element.opacity = above * (own != nullptr ? within(own->opacity, 0, 1) : 1);
    element.is_shown = element.is_active && element.tree->is_enabled && element.opacity > 0;
    element.is_in_flow = parent != nullptr && parent->layout != nullptr && element.is_enabled &&
                         (own == nullptr || own->place == UIPlace::Anchors);
}

bool flows_along(const Element& element, int axis)
{
    return (element.layout->fields().flow == UIFlow::Row) == (axis == 0);
}

float asked_size(const Element& element, int axis)
{
    return fits_content(element, axis) ? element.natural[axis] : finite_length(anchoring_of(element).size[axis]);
}

float share_of(const Element& element)
{
    return element.transform != nullptr ? within(element.transform->fields().flexible, 0, farthest_unit) : 0;
}

/// Its children are measured before it.
void measure_element(Element& element, int axis, Assets& assets, Lines& lines)
{
    if (element.layout != nullptr) {
        element.natural[axis] = element.flow.total + (2 * finite_length(element.layout->fields().padding[axis]));
    } else if (element.is_in_flow && fits_content(element, axis)) {
        element.natural[axis] = natural_size(element, axis, assets, lines);
    }
    if (!element.is_in_flow) {
        return;
    }
    Element::Flow& flow = element.parent->flow;
    if (flows_along(*element.parent, axis)) {
        const float gap = flow.count++ == 0 ? 0 : finite_length(element.parent->layout->fields().spacing);
        flow.total += asked_size(element, axis) + gap;
        flow.shares += share_of(element);
    } else {
        flow.total = std::max(flow.total, asked_size(element, axis));
    }
}

void place_in_flow(Element& element, int axis)
{
    Element& parent = *element.parent;
    const UILayoutFields& layout = parent.layout->fields();
    float size = asked_size(element, axis);
    if (flows_along(parent, axis)) {
        // What is flexible also gives way when there is too little room.
        size += parent.flow.shares > 0 ? parent.flow.spare * share_of(element) / parent.flow.shares : 0;
        size = std::max(size, 0.0F);
        element.start[axis] = parent.flow.pen;
        parent.flow.pen += size + finite_length(layout.spacing);
    } else {
        const float padding = finite_length(layout.padding[axis]);
        const float room = std::max(parent.size[axis] - (2 * padding), 0.0F);
        size = layout.align == UIAlign::Stretch ? room : fits_content(element, axis) ? std::min(size, room) : size;
        element.start[axis] = parent.start[axis] + padding + ((room - size) * lead_of(layout.align));
    }
    element.size[axis] = size;
}

void place_element(Element& element, int axis, const UIRect& screen)
{
    if (const UIRect* kept = kept_rect(element)) {
        element.start[axis] = kept->start()[axis];
        element.size[axis] = kept->size()[axis];
    } else if (element.is_in_flow) {
        place_in_flow(element, axis);
    } else {
        const UIRect parent = element.parent != nullptr ? element.parent->rect() : screen;
        const Anchoring own = anchoring_of(element);
        const float size = asked_size(element, axis);
        element.start[axis] = parent.start()[axis] + (parent.size()[axis] * own.least[axis]) + own.position[axis] -
                              (size * own.pivot[axis]);
        element.size[axis] = (parent.size()[axis] * (own.greatest[axis] - own.least[axis])) + size;
    }
    element.start[axis] = finite_length(element.start[axis]);
    element.size[axis] = finite_length(element.size[axis]);
    if (element.layout != nullptr) {
        const UILayoutFields& layout = element.layout->fields();
        Element::Flow& flow = element.flow;
        flow.spare = element.size[axis] - element.natural[axis];
        flow.pen = element.start[axis] + finite_length(layout.padding[axis]) +
                   (flow.shares > 0 ? 0 : flow.spare * lead_of(layout.justify));
    }
}

void list_pieces(Tree& tree)
{
    tree.pieces.clear();
    tree.stops.clear();
    for (Element* element : tree.elements) {
        if (!element->is_shown) {
            continue;
        }
        const auto add = [&](Piece::Kind kind, std::int32_t layer) {
            tree.pieces.push_back({layer, static_cast<std::uint32_t>(tree.pieces.size()), element, kind});
        };
        // An entity's control is never under its image, nor its text under its control.
        std::int32_t layer = INT32_MIN;
        if (element->image != nullptr) {
            layer = element->image->fields().layer;
            add(Piece::Kind::Image, layer);
        }
        if (element->control != nullptr) {
            layer = std::max(layer, element->control->layer);
            add(Piece::Kind::Control, layer);
        }
        if (element->text != nullptr) {
            add(Piece::Kind::Text,
                std::max(element->control != nullptr ? layer : INT32_MIN, element->text->fields().layer));
        }
        if (element->control != nullptr ? element->is_usable() : !links_of(*element).empty()) {
            tree.stops.push_back(element);
        }
    }
    if (!std::ranges::is_sorted(tree.pieces, {}, &Piece::layer)) {
        std::ranges::sort(tree.pieces, {}, [](const Piece& piece) { return std::pair(piece.layer, piece.sequence); });
    }
}

} // namespace

void lay_out(Tree& tree, Vec2 screen, Assets& assets, Lines& lines)
{
    const UIRect whole = fit_screen(tree, screen);
    for (Element* element : tree.elements) {
        find_presence(*element);
    }
    // Widths come first, since the height of wrapped text depends on them.
    for (const int axis : {0, 1}) {
        for (Element* element : tree.elements) {
            element->flow = {};
        }
        for (Element* element : std::views::reverse(tree.elements)) {
            measure_element(*element, axis, assets, lines);
        }
        for (Element* element : tree.elements) {
            place_element(*element, axis, whole);
        }
    }
    list_pieces(tree);
}

UIPlacement placement_of(const Element& element)
{
    const bool is_sizable = !fills_parent(element) && kept_rect(element) == nullptr;
    return {.rect = element.rect(),
            .pixels = element.tree->to_pixels(element.rect()),
            .scale = element.tree->scale,
            .pivot = anchoring_of(element).pivot,
            .is_shown = element.is_shown,
            .is_movable = is_sizable && !element.is_in_flow,
            .is_sizable = is_sizable,
            .fits_content = {fits_content(element, 0), fits_content(element, 1)}};
}

} // namespace creator::ui
