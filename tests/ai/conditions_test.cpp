// Pre- and post-conditions, and the nodes that skip, loop, catch and wait.

#include "ai/tree_fixture.hpp"

namespace creator::testing {
namespace {

class Conditions : public TreeTest {
protected:
    void start(const std::string& nodes, const std::string& rest = {})
    {
        add_xml(nodes, board_of({{"on", true}, {"n", 0}, {"log", std::string()}}), rest);
    }
    void turn(bool on) const { agent.blackboard().set_bool("on", on); }
    [[nodiscard]] std::string_view logged() const { return agent.blackboard().get_string("log"); }
};

TEST_F(Conditions, TheyAreAskedInOrderAndOnlyAtAStart)
{
    cycles = {{"a", "RS"}};
    start("<Do name='a' _skipIf='n &lt; 3' _successIf='n &lt; 2' _failureIf='n &lt; 1' _onFailure=\"log += 'f'\" "
          "_onSuccess=\"log += 's'\" _post='n += 1'/>");
    EXPECT_THAT(ticks(3), ElementsAre("=> F", "=> S", "=> K"));
    agent.blackboard().set_int("n", 3);
    EXPECT_EQ(tick(), "a:R => R");
    agent.blackboard().set_int("n", 0);
    EXPECT_EQ(tick(), "a:S => S");
    EXPECT_EQ(logged(), "fss");
}

TEST_F(Conditions, WhileAbortsItsOwnNodeAloneAndTheTraceSaysSo)
{
    cycles = {{"a", "R"}, {"b", "R"}};
    start("<Parallel><Sequence _while='on' _onHalted=\"log += 'q'\" _post='n = 1'><Do name='a' _onHalted=\"log += "
          "'a'\"/></Sequence><Do name='b'/></Parallel>");
    agent.set_trace_length(4);
    EXPECT_EQ(tick(), "a:R b:R => R");
    turn(false);
    EXPECT_EQ(tick(), "a:abort b:R => R");
    const std::vector<TraceEvent>& events = agent.trace()->back().events;
    const auto abort = std::ranges::find(events, TraceEvent::Kind::Abort, &TraceEvent::kind);
    ASSERT_NE(abort, events.end());
    EXPECT_EQ(std::tuple(abort->node, abort->by, abort->cause, abort->key), std::tuple(2U, 1U, 1U, std::string("on")));
    EXPECT_EQ(logged(), "aq");
    EXPECT_EQ(agent.blackboard().get_int("n"), 0);
    turn(true);
    EXPECT_EQ(tick(), "a:R b:R => R");
}

TEST_F(Conditions, ASequenceWhoseRunningChildIsSkippedLikeTheRestIsSkipped)
{
    cycles = {{"b", "R"}};
    start("<Sequence><Do name='a' _skipIf='on'/><Do name='b' _while='on'/></Sequence>");
    EXPECT_EQ(tick(), "b:R => R");
    turn(false);
    EXPECT_EQ(tick(), "b:abort => K");
}

TEST_F(Conditions, APreconditionIsAskedAgainAfterAnAbort)
{
    cycles = {{"a", "R"}, {"if", "SSFS"}};
    start("<ReactiveSequence><If name='if'/><Precondition if='on' else='SUCCESS'><Do name='a'/></Precondition>"
          "</ReactiveSequence>");
    tick();
    turn(false);
    EXPECT_THAT(ticks(3), ElementsAre("if:S a:R => R", "if:F a:abort => F", "if:S => S"));
}

TEST_F(Conditions, TheFailedTestOfAnIfWithoutElseIsNotReset)
{
    start("<IfThenElse><Do name='a' _failureIf='on'/><Do name='b'/></IfThenElse>");
    EXPECT_THAT(ticks(3), ElementsAre("=> F", "a:S b:S => S", "=> F"));
}

TEST_F(Conditions, ALoopTakesOneItemATickAndStartsOverAfterAFailure)
{
    cycles = {{"a", "SFSRSS"}};
    start("<LoopInt queue='4;5;6' value='{n}' if_empty='SKIPPED'><Do name='a' _post='log = log .. n'/></LoopInt>");
    EXPECT_THAT(ticks(7), ElementsAre("a:S => R", "a:F => F", "a:S => R", "a:R => R", "a:S => R", "a:S => R", "=> K"));
    EXPECT_EQ(logged(), "45456");
}

TEST_F(Conditions, TryCatchCleansUpAfterAFailureAndIfAskedAfterAnAbort)
{
    cycles = {{"b", "SFR"}, {"c", "RSR"}};
    start("<TryCatch _while='on' catch_on_halt='true'><Do name='a'/><Do name='b'/><Do name='c'/></TryCatch>");
    EXPECT_THAT(ticks(4), ElementsAre("a:S b:S => S", "a:S b:F c:R => R", "c:S => F", "a:S b:R => R"));
    turn(false);
    EXPECT_EQ(tick(), "b:abort c:R c:abort => K");
}

TEST_F(Conditions, EachWatcherSeesEachWriteOnceEvenOfTheSameValue)
{
    start("<Sequence><SkipUnlessUpdated entry='on'><Do name='a'/></SkipUnlessUpdated><WasEntryUpdated "
          "entry='{on}'/></Sequence>");
    EXPECT_THAT(ticks(2), ElementsAre("a:S => S", "=> F"));
    turn(true);
    EXPECT_THAT(ticks(2), ElementsAre("a:S => S", "=> F"));
    world.destroy(entity);
    start("<WaitValueUpdate entry='late'><Do name='b'/></WaitValueUpdate>");
    EXPECT_EQ(tick(), "=> R");
    agent.blackboard().set_int("late", 1);
    EXPECT_THAT(ticks(2), ElementsAre("b:S => S", "=> R"));
}

TEST_F(Conditions, SwitchComparesWordsAndThenNumbers)
{
    const std::pair<std::string, std::string> cases[]{
        {"<SetBlackboard output_key='k' value='true'/>", "word"},
        {"<SetBlackboard output_key='k' value='true'/><SetBlackboard output_key='k' value='1'/>", "number"},
        {"<SetBlackboard output_key='k' value='idle'/><SetBlackboard output_key='k' value='1'/>", "number"},
        {"<Script code='k := true'/>", "number"},
        {"<Script code='k := 2'/>", "other"},
    };
    for (const auto& [nodes, leaf] : cases) {
        start("<Sequence>" + nodes +
              "<Switch2 variable='{k}' case_1='1.0' case_2='true'><Do name='number'/><Do name='word'/><Do "
              "name='other'/></Switch2></Sequence>");
        EXPECT_EQ(tick(), leaf + ":S => S") << nodes;
        world.destroy(entity);
    }
}

TEST_F(Conditions, ASubtreeUnsetsAKeyOutsideItOnlyByItsRootName)
{
    start("<SubTree ID='S' n='{n}'/>", "<BehaviorTree ID='S'><Sequence><UnsetBlackboard key='n'/><UnsetBlackboard "
                                       "key='@on'/></Sequence></BehaviorTree>");
    tick();
    EXPECT_THAT(agent.blackboard().keys(), ElementsAre("n", "log"));
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("belongs to the tree outside")));
}

} // namespace
} // namespace creator::testing
