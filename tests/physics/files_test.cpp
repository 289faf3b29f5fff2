#include "support/files.hpp"
#include "yard.hpp"

#include <creator/check.hpp>
#include <creator/project.hpp>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;

struct APhysicsProject : ::testing::Test {
    void open(const std::string& entities)
    {
        folder.write("Main.creator", "m_Entities:\n  - {m_name: Main}\n" + entities);
        Diagnostics problems;
        project = Project::open(folder.path(), problems, {physics_module()});
        attach_project(yard.world, project);
        yard.world.open_scene(project->load_scene("Main", problems));
        yard.world.report(problems);
    }

    [[nodiscard]] float height_of(std::string_view name) const { return yard.where(yard.world.find(name)).y; }

    TempFolder folder;
    std::shared_ptr<Project> project;
    Yard yard;
};

TEST_F(APhysicsProject, TakesLayersTheMatrixAndTheFloorFromCreatorEnginesFiles)
{
    folder.write("ProjectSetting/TagManager.asset", "tags: [Untagged]\nlayers: [Default, Ghost, Shelf]\n");
    const auto matrix = folder.write("ProjectSetting/CollisionMatrix.asset", "- [true]\n- [true, true, false]\n");
    open(R"(  - {m_name: Shelf, m_layer: Shelf, m_transform: {position: {y: 5}},
     m_components: [{BoxColliderComponent: 0, m_boxExtent: {x: 20, y: 1, z: 1}}]}
  - {m_name: Plain, m_transform: {position: {x: -5, y: 8}},
     m_components: [{RigidBodyComponent: 0}, {BoxColliderComponent: 0}]}
  - {m_name: Named, m_layer: Ghost, m_transform: {position: {y: 8}},
     m_components: [{RigidBodyComponent: 0}, {BoxColliderComponent: 0}]}
  - {m_name: Saved, m_layer: Default, m_collisionType: 1, m_transform: {position: {x: 5, y: 8}},
     m_components: [{RigidBodyComponent: 0}, {BoxColliderComponent: 0}, {ScriptComponent: 0, m_scriptType: Ear}]}
)");
    yard.play(3);
    EXPECT_NEAR(height_of("Plain"), 7, 0.03);
    EXPECT_NEAR(height_of("Named"), 1, 0.03);
    EXPECT_NEAR(height_of("Saved"), 1, 0.03);
    EXPECT_THAT(yard.heard(), IsEmpty());
    yard.world.set_layer(yard.world.find("Plain"), "Ghost");
    yard.play(2);
    EXPECT_NEAR(height_of("Plain"), 1, 0.03);

    folder.write("ProjectSetting/CollisionMatrix.asset", "- [true, false]\n");
    Diagnostics problems;
    project->refresh(std::array{matrix}, problems);
    yard.play(1);
    EXPECT_LT(height_of("Named"), -3);
}

TEST_F(APhysicsProject, TakesGravityAndTheFloorFromItsSettings)
{
    folder.write("project.settings", "physics: {floor: true, gravity: {x: 0, y: -2, z: 0}}\n");
    open("  - {m_name: Hero, m_transform: {position: {y: 5}}, m_components: [{CharacterControllerComponent: 0}]}\n");
    yard.play(1);
    EXPECT_NEAR(height_of("Hero"), 4, 0.05);
    yard.play(2);
    EXPECT_NEAR(height_of("Hero"), 1.55, 0.01);
    EXPECT_FALSE(raycast(yard.world, {9, 1, 0}, {0, -1, 0}, 5));
}

TEST_F(APhysicsProject, TakesLocksAsAListAndKnowsComponentsByTheirNamesInScripts)
{
    open(R"(  - {m_name: Held, m_transform: {position: {y: 5}},
     m_components: [{RigidBodyComponent: 0, m_locks: [RotationX, PositionY]}, {BoxColliderComponent: 0}]}
  - {m_name: Free, m_transform: {position: {x: 5}},
     m_components: [{RigidBodyComponent: 0, m_locks: []}, {BoxColliderComponent: 0}]}
  - {m_name: Odd, m_transform: {position: {x: 9}}, m_components: [{SphereCollider: 0}, {BoxColliderComponent: 0},
     {RigidBodyComponent: 0, m_locks: [PositionY, Sideways]}]}
)");
    yard.play(1);
    EXPECT_EQ(yard.world.get<RigidBody>(yard.world.find("Held"))->settings().locks,
              AxisLocks(static_cast<int>(AxisLocks::RotationX) | static_cast<int>(AxisLocks::PositionY)));
    EXPECT_NEAR(height_of("Held"), 5, 1e-4);
    EXPECT_LT(height_of("Free"), -4);
    EXPECT_THAT(yard.log->reports,
                ::testing::UnorderedElementsAre(ContainsRegex(":7:.*did you mean 'SphereColliderComponent'"),
                                                ContainsRegex(":8:.*'Sideways'; write any of PositionX")));
}

