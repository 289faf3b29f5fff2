#include "import/gltf/document.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cmath>

namespace creator::importing::gltf {
namespace {

using tinygltf::Value;

/// Null if it is absent.
Value member_of(const Value& object, const std::string& name)
{
    return object.Has(name) ? object.Get(name) : Value();
}

Value extension_of(const tinygltf::ExtensionMap& extensions, const std::string& name)
{
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : Value();
}

float number_or(const Value& value, float absent)
{
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : absent;
}

int integer_or(const Value& value, int absent)
{
    return value.IsInt() ? value.GetNumberAsInt() : absent;
}

template <class Vector>
Vector vector_or(const Value& list, Vector absent)
{
    for (int axis = 0; list.IsArray() && axis < Vector::length(); ++axis) {
        absent[axis] = number_or(list.Get(axis), absent[axis]);
    }
    return absent;
}

/// `transform` is a KHR_texture_transform, or null.
UvSource uv_source(int set, const Value& transform)
{
    const Vec2 offset = vector_or(member_of(transform, "offset"), Vec2(0));
    const Vec2 scale = vector_or(member_of(transform, "scale"), Vec2(1));
    const float angle = number_or(member_of(transform, "rotation"), 0);
    return {integer_or(member_of(transform, "texCoord"), set),
            {Vec3(std::cos(angle), -std::sin(angle), 0) * scale.x, Vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
             Vec3(offset, 1)}};
}

} // namespace

std::vector<UvSource> add_materials(Document& document, SourceScene& scene)
{
    std::map<int, std::int32_t> texture_of_image;
    const auto texture = [&](int index) {
        const int image = index >= 0 ? document.model.textures[index].source : -1;
        if (image < 0) {
            return -1;
        }
        const auto [entry, is_new] = texture_of_image.try_emplace(image, scene.textures.size());
        if (is_new) {
            scene.textures.push_back(document.texture_of(document.images[image]));
        }
        return entry->second;
    };
    const std::string transform = "KHR_texture_transform";
    std::vector<UvSource> uv_sources;
    for (const tinygltf::Material& source : document.model.materials) {
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        const Value strength = extension_of(source.extensions, "KHR_materials_emissive_strength");
        const Value glossy = extension_of(source.extensions, "KHR_materials_pbrSpecularGlossiness");
        const Value diffuse = member_of(glossy, "diffuseTexture");
        Material material{
            .name = source.name,
            .base_color =
                vector_or(member_of(glossy, "diffuseFactor"), Vec4(glm::make_vec4(pbr.baseColorFactor.data()))),
            .emissive = Vec3(glm::make_vec3(source.emissiveFactor.data())) *
                        number_or(member_of(strength, "emissiveStrength"), 1),
            .metallic = static_cast<float>(pbr.metallicFactor),
            .roughness = static_cast<float>(pbr.roughnessFactor),
            .two_sided = source.doubleSided,
            .base_color_texture = texture(integer_or(member_of(diffuse, "index"), pbr.baseColorTexture.index)),
            .normal_texture = texture(source.normalTexture.index),
        };
        material.base_color.a = source.alphaMode == "OPAQUE" ? 1 : material.base_color.a;
        scene.materials.push_back(std::move(material));
        // A vertex has one pair of coordinates: those of the colour's texture, else of the normals'.
        if (diffuse.IsObject()) {
            uv_sources.push_back(uv_source(integer_or(member_of(diffuse, "texCoord"), 0),
                                           member_of(member_of(diffuse, "extensions"), transform)));
        } else if (const tinygltf::TextureInfo& base = pbr.baseColorTexture; base.index >= 0) {
            uv_sources.push_back(uv_source(base.texCoord, extension_of(base.extensions, transform)));
        } else {
            uv_sources.push_back(
                uv_source(source.normalTexture.texCoord, extension_of(source.normalTexture.extensions, transform)));
        }
    }
    scene.materials.push_back({.metallic = 1});
    uv_sources.emplace_back();
    return uv_sources;
}

} // namespace creator::importing::gltf
