#pragma once

// What input files call buttons and axes.

#include <creator/input.hpp>

#include <span>
#include <string>

namespace creator::detail {

struct NamedButton {
    std::string name;
    Button button;
};

struct NamedAxis {
    std::string name;
    GamepadAxis axis;
    unsigned gamepad;
};

/// Such as `W`, `Mouse.Left`, `Pad.A` and, for the second gamepad, `Pad2.A`.
[[nodiscard]] std::span<const NamedButton> named_buttons();
/// Empty for one without a name.
[[nodiscard]] std::string_view name_of(Button button);
/// Such as `Pad.LeftX`.
[[nodiscard]] std::span<const NamedAxis> named_axes();

} // namespace creator::detail
