// Between local and world space. C++, C# and the studio all come here.

#include "scene/transform_table.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace creator::detail {
namespace {

/// Doubles, since a determinant or a squared length of small floats is no float.
using Axes = glm::dmat3;

/// Zero if it has no direction.
Vec3 direction_of(glm::dvec3 vector)
{
    const double length = glm::length(vector);
    return length == 0 ? Vec3(0.0F) : Vec3(vector / length);
}

Quat rotation_along(glm::dvec3 forward, glm::dvec3 up)
{
    return look_rotation(direction_of(forward), direction_of(up));
}

float sign_of(float scale)
{
    return scale < 0 ? -1.0F : 1.0F;
}

Vec3 lengths_of(const Axes& axes)
{
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

bool has_volume(const Mat4& matrix)
{
    return std::isnormal(glm::determinant(Axes(matrix)));
}

} // namespace

/// How an entity and its ancestors turn, stretch and mirror the directions of what is below it.
class TransformTable::Space {
public:
    Space(const TransformTable& table, std::uint32_t slot)
    {
        for (; slot != 0; slot = table.hierarchy_->parent(slot)) {
            place_in(table.local(slot));
        }
    }

    /// Forward stays forward, and up stays in its plane with forward. So a mirror shows in X alone.
    [[nodiscard]] Quat to_world(Quat local) const
    {
        return axes_ ? carried(*axes_, local) : unit_rotation(turn_ * local);
    }
    [[nodiscard]] Quat to_local(Quat world) const
    {
        return axes_ ? carried(glm::inverse(*axes_), world) : unit_rotation(glm::conjugate(turn_) * world);
    }
    /// What a scale is multiplied by for that mirror.
    [[nodiscard]] Vec3 mirror() const { return {handedness_, 1, 1}; }

private:
    static Quat carried(const Axes& axes, Quat rotation)
    {
        const Axes turned = axes * glm::mat3_cast(glm::dquat(rotation));
        return rotation_along(turned[2], turned[1]);
    }

    void place_in(const Transform& local)
    {
        const Vec3 scale = local.scale;
        if (!axes_ && scale.x >= 0 && scale.x == scale.y && scale.y == scale.z) {
            turn_ = local.rotation * turn_;
            return;
        }
        // Only proportions count here. What is flattened keeps the directions that it would have if it were not.
        const double largest = std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)});
        Axes step = glm::mat3_cast(glm::dquat(local.rotation));
        for (int axis = 0; axis < 3; ++axis) {
            step[axis] *= scale[axis] == 0 ? 1 : scale[axis] / largest;
            handedness_ *= sign_of(scale[axis]);
        }
        axes_ = step * (axes_ ? *axes_ : glm::mat3_cast(glm::dquat(turn_)));
    }

    /// All there is while every scale is even and positive. From the first that is not, `axes_` takes over.
    Quat turn_{1.0F, 0.0F, 0.0F, 0.0F};
    std::optional<Axes> axes_;
    float handedness_ = 1;
};

Quat TransformTable::world_rotation(std::uint32_t slot) const
{
    const std::uint32_t parent = hierarchy_->parent(slot);
    return parent == 0 ? local(slot).rotation : Space(*this, parent).to_world(local(slot).rotation);
}

Vec3 TransformTable::world_scale(std::uint32_t slot) const
{
    const std::uint32_t parent = hierarchy_->parent(slot);
    const Transform local = this->local(slot);
    return parent == 0 ? local.scale : local.scale * stretch(parent, local.rotation);
}

Vec3 TransformTable::stretch(std::uint32_t parent, Quat rotation) const
{
    const Axes turn = glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
    return lengths_of(Axes(world_matrix(parent)) * turn) * Space(*this, parent).mirror();
}

Vec3 TransformTable::world_direction(std::uint32_t slot, Vec3 local) const
{
    const Vec3 drawn = direction_of(Axes(world_matrix(slot)) * glm::dvec3(local));
    return drawn != Vec3(0.0F) ? drawn : world_rotation(slot) * direction_of(local);
}

std::optional<Vec3> TransformTable::to_local_point(std::uint32_t slot, Vec3 point) const
{
    if (slot == 0) {
        return point;
    }
    const Mat4 matrix = world_matrix(slot);
    if (!has_volume(matrix)) {
        return std::nullopt;
    }
    return Vec3(glm::inverse(Axes(matrix)) * (glm::dvec3(point) - glm::dvec3(matrix[3])));
}

Transform TransformTable::transform_below(std::uint32_t slot, std::uint32_t parent) const
{
    const Mat4 target = world_matrix(parent);
    const std::optional<Vec3> position = to_local_point(parent, Vec3(world_matrix(slot)[3]));
    if (!position || target == world_matrix(hierarchy_->parent(slot))) {
        return local(slot);
    }
    const Quat rotation = Space(*this, parent).to_local(world_rotation(slot));
    return {*position, rotation, world_scale(slot) / stretch(parent, rotation)};
}

void TransformTable::set_world_position(std::uint32_t slot, Vec3 position)
{
    if (const std::optional<Vec3> local = to_local_point(hierarchy_->parent(slot), position)) {
        edit_position(slot) = *local;
    }
}

void TransformTable::set_world_rotation(std::uint32_t slot, Quat rotation)
{
    const std::uint32_t parent = hierarchy_->parent(slot);
    rotation = unit_rotation(rotation);
    edit_rest(slot).rotation = parent == 0 ? rotation : Space(*this, parent).to_local(rotation);
}

void TransformTable::look_at(std::uint32_t slot, Vec3 target, Vec3 up)
{
    const Vec3 forward = target - Vec3(world_matrix(slot)[3]);
    if (const Vec3 scale = local(slot).scale; glm::dot(forward, forward) > 1e-12F) {
        set_world_rotation(slot, look_rotation(forward * sign_of(scale.z), up * sign_of(scale.y)));
    }
}

} // namespace creator::detail
