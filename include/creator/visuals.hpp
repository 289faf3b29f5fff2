#pragma once

// Components that say what a scene looks like. They are data: a renderer finds them with `for_each`.
// Colours are sRGB with straight alpha.

#include <creator/handles.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace creator {

class World;
struct AssetKind;
struct Module;

/// Input, the overlay and textures. It leaves the camera, light and mesh records to the host: see `register_visuals`.
[[nodiscard]] Module presentation_module();
extern const AssetKind texture_kind;

/// `CameraComponent` in files. It looks along its entity's +Z.
struct Camera {
    /// Vertical, in degrees.
    float field_of_view = 60;
    float near_plane = 0.1F;
    float far_plane = 500;
    /// The active camera with the highest shows the game; among equals, the oldest.
    std::int32_t priority = 0;
    Vec4 background{0.56F, 0.69F, 0.82F, 1.0F};
    /// The distance at which things have all but faded into the background. 0 is no fog.
    float fog_distance = 0;
};

enum class LightKind : std::uint8_t { Directional, Point, Spot };

/// `LightComponent` in files. It shines along its entity's +Z.
struct Light {
    LightKind kind = LightKind::Directional;
    Vec4 color{1.0F};
    float intensity = 1;
    /// In metres, for point and spot lights.
    float range = 10;
    /// The whole cone, in degrees.
    float spot_angle = 30;
    /// For a directional light, what reaches its shadows.
    Vec4 ambient{0.52F, 0.56F, 0.64F, 1.0F};
};

/// Shows a model. Skinned meshes follow the animator of the entity or of its nearest ancestor that has one.
struct MeshRenderer {
    /// A file name, stem or GUID. If it is empty, `material_model` counts.
    std::string model;
    /// The model as CreatorEngine names it.
    std::string material_model;
    /// The name of one mesh. Empty shows them all, each where the model puts it.
    std::string mesh;
    /// Replaces the colour of the model's materials, unless its alpha is 0.
    Vec4 base_color{0.0F};
    /// Multiplies the colour.
    Vec4 tint{1.0F};
    bool casts_shadow = true;
};

/// Each fills a box of `Shape::size`. Round ones have their axis along Y, and a plane faces up.
enum class ShapeKind : std::uint8_t { Box, Sphere, Cylinder, Capsule, Cone, Plane, Ring };

/// `ShapeRenderer` in files: a solid that needs no model.
struct Shape {
    ShapeKind kind = ShapeKind::Box;
    Vec3 size{1.0F};
    /// In the entity's space.
    Vec3 center{0.0F};
    Vec4 color{0.8F, 0.8F, 0.8F, 1.0F};
    /// From 0, lit as usual, to 1, which shows its full colour in the dark.
    float glow = 0;
    /// The side in metres of one copy of its texture or, without one, of a pattern of tiles. 0 fits the texture to each
    /// face, or is plain.
    float tile_size = 0;
    bool casts_shadow = true;
    /// An image's file name, stem or GUID. `color` multiplies it.
    std::string texture = {};
    /// Multiplies the number of copies, across and down.
    Vec2 tiling{1.0F};
    /// Where in the texture a face starts, in copies.
    Vec2 texture_offset{0.0F};
};

/// Claims the four component types above. A host whose renderer has its own leaves this out.
void register_visuals(World& world);

struct Ray {
    Vec3 origin{0.0F};
    /// Of length 1.
    Vec3 direction{0.0F, 0.0F, 1.0F};
};

/// A camera at a place. Pixels count from the top left corner of a screen of the given size.
struct View {
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
    Camera camera;

    [[nodiscard]] Mat4 view_matrix() const;
    /// To OpenGL's clip space. `aspect` is width over height. Impossible lens values are brought into range.
    [[nodiscard]] Mat4 projection(float aspect) const;
    [[nodiscard]] Ray ray_through(Vec2 pixel, Vec2 screen_size) const;
    /// Empty for a point behind the camera.
    [[nodiscard]] std::optional<Vec2> to_screen(Vec3 point, Vec2 screen_size) const;
};

/// The entity whose camera shows the game, or null.
[[nodiscard]] EntityRef main_camera(World& world);
/// Empty unless the entity has a camera.
[[nodiscard]] std::optional<View> view_of(const World& world, EntityRef camera);

} // namespace creator
