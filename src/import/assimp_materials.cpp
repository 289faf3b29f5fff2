#include "import/assimp_materials.hpp"

#include <assimp/material.h>

#include <algorithm>
#include <span>

namespace creator::importing {
namespace {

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
    TextureList(const aiScene& scene, SourceScene& target) : scene_(&scene), target_(&target) {}

    /// -1 if the material has no such texture.
    std::int32_t entry(const aiMaterial& material, aiTextureType use)
    {
        aiString name;
        if (material.GetTexture(use, 0, &name) != aiReturn_SUCCESS || name.length == 0) {
            return -1;
        }
        std::string file = name.C_Str();
        const auto [found, is_new] = indices_.try_emplace(file, static_cast<std::int32_t>(target_->textures.size()));
        if (is_new) {
            const aiTexture* embedded = scene_->GetEmbeddedTexture(name.C_Str());
            Texture& texture =
                target_->textures.emplace_back(embedded != nullptr ? copy_embedded(*embedded) : Texture{});
            std::ranges::replace(file, '\\', '/');
            texture.file = file.starts_with('*') ? "" : std::move(file);
        }
        return found->second;
    }

private:
    const aiScene* scene_;
    SourceScene* target_;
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
    material.name = name.C_Str();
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

void convert_materials(const aiScene& scene, SourceScene& target)
{
    TextureList textures(scene, target);
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        target.materials.push_back(convert_material(*source, textures));
    }
}

} // namespace creator::importing
