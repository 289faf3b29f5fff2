#include "scene_fixture.hpp"

#include <stdexcept>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Lifecycle = SceneTest;

TEST_F(Lifecycle, ASceneWakesWholeBeforeAnythingStarts)
{
    world.open_scene(prefab_of({probed("A"), probed("B", 0)}));
    EXPECT_EQ(calls(), Lines{});
    EXPECT_EQ(frame(), (Lines{"A Awake", "A Added", "A Enable", "B Awake", "B Added", "B Enable", "A Start", "B Start",
                              "A Update", "B Update"}));
}

TEST_F(Lifecycle, WhatAHookSpawnsWakesAtOnceAndStartsNextFrame)
{
    on("A Start", [&](Behaviour&) { spawn("B"); });
    spawn("A");
    EXPECT_EQ(frame(), (Lines{"A Start", "B Awake", "B Added", "B Enable", "A Update"}));
    EXPECT_EQ(frame(), (Lines{"B Start", "A Update", "B Update"}));
}

TEST_F(Lifecycle, ADisabledAncestorKeepsItsChildrensOwnFlags)
{
    const EntityRef parent = spawn("P");
    const EntityRef off = spawn("Off", parent);
    spawn("On", parent);
    world.set_enabled(off, false);
    frame();
    world.set_enabled(parent, false);
    EXPECT_EQ(calls(), (Lines{"P Disable", "On Disable"}));
    EXPECT_EQ(frame(), Lines{});
    world.set_enabled(parent, true);
    EXPECT_EQ(calls(), (Lines{"P Enable", "On Enable"}));
    world.set_enabled(off, true);
    EXPECT_EQ(frame(), (Lines{"Off Start", "P Update", "Off Update", "On Update"}));
}

TEST_F(Lifecycle, OneThatNeverWokeGetsNoClosingHooks)
{
    EntityTemplate asleep = probed("A");
    asleep.enabled = false;
    const EntityRef entity = world.instantiate(prefab_of({asleep}));
    EXPECT_NE(world.get<Probe>(entity), nullptr);
    world.destroy(entity);
    world.step(0);
    EXPECT_EQ(calls(), Lines{});
    EXPECT_FALSE(world.is_alive(entity));
}

TEST_F(Lifecycle, AMarkedEntityStopsTickingButLivesToTheEndOfTheFrame)
{
    spawn("A");
    const EntityRef victim = spawn("B");
    frame();
    on("A Update", [&](Behaviour&) {
        world.destroy(victim);
        EXPECT_TRUE(world.is_alive(victim));
    });
    EXPECT_EQ(frame(), (Lines{"A Update", "B Disable", "B Removing", "B Destroy"}));
    EXPECT_FALSE(world.is_alive(victim));
}

TEST_F(Lifecycle, ChildrenCloseBeforeParentsAndOtherwiseTheNewestFirst)
{
    const EntityRef old_child = spawn("OldChild");
    spawn("Middle");
    const EntityRef new_parent = spawn("NewParent");
    spawn("Newest");
    world.set_parent(old_child, new_parent);
    calls();
    world.end();
    Lines destroyed = calls();
    std::erase_if(destroyed, [](const std::string& line) { return !line.ends_with("Destroy"); });
    EXPECT_EQ(destroyed, (Lines{"Newest Destroy", "Middle Destroy", "OldChild Destroy", "NewParent Destroy"}));
}

TEST_F(Lifecycle, WhatAClosingHookDestroysGoesInTheSameStep)
{
    const EntityRef first = spawn("A");
    const EntityRef second = spawn("B");
    on("A Destroy", [&](Behaviour&) { world.destroy(second); });
    on("B Destroy", [&](Behaviour&) { EXPECT_EQ(world.name(first), "A"); });
    world.destroy(first);
    EXPECT_THAT(frame(), ::testing::Contains("B Destroy"));
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Lifecycle, OneComponentCanGoAlone)
{
    const EntityRef entity = spawn("A");
    Probe* second = world.add<Probe>(entity);
    world.destroy(world.first_component(entity));
    EXPECT_EQ(frame(), (Lines{"A Start", "A Update", "A Disable", "A Removing", "A Destroy"}));
    EXPECT_EQ(world.get<Probe>(entity), second);
}

TEST_F(Lifecycle, APersistentEntityLeavesAndJoinsWithOnlyItsSceneHandleDying)
{
    const EntityRef keeper = spawn("Keeper");
    world.dont_destroy_on_load(spawn("Child", keeper));
    spawn("Old");
    frame();
    const EntityHandle before = world.handle(keeper);
    on("Old Destroy", [&](Behaviour&) {
        EXPECT_TRUE(world.is_alive(keeper));
        EXPECT_FALSE(world.handle(keeper));
    });
    world.request_scene(prefab_of({probed("New")}));
    EXPECT_EQ(frame(), (Lines{"Keeper Removing", "Child Removing", "Old Disable", "Old Removing", "Old Destroy",
                              "Keeper Added", "Child Added", "New Awake", "New Added", "New Enable", "New Start",
                              "Keeper Update", "Child Update", "New Update"}));
    EXPECT_FALSE(world.is_alive(before));
    EXPECT_EQ(world.get<Probe>(before), nullptr);
    EXPECT_NE(world.get<Probe>(world.handle(keeper)), nullptr);
    EXPECT_EQ(world.resolve(world.handle(keeper)), keeper);
}

