#pragma once

#include "ui/focus.hpp"

#include <creator/input.hpp>

namespace creator::ui {

/// Works the controls with a world's input, before the first script of each frame.
class Interaction final : public System {
public:
    Interaction(World& world, Canvases& canvases)
        : focus(world, canvases), canvases_(&canvases), input_(&Input::of(world))
    {
    }

    void run(World& world, float dt) override;
    void visit_state(StateVisitor& visitor) override;
    void before_restore(World& world) override;
    void after_restore(World& /*world*/) override { settle(); }
    /// Follows what scripts have changed. Gives what has the focus, or null.
    Element* settle();

    [[nodiscard]] const Attention& attention() const { return attention_; }
    [[nodiscard]] bool has_pointer();

    Focus focus;
    /// This frame's.
    std::vector<UIEvent> events;

private:
    /// Takes it if it went down in this frame, unless something else has.
    bool take_press(Button button);
    [[nodiscard]] bool is_fresh(Button button) const
    {
        return input_->was_pressed(button) && !input_->is_taken(button);
    }
    void activate(Element& element);
    void slide_to(Element& element, float value);

    void use_mouse();
    void press_with_mouse(Element* hit);
    void drag(Element& element, bool begins);
    void let_go(const Element* over);

    void use_confirm_buttons(Element& focused);
    void use_directions(float dt);
    [[nodiscard]] std::optional<UIDirection> stick_direction() const;
    [[nodiscard]] bool is_held(UIDirection direction) const;
    /// Whether the direction means something where the focus is.
    bool go(UIDirection direction);
    /// Types into the field that has the focus, which each Tab among them moves on.
    void use_strokes(std::span<const Stroke> strokes);
    void use_text_keys(Element& element, std::span<const Stroke> strokes);
    void follow_caret(Element& element);

    Canvases* canvases_;
    Input* input_;
    Attention attention_;
    Vec2 last_mouse_{0.0F};
    /// The focus that the last `Focused` event told of.
    EntityRef announced_;
    /// What is held down, and the `Button::index` that holds it.
    EntityRef held_;
    std::uint32_t holder_ = 0;
    std::optional<UIDirection> stick_;
    /// The direction that repeats while it is held, and the seconds until it does.
    std::optional<UIDirection> repeating_;
    float repeat_wait_ = 0;
};

} // namespace creator::ui
