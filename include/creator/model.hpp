#pragma once

#include <creator/math.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace creator {

/// A node of a skeleton.
struct Joint {
    std::string name;
    /// The index of an earlier joint, or -1.
    std::int32_t parent = -1;
    /// Relative to the parent. A joint that no clip moves stays so.
    Transform rest;
};

template <class T>
struct Keyframe {
    /// Seconds.
    float time = 0;
    T value{};
};

/// The keys of one joint, each list in order of time. An empty list keeps the rest value.
/// Between keys, positions and scales are linear and rotations take the shortest arc.
struct JointTrack {
    std::string joint;
    std::vector<Keyframe<Vec3>> positions;
    std::vector<Keyframe<Quat>> rotations;
    std::vector<Keyframe<Vec3>> scales;
};

/// Plays on any skeleton that has joints of the same names.
struct AnimationClip {
    std::string name;
    /// Seconds.
    float length = 0;
    std::vector<JointTrack> tracks;
};

/// One entry of a model's palette. Its skinning matrix is the joint's model-space matrix times `inverse_bind`.
struct SkinBinding {
    /// -1 stands for the model itself.
    std::int32_t joint = -1;
    Mat4 inverse_bind{1.0F};
};

struct MeshVertex {
    Vec3 position{0.0F};
    Vec3 normal{0.0F, 1.0F, 0.0F};
    /// (0, 0) is the first pixel of the image file: its top left.
    Vec2 uv{0.0F};
    /// Indices into `Model::bindings`, with weights that sum to 1.
    std::array<std::uint16_t, 4> bindings{};
    Vec4 weights{1.0F, 0.0F, 0.0F, 0.0F};
};

/// The weighted skinning matrices take a vertex to model space. That holds for rigid meshes too, which use one
/// binding. In a model without bindings, vertices are in model space already.
struct Mesh {
    std::string name;
    /// The name of the file's node that holds the mesh.
    std::string node;
    std::vector<MeshVertex> vertices;
    /// Triangles, clockwise when seen from the front.
    std::vector<std::uint32_t> indices;
    /// An index into `Model::materials`, or -1.
    std::int32_t material = -1;
};

/// An image that is either embedded, in one of two forms, or only named.
struct Texture {
    /// As the model spells it, with forward slashes. May be empty if the image is embedded.
    std::string file;
    /// The bytes of an image file, such as a PNG.
    std::vector<std::uint8_t> encoded;
    /// `width` times `height` pixels, top row first.
    std::vector<std::uint8_t> rgba;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct Material {
    std::string name;
    Vec4 base_color{1.0F};
    Vec3 emissive{0.0F};
    float metallic = 0;
    float roughness = 1;
    bool two_sided = false;
    /// Indices into `Model::textures`, or -1.
    std::int32_t base_color_texture = -1;
    std::int32_t normal_texture = -1;
};

/// What a model file holds, left-handed and in the file's own units. A host may fill one in itself; animators need
/// only `joints` and `clips`. It never changes once shared.
struct Model {
    /// For diagnostics.
    std::string file;
    /// Parents come first. Imported joints are in depth-first order.
    std::vector<Joint> joints;
    std::vector<AnimationClip> clips;
    std::vector<SkinBinding> bindings;
    std::vector<Mesh> meshes;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    /// The other files that it was read from, such as a glTF's buffers, relative to the folder of `file`.
    std::vector<std::string> parts;
    /// How long the file says that its unit is. An entity with this scale shows the model at its true size.
    float metres_per_unit = 1;
};

/// Each joint's model-space matrix in the rest pose.
[[nodiscard]] std::vector<Mat4> rest_model_matrices(const Model& model);
/// Each binding's skinning matrix in the rest pose, to draw a model that has no animator.
[[nodiscard]] std::vector<Mat4> rest_skinning_matrices(const Model& model);

} // namespace creator
