#include "presentation/actions/binding.hpp"
#include "presentation/input_names.hpp"

#include <creator/spelling.hpp>
#include <creator/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace creator::presentation {
namespace {

struct NamedParts {
    std::string name;
    std::vector<Control> parts;
};

/// Where several names mean the same, the first is written.
std::vector<NamedParts> list_binding_names()
{
    std::vector<NamedParts> names;
    const auto add_axis = [&](const std::string& name, Control::Kind kind, unsigned index = 0) {
        names.push_back({name + '-', {{kind, index, true}}});
        names.push_back({name + '+', {{kind, index, false}}});
        names.push_back({name, {{kind, index, true}, {kind, index, false}}});
    };
    const auto add_plane = [&](const std::string& name, std::initializer_list<std::string_view> members) {
        std::vector<Control> parts;
        for (const std::string_view member : members) {
            const std::vector<Control>& more = std::ranges::find(names, member, &NamedParts::name)->parts;
            parts.insert(parts.end(), more.begin(), more.end());
        }
        names.push_back({name, std::move(parts)});
    };
    for (const auto& [name, button] : detail::named_buttons()) {
        if (button.index() < Button::first_gamepad + Button::per_gamepad) {
            names.push_back({name, {Control::of(button)}});
        }
        if (name.starts_with("Digit")) {
            names.push_back({name.substr(name.size() - 1), {Control::of(button)}});
        }
    }
    for (const auto& [name, axis, gamepad] : detail::named_axes().first(gamepad_axis_count)) {
        if (axis >= GamepadAxis::LeftTrigger) {
            names.push_back({name, {{Control::Kind::Axis, static_cast<unsigned>(axis)}}});
        } else {
            add_axis(name, Control::Kind::Axis, static_cast<unsigned>(axis));
        }
    }
    add_axis("Mouse.X", Control::Kind::MouseX);
    add_axis("Mouse.Y", Control::Kind::MouseY);
    add_axis("Mouse.Wheel", Control::Kind::Wheel);
    add_plane("WASD", {"A", "D", "S", "W"});
    add_plane("Arrows", {"Left", "Right", "Down", "Up"});
    add_plane("Mouse.XY", {"Mouse.X", "Mouse.Y"});
    add_plane("Pad.LeftXY", {"Pad.LeftX", "Pad.LeftY"});
    add_plane("Pad.RightXY", {"Pad.RightX", "Pad.RightY"});
    add_plane("Pad.DPad", {"Pad.Left", "Pad.Right", "Pad.Down", "Pad.Up"});
    return names;
}

const std::vector<NamedParts>& binding_names()
{
    static const std::vector<NamedParts> names = list_binding_names();
    return names;
}

std::string_view without_blanks(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string remedy_for_control(std::string_view name)
{
    std::vector<std::string> known(binding_names().size());
    std::ranges::transform(binding_names(), known.begin(), &NamedParts::name);
    const std::optional<std::string> nearest = nearest_name(name, known);
    return nearest ? fmt::format("write '{}', if that is meant", *nearest)
                   : "name one such as Space, Mouse.Left, Pad.A, A/D, WASD or Pad.LeftXY";
}

/// One number for both axes, or one for each.
std::optional<Vec2> parse_scale(std::string_view text)
{
    Vec2 scale(0.0F);
    int count = 0;
    for (text = without_blanks(text); !text.empty() && count < 2; ++count) {
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), scale[count]);
        const std::string_view rest = text.substr(static_cast<std::size_t>(end - text.data()));
        if (error != std::errc() || !std::isfinite(scale[count]) || (!rest.empty() && rest[0] != ' ')) {
            return std::nullopt;
        }
        text = without_blanks(rest);
    }
    return count == 0 || !text.empty() ? std::nullopt : std::optional(count == 1 ? Vec2(scale.x) : scale);
}

} // namespace

std::optional<Binding> named_binding(std::string_view name)
{
    const std::string folded = fold_case(name);
    const auto found = std::ranges::find_if(binding_names(), [&](const NamedParts& each) {
        return each.name.size() == folded.size() && fold_case(each.name) == folded;
    });
    return found != binding_names().end() ? std::optional(Binding{found->parts}) : std::nullopt;
}

std::optional<Binding> parse_binding(std::string_view text, const SourceLocation& where, Diagnostics& diagnostics)
{
    Binding binding;
    const std::size_t star = text.find('*');
    const std::string_view controls = text.substr(0, star);
    for (std::size_t start = 0; start <= controls.size() && binding.parts.size() <= 4;) {
        const std::size_t end = std::min(controls.find('/', start), controls.size());
        const std::string_view name = without_blanks(controls.substr(start, end - start));
        const std::optional<Binding> named = named_binding(name);
        if (!named) {
            diagnostics.error(where, fmt::format("'{}' is no control", name), remedy_for_control(name));
            return std::nullopt;
        }
        binding.parts.insert(binding.parts.end(), named->parts.begin(), named->parts.end());
        start = end + 1;
    }
    if (binding.parts.size() == 3 || binding.parts.size() > 4) {
        diagnostics.error(where, fmt::format("'{}' is no button, axis or vector", text),
                          "give one direction, two as in A/D, or four as in A/D/S/W");
        return std::nullopt;
    }
    const std::optional<Vec2> scale =
        star == std::string_view::npos ? binding.scale : parse_scale(text.substr(star + 1));
    if (!scale) {
        diagnostics.error(where, fmt::format("the scale of '{}' is not one number or two", text),
                          "write it as in Mouse.XY * 0.1, or Mouse.XY * 0.1 -0.1");
        return std::nullopt;
    }
    binding.scale = *scale;
    return binding;
}

std::string binding_text(const Binding& binding)
{
    const auto name_of = [](const std::vector<Control>& parts) {
        const auto found = std::ranges::find(binding_names(), parts, &NamedParts::parts);
        return found != binding_names().end() ? found->name : std::string();
    };
    std::string text = name_of(binding.parts);
    if (text.empty()) {
        for (const Control& part : binding.parts) {
            text += (text.empty() ? "" : "/") + name_of({part});
        }
    }
    if (binding.scale.x != binding.scale.y) {
        return fmt::format("{} * {} {}", text, binding.scale.x, binding.scale.y);
    }
    return binding.scale.x == 1 ? text : fmt::format("{} * {}", text, binding.scale.x);
}

} // namespace creator::presentation
