#pragma once

#include <creator/input.hpp>

#include <string>
#include <vector>

namespace creator::presentation {

/// One call that feeds an `Input`, before a frame.
struct InputChange {
    enum class Kind : std::uint8_t { Down, Up, Repeat, Axis, Mouse, Motion, Wheel, Screen, Type, Compose };

    [[nodiscard]] static InputChange of_axis(std::uint64_t frame, GamepadAxis axis, unsigned gamepad, float value)
    {
        return {frame, Kind::Axis, static_cast<unsigned>(axis), Vec2(value), gamepad};
    }

    std::uint64_t frame = 0;
    Kind kind = Kind::Down;
    /// A button's index, or an axis.
    unsigned control = 0;
    Vec2 value{0.0F};
    unsigned gamepad = 0;
    std::string text = {};
};

/// Input that is to come, by frame. The changes of one frame keep their order.
class InputSchedule {
public:
    void add(InputChange change, std::string text = {});
    /// Call it between `add` and `feed`.
    void sort();
    void feed(Input& input, std::uint64_t frame) const;
    void forget_up_to(std::uint64_t frame);
    void visit_state(StateVisitor& visitor);

private:
    std::vector<InputChange> changes_;
};

} // namespace creator::presentation
