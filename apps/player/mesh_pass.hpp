#pragma once

#include "gl.hpp"
#include "gpu_models.hpp"
#include "lighting.hpp"
#include "scenery.hpp"

#include <span>
#include <vector>

namespace creator::player {

/// Draws meshes, with one call for all instances of each.
class MeshPass {
public:
    MeshPass();

    /// Draws the casters into its shadow map, which it leaves bound.
    void draw_shadows(World& world, std::span<const Drawing> drawings, const Lighting& lighting);
    /// Draws into the bound framebuffer, with the shadows drawn last.
    void draw(World& world, std::span<const Drawing> drawings, const Lighting& lighting, const View& view,
              const Mat4& to_clip);

private:
    struct Instance {
        Mat4 matrix;
        Vec4 color;
        Vec4 extras;
    };
    using Queue = std::span<const Drawing* const>;

    void set_lighting(const Lighting& lighting, const View& view) const;
    void draw_queue(World& world, const gl::Program& program);
    /// Draws from the front of `queue` as many as can share a call, and gives their number.
    std::size_t draw_batch(World& world, const gl::Program& program, Queue queue);
    void upload_batch(const GpuMesh& mesh);

    gl::Program lit_;
    gl::Program depth_;
    gl::Texture shadow_map_;
    gl::Framebuffer shadow_target_;
    gl::Buffer instance_buffer_;
    gl::Buffer palette_buffer_;
    gl::Texture palette_texture_;
    std::size_t palette_capacity_ = 0;
    GpuModels models_;
    std::vector<const Drawing*> queue_;
    std::vector<Instance> instances_;
    std::vector<Mat4> palettes_;
};

} // namespace creator::player
