#include <creator/overlay.hpp>
#include <creator/world.hpp>

#include <algorithm>

namespace creator {
namespace {

/// Before anything that might draw, a reloaded script included.
constexpr int overlay_begin_order = -1'000'000;

} // namespace

Overlay& Overlay::of(World& world)
{
    auto& overlay = world.resource<Overlay>();
    if (!overlay.has_system_) {
        overlay.has_system_ = true;
        world.add_system("Overlay", Slot::BeforeFrame, overlay_begin_order,
                         [&overlay](World&, float dt) { overlay.begin_frame(dt); });
    }
    return overlay;
}

void Overlay::visit_state(StateVisitor& visitor)
{
    if (!visitor.is_snapshot()) {
        return;
    }
    visitor.list("lines", lines_);
    visitor.text("text", text_);
    visitor.list("items", items_, [&](ScreenItem& item) {
        visitor.value("kind", item.kind);
        visitor.value("anchor", item.place.anchor);
        visitor.value("offset", item.place.offset);
        visitor.value("pivot", item.place.pivot);
        visitor.value("in world", item.place.in_world);
        visitor.value("size", item.size);
        visitor.value("color", item.color);
        visitor.value("fill", item.fill);
        visitor.value("text start", item.text_start);
        visitor.value("text size", item.text_size);
        visitor.require(item.kind <= ScreenItem::Kind::Panel &&
                            std::size_t{item.text_start} + item.text_size <= text_.size(),
                        "items");
    });
}

void Overlay::text(std::string_view text, const ScreenPlace& place, float height, Vec4 color)
{
    items_.push_back({.kind = ScreenItem::Kind::Text,
                      .place = place,
                      .size = {0.0F, height},
                      .color = color,
                      .text_start = static_cast<std::uint32_t>(text_.size()),
                      .text_size = static_cast<std::uint32_t>(text.size())});
    text_ += text;
}

void Overlay::bar(float fill, const ScreenPlace& place, Vec2 size, Vec4 color)
{
    // Written so that 0 / 0, from a bar of no capacity, is empty.
    const float clamped = fill > 0 ? std::min(fill, 1.0F) : 0.0F;
    items_.push_back({.kind = ScreenItem::Kind::Bar, .place = place, .size = size, .color = color, .fill = clamped});
}

void Overlay::panel(const ScreenPlace& place, Vec2 size, Vec4 color)
{
    items_.push_back({.kind = ScreenItem::Kind::Panel, .place = place, .size = size, .color = color});
}

std::string_view Overlay::text_of(const ScreenItem& item) const
{
    return std::string_view(text_).substr(item.text_start, item.text_size);
}

void Overlay::begin_frame(float dt)
{
    for (DebugLine& line : lines_) {
        line.seconds -= dt;
    }
    std::erase_if(lines_, [](const DebugLine& line) { return !(line.seconds > 0); });
    items_.clear();
    text_.clear();
}

} // namespace creator
