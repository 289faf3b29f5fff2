#pragma once

#include <creator/model.hpp>

#include <fmt/format.h>

#include <map>
#include <stdexcept>

// What each format's reader gives: the file's nodes, still right-handed, with +Y up and counter-clockwise triangles.

namespace creator::importing {

/// Why a file cannot be imported.
struct Refusal : std::runtime_error {
    explicit Refusal(const std::string& cause, const char* what_to_do = "export it again as glTF 2.0 or FBX",
                     std::uint32_t at_line = 0)
        : std::runtime_error(cause), remedy(what_to_do), line(at_line)
    {
    }

    const char* remedy;
    std::uint32_t line;
};

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments)
{
    throw Refusal(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

/// Something in a file that the model leaves out, as the text of a warning.
struct Loss {
    std::string cause;
    std::string remedy;
};

/// Keeps a small file from growing into a huge model, as counts and instances let it.
class MemoryBudget {
public:
    void allow_for(std::size_t file_bytes) { left_ += std::uint64_t{64} * file_bytes; }

    /// Call before allocating.
    void spend(std::uint64_t count, std::uint64_t bytes_each)
    {
        if (count > left_ / bytes_each) {
            throw Refusal("it would take more memory than 256 MiB and 64 times the size of its files",
                          "split it, and place repeated meshes as entities");
        }
        left_ -= count * bytes_each;
    }

private:
    std::uint64_t left_ = std::uint64_t{256} << 20;
};

struct SourceNode {
    std::string name;
    /// An earlier node, or -1.
    std::int32_t parent = -1;
    Transform rest;
    /// `rest` as a matrix, and the shear that a file's own matrix may hold.
    Mat4 matrix{1.0F};
    bool has_mesh = false;
    /// A skin lists it.
    bool is_bone = false;
};

struct SourceMesh {
    /// Its vertices' bindings are indices into `bones`. A vertex without weights follows `node`.
    Mesh mesh;
    std::int32_t node = 0;
    /// Each `joint` is a node. Empty for a rigid mesh.
    std::vector<SkinBinding> bones;
};

struct SourceClip {
    std::string name;
    float length = 0;
    /// By node.
    std::map<std::int32_t, JointTrack> tracks;
};

struct SourceScene {
    /// In depth-first order.
    std::vector<SourceNode> nodes;
    std::vector<SourceMesh> meshes;
    std::vector<SourceClip> clips;
    std::vector<Material> materials;
    std::vector<Texture> textures;
    std::vector<Loss> losses;
    float metres_per_unit = 1;

    void lose_morph_keys(const std::string& clip)
    {
        losses.push_back(
            {"clip '" + clip + "' animates morph targets, which are not played", "move the mesh with joints instead"});
    }
};

struct Import {
    Model model;
    std::vector<Loss> losses;
};

/// Chooses the skeleton, binds the meshes to it, and makes everything left-handed.
[[nodiscard]] Import assemble(SourceScene scene);

} // namespace creator::importing
