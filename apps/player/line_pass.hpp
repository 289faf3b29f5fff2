#pragma once

#include "gl.hpp"

#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <initializer_list>
#include <span>
#include <vector>

namespace creator::player {

/// Draws lines into the bound framebuffer, after its meshes.
class LinePass {
public:
    LinePass();

    /// A grid on the ground, as fine as suits the view's height.
    void draw_grid(const View& view, const Mat4& to_clip);
    /// The hidden parts of these lines show faintly.
    void draw(std::initializer_list<std::span<const DebugLine>> lists, const Mat4& to_clip);

private:
    struct Vertex {
        Vec3 position;
        Vec4 color;
    };

    void flush(const Mat4& to_clip, float hidden_opacity);

    gl::Program program_;
    gl::VertexArray vertex_array_;
    gl::Buffer buffer_;
    std::vector<Vertex> vertices_;
};

} // namespace creator::player
