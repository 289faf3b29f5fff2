#include "animation/root_curve.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace creator::detail {
namespace {

GroundMove move_at(const RootCurve& curve, double fraction)
{
    const auto next = std::upper_bound(curve.times.begin() + 1, curve.times.end() - 1, fraction);
    const auto index = static_cast<std::size_t>(next - curve.times.begin());
    const double width = double{*next} - *(next - 1);
    const double alpha = width > 0 ? std::clamp((fraction - *(next - 1)) / width, 0.0, 1.0) : 0;
    GroundMove move;
    move.add(curve.moves[index - 1], 1 - alpha);
    move.add(curve.moves[index], alpha);
    return move;
}

/// The turn about the up axis within `rotation`, as the angle nearest to `previous`.
double continued_yaw(const Quat& rotation, double previous)
{
    const double yaw = 2 * std::atan2(double{rotation.y}, double{rotation.w});
    return previous + std::remainder(yaw - previous, 2 * std::numbers::pi);
}

/// Adds times until the joint turns little from one to the next, so that a curved path stays curved.
std::vector<float> times_for_turning(const BoundClip& clip, std::size_t joint, const std::vector<float>& keys)
{
    std::vector<float> times{keys.front()};
    for (std::size_t key = 1; key < keys.size(); ++key) {
        const Quat from = clip.sample(joint, keys[key - 1]).rotation;
        const Quat to = nearest_to(from, clip.sample(joint, keys[key]).rotation);
        const int parts = 1 + static_cast<int>(glm::length(to - from) * 50);
        for (int part = 1; part <= parts; ++part) {
            times.push_back(std::lerp(keys[key - 1], keys[key], static_cast<float>(part) / static_cast<float>(parts)));
        }
    }
    return times;
}

} // namespace

GroundMove GroundMove::then(const GroundMove& next) const
{
    if (yaw == 0) {
        return {x + next.x, z + next.z, next.yaw};
    }
    const double sine = std::sin(yaw);
    const double cosine = std::cos(yaw);
    return {x + (next.x * cosine) + (next.z * sine), z - (next.x * sine) + (next.z * cosine), yaw + next.yaw};
}

GroundMove GroundMove::inverse() const
{
    return GroundMove{0, 0, -yaw}.then({-x, -z, 0});
}

GroundMove GroundMove::repeated(double count) const
{
    GroundMove total;
    GroundMove power = *this;
    for (auto left = static_cast<std::uint64_t>(count); left != 0; left /= 2) {
        if (left % 2 != 0) {
            total = total.then(power);
        }
        power = power.then(power);
    }
    return total;
}

void GroundMove::add(const GroundMove& other, double weight)
{
    x += other.x * weight;
    z += other.z * weight;
    yaw += other.yaw * weight;
}

GroundMove RootCurve::between(double from, double to) const
{
    return times.empty() ? GroundMove{} : move_at(*this, from).inverse().then(move_at(*this, to));
}

RootCurve extract_root_curve(const BoundClip& clip, std::size_t joint, bool with_yaw, JointTrack& in_place)
{
    const std::int32_t parent = clip.rig->parents[joint];
    const Mat4 to_model = parent >= 0 ? clip.rig->rest_matrices[parent] : Mat4(1.0F);
    const Mat4 to_local = glm::inverse(to_model);
    const Quat frame = to_transform(to_model).rotation;
    const Transform start = clip.sample(joint, 0);
    const Vec3 origin(to_model * Vec4(start.position, 1));

    const std::vector<float> keys = key_times(std::span(clip.tracks).subspan(joint, 1), clip.length);
    RootCurve curve;
    double yaw = 0;
    for (const float time : with_yaw ? times_for_turning(clip, joint, keys) : keys) {
        const Transform local = clip.sample(joint, time);
        const Vec3 position(to_model * Vec4(local.position, 1));
        if (with_yaw) {
            yaw = continued_yaw(frame * local.rotation * glm::conjugate(frame * start.rotation), yaw);
        }
        const Quat turn = glm::angleAxis(static_cast<float>(yaw), Vec3(0, 1, 0));
        const Vec3 travel = position - (turn * origin);
        curve.times.push_back(clip.length > 0 ? time / clip.length : 0);
        curve.moves.push_back({travel.x, travel.z, yaw});
        in_place.positions.push_back({time, Vec3(to_local * Vec4(origin.x, position.y, origin.z, 1))});
        in_place.rotations.push_back({time, glm::conjugate(turn * frame) * frame * local.rotation});
        in_place.scales.push_back({time, local.scale});
    }
    return curve;
}

} // namespace creator::detail
