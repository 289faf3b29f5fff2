#include "gl.hpp"

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace creator::player::gl {
namespace {

[[noreturn]] void refuse_shader(const char* log)
{
    throw std::runtime_error(std::string("the OpenGL driver refused a shader: ") + log);
}

void attach_stage(GLuint program, GLenum stage, std::initializer_list<const char*> pieces)
{
    std::vector<const char*> source = {"#version 330 core\n"};
    source.insert(source.end(), pieces);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(source.size()), source.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    // It lives on until the program goes.
    glDeleteShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        refuse_shader(log.data());
    }
}

} // namespace

GLuint create(Kind kind)
{
    GLuint id = 0;
    switch (kind) {
    case Kind::Buffer:
        glGenBuffers(1, &id);
        break;
    case Kind::Texture:
        glGenTextures(1, &id);
        break;
    case Kind::VertexArray:
        glGenVertexArrays(1, &id);
        break;
    case Kind::Framebuffer:
        glGenFramebuffers(1, &id);
        break;
    case Kind::Renderbuffer:
        glGenRenderbuffers(1, &id);
        break;
    case Kind::Program:
        id = glCreateProgram();
        break;
    }
    return id;
}

void destroy(Kind kind, GLuint id)
{
    switch (kind) {
    case Kind::Buffer:
        glDeleteBuffers(1, &id);
        break;
    case Kind::Texture:
        glDeleteTextures(1, &id);
        break;
    case Kind::VertexArray:
        glDeleteVertexArrays(1, &id);
        break;
    case Kind::Framebuffer:
        glDeleteFramebuffers(1, &id);
        break;
    case Kind::Renderbuffer:
        glDeleteRenderbuffers(1, &id);
        break;
    case Kind::Program:
        glDeleteProgram(id);
        break;
    }
}

void float_attribute(GLuint location, GLint count, std::size_t stride, std::size_t offset, GLuint divisor)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          reinterpret_cast<const void*>(offset));
    glVertexAttribDivisor(location, divisor);
}

void bind_texture(const Texture& texture, GLint minify, GLint wrap)
{
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, minify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

Program::Program(std::initializer_list<const char*> vertex, std::initializer_list<const char*> fragment)
{
    attach_stage(program_.id(), GL_VERTEX_SHADER, vertex);
    attach_stage(program_.id(), GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program_.id());
    GLint linked = GL_FALSE;
    glGetProgramiv(program_.id(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(program_.id(), log.size(), nullptr, log.data());
        refuse_shader(log.data());
    }
}

void Program::set(const char* name, int value) const
{
    glUniform1i(locate(name), value);
}

void Program::set(const char* name, float value) const
{
    glUniform1f(locate(name), value);
}

void Program::set(const char* name, const Vec2& value) const
{
    glUniform2f(locate(name), value.x, value.y);
}

void Program::set(const char* name, const Vec3& value) const
{
    glUniform3f(locate(name), value.x, value.y, value.z);
}

void Program::set(const char* name, const Mat4& value) const
{
    glUniformMatrix4fv(locate(name), 1, GL_FALSE, &value[0].x);
}

} // namespace creator::player::gl
