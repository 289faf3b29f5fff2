#include "presentation/input_schedule.hpp"

#include <creator/state.hpp>

#include <algorithm>

namespace creator::presentation {
namespace {

void apply_change(const InputChange& change, Input& input)
{
    using enum InputChange::Kind;
    switch (change.kind) {
    case Down:
    case Up:
        return input.set(Button::at(change.control), change.kind == Down);
    case Repeat:
        return input.repeat(static_cast<Key>(change.control));
    case Axis:
        return input.set_axis(static_cast<GamepadAxis>(change.control), change.value.x, change.gamepad);
    case Mouse:
        return input.move_mouse(change.value);
    case Motion:
        return input.move_mouse_by(change.value);
    case Wheel:
        return input.turn_wheel(change.value.x);
    case Screen:
        return input.set_screen_size(change.value);
    case Type:
        return input.type(change.text);
    case Compose:
        return input.compose(change.text);
    }
}

} // namespace

void InputSchedule::add(InputChange change, std::string text)
{
    change.text = std::move(text);
    changes_.push_back(std::move(change));
}

void InputSchedule::sort()
{
    if (!std::ranges::is_sorted(changes_, {}, &InputChange::frame)) {
        std::ranges::stable_sort(changes_, {}, &InputChange::frame);
    }
}

void InputSchedule::feed(Input& input, std::uint64_t frame) const
{
    for (const InputChange& change : std::ranges::equal_range(changes_, frame, {}, &InputChange::frame)) {
        apply_change(change, input);
    }
}

void InputSchedule::forget_up_to(std::uint64_t frame)
{
    std::erase_if(changes_, [frame](const InputChange& change) { return change.frame <= frame; });
}

void InputSchedule::visit_state(StateVisitor& visitor)
{
    visitor.list("change", changes_, [&](InputChange& change) {
        visitor.value("kind", change.kind);
        visitor.value("frame", change.frame);
        visitor.value("control", change.control);
        visitor.value("value", change.value);
        visitor.value("gamepad", change.gamepad);
        visitor.text("text", change.text);
    });
}

} // namespace creator::presentation
