#pragma once

#include "bounds.hpp"
#include "model_catalog.hpp"
#include "texture_catalog.hpp"

#include <creator/motion.hpp>
#include <creator/overlay.hpp>
#include <creator/visuals.hpp>

#include <optional>
#include <span>
#include <vector>

namespace creator::player {

/// From sRGB. Alpha stays.
[[nodiscard]] Vec4 to_linear(Vec4 color);

/// One mesh at one place.
struct Drawing {
    EntityRef entity;
    const KnownModel* model = nullptr;
    std::uint32_t mesh = 0;
    /// What poses the mesh. Null for the rest pose.
    Animator* animator = nullptr;
    Mat4 matrix{1.0F};
    /// Linear.
    Vec4 color{1.0F};
    float glow = 0;
    float tile_size = 0;
    /// A shape's. A model's meshes have their own.
    const KnownTexture* texture = nullptr;
    /// Multiplies texture coordinates by x and y, and adds z and w.
    Vec4 tiling{1.0F, 1.0F, 0.0F, 0.0F};
    bool casts_shadow = true;
    bool two_sided = false;
    bool selected = false;
    /// In the world, in the rest pose.
    Bounds bounds;

    /// Allows for a pose that reaches out of the rest pose's bounds.
    [[nodiscard]] bool may_touch(const Frustum& frustum) const;
};

/// What there is to see in a world, as plain data: it needs no OpenGL.
class Scenery {
public:
    /// What it finds is valid until the world changes.
    void gather(World& world, EntityRef selected = {}, bool between_frames = false);

    [[nodiscard]] std::span<const Drawing> drawings() const { return drawings_; }
    /// The bones of markers.
    [[nodiscard]] std::span<const DebugLine> lines() const { return lines_; }
    [[nodiscard]] std::optional<Bounds> bounds(const World& world, EntityRef root) const;
    [[nodiscard]] EntityRef pick(const Ray& ray) const;
    /// Looks at everything from above and to one side.
    [[nodiscard]] View framing_view(const World& world) const;
    [[nodiscard]] ModelCatalog& catalog() { return catalog_; }
    /// The one that was gathered.
    [[nodiscard]] Moment& moment() { return moment_; }

private:
    void add(Drawing drawing);
    void add_shape(World& world, EntityRef entity, const Mat4& matrix, const Shape& shape);
    void add_renderer(World& world, EntityRef entity, const MeshRenderer& renderer);
    void add_bare_animator(World& world, Animator& animator);
    void add_meshes(const Drawing& common, const MeshRenderer& renderer);
    void add_marker(World& world, EntityRef entity, Animator* animator);
    void add_bones(World& world, Animator& animator);

    ModelCatalog catalog_;
    TextureCatalog textures_;
    Moment moment_;
    std::vector<Drawing> drawings_;
    std::vector<DebugLine> lines_;
};

} // namespace creator::player
