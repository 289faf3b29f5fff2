#include "replay.hpp"
#include "yard.hpp"

namespace creator::testing {
namespace {

constexpr Vec3 along_x{1, 0, 0};

float distance_along_x(Yard& yard, Vec3 from = Vec3(0), const QueryFilter& filter = {})
{
    const auto hit = raycast(yard.world, from, along_x * 3.0F, std::numeric_limits<float>::infinity(), filter);
    return hit ? hit->distance : -1;
}

TEST(ARay, SeesEachChangeAtOnce)
{
    Yard yard;
    const EntityRef holder = yard.at("Holder", Vec3(0));
    const EntityRef target = yard.block("Target", {5, 0, 0}, Vec3(0.5F), holder);
    EXPECT_NEAR(distance_along_x(yard), 4.5, 1e-4);
    yard.world.set_local_position(holder, {2, 0, 0});
    static_cast<void>(yard.world.take_changed_transforms());
    EXPECT_NEAR(distance_along_x(yard), 6.5, 1e-4);
    yard.world.set_local_scale(target, {-4, 1, 1});
    EXPECT_NEAR(distance_along_x(yard), 5, 1e-4);
    yard.world.get<BoxCollider>(target)->edit().offset = {1, 0, 0};
    EXPECT_NEAR(distance_along_x(yard), 6, 1e-4);
    yard.world.set_layer(target, "Water");
    EXPECT_EQ(distance_along_x(yard, Vec3(0), {~layer_mask(yard.world, "Water")}), -1);
    yard.world.set_enabled(holder, false);
    EXPECT_EQ(distance_along_x(yard), -1);
}

TEST(ARay, PassesOutOfWhatItStartsInButHitsWhatItStartsOn)
{
    Yard yard;
    const EntityRef own = yard.block("Own", Vec3(0));
    yard.body("Zone", {3, 0, 0}, {.type = BodyType::Static, .trigger = true});
    yard.block("Wall", {6, 0, 0});
    EXPECT_NEAR(distance_along_x(yard), 5.5, 1e-4);
    EXPECT_NEAR(distance_along_x(yard, Vec3(0), {.triggers = true}), 2.5, 1e-4);
    EXPECT_NEAR(distance_along_x(yard, {-0.5F, 0, 0}), 0, 1e-4);
    EXPECT_NEAR(distance_along_x(yard, {-2, 0, 0}, {.ignored = own}), 7.5, 1e-4);
    EXPECT_FALSE(raycast(yard.world, Vec3(0), along_x, 5.4F));
    EXPECT_FALSE(raycast(yard.world, Vec3(0), Vec3(0), 10));
    EXPECT_THAT(yard.log->reports, IsEmpty());
}

TEST(Shapes, ScaleAsCreatorEngineMeansThemTo)
{
    Yard yard;
    const EntityRef ball = yard.at("Ball", {10, 0, 0});
    yard.world.add<SphereCollider>(ball);
    const EntityRef pill = yard.at("Pill", {10, 0, 20});
    yard.world.add<CapsuleCollider>(pill);
    yard.world.set_local_scale(ball, {1, 3, 2});
    yard.world.set_local_scale(pill, {1, 3, 2});
    EXPECT_NEAR(distance_along_x(yard), 7, 1e-3);
    EXPECT_NEAR(distance_along_x(yard, {0, 0, 20}), 8, 1e-3);
    EXPECT_NEAR(raycast(yard.world, {10, 10, 20}, {0, -1, 0}, 20).value().point.y, 1.5 + 2, 1e-3);
}

TEST(Shapes, ACylinderIsRoundWithFlatEndsAndRollsOnItsSide)
{
    Yard yard;
    const EntityRef drum = yard.at("Drum", {10, 0, 0});
    yard.world.add<CylinderCollider>(drum);
    yard.world.set_local_scale(drum, {1, 3, 2});
    EXPECT_NEAR(distance_along_x(yard, {0, 1.4F, 1.2F}), 10 - 1.6, 1e-3);
    EXPECT_NEAR(raycast(yard.world, {11.8F, 10, 0}, {0, -1, 0}, 20).value().point.y, 1.5, 1e-3);

    yard.floor();
    const EntityRef barrel = yard.at("Barrel", {0, 1, 0});
    yard.world.set_local_rotation(barrel, from_angles({0, 0, 90}));
    yard.world.add<CylinderCollider>(barrel);
    yard.world.add<RigidBody>(barrel)->set_velocity({0, 0, 3});
    yard.play(1);
    restore_whole(read_snapshot(snapshot_of(yard.world).to_bytes()), yard.world);
    EXPECT_FALSE(was_physics_rebuilt(yard.world));
    yard.play(0.1);
    // A solid cylinder that is set sliding rolls on at two thirds of that speed.
    const RigidBody& body = *yard.world.get<RigidBody>(barrel);
    EXPECT_NEAR(body.velocity().z, 2, 0.1);
    EXPECT_NEAR(body.angular_velocity().x, 2, 0.1);
}

TEST(CastsAndOverlaps, ListEachOnceAndInOrder)
{
    Yard yard;
    const EntityRef far = yard.block("Far", {9, 0, 0});
    const EntityRef pair = yard.body("Pair", {3, 0, 0});
    const EntityRef second = yard.block("Second", {2, 0, 0}, Vec3(0.5F), pair);
    const EntityRef beside = yard.block("Beside", {7, 1.2F, 0});
    const auto colliders = [](std::span<const RaycastHit> hits) {
        std::vector<EntityRef> found;
        std::ranges::transform(hits, std::back_inserter(found), &RaycastHit::collider);
        return found;
    };
    EXPECT_THAT(colliders(raycast_all(yard.world, Vec3(0), along_x, 20)), ElementsAre(pair, second, far));
    EXPECT_THAT(colliders(sphere_cast_all(yard.world, Vec3(0), 1, along_x, 20)),
                ElementsAre(pair, second, beside, far));
    const RaycastHit hit = sphere_cast(yard.world, Vec3(0), 1, along_x, 20).value();
    EXPECT_NEAR(hit.distance, 1.5, 1e-3);
    EXPECT_THAT(hit.point, IsWithin(1e-2F, Vec3(2.5F, 0, 0)));
    EXPECT_THAT(hit.normal, IsWithin(1e-2F, -along_x));
    EXPECT_TRUE(std::ranges::equal(overlap_sphere(yard.world, {5, 0, 0}, 2), std::array{pair, beside}));
    EXPECT_TRUE(std::ranges::equal(overlap_box(yard.world, {5, 0, 0}, {0.1F, 0.1F, 4}, look_rotation(along_x)),
                                   std::array{far, pair}));
}

TEST(ARay, FindsEachOfManyCollidersThatWereAddedBetweenQueries)
{
    Yard yard;
    for (int i = 0; i < 600; ++i) {
        const EntityRef newest = yard.block("Block", {2 + (2 * i), 0, 0});
        const std::span<const RaycastHit> hits = raycast_all(yard.world, Vec3(0), along_x, 2000);
        ASSERT_EQ(hits.size(), i + 1U);
        ASSERT_EQ(hits.back().entity, newest);
    }
}

TEST(StaticSurfaces, FaceOutwardsAndLeaveOutWhatMovesOrIsNotSolid)
{
    Yard yard({.dormant = true});
    const EntityRef block = yard.block("Block", {5, 0, 0});
    const EntityRef hidden = yard.block("Hidden", {9, 0, 0});
    yard.body("Crate", Vec3(0));
    yard.body("Zone", Vec3(0), {.type = BodyType::Static, .trigger = true});
    EXPECT_EQ(static_surfaces(yard.world).size(), 2U);
    yard.world.set_enabled(hidden, false);
    const std::vector<ColliderSurface> surfaces = static_surfaces(yard.world);
    ASSERT_EQ(surfaces.size(), 1U);
    const std::vector<Vec3>& corners = surfaces[0].corners;
    ASSERT_EQ(corners.size(), 36U);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const Vec3 normal = glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]);
        EXPECT_NEAR(glm::dot(normal, corners[i] - yard.where(block)), 0.5, 1e-4);
    }

    std::vector<DebugLine> lines;
    add_collider_lines(yard.world, block, lines);
    ASSERT_EQ(lines.size(), 12U);
    for (const DebugLine& line : lines) {
        EXPECT_EQ(glm::abs(line.from - yard.where(block)), Vec3(0.5F));
    }
}

} // namespace
} // namespace creator::testing
