#include "scene_fixture.hpp"
#include "support/random_transforms.hpp"

#include <limits>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class WorldSpace : public SceneTest {
protected:
    static constexpr int rounds = 400;

    /// The end of a new chain of random transforms. Its stored matrices are stale half of the time.
    EntityRef chain(std::uint32_t shortest = 1)
    {
        EntityRef link;
        for (std::uint32_t left = shortest + random.below(4); left > 0; --left) {
            link = world.create({}, link);
            world.set_local_transform(link, random_warp(random));
        }
        if (random.below(2) != 0) {
            static_cast<void>(world.world_matrices());
        }
        return link;
    }
    Mat4 drawn(EntityRef entity) const { return matrix_product(world, entity); }
    Vec3 drawn_axis(EntityRef entity, int axis) const { return glm::normalize(Vec3(drawn(entity)[axis])); }

    Random random{7};
};

TEST_F(WorldSpace, ReadsAgreeWithMatrixProducts)
{
    for (int round = 0; round < rounds; ++round) {
        const EntityRef entity = chain();
        const Mat4 matrix = drawn(entity);
        const Transform read{world.world_position(entity), world.world_rotation(entity), world.world_scale(entity)};
        ASSERT_LT(pose_distance(to_matrix(read), matrix), 1e-3F) << round;
        const Vec3 point = random_point(random);
        ASSERT_LT(glm::distance(world.world_direction(entity, point), glm::normalize(Vec3(matrix * Vec4(point, 0)))),
                  1e-4F);
        ASSERT_LT(glm::distance(Vec3(matrix * Vec4(world.to_local_point(entity, point).value_or(Vec3(99)), 1)), point),
                  1e-3F);
    }
}

TEST_F(WorldSpace, WrittenPosesAreDrawnAndReadBack)
{
    for (int round = 0; round < rounds; ++round) {
        const EntityRef entity = chain();
        const Transform wanted = random_warp(random);
        world.set_world_poses(std::array{WorldPose{entity, wanted.position, wanted.rotation}});
        const Mat4 expected = to_matrix({wanted.position, wanted.rotation, world.world_scale(entity)});
        ASSERT_LT(pose_distance(drawn(entity), expected), 1e-3F) << round;
        ASSERT_NEAR(std::abs(glm::dot(world.world_rotation(entity), wanted.rotation)), 1, 1e-5) << round;
    }
}

TEST_F(WorldSpace, LookingAtAPointAimsWhatIsDrawn)
{
    for (int round = 0; round < rounds; ++round) {
        const EntityRef entity = chain();
        const Vec3 target = random_point(random, -9, 9);
        const Vec3 up = random_point(random);
        world.look_at(entity, target, up);
        const Vec3 forward = glm::normalize(target - Vec3(drawn(entity)[3]));
        ASSERT_LT(glm::distance(drawn_axis(entity, 2), forward), 1e-4F) << round;
        ASSERT_LT(glm::distance(glm::normalize(glm::cross(drawn_axis(entity, 1), forward)),
                                glm::normalize(glm::cross(up, forward))),
                  1e-3F)
            << round;
    }
}

TEST_F(WorldSpace, ReparentingKeepsAllButShearAndAnyTourEndsAsItBegan)
{
    for (int round = 0; round < rounds / 4; ++round) {
        const EntityRef entity = chain();
        const EntityRef home = world.parent(entity);
        const Transform local = world.local_transform(entity);
        const Mat4 before = drawn(entity);
        for (int stop = 0; stop < 5; ++stop) {
            world.set_parent(entity, chain(0));
            ASSERT_LT(pose_distance(drawn(entity), before), 2e-3F) << round;
        }
        world.set_parent(entity, home);
        ASSERT_LT(matrix_distance(drawn(entity), before), 2e-3F) << round;
        ASSERT_LT(glm::distance(world.local_transform(entity).scale, local.scale), 1e-3F) << round;
    }
}

TEST_F(WorldSpace, WhatIsFlatOrTinyStillHasDirections)
{
    for (const Vec3 scale : {Vec3(0.0F), Vec3(1, 1, 0), Vec3(1e-20F, 2e-20F, -1e-20F)}) {
        const EntityRef entity = world.create({}, world.create());
        world.set_local_scale(world.parent(entity), scale);
        world.look_at(entity, {0, 0, -5});
        EXPECT_LT(glm::distance(world.world_rotation(entity) * Vec3(0, 0, 1), Vec3(0, 0, -1)), 1e-5F);
        EXPECT_LT(glm::distance(world.world_direction(entity, {0, 0, 1}), Vec3(0, 0, -1)), 1e-5F);
    }
}

TEST_F(WorldSpace, RotationsAreStoredAtUnitLength)
{
    const EntityRef entity = world.create();
    for (int i = 0; i < 2000; ++i) {
        const Quat turn = glm::angleAxis(0.05F, Vec3(0, 1.001F, 0));
        world.set_local_rotation(entity, turn * world.local_transform(entity).rotation * 1.0001F);
    }
    EXPECT_NEAR(glm::length(world.local_transform(entity).rotation), 1, 1e-6);
    world.set_local_transform(entity, {.rotation = Quat(0, 0, 0, 0)});
    EXPECT_EQ(world.local_transform(entity), Transform{});
    world.set_world_rotation(entity, Quat(0, 0, 3, 0));
    EXPECT_EQ(world.local_transform(entity).rotation, Quat(0, 0, 1, 0));
    const EntityRef loaded = world.instantiate(prefab_of({{.transform = {.rotation = Quat(0, 2, 0, 0)}}}));
    EXPECT_EQ(world.local_transform(loaded).rotation, Quat(0, 1, 0, 0));
}

TEST_F(WorldSpace, EachNumberThatIsNotFiniteIsNamedOnceAmongFewChangesOrMany)
{
    std::vector<EntityRef> crowd(300);
    std::ranges::generate(crowd, [&] { return world.create("Bystander"); });
    for (std::size_t round = 0; round < 40; ++round) {
        const std::string name = "Lost " + std::to_string(round);
        const EntityRef lost = world.create(name, crowd[round]);
        world.create("Rider", lost);
        auto numbers = std::bit_cast<std::array<float, 10>>(Transform{});
        numbers[round % 10] = round < 20 ? std::nanf("") : std::numeric_limits<float>::infinity();
        for (int frames = 0; frames < 2; ++frames) {
            for (const EntityRef other : std::span(crowd).first(round / 10 % 2 == 0 ? 1 : crowd.size())) {
                world.set_local_position(other, Vec3(3e38F));
            }
            world.set_local_transform(lost, std::bit_cast<Transform>(numbers));
            frame();
        }
        const char* part = round % 10 < 7 ? "rotation" : "scale";
        ASSERT_THAT(std::exchange(log->reports, {}),
                    ElementsAre(HasSubstr((round % 10 < 3 ? "position" : part) + (" of '" + name + "'"))));
    }
}

} // namespace
} // namespace creator::testing
