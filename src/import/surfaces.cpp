#include "import/surfaces.hpp"

#include <cmath>
#include <limits>
#include <string_view>
#include <unordered_map>

namespace creator::importing {
namespace {

Vec3 unit_or_up(const Vec3& normal)
{
    const glm::dvec3 wide(normal);
    // Adding zero turns -0 into 0, so that equal normals have equal bytes.
    return std::isnormal(glm::length(wide)) ? Vec3(glm::normalize(wide)) + 0.0F : Vec3(0, 1, 0);
}

} // namespace

Influences::Influences(Mesh& mesh) : mesh_(&mesh), totals_(mesh.vertices.size())
{
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.weights = Vec4(0);
    }
}

void Influences::add(std::size_t vertex, std::size_t bone, float weight)
{
    if (bone > std::numeric_limits<std::uint16_t>::max()) {
        refuse("its skins have more than 65,536 bones");
    }
    if (!(weight > 0)) {
        return;
    }
    MeshVertex& target = mesh_->vertices.at(vertex);
    totals_[vertex] += weight;
    int lightest = 0;
    for (int slot = 0; slot < 4; ++slot) {
        if (target.bindings[slot] == bone && target.weights[slot] > 0) {
            target.weights[slot] += weight;
            return;
        }
        lightest = target.weights[slot] < target.weights[lightest] ? slot : lightest;
    }
    if (weight > target.weights[lightest]) {
        target.weights[lightest] = weight;
        target.bindings[lightest] = static_cast<std::uint16_t>(bone);
    }
}

void Influences::finish(std::vector<Loss>& losses)
{
    float least_kept = 1;
    for (std::size_t index = 0; index < totals_.size(); ++index) {
        if (!std::isfinite(totals_[index])) {
            refuse("mesh '{}' has weights that are too large", mesh_->name);
        }
        Vec4& weights = mesh_->vertices[index].weights;
        if (const float kept = glm::dot(weights, Vec4(1)); kept > 0) {
            weights /= kept;
            least_kept = std::min(least_kept, kept / totals_[index]);
        }
    }
    if (least_kept < 0.9F) {
        losses.push_back({fmt::format("mesh '{}' has vertices with more than four bones, and up to {:.0f}% of their "
                                      "weight goes to the heaviest four",
                                      mesh_->name, 100 * (1 - least_kept)),
                          "limit each vertex to four bones when you export it"});
    }
}

void transform_vertices(Mesh& mesh, const Mat4& matrix)
{
    // The cofactors turn normals as the inverse transpose does, and exist for a flattening matrix too.
    const glm::mat3 axes(matrix);
    const glm::mat3 for_normals =
        glm::mat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])) *
        (glm::determinant(axes) < 0 ? -1.0F : 1.0F);
    for (MeshVertex& vertex : mesh.vertices) {
        vertex.position = matrix * Vec4(vertex.position, 1);
        vertex.normal = unit_or_up(for_normals * vertex.normal);
    }
}

void weld(Mesh& mesh)
{
    static_assert(sizeof(MeshVertex) == 56, "padding would be compared");
    std::unordered_map<std::string_view, std::uint32_t> places;
    std::vector<MeshVertex> distinct;
    for (std::uint32_t& index : mesh.indices) {
        const MeshVertex& vertex = mesh.vertices[index];
        const auto [place, is_new] = places.try_emplace({reinterpret_cast<const char*>(&vertex), sizeof vertex},
                                                        static_cast<std::uint32_t>(distinct.size()));
        if (is_new) {
            distinct.push_back(vertex);
        }
        index = place->second;
    }
    mesh.vertices = std::move(distinct);
}

void give_flat_normals(Mesh& mesh)
{
    std::vector<MeshVertex> corners;
    corners.reserve(mesh.indices.size());
    for (std::uint32_t& index : mesh.indices) {
        corners.push_back(mesh.vertices[index]);
        index = static_cast<std::uint32_t>(corners.size() - 1);
    }
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        const Vec3 origin = corners[first].position;
        corners[first].normal = corners[first + 1].normal = corners[first + 2].normal =
            unit_or_up(glm::cross(corners[first + 1].position - origin, corners[first + 2].position - origin));
    }
    mesh.vertices = std::move(corners);
    weld(mesh);
}

} // namespace creator::importing
