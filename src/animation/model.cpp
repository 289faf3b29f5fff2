#include <creator/model.hpp>

namespace creator {
namespace {

Mat4 matrix_or_identity(const std::vector<Mat4>& matrices, std::int32_t index)
{
    return static_cast<std::size_t>(index) < matrices.size() ? matrices[static_cast<std::size_t>(index)] : Mat4(1.0F);
}

} // namespace

std::vector<Mat4> rest_model_matrices(const Model& model)
{
    std::vector<Mat4> matrices;
    matrices.reserve(model.joints.size());
    for (const Joint& joint : model.joints) {
        matrices.push_back(matrix_or_identity(matrices, joint.parent) * to_matrix(joint.rest));
    }
    return matrices;
}

std::vector<Mat4> rest_skinning_matrices(const Model& model)
{
    const std::vector<Mat4> joints = rest_model_matrices(model);
    std::vector<Mat4> matrices;
    matrices.reserve(model.bindings.size());
    for (const SkinBinding& binding : model.bindings) {
        matrices.push_back(matrix_or_identity(joints, binding.joint) * binding.inverse_bind);
    }
    return matrices;
}

} // namespace creator
