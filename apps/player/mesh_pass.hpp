#pragma once

#include "gl.hpp"
#include "gpu_models.hpp"
#include "gpu_textures.hpp"
#include "lighting.hpp"
#include "scenery.hpp"

#include <span>
#include <vector>

namespace creator::player {

/// Draws meshes, with one call for all instances of each that have the same texture.
class MeshPass {
public:
    MeshPass();

    /// Draws the casters into its shadow map, which it leaves bound.
    void draw_shadows(World& world, Scenery& scenery, const Lighting& lighting);
    /// Draws into the bound framebuffer, with the shadows drawn last.
    void draw(World& world, Scenery& scenery, const Lighting& lighting, const View& view, float aspect);

private:
    struct Instance {
        Mat4 matrix;
        Vec4 color;
        Vec4 extras;
        Vec4 tiling;
    };
    using Queue = std::span<const Drawing* const>;

    void set_lighting(const Lighting& lighting, const View& view, float aspect);
    void draw_queue(World& world, Moment& moment, const gl::Program& program);
    /// Draws from the front of `queue` as many as can share a call, and gives their number.
    std::size_t draw_batch(World& world, Moment& moment, const gl::Program& program, Queue queue);
    void upload_batch(const GpuMesh& mesh);

    gl::Program lit_;
    gl::Program depth_;
    gl::Texture shadow_map_;
    gl::Framebuffer shadow_target_;
    gl::Buffer instance_buffer_;
    gl::Table palette_table_;
    gl::Table lamp_table_;
    gl::Table cell_table_;
    /// The texels that a table may have.
    std::size_t table_capacity_ = 0;
    LightGrid light_grid_;
    GpuModels models_;
    GpuTextures textures_;
    std::vector<const Drawing*> queue_;
    std::vector<Instance> instances_;
    std::vector<Mat4> palettes_;
};

} // namespace creator::player
