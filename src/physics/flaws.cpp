#include "physics/flaws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace creator::physics {
namespace {

constexpr float unbounded = std::numeric_limits<float>::infinity();

void replace(std::string_view key, float& value, float replacement, std::string remedy, Flaws& flaws)
{
    flaws.push_back({std::isnan(value) ? Severity::Error : Severity::Warning, key,
                     fmt::format("'{}' holds {}, so {} is used", key, value, replacement), std::move(remedy)});
    value = replacement;
}

void mend_range(std::string_view key, float& value, float least, float greatest, float usual, Flaws& flaws)
{
    if (!(value >= least && value <= greatest)) {
        replace(key, value, std::isnan(value) ? usual : std::clamp(value, least, greatest),
                greatest == unbounded ? fmt::format("give it {} or more", least)
                                      : fmt::format("give it {} to {}", least, greatest),
                flaws);
    }
}

void mend_size(std::string_view key, float& value, Flaws& flaws, float least = least_size)
{
    if (!(value >= least && value <= greatest_size)) {
        replace(key, value, std::isnan(value) ? 1 : std::clamp(std::abs(value), least, greatest_size),
                fmt::format("give it a size from {} to {} metres", least, greatest_size), flaws);
    }
}

void mend_point(std::string_view key, Vec3& point, Flaws& flaws)
{
    for (int axis = 0; axis < 3; ++axis) {
        mend_range(key, point[axis], -greatest_size, greatest_size, 0, flaws);
    }
}

} // namespace

void mend(BodySettings& settings, Flaws& flaws)
{
    const BodySettings usual;
    mend_range("m_mass", settings.mass, 1e-4F, 1e9F, usual.mass, flaws);
    mend_range("LinearDamping", settings.linear_damping, 0, 1e9F, usual.linear_damping, flaws);
    mend_range("m_angularDamping", settings.angular_damping, 0, 1e9F, usual.angular_damping, flaws);
    mend_range("maxLinearVelocity", settings.max_speed, 0, unbounded, usual.max_speed, flaws);
    mend_range("maxAngularVelocity", settings.max_angular_speed, 0, unbounded, usual.max_angular_speed, flaws);
}

void mend(ColliderSettings& settings, Flaws& flaws)
{
    mend_point("m_posOffset", settings.offset, flaws);
    settings.rotation = unit_rotation(settings.rotation);
    if (std::isnan(settings.rotation.w)) {
        flaws.push_back(
            {Severity::Error, "m_rotOffset", "'m_rotOffset' is not finite, so it is not used", "give it a rotation"});
        settings.rotation = ColliderSettings().rotation;
    }
    mend_range("m_friction", settings.friction, 0, 1000, 1, flaws);
    mend_range("m_bounce", settings.bounce, 0, 1, 0, flaws);
}

void mend(BoxSettings& settings, Flaws& flaws)
{
    mend(static_cast<ColliderSettings&>(settings), flaws);
    for (int axis = 0; axis < 3; ++axis) {
        mend_size("m_boxExtent", settings.half_extents[axis], flaws);
    }
}

void mend(SphereSettings& settings, Flaws& flaws)
{
    mend(static_cast<ColliderSettings&>(settings), flaws);
    mend_size("radius", settings.radius, flaws);
}

void mend(CapsuleSettings& settings, Flaws& flaws)
{
    mend(static_cast<ColliderSettings&>(settings), flaws);
    mend_size("m_radius", settings.radius, flaws);
    mend_size("m_height", settings.height, flaws, 0);
}

void mend(CylinderSettings& settings, Flaws& flaws)
{
    mend(static_cast<ColliderSettings&>(settings), flaws);
    mend_size("m_radius", settings.radius, flaws);
    mend_size("m_height", settings.height, flaws);
}

void mend(CharacterSettings& settings, Flaws& flaws)
{
    const CharacterSettings usual;
    mend_point("m_posOffset", settings.offset, flaws);
    mend_size("m_radius", settings.radius, flaws);
    mend_size("m_height", settings.height, flaws, 0);
    mend_size("m_stepHeight", settings.step_height, flaws, 0);
    mend_range("m_slopeLimit", settings.slope_limit, 0, 90, usual.slope_limit, flaws);
    mend_range("m_gravityScale", settings.gravity_scale, 0, 1000, usual.gravity_scale, flaws);
    mend_range("m_strength", settings.strength, 0, 1e9F, usual.strength, flaws);
    mend_range("m_fBaseSpeed", settings.base_speed, 0, 100, usual.base_speed, flaws);
    mend_range("m_fFinalMultiplierSpeed", settings.speed_multiplier, 0, 100, usual.speed_multiplier, flaws);
    mend_range("m_rotationSpeed", settings.turn_rate, 0, unbounded, usual.turn_rate, flaws);
}

void mend(JointSettings& settings, Flaws& flaws)
{
    mend_point("m_anchor", settings.anchor, flaws);
}

void mend(HingeSettings& settings, Flaws& flaws)
{
    mend(static_cast<JointSettings&>(settings), flaws);
    mend_point("m_axis", settings.axis, flaws);
    if (is_within(settings.axis, 1e-6F)) {
        flaws.push_back({Severity::Warning, "m_axis", "'m_axis' is zero, so Y is used", "give it a direction"});
        settings.axis = HingeSettings().axis;
    }
    mend_range("m_minAngle", settings.min_angle, -180, 0, -180, flaws);
    mend_range("m_maxAngle", settings.max_angle, 0, 180, 180, flaws);
    mend_range("m_motorSpeed", settings.motor_speed, -1e6F, 1e6F, 0, flaws);
    mend_range("m_motorTorque", settings.motor_torque, 0, 1e12F, 0, flaws);
}

} // namespace creator::physics
