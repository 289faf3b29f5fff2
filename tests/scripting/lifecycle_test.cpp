#include "script_fixture.hpp"

#include "scene/world_state.hpp"

#include <thread>

namespace creator::testing {
namespace {

using ScriptLifecycle = ScriptTest;

TEST_F(ScriptLifecycle, HooksComeInOrder)
{
    const EntityRef entity = spawn("A", {"Probe"});
    EXPECT_THAT(play(0), ElementsAre("A Awake", "A Added", "A Enable"));
    EXPECT_THAT(play(1, 0.021), ElementsAre("A Start", "A Fixed", "A Update", "A Late"));
    world.destroy(entity);
    EXPECT_THAT(play(), ElementsAre("A Disable", "A Removing", "A Destroy"));
}

TEST_F(ScriptLifecycle, TicksGoByExecutionOrderThenNameThenAge)
{
    spawn("1", {"Beta", "Alpha"});
    spawn("2", {"Tests.Alpha", "Zulu"});
    EXPECT_THAT(play(), ElementsAre("Zulu 2", "Alpha 1", "Alpha 2", "Beta 1"));
}

TEST_F(ScriptLifecycle, AgeOrderSurvivesChurn)
{
    std::vector<EntityRef> entities;
    Lines expected;
    for (int i = 0; i < 200; ++i) {
        entities.push_back(spawn(std::to_string(i), {"Alpha"}));
        if (i % 3 == 2) {
            world.destroy(entities[static_cast<std::size_t>(i / 2)]);
            play();
        }
    }
    for (const EntityRef entity : entities) {
        if (world.is_alive(entity)) {
            expected.push_back("Alpha " + std::string(world.name(entity)));
        }
    }
    EXPECT_EQ(play(), expected);
}

TEST_F(ScriptLifecycle, ChangesFromScriptsRunTheirHooksBeforeReturning)
{
    EXPECT_THAT(run("Adder"), ElementsAre("Made Awake", "Made Added", "Made Enable", "added", "Made Disable",
                                          "enabled=False", "alive=True", "Made Removing", "Made Destroy"));
}

TEST_F(ScriptLifecycle, APlacementAppliesBeforeAwake)
{
    use_files(
        {{"Placed.prefab",
          "PrefabNode:\n  - m_name: P\n    m_components:\n      - {ScriptComponent: 0, m_scriptType: Placed}\n"}});
    EXPECT_THAT(run("Placer"),
                ElementsAre("at <0, 0, 0> under (no entity)", "at <1, 2, 3> under Subject", "valid=False alive=False"));
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("error"), HasSubstr("Nothing"))));
}

TEST_F(ScriptLifecycle, APersistentScriptSwitchesScenesScalesTimeAndQuits)
{
    use_files({{"Next.creator", "m_SceneObjects:\n  - {m_name: Next, m_index: 0, m_parentIndex: 0}\n"}});
    spawn("Subject", {"Traveller"});
    EXPECT_THAT(play(2, 0.25), ElementsAre("found=True", HasSubstr("dt=0.25"), "'Next' dt=0.125 unscaled=0.25"));
    EXPECT_TRUE(world.quit_requested());
}

TEST_F(ScriptLifecycle, ACppScriptThatInstantiatesInsideAScriptsCallSeesAwake)
{
    struct Nester : Behaviour {
        void awake() override
        {
            world().add_component(world().create("Inner"), *world().find_type("Probe", TypeKind::Script));
            world().print("nested");
        }
    };
    register_script<Nester>(world, "Nester");
    use_files({{"Placed.prefab",
                "PrefabNode:\n  - m_name: P\n    m_components:\n      - {ScriptComponent: 0, m_scriptType: Nester}\n"},
               {"Nothing.prefab", "PrefabNode:\n  - m_name: N\n"}});
    Lines lines = run("Placer");
    lines.resize(4);
    EXPECT_THAT(lines, ElementsAre("Inner Awake", "Inner Added", "Inner Enable", "nested"));
}

