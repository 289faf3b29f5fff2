#pragma once

#include <creator/studio.hpp>

namespace creator::studio {

/// The editor's camera, which circles a point. Movements are in pixels.
class OrbitCamera {
public:
    [[nodiscard]] View view() const;
    [[nodiscard]] Vec3 pivot() const { return pivot_; }
    /// Where new things go: the ground in the middle of the picture if that is near the pivot, else the pivot.
    [[nodiscard]] Vec3 focus() const;

    void orbit(Vec2 movement);
    /// What is as far away as the pivot follows the pointer.
    void pan(Vec2 movement, float screen_height);
    /// Positive notches move closer.
    void zoom(float notches);
    void frame(const BoundingSphere& sphere);

private:
    [[nodiscard]] Quat rotation() const;

    Vec3 pivot_{0.0F};
    float distance_ = 12;
    float yaw_ = -0.5F;
    float pitch_ = 0.6F;
};

/// Around the origins of a subtree, or of the scene if `root` is null. Nothing if there are none.
[[nodiscard]] std::optional<BoundingSphere> bounds_of_origins(const World& world, EntityRef root);
/// The active entity whose origin is shown nearest to a pixel, within `reach` pixels of it.
[[nodiscard]] EntityRef pick_by_origin(const World& world, const View& view, Vec2 screen, Vec2 pixel, float reach);
/// What a click on `hit` selects: its top-level ancestor, and with each further click the next one down.
[[nodiscard]] EntityRef next_pick(const World& world, EntityRef hit, EntityRef selected);
/// Where a ray meets the ground. Nothing if it points away.
[[nodiscard]] std::optional<Vec3> ground_point(const Ray& ray);

} // namespace creator::studio