TEST_F(APhysicsProject, GivesAnInstanceItsOwnLayerInPlaceOfTheSourcesIndex)
{
    folder.write("Wall.prefab",
                 "PrefabNode: [{m_name: Wall, m_collisionType: 1, m_components: [{BoxColliderComponent: 0}]}]\n");
    open(R"(  - {m_name: Plain, m_prefab: Wall}
  - {m_name: Keyed, m_prefab: Wall, m_layer: Water}
  - {m_name: Overridden, m_prefab: Wall, m_overrides: [{field: m_layer, value: Water}]}
  - {m_name: Indexed, m_prefab: Wall, m_layer: Water, m_overrides: [{field: m_collisionType, value: 4}]}
  - {m_name: Odd, m_prefab: Wall, m_overrides: [{field: m_layer, value: Watr}]}
)");
    const auto names_on = [&](std::string_view layer) {
        std::vector<std::string> names;
        for (const EntityRef entity : overlap_sphere(yard.world, Vec3(0), 1, {layer_mask(yard.world, layer)})) {
            names.emplace_back(yard.world.name(entity));
        }
        return names;
    };
    EXPECT_THAT(names_on("TransparentFX"), ::testing::ElementsAre("Plain"));
    EXPECT_THAT(names_on("Water"), ::testing::ElementsAre("Keyed", "Overridden"));
    EXPECT_THAT(names_on("UI"), ::testing::ElementsAre("Indexed"));
    EXPECT_THAT(yard.log->reports, Contains(ContainsRegex("Main.creator:7:.*no layer 'Watr'")));
    EXPECT_THAT(yard.log->reports, ::testing::Not(Contains(ContainsRegex("kept as data.*(m_layer|m_collisionType)"))));
}

const std::string flawed_entities = R"(  - m_name: Flat
    m_components:
      - BoxColliderComponent: 0
        m_boxExtent: {x: 1, y: -2, z: 0}
  - m_name: Bare
    m_components: [{RigidBodyComponent: 0}]
  - m_name: Odd
    m_layer: Watr
    m_transform: {position: {x: 9}}
    m_components: [{SphereColliderComponent: 0}, {HingeJoint: 0}]
  - {m_name: Ghost, m_components: [{MeshColliderComponent: 0}]}
  - m_name: Knot
    m_instanceID: 7
    m_transform: {position: {x: -9}}
    m_components: [{RigidBodyComponent: 0}, {FixedJoint: 0, m_connectedBody: 7}, {HingeJoint: 0, m_connectedBody: 8}]
  - {m_name: Limb, m_instanceID: 8, m_parentIndex: 5, m_components: [{BoxColliderComponent: 0}]}
)";

TEST_F(APhysicsProject, LocatesMistakesWhenItIsPlayedAndWhenItIsChecked)
{
    open(flawed_entities);
    yard.play(0.1);
    Diagnostics problems;
    check_file(folder.path() / "Main.creator", problems, {physics_module()});
    for (const char* mistake : {"Main.creator:6:[0-9]+: warning: .*'m_boxExtent' holds -2, so 2 is used",
                                "Main.creator:6:[0-9]+: warning: .*'m_boxExtent' holds 0, so 0.001 is used",
                                "Main.creator:8:[0-9]+: warning: .*'Bare'.* has no collider",
                                "Main.creator:12:[0-9]+: error: .*'Odd'.* has no body to hold",
                                "Main.creator:13:[0-9]+: warning: .*'Ghost', nothing will hit it, as it has no model",
                                "Main.creator:17:[0-9]+: error: .*FixedJoint of 'Knot', 'Knot' is no other body",
                                "Main.creator:17:[0-9]+: error: .*HingeJoint of 'Knot', 'Limb' is no other body"}) {
        EXPECT_THAT(yard.log->reports, Contains(ContainsRegex(mistake)).Times(1));
        EXPECT_THAT(printed(problems), ContainsRegex(mistake));
    }
    EXPECT_THAT(yard.log->reports, Contains(ContainsRegex("Main.creator:12:.*no layer 'Watr'; did you mean 'Water'")));
    EXPECT_NEAR(raycast(yard.world, {0, 5, 0}, {0, -1, 0}, 10).value().point.y, 2, 1e-3);
}

TEST_F(APhysicsProject, LocatesTooManyContactsAtTheMostCrowdedBody)
{
    open(
        R"(  - {m_name: Flier, m_transform: {position: {y: 50}}, m_components: [{RigidBodyComponent: 0}, {BoxColliderComponent: 0}]}
  - {m_name: Wedged, m_components: [{RigidBodyComponent: 0}, {BoxColliderComponent: 0}]}
)");
    yard.configure([](PhysicsSettings& settings) { settings.max_contacts = 2; });
    for (int i = 0; i < 8; ++i) {
        yard.block("Stone", {0, -1, 0.05F * static_cast<float>(i)});
    }
    yard.play(0.2);
    EXPECT_THAT(yard.log->reports, ElementsAre(ContainsRegex("Main.creator:4:.*error: .*'Wedged'.* more contacts")));
}

TEST_F(APhysicsProject, HidesFromQueriesAColliderThatIsDisabledBeforeItWakes)
{
    open("  - {m_name: Door, m_components: [{BoxColliderComponent: 0}]}\n");
    EXPECT_EQ(overlap_sphere(yard.world, Vec3(0), 1).size(), 1U);
    yard.world.set_enabled(yard.world.find("Door"), false);
    EXPECT_EQ(overlap_sphere(yard.world, Vec3(0), 1).size(), 0U);
    yard.world.set_enabled(yard.world.find("Door"), true);
    EXPECT_EQ(overlap_sphere(yard.world, Vec3(0), 1).size(), 1U);
}

} // namespace
} // namespace creator::testing
