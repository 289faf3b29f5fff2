#include "ai/tree_fixture.hpp"

#include <creator/scripting.hpp>

#include <array>
#include <chrono>
#include <thread>

namespace creator::testing {
namespace {

std::filesystem::path node_assembly(const std::string& name)
{
    return std::filesystem::path(TEST_ASSEMBLIES) / (name + ".dll");
}

class ScriptNodes : public TreeTest {
protected:
    void SetUp() override { scripts = &ScriptHost::attach(world, {.assembly = node_assembly("TreeNodes")}); }
    Lines said() const { return std::exchange(log->lines, {}); }

    ScriptHost* scripts = nullptr;
};

TEST_F(ScriptNodes, MixWithNativeOnesAndGetOneAbort)
{
    add_xml("<WhileSafe><Sequence><Work/><Do name='native'/><Work name='dig' ticks='9'/></Sequence></WhileSafe>");
    EXPECT_THAT(ticks(2), ElementsAre("native:S => R", "=> R"));
    agent.blackboard().set_bool("danger", true);
    EXPECT_THAT(ticks(2), ElementsAre("=> F", "=> F"));
    EXPECT_THAT(said(), ElementsAre("Work starts on Agent", "dig starts on Agent", "dig aborted, alive=True"));
    agent.blackboard().set("danger", {});
    tick();
    said();
    world.destroy(entity);
    tick();
    EXPECT_THAT(said(), ElementsAre("dig aborted, alive=True"));
}

TEST_F(ScriptNodes, RecoveryNodeAndRateControllerAreAFewLines)
{
    cycles = {{"plan", "FS"}, {"clear", "RS"}};
    add_xml("<RateController hz='2'><RecoveryNode number_of_retries='2'><Do name='plan'/><Do "
            "name='clear'/></RecoveryNode></RateController>");
    EXPECT_THAT(ticks(4, 0.25),
                ElementsAre("plan:F clear:R => R", "clear:S plan:S => S", "=> R", "plan:F clear:R => R"));
}

constexpr const char* relays = "<Sequence><Relay flag='true' text='안녕' way='1;0;2' target='Hero' gait='Run' "
                               "count='{=}' flagOut='{a}' textOut='{t}' wayOut='{c}' targetOut='{d}' gaitOut='{g}'/>"
                               "<Relay flag='{a}' text='{t}' way='{c}' target='{d}' gait='{g}' speed='{count}' "
                               "flagOut='{=}' textOut='{=}' wayOut='{=}' targetOut='{=}' gaitOut='{=}'/></Sequence>";

TEST_F(ScriptNodes, PortsCarryEveryTypeFromLiteralsAndKeys)
{
    const EntityRef hero = world.create("Hero");
    add_xml(relays, board_of({{"count", 0}}));
    ticks(2);
    const Blackboard board = agent.blackboard();
    EXPECT_TRUE(board.get_bool("flagOut"));
    EXPECT_EQ(board.get_string("textOut"), "안녕");
    EXPECT_EQ(board.get_vector3("wayOut"), Vec3(5, 0, 10));
    EXPECT_EQ(board.get_entity("targetOut"), hero);
    EXPECT_EQ(board.get_string("gaitOut"), "Run");
    add_xml("<Relay gait='Fly'/>");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("cannot be 'Fly'; write one of Walk, Run")));
}

TEST_F(ScriptNodes, ACrowdTakesOneEntryAndAllocatesNothing)
{
    const EntityRef hero = world.create("Hero");
    auto board = board_of({{"b", false}, {"i", 0}, {"f", 0.0F}, {"상태", std::string()}, {"count", 0}});
    board->entries.push_back({"target", ValueType::Entity, std::string("Hero"), {}});
    add_xml(std::string("<WhileSafe><Sequence><Churn/>") + relays + "</Sequence></WhileSafe>", board);
    for (int i = 0; i < 200; ++i) {
        trees.add(world.create(), agent.description(), board);
    }
    ASSERT_THAT(reports(), IsEmpty());
    agent.set_trace_length(1);
    ticks(5, 0.5);
    EXPECT_EQ(scripts->last_frame().managed_entries, 1U);
    EXPECT_EQ(scripts->last_frame().managed_bytes, 0U);
    const Blackboard values = agent.blackboard();
    EXPECT_EQ(std::tuple(values.get_bool("b"), values.get_float("f"), values.get_string("상태")),
              std::tuple(true, 2.5F, "낮"));
    EXPECT_EQ(values.get_vector4("v4"), Vec4(5, 5, 1, 2));
    EXPECT_EQ(values.get_entity("e"), hero);
    EXPECT_THAT(agent.trace()->back().events, ::testing::Contains(::testing::Field(&TraceEvent::key, "상태")));
}

