#include "bounds.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace creator::player {

Bounds Bounds::moved(const Mat4& matrix) const
{
    const Vec3 middle = matrix * Vec4(center(), 1.0F);
    const Vec3 half = (high - low) / 2.0F;
    const Vec3 reach =
        glm::abs(Vec3(matrix[0]) * half.x) + glm::abs(Vec3(matrix[1]) * half.y) + glm::abs(Vec3(matrix[2]) * half.z);
    return {middle - reach, middle + reach};
}

void enclose(std::optional<Bounds>& all, const Bounds& more)
{
    if (std::isfinite(more.radius())) {
        all = all ? Bounds{glm::min(all->low, more.low), glm::max(all->high, more.high)} : more;
    }
}

std::optional<float> entry_distance(const Ray& ray, const Bounds& box, const Mat4& matrix)
{
    const Mat4 to_local = glm::inverse(matrix);
    const Vec3 origin = to_local * Vec4(ray.origin, 1.0F);
    const Vec3 direction = to_local * Vec4(ray.direction, 0.0F);
    const Vec3 to_low = (box.low - origin) / direction;
    const Vec3 to_high = (box.high - origin) / direction;
    const Vec3 entries = glm::min(to_low, to_high);
    const Vec3 exits = glm::max(to_low, to_high);
    const float entry = std::max({entries.x, entries.y, entries.z});
    const bool hits = entry >= 0 && entry <= std::min({exits.x, exits.y, exits.z});
    return hits ? std::optional(entry) : std::nullopt;
}

Frustum::Frustum(const Mat4& to_clip)
{
    const Mat4 rows = glm::transpose(to_clip);
    sides_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    for (Vec4& side : sides_) {
        side /= glm::length(Vec3(side));
    }
}

bool Frustum::touches_sphere(Vec3 center, float radius) const
{
    return std::ranges::all_of(sides_, [&](Vec4 side) { return glm::dot(side, Vec4(center, 1.0F)) >= -radius; });
}

} // namespace creator::player
