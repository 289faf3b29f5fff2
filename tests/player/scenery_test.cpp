#include "player/lighting.hpp"
#include "player/scenery.hpp"
#include "player/shapes.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/animation_assets.hpp>

#include <gtest/gtest.h>

namespace creator::player {
namespace {

class SceneryTest : public ::testing::Test {
protected:
    SceneryTest() { register_visuals(world); }

    EntityRef add_box(Vec3 position, EntityRef parent = {})
    {
        const EntityRef entity = world.create("Box", parent);
        world.set_world_position(entity, position);
        world.add<Shape>(entity);
        return entity;
    }

    std::shared_ptr<testing::RecordingLog> log = std::make_shared<testing::RecordingLog>();
    World world{{.log = log}};
    Scenery scenery;
};

TEST(Shapes, FillTheUnitBoxWithTrianglesThatFaceOutwards)
{
    const Model shapes = make_shapes();
    ASSERT_EQ(shapes.meshes.size(), static_cast<std::size_t>(ShapeKind::Ring) + 1);
    for (const Mesh& mesh : shapes.meshes) {
        SCOPED_TRACE(&mesh - shapes.meshes.data());
        Vec3 reach(0.0F);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const MeshVertex& a = mesh.vertices.at(mesh.indices[i]);
            const Vec3 facing = glm::cross(mesh.vertices.at(mesh.indices[i + 1]).position - a.position,
                                           mesh.vertices.at(mesh.indices[i + 2]).position - a.position);
            ASSERT_GE(glm::dot(facing, a.normal), -1e-7F);
            reach = glm::max(reach, glm::abs(a.position));
        }
        EXPECT_NEAR(reach.x, 0.5F, 1e-5F);
        EXPECT_NEAR(reach.z, 0.5F, 1e-5F);
        EXPECT_LE(reach.y, 0.5F);
    }
}

TEST_F(SceneryTest, ShowsOnlyWhatIsActive)
{
    const EntityRef parent = add_box({0, 0, 0});
    add_box({2, 0, 0}, parent);
    const EntityRef other = add_box({4, 0, 0});
    world.set_enabled(parent, false);
    scenery.gather(world);
    ASSERT_EQ(scenery.drawings().size(), 1);
    EXPECT_EQ(scenery.drawings()[0].entity, other);
}

TEST_F(SceneryTest, BoundsAndSelectionCoverASubtree)
{
    const EntityRef parent = add_box({0, 0, 0});
    add_box({2, 0, 0}, parent);
    add_box({40, 0, 0});
    scenery.gather(world, parent);
    EXPECT_EQ(scenery.bounds(world, parent).value().high, Vec3(2.5F, 0.5F, 0.5F));
    EXPECT_EQ(scenery.bounds(world, {}).value().high.x, 40.5F);
    EXPECT_TRUE(scenery.drawings()[1].selected);
    EXPECT_FALSE(scenery.drawings()[2].selected);
}

TEST_F(SceneryTest, PicksTheNearestAndRespectsRotation)
{
    const EntityRef behind = add_box({0, 0, 9});
    const EntityRef plank = add_box({0, 0, 5});
    world.get<Shape>(plank)->size = {4, 0.1F, 0.1F};
    world.set_local_rotation(plank, glm::angleAxis(glm::radians(45.0F), Vec3(0, 0, 1)));
    scenery.gather(world);
    EXPECT_EQ(scenery.pick({{0.3F, 0.3F, 0}}), plank);
    EXPECT_EQ(scenery.pick({{-0.3F, 0.3F, 0}}), behind);
    EXPECT_FALSE(scenery.pick({{0, 0, 20}}));
}

TEST_F(SceneryTest, TheFramingViewShowsEverything)
{
    const std::vector<Vec3> places = {{-300, 0, 20}, {150, 90, -40}, {0, 0, 700}};
    for (const Vec3 place : places) {
        add_box(place);
    }
    scenery.gather(world);
    const View view = scenery.framing_view(world);
    for (const Vec3 place : places) {
        const Vec2 pixel = view.to_screen(place, {100, 100}).value();
        EXPECT_LT(glm::distance(pixel, Vec2(50, 50)), 50);
        EXPECT_LT(glm::distance(place, view.position), view.camera.far_plane);
    }
}

TEST_F(SceneryTest, AMissingModelShowsAsAMarkerAndWarnsOnce)
{
    const EntityRef entity = world.create();
    world.add<MeshRenderer>(entity)->model = "Lost.glb";
    for (int frame = 0; frame < 100; ++frame) {
        scenery.gather(world);
    }
    EXPECT_EQ(scenery.pick({{0, 0.1F, -5}}), entity);
    EXPECT_EQ(log->reports.size(), 1);
}

TEST_F(SceneryTest, AModelOfClipsAloneSaysWhyItShowsAsAMarker)
{
    add_model(world, "Walk", std::make_shared<Model>(Model{.file = "Walk.fbx"}));
    world.add<MeshRenderer>(world.create())->model = "Walk";
    scenery.gather(world);
    scenery.gather(world);
    ASSERT_EQ(log->reports.size(), 1);
    EXPECT_NE(log->reports[0].find("Walk.fbx has no mesh"), std::string::npos);
}

TEST_F(SceneryTest, AnAnimatorWithoutAModelShowsItsJoints)
{
    install_animation(world);
    const EntityRef root = world.create();
    world.add_component(root, *world.find_type("Animator", TypeKind::Component));
    const EntityRef hips = world.create("Hips", root);
    const EntityRef head = world.create("Head", hips);
    world.set_local_position(hips, {0, 1, 0});
    world.set_local_position(head, {0, 1, 0});
    scenery.gather(world);
    ASSERT_EQ(scenery.lines().size(), 2);
    EXPECT_EQ(scenery.lines()[1].from, Vec3(0, 1, 0));
    EXPECT_EQ(scenery.lines()[1].to, Vec3(0, 2, 0));
}

TEST_F(SceneryTest, WhatIsNotFiniteIsLeftOut)
{
    world.get<Shape>(add_box({0, 0, 0}))->center.x = NAN;
    add_box({1, 0, 0});
    scenery.gather(world);
    EXPECT_EQ(scenery.drawings().size(), 1);
}

TEST_F(SceneryTest, ALampReplacesTheDefaultSunEvenOutOfView)
{
    Lighting lighting;
    scenery.gather(world);
    lighting.gather(world, scenery.moment(), {}, 1, {});
    EXPECT_GT(lighting.sun_color.r, 0);

    const EntityRef lamp = world.create();
    world.set_world_position(lamp, {0, 0, -100});
    world.add<Light>(lamp)->kind = LightKind::Point;
    lighting.gather(world, scenery.moment(), {}, 1, {});
    EXPECT_EQ(lighting.sun_color.r, 0);
}

class ShapeTextures : public SceneryTest {
protected:
    void SetUp() override
    {
        folder.write("Art/Bricks.png", "first");
        folder.write("Wall.prefab", R"(PrefabNode:
  - {m_name: Wall, m_components: [{ShapeRenderer: 0, m_texture: Brik}], children: [
      {m_name: Top, m_components: [{ShapeRenderer: 0, m_texture: Brik}]}]}
)");
        project = Project::open(folder.path(), diagnostics);
        attach_project(world, project);
    }