TEST_F(ScriptNodes, BatchedAgentsTickNodeByNodeAndOneFaultSparesTheOthers)
{
    add_xml("<WhileSafe><Sequence><Fragile/><Work name='look'/><Work name='dig' ticks='2'/></Sequence></WhileSafe>");
    const std::array agents{agent, trees.add(world.create("Second"), agent.description()),
                            trees.add(world.create("Third"), agent.description())};
    for (const TreeAgent& each : agents) {
        each.set_batched(true);
    }
    ticks(2);
    said();
    agents[1].blackboard().set_bool("broken", true);
    tick();
    EXPECT_THAT(said(), ElementsAre("look starts on Agent", "look starts on Third", "dig starts on Agent",
                                    "dig starts on Third"));
    EXPECT_THAT(reports(),
                ElementsAre(AllOf(HasSubstr("boom-check"), HasSubstr("Fragile.ConditionCheck"), HasSubstr("Second"))));
    agents[2].blackboard().set_bool("danger", true);
    tick();
    EXPECT_THAT(said(), ElementsAre("dig aborted, alive=True"));
    EXPECT_THAT((std::array{agents[0].status(), agents[1].status(), agents[2].status()}),
                ElementsAre(NodeStatus::Success, NodeStatus::Failure, NodeStatus::Failure));
    EXPECT_EQ(scripts->last_frame().managed_entries, 1U);
}

TEST_F(ScriptNodes, ASharedObjectHasEachAgentsEntityPortsAndBlackboard)
{
    const auto board = board_of({{"secret", 1}});
    add_xml("<Sequence><Introduce name='a' number='{secret}'/><SubTree ID='Inner'/><Enlist/></Sequence>", board,
            "<BehaviorTree ID='Inner'><Sequence><Introduce name='b'/><Introduce name='c' number='{@secret}'/>"
            "</Sequence></BehaviorTree>");
    const TreeAgent second = trees.add(world.create("Second"), agent.description(), board);
    second.blackboard().set_int("secret", 2);
    for (int frame = 0; frame < 3; ++frame) {
        tick();
        EXPECT_THAT(said(), ElementsAre("a of Agent: 1, True", "b of Agent: 0, False", "c of Agent: 1, False",
                                        "a of Second: 2, True", "b of Second: 0, False", "c of Second: 2, False"));
    }
    EXPECT_EQ(agent.blackboard().get_int("enlisted"), 2);
}

TEST_F(ScriptNodes, ANodeThatKeepsABlackboardKeepsItsAgentsOwn)
{
    add_xml("<Sequence><Collect/><Tally/></Sequence>", board_of({{"count", 0}}));
    trees.add(world.create(), agent.description(), board_of({{"count", 30}}));
    ticks(3);
    EXPECT_THAT(said(), ElementsAre("0", "1 30", "1 31", "2 31", "2 32", "3 32"));
}

TEST_F(ScriptNodes, AFaultOfASharedObjectSwitchesItOffForOneAgentAlone)
{
    add_xml("<Sequence><Fragile/><FailLater/></Sequence>");
    std::vector<TreeAgent> agents{agent};
    for (const char* name : {"Second", "Third", "Fourth"}) {
        agents.push_back(trees.add(world.create(name), agent.description()));
    }
    ticks(3);
    agents[1].blackboard().set_bool("broken", true);
    agents[2].blackboard().set_bool("doomed", true);
    ticks(2);
    agents[1].blackboard().set("broken", {});
    ticks(2);
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("Fragile.ConditionCheck"), HasSubstr("Second")),
                                       AllOf(HasSubstr("boom-later"), HasSubstr("Third"))));
    EXPECT_THAT((std::array{agents[0].status(), agents[1].status(), agents[2].status(), agents[3].status()}),
                ElementsAre(NodeStatus::Success, NodeStatus::Failure, NodeStatus::Failure, NodeStatus::Success));
    agents[1].restart();
    tick();
    EXPECT_EQ(agents[1].status(), NodeStatus::Success);
}

TEST_F(ScriptNodes, ACrowdOfMixedAgentsTicksAsTracedOnesDo)
{
    const auto board = board_of({{"count", 0}});
    const auto tree = add_xml("<WhileSafe><Sequence><Tally/><Script code='count += 2'/><Tally/><Work ticks='2'/>"
                              "</Sequence></WhileSafe>",
                              board)
                          .description();
    std::vector<std::array<TreeAgent, 2>> twins(30);
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t i = 0; i < twins.size(); ++i) {
            const TreeAgent made = twins[i][side] = trees.add(world.create(), tree, board);
            made.blackboard().set_int("count", static_cast<int>(i));
            made.set_trace_length(side);
            world.set_enabled(made.component(), i % 7 != 3);
        }
    }
    for (std::size_t frame = 0; frame < 20; ++frame) {
        const std::uint64_t ticks_before = trees.counters().ticks;
        for (const TreeAgent& each : twins[frame * 4 % twins.size()]) {
            each.blackboard().set("danger", frame % 3 == 0 ? Value(true) : Value());
        }
        tick();
        EXPECT_EQ(trees.counters().ticks - ticks_before, 53U);
        for (const auto& [quick, traced] : twins) {
            EXPECT_EQ(quick.status(), traced.status());
            EXPECT_EQ(quick.is_running(5), traced.is_running(5));
            EXPECT_EQ(quick.blackboard().get_int("count"), traced.blackboard().get_int("count"));
        }
    }
}

