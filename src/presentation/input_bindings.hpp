#pragma once

#include <creator/bindings.hpp>
#include <creator/input.hpp>

namespace creator::presentation {

/// As C# names one: `device` is 0 for the keyboard, 1 for the mouse and 2 for a gamepad.
[[nodiscard]] Button script_button(std::uint8_t device, std::uint8_t code, unsigned gamepad);

void bind_input(HostBindings& bindings);

} // namespace creator::presentation
