#include <creator/behaviour.hpp>
#include <creator/visuals.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace creator {
namespace {

float lens_angle(const Camera& camera)
{
    return glm::radians(std::max(0.1F, std::min(camera.field_of_view, 179.0F)));
}

/// Half the width and height of what the camera sees one metre ahead.
Vec2 lens_extent(const Camera& camera, Vec2 screen_size)
{
    const float half_height = std::tan(lens_angle(camera) / 2);
    return {half_height * screen_size.x / screen_size.y, half_height};
}

} // namespace

Mat4 View::view_matrix() const
{
    return glm::translate(glm::mat4_cast(glm::conjugate(rotation)), -position);
}

Mat4 View::projection(float aspect) const
{
    const float nearest = std::max(0.001F, camera.near_plane);
    const float farthest = std::max(nearest * 2, camera.far_plane);
    return glm::perspectiveLH_NO(lens_angle(camera), std::max(0.001F, aspect), nearest, farthest);
}

Ray View::ray_through(Vec2 pixel, Vec2 screen_size) const
{
    const Vec2 across = (pixel / screen_size * 2.0F - 1.0F) * lens_extent(camera, screen_size);
    return {position, rotation * glm::normalize(Vec3(across.x, -across.y, 1.0F))};
}

std::optional<Vec2> View::to_screen(Vec3 point, Vec2 screen_size) const
{
    const Vec3 seen = glm::conjugate(rotation) * (point - position);
    if (!(seen.z > 0)) {
        return std::nullopt;
    }
    const Vec2 across = Vec2(seen.x, -seen.y) / (seen.z * lens_extent(camera, screen_size));
    return (across + 1.0F) / 2.0F * screen_size;
}

EntityRef main_camera(World& world)
{
    EntityRef best;
    std::int32_t highest = 0;
    for_each<Camera>(world, [&](EntityRef entity, const Camera& camera) {
        if (!best || camera.priority > highest) {
            best = entity;
            highest = camera.priority;
        }
    });
    return best;
}

std::optional<View> view_of(const World& world, EntityRef camera)
{
    const Camera* lens = world.get<Camera>(camera);
    if (lens == nullptr) {
        return std::nullopt;
    }
    return View{world.world_position(camera), glm::normalize(world.world_rotation(camera)), *lens};
}

} // namespace creator
