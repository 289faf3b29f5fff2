#include "editing/move_handle.hpp"

#include <algorithm>
#include <cmath>

namespace creator::studio {
namespace {

Vec3 unit_along(int axis)
{
    Vec3 direction(0.0F);
    direction[axis % 3] = 1;
    return direction;
}

float distance_to_segment(Vec2 point, const std::array<Vec2, 2>& ends)
{
    const Vec2 along = ends[1] - ends[0];
    const float share = std::clamp(glm::dot(point - ends[0], along) / glm::dot(along, along), 0.0F, 1.0F);
    return glm::distance(point, ends[0] + (along * share));
}

bool is_inside_quad(Vec2 point, const std::array<Vec2, 4>& corners)
{
    std::size_t to_the_left = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners[(i + 1) % corners.size()] - corners[i];
        const Vec2 offset = point - corners[i];
        to_the_left += side.x * offset.y > side.y * offset.x ? 1 : 0;
    }
    return to_the_left == 0 || to_the_left == corners.size();
}

} // namespace

MoveHandle::MoveHandle(const View& view, Vec2 screen, Vec3 position, float length)
    : view_(view),
      screen_(screen),
      position_(position),
      sight_(glm::normalize(position - view.position)),
      pixels_(length)
{
    const float depth = glm::dot(position - view.position, view.rotation * Vec3(0, 0, 1));
    metres_ = length * 2 * depth * std::tan(glm::radians(view.camera.field_of_view) / 2) / screen.y;
}

std::optional<std::array<Vec2, 2>> MoveHandle::arrow(int axis) const
{
    const auto base = view_.to_screen(position_, screen_);
    const auto tip = view_.to_screen(position_ + (unit_along(axis) * metres_), screen_);
    if (!base || !tip || !(std::abs(sight_[axis]) < 0.98F)) {
        return std::nullopt;
    }
    return std::array{*base, *tip};
}

std::optional<std::array<Vec2, 4>> MoveHandle::square(int axis) const
{
    constexpr std::array<Vec2, 4> shares{Vec2(0.2F, 0.2F), Vec2(0.45F, 0.2F), Vec2(0.45F, 0.45F), Vec2(0.2F, 0.45F)};
    // On the camera's side, the squares never hide one another.
    const Vec3 to_camera = glm::mix(Vec3(1.0F), Vec3(-1.0F), glm::greaterThan(sight_, Vec3(0.0F)));
    std::array<Vec2, 4> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 offset = to_camera * ((unit_along(axis + 1) * shares[i].x) + (unit_along(axis + 2) * shares[i].y));
        const auto corner = view_.to_screen(position_ + (offset * metres_), screen_);
        if (!corner || !(std::abs(sight_[axis]) > 0.15F)) {
            return std::nullopt;
        }
        corners[i] = *corner;
    }
    return corners;
}

std::optional<HandlePart> MoveHandle::part_at(Vec2 pixel) const
{
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto corners = square(axis); corners && is_inside_quad(pixel, *corners)) {
            return HandlePart{axis, true};
        }
    }
    std::optional<HandlePart> nearest;
    float reach = pixels_ / 10;
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto ends = arrow(axis); ends && distance_to_segment(pixel, *ends) < reach) {
            reach = distance_to_segment(pixel, *ends);
            nearest = HandlePart{axis, false};
        }
    }
    return nearest;
}

std::optional<Vec3> MoveHandle::point_under(HandlePart part, Vec2 pixel) const
{
    // An arrow is dragged in the plane that holds it and faces the camera best.
    const Vec3 axis = unit_along(part.axis);
    const Vec3 normal = part.is_plane ? axis : sight_ - (axis * sight_[part.axis]);
    const Ray ray = view_.ray_through(pixel, screen_);
    const float distance = glm::dot(position_ - ray.origin, normal) / glm::dot(ray.direction, normal);
    if (!(distance > 0 && distance < view_.camera.far_plane)) {
        return std::nullopt;
    }
    return ray.origin + (ray.direction * distance);
}

std::optional<Vec3> MoveHandle::dragged(HandlePart part, Vec2 from, Vec2 to, float snap) const
{
    const auto start = point_under(part, from);
    const auto end = point_under(part, to);
    if (!start || !end) {
        return std::nullopt;
    }
    Vec3 position = position_;
    for (int axis = 0; axis < 3; ++axis) {
        if ((axis == part.axis) != part.is_plane) {
            position[axis] += (*end)[axis] - (*start)[axis];
            position[axis] = snap > 0 ? std::round(position[axis] / snap) * snap : position[axis];
        }
    }
    return position;
}

} // namespace creator::studio
