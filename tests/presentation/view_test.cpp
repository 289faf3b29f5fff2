#include <creator/visuals.hpp>
#include <creator/world.hpp>

#include <gtest/gtest.h>

namespace creator {
namespace {

constexpr Vec2 wide_screen{800, 400};

TEST(View, RightAndUpInTheWorldAreRightAndUpOnTheScreen)
{
    const View view{.camera = {.field_of_view = 90}};
    const Vec2 pixel = view.to_screen({1, 1, 2}, wide_screen).value();
    EXPECT_NEAR(pixel.x, 500, 1e-3);
    EXPECT_NEAR(pixel.y, 100, 1e-3);
    EXPECT_FALSE(view.to_screen({0, 0, -1}, wide_screen));
}

TEST(View, RaysPixelsAndMatricesAgree)
{
    const View view{{3, 8, -5}, look_rotation({-0.3F, -1, 0.7F}), {.field_of_view = 40}};
    const Vec2 pixel(130, 333);
    const Ray ray = view.ray_through(pixel, wide_screen);
    const Vec3 point = ray.origin + (ray.direction * 12.0F);
    EXPECT_LT(glm::distance(view.to_screen(point, wide_screen).value(), pixel), 0.01F);

    const Vec4 clip = view.projection(2) * view.view_matrix() * Vec4(point, 1);
    EXPECT_LT(glm::distance((Vec2(clip.x, -clip.y) / clip.w + 1.0F) / 2.0F * wide_screen, pixel), 0.01F);
}

TEST(View, TheMainCameraIsTheOldestActiveOneOfHighestPriority)
{
    World world;
    EXPECT_FALSE(main_camera(world));
    register_visuals(world);
    const EntityRef first = world.create();
    const EntityRef second = world.create();
    world.add<Camera>(first);
    Camera* later = world.add<Camera>(second);
    EXPECT_EQ(main_camera(world), first);
    later->priority = 1;
    EXPECT_EQ(main_camera(world), second);
    world.set_enabled(second, false);
    EXPECT_EQ(main_camera(world), first);
}

} // namespace
} // namespace creator
