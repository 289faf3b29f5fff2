#include "player/light_grid.hpp"

#include <creator/random.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace creator::player {
namespace {

Lamp point_lamp(Vec3 position, float range)
{
    return {position, range, Vec4(1.0F), {0, 0, 1}, -2};
}

Vec3 random_point(Random& random, float size)
{
    return {random.range(-size, size), random.range(-size, size), random.range(-size, size)};
}

TEST(LightGrid, EveryLampThatReachesAPointInViewIsListedThereOnce)
{
    Random random(5);
    LightGrid grid;
    int lit = 0;
    for (int round = 0; round < 12; ++round) {
        const float size = round % 2 == 0 ? 4 : 60;
        const View view{random_point(random, size),
                        look_rotation(random_point(random, 1)),
                        {.field_of_view = random.range(10, 150)}};
        const Vec2 screen(random.range(300, 2000), 720);
        std::vector<Lamp> lamps(30);
        std::ranges::generate(lamps, [&] { return point_lamp(random_point(random, size), random.range(0.1F, size)); });
        grid.build(lamps, view, screen.x / screen.y);
        for (int sample = 0; sample < 300; ++sample) {
            const Ray ray = view.ray_through(screen * Vec2(random.range(0, 1), random.range(0, 1)), screen);
            const Vec3 point = ray.origin + (ray.direction * random.range(1.2F, 2 * size));
            const auto reaches = [&](const Lamp& lamp) { return glm::distance(lamp.position, point) < lamp.range; };
            const auto listed =
                std::ranges::count_if(grid.lamps_at(point), [&](std::uint32_t i) { return reaches(grid.lamps()[i]); });
            ASSERT_EQ(listed, std::ranges::count_if(lamps, reaches)) << "round " << round;
            lit += listed > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(lit, 500);
}

TEST(LightGrid, APointAmongAThousandTorchesLooksAtAFew)
{
    std::vector<Lamp> lamps;
    for (int x = -16; x < 16; ++x) {
        for (int z = 0; z < 32; ++z) {
            lamps.push_back(point_lamp({x * 4, 1, z * 4}, 3));
        }
    }
    LightGrid grid;
    grid.build(lamps, {{0, 70, -40}, look_rotation({0, -0.8F, 1}), {}}, 16.0F / 9);
    EXPECT_GT(grid.lamps().size(), 900);
    for (const Lamp& lamp : grid.lamps()) {
        ASSERT_LE(grid.lamps_at(lamp.position).size(), 30);
    }
}

TEST(LightGrid, PastItsCapacityTheFarthestLampsAreLeftOut)
{
    const std::vector lamps = {point_lamp({0, 0, 3}, 1e9F), point_lamp({0, 0, 1}, 1e9F), point_lamp({0, 0, 2}, 1e9F),
                               point_lamp({0, 0, -5}, 1)};
    LightGrid grid;
    grid.build(lamps, {}, 1);
    EXPECT_EQ(grid.lamps().size(), 3);
    grid.build(lamps, {}, 1, (LightGrid::cell_count * 3) + 1);
    ASSERT_EQ(grid.lamps().size(), 2);
    EXPECT_EQ(grid.lamps()[1].position.z, 2);
    EXPECT_EQ(grid.lamps_at({0, 0, 400}).size(), 2);
}

} // namespace
} // namespace creator::player
