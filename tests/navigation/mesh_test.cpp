#include "park.hpp"
#include "support/files.hpp"

#include <creator/check.hpp>
#include <creator/project.hpp>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;

constexpr float no_number = std::numeric_limits<float>::quiet_NaN();

TEST(ANavMesh, LiesOnTheGroundAndGivesStraightPathsThatKeepClearOfWalls)
{
    Park park;
    park.lawn(20);
    park.block("Wall", {0, 1, 0}, {0.5F, 1, 4});
    ASSERT_EQ(park.way({-15, 0, 8}, {17, 0, 15}), PathStatus::Complete);
    EXPECT_THAT(park.corners, ElementsAre(IsWithin(1e-3F, Vec3(-15, 0, 8)), IsWithin(1e-3F, Vec3(17, 0, 15))));

    ASSERT_EQ(park.way({-5, 0, 1}, {5, 0, 1}), PathStatus::Complete);
    ASSERT_GE(park.corners.size(), 4U);
    for (const Vec3& corner : park.corners) {
        EXPECT_GT(glm::length(glm::max(glm::abs(Vec2(corner.x, corner.z)) - Vec2(0.5F, 4), 0.0F)), 0.45F);
    }
    EXPECT_THAT(park.log->reports, IsEmpty());
}

TEST(ANavMesh, HasNoRoomInsideASolidAndEndsPartialPathsAtTheNearestPoint)
{
    Park park;
    park.lawn();
    park.block("Tower", {0, 4, 0}, {3, 5, 3});
    park.block("Island", {20, -0.5F, 7}, {3, 0.5F, 3});
    EXPECT_FALSE(nearest_nav_point(park.world, {0, 0, 0}, 3));
    EXPECT_THAT(*nearest_nav_point(park.world, {1, 0, 0}, 5), IsWithin(0.25F, Vec3(3.6F, 0, 0)));

    for (const Vec3 goal : {Vec3(20, 0, 7), Vec3(5000, 0, 7)}) {
        EXPECT_EQ(park.way({-8, 0, -8}, goal), PathStatus::Partial);
        EXPECT_THAT(park.corners.back(), IsWithin(0.3F, Vec3(9.5F, 0, 7)));
    }
    EXPECT_EQ(park.way({-8, 0, 0}, {-3.1F, 0, 0}), PathStatus::Complete) << "beside a wall";
    EXPECT_EQ(park.way({-8, 9, 0}, {5, 0, 0}), PathStatus::None);
    EXPECT_THAT(park.corners, IsEmpty());
}

TEST(ANavMesh, ClimbsSlopesAndStepsUpToItsLimits)
{
    for (const float degrees : {20.0F, 44.0F, 50.0F}) {
        Park park;
        park.lawn(5);
        const Quat tilt = glm::angleAxis(glm::radians(degrees), Vec3(0, 0, 1));
        park.world.set_local_rotation(park.block("Ramp", tilt * Vec3(4, -0.1F, 0), {5, 0.1F, 2}), tilt);
        EXPECT_EQ(park.way({-3, 0, 0}, tilt * Vec3(7.5F, 0, 0)) == PathStatus::Complete, degrees < 45) << degrees;
    }
    for (const float height : {0.3F, 0.4F}) {
        Park park;
        park.lawn(5);
        park.block("Step", {3, 0, 0}, {2, height, 5});
        EXPECT_EQ(park.way({-3, 0, 0}, {3, height, 0}) == PathStatus::Complete, height < 0.35F) << height;
    }
}

TEST(ANavMesh, ServesEachSizeOfAgentFromItsOwnSurface)
{
    Park park;
    park.lawn();
    park.fence();
    park.world.add<NavMeshSurface>(park.at("Wide", {}))->agent_radius = 1.2F;
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}, 0.4F), PathStatus::Complete);
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}, 1), PathStatus::Partial);
}

TEST(ANavMesh, CoversTheUnlistedFloorWithinItsSize)
{
    Park park;
    park.configure([](PhysicsSettings& settings) { settings.floor = true; });
    park.world.add<NavMeshSurface>(park.at("Surface", {100, 0, 0}))->size = {10, 20};
    EXPECT_EQ(park.way({100, 0, -9}, {120, 0, 8}), PathStatus::Partial);
    EXPECT_THAT(park.corners.back(), IsWithin(0.25F, Vec3(104.5F, 0, 8)));
}

TEST(ANavMesh, DrawsRandomPointsThatAreReachableSpreadAndSeeded)
{
    const auto draw = [](std::uint64_t seed) {
        Park park({.seed = seed});
        park.lawn();
        park.block("Wall", {2, 1.5F, 0}, {0.2F, 1.5F, 10});
        std::vector<Vec3> points(200);
        std::ranges::generate(points, [&] { return *random_nav_point(park.world, {0, 0, 0}, 6); });
        return points;
    };
    const std::vector<Vec3> points = draw(1);
    EXPECT_TRUE(std::ranges::all_of(points, [](Vec3 point) { return glm::length(point) <= 6.001F && point.x < 1.5F; }));
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(points, [](Vec3 point) { return point.z > 0; })), 100, 25);
    EXPECT_EQ(points, draw(1));
    EXPECT_NE(points, draw(2));
}

