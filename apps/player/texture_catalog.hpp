#pragma once

#include <creator/project.hpp>
#include <creator/world.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace creator::player {

/// One saved version of an image file. The project makes a new one when the file changes.
struct TextureVersion {
    std::filesystem::path file;
};

/// A texture that shapes show. It is replaced when its file is saved.
struct KnownTexture : std::enable_shared_from_this<KnownTexture> {
    /// Null if the project has no such texture, which then shows as a stand-in.
    std::shared_ptr<const TextureVersion> version;
};

/// Finds the textures that shapes name, and lets go of those that have not been asked for in a while.
class TextureCatalog {
public:
    /// Starts a round of look-ups, whose results last until the next.
    void begin(World& world);
    /// Null if the reference is empty. One that names no file warns once.
    const KnownTexture* texture_of(World& world, EntityRef entity, const std::string& reference);

private:
    struct Entry {
        std::shared_ptr<KnownTexture> texture;
        std::uint64_t round = 0;
    };

    std::shared_ptr<const TextureVersion> find(World& world, EntityRef entity, const std::string& reference);

    std::unordered_map<std::string, Entry> by_reference_;
    std::unordered_set<std::string> reported_;
    std::shared_ptr<Project> project_;
    std::uint64_t round_ = 0;
};

} // namespace creator::player
