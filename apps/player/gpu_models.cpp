#include "gpu_models.hpp"

#include "gpu_textures.hpp"

#include <creator/project.hpp>
#include <creator/visuals.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <filesystem>

namespace creator::player {
namespace {

GpuMesh upload_mesh(const Mesh& mesh)
{
    GpuMesh gpu;
    gpu.index_count = static_cast<GLsizei>(mesh.indices.size());
    glBindVertexArray(gpu.vertex_array.id());
    gl::upload(GL_ARRAY_BUFFER, gpu.vertices, std::span(mesh.vertices), GL_STATIC_DRAW);
    gl::upload(GL_ELEMENT_ARRAY_BUFFER, gpu.indices, std::span(mesh.indices), GL_STATIC_DRAW);
    gl::float_attribute(0, 3, sizeof(MeshVertex), offsetof(MeshVertex, position));
    gl::float_attribute(1, 3, sizeof(MeshVertex), offsetof(MeshVertex, normal));
    gl::float_attribute(2, 2, sizeof(MeshVertex), offsetof(MeshVertex, uv));
    gl::float_attribute(3, 4, sizeof(MeshVertex), offsetof(MeshVertex, weights));
    glEnableVertexAttribArray(4);
    glVertexAttribIPointer(4, 4, GL_UNSIGNED_SHORT, sizeof(MeshVertex),
                           reinterpret_cast<const void*>(offsetof(MeshVertex, bindings)));
    return gpu;
}

/// Beside the model as it says, else anywhere in the project: models often name a folder of their author's.
std::filesystem::path find_image(World& world, const Model& model, const Texture& texture)
{
    const std::shared_ptr<Project> project = attached_project(world);
    if (!project) {
        return {};
    }
    Diagnostics outside;
    std::error_code ignored;
    if (auto file = project->resolve(model.file, texture.file, {}, outside);
        file && std::filesystem::is_regular_file(*file, ignored)) {
        return *file;
    }
    const auto matches = project->matches(texture_kind, std::filesystem::path(texture.file).filename().string());
    return matches.empty() ? std::filesystem::path() : matches.front().path;
}

std::optional<gl::Texture> upload_texture(World& world, const Model& model, const Texture& texture)
{
    if (!texture.rgba.empty() && texture.rgba.size() == std::size_t{4} * texture.width * texture.height) {
        return upload_pixels(texture.rgba.data(), glm::ivec2(texture.width, texture.height));
    }
    UploadedImage image{.problem = "the project has no such file",
                        .remedy = "put the image in the project, or embed it in the model"};
    if (!texture.encoded.empty()) {
        image = upload_image(texture.encoded);
    } else if (const std::filesystem::path file = find_image(world, model, texture); !file.empty()) {
        image = upload_image(file);
    }
    if (!image.texture) {
        world.report({Severity::Warning,
                      {model.file},
                      fmt::format("the texture '{}' is not shown: {}", texture.file, image.problem),
                      image.remedy});
    }
    return std::move(image.texture);
}

} // namespace

const GpuMesh& GpuModels::mesh(World& world, const KnownModel& model, std::uint32_t index)
{
    const auto [entry, added] = uploaded_.try_emplace(&model);
    Uploaded& uploaded = entry->second;
    if (added) {
        uploaded.source = model.weak_from_this();
        for (const Mesh& mesh : model.model->meshes) {
            uploaded.meshes.push_back(upload_mesh(mesh));
            uploaded.meshes.back().texture = texture_of(world, *model.model, mesh, uploaded);
        }
    }
    return uploaded.meshes[index];
}

void GpuModels::drop_forgotten()
{
    std::erase_if(uploaded_, [](const auto& entry) { return entry.second.source.expired(); });
}

GLuint GpuModels::texture_of(World& world, const Model& model, const Mesh& mesh, Uploaded& uploaded)
{
    const auto material = static_cast<std::size_t>(mesh.material);
    if (material >= model.materials.size()) {
        return 0;
    }
    const auto index = static_cast<std::size_t>(model.materials[material].base_color_texture);
    if (index >= model.textures.size()) {
        return 0;
    }
    const auto [entry, added] = uploaded.textures.try_emplace(index);
    if (added) {
        entry->second = upload_texture(world, model, model.textures[index]);
    }
    return entry->second ? entry->second->id() : 0;
}

} // namespace creator::player
