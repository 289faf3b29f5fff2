#include "canvas.hpp"

namespace creator::player {
namespace {

void copy_pixels(GLuint from, GLuint to, glm::ivec2 size)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

} // namespace

void Canvas::begin(glm::ivec2 size, bool antialias, Vec3 background)
{
    if (size != size_ || antialias != antialias_) {
        size_ = size;
        antialias_ = antialias;
        allocate();
    }
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
    glViewport(0, 0, size_.x, size_.y);
    glClearColor(background.r, background.g, background.b, 1.0F);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Canvas::end()
{
    copy_pixels(drawn_.id(), resolved_.id(), size_);
}

void Canvas::show() const
{
    copy_pixels(resolved_.id(), 0, size_);
}

void Canvas::allocate()
{
    // OpenGL 3.3 promises four samples.
    const GLsizei samples = antialias_ ? 4 : 0;
    const auto attach = [&](const gl::Renderbuffer& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size_.x, size_.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    };
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
    attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);

    gl::bind_texture(texture_, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.id(), 0);
}

} // namespace creator::player
