// Nodes written in C++, their ports, and subtrees.

#include "ai/tree_fixture.hpp"

#include <stdexcept>

namespace creator::testing {
namespace {

using UserNodes = TreeTest;

/// Nav2's: if the first child fails, the second recovers, and the first is tried again.
struct RecoveryNode {
    std::int32_t number_of_retries = 1;
    std::int32_t retries = 0;

    void on_start(NodeContext& /*context*/) { retries = 0; }
    static Flow tick(NodeContext& context) { return Flow::tick_child(context.is_child_running(1) ? 1 : 0); }
    Flow child_returned(NodeContext& /*context*/, std::uint32_t child, NodeStatus status)
    {
        if (child == 0) {
            return status == NodeStatus::Failure && retries++ < number_of_retries ? Flow::tick_child(1) : status;
        }
        return status == NodeStatus::Success ? Flow::tick_child(0) : status;
    }
};

/// Nav2's: starts its child at most `hz` times a second.
struct RateController {
    float hz = 10;
    double due = 0;

    Flow tick(NodeContext& context) const
    {
        return context.is_child_running(0) || context.world().time().elapsed >= due ? Flow::tick_child()
                                                                                    : NodeStatus::Running;
    }
    Flow child_returned(NodeContext& context, std::uint32_t /*child*/, NodeStatus status)
    {
        due = status == NodeStatus::Success ? context.world().time().elapsed + (1 / hz) : due;
        return status;
    }
};

TEST_F(UserNodes, RecoveryNodeIsAFewLines)
{
    register_composite<RecoveryNode>(world, "RecoveryNode")
        .input("number_of_retries", &RecoveryNode::number_of_retries);
    cycles = {{"plan", "F"}, {"clear", "RSS"}};
    add_xml("<RecoveryNode number_of_retries='2'><Do name='plan'/><Do name='clear'/></RecoveryNode>");
    EXPECT_THAT(ticks(2), ElementsAre("plan:F clear:R => R", "clear:S plan:F clear:S plan:F => F"));
}

TEST_F(UserNodes, RateControllerIsAFewLines)
{
    register_decorator<RateController>(world, "RateController").input("hz", &RateController::hz);
    add_xml("<RateController hz='2'><Do name='plan'/></RateController>");
    EXPECT_THAT(ticks(4, 0.25), ElementsAre("plan:S => S", "=> R", "plan:S => S", "=> R"));
}

struct Greet {
    std::string text = "hello";
    Vec3 offset{0.0F};
    float speed = 2;
    EntityRef target;
    std::string said;
    std::int32_t count = 0;

    NodeStatus tick(NodeContext& context)
    {
        said = text + " " + std::string(context.world().name(target)) + " " + to_literal(offset * speed);
        ++count;
        return NodeStatus::Success;
    }
};

void register_greet(World& world)
{
    register_action<Greet>(world, "Greet")
        .input("text", &Greet::text)
        .input("offset", &Greet::offset)
        .input("speed", &Greet::speed)
        .input("target", &Greet::target)
        .output("said", &Greet::said)
        .in_out("count", &Greet::count);
}

TEST_F(UserNodes, PortsTakeLiteralsKeysAndDefaults)
{
    register_greet(world);
    world.create("Hero");
    add_xml("<Sequence><Greet offset='1;0;2' target='Hero' said='{first}' count='{=}' speed=''/>"
            "<Greet text='{first}' speed='{pace}' offset='{way}' said='{second}' count='{count}'/></Sequence>",
            board_of({{"pace", 3}, {"way", Vec3(1)}, {"count", 10}}));
    ticks(2);
    EXPECT_EQ(agent.blackboard().get_string("second"), "hello Hero 2;0;4  3;3;3");
    EXPECT_EQ(agent.blackboard().get_int("count"), 14);
}

TEST_F(UserNodes, AnInputWhoseKeyIsMissingWarnsOnceAndKeepsItsDefault)
{
    register_greet(world);
    add_xml("<Greet text='{words}' said='{said}'/>");
    ticks(3);
    EXPECT_EQ(agent.blackboard().get_string("said"), "hello  0;0;0");
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("'words'"))));
}

TEST_F(UserNodes, ASubtreeSeesOnlyWhatIsRemappedOrAtTheRoot)
{
    register_greet(world);
    add_xml("<Sequence><SubTree ID='Inner' words='hi' pace='4' result='{out}'/><SubTree ID='Inner' words='{name}' "
            "pace='1' result='{other}'/></Sequence>",
            board_of({{"name", std::string("Ann")}, {"way", Vec3(1)}}),
            "<BehaviorTree ID='Inner'><Greet text='{words}' speed='{pace}' offset='{@way}' said='{result}' "
            "count='{own}'/></BehaviorTree>");
    agent.blackboard(2).set_int("own", 0);
    agent.blackboard(4).set_int("own", 5);
    ticks(2);
    EXPECT_EQ(agent.blackboard().get_string("out"), "hi  4;4;4");
    EXPECT_EQ(agent.blackboard().get_string("other"), "Ann  1;1;1");
    EXPECT_THAT(agent.blackboard().keys(), ElementsAre("name", "way", "out", "other"));
    EXPECT_EQ(agent.blackboard(4).get_int("own"), 7);
    EXPECT_FALSE(agent.blackboard(2).has("name"));
    EXPECT_EQ(agent.blackboard(2).get_string("@name"), "Ann");
}

