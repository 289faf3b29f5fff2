#include "ui/content.hpp"
#include "ui/runtime.hpp"

#include <creator/bindings.hpp>

namespace creator::ui {
namespace {

UIPlacement placement_in(World& world, EntityRef entity)
{
    return ui_placement(world, entity).value_or(UIPlacement());
}

void move_to_pixel(World& world, EntityRef entity, Vec2 pixel)
{
    const UIPlacement now = placement_in(world, entity);
    const Vec2 way = (pixel - (now.pixels.start() + (now.pixels.size() * now.pivot))) / now.scale;
    // What is there already must not be laid out again for a rounding error.
    if (now.is_movable && glm::length(way) > 0.001F && std::isfinite(way.x + way.y)) {
        world.get<RectTransform>(entity)->edit().position += way;
    }
}

void show_texture(World& world, EntityRef entity, std::string_view name)
{
    UIImage& image = *world.get<UIImage>(entity);
    if (texture_of(image.fields()) != name) {
        std::vector<std::string>& textures = image.edit().textures;
        const auto listed = std::ranges::find(textures, name);
        image.edit().index = static_cast<std::int32_t>(listed != textures.end() ? listed - textures.begin() : 0);
        if (listed == textures.end()) {
            textures.assign(1, std::string(name));
        }
    }
}

} // namespace

void bind_scripts(HostBindings& bindings)
{
    bindings.direct("UiModule.Connect", [](World* world, std::uint32_t operation) {
        world->resource<Runtime>().script_operation = operation;
    });
    bindings.record<UIEvent>("UIEvent");

    bindings.function("UI.ElementAt", ui_at);
    bindings.function("UI.ReadPointer", is_pointer_over_ui);
    bindings.function("UI.ReadFocus", ui_focus);
    bindings.function("UI.SetFocus", set_ui_focus);
    bindings.function("UI.RectOf", [](World& world, EntityRef entity, bool in_pixels) {
        const UIPlacement placement = placement_in(world, entity);
        return in_pixels ? placement.pixels : placement.rect;
    });
    bindings.function("RectTransform.MoveToScreenPoint", move_to_pixel);
    bindings.function("UIImage.WriteTexture", show_texture);
    bindings.function("UIImage.ReadTexture",
                      [](World& world, EntityRef entity) { return texture_of(world.get<UIImage>(entity)->fields()); });
    bindings.function("UIText.Measure", [](World& world, EntityRef entity, float width) {
        return measure_ui_text(world, world.get<UIText>(entity)->fields(), width);
    });
}

} // namespace creator::ui
