#include "ui/component_types.hpp"
#include "ui/content.hpp"
#include "ui/layout.hpp"
#include "ui/runtime.hpp"

#include <creator/installation.hpp>
#include <creator/project.hpp>
#include <creator/visuals.hpp>

#include <algorithm>

namespace creator {

constinit const AssetKind font_kind{.name = "font", .extensions = ".ttf .otf .ttc"};

namespace ui {
namespace {

/// After all that feeds the input.
constexpr int interaction_order = 500'000;
/// Before the awaits, which a handler may complete.
constexpr int delivery_order = -100;

void install_ui(World& world)
{
    auto& runtime = world.resource<Runtime>();
    runtime.canvases = std::make_unique<Canvases>(world);
    register_types(world, *runtime.canvases);
    auto interaction = std::make_unique<Interaction>(world, *runtime.canvases);
    runtime.interaction = interaction.get();
    world.add_system("UI input", Slot::BeforeFrame, interaction_order, std::move(interaction));
    world.add_system("UI events", Slot::AfterUpdate, delivery_order,
                     [&runtime](World& own, float) { deliver_events(own, runtime); });
    world.add_system("UI layout", Slot::AfterFrame, 0, [&runtime](World& own, float) {
        if (own.is_dormant()) {
            runtime.canvases->refresh();
        } else {
            runtime.interaction->settle();
        }
    });
}

void attach_ui(World& world, const std::shared_ptr<Project>& /*project*/)
{
    std::ranges::copy(fallback_fonts(), std::back_inserter(world.resource<ModuleLibraries>().files));
    on_assets_changed(world, [](World& own, std::span<const AssetFile> changed) {
        const auto is_used = [](const AssetFile& file) {
            return file.kind == texture_kind || file.kind == font_kind || file.kind == settings_kind;
        };
        if (std::ranges::any_of(changed, is_used)) {
            Canvases& canvases = *own.resource<Runtime>().canvases;
            canvases.start_afresh();
            canvases.assets.forget();
        }
    });
}

std::vector<Counter> count_work(World& world)
{
    return {{"ui/layouts", world.resource<Runtime>().canvases->layouts}};
}

/// Null without the module.
Runtime* refreshed(World& world)
{
    auto& runtime = world.resource<Runtime>();
    if (!runtime.canvases) {
        return nullptr;
    }
    runtime.canvases->refresh();
    return &runtime;
}

EntityRef entity_of(const Element* element)
{
    return element != nullptr ? element->entity : EntityRef();
}

} // namespace
} // namespace ui

Module ui_module()
{
    FieldInfo font{.name = "font", .type = FieldType::Asset, .tooltip = "For text that names no font of its own"};
    font.type.name = font_kind.name;
    return {.name = "ui",
            .asset_kinds = {font_kind},
            .install = ui::install_ui,
            .attach = ui::attach_ui,
            .check_records = ui::check_records,
            .counters = ui::count_work,
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = ui::bind_scripts,
            .settings = {{std::move(font)}},
            .needs = {"presentation"}};
}

std::span<const UIEvent> ui_events(World& world)
{
    const ui::Interaction* interaction = world.resource<ui::Runtime>().interaction;
    return interaction != nullptr ? interaction->events : std::span<const UIEvent>();
}

std::optional<UIPlacement> ui_placement(World& world, EntityRef entity)
{
    const ui::Runtime* runtime = ui::refreshed(world);
    const ui::Element* element = runtime != nullptr ? runtime->canvases->find(entity) : nullptr;
    return element != nullptr ? std::optional(ui::placement_of(*element)) : std::nullopt;
}

std::vector<EntityRef> ui_elements_around(World& world, Vec2 pixel)
{
    std::vector<const ui::Element*> found;
    if (const ui::Runtime* runtime = ui::refreshed(world)) {
        for (const std::unique_ptr<ui::Tree>& tree : runtime->canvases->trees()) {
            std::ranges::copy_if(tree->elements, std::back_inserter(found), [&](const ui::Element* element) {
                return element->is_shown && element->rect().contains(tree->to_units(pixel));
            });
        }
    }
    // Among equals, what is later lies on top.
    std::ranges::reverse(found);
    std::ranges::stable_sort(found, {}, [](const ui::Element* element) {
        const UIRect pixels = element->tree->to_pixels(element->rect());
        return pixels.width * pixels.height;
    });
    std::vector<EntityRef> entities(found.size());
    std::ranges::transform(found, entities.begin(), ui::entity_of);
    return entities;
}

Vec2 measure_ui_text(World& world, const UITextFields& text, float width)
{
    const std::unique_ptr<ui::Canvases>& canvases = world.resource<ui::Runtime>().canvases;
    if (!canvases) {
        return Vec2(0.0F);
    }
    Diagnostics diagnostics;
    ui::TextRun run;
    run.set(canvases->assets, text.message,
            {.font = canvases->assets.font(text.font, {}, diagnostics), .is_bold = text.is_bold});
    world.report(diagnostics);
    ui::Lines lines;
    return ui::measure(run, text, width, lines);
}

EntityRef ui_at(World& world, Vec2 pixel)
{
    const ui::Runtime* runtime = ui::refreshed(world);
    return ui::entity_of(runtime != nullptr ? runtime->canvases->at(pixel) : nullptr);
}

bool is_pointer_over_ui(World& world)
{
    const ui::Runtime* runtime = ui::refreshed(world);
    return runtime != nullptr && runtime->interaction->has_pointer();
}

EntityRef ui_focus(World& world)
{
    const ui::Runtime* runtime = ui::refreshed(world);
    return ui::entity_of(runtime != nullptr ? runtime->interaction->focus.settle() : nullptr);
}

bool set_ui_focus(World& world, EntityRef entity)
{
    const ui::Runtime* runtime = ui::refreshed(world);
    return runtime != nullptr && runtime->interaction->focus.set(entity);
}

bool is_text_field_shown(World& world)
{
    const auto has_field = [](const std::unique_ptr<ui::Tree>& tree) {
        return std::ranges::any_of(tree->elements, [](const ui::Element* element) {
            return element->field != nullptr && element->is_usable();
        });
    };
    const ui::Runtime* runtime = ui::refreshed(world);
    return runtime != nullptr && std::ranges::any_of(runtime->canvases->trees(), has_field);
}

std::span<const UIDrawList> ui_draw_lists(World& world)
{
    const ui::Runtime* runtime = ui::refreshed(world);
    return runtime != nullptr ? runtime->canvases->draw_lists(runtime->interaction->attention())
                              : std::span<const UIDrawList>();
}

} // namespace creator
