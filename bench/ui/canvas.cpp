#include "harness/harness.hpp"

#include <creator/input.hpp>
#include <creator/module.hpp>
#include <creator/ui.hpp>
#include <creator/ui_drawing.hpp>
#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

namespace creator::bench {
namespace {

/// A canvas of 5,000 elements: a column of 49 rows, each of 50 buttons with a number and an icon, and a spacer.
struct Inventory {
    Inventory()
    {
        install_modules(world, Modules{presentation_module(), ui_module()});
        const EntityRef canvas = world.create("Canvas");
        world.add<UICanvas>(canvas);
        world.add<UILayout>(canvas)->edit().spacing = 2;
        const auto flexible = [&](EntityRef parent) {
            const EntityRef made = world.create("Part", parent);
            world.add<RectTransform>(made)->edit() = {.size = Vec2(1.0F), .flexible = 1};
            return made;
        };
        for (int row = 0; row < 49; ++row) {
            const EntityRef line = flexible(canvas);
            world.add<UILayout>(line)->edit() = {.flow = UIFlow::Row, .spacing = 2};
            for (int column = 0; column < 50; ++column) {
                const EntityRef cell = flexible(line);
                world.add<UIButton>(cell)->edit().label = fmt::format("{}", (row * 50) + column);
                icon = world.add<UIImage>(world.create("Icon", cell));
            }
            flexible(line);
        }
        flexible(canvas);
        require_same(static_cast<double>(world.entity_count()), 5000);
        for (int frame = 0; frame < 3; ++frame) {
            play();
        }
    }

    void play()
    {
        world.step(1.0 / 60);
        require_same(static_cast<double>(ui_draw_lists(world).size()), 1);
    }

    [[nodiscard]] double layouts() { return static_cast<double>(ui_module().counters(world).front().value); }

    World world;
    UIImage* icon = nullptr;
};

/// A whole frame with its draw list, unchanged against one in which the canvas is laid out and painted again.
Figures ui_5000_elements()
{
    Inventory still;
    Inventory pointed;
    Inventory changing;
    const double layouts = still.layouts();
    float turn = 0;
    const auto point = [&] {
        Input::of(pointed.world).move_mouse({std::fmod(turn += 31, 1280.0F), 360});
        pointed.play();
    };
    const auto change = [&] {
        changing.icon->edit().fill = std::fmod(turn += 0.1F, 1.0F);
        changing.play();
    };
    Figures figures = race({{"ours", [&] { still.play(); }}, {"baseline", change}, {"mouse_moving", point}}, 200);
    require_same(still.layouts(), layouts);
    require_same(pointed.layouts(), layouts);
    return figures;
}

const Workload ui_workload("ui_5000_elements", 0.01, ui_5000_elements);

} // namespace
} // namespace creator::bench
