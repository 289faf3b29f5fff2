#pragma once

#include "gl.hpp"
#include "model_catalog.hpp"

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace creator::player {

/// Vertex attributes below this location are a mesh's, and the others an instance's.
inline constexpr GLuint first_instance_attribute = 5;

struct GpuMesh {
    gl::VertexArray vertex_array;
    gl::Buffer vertices;
    gl::Buffer indices;
    GLsizei index_count = 0;
    /// 0 if it has none.
    GLuint texture = 0;
};

/// The buffers and textures of the models that a catalog knows.
class GpuModels {
public:
    /// Uploads the model on first use. A texture that cannot be read is left out, with a warning.
    const GpuMesh& mesh(World& world, const KnownModel& model, std::uint32_t index);
    /// Frees those that the catalog has let go of. Call it before `mesh` in each frame.
    void drop_forgotten();

private:
    struct Uploaded {
        std::weak_ptr<const KnownModel> source;
        std::vector<GpuMesh> meshes;
        /// By index in the model. Empty for one that failed.
        std::unordered_map<std::size_t, std::optional<gl::Texture>> textures;
    };

    static GLuint texture_of(World& world, const Model& model, const Mesh& mesh, Uploaded& uploaded);

    std::unordered_map<const KnownModel*, Uploaded> uploaded_;
};

} // namespace creator::player
