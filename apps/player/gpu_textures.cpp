#include "gpu_textures.hpp"

#include <creator/visuals.hpp>

#include <fmt/format.h>
#include <stb_image.h>

#include <vector>

namespace creator::player {
namespace {

/// `measure` and `decode` are stb_image's functions, bound to a source.
template <class Measure, class Decode>
UploadedImage upload_decoded(Measure measure, Decode decode)
{
    GLint longest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &longest);
    glm::ivec2 size(0);
    if (measure(&size.x, &size.y) != 0 && (size.x > longest || size.y > longest)) {
        return {.problem = fmt::format("it is {} by {} pixels, and the graphics driver takes {} a side", size.x, size.y,
                                       longest)};
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(decode(&size.x, &size.y), stbi_image_free);
    if (!pixels) {
        return {.problem = "it is not a PNG, JPEG, TGA, BMP or HDR image"};
    }
    return {.texture = upload_pixels(pixels.get(), size)};
}

/// Pink and white squares, which show under any colour.
gl::Texture upload_stand_in()
{
    constexpr int side = 64;
    constexpr int square = 16;
    std::vector<std::uint8_t> pixels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const std::uint8_t green = ((x / square) + (y / square)) % 2 == 0 ? 0 : 255;
            pixels.insert(pixels.end(), {255, green, 255, 255});
        }
    }
    return upload_pixels(pixels.data(), glm::ivec2(side));
}

gl::Texture upload_or_stand_in(World& world, const TextureVersion* version)
{
    if (version == nullptr) {
        return upload_stand_in();
    }
    UploadedImage image = upload_image(version->file);
    if (image.texture) {
        return std::move(*image.texture);
    }
    world.report(
        {Severity::Warning, {version->file.string()}, "the texture is not shown: " + image.problem, image.remedy});
    return upload_stand_in();
}

} // namespace

gl::Texture upload_pixels(const std::uint8_t* rgba, glm::ivec2 size)
{
    gl::Texture texture;
    gl::bind_texture(texture, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

UploadedImage upload_image(std::span<const std::uint8_t> encoded)
{
    const auto length = static_cast<int>(encoded.size());
    return upload_decoded(
        [&](int* x, int* y) { return stbi_info_from_memory(encoded.data(), length, x, y, nullptr); },
        [&](int* x, int* y) { return stbi_load_from_memory(encoded.data(), length, x, y, nullptr, 4); });
}

UploadedImage upload_image(const std::filesystem::path& file)
{
    const std::string name = file.string();
    UploadedImage image = upload_decoded([&](int* x, int* y) { return stbi_info(name.c_str(), x, y, nullptr); },
                                         [&](int* x, int* y) { return stbi_load(name.c_str(), x, y, nullptr, 4); });
    if (!image.texture) {
        Diagnostics reasons;
        texture_kind.check_binary(file, reasons);
        for (const Diagnostic& reason : reasons) {
            image.problem = reason.cause;
            image.remedy = reason.remedy;
        }
    }
    return image;
}

GLuint GpuTextures::texture(World& world, const KnownTexture& known)
{
    const auto [entry, added] = uploaded_.try_emplace(&known);
    if (added) {
        entry->second = {known.weak_from_this(), upload_or_stand_in(world, known.version.get())};
    }
    return entry->second.texture.id();
}

void GpuTextures::drop_forgotten()
{
    std::erase_if(uploaded_, [](const auto& entry) { return entry.second.source.expired(); });
}

} // namespace creator::player
