#include "lighting.hpp"

#include <creator/behaviour.hpp>

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>
#include <cmath>

namespace creator::player {
namespace {

/// Files made for a renderer with automatic exposure hold intensities that would leave only white.
constexpr float brightest_sun = 1.6F;
constexpr float least_shadow_reach = 45;
constexpr float longest_range = 1e9F;

struct ShadowSphere {
    Vec3 center;
    float radius;
};

/// Around the shadow casters, or around the near part of the view if that is smaller.
ShadowSphere shadow_sphere(const View& view, float aspect, std::span<const Drawing> drawings)
{
    std::optional<Bounds> casters;
    float nearest = INFINITY;
    for (const Drawing& drawing : drawings) {
        if (drawing.casts_shadow) {
            enclose(casters, drawing.bounds);
            nearest = std::min(nearest, glm::distance(view.position, drawing.bounds.center()));
        }
    }
    if (!casters) {
        return {view.position, 1};
    }
    const float reach = std::max(least_shadow_reach, nearest * 3);
    const Vec3 center = view.position + (view.rotation * Vec3(0.0F, 0.0F, reach * 0.6F));
    const Vec3 corner = view.position + (view.ray_through(Vec2(0.0F), {aspect, 1.0F}).direction * reach);
    const ShadowSphere seen{center, std::max(reach * 0.6F, glm::distance(center, corner))};
    const ShadowSphere cast{casters->center(), std::max(casters->radius() * 1.3F, 1.0F)};
    return cast.radius < seen.radius ? cast : seen;
}

/// The map's size changes in steps and it moves by whole texels, so that the edges of shadows do not crawl.
void fit_shadow_map(Lighting& lighting, const ShadowSphere& sphere)
{
    const float radius = std::exp2(std::ceil(std::log2(sphere.radius) * 3) / 3);
    const bool upright = std::abs(lighting.sun_direction.y) > 0.99F;
    const Quat to_light =
        glm::conjugate(look_rotation(lighting.sun_direction, upright ? Vec3(0, 0, 1) : Vec3(0, 1, 0)));
    lighting.shadow_texel = 2 * radius / shadow_map_size;
    const Vec3 center = glm::round(to_light * sphere.center / lighting.shadow_texel) * lighting.shadow_texel;
    const Vec3 low = center - radius;
    const Vec3 high = center + radius;
    lighting.shadow_matrix = glm::orthoLH_NO(low.x, high.x, low.y, high.y, low.z, high.z) * glm::mat4_cast(to_light);
}

void set_sun(Lighting& lighting, const Light& light, Vec3 direction)
{
    lighting.sun_direction = glm::normalize(direction);
    lighting.sun_color = Vec3(to_linear(light.color)) * std::clamp(light.intensity, 0.0F, brightest_sun);
    lighting.ambient = to_linear(light.ambient);
}

} // namespace

void Lighting::gather(World& world, Moment& moment, const View& view, float aspect, std::span<const Drawing> drawings)
{
    lamps.clear();
    bool has_sun = false;
    for_each<Light>(world, [&](EntityRef entity, const Light& light) {
        const Vec3 forward = moment.rotation(entity) * Vec3(0.0F, 0.0F, 1.0F);
        if (light.kind != LightKind::Directional) {
            const float cone = light.kind == LightKind::Spot ? std::cos(glm::radians(light.spot_angle / 2)) : -2.0F;
            const Vec3 position = moment.position(entity);
            if (light.range > 0 && std::isfinite(glm::length(position))) {
                lamps.push_back({position, std::min(light.range, longest_range),
                                 to_linear(light.color) * light.intensity, forward, cone});
            }
        } else if (!has_sun) {
            set_sun(*this, light, forward);
            has_sun = true;
        }
    });
    if (!has_sun) {
        // Over the viewer's left shoulder.
        const Vec3 away = view.rotation * Vec3(0.5F, 0.0F, 0.6F);
        set_sun(*this, {.intensity = lamps.empty() ? 1.0F : 0.0F}, {away.x, -1.0F, away.z});
    }
    fit_shadow_map(*this, shadow_sphere(view, aspect, drawings));
}

} // namespace creator::player
