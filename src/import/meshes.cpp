#include "import/conversion.hpp"

#include <assimp/material.h>

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>

namespace creator::importing {
namespace {

/// A model's bindings, each held once.
class Palette {
public:
    explicit Palette(Model& model) : model_(&model)
    {
        for (const Joint& joint : model.joints) {
            joints_.emplace(joint.name, static_cast<std::int32_t>(&joint - model.joints.data()));
        }
    }

    std::uint16_t entry(std::int32_t joint, const Mat4& inverse_bind)
    {
        std::vector<std::uint16_t>& entries = entries_of_joint_[joint];
        for (const std::uint16_t index : entries) {
            if (model_->bindings[index].inverse_bind == inverse_bind) {
                return index;
            }
        }
        if (model_->bindings.size() > std::numeric_limits<std::uint16_t>::max()) {
            throw std::runtime_error("its skins have more than 65,536 bones");
        }
        entries.push_back(static_cast<std::uint16_t>(model_->bindings.size()));
        model_->bindings.push_back({joint, inverse_bind});
        return entries.back();
    }

    std::uint16_t entry(const aiBone& bone)
    {
        const auto joint = joints_.find(text_of(bone.mName));
        if (joint == joints_.end()) {
            throw std::runtime_error("a skin uses the bone '" + std::string(text_of(bone.mName)) + "', which it lacks");
        }
        return entry(joint->second, converted(bone.mOffsetMatrix));
    }

private:
    Model* model_;
    std::map<std::string_view, std::int32_t> joints_;
    std::map<std::int32_t, std::vector<std::uint16_t>> entries_of_joint_;
};

Mesh copy_surface(const aiMesh& source, const Mat4& placement)
{
    Mesh mesh{.name = std::string(text_of(source.mName)), .material = static_cast<std::int32_t>(source.mMaterialIndex)};
    const glm::mat3 for_normals = glm::transpose(glm::inverse(glm::mat3(placement)));
    mesh.vertices.resize(source.mNumVertices);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        MeshVertex& vertex = mesh.vertices[i];
        vertex.position = placement * Vec4(converted(source.mVertices[i]), 1);
        if (const Vec3 normal = source.HasNormals() ? for_normals * converted(source.mNormals[i]) : Vec3(0);
            glm::dot(normal, normal) > 0) {
            vertex.normal = glm::normalize(normal);
        }
        if (source.HasTextureCoords(0)) {
            vertex.uv = converted(source.mTextureCoords[0][i]);
        }
    }
    const unsigned second = glm::determinant(placement) < 0 ? 2 : 1;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
        if (face.mNumIndices == 3) {
            mesh.indices.insert(mesh.indices.end(),
                                {face.mIndices[0], face.mIndices[second], face.mIndices[3 - second]});
        }
    }
    return mesh;
}

/// A vertex keeps its four heaviest bones.
void add_influence(MeshVertex& vertex, std::uint16_t binding, float weight)
{
    int lightest = 0;
    for (int i = 1; i < 4; ++i) {
        lightest = vertex.weights[i] < vertex.weights[lightest] ? i : lightest;
    }
    if (weight > vertex.weights[lightest]) {
        vertex.weights[lightest] = weight;
        vertex.bindings[lightest] = binding;
    }
}

void bind_skin(const aiMesh& source, const PlacedNode& node, Palette& palette, Mesh& mesh)
{
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.weights = Vec4(0);
    }
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const std::uint16_t binding = palette.entry(*bone);
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
            add_influence(mesh.vertices.at(weight.mVertexId), binding, weight.mWeight);
        }
    }
    for (MeshVertex& vertex : mesh.vertices) {
        if (vertex.weights == Vec4(0)) {
            add_influence(vertex, palette.entry(node.joint, node.offset), 1);
        }
        vertex.weights /= glm::dot(vertex.weights, Vec4(1));
    }
}

Texture copy_embedded(const aiTexture& source)
{
    Texture texture;
    if (source.mHeight == 0) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(source.pcData);
        texture.encoded.assign(bytes, bytes + source.mWidth);
        return texture;
    }
    texture.width = source.mWidth;
    texture.height = source.mHeight;
    for (const aiTexel& texel : std::span(source.pcData, std::size_t{source.mWidth} * source.mHeight)) {
        texture.rgba.insert(texture.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    }
    return texture;
}

/// A model's textures, each held once.
class TextureList {
public:
    TextureList(const aiScene& scene, Model& model) : scene_(&scene), model_(&model) {}

    /// -1 if the material has no such texture.
    std::int32_t entry(const aiMaterial& material, aiTextureType use)
    {
        aiString name;
        if (material.GetTexture(use, 0, &name) != aiReturn_SUCCESS || name.length == 0) {
            return -1;
        }
        std::string file(text_of(name));
        const auto [found, is_new] = indices_.try_emplace(file, static_cast<std::int32_t>(model_->textures.size()));
        if (is_new) {
            const aiTexture* embedded = scene_->GetEmbeddedTexture(name.C_Str());
            Texture& texture =
                model_->textures.emplace_back(embedded != nullptr ? copy_embedded(*embedded) : Texture{});
            std::ranges::replace(file, '\\', '/');
            texture.file = file.starts_with('*') ? "" : std::move(file);
        }
        return found->second;
    }

private:
    const aiScene* scene_;
    Model* model_;
    std::map<std::string, std::int32_t> indices_;
};

Material convert_material(const aiMaterial& source, TextureList& textures)
{
    Material material;
    aiString name;
    aiColor4D base(1, 1, 1, 1);
    aiColor3D emissive(0, 0, 0);
    int two_sided = 0;
    source.Get(AI_MATKEY_NAME, name);
    source.Get(AI_MATKEY_COLOR_DIFFUSE, base);
    source.Get(AI_MATKEY_BASE_COLOR, base);
    source.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
    source.Get(AI_MATKEY_METALLIC_FACTOR, material.metallic);
    source.Get(AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
    source.Get(AI_MATKEY_TWOSIDED, two_sided);
    material.name = text_of(name);
    material.base_color = {base.r, base.g, base.b, base.a};
    material.emissive = {emissive.r, emissive.g, emissive.b};
    material.two_sided = two_sided != 0;
    material.base_color_texture = textures.entry(source, aiTextureType_BASE_COLOR);
    if (material.base_color_texture < 0) {
        material.base_color_texture = textures.entry(source, aiTextureType_DIFFUSE);
    }
    material.normal_texture = textures.entry(source, aiTextureType_NORMALS);
    return material;
}

} // namespace

void convert_meshes(const aiScene& scene, const std::vector<PlacedNode>& nodes, Model& model)
{
    Palette palette(model);
    for (const PlacedNode& node : nodes) {
        for (const unsigned index : std::span(node.node->mMeshes, node.node->mNumMeshes)) {
            const aiMesh& source = *scene.mMeshes[index];
            Mesh mesh = copy_surface(source, source.HasBones() ? Mat4(1) : node.offset);
            mesh.node = text_of(node.node->mName);
            if (source.HasBones()) {
                bind_skin(source, node, palette, mesh);
            } else if (!model.joints.empty()) {
                const std::uint16_t binding = palette.entry(node.joint, Mat4(1));
                for (MeshVertex& vertex : mesh.vertices) {
                    vertex.bindings[0] = binding;
                }
            }
            if (!mesh.indices.empty()) {
                model.meshes.push_back(std::move(mesh));
            }
        }
    }
}

void convert_materials(const aiScene& scene, Model& model)
{
    TextureList textures(scene, model);
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        model.materials.push_back(convert_material(*source, textures));
    }
}

} // namespace creator::importing
