#pragma once

#include "gl.hpp"

namespace creator::player {

/// A picture to draw into, with depth and, on request, several samples a pixel.
class Canvas {
public:
    /// Binds and clears it, at this size.
    void begin(glm::ivec2 size, bool antialias, Vec3 background);
    /// Puts what was drawn into `texture`, and binds the window again.
    void end();
    /// Copies `texture` to the window.
    void show() const;
    [[nodiscard]] GLuint texture() const { return texture_.id(); }

private:
    void allocate();

    gl::Texture texture_;
    gl::Renderbuffer color_;
    gl::Renderbuffer depth_;
    gl::Framebuffer drawn_;
    gl::Framebuffer resolved_;
    glm::ivec2 size_{0};
    bool antialias_ = false;
};

} // namespace creator::player
