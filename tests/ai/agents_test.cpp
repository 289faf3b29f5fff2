// Trees in a world: when they tick, how they end, and what can be seen of them.

#include "ai/tree_fixture.hpp"

#include <creator/animator.hpp>

#include <algorithm>

namespace creator::testing {
namespace {

using Agents = TreeTest;

std::shared_ptr<TreeDescription> shared_xml(const std::string& nodes)
{
    Diagnostics diagnostics;
    return std::make_shared<TreeDescription>(parse_xml(xml_file(nodes), diagnostics));
}

TEST_F(Agents, TickOldestFirstThroughChurn)
{
    std::vector<EntityRef> order;
    register_condition(world, "Note", [&](NodeContext& context) {
        order.push_back(context.entity());
        return true;
    });
    const auto tree = shared_xml("<Note/>");
    std::vector<EntityRef> living;
    Random random(3);
    for (int frame = 0; frame < 50; ++frame) {
        std::erase_if(living, [&](EntityRef each) { return random.below(4) == 0 && (world.destroy(each), true); });
        while (living.size() < 100) {
            trees.add(living.emplace_back(world.create()), tree);
        }
        order.clear();
        world.step(0.1);
        ASSERT_EQ(order, living);
    }
    EXPECT_EQ(trees.counters().alive, 100U);
    EXPECT_EQ(trees.counters().ticks, 5000U);
    EXPECT_EQ(trees.counters().node_types, 4U);
    EXPECT_GT(trees.counters().skipped, 1000U);
    EXPECT_LT(trees.counters().bytes, 100 * 128U);
}

TEST_F(Agents, ADisabledTreeWaitsAndADestroyedOneAbortsWhileItsEntityLives)
{
    cycles = {{"b", "R"}};
    add_xml("<Sequence><Do name='a'/><Do name='b'/></Sequence>");
    tick();
    world.set_enabled(entity, false);
    EXPECT_EQ(tick(), "=> R");
    world.set_enabled(entity, true);
    EXPECT_EQ(tick(), "b:R => R");
    world.destroy(entity);
    EXPECT_EQ(tick(), "b:abort => -");
}

TEST_F(Agents, LeavesMaySpawnAgentsAndDestroyTheirOwn)
{
    const auto tree = shared_xml("<Sequence><Split/><Do name='a'/></Sequence>");
    register_action(world, "Split", [&](NodeContext& context) {
        trees.add(world.create(), tree);
        trees.add(world.create(), tree);
        world.destroy(context.entity());
        return NodeStatus::Success;
    });
    trees.add(world.create(), tree);
    ticks(8);
    EXPECT_EQ(trees.counters().alive, 256U);
    EXPECT_EQ(turns["a"], 255U);
}

TEST_F(Agents, AnIntervalIsStaggeredAndPassesOnAllTheTime)
{
    int ticked = 0;
    register_action(world, "Count", [&](NodeContext& context) {
        ++ticked;
        context.blackboard().set_float("lag", static_cast<float>(world.time().elapsed) -
                                                  context.blackboard().get_float("time") - context.dt());
        context.blackboard().set_float("time", context.blackboard().get_float("time") + context.dt());
        return NodeStatus::Success;
    });
    const auto tree = shared_xml("<Count/>");
    const auto board = board_of({{"time", 0.0F}});
    for (int i = 0; i < 100; ++i) {
        (agent = trees.add(world.create(), tree, board)).set_tick_interval(4);
    }
    for (int frame = 1; frame <= 10; ++frame) {
        world.step(frame * 0.25);
        EXPECT_EQ(std::exchange(ticked, 0), 25);
    }
    EXPECT_EQ(agent.blackboard().get_float("lag"), 0);
    agent.set_tick_interval(1);
    world.step(1);
    EXPECT_EQ(agent.blackboard().get_float("time"), world.time().elapsed);
}

TEST_F(Agents, RestartAbortsAndKeepsTheBlackboard)
{
    cycles = {{"b", "R"}};
    add_xml("<SequenceWithMemory><Do name='a'/><Do name='b'/></SequenceWithMemory>").blackboard().set_int("hp", 2);
    ticks(2);
    agent.restart();
    EXPECT_EQ(tick(), "b:abort a:S => R");
    EXPECT_EQ(agent.blackboard().get_int("hp"), 2);
}

TEST(TreeHash, CoversChanceCursorsTimersAndValues)
{
    const auto hash = [](std::uint64_t seed, const std::string& nodes, const std::string& mood) {
        TreeWorld played(seed);
        played.cycles = {{"run", "R"}};
        played.add_xml(nodes).blackboard().set_string("mood", mood);
        played.ticks(2);
        return played.world.hash();
    };
    const std::string wait = "<RandomWait min_msec='500' max_msec='900'/>";
    EXPECT_EQ(hash(1, wait, "calm"), hash(1, wait, "calm"));
    EXPECT_NE(hash(1, wait, "calm"), hash(2, wait, "calm"));
    EXPECT_NE(hash(1, wait, "calm"), hash(1, wait, "wild"));
    EXPECT_NE(hash(1, "<Sleep msec='500'/>", ""), hash(1, "<Sleep msec='600'/>", ""));
    EXPECT_NE(hash(1, "<Sequence><Do name='run'/><Do/></Sequence>", ""),
              hash(1, "<Sequence><Do/><Do name='run'/></Sequence>", ""));
}

TEST_F(Agents, TheTraceDoesNotBlameAnAbortOnWhatTheNewBranchWrote)
{
    register_condition(world, "Sees", [](NodeContext& context) {
        return context.blackboard().get_int("distance") < context.blackboard().get_int("sight");
    });
    cycles = {{"patrol", "R"}, {"chase", "R"}};
    add_xml("<ReactiveFallback><Sequence><Sees/><SetBlackboard output_key='sight' value='30'/><Do name='chase'/>"
            "</Sequence><Do name='patrol'/></ReactiveFallback>",
            board_of({{"distance", 9}, {"sight", 6}}));
    agent.set_trace_length(9);
    tick();
    agent.blackboard().set_int("distance", 5);
    EXPECT_EQ(tick(), "chase:R patrol:abort => R");
    const std::vector<TraceEvent>& events = agent.trace()->back().events;
    const auto abort = std::ranges::find(events, TraceEvent::Kind::Abort, &TraceEvent::kind);
    ASSERT_NE(abort, events.end());
    EXPECT_EQ(abort->key, "distance");
}

TEST_F(Agents, TheTraceShowsAnAbortItsGuardAndTheKeyThatChanged)
{
    register_condition(world, "Calm", [](NodeContext& context) {
        return context.blackboard().get_int("hp") > context.blackboard().get_int("fear");
    });
    cycles = {{"dig", "R"}};
    add_xml("<ReactiveSequence><Calm/><Do name='dig'/></ReactiveSequence>", board_of({{"hp", 5}, {"fear", 0}}));
    EXPECT_EQ(agent.trace(), nullptr);
    agent.set_trace_length(103);
    ticks(3);
    agent.blackboard().set_int("fear", 9);
    agent.blackboard().set_int("hp", 5);
    ticks(101);

    const TreeTrace& trace = *agent.trace();
    ASSERT_EQ(trace.size(), 103U);
    EXPECT_EQ(trace[0].frame, 2U);
    EXPECT_EQ(trace[1].status, NodeStatus::Running);
    const auto write = std::ranges::find(trace[1].events, TraceEvent::Kind::Write, &TraceEvent::kind);
    ASSERT_NE(write, trace[1].events.end());
    EXPECT_EQ(std::tie(write->key, write->previous, write->value, write->node),
              std::tuple("fear", Value(0), Value(9), PlacedNode::none));
    const auto abort = std::ranges::find(trace[2].events, TraceEvent::Kind::Abort, &TraceEvent::kind);
    ASSERT_NE(abort, trace[2].events.end());
    EXPECT_EQ(std::tie(abort->node, abort->by, abort->cause, abort->key), std::tuple(2U, 0U, 1U, "fear"));
    EXPECT_EQ(std::ranges::count(trace[2].events, TraceEvent::Kind::Result, &TraceEvent::kind), 2);
}

/// Idle, and on the trigger Swing a state of one second that leads back.
std::shared_ptr<const AnimatorProgram> swinging_program()
{
    auto controller = std::make_shared<AnimatorController>();
    controller->parameters = {{"Swing", ParameterType::Trigger},
                              {"Speed", ParameterType::Float},
                              {"Armed", ParameterType::Bool},
                              {"Combo", ParameterType::Int}};
    const AnimatorState idle{"Idle", {0}, {{.destination = "Attack", .conditions = {{"Swing"}}, .blend_time = 0}}};
    const AnimatorState attack{
        "Attack", {0}, {{.destination = "Idle", .has_exit_time = true, .exit_time = 0.9F, .blend_time = 0}}};
    controller->layers = {{"Base", {idle, attack}, "Idle"}};
    Diagnostics diagnostics;
    return AnimatorCompiler().compile({.controller = controller, .clips = {{.length = 1}}}, diagnostics);
}

TEST_F(Agents, AnimatorLeavesDriveAnAnimatorBelowTheEntity)
{
    add_xml(
        "<Sequence><SetAnimatorFloat parameter='Speed' value='2.5'/><SetAnimatorBool parameter='Armed' value='true'/>"
        "<SetAnimatorInt parameter='Combo' value='3'/><SetAnimatorTrigger parameter='Swing'/>"
        "<WaitForAnimatorState state='Attack' progress='0.5'/><Do name='hit'/><PlayAnimatorState "
        "state='Idle'/></Sequence>");
    const Animator* animator = add_animator(world, world.create("Model", entity), swinging_program());
    EXPECT_THAT(ticks(3, 0.25), ElementsAre("=> R", "=> R", "hit:S => S"));
    EXPECT_EQ(animator->current_state().text, "Idle");
    EXPECT_EQ(std::tuple(animator->get_float("Speed"), animator->get_bool("Armed"), animator->get_int("Combo")),
              std::tuple(2.5F, true, 3));
}

TEST_F(Agents, WaitingForAStateThatWasJustRestartedWaitsAgain)
{
    add_xml("<Sequence><PlayAnimatorState state='Attack'/><WaitForAnimatorState state='Attack' "
            "progress='0.5'/></Sequence>");
    add_animator(world, entity, swinging_program());
    EXPECT_THAT(ticks(6, 0.25), ElementsAre("=> R", "=> R", "=> S", "=> R", "=> R", "=> S"));
}

TEST_F(Agents, AComparisonThatCanNeverHoldWarnsOnce)
{
    add_xml("<Sequence><SetBlackboard output_key='hp' value='3'/><CompareBlackboard key='hp' operator='lt' "
            "value='2,5'/></Sequence>");
    EXPECT_THAT(ticks(2), ElementsAre("=> F", "=> F"));
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("never equal or in order")));
}

