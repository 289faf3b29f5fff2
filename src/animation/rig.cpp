#include "animation/rig.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace creator::detail {
namespace {

/// Empty if the skeleton is sound.
std::string skeleton_fault(const Model& model)
{
    const auto count = static_cast<std::int32_t>(model.joints.size());
    for (std::int32_t i = 0; i < count; ++i) {
        const Joint& joint = model.joints[i];
        if (joint.parent < -1 || joint.parent >= i) {
            return fmt::format("joint '{}' does not come after its parent", joint.name);
        }
        if (!is_usable(joint.rest.position) || !is_usable(joint.rest.rotation) || !is_usable(joint.rest.scale)) {
            return fmt::format("joint '{}' has a rest pose that is no valid transform", joint.name);
        }
    }
    for (const SkinBinding& binding : model.bindings) {
        if (binding.joint < -1 || binding.joint >= count) {
            return fmt::format("a skin is bound to joint {} of {}", binding.joint, count);
        }
    }
    return {};
}

std::vector<PoseBlock> rest_blocks(const Model& model)
{
    std::vector<PoseBlock> blocks((model.joints.size() + block_joints - 1) / block_joints);
    for (std::size_t i = 0; i < blocks.size() * block_joints; ++i) {
        Transform rest = i < model.joints.size() ? model.joints[i].rest : Transform{};
        rest.rotation = glm::normalize(rest.rotation);
        blocks[i / block_joints].set(i % block_joints, rest);
    }
    return blocks;
}

std::vector<JointLink> links_by_depth(const std::vector<std::int32_t>& parents)
{
    std::vector<JointLink> links(parents.size());
    std::vector<std::size_t> depths(parents.size());
    for (std::uint32_t joint = 0; joint < parents.size(); ++joint) {
        links[joint] = {joint, parents[joint]};
        depths[joint] = parents[joint] < 0 ? 0 : depths[parents[joint]] + 1;
    }
    std::ranges::stable_sort(links, {}, [&](JointLink link) {
        return std::pair(link.joint / (group_blocks * block_joints), depths[link.joint]);
    });
    return links;
}

} // namespace

void PoseBlock::set(std::size_t lane, const Transform& transform)
{
    for (int axis = 0; axis < 3; ++axis) {
        position[axis][lane] = transform.position[axis];
        scale[axis][lane] = transform.scale[axis];
    }
    rotation[0][lane] = transform.rotation.x;
    rotation[1][lane] = transform.rotation.y;
    rotation[2][lane] = transform.rotation.z;
    rotation[3][lane] = transform.rotation.w;
}

std::int32_t Rig::find(Name joint) const
{
    const auto found = joint_of_name.find(joint.hash);
    return found == joint_of_name.end() ? -1 : found->second;
}

bool Rig::is_below(std::int32_t joint, std::int32_t ancestor) const
{
    do {
        joint = parents[joint];
    } while (joint > ancestor);
    return joint == ancestor;
}

std::shared_ptr<const Rig> make_rig(std::shared_ptr<const Model> model, const SourceLocation& where,
                                    Diagnostics& diagnostics)
{
    if (model->joints.empty()) {
        diagnostics.warning(where, fmt::format("{} has no skeleton, so the animator poses nothing", describe(*model)),
                            "export it with its rig and clips");
        return nullptr;
    }
    if (const std::string fault = skeleton_fault(*model); !fault.empty()) {
        diagnostics.error(where, fmt::format("{} cannot be posed: {}", describe(*model), fault),
                          "mend the skeleton; until then the animator runs without poses");
        return nullptr;
    }
    auto rig = std::make_shared<Rig>();
    for (const Joint& joint : model->joints) {
        rig->joint_of_name.emplace(hash_name(joint.name), static_cast<std::int32_t>(rig->parents.size()));
        rig->parents.push_back(joint.parent);
    }
    rig->links = links_by_depth(rig->parents);
    rig->rest = rest_blocks(*model);
    rig->rest_matrices = rest_model_matrices(*model);
    rig->model = std::move(model);
    return rig;
}

std::string describe(const Model& model)
{
    if (model.file.empty()) {
        return "the model";
    }
    return fmt::format("model '{}'", std::filesystem::path(model.file).filename().string());
}

bool is_usable(const Vec3& vector)
{
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_usable(const Quat& rotation)
{
    return std::isnormal(glm::dot(rotation, rotation));
}

} // namespace creator::detail
