#include "ui/interaction.hpp"

#include "ui/content.hpp"
#include "ui/text_editing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace creator::ui {
namespace {

constexpr Button left_button = MouseButton::Left;
constexpr std::array<Button, 7> confirm_buttons{
    Button(Key::Enter),          Button(Key::NumpadEnter),    Button(Key::Space),         Button(GamepadButton::A, 0),
    Button(GamepadButton::A, 1), Button(GamepadButton::A, 2), Button(GamepadButton::A, 3)};

} // namespace

void Interaction::run(World& world, float /*dt*/)
{
    events.clear();
    if (world.is_dormant()) {
        return;
    }
    // What was typed before a click belongs where the focus was.
    const std::span<const Stroke> strokes = input_->strokes();
    const auto click = std::ranges::find_if(strokes, [](const Stroke& stroke) {
        return stroke.button == left_button && stroke.kind == Stroke::Kind::Down;
    });
    const std::size_t before_click = click == strokes.end() ? 0 : click - strokes.begin();
    use_strokes(strokes.first(before_click));
    use_mouse();
    if (Element* focused = settle()) {
        use_confirm_buttons(*focused);
    }
    use_strokes(strokes.subspan(before_click));
    use_directions(world.time().unscaled_delta);
    const Element* focused = settle();
    if (focused != nullptr && focused->field != nullptr) {
        attention_.composition = input_->composition();
        // In a menu, Escape is the game's way out.
        const bool leaves = input_->was_pressed(Key::Escape);
        if (!leaves || !focused->tree->settings().takes_focus) {
            input_->take_keyboard();
        }
        if (leaves && !focused->tree->settings().takes_focus) {
            focus.set({});
        }
    }
    if (focus.barrier() != nullptr) {
        std::ranges::for_each(confirm_buttons, [&](Button button) { take_press(button); });
    }
    settle();
    if (std::exchange(announced_, attention_.focused) != attention_.focused && announced_) {
        events.push_back({announced_, UIEvent::Kind::Focused});
    }
}

Element* Interaction::settle()
{
    canvases_->refresh();
    Element* focused = focus.settle();
    const EntityRef entity = focused != nullptr ? focused->entity : EntityRef();
    if (std::exchange(attention_.focused, entity) != entity) {
        attention_.caret = attention_.anchor = UINT32_MAX;
        attention_.scroll = 0;
        attention_.composition.clear();
    }
    if (focused != nullptr && focused->field != nullptr) {
        follow_caret(*focused);
    }
    const Element* held = canvases_->find(held_);
    const bool is_by_mouse = holder_ == left_button.index();
    if (held == nullptr || !held->is_usable() || (!is_by_mouse && held != focused)) {
        held_ = {};
    }
    const Element* over = input_->is_pointer_captured() ? nullptr : canvases_->at(input_->mouse_position());
    const bool is_hovered = over != nullptr && over->is_usable() && (!held_ || !is_by_mouse || over == held);
    attention_.hovered = is_hovered ? over->entity : EntityRef();
    attention_.pressed = held_ && (!is_by_mouse || over == held || held->slider != nullptr) ? held_ : EntityRef();
    return focused;
}

bool Interaction::has_pointer()
{
    canvases_->refresh();
    return !input_->is_pointer_captured() &&
           ((held_ && holder_ == left_button.index()) || canvases_->at(input_->mouse_position()) != nullptr);
}

bool Interaction::take_press(Button button)
{
    const bool is_ours = is_fresh(button);
    if (is_ours) {
        input_->take(button);
    }
    return is_ours;
}

void Interaction::activate(Element& element)
{
    if (element.button != nullptr) {
        events.push_back({element.entity, UIEvent::Kind::Clicked});
    } else if (element.toggle != nullptr) {
        bool& is_on = element.toggle->edit().is_on;
        is_on = !is_on;
        events.push_back({element.entity, UIEvent::Kind::Changed, is_on ? 1.0F : 0.0F});
    }
}

