#include "physics/jolt/streams.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Constraints/MotorSettings.h>

namespace creator::physics::jolt {
namespace {

/// Reads values only to judge them.
class Checker {
public:
    explicit Checker(Tape& tape) : tape_(&tape), start_(tape.rest()) {}

    [[nodiscard]] std::span<const std::byte> passed() const
    {
        return start_.first(start_.size() - tape_->rest().size());
    }

    template <class T = std::uint32_t>
    T take()
    {
        T value{};
        tape_->plain(value);
        return value;
    }
    void numbers(int count, float limit = greatest_saved)
    {
        for (; count > 0; --count) {
            tape_->require(std::abs(take<float>()) <= limit);
        }
    }
    void vectors(int count)
    {
        for (; count > 0; --count) {
            tape_->require(is_sound(take<Vec3>()));
        }
    }
    template <class T>
    void unit()
    {
        tape_->require(std::abs(glm::length(take<T>()) - 1) < 1e-2F);
    }
    void flags(int count)
    {
        for (; count > 0; --count) {
            tape_->require(take<std::uint8_t>() <= 1);
        }
    }
    /// Jolt divides by it, unless it is 0.
    void step_length(bool may_be_zero)
    {
        const auto seconds = take<float>();
        tape_->require((may_be_zero && seconds == 0) || (seconds >= 1e-7F && seconds <= 1e4F));
    }
    template <class Each>
    void list(const Each& each)
    {
        for (auto count = take(); count > 0 && tape_->is_sound(); --count) {
            each();
        }
    }

private:
    Tape* tape_;
    std::span<const std::byte> start_;
};

void check_contact_cache(Tape& tape, const std::function<float(JPH::BodyID)>& radii)
{
    using ShapePair = std::array<std::uint32_t, 4>;
    Checker check(tape);
    check.list([&] {
        const std::array reach{radii(check.take<JPH::BodyID>()), radii(check.take<JPH::BodyID>())};
        // The second body's pose, seen from the first.
        check.numbers(6);
        check.list([&] {
            check.take<ShapePair>();
            const auto points = check.take<std::uint16_t>();
            tape.require(points >= 1 && points <= 4);
            check.unit<Vec3>();
            for (int i = 0; i < points && tape.is_sound(); ++i) {
                check.numbers(3, reach[0]);
                check.numbers(3, reach[1]);
                // The impulses of the last step.
                check.numbers(3);
            }
        });
    });
    // The contacts of fast bodies.
    check.list([&] { check.take<ShapePair>(); });
}

} // namespace

std::span<const std::byte> check_body(Tape& tape, bool is_static)
{
    Checker check(tape);
    check.vectors(1);
    check.unit<Vec4>();
    if (!is_static) {
        // Velocities, force and torque. Then three spheres and a timer that tell when it sleeps, and whether it may.
        check.vectors(4);
        check.numbers(13);
        check.flags(1);
    }
    return check.passed();
}

std::span<const std::byte> check_character(Tape& tape, std::size_t body_ids)
{
    using Ground = JPH::CharacterBase::EGroundState;
    Checker check(tape);
    const auto state = check.take();
    const bool has_ground = check.take<JPH::BodyID>().GetIndex() < body_ids;
    tape.require(state <= static_cast<std::uint32_t>(Ground::InAir) &&
                 (has_ground || state >= static_cast<std::uint32_t>(Ground::NotSupported)));
    check.take();
    // The ground's point, normal and velocity. Then its own position, rotation and velocity.
    check.vectors(4);
    check.unit<Vec4>();
    check.vectors(1);
    check.step_length(false);
    check.flags(1);
    check.list([&] {
        tape.require(check.take<JPH::BodyID>().GetIndex() < body_ids);
        tape.expect(JPH::CharacterID().GetValue());
        check.take();
        // The contact's point and velocity, two normals, its distance and its fraction.
        check.vectors(2);
        check.numbers(6, 2);
        check.numbers(2);
        tape.require(check.take<std::uint8_t>() <= static_cast<std::uint8_t>(JPH::EMotionType::Dynamic));
        check.flags(4);
    });
    return check.passed();
}

std::span<const std::byte> check_system(Tape& tape, const std::function<float(JPH::BodyID)>& radii,
                                        const std::vector<bool>& are_hinges)
{
    Checker check(tape);
    tape.expect(system_parts);
    check.step_length(true);
    check.vectors(1);
    check_contact_cache(tape, radii);
    tape.expect(static_cast<std::uint32_t>(are_hinges.size()));
    for (std::uint32_t index = 0; index < are_hinges.size(); ++index) {
        tape.expect(index);
        check.flags(1);
        // The impulses of the last step. Then a hinge's motor.
        check.numbers(are_hinges[index] ? 7 : 6);
        if (are_hinges[index]) {
            tape.require(check.take() <= static_cast<std::uint32_t>(JPH::EMotorState::Velocity));
            check.numbers(2, 1e6F);
        }
    }
    return check.passed();
}

} // namespace creator::physics::jolt
