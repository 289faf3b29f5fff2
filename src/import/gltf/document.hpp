#pragma once

#include "import/gltf/parser.hpp"
#include "import/gltf/reader.hpp"

#include <list>

namespace creator::importing::gltf {

/// A parsed file, in which every index is in range or -1 for none, and every buffer view lies within its buffer.
/// Buffers and images are kept from tinygltf, so that it opens no file and decodes no image.
class Document {
public:
    struct Image {
        std::string uri;
        int view = -1;
    };

    /// `bytes` must outlive it.
    Document(std::string_view bytes, const PartReader& read_part);

    [[nodiscard]] std::string_view view_bytes(int view) const;
    [[nodiscard]] Texture texture_of(const Image& image);
    /// An accessor's components in a row. `type` is the TINYGLTF_TYPE that `use` calls for. Each is finite, but
    /// for normals.
    [[nodiscard]] std::vector<float> floats(int accessor, int type, std::string_view use);
    [[nodiscard]] std::vector<std::uint32_t> integers(int accessor, int type, std::string_view use);

    tinygltf::Model model;
    std::vector<Image> images;
    MemoryBudget budget;
    std::vector<Loss> losses;

private:
    std::string_view load_buffer(const std::string& uri, std::size_t size, const PartReader& read_part);

    std::vector<std::string_view> buffers_;
    std::list<std::string> loaded_;
    std::map<std::string, std::string_view> parts_;
};

/// For each of the file's nodes, its place in the scene's, or -1.
using NodePlaces = std::vector<std::int32_t>;

/// Where a material's textures find their coordinates.
struct UvSource {
    int set = 0;
    glm::mat3 transform{1.0F};
};

/// Ends with the default material. Gives each material's coordinates.
std::vector<UvSource> add_materials(Document& document, SourceScene& scene);
void add_meshes(Document& document, int node, const NodePlaces& places, const std::vector<UvSource>& uv_sources,
                SourceScene& scene);
void add_clips(Document& document, const NodePlaces& places, SourceScene& scene);

/// From x, y, z and w. Not finite if all are zero.
template <class Number>
[[nodiscard]] Quat unit_rotation(const Number* xyzw)
{
    const glm::dquat rotation(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
    return Quat(rotation * (1 / glm::length(rotation)));
}

} // namespace creator::importing::gltf
