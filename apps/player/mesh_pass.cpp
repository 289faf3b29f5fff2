#include "mesh_pass.hpp"

#include "shaders.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>

namespace creator::player {
namespace {

enum TextureUnit : int { color_unit, shadow_unit, palette_unit, lamp_unit, cell_unit };

/// An index into the palettes travels as a float, which counts exactly this far.
constexpr std::size_t most_palette_texels = std::size_t{1} << 24;

auto batch_key(const Drawing* drawing)
{
    return std::tuple(reinterpret_cast<std::uintptr_t>(drawing->model), drawing->mesh, drawing->two_sided,
                      reinterpret_cast<std::uintptr_t>(drawing->texture));
}

bool is_opaque(const Drawing* drawing)
{
    return drawing->color.a >= 1;
}

void bind_unit(TextureUnit unit, GLenum target, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glActiveTexture(GL_TEXTURE0);
}

} // namespace

MeshPass::MeshPass()
    : lit_({shaders::mesh_vertex}, {shaders::lighting, shaders::mesh_fragment}),
      depth_({shaders::mesh_vertex}, {shaders::depth_fragment})
{
    // What lies outside the shadow map is lit.
    const std::array far_away = {1.0F, 1.0F, 1.0F, 1.0F};
    gl::bind_texture(shadow_map_, GL_LINEAR, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, far_away.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadow_map_size, shadow_map_size, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_.id(), 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);

    GLint texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
    table_capacity_ = std::min(static_cast<std::size_t>(texels), most_palette_texels);

    depth_.use();
    depth_.set("palettes", palette_unit);
    depth_.set("color_map", color_unit);
    lit_.use();
    lit_.set("palettes", palette_unit);
    lit_.set("shadow_map", shadow_unit);
    lit_.set("color_map", color_unit);
    lit_.set("lamps", lamp_unit);
    lit_.set("cell_table", cell_unit);
    lit_.set("cells", Vec3(LightGrid::cells));
}

void MeshPass::draw_shadows(World& world, Scenery& scenery, const Lighting& lighting)
{
    models_.drop_forgotten();
    textures_.drop_forgotten();
    const Frustum lit_space(lighting.shadow_matrix);
    queue_.clear();
    for (const Drawing& drawing : scenery.drawings()) {
        if (drawing.casts_shadow && is_opaque(&drawing) && drawing.may_touch(lit_space)) {
            queue_.push_back(&drawing);
        }
    }
    std::ranges::sort(queue_, {}, batch_key);

    bind_unit(shadow_unit, GL_TEXTURE_2D, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_.id());
    glViewport(0, 0, shadow_map_size, shadow_map_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    depth_.use();
    depth_.set("to_clip", lighting.shadow_matrix);
    // Casters between the sun and the map are flattened onto it.
    glEnable(GL_DEPTH_CLAMP);
    draw_queue(world, scenery.moment(), depth_);
    glDisable(GL_DEPTH_CLAMP);
}

void MeshPass::draw(World& world, Scenery& scenery, const Lighting& lighting, const View& view, float aspect)
{
    const Mat4 to_clip = view.projection(aspect) * view.view_matrix();
    const Frustum seen(to_clip);
    const auto queue_those = [&](bool opaque) {
        queue_.clear();
        for (const Drawing& drawing : scenery.drawings()) {
            if (is_opaque(&drawing) == opaque && drawing.may_touch(seen)) {
                queue_.push_back(&drawing);
            }
        }
    };
    const auto distance = [&](const Drawing* drawing) {
        return glm::distance(drawing->bounds.center(), view.position);
    };

    lit_.use();
    lit_.set("to_clip", to_clip);
    set_lighting(lighting, view, aspect);
    bind_unit(shadow_unit, GL_TEXTURE_2D, shadow_map_.id());

    queue_those(true);
    // The address keeps the order of creation within a batch, so that faces which coincide do not flicker.
    std::ranges::sort(queue_, {}, [](const Drawing* drawing) { return std::pair(batch_key(drawing), drawing); });
    draw_queue(world, scenery.moment(), lit_);

    queue_those(false);
    std::ranges::sort(queue_, std::ranges::greater(), distance);
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_queue(world, scenery.moment(), lit_);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void MeshPass::set_lighting(const Lighting& lighting, const View& view, float aspect)
{
    light_grid_.build(lighting.lamps, view, aspect, std::min(table_capacity_, LightGrid::usual_capacity));
    lamp_table_.show(lamp_unit, GL_RGBA32F, light_grid_.lamps());
    cell_table_.show(cell_unit, GL_R32UI, light_grid_.table());
    lit_.set("has_lamps", light_grid_.lamps().empty() ? 0 : 1);
    lit_.set("slicing", light_grid_.slicing());
    lit_.set("sun_direction", lighting.sun_direction);
    lit_.set("sun_color", lighting.sun_color);
    lit_.set("ambient", lighting.ambient);
    lit_.set("shadow_matrix", lighting.shadow_matrix);
    lit_.set("shadow_texel", lighting.shadow_texel);
    lit_.set("eye", view.position);
    lit_.set("background", Vec3(view.camera.background));
    lit_.set("fog_density", view.camera.fog_distance > 0 ? 1 / view.camera.fog_distance : 0.0F);
}

void MeshPass::draw_queue(World& world, Moment& moment, const gl::Program& program)
{
    for (Queue rest = queue_; !rest.empty();) {
        rest = rest.subspan(draw_batch(world, moment, program, rest));
    }
    glDisable(GL_CULL_FACE);
}

std::size_t MeshPass::draw_batch(World& world, Moment& moment, const gl::Program& program, Queue queue)
{
    const Drawing& first = *queue.front();
    const std::vector<Mat4>& rest_palette = first.model->rest_palette;
    instances_.clear();
    palettes_ = rest_palette;
    for (const Drawing* drawing : queue) {
        const bool full = !instances_.empty() && palettes_.size() + rest_palette.size() > table_capacity_ / 4;
        if (full || batch_key(drawing) != batch_key(&first)) {
            break;
        }
        float palette = rest_palette.empty() ? -1.0F : 0.0F;
        if (drawing->animator != nullptr && !rest_palette.empty()) {
            palette = static_cast<float>(palettes_.size());
            const std::span<const Mat4> pose = moment.skinning_matrices(*drawing->animator);
            palettes_.insert(palettes_.end(), pose.begin(), pose.end());
        }
        const Vec4 extras(drawing->glow, drawing->tile_size, drawing->selected ? 1.0F : 0.0F, palette);
        instances_.push_back({drawing->matrix, drawing->color, extras, drawing->tiling});
    }

    const GpuMesh& mesh = models_.mesh(world, *first.model, first.mesh);
    upload_batch(mesh);
    const GLuint texture = first.texture != nullptr ? textures_.texture(world, *first.texture) : mesh.texture;
    bind_unit(color_unit, GL_TEXTURE_2D, texture);
    program.set("has_texture", texture != 0 ? 1 : 0);
    (first.two_sided ? glDisable : glEnable)(GL_CULL_FACE);
    glDrawElementsInstanced(GL_TRIANGLES, mesh.index_count, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances_.size()));
    return instances_.size();
}

void MeshPass::upload_batch(const GpuMesh& mesh)
{
    if (!palettes_.empty()) {
        palette_table_.show<Mat4>(palette_unit, GL_RGBA32F, palettes_);
    }
    glBindVertexArray(mesh.vertex_array.id());
    gl::upload<Instance>(GL_ARRAY_BUFFER, instance_buffer_, instances_, GL_STREAM_DRAW);
    for (GLuint column = 0; column < sizeof(Instance) / sizeof(Vec4); ++column) {
        gl::float_attribute(first_instance_attribute + column, 4, sizeof(Instance), column * sizeof(Vec4), 1);
    }
}

} // namespace creator::player
