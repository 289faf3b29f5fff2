// Input that scripts feed. It waits for the start of a frame, since a press that came in mid-frame would be forgotten
// before any Update saw it.

#include "presentation/test_input.hpp"

#include "presentation/input_bindings.hpp"
#include "presentation/input_schedule.hpp"

#include <creator/world.hpp>

namespace creator::presentation {
namespace {

/// Before all that read input.
constexpr int test_input_order = -10'000;

struct FedInput {
    static constexpr std::string_view state_name = "Test input";

    void visit_state(StateVisitor& visitor)
    {
        if (visitor.wants_unhashed()) {
            // It plays the user's part, which loading a game leaves alone.
            FedInput of_save;
            FedInput& user = visitor.restores() && !input->restores_whole() ? of_save : *this;
            visitor.value("frames begun", user.frames_begun);
            user.schedule.visit_state(visitor);
        }
    }

    Input* input = nullptr;
    InputSchedule schedule;
    std::uint64_t frames_begun = 0;
};

/// The change's frame counts from the next.
void feed_input(World* world, InputChange change, std::string_view text = {})
{
    FedInput& fed = world->resource<FedInput>();
    change.frame += fed.frames_begun;
    fed.schedule.add(std::move(change), std::string(text));
}

} // namespace

void install_test_input(World& world)
{
    FedInput& fed = world.resource<FedInput>();
    fed.input = &Input::of(world);
    world.add_system("Test input", Slot::BeforeFrame, test_input_order, [&fed](World&, float) {
        fed.schedule.sort();
        fed.schedule.feed(*fed.input, fed.frames_begun);
        fed.schedule.forget_up_to(fed.frames_begun++);
    });
}

void bind_test_input(HostBindings& bindings)
{
    using enum InputChange::Kind;
    bindings.direct("TestInputCalls.SetButton", [](World* world, std::uint8_t device, std::uint8_t code,
                                                   unsigned gamepad, bool down, std::uint32_t frames_later) {
        feed_input(world, {frames_later, down ? Down : Up, script_button(device, code, gamepad).index()});
    });
    bindings.direct("TestInputCalls.SetAxis", [](World* world, GamepadAxis axis, float value, unsigned gamepad) {
        feed_input(world, InputChange::of_axis(0, axis, gamepad, value));
    });
    bindings.direct("TestInputCalls.MoveMouse",
                    [](World* world, float x, float y) { feed_input(world, {0, Mouse, 0, {x, y}}); });
    bindings.direct("TestInputCalls.MoveMouseBy",
                    [](World* world, float x, float y) { feed_input(world, {0, Motion, 0, {x, y}}); });
    bindings.direct("TestInputCalls.TurnWheel",
                    [](World* world, float notches) { feed_input(world, {0, Wheel, 0, Vec2(notches)}); });
    bindings.direct("TestInputCalls.Repeat",
                    [](World* world, Key key) { feed_input(world, {0, Repeat, Button(key).index()}); });
    bindings.direct("TestInputCalls.SendText", [](World* world, NativeText text, bool composes) {
        feed_input(world, {0, composes ? Compose : Type}, text.view());
    });
}

} // namespace creator::presentation