    std::shared_ptr<const TextureVersion> shown()
    {
        scenery.gather(world);
        return scenery.drawings().front().texture->version;
    }
    void save(const std::string& name) { project->refresh(std::vector{folder.write(name, "saved")}, diagnostics); }

    testing::TempFolder folder;
    Diagnostics diagnostics;
    std::shared_ptr<Project> project;
};

TEST_F(ShapeTextures, AreFoundByNameAndRenewedOnlyWhenSaved)
{
    world.get<Shape>(add_box({0, 0, 0}))->texture = "Bricks";
    const auto first = shown();
    ASSERT_NE(first, nullptr);
    EXPECT_EQ(first->file.filename(), "Bricks.png");
    save("Other.png");
    EXPECT_EQ(shown(), first);
    save("Art/Bricks.png");
    EXPECT_NE(shown(), first);
    EXPECT_TRUE(log->reports.empty());
}

TEST_F(ShapeTextures, OneThatCodeNamesInVainWarnsOnceAndShowsWhenItIsAdded)
{
    for (int box = 0; box < 3; ++box) {
        world.get<Shape>(add_box({0, 0, 0}))->texture = "Moss.png";
        EXPECT_EQ(shown(), nullptr);
    }
    EXPECT_EQ(log->reports.size(), 1);
    EXPECT_EQ(world.error_count(), 0);
    save("Moss.png");
    EXPECT_NE(shown(), nullptr);
}

TEST_F(ShapeTextures, OneThatAFileNamesInVainWarnsOnce)
{
    for (int wall = 0; wall < 3; ++wall) {
        world.instantiate(world.load_prefab("Wall"));
        EXPECT_EQ(shown(), nullptr);
    }
    EXPECT_EQ(log->reports.size(), 1);
    EXPECT_EQ(world.error_count(), 0);
}

} // namespace
} // namespace creator::player
