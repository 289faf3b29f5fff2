#pragma once

// What an action is bound to, its notation, and its value.

#include <creator/input_actions.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>

namespace creator::presentation {

/// Something that is pushed one way: a button, or half of an axis. Gamepads' are those of the first.
struct Control {
    enum class Kind : std::uint8_t { Button, Axis, MouseX, MouseY, Wheel };

    static Control of(Button button) { return {Kind::Button, button.index()}; }

    Kind kind = Kind::Button;
    /// A button's index, or a GamepadAxis.
    unsigned index = 0;
    bool is_negative = false;

    friend bool operator==(const Control&, const Control&) = default;
};

struct Binding {
    /// One control; or -x and +x; or -x, +x, -y and +y.
    std::vector<Control> parts;
    Vec2 scale{1.0F};
};

/// Nothing, with an error at `where`, for text that is no binding.
[[nodiscard]] std::optional<Binding> parse_binding(std::string_view text, const SourceLocation& where,
                                                   Diagnostics& diagnostics);
[[nodiscard]] std::string binding_text(const Binding& binding);
/// One without a scale or a slash, such as "Space" or "Pad.LeftXY", in any case.
[[nodiscard]] std::optional<Binding> named_binding(std::string_view name);

/// Gathers the bindings of an action.
class ActionReading {
public:
    ActionReading(const Input& input, unsigned gamepad) : input_(&input), gamepad_(gamepad) {}

    /// `is_original` follows CreatorEngine: minus wins, diagonals are longer, and each axis has a dead zone.
    void add(std::span<const Binding> bindings, bool is_original);
    /// For bindings that were switched off, which give only their release.
    void add_ended(std::span<const Binding> bindings);
    [[nodiscard]] ActionState state() const;

private:
    [[nodiscard]] float push_of(Control control) const;
    [[nodiscard]] bool was_down(Control control) const;
    void note_edges(Control control, float push);

    const Input* input_;
    unsigned gamepad_;
    Vec2 value_{0.0F};
    bool is_down_ = false;
    bool was_down_ = false;
    /// Whether a control went down this frame, and whether one that was held did so anew.
    bool went_down_ = false;
    bool went_down_again_ = false;
};

/// Takes the first control, of any gamepad, that was pushed this frame and is not taken. Moving the mouse is none.
[[nodiscard]] std::optional<Control> take_pushed_control(Input& input);

} // namespace creator::presentation
