// Input that scripts feed. It waits for the start of a frame, since a press that came in mid-frame would be forgotten
// before any Update saw it.

#include "presentation/test_input.hpp"

#include <creator/input.hpp>
#include <creator/world.hpp>

#include <map>

namespace creator::presentation {
namespace {

/// Before all that read input.
constexpr int test_input_order = -10'000;

struct FedInput {
    /// By the frame that is to see them.
    std::multimap<std::uint64_t, std::function<void(Input&)>> changes;
    std::uint64_t frames_begun = 0;
};

void feed_input(World& world, std::function<void(Input&)> change, std::uint32_t frames_later = 0)
{
    FedInput& fed = world.resource<FedInput>();
    if (world.find_system("Test input") == nullptr) {
        world.add_system("Test input", Slot::BeforeFrame, test_input_order, [&fed](World& own, float) {
            while (!fed.changes.empty() && fed.changes.begin()->first <= fed.frames_begun) {
                fed.changes.extract(fed.changes.begin()).mapped()(own.resource<Input>());
            }
            ++fed.frames_begun;
        });
    }
    fed.changes.emplace(fed.frames_begun + frames_later, std::move(change));
}

/// `device` is 0 for the keyboard, 1 for the mouse and 2 for a gamepad.
void feed_button(World* world, std::uint8_t device, std::uint8_t code, unsigned gamepad, bool down,
                 std::uint32_t frames_later)
{
    const Button button = device == 0   ? Button(static_cast<Key>(code))
                          : device == 1 ? Button(static_cast<MouseButton>(code))
                                        : Button(static_cast<GamepadButton>(code), gamepad);
    feed_input(*world, [=](Input& input) { input.set(button, down); }, frames_later);
}

} // namespace

void bind_test_input(HostBindings& bindings)
{
    bindings.direct("TestInputCalls.SetButton", feed_button);
    bindings.direct("TestInputCalls.SetAxis", [](World* world, GamepadAxis axis, float value, unsigned gamepad) {
        feed_input(*world, [=](Input& input) { input.set_axis(axis, value, gamepad); });
    });
    bindings.direct("TestInputCalls.MoveMouse", [](World* world, float x, float y) {
        feed_input(*world, [=](Input& input) { input.move_mouse({x, y}); });
    });
    bindings.direct("TestInputCalls.TurnWheel", [](World* world, float notches) {
        feed_input(*world, [=](Input& input) { input.turn_wheel(notches); });
    });
}

} // namespace creator::presentation
