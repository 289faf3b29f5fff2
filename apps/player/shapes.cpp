#include "shapes.hpp"

#include <cmath>
#include <numbers>
#include <vector>

namespace creator::player {
namespace {

constexpr std::uint32_t lathe_sides = 28;
constexpr int arcs_in_quarter = 6;

/// A point of an outline and its normal. X is away from the axis.
struct OutlinePoint {
    Vec2 position;
    Vec2 normal;
};

void add_quad(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d)
{
    mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
}

/// Spins an outline, given from top to bottom, around Y. A point that is repeated makes a sharp edge.
Mesh lathe(const std::vector<OutlinePoint>& outline)
{
    Mesh mesh;
    for (const auto& [position, normal] : outline) {
        for (std::uint32_t side = 0; side < lathe_sides; ++side) {
            const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / lathe_sides;
            const auto spin = [&](Vec2 flat) {
                return Vec3(flat.x * std::cos(angle), flat.y, flat.x * std::sin(angle));
            };
            mesh.vertices.push_back({.position = spin(position), .normal = glm::normalize(spin(normal))});
        }
    }
    for (std::uint32_t row = 0; row + 1 < outline.size(); ++row) {
        if (outline[row].position == outline[row + 1].position) {
            continue;
        }
        for (std::uint32_t side = 0; side < lathe_sides; ++side) {
            const std::uint32_t here = (row * lathe_sides) + side;
            const std::uint32_t next = (row * lathe_sides) + ((side + 1) % lathe_sides);
            add_quad(mesh, here, next, next + lathe_sides, here + lathe_sides);
        }
    }
    return mesh;
}

/// Two domes of the given height, at the top and bottom of the box.
Mesh rounded(float dome_height)
{
    std::vector<OutlinePoint> outline;
    for (const int half : {0, 1}) {
        const float base = half == 0 ? 0.5F - dome_height : dome_height - 0.5F;
        for (int arc = 0; arc <= arcs_in_quarter; ++arc) {
            const float angle = std::numbers::pi_v<float> / 2 * (half + (static_cast<float>(arc) / arcs_in_quarter));
            const Vec2 outward(std::sin(angle), std::cos(angle));
            const Vec2 radii(0.5F, dome_height);
            outline.push_back({(outward * radii) + Vec2(0.0F, base), outward / radii});
        }
    }
    return lathe(outline);
}

void add_face(Mesh& mesh, Vec3 center, Vec3 normal, Vec3 up)
{
    const Vec3 right = glm::cross(normal, up);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3 corner : {up - right, up + right, right - up, -up - right}) {
        mesh.vertices.push_back({.position = center + (corner / 2.0F), .normal = normal});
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
            up[(axis + 1) % 3] = 1;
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
        outline.push_back({corners[i], {-along.y, along.x}});
        outline.push_back({corners[i + 1], {-along.y, along.x}});
    }
    return lathe(outline);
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
