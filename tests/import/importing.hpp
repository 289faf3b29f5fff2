#pragma once

#include "../animation/stage.hpp"
#include "support/files.hpp"

#include <creator/import.hpp>

namespace creator::testing {

inline std::shared_ptr<const Model> imported(const std::filesystem::path& file, const ImportOptions& options = {})
{
    Diagnostics diagnostics;
    std::shared_ptr<const Model> model = import_model(file, diagnostics, options);
    return model ? model : throw std::runtime_error(printed(diagnostics));
}

inline std::string refusal(const std::filesystem::path& file, const ImportOptions& options = {})
{
    Diagnostics diagnostics;
    EXPECT_EQ(import_model(file, diagnostics, options), nullptr);
    return printed(diagnostics);
}

inline Vec3 skinned(const MeshVertex& vertex, std::span<const Mat4> palette)
{
    Vec4 position(0);
    for (int i = 0; i < 4; ++i) {
        position += vertex.weights[i] * (palette[vertex.bindings[i]] * Vec4(vertex.position, 1));
    }
    return position;
}

/// The way that the front of a mesh's triangle faces.
inline Vec3 facing(const Mesh& mesh, std::size_t triangle, std::span<const Mat4> palette = {})
{
    const auto corner = [&](std::size_t i) {
        const MeshVertex& vertex = mesh.vertices.at(mesh.indices.at((3 * triangle) + i));
        return palette.empty() ? vertex.position : skinned(vertex, palette);
    };
    return glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
}

/// A model's first clip, played once up to that time.
struct Posed : Stage {
    Posed(std::shared_ptr<const Model> model, double seconds)
        : Stage(AnimatorSetup{.model = std::move(model), .clips = {{.looping = false}}})
    {
        step(seconds);
    }
};

/// Between a file's space and the runtime's.
inline Vec3 other_hand(const Vec3& point)
{
    return {point.x, point.y, -point.z};
}

inline Vec3 random_vector(Random& random, float low, float high)
{
    return {random.range(low, high), random.range(low, high), random.range(low, high)};
}

/// Uneven, and now and then a mirror.
inline Vec3 random_scale(Random& random)
{
    Vec3 scale = random_vector(random, 0.7F, 1.4F);
    scale[static_cast<int>(random.below(3))] *= random.below(3) == 0 ? -1 : 1;
    return scale;
}

template <class T>
std::string_view bytes_of(const T& value)
{
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

} // namespace creator::testing
