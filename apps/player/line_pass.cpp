#include "line_pass.hpp"

#include "shaders.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace creator::player {

LinePass::LinePass() : program_({shaders::line_vertex}, {shaders::line_fragment})
{
    glBindVertexArray(vertex_array_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    gl::float_attribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
    gl::float_attribute(1, 4, sizeof(Vertex), offsetof(Vertex, color));
}

void LinePass::draw_grid(const View& view, const Mat4& to_clip)
{
    constexpr int half_count = 40;
    const float height = std::max(std::abs(view.position.y), 0.5F);
    const float step = std::max(1.0F, std::pow(10.0F, std::floor(std::log10(height / 2.5F))));
    // Just above the ground, so that a floor does not fight with it.
    const Vec3 center(std::round(view.position.x / step) * step, height / 1000,
                      std::round(view.position.z / step) * step);
    for (const int axis : {0, 2}) {
        Vec3 across(0.0F);
        Vec3 along(0.0F);
        across[axis] = step;
        along[2 - axis] = step * half_count;
        for (int i = -half_count; i <= half_count; ++i) {
            const Vec3 middle = center + (across * static_cast<float>(i));
            const bool major = std::fmod(std::round(middle[axis] / step), 10.0F) == 0;
            const float strength = (major ? 0.4F : 0.17F) * (1 - (static_cast<float>(std::abs(i)) / half_count));
            for (const Vec3 end : {middle - along, middle + along}) {
                vertices_.push_back({middle, {0.85F, 0.9F, 1.0F, strength}});
                vertices_.push_back({end, {0.85F, 0.9F, 1.0F, 0.0F}});
            }
        }
    }
    flush(to_clip, 0);
}

void LinePass::draw(std::initializer_list<std::span<const DebugLine>> lists, const Mat4& to_clip)
{
    for (const std::span<const DebugLine> lines : lists) {
        for (const DebugLine& line : lines) {
            vertices_.push_back({line.from, line.color});
            vertices_.push_back({line.to, line.color});
        }
    }
    flush(to_clip, 0.35F);
}

void LinePass::flush(const Mat4& to_clip, float hidden_opacity)
{
    if (vertices_.empty()) {
        return;
    }
    program_.use();
    program_.set("to_clip", to_clip);
    glBindVertexArray(vertex_array_.id());
    gl::upload<Vertex>(GL_ARRAY_BUFFER, buffer_, vertices_, GL_STREAM_DRAW);
    const auto draw_where = [&](GLenum depth_test, float opacity) {
        glDepthFunc(depth_test);
        program_.set("opacity", opacity);
        glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(vertices_.size()));
    };
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    if (hidden_opacity > 0) {
        draw_where(GL_GREATER, hidden_opacity);
    }
    draw_where(GL_LEQUAL, 1);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    vertices_.clear();
}

} // namespace creator::player