TEST_F(Agents, Version3sDollarNamesAKey)
{
    Diagnostics diagnostics;
    add(parse_xml("<root BTCPP_format='3'><BehaviorTree ID='Main'><SetBlackboard output_key='copy' "
                  "value='${hp}'/></BehaviorTree></root>",
                  diagnostics),
        board_of({{"hp", 7}}));
    tick();
    EXPECT_EQ(agent.blackboard().get_int("copy"), 7);
}

TEST_F(Agents, AnimatorLeavesFailWithAWarningWithoutTheirAnimatorOrState)
{
    add_xml("<WaitForAnimatorState state='Fly'/>");
    EXPECT_THAT(ticks(2), ElementsAre("=> F", "=> F"));
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("finds no Animator")));
    add_xml("<WaitForAnimatorState state='Fly'/>");
    add_animator(world, entity, swinging_program());
    EXPECT_EQ(tick(), "=> F");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("waits for the state 'Fly'")));
}

TEST_F(Agents, AnAbortInASceneSwitchStillReadsASiblingsAnimator)
{
    struct Watch {
        std::string* seen = nullptr;
        static NodeStatus tick(NodeContext& /*context*/) { return NodeStatus::Running; }
        void on_abort(NodeContext& context) const
        {
            const Animator* animator = context.world().get<Animator>(context.world().find("Sibling"));
            *seen += animator != nullptr ? animator->current_state().text : "nothing";
        }
    };
    std::string seen;
    register_action(world, "Watch", Watch{&seen});
    add_xml("<Watch/>");
    add_animator(world, world.create("Sibling"), swinging_program());
    tick();
    world.open_scene(nullptr);
    EXPECT_EQ(seen, "Idle");
    EXPECT_FALSE(agent);
}

} // namespace
} // namespace creator::testing
