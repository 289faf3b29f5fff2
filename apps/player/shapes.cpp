#include "shapes.hpp"

#include <cmath>
#include <numbers>
#include <optional>
#include <vector>

namespace creator::player {
namespace {

constexpr std::uint32_t lathe_sides = 28;
constexpr int arcs_in_quarter = 6;

/// A point of an outline and its normal. X is away from the axis.
struct OutlinePoint {
    Vec2 position;
    Vec2 normal;
    /// How far down the texture it is. Empty on a level face.
    std::optional<float> down;
};

constexpr Vec4 level_lengths{1.0F, 0.0F, 0.0F, 1.0F};

void add_quad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d)
{
    mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
}

/// Spins an outline, given from top to bottom, around Y. A point that is repeated makes a sharp edge.
/// `slant` is the length of the textured outline over the shape's height.
Mesh lathe(const std::vector<OutlinePoint>& outline, float slant)
{
    constexpr float quarter = std::numbers::pi_v<float> / 2;
    // The seam, at the back, has its vertices twice.
    constexpr std::uint32_t columns = lathe_sides + 1;
    Mesh mesh;
    for (const OutlinePoint& point : outline) {
        for (std::uint32_t side = 0; side < columns; ++side) {
            const float angle = quarter * (1 + (4 * static_cast<float>(side % lathe_sides) / lathe_sides));
            const auto spin = [&](Vec2 flat) {
                return Vec3(flat.x * std::cos(angle), flat.y, flat.x * std::sin(angle));
            };
            const float around = static_cast<float>(side) / lathe_sides;
            const Vec3 position = spin(point.position);
            const Vec2 level(0.5F + (point.normal.y > 0 ? position.x : -position.x), 0.5F - position.z);
            mesh.vertices.push_back(
                {.position = position,
                 .normal = glm::normalize(spin(point.normal)),
                 .uv = point.down ? Vec2(point.normal.x < -0.5F ? 1 - around : around, *point.down) : level,
                 .weights = point.down ? Vec4(quarter, quarter, slant, 0.0F) : level_lengths});
        }
    }
    for (std::uint32_t row = 0; row + 1 < outline.size(); ++row) {
        if (outline[row].position == outline[row + 1].position) {
            continue;
        }
        for (std::uint32_t side = 0; side < lathe_sides; ++side) {
            const std::uint32_t here = (row * columns) + side;
            add_quad(mesh, here, here + 1, here + 1 + columns, here + columns);
        }
    }
    return mesh;
}

/// Two domes of the given height, at the top and bottom of the box.
Mesh rounded(float dome_height)
{
    // Lengths are over the shape's height, at the proportions that make its domes round.
    const float middle = 1 - (2 * dome_height);
    const float slant = (std::numbers::pi_v<float> * dome_height) + middle;
    std::vector<OutlinePoint> outline;
    for (const int half : {0, 1}) {
        const float base = half == 0 ? 0.5F - dome_height : dome_height - 0.5F;
        for (int arc = 0; arc <= arcs_in_quarter; ++arc) {
            const float angle = std::numbers::pi_v<float> / 2 * (half + (static_cast<float>(arc) / arcs_in_quarter));
            const Vec2 outward(std::sin(angle), std::cos(angle));
            const Vec2 radii(0.5F, dome_height);
            const float down = ((angle * dome_height) + (half == 0 ? 0 : middle)) / slant;
            outline.push_back({(outward * radii) + Vec2(0.0F, base), outward / radii, down});
        }
    }
    return lathe(outline, slant);
}

void add_face(Mesh& mesh, Vec3 center, Vec3 normal, Vec3 up)
{
    const Vec3 right = glm::cross(normal, up);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const Vec4 lengths = glm::abs(Vec4(right.x, right.z, up.y, up.z));
    for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
        const Vec3 position = center + (right * (uv.x - 0.5F)) + (up * (0.5F - uv.y));
        mesh.vertices.push_back({.position = position, .normal = normal, .uv = uv, .weights = lengths});
    }
    add_quad(mesh, first, first + 1, first + 2, first + 3);
}

Mesh box_mesh()
{
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float sign : {1.0F, -1.0F}) {
            Vec3 normal(0.0F);
            Vec3 up(0.0F);
            normal[axis] = sign;
            up[axis == 1 ? 2 : 1] = 1;
            add_face(mesh, normal / 2.0F, normal, up);
        }
    }
    return mesh;
}

Mesh plane_mesh()
{
    Mesh mesh;
    add_face(mesh, Vec3(0.0F), {0, 1, 0}, {0, 0, 1});
    return mesh;
}

/// Straight sides through the corners, each with its own normal.
Mesh faceted(const std::vector<Vec2>& corners)
{
    std::vector<OutlinePoint> outline;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        const Vec2 along = corners[i + 1] - corners[i];
        for (const Vec2 corner : {corners[i], corners[i + 1]}) {
            const auto down = along.y != 0 ? std::optional(0.5F - corner.y) : std::nullopt;
            outline.push_back({corner, {-along.y, along.x}, down});
        }
    }
    return lathe(outline, 1);
}

} // namespace

Model make_shapes()
{
    constexpr float hole = 0.45F;
    Model shapes;
    shapes.meshes = {
        box_mesh(),
        rounded(0.5F),
        faceted({{0, 0.5F}, {0.5F, 0.5F}, {0.5F, -0.5F}, {0, -0.5F}}),
        rounded(0.25F),
        faceted({{0, 0.5F}, {0.5F, -0.5F}, {0, -0.5F}}),
        plane_mesh(),
        faceted({{hole, 0.5F}, {0.5F, 0.5F}, {0.5F, -0.5F}, {hole, -0.5F}, {hole, 0.5F}}),
    };
    return shapes;
}

} // namespace creator::player