TEST_F(Lifecycle, AManagerThatDestroysItsDuplicatesStaysOne)
{
    on("Manager Awake", [&](Behaviour& self) {
        if (world.find("Manager") == self.entity()) {
            world.dont_destroy_on_load(self.entity());
        } else {
            world.destroy(self.entity());
        }
    });
    const auto menu = prefab_of({probed("Manager")});
    world.open_scene(menu);
    frame();
    const EntityRef manager = world.find("Manager");
    for (const auto& scene : {prefab_of({probed("Level")}), menu}) {
        world.request_scene(scene);
        frame();
    }
    EXPECT_EQ(world.children({}), std::vector{manager});
}

TEST_F(Lifecycle, APersistentRecordIsNotBuiltTwice)
{
    EntityTemplate manager = probed("Manager");
    manager.persistent = true;
    manager.id = 7;
    const auto scene = prefab_of({manager, probed("Child", 0), probed("Other")});
    world.open_scene(scene);
    frame();
    const EntityRef first = world.find("Manager");
    world.request_scene(scene);
    frame();
    EXPECT_EQ(world.entity_count(), 3U);
    EXPECT_EQ(world.find("Manager"), first);
    EXPECT_FALSE(world.next_component(world.first_component(first)));
}

TEST_F(Lifecycle, APersistentIdIsFreeOnceItsEntityIsMarkedAndAClashIsReported)
{
    const auto keeper = [](const char* name) { return prefab_of({{.name = name, .id = 7, .persistent = true}}); };
    const EntityRef first = world.instantiate(keeper("Music"));
    world.destroy(first);
    const EntityRef second = world.instantiate(keeper("Music"));
    EXPECT_NE(second, first);
    EXPECT_EQ(world.instantiate(keeper("Player"), {.position = Vec3(5.0F)}), second);
    EXPECT_EQ(world.world_position(second), Vec3(0.0F));
    EXPECT_THAT(log->reports,
                ::testing::ElementsAre(::testing::HasSubstr("'Player' is not built, since the persistent 'Music'")));
}

TEST_F(Lifecycle, OneThatIsEnabledBetweenScenesOpensInTheNextOne)
{
    EntityTemplate hidden = probed("Screen");
    hidden.enabled = false;
    hidden.persistent = true;
    const EntityRef screen = world.instantiate(prefab_of({hidden}));
    spawn("Old");
    on("Old Destroy", [&](Behaviour&) { world.set_enabled(screen, true); });
    frame();
    world.request_scene(prefab_of({}));
    EXPECT_EQ(frame(), (Lines{"Old Disable", "Old Removing", "Old Destroy", "Screen Awake", "Screen Added",
                              "Screen Enable", "Screen Start", "Screen Update"}));
}

TEST_F(Lifecycle, AHostsComponentThatThrewStillGetsItsClosingHooks)
{
    struct Body : Probe {};
    register_component<Body>(world, "Body");
    const EntityRef crate =
        world.instantiate(prefab_of({{.name = "Crate", .components = {record("Body", TypeKind::Component)}}}));
    on("Crate Update", [](Behaviour&) { throw std::runtime_error("no mass"); });
    frame();
    world.destroy(crate);
    EXPECT_EQ(frame(), (Lines{"Crate Disable", "Crate Removing", "Crate Destroy"}));
}

TEST_F(Lifecycle, CreatingDuringTeardownIsRefused)
{
    spawn("A");
    on("A Destroy", [&](Behaviour&) { EXPECT_FALSE(world.create("Late")); });
    world.open_scene(nullptr);
    EXPECT_THAT(log->reports, ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("'Late'"))));
    EXPECT_EQ(world.entity_count(), 0U);
}

TEST_F(Lifecycle, AHookThatThrowsIsReportedOnceAndTheRestGoOn)
{
    spawn("Bad");
    spawn("Good");
    on("Bad Update", [](Behaviour&) { throw std::runtime_error("boom"); });
    frame();
    EXPECT_EQ(frame(), Lines{"Good Update"});
    EXPECT_THAT(log->reports, ElementsAre(AllOf(HasSubstr("'Bad'"), HasSubstr("boom"))));
}

TEST_F(Lifecycle, SpawningItselfFromAwakeEndsInAnError)
{
    on("A Awake", [&](Behaviour&) { spawn("A"); });
    spawn("A");
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr("nested")));
}

TEST_F(Lifecycle, SteppingFromAHookIsAFault)
{
    on("A Awake", [&](Behaviour&) { world.step(0); });
    spawn("A");
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr("cannot be called from a hook")));
}

TEST(DormantWorld, BuildsButWakesNothing)
{
    const auto log = std::make_shared<RecordingLog>();
    World world({.dormant = true, .log = log});
    register_script<Probe>(world, "Probe");
    const EntityRef entity = world.instantiate(prefab_of({probed("A")}));
    world.step(1);
    EXPECT_NE(world.get<Probe>(entity), nullptr);
    world.end();
    EXPECT_EQ(log->lines, Lines{});
}

} // namespace
} // namespace creator::testing
