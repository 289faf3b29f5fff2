#include <creator/behaviour.hpp>
#include <creator/visuals.hpp>

namespace creator {

// Keys that CreatorEngine writes keep its spelling, `m_intencity` included.
void register_visuals(World& world)
{
    register_component<Camera>(world, "CameraComponent")
        .field("m_pCamera.m_fov", &Camera::field_of_view)
        .field("m_pCamera.m_nearPlane", &Camera::near_plane)
        .field("m_pCamera.m_farPlane", &Camera::far_plane)
        .field("m_priority", &Camera::priority)
        .color("m_background", &Camera::background)
        .field("m_fogDistance", &Camera::fog_distance);

    register_component<Light>(world, "LightComponent")
        .choice("m_lightType", &Light::kind, {"Directional", "Point", "Spot"})
        .color("m_color", &Light::color)
        .field("m_intencity", &Light::intensity)
        .field("m_range", &Light::range)
        .field("m_spotLightAngle", &Light::spot_angle)
        .color("m_ambient", &Light::ambient);

    register_component<MeshRenderer>(world, "MeshRenderer")
        .field("m_model", &MeshRenderer::model)
        .field("m_Material.m_fileGuid", &MeshRenderer::material_model)
        .field("m_Mesh.m_name", &MeshRenderer::mesh)
        .color("m_Material.m_materialInfo.m_baseColor", &MeshRenderer::base_color)
        .color("m_tint", &MeshRenderer::tint)
        .field("m_shadowCast", &MeshRenderer::casts_shadow);

    register_component<Shape>(world, "ShapeRenderer")
        .choice("m_shape", &Shape::kind, {"Box", "Sphere", "Cylinder", "Capsule", "Cone", "Plane", "Ring"})
        .field("m_size", &Shape::size)
        .field("m_center", &Shape::center)
        .color("m_color", &Shape::color)
        .field("m_glow", &Shape::glow)
        .field("m_tileSize", &Shape::tile_size)
        .field("m_shadowCast", &Shape::casts_shadow)
        .field("m_texture", &Shape::texture)
        .asset("texture")
        .field("m_tiling", &Shape::tiling)
        .tooltip("How often the texture repeats, across and down")
        .field("m_textureOffset", &Shape::texture_offset);
}

} // namespace creator
