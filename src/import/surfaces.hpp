#pragma once

#include "import/source_scene.hpp"

namespace creator::importing {

/// Gathers the bones of a mesh's vertices, of which each keeps its four heaviest.
class Influences {
public:
    explicit Influences(Mesh& mesh);

    void add(std::size_t vertex, std::size_t bone, float weight);
    /// Makes each vertex's weights sum to 1, unless it has none. Adds a loss if the bones left out would show.
    void finish(std::vector<Loss>& losses);

private:
    Mesh* mesh_;
    std::vector<float> totals_;
};

/// Moves the vertices and their normals. The triangles keep their order.
void transform_vertices(Mesh& mesh, const Mat4& matrix);
/// Joins the vertices that are the same in everything, bones included.
void weld(Mesh& mesh);
void give_flat_normals(Mesh& mesh);

} // namespace creator::importing
