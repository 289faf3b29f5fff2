#include "editing/size_handle.hpp"

#include <cmath>

namespace creator::studio {

std::optional<Value> SizeHandle::dragged(const View& view, Vec2 screen, Vec2 from, Vec2 to, float snap) const
{
    // How far along the line it comes closest to the ray through a pixel.
    const auto metres_at = [&](Vec2 pixel) -> std::optional<float> {
        const Ray ray = view.ray_through(pixel, screen);
        const Vec3 across = direction - (ray.direction * glm::dot(direction, ray.direction));
        const float square = glm::dot(across, across);
        return square > 0.01F ? std::optional(glm::dot(ray.origin - position, across) / square) : std::nullopt;
    };
    const std::optional<float> start = metres_at(from);
    const std::optional<float> end = metres_at(to);
    if (!start || !end) {
        return std::nullopt;
    }
    Value changed = value;
    float& length = std::holds_alternative<Vec3>(changed) ? std::get<Vec3>(changed)[axis] : std::get<float>(changed);
    length = std::max(std::round((std::abs(length) + ((*end - *start) * gain)) / snap), 1.0F) * snap;
    return changed;
}

const SizeHandle* size_handle_at(std::span<const SizeHandle> handles, const View& view, Vec2 screen, Vec2 pixel,
                                 float reach)
{
    const SizeHandle* nearest = nullptr;
    for (const SizeHandle& handle : handles) {
        if (const auto shown = view.to_screen(handle.position, screen); shown && glm::distance(*shown, pixel) < reach) {
            reach = glm::distance(*shown, pixel);
            nearest = &handle;
        }
    }
    return nearest;
}

} // namespace creator::studio
