#include "scene_fixture.hpp"
#include "support/random_transforms.hpp"

namespace creator::testing {
namespace {

using Transforms = SceneTest;

Transform random_transform(Random& random)
{
    const auto vector = [&](float low, float high) {
        return Vec3{random.range(low, high), random.range(low, high), random.range(low, high)};
    };
    return {vector(-2, 2), Quat(vector(-3, 3)), vector(0.8F, 1.2F)};
}

TEST(TransformUpdates, MatchAReferenceForFewAndManyChangesUnderChurn)
{
    World world({.jobs = make_job_system(2)});
    Random random(1);
    std::vector<EntityRef> entities{EntityRef{}};
    const auto any = [&] { return entities[random.below(static_cast<std::uint32_t>(entities.size()))]; };
    for (const int changes : {600, 1, 3, 10, 30, 400, 2, 60, 5}) {
        for (int i = 0; i < changes; ++i) {
            entities.push_back(world.create({}, any()));
            world.set_local_transform(any(), random_transform(random));
            if (const EntityRef mover = any(); i % 7 == 0 && world.child_count(mover) == 0) {
                world.set_parent(mover, world.parent(any()), false);
            } else if (i % 11 == 0 && world.child_count(mover) < 2) {
                world.destroy(mover);
            }
        }
        std::vector<Mat4> early;
        std::ranges::transform(entities, std::back_inserter(early), [&](EntityRef e) { return world.world_matrix(e); });
        world.step(0);
        for (std::size_t i = 0; i < entities.size(); ++i) {
            if (world.is_alive(entities[i])) {
                const Mat4 stored = world.world_matrices()[entities[i].index];
                ASSERT_LT(matrix_distance(stored, matrix_product(world, entities[i])), 1e-3F);
                ASSERT_EQ(stored, early[i]);
            }
        }
        std::erase_if(entities, [&](EntityRef entity) { return entity && !world.is_alive(entity); });
    }
}

TEST(TransformUpdates, AreTheSameOnAnyThreadCount)
{
    const auto matrices = [](unsigned threads) {
        World world({.jobs = make_job_system(threads)});
        Random random(2);
        std::vector<EntityRef> entities;
        for (std::size_t i = 0; i < 30'000; ++i) {
            entities.push_back(world.create({}, i == 0 ? EntityRef{} : entities[(i - 1) / 4]));
            world.set_local_transform(entities.back(), random_transform(random));
        }
        const std::span<const Mat4> all = world.world_matrices();
        return std::vector(all.begin(), all.end());
    };
    EXPECT_TRUE(matrices(1) == matrices(2));
}

TEST_F(Transforms, ReparentingKeepsTheWorldPoseUnlessTold)
{
    const EntityRef parent = world.create();
    const EntityRef child = world.create();
    world.set_local_transform(parent, {{1, 2, 3}, Quat(Vec3(0.3F, 1, 0)), Vec3(2)});
    world.set_local_transform(child, {{4, 5, 6}, Quat(Vec3(1, 0, 2)), {1, 2, 3}});
    const Mat4 before = world.world_matrix(child);
    world.set_parent(child, parent);
    EXPECT_LT(matrix_distance(world.world_matrix(child), before), 1e-4F);
    const Transform local = world.local_transform(child);
    world.set_parent(child, {}, false);
    EXPECT_EQ(world.local_transform(child), local);
}

TEST_F(Transforms, ReparentingKeepsTheRotationOfWhatHasNoSize)
{
    const EntityRef seed = world.create();
    const Quat turned = glm::angleAxis(0.7F, Vec3(0, 1, 0));
    world.set_local_transform(seed, {.rotation = turned, .scale = Vec3(0.0F)});
    world.set_parent(seed, world.create());
    EXPECT_NEAR(glm::dot(world.local_transform(seed).rotation, turned), 1, 1e-6);
}

TEST_F(Transforms, BulkPosesHoldWithAChildListedBeforeItsParent)
{
    const EntityRef parent = world.create({}, world.create());
    const EntityRef child = world.create({}, parent);
    const std::array poses{WorldPose{child, {1, 2, 3}, Quat(Vec3(0, 1, 0))},
                           WorldPose{parent, {5, 0, 0}, Quat(Vec3(1, 0, 0))}};
    world.set_world_poses(poses);
    for (const WorldPose& pose : poses) {
        EXPECT_LT(matrix_distance(world.world_matrix(pose.entity), to_matrix({pose.position, pose.rotation})), 1e-4F);
    }
}

TEST_F(Transforms, AParentOfZeroScaleMakesNoNaN)
{
    const EntityRef parent = world.create();
    const EntityRef child = world.create({}, parent);
    world.set_local_scale(parent, Vec3(0));
    world.set_world_position(child, {1, 2, 3});
    EXPECT_EQ(world.local_transform(child), Transform{});
}

TEST_F(Transforms, ChangesAreListedOnceAcrossFramesWithDescendants)
{
    const EntityRef parent = world.create();
    const EntityRef child = world.create({}, parent);
    const EntityRef doomed = world.create();
    world.create();
    EXPECT_EQ(world.take_changed_transforms().size(), 4U);
    world.set_local_position(parent, Vec3(1));
    world.set_local_position(doomed, Vec3(1));
    frame();
    world.destroy(doomed);
    frame();
    const std::span<const EntityRef> changed = world.take_changed_transforms();
    EXPECT_EQ(std::vector(changed.begin(), changed.end()), (std::vector{parent, child}));
    EXPECT_TRUE(world.take_changed_transforms().empty());
}

TEST(TransformCursor, TakesNothingFromAnotherReader)
{
    using ::testing::ElementsAre;
    World world;
    const EntityRef first = world.create();
    const EntityRef second = world.create();
    EXPECT_THAT(world.take_changed_transforms(), ElementsAre(first, second));
    TransformCursor physics(world);
    EXPECT_THAT(physics.take_changed(), ElementsAre(first, second));

    world.set_local_position(second, Vec3(1.0F));
    EXPECT_THAT(physics.take_changed(), ElementsAre(second));
    world.set_local_position(first, Vec3(1.0F));
    EXPECT_THAT(world.take_changed_transforms(), ElementsAre(first, second));
    EXPECT_THAT(physics.take_changed(), ElementsAre(first));
    EXPECT_TRUE(physics.take_changed().empty());
    EXPECT_TRUE(world.take_changed_transforms().empty());
}

} // namespace
} // namespace creator::testing