void Interaction::slide_to(Element& element, float value)
{
    const UISliderFields& slider = element.slider->fields();
    if (slider.step > 0 && value < slider.greatest) {
        value = slider.least + (std::round((value - slider.least) / slider.step) * slider.step);
    }
    value = within(value, slider.least, std::max(slider.least, slider.greatest));
    if (value != slider.value && std::isfinite(value)) {
        element.slider->edit().value = value;
        events.push_back({element.entity, UIEvent::Kind::Changed, value});
    }
}

// The mouse

void Interaction::use_mouse()
{
    const Vec2 mouse = input_->mouse_position();
    const bool has_moved = std::exchange(last_mouse_, mouse) != mouse;
    Element* hit = input_->is_pointer_captured() ? nullptr : canvases_->at(mouse);
    const auto is_holding = [&] { return held_ && holder_ == left_button.index(); };
    const Element* focused = canvases_->find(attention_.focused);
    if (has_moved && !held_ && hit != nullptr && hit->is_usable() && hit->field == nullptr &&
        hit->tree->settings().takes_focus && (focused == nullptr || focused->field == nullptr)) {
        focus.set(hit->entity);
    }
    // One frame may hold the end of a click and the start of the next, which is then taken already.
    const bool follows_click = is_holding() && input_->was_pressed(left_button);
    if (follows_click) {
        let_go(hit);
    }
    if (follows_click || is_fresh(left_button)) {
        press_with_mouse(hit);
    } else if (is_holding() && has_moved) {
        drag(*canvases_->find(held_), false);
    }
    if (is_holding() && !input_->is_down(left_button)) {
        let_go(hit);
    }
    if (hit != nullptr) {
        for (const MouseButton button : {MouseButton::Left, MouseButton::Right, MouseButton::Middle}) {
            take_press(button);
        }
        input_->take_wheel();
    }
}

void Interaction::press_with_mouse(Element* hit)
{
    const bool is_control = hit != nullptr && hit->is_usable();
    if (is_control && (hit->tree->settings().takes_focus || hit->field != nullptr)) {
        focus.set(hit->entity);
    } else if (const Element* focused = canvases_->find(attention_.focused);
               focused != nullptr && !focused->tree->settings().takes_focus) {
        focus.set({});
    }
    if (is_control) {
        held_ = hit->entity;
        holder_ = left_button.index();
        settle();
        drag(*hit, true);
    }
}

void Interaction::drag(Element& element, bool begins)
{
    const UIRect working = parts_of_control(element).working;
    const float along = element.tree->to_units(input_->mouse_position()).x - working.x;
    // A press on the label only gives the focus.
    const bool is_on_label = begins && along < -em_of(*element.control) * 0.75F && !element.control->label.empty();
    if (is_on_label && (element.slider != nullptr || element.field != nullptr)) {
        held_ = {};
    } else if (element.slider != nullptr) {
        const UISliderFields& slider = element.slider->fields();
        slide_to(element, std::lerp(slider.least, slider.greatest, within(along / working.width, 0, 1)));
    } else if (element.field != nullptr) {
        const float distance = (along / em_of(*element.control)) + attention_.scroll;
        attention_.caret = static_cast<std::uint32_t>(typed_in(element, canvases_->assets).offset_at(distance));
        attention_.anchor = begins ? attention_.caret : attention_.anchor;
    }
}

void Interaction::let_go(const Element* over)
{
    if (Element* held = canvases_->find(std::exchange(held_, {})); held != nullptr && held == over) {
        activate(*held);
    }
}

// Keys and gamepads

