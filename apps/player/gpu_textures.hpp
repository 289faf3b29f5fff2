#pragma once

#include "gl.hpp"
#include "texture_catalog.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

namespace creator::player {

/// A texture, or why there is none.
struct UploadedImage {
    std::optional<gl::Texture> texture = {};
    std::string problem = {};
    std::string remedy = "save it as a PNG of at most 4096 pixels a side";
};

/// These give sRGB textures that repeat.
[[nodiscard]] gl::Texture upload_pixels(const std::uint8_t* rgba, glm::ivec2 size);
[[nodiscard]] UploadedImage upload_image(std::span<const std::uint8_t> encoded);
[[nodiscard]] UploadedImage upload_image(const std::filesystem::path& file);

/// The textures that a catalog knows.
class GpuTextures {
public:
    /// Uploads it on first use. One that is missing gives a stand-in, and so, with a warning, does a broken one.
    GLuint texture(World& world, const KnownTexture& known);
    /// Frees those that the catalog has let go of. Call it before `texture` in each frame.
    void drop_forgotten();

private:
    struct Uploaded {
        std::weak_ptr<const KnownTexture> source;
        gl::Texture texture;
    };

    std::unordered_map<const KnownTexture*, Uploaded> uploaded_;
};

} // namespace creator::player
