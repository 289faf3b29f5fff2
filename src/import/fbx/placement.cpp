#include "import/fbx/placement.hpp"

namespace creator::importing::fbx {
namespace {

/// `order` is a RotationOrder, whose first axis turns first.
Quat euler_rotation(const Vec3& degrees, std::int64_t order = 0)
{
    constexpr std::array<std::string_view, 6> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
    Quat rotation(1, 0, 0, 0);
    for (const char letter : orders[order >= 0 && order < std::ssize(orders) ? order : 0]) {
        const int axis = letter - 'X';
        rotation = glm::angleAxis(glm::radians(degrees[axis]), glm::mat3(1)[axis]) * rotation;
    }
    return rotation;
}

} // namespace

Placement::Placement(const Properties& properties, const Transform& axes)
    : rest{properties.vector(channel_names[0]), properties.vector(channel_names[1]),
           properties.vector(channel_names[2], 1)},
      geometry(
          to_matrix({properties.vector("GeometricTranslation"), euler_rotation(properties.vector("GeometricRotation")),
                     properties.vector("GeometricScaling", 1)})),
      ignores_parent_scale(properties.integer("InheritType") == 2),
      axes_(axes),
      order_(properties.integer("RotationOrder")),
      before_(euler_rotation(properties.vector("PreRotation"))),
      after_(glm::conjugate(euler_rotation(properties.vector("PostRotation")))),
      rotation_offset_(properties.vector("RotationOffset")),
      rotation_pivot_(properties.vector("RotationPivot")),
      scaling_offset_(properties.vector("ScalingOffset")),
      scaling_pivot_(properties.vector("ScalingPivot"))
{
}

Transform Placement::at(const Channels& channels) const
{
    const auto& [translation, angles, scale] = channels;
    const Quat rotation = before_ * euler_rotation(angles, order_) * after_;
    const Vec3 scaled_origin = scaling_offset_ + scaling_pivot_ - (scale * scaling_pivot_);
    const Vec3 position =
        translation + rotation_offset_ + rotation_pivot_ + (rotation * (scaled_origin - rotation_pivot_));
    return {axes_.rotation * (axes_.scale * position), glm::normalize(axes_.rotation * rotation), axes_.scale * scale};
}

Transform axes_of(const Properties& global_settings)
{
    constexpr std::array<std::string_view, 3> names{"CoordAxis", "UpAxis", "FrontAxis"};
    glm::mat3 matrix(0);
    for (int row = 0; row < 3; ++row) {
        const std::int64_t axis = global_settings.integer(names[row], row);
        if (axis >= 0 && axis < 3) {
            matrix[static_cast<int>(axis)][row] =
                global_settings.integer(std::string(names[row]) + "Sign") < 0 ? -1 : 1;
        }
    }
    const float handedness = glm::determinant(matrix);
    if (handedness == 0) {
        refuse("its CoordAxis, UpAxis and FrontAxis are not three different axes");
    }
    return {.rotation = glm::quat_cast(matrix * handedness), .scale = Vec3(handedness)};
}

} // namespace creator::importing::fbx