TEST(ANavMesh, BakesAgainOnlyTheTilesThatChanged)
{
    Park park;
    NavMeshSurface& surface = park.lawn(20);
    park.play(0.1);
    const std::uint64_t before = park.tiles_baked();
    park.block("Crate", {5, 2, 5}, {1, 2, 1});
    surface.bake();
    EXPECT_FALSE(nearest_nav_point(park.world, {5, 0, 5}, 1));
    EXPECT_EQ(park.tiles_baked(), before + 1);
}

TEST(ANavMesh, IsDrawnInADormantWorldAsItsCollidersAreNow)
{
    Park park({.dormant = true});
    const EntityRef lawn = park.lawn(3).entity();
    for (const float x : {0.0F, 30.0F}) {
        park.world.set_local_position(lawn, {x, -0.5F, 0});
        std::vector<DebugLine> lines;
        add_nav_mesh_lines(park.world, lines);
        ASSERT_FALSE(lines.empty());
        EXPECT_THAT(lines.front().from, IsWithin(4.0F, Vec3(x, 0, 0)));
    }
}

TEST(ANavMesh, RefusesWhatIsTooLargeOrNoNumber)
{
    Park park;
    park.lawn(50'000);
    EXPECT_EQ(park.way({}, {1, 0, 0}), PathStatus::None);
    EXPECT_FALSE(nearest_nav_point(park.world, Vec3(no_number), 1));
    EXPECT_FALSE(random_nav_point(park.world, {}, -1));
    EXPECT_THAT(park.log->reports, ElementsAre(HasSubstr("the limit is 16384; bake a part with m_size"),
                                               HasSubstr("a nearest point was given NaN"), HasSubstr("random point")));
    World bare;
    EXPECT_THROW(install_modules(bare, Modules{navigation_module()}), std::invalid_argument);
}

struct ANavProject : ::testing::Test {
    void write(const std::string& more)
    {
        folder.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - {m_name: Floor, m_transform: {position: {y: -1}},
     m_components: [{BoxColliderComponent: 0, m_boxExtent: {x: 8, y: 1, z: 8}}, {NavMeshSurface: 0}]}
)" + more);
    }

    void play(Park& park) const
    {
        Diagnostics problems;
        const auto project = Project::open(folder.path(), problems, modules);
        attach_project(park.world, project);
        park.world.open_scene(project->load_scene("Main", problems));
        park.world.report(problems);
        park.play(0.1);
    }

    TempFolder folder;
    Modules modules{physics_module(), navigation_module()};
};

TEST_F(ANavProject, BakesOnlyWhatItsCacheLacksAndSurvivesADamagedOne)
{
    const auto baked = [&] {
        Park park;
        play(park);
        EXPECT_EQ(park.way({-6, 0, -6}, {6, 0, -6}), PathStatus::Complete);
        EXPECT_THAT(park.log->reports, IsEmpty());
        return park.tiles_baked();
    };
    write("");
    EXPECT_EQ(baked(), 4U);
    EXPECT_EQ(baked(), 0U);
    write("  - {m_name: Crate, m_transform: {position: {x: 4, z: 4}}, m_components: [{BoxColliderComponent: 0}]}\n");
    EXPECT_EQ(baked(), 1U);
    for (const auto& file : std::filesystem::directory_iterator(folder.path() / ".creator" / "navigation")) {
        std::filesystem::resize_file(file, file.file_size() - 9);
    }
    EXPECT_EQ(baked(), 4U);
}

TEST_F(ANavProject, LocatesMistakesWhenItIsPlayedAndWhenItIsChecked)
{
    write(R"(  - {m_name: Slow, m_components: [{NavAgent: 0, m_speed: -1}]}
  - {m_name: Odd, m_components: [{NavAgent: 0, m_radius: .nan}]}
  - {m_name: Flat, m_transform: {position: {x: 5}}, m_components: [{NavObstacle: 0, m_boxExtent: {x: 0}}]}
  - {m_name: Lost, m_transform: {position: {x: 40}}, m_components: [{NavAgent: 0}]}
)");
    Park park;
    play(park);
    Diagnostics problems;
    check_file(folder.path() / "Main.creator", problems, modules);
    for (const char* mistake : {"Main.creator:5:[^\n]*m_speed", "Main.creator:6:[^\n]*m_radius",
                                "Main.creator:7:[^\n]*'Flat', m_boxExtent is no size"}) {
        EXPECT_THAT(park.log->reports, Contains(ContainsRegex(mistake)).Times(1));
        EXPECT_THAT(printed(problems), ContainsRegex(mistake));
    }
    EXPECT_THAT(park.log->reports,
                Contains(ContainsRegex("Main.creator:8:.*'Lost', the agent is off the mesh")).Times(1));
}

TEST(AQuery, SeesAnObstacleThatWasJustMoved)
{
    Park park;
    park.lawn();
    park.fence();
    const EntityRef frame = park.at("Frame", {0, 1, 0});
    park.world.add<NavObstacle>(park.at("Door", Vec3(0), frame))->half_extents = {0.3F, 1, 1.2F};
    park.play(0.1);
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}), PathStatus::Partial);
    park.world.set_local_position(frame, {0, 1, 5});
    EXPECT_EQ(park.way({-5, 0, 0}, {5, 0, 0}), PathStatus::Complete);
    park.world.set_local_position(frame, {0, 1, 0});
    EXPECT_EQ(park.walker({-5, 0, 0}).set_destination({5, 0, 0}), PathStatus::Partial);
}

} // namespace
} // namespace creator::testing