TEST_F(ScriptNodes, StringsSurviveSweepsOfThePool)
{
    add_xml("<Scribble/>");
    EXPECT_THAT(ticks(4000), ::testing::Each("=> S"));
}

TEST_F(ScriptNodes, EachFaultIsReportedOnceAndTheTreeGoesOn)
{
    cycles = {{"stop", "RS"}};
    add_xml("<Fallback><BadConstructor/><BadTick/><Parallel success_count='1' failure_count='2'><BadAbort/><Do "
            "name='stop'/></Parallel></Fallback>");
    EXPECT_THAT(ticks(4), ElementsAre("stop:R => R", "stop:S => S", "stop:R => R", "stop:S => S"));
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("boom-constructor"),
                                       AllOf(HasSubstr("boom-tick"), HasSubstr("Nodes.cs:"), HasSubstr("BadTick.Tick"),
                                             HasSubstr("Agent")),
                                       AllOf(HasSubstr("boom-abort"), HasSubstr("BadAbort.OnAbort"))));
}

TEST_F(ScriptNodes, ABehaviourUsesTheComponentButNotFromAnotherThreadOrAfterItsDeath)
{
    add_xml("<AlwaysFailure/>", board_of({{"hp", 1.0F}, {"old", 1}}));
    world.add_component(world.create(), *world.find_type("Overseer", TypeKind::Script));
    tick();
    EXPECT_THAT(said(), ElementsAre("hp made Float True 2 True", HasSubstr("only on the game thread"), "Failure"));
    world.destroy(entity);
    ticks(2);
    EXPECT_THAT(said(), ElementsAre("Failure", HasSubstr("has been destroyed")));
}

class ReloadedNodes : public TreeTest {
protected:
    void SetUp() override
    {
        folder.write("Game.dll", read_file(node_assembly("TreeNodesBefore")));
        scripts = &ScriptHost::attach(world, {.assembly = folder.path() / "Game.dll", .watch = true});
    }

    /// Plays with the agent held still until the swap is done. Gives what was reported.
    std::string swap_to(const std::string& assembly)
    {
        world.set_enabled(entity, false);
        const std::uint32_t generation = scripts->generation();
        folder.write("Game.dll", read_file(node_assembly(assembly)));
        for (int waits = 0; scripts->generation() == generation && waits < 6000; ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            world.step(0);
        }
        world.set_enabled(entity, true);
        std::string text;
        for (const std::string& report : reports()) {
            text += report + '\n';
        }
        return text;
    }

    TempFolder folder;
    ScriptHost* scripts = nullptr;
};

TEST_F(ReloadedNodes, KeepTheirPlaceFieldsAndPorts)
{
    add_xml("<Sequence><Do name='first'/><Count step='2'/></Sequence>");
    ticks(2);
    EXPECT_THAT(swap_to("TreeNodesAfter"), ::testing::Not(HasSubstr("error")));
    EXPECT_EQ(tick(), "=> R");
    EXPECT_THAT(log->lines, ElementsAre("before 2", "before 4", "after 6"));
    EXPECT_EQ(scripts->count_old_contexts(), 0U);
}

TEST_F(ReloadedNodes, ATreeWaitsForAClassThatVanished)
{
    add_xml("<Sequence><Do name='first'/><Leaving/></Sequence>");
    tick();
    EXPECT_THAT(swap_to("TreeNodesAfter"), AllOf(HasSubstr("Leaving is unknown"), ::testing::Not(HasSubstr("error"))));
    ticks(2);
    swap_to("TreeNodesBefore");
    EXPECT_EQ(tick(), "=> R");
    EXPECT_THAT(log->lines, ElementsAre("leaving 1", "leaving 2"));
}

TEST_F(ReloadedNodes, ATreeComesAliveWhenItsScriptAppears)
{
    add_xml("<Arriving/>").blackboard().set_int("hp", 9);
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("Arriving is unknown")));
    swap_to("TreeNodesAfter");
    EXPECT_EQ(tick(), "=> S");
}

TEST_F(ReloadedNodes, ATreeRestartsWhenANodeChangesItsKind)
{
    add_xml("<Parallel><Count step='1'/><Shifting/></Parallel>");
    tick();
    swap_to("TreeNodesAfter");
    tick();
    EXPECT_THAT(log->lines, ElementsAre("before 1", "aborted", "after 1"));
}

} // namespace
} // namespace creator::testing
