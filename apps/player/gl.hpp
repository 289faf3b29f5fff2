#pragma once

// Owners of OpenGL objects.

#include <creator/math.hpp>

#include <epoxy/gl.h>

#include <initializer_list>
#include <span>
#include <utility>

namespace creator::player::gl {

enum class Kind { Buffer, Texture, VertexArray, Framebuffer, Renderbuffer, Program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint id);

template <Kind kind>
class Object {
public:
    Object() : id_(create(kind)) {}
    ~Object() { destroy(kind, id_); }
    Object(Object&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Object& operator=(Object&& other) noexcept
    {
        std::swap(id_, other.id_);
        return *this;
    }

    [[nodiscard]] GLuint id() const { return id_; }

private:
    GLuint id_;
};

using Buffer = Object<Kind::Buffer>;
using Texture = Object<Kind::Texture>;
using VertexArray = Object<Kind::VertexArray>;
using Framebuffer = Object<Kind::Framebuffer>;
using Renderbuffer = Object<Kind::Renderbuffer>;

/// Binds the buffer and replaces its contents.
template <class T>
void upload(GLenum target, const Buffer& buffer, std::span<const T> data, GLenum usage)
{
    glBindBuffer(target, buffer.id());
    glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), usage);
}

/// An array that shaders read with texelFetch.
struct Table {
    Buffer buffer;
    Texture texture;

    /// Replaces its contents, and binds it to a texture unit.
    template <class T>
    void show(int unit, GLenum format, std::span<const T> data) const
    {
        upload(GL_TEXTURE_BUFFER, buffer, data, GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_BUFFER, texture.id());
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer.id());
        glActiveTexture(GL_TEXTURE0);
    }
};

/// Points an attribute at floats of the bound array buffer. A divisor of 1 advances it once an instance.
void float_attribute(GLuint location, GLint count, std::size_t stride, std::size_t offset, GLuint divisor = 0);

/// Binds the texture, and sets how it is sampled.
void bind_texture(const Texture& texture, GLint minify, GLint wrap);

class Program {
public:
    /// Each stage is given in pieces, after the version line. Throws std::runtime_error with the driver's log.
    Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment);

    void use() const { glUseProgram(program_.id()); }
    /// These need the program to be in use.
    void set(const char* name, int value) const;
    void set(const char* name, float value) const;
    void set(const char* name, const Vec2& value) const;
    void set(const char* name, const Vec3& value) const;
    void set(const char* name, const Mat4& value) const;

private:
    [[nodiscard]] GLint locate(const char* name) const { return glGetUniformLocation(program_.id(), name); }

    Object<Kind::Program> program_;
};

} // namespace creator::player::gl
