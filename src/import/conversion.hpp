#pragma once

#include <creator/model.hpp>

#include <assimp/scene.h>

#include <string_view>
#include <vector>

// From an Assimp scene to a Model. What does not fit a Model throws std::runtime_error.

namespace creator::importing {

/// A node of the scene, and where it is in the skeleton.
struct PlacedNode {
    const aiNode* node = nullptr;
    /// The node's own joint, or the nearest above it, or -1.
    std::int32_t joint = -1;
    /// From the node to that joint.
    Mat4 offset{1.0F};
};

/// Fills `model.joints`: nodes that skins or clips use, those above them, and those below that hold no mesh.
/// Gives every node, parents first.
std::vector<PlacedNode> convert_skeleton(const aiScene& scene, Model& model);
/// Adds a line to `losses` for each clip that does more than move joints.
void convert_clips(const aiScene& scene, Model& model, std::vector<std::string>& losses);
void convert_meshes(const aiScene& scene, const std::vector<PlacedNode>& nodes, Model& model);
void convert_materials(const aiScene& scene, Model& model);

[[nodiscard]] inline std::string_view text_of(const aiString& text)
{
    return {text.data, text.length};
}

[[nodiscard]] inline Vec3 converted(const aiVector3D& vector)
{
    return {vector.x, vector.y, vector.z};
}

[[nodiscard]] inline Quat converted(const aiQuaternion& rotation)
{
    return {rotation.w, rotation.x, rotation.y, rotation.z};
}

[[nodiscard]] inline Mat4 converted(const aiMatrix4x4& m)
{
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

} // namespace creator::importing