void Interaction::use_confirm_buttons(Element& focused)
{
    const bool is_pressable = focused.button != nullptr || focused.toggle != nullptr;
    for (const Button button : confirm_buttons) {
        const bool is_holding = held_ && holder_ == button.index();
        const bool follows_press = is_holding && input_->was_pressed(button);
        if (follows_press) {
            let_go(&focused);
        }
        if (is_pressable && (follows_press || take_press(button)) && !held_) {
            held_ = focused.entity;
            holder_ = button.index();
        }
        if (held_ && holder_ == button.index() && !input_->is_down(button)) {
            let_go(&focused);
        }
        if (focused.field != nullptr && button.index() >= Button::first_gamepad && take_press(button)) {
            events.push_back({focused.entity, UIEvent::Kind::Submitted});
        }
    }
}

void Interaction::use_strokes(std::span<const Stroke> strokes)
{
    const auto is_tab = [](const Stroke& stroke) {
        return stroke.button == Key::Tab && stroke.kind == Stroke::Kind::Down && !stroke.alt;
    };
    for (Element* focused = settle(); focused != nullptr && !strokes.empty(); focused = settle()) {
        const auto tab = std::ranges::find_if(strokes, is_tab);
        if (focused->field != nullptr) {
            use_text_keys(*focused, {strokes.begin(), tab});
        }
        if (tab == strokes.end()) {
            return;
        }
        const Element* next = Focus::next(*focused, tab->shift);
        focus.set((next != nullptr ? next : focused)->entity);
        strokes = {std::next(tab), strokes.end()};
    }
}

void Interaction::use_text_keys(Element& element, std::span<const Stroke> strokes)
{
    bool has_changed = false;
    const auto tell_of_changes = [&] {
        if (std::exchange(has_changed, false)) {
            events.push_back({element.entity, UIEvent::Kind::Changed});
        }
    };
    for (const Stroke& stroke : strokes) {
        if (stroke.kind == Stroke::Kind::Down && (stroke.button == Key::Enter || stroke.button == Key::NumpadEnter)) {
            tell_of_changes();
            events.push_back({element.entity, UIEvent::Kind::Submitted});
        } else {
            has_changed = edit_text(*element.field, attention_, stroke, *input_) || has_changed;
        }
    }
    tell_of_changes();
}

void Interaction::follow_caret(Element& element)
{
    keep_caret_in(element.field->fields().text, attention_);
    const float em = em_of(*element.control);
    const UIRect room = parts_of_control(element).working;
    const TextRun& typed = typed_in(element, canvases_->assets);
    const float caret = typed.distance_of(attention_.caret);
    const float width = std::max((room.width / em) - (attention_.composition.empty() ? 0.0F : 1.0F), 0.0F);
    const float most = std::max(typed.distance_of(SIZE_MAX) - width, 0.0F);
    attention_.scroll = within(within(attention_.scroll, caret - width, caret), 0, most);
    const UIRect pixels =
        element.tree->to_pixels({room.x + ((caret - attention_.scroll) * em), room.y, 1, room.height});
    input_->request_text(pixels.start(), pixels.size());
}

// Snapshots

void Interaction::before_restore(World& /*world*/)
{
    canvases_->start_afresh();
    events.clear();
}

void Interaction::visit_state(StateVisitor& visitor)
{
    // It follows from the input and the size of the screen, which are no part of the hash either.
    if (!visitor.wants_unhashed()) {
        return;
    }
    focus.visit_state(visitor);
    visitor.value("caret's field", attention_.focused);
    visitor.value("caret", attention_.caret);
    visitor.value("anchor", attention_.anchor);
    visitor.value("scroll", attention_.scroll);
    visitor.value("mouse", last_mouse_);
    visitor.value("announced", announced_);
    visitor.value("held", held_);
    visitor.value("holder", holder_);
    visitor.value("stick", stick_);
    visitor.value("repeating", repeating_);
    visitor.value("repeat wait", repeat_wait_);
    if (!visitor.require(repeating_.value_or(UIDirection::Up) <= UIDirection::Right, "repeating")) {
        repeating_.reset();
    }
    // A saved game is loaded under the user's hands, and must not end a click that they never began.
    if (visitor.restores() && !input_->restores_whole()) {
        held_ = {};
        last_mouse_ = input_->mouse_position();
    }
}

} // namespace creator::ui
