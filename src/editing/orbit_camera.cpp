#include "editing/orbit_camera.hpp"

#include <algorithm>
#include <cmath>

namespace creator::studio {
namespace {

constexpr float lens_degrees = 50;
constexpr float radians_per_pixel = 0.007F;
constexpr float steepest_pitch = 1.55F;

float within_reach(float distance)
{
    return std::clamp(distance, 0.05F, 50'000.0F);
}

} // namespace

Quat OrbitCamera::rotation() const
{
    return glm::angleAxis(yaw_, Vec3(0, 1, 0)) * glm::angleAxis(pitch_, Vec3(1, 0, 0));
}

View OrbitCamera::view() const
{
    View view{pivot_ - (rotation() * Vec3(0, 0, distance_)), rotation()};
    view.camera.field_of_view = lens_degrees;
    view.camera.near_plane = distance_ / 100;
    view.camera.far_plane = std::max(distance_ * 40, 200.0F);
    view.camera.background = {0.13F, 0.145F, 0.18F, 1.0F};
    return view;
}

Vec3 OrbitCamera::focus() const
{
    const Vec3 eye = view().position;
    const std::optional<Vec3> ground = ground_point({eye, glm::normalize(pivot_ - eye)});
    return ground && glm::distance(*ground, pivot_) < distance_ ? *ground : pivot_;
}

void OrbitCamera::orbit(Vec2 movement)
{
    yaw_ += movement.x * radians_per_pixel;
    pitch_ = std::clamp(pitch_ + (movement.y * radians_per_pixel), -steepest_pitch, steepest_pitch);
}

void OrbitCamera::pan(Vec2 movement, float screen_height)
{
    const float metres_per_pixel = 2 * distance_ * std::tan(glm::radians(lens_degrees) / 2) / screen_height;
    pivot_ += rotation() * Vec3(-movement.x, movement.y, 0) * metres_per_pixel;
}

void OrbitCamera::zoom(float notches)
{
    distance_ = within_reach(distance_ * std::pow(0.85F, notches));
}

void OrbitCamera::frame(const BoundingSphere& sphere)
{
    if (std::isfinite(sphere.center.x + sphere.center.y + sphere.center.z + sphere.radius)) {
        pivot_ = sphere.center;
        distance_ = within_reach(std::max(sphere.radius, 2.0F) / std::tan(glm::radians(lens_degrees) / 2));
    }
}

std::optional<BoundingSphere> bounds_of_origins(const World& world, EntityRef root)
{
    const EntityRef first = root ? root : world.first_child({});
    if (!world.is_alive(first)) {
        return std::nullopt;
    }
    Vec3 low = world.world_position(first);
    Vec3 high = low;
    for (EntityRef entity = first; entity; entity = world.next_in_subtree(entity, root)) {
        low = glm::min(low, world.world_position(entity));
        high = glm::max(high, world.world_position(entity));
    }
    return BoundingSphere{(low + high) / 2.0F, glm::distance(low, high) / 2};
}

EntityRef pick_by_origin(const World& world, const View& view, Vec2 screen, Vec2 pixel, float reach)
{
    EntityRef nearest;
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        const auto shown = view.to_screen(world.world_position(entity), screen);
        if (shown && world.is_active(entity) && glm::distance(*shown, pixel) < reach) {
            reach = glm::distance(*shown, pixel);
            nearest = entity;
        }
    }
    return nearest;
}

EntityRef next_pick(const World& world, EntityRef hit, EntityRef selected)
{
    while (hit != selected && world.parent(hit) && world.parent(hit) != selected &&
           world.parent(hit) != world.parent(selected)) {
        hit = world.parent(hit);
    }
    return hit;
}

std::optional<Vec3> ground_point(const Ray& ray)
{
    const float distance = -ray.origin.y / ray.direction.y;
    if (!std::isfinite(distance) || distance <= 0) {
        return std::nullopt;
    }
    const Vec3 point = ray.origin + (ray.direction * distance);
    return Vec3(point.x, 0, point.z);
}

} // namespace creator::studio
