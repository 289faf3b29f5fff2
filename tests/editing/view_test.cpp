#include "editing/console.hpp"
#include "editing/display.hpp"
#include "editing/move_handle.hpp"
#include "editing/orbit_camera.hpp"
#include "support/files.hpp"

#include <gtest/gtest.h>

namespace creator::studio {
namespace {

constexpr Vec2 screen(800, 600);

Vec2 pixel_of(const View& view, Vec3 point)
{
    return view.to_screen(point, screen).value();
}

TEST(OrbitCamera, KeepsItsPivotInTheMiddleAndPansWithThePointer)
{
    OrbitCamera camera;
    camera.frame({{3, 1, 2}, 2});
    camera.orbit({120, 4000});
    camera.zoom(3);
    EXPECT_LT(glm::distance(pixel_of(camera.view(), {3, 1, 2}), screen / 2.0F), 0.1F);
    camera.pan({40, -30}, screen.y);
    EXPECT_LT(glm::distance(pixel_of(camera.view(), {3, 1, 2}), Vec2(440, 270)), 0.1F);
}

TEST(MoveHandle, AnArrowMovesAlongItsAxisAlone)
{
    const View view = OrbitCamera().view();
    const Vec3 start(1, 0.5F, 2);
    const MoveHandle handle(view, screen, start, 100);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 grip = handle.arrow(axis).value()[1];
        ASSERT_EQ(handle.part_at(grip), (HandlePart{axis, false}));
        Vec3 target = start;
        target[axis] += 2;
        const Vec3 moved = handle.dragged({axis}, pixel_of(view, start), pixel_of(view, target), 0).value();
        EXPECT_NEAR(moved[axis], target[axis], 1e-3);
        EXPECT_EQ(moved[(axis + 1) % 3], start[(axis + 1) % 3]);
    }
    EXPECT_FALSE(handle.part_at({5, 5}));
}

TEST(MoveHandle, ASquareMovesInItsPlaneAndSnaps)
{
    const View view = OrbitCamera().view();
    const MoveHandle handle(view, screen, {0, 0.3F, 0}, 100);
    const auto corners = handle.square(1).value();
    ASSERT_EQ(handle.part_at((corners[0] + corners[2]) / 2.0F), (HandlePart{1, true}));
    const Vec2 from = pixel_of(view, {0, 0.3F, 0});
    EXPECT_EQ(handle.dragged({1, true}, from, pixel_of(view, {2.1F, 0.3F, -1.4F}), 0.5F), Vec3(2, 0.3F, -1.5F));
    EXPECT_FALSE(handle.dragged({1, true}, from, {400, -5000}, 0));
}

TEST(Picking, GoesFromTheWholeToItsParts)
{
    World world;
    const EntityRef body = world.create("Body");
    const EntityRef arm = world.create("Arm", body);
    const EntityRef hand = world.create("Hand", arm);
    const EntityRef leg = world.create("Leg", body);
    world.set_world_position(hand, {2, 0, 0});
    const View view = OrbitCamera().view();
    EXPECT_EQ(pick_by_origin(world, view, screen, pixel_of(view, {2, 0, 0}) + 3.0F, 10), hand);
    EXPECT_FALSE(pick_by_origin(world, view, screen, {0, 0}, 10));
    EXPECT_EQ(next_pick(world, hand, {}), body);
    EXPECT_EQ(next_pick(world, hand, body), arm);
    EXPECT_EQ(next_pick(world, hand, arm), hand);
    EXPECT_EQ(next_pick(world, hand, hand), hand);
    EXPECT_EQ(next_pick(world, leg, arm), leg);
    EXPECT_FALSE(next_pick(world, {}, arm));
}

TEST(Angles, ComeBackAsTyped)
{
    for (const Vec3 angles : {Vec3(0, 170, 0), Vec3(-30, -120, 45), Vec3(90, 20, 0), Vec3(-90, 20, 0)}) {
        EXPECT_LT(glm::distance(to_angles(from_angles(angles)), angles), 0.05F) << angles.x << ' ' << angles.y;
    }
    EXPECT_LT(glm::distance(from_angles({0, 90, 0}) * Vec3(0, 0, 1), Vec3(1, 0, 0)), 1e-5F);
}

TEST(Labels, ReadAsWords)
{
    EXPECT_EQ(display_name("m_fieldOfView"), "Field of view");
    EXPECT_EQ(display_name("_maxHP"), "Max HP");
    EXPECT_EQ(display_name("m_Material.m_info.m_baseColor"), "Base color");
    EXPECT_EQ(display_name("속도"), "속도");
}

TEST(NewAssets, StayInsideTheProject)
{
    const testing::TempFolder folder;
    folder.write("Old.prefab", "");
    std::string problem;
    EXPECT_EQ(new_asset_path(folder.path(), "몬스터/A b", ".prefab", problem), folder.path() / "몬스터/A b.prefab");
    EXPECT_EQ(new_asset_path(folder.path(), "Models/obj/bin/A", ".prefab", problem),
              folder.path() / "Models/obj/bin/A.prefab");
    folder.write("Tools/Tools.csproj", "");
    for (const char* name :
         {"", "Tools/bin/A", "Old", "Old.prefab", "../Out", "/tmp/Out", ".hidden/A", "obj/A", "a:b", "Folder/"}) {
        EXPECT_FALSE(new_asset_path(folder.path(), name, ".prefab", problem)) << name;
        EXPECT_NE(problem, "");
    }
}

TEST(Console, CountsRepeatsAndKeepsErrorsThroughAFlood)
{
    Console console;
    console.report({Severity::Error, {"Hero.cs", 12}, "it threw", "mend it"});
    console.print("again");
    console.print("again");
    EXPECT_EQ(console.entries().back().count, 2U);
    for (std::size_t line = 0; line < Console::capacity + 10; ++line) {
        console.print(std::to_string(line));
    }
    EXPECT_EQ(console.entries().size(), Console::capacity);
    EXPECT_EQ(console.entries().front().where.line, 12U);
    EXPECT_EQ(console.count(Severity::Note), Console::capacity - 1);
}

} // namespace
} // namespace creator::studio
