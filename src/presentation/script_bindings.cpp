#include "presentation/script_bindings.hpp"

#include "presentation/actions/action_bindings.hpp"
#include "presentation/input_bindings.hpp"
#include "presentation/test_input.hpp"

#include <creator/input.hpp>
#include <creator/motion.hpp>
#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <algorithm>
#include <type_traits>

namespace creator::presentation {
namespace {

Input& input_in(World* world)
{
    return world->resource<Input>();
}

Overlay& overlay_in(World* world)
{
    return world->resource<Overlay>();
}

void add_debug_line(World* world, const DebugLine* line)
{
    overlay_in(world).line(*line);
}

void add_screen_item(World* world, const ScreenItem* item, NativeText text)
{
    switch (item->kind) {
    case ScreenItem::Kind::Text:
        overlay_in(world).text(text.view(), item->place, item->size.y, item->color);
        break;
    case ScreenItem::Kind::Bar:
        overlay_in(world).bar(item->fill, item->place, item->size, item->color);
        break;
    case ScreenItem::Kind::Panel:
        overlay_in(world).panel(item->place, item->size, item->color);
        break;
    }
}

void find_main_camera(World* world, EntityRef* camera)
{
    *camera = main_camera(*world);
}

void cast_camera_ray(World* world, EntityRef camera, const Vec2* pixel, Ray* ray)
{
    *ray = view_of(*world, camera).value_or(View{}).ray_through(*pixel, input_in(world).screen_size());
}

bool project_point(World* world, EntityRef camera, const Vec3* point, Vec2* pixel)
{
    const auto seen = view_of(*world, camera).value_or(View{}).to_screen(*point, input_in(world).screen_size());
    *pixel = seen.value_or(Vec2(0.0F));
    return seen.has_value();
}

void mark_entity_teleported(World* world, EntityRef entity)
{
    MotionHistory::of(*world).mark_teleported(entity);
}

// Visual components are reached by the keys of their fields, so a host's own types of the same names serve too.
// Any field but a string crosses as four doubles, which hold every int and float exactly.

void get_visual_numbers(World* world, ComponentRef component, NativeText field, double* numbers)
{
    std::fill_n(numbers, 4, 0.0);
    std::visit(
        [&]<class T>(const T& value) {
            if constexpr (std::is_arithmetic_v<T>) {
                numbers[0] = value;
            } else if constexpr (requires { T::length(); }) {
                std::copy_n(&value.x, T::length(), numbers);
            }
        },
        world->get_field(component, field.view()));
}

void set_visual_numbers(World* world, ComponentRef component, NativeText field, const double* numbers)
{
    Value changed = world->get_field(component, field.view());
    std::visit(
        [&]<class T>(T& value) {
            if constexpr (std::is_arithmetic_v<T>) {
                value = static_cast<T>(numbers[0]);
            } else if constexpr (requires { T::length(); }) {
                value = T(Vec4(numbers[0], numbers[1], numbers[2], numbers[3]));
            }
        },
        changed);
    world->set_field(component, field.view(), changed);
}

/// The text is valid until the next call.
void get_visual_text(World* world, ComponentRef component, NativeText field, NativeText* text)
{
    thread_local Value held;
    held = world->get_field(component, field.view());
    const auto* string = std::get_if<std::string>(&held);
    *text = string != nullptr ? NativeText::of(*string) : NativeText{};
}

void set_visual_text(World* world, ComponentRef component, NativeText field, NativeText text)
{
    world->set_field(component, field.view(), text.str());
}

} // namespace

void bind_scripts(HostBindings& bindings)
{
    bindings.direct("PresentationCalls.AddLine", add_debug_line);
    bindings.direct("PresentationCalls.AddItem", add_screen_item);
    bindings.direct("PresentationCalls.FindMainCamera", find_main_camera);
    bindings.direct("PresentationCalls.CastRay", cast_camera_ray);
    bindings.direct("PresentationCalls.ProjectPoint", project_point);
    bindings.direct("MotionCalls.MarkTeleported", mark_entity_teleported);
    bindings.direct("VisualFields.GetNumbers", get_visual_numbers);
    bindings.direct("VisualFields.SetNumbers", set_visual_numbers);
    bindings.direct("VisualFields.GetText", get_visual_text);
    bindings.direct("VisualFields.SetText", set_visual_text);
    bind_input(bindings);
    bind_actions(bindings);
    bind_test_input(bindings);
}

} // namespace creator::presentation