TEST_F(UserNodes, AutoremapSharesAllButPrivateKeysAlsoThoseThatScriptsInvent)
{
    register_action(world, "Invent", [](NodeContext& context) {
        context.blackboard().set_int("made", context.blackboard().get_int("hp"));
        context.blackboard().set_int("_secret", 1);
        return NodeStatus::Success;
    });
    add_xml("<SubTree ID='Middle' _autoremap='true'/>", board_of({{"hp", 7}}),
            "<BehaviorTree ID='Middle'><SubTree ID='Inner' _autoremap='true'/></BehaviorTree><BehaviorTree "
            "ID='Inner'><Invent/></BehaviorTree>");
    tick();
    EXPECT_THAT(agent.blackboard().keys(), ElementsAre("hp", "made"));
    EXPECT_EQ(agent.blackboard().get_int("made"), 7);
}

TEST_F(UserNodes, ASubtreesModelGivesDefaults)
{
    add_xml("<SubTree ID='Nap'/>", nullptr,
            "<BehaviorTree ID='Nap'><Sleep msec='{time}'/></BehaviorTree>"
            "<TreeNodesModel><SubTree ID='Nap'><input_port name='time' default='100'/></SubTree></TreeNodesModel>");
    EXPECT_THAT(ticks(2), ElementsAre("=> R", "=> S"));
}

TEST_F(UserNodes, AMistypedAndAMisspeltKeyAreBothRefusedAtLoad)
{
    register_greet(world);
    add_xml("<Sequence><SubTree ID='Talk' words='{alert}'/>\n<Greet speed='{sped}'/></Sequence>",
            board_of({{"alert", true}, {"speed", 1.0F}}),
            "<BehaviorTree ID='Talk'><Greet text='{words}'/></BehaviorTree>");
    EXPECT_THAT(reports(), ElementsAre(AllOf(HasSubstr("test.xml:3:"), HasSubstr("error"), HasSubstr("Greet"),
                                             HasSubstr("'alert'"), HasSubstr("Bool"), HasSubstr("String")),
                                       AllOf(HasSubstr("test.xml:3:1: error"), HasSubstr("Greet"), HasSubstr("'sped'"),
                                             HasSubstr("did you mean 'speed'"))));
    EXPECT_EQ(trees.counters().alive, 0U);
    EXPECT_TRUE(agent.blackboard().get_bool("alert"));
}

TEST_F(UserNodes, ANodeThatThrowsIsReportedOnceAndFailsFromThenOn)
{
    struct Breaks {
        NodeStatus tick(NodeContext& /*context*/)
        {
            return ++ticks < 2 ? NodeStatus::Running : throw std::runtime_error("boom");
        }
        int ticks = 0;
    };
    register_action<Breaks>(world, "Breaks");
    register_guard(world, "Shaky",
                   [](NodeContext& context) { return context.world().time().frame < 3 ? true : throw 7; });
    cycles = {{"b", "R"}};
    add_xml("<Fallback><Breaks/><Shaky><Do name='b'/></Shaky><Do name='c'/></Fallback>");
    EXPECT_THAT(ticks(4), ElementsAre("=> R", "b:R => R", "b:abort c:S => S", "c:S => S"));
    EXPECT_THAT(reports(),
                ElementsAre(AllOf(HasSubstr("test.xml:2:"), HasSubstr("Breaks on 'Agent'"), HasSubstr("boom")),
                            HasSubstr("Shaky")));
}

TEST_F(UserNodes, ACompositeThatAsksForAChildItLacksFailsWithAWarning)
{
    register_composite(world, "Greedy", [](NodeContext&) { return Flow::tick_child(5); });
    add_xml("<Greedy><Do name='a'/></Greedy>");
    EXPECT_THAT(ticks(2), ElementsAre("=> F", "=> F"));
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("asked for child 5")));
}

TEST_F(UserNodes, EachAgentHasItsOwnObjectWhichIsDestroyedWithIt)
{
    struct alignas(16) Holder {
        std::shared_ptr<int> token;
        NodeStatus tick(NodeContext& /*context*/)
        {
            return reinterpret_cast<std::uintptr_t>(this) % 16 == 0 ? NodeStatus::Success : NodeStatus::Failure;
        }
    };
    const auto token = std::make_shared<int>();
    register_action(world, "Holder", Holder{token});
    add_xml("<Sequence><Holder/><Holder/></Sequence>");
    add_xml("<Holder/>");
    EXPECT_EQ(tick(), "=> S");
    EXPECT_EQ(token.use_count(), 5);
    world.end();
    EXPECT_EQ(token.use_count(), 2);
}

TEST_F(UserNodes, ATakenNameIsRefusedAndABuiltInOneIsHidden)
{
    const auto fail = [](NodeContext&) { return NodeStatus::Failure; };
    EXPECT_THROW(register_action(world, "Do", fail), std::invalid_argument);
    register_action(world, "Sleep", fail);
    add_xml("<Sleep/>");
    EXPECT_EQ(tick(), "=> F");
}

TEST_F(UserNodes, ATreeComesAliveWhenItsMissingNodeIsRegistered)
{
    add_xml("<Late/>", board_of({{"hp", 1}})).blackboard().set_int("hp", 9);
    EXPECT_EQ(tick(), "=> -");
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("Late is unknown")));
    register_condition(world, "Late", [](NodeContext& context) { return context.blackboard().get_int("hp") == 9; });
    EXPECT_EQ(tick(), "=> S");
}

} // namespace
} // namespace creator::testing