TEST_F(ScriptLifecycle, ASpentSlotNeverRevivesAHandle)
{
    spawn("Subject", {"Recycler"});
    const EntityRef first = world.create();
    world.destroy(first);
    play();
    detail::WorldState::of(world).entities.allocator.age(first.index, 0xfffffffc);
    EXPECT_THAT(play(8), AllOf(::testing::SizeIs(8), ::testing::Each("revived=0 null=False none=False")));
    EXPECT_NE(world.create().index, first.index);
}

TEST_F(ScriptLifecycle, EntriesDoNotGrowWithTheNumberOfScripts)
{
    const auto entries_with = [&](int more) {
        for (int i = 0; i < more; ++i) {
            spawn("Subject", {"Mover", "Busy", "Breeder", "Waiter"});
        }
        play(3, 0.02);
        return scripts->last_frame().managed_entries;
    };
    const std::uint64_t few = entries_with(2);
    EXPECT_GT(few, 0U);
    EXPECT_EQ(entries_with(500), few);
}

TEST_F(ScriptLifecycle, ATypeWithoutTickHooksIsNeverEntered)
{
    spawn("Subject", {"Circle"});
    play(2);
    EXPECT_EQ(scripts->last_frame().managed_entries, 0U);
}

TEST_F(ScriptLifecycle, ASteadyFrameAllocatesNothing)
{
    const EntityRef root = spawn("Subject", {"Mover", "Busy", "Sleeper"});
    for (int i = 0; i < 10000; ++i) {
        spawn("Agent " + std::to_string(i % 100), {"Mover", "Busy"}, root);
    }
    play();
    EXPECT_GT(scripts->last_frame().managed_bytes, 0U);
    play(2);
    EXPECT_EQ(scripts->last_frame().managed_bytes, 0U);
}

TEST_F(ScriptLifecycle, TheProfilerSeesEachScriptType)
{
    struct Zones : Profiler {
        Lines begun;
        int open = 0;
        void begin(std::string_view zone) override
        {
            begun.emplace_back(zone);
            ++open;
        }
        void end() override { --open; }
    } zones;
    spawn("Subject", {"Alpha", "Beta"});
    world.set_profiler(&zones);
    play();
    world.set_profiler(nullptr);
    EXPECT_EQ(std::ranges::count(zones.begun, "Alpha"), 1);
    EXPECT_EQ(std::ranges::count(zones.begun, "Beta"), 1);
    EXPECT_EQ(zones.open, 0);
}

Lines count_alone(const std::string& name, std::uint64_t seed, int frames)
{
    ScriptedWorld alone({.seed = seed});
    alone.attach();
    alone.spawn(name, {"Counter"});
    return alone.play(frames);
}

TEST(ScriptWorlds, AWorldAfterAnotherStartsAfresh)
{
    const Lines first = count_alone("A", 1, 3);
    EXPECT_THAT(first.back(), HasSubstr("A frame=3 static=3"));
    EXPECT_EQ(count_alone("A", 1, 3), first);
    EXPECT_NE(count_alone("A", 2, 3), first);
}

TEST(ScriptWorlds, TwoTakeTurnsOnOneThread)
{
    ScriptedWorld a({.seed = 1});
    ScriptedWorld b({.seed = 2});
    a.attach();
    b.attach();
    a.spawn("A", {"Counter"});
    b.spawn("B", {"Counter"});
    for (int i = 0; i < 5; ++i) {
        a.world.step(1.0 / 60);
        b.world.step(1.0 / 60);
    }
    EXPECT_EQ(a.play(0), count_alone("A", 1, 5));
    EXPECT_EQ(b.play(0), count_alone("B", 2, 5));
}

TEST(ScriptWorlds, TwoRunAtOnceOnTwoThreads)
{
    Lines other;
    std::thread thread([&] { other = count_alone("B", 2, 2000); });
    const Lines own = count_alone("A", 1, 2000);
    thread.join();
    EXPECT_EQ(own, count_alone("A", 1, 2000));
    EXPECT_EQ(other, count_alone("B", 2, 2000));
}

} // namespace
} // namespace creator::testing
