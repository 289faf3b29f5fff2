// The order in which each built-in node ticks and aborts.

#include "ai/tree_fixture.hpp"

#include <set>

namespace creator::testing {
namespace {

using Rules = TreeTest;

TEST_F(Rules, AFailingGuardAbortsANestedLeafOnceInThatTick)
{
    cycles = {{"safe", "SFF"}, {"dig", "R"}};
    add_xml(
        "<While name='safe'><Sequence><Inverter><Fallback><Do name='dig'/></Fallback></Inverter></Sequence></While>");
    EXPECT_THAT(ticks(3), ElementsAre("safe:S dig:R => R", "safe:F dig:abort => F", "safe:F => F"));
}

TEST_F(Rules, ASequenceOfSlowAndInstantLeavesAbortsNothing)
{
    cycles = {{"a", "RRRS"}, {"c", "RRS"}};
    add_xml("<Sequence><Do name='a'/><Do name='b'/><Do name='c'/></Sequence>");
    EXPECT_THAT(ticks(6), ElementsAre("a:R => R", "a:R => R", "a:R => R", "a:S b:S c:R => R", "c:R => R", "c:S => S"));
}

TEST_F(Rules, AnEarlierChildThatStartsRunningAbortsTheLaterOne)
{
    cycles = {{"a", "SRRS"}, {"b", "R"}};
    add_xml("<ReactiveSequence><Do name='a'/><Do name='b'/></ReactiveSequence>");
    EXPECT_THAT(ticks(4), ElementsAre("a:S b:R => R", "a:R b:abort => R", "a:R => R", "a:S b:R => R"));
}

TEST_F(Rules, AReactiveFallbackTicksTheNewBranchBeforeItAbortsTheOld)
{
    cycles = {{"near", "FS"}, {"flee", "R"}, {"patrol", "R"}};
    add_xml("<ReactiveFallback><Sequence><If name='near'/><Do name='flee'/></Sequence><Do "
            "name='patrol'/></ReactiveFallback>");
    EXPECT_THAT(ticks(3), ElementsAre("near:F patrol:R => R", "near:S flee:R patrol:abort => R", "flee:R => R"));
}

TEST_F(Rules, TheTwoSequencesDifferInWhetherTheyKeepTheirPlace)
{
    const auto play = [](const std::string& rules) {
        TreeWorld played;
        played.cycles = {{"safe", "SFS"}, {"dig", "R"}};
        played.add_bt("- {ID: 1, IsRoot: true, ScriptName: While, Label: safe, Children: [2]}\n"
                      "- {ID: 2, Name: Sequence, Rules: " +
                      rules +
                      ", Children: [3, 4]}\n"
                      "- {ID: 3, ScriptName: Do, Label: aim}\n- {ID: 4, ScriptName: Do, Label: dig}\n");
        return played.ticks(3).back();
    };
    EXPECT_EQ(play("CreatorEngine"), "safe:S dig:R => R");
    EXPECT_EQ(play("BehaviorTreeCpp"), "safe:S aim:S dig:R => R");
}

TEST_F(Rules, AbortedIsPassedOverByBtKindsAndFailsTheOthers)
{
    cycles = {{"a", "A"}};
    add_bt("- {ID: 1, IsRoot: true, Name: Sequence, Children: [2, 3]}\n- {ID: 2, ScriptName: Do, Label: a}\n"
           "- {ID: 3, Name: Inverter, Children: [4]}\n- {ID: 4, ScriptName: Do, Label: a}\n");
    EXPECT_EQ(tick(), "a:A a:A => S");
    world.destroy(entity);
    add_xml("<Sequence><Do name='a'/><Do name='b'/></Sequence>");
    EXPECT_EQ(tick(), "a:A => F");
}

TEST_F(Rules, ABtParallelTicksFinishedChildrenAgainAndAbortsOnAFailure)
{
    cycles = {{"a", "SSF"}, {"b", "R"}};
    add_bt("- {ID: 1, IsRoot: true, Name: Parallel, Children: [2, 3]}\n- {ID: 2, ScriptName: Do, Label: a}\n- {ID: 3, "
           "ScriptName: Do, Label: b}\n");
    EXPECT_THAT(ticks(3), ElementsAre("a:S b:R => R", "a:S b:R => R", "a:F b:abort => F"));
}

TEST_F(Rules, ChildlessBtNodesHaveFixedResults)
{
    const std::map<std::string, std::string> results{
        {"Name: Sequence", "=> S"},   {"Name: Selector", "=> F"}, {"Name: WeightedSelector", "=> F"},
        {"Name: Inverter", "=> F"},   {"Name: Parallel", "=> S"}, {"Name: Parallel, Policy: 1", "=> F"},
        {"ScriptName: While", "=> F"}};
    for (const auto& [node, result] : results) {
        add_bt("- {ID: 1, IsRoot: true, " + node + "}");
        EXPECT_EQ(tick(), result) << node;
    }
}

TEST_F(Rules, ParallelSkipsFinishedChildrenAndAbortsTheRestAtItsThreshold)
{
    cycles = {{"b", "RS"}, {"c", "R"}};
    add_xml("<Parallel success_count='2'><Do name='a'/><Do name='b'/><Do name='c'/></Parallel>");
    EXPECT_THAT(ticks(2), ElementsAre("a:S b:R c:R => R", "b:S c:abort => S"));
}

TEST_F(Rules, ParallelAllLetsEveryChildFinish)
{
    cycles = {{"a", "F"}, {"b", "RRS"}};
    add_xml("<ParallelAll><Do name='a'/><Do name='b'/></ParallelAll>");
    EXPECT_THAT(ticks(3), ElementsAre("a:F b:R => R", "b:R => R", "b:S => F"));
}

TEST_F(Rules, IfThenElseStaysInItsBranch)
{
    cycles = {{"if", "SF"}, {"then", "RS"}};
    add_xml("<IfThenElse><If name='if'/><Do name='then'/><Do name='else'/></IfThenElse>");
    EXPECT_THAT(ticks(3), ElementsAre("if:S then:R => R", "then:S => S", "if:F else:S => S"));
}

TEST_F(Rules, WhileDoElseAbortsOneBranchBeforeItTicksTheOther)
{
    cycles = {{"if", "SF"}, {"do", "R"}, {"else", "R"}};
    add_xml("<WhileDoElse><If name='if'/><Do name='do'/><Do name='else'/></WhileDoElse>");
    EXPECT_THAT(ticks(2), ElementsAre("if:S do:R => R", "if:F do:abort else:R => R"));
}

TEST_F(Rules, SwitchFollowsItsKeyWhateverItsType)
{
    cycles = {{"a", "R"}};
    add_xml(
        "<Switch2 variable='{mode}' case_1='1' case_2='flee'><Do name='a'/><Do name='b'/><Do name='other'/></Switch2>");
    EXPECT_EQ(tick(), "other:S => S");
    agent.blackboard().set_float("mode", 1);
    EXPECT_EQ(tick(), "a:R => R");
    agent.blackboard().set_string("mode", "flee");
    EXPECT_EQ(tick(), "a:abort b:S => S");
    agent.blackboard().set_string("mode", "1");
    EXPECT_EQ(tick(), "a:R => R");
}

TEST_F(Rules, SequenceWithMemoryKeepsItsPlaceAfterAFailure)
{
    cycles = {{"b", "FS"}};
    add_xml("<SequenceStar><Do name='a'/><Do name='b'/></SequenceStar>");
    EXPECT_THAT(ticks(4), ElementsAre("a:S => R", "b:F => F", "b:S => S", "a:S => R"));
}

TEST_F(Rules, RepeatRestartsInTheSameTickOnlyAfterAChildThatWasRunning)
{
    cycles = {{"a", "RSSS"}};
    add_xml("<Repeat num_cycles='3'><Do name='a'/></Repeat>");
    EXPECT_THAT(ticks(3), ElementsAre("a:R => R", "a:S a:S => R", "a:S => S"));
}

TEST_F(Rules, RetryGivesUpAfterItsAttempts)
{
    cycles = {{"a", "F"}};
    add_xml("<RetryUntilSuccessful num_attempts='{tries}'><Do name='a'/></RetryUntilSuccessful>",
            board_of({{"tries", 2}}));
    EXPECT_THAT(ticks(2), ElementsAre("a:F => R", "a:F => F"));
}

TEST_F(Rules, RunOnceIsSkippedAfterwardsAndSoIsAParentWithNothingElse)
{
    cycles = {{"once", "F"}, {"b", "F"}};
    add_xml("<Sequence><Inverter><Fallback><RunOnce><Do name='once'/></RunOnce></Fallback></Inverter><Do "
            "name='b'/></Sequence>");
    EXPECT_THAT(ticks(2), ElementsAre("once:F b:F => F", "b:F => F"));
    world.destroy(entity);
    add_xml("<Sequence><RunOnce><Do name='a'/></RunOnce><RunOnce><Do name='a'/></RunOnce></Sequence>");
    EXPECT_THAT(ticks(2), ElementsAre("a:S a:S => S", "=> K"));
    add_xml("<RunOnce then_skip='false'><Do name='once'/></RunOnce>");
    EXPECT_THAT(ticks(2), ElementsAre("once:F => F", "=> F"));
}

TEST_F(Rules, SleepEndsOnThePredictedTickThroughAPauseAndHalfSpeed)
{
    add_xml("<Sleep msec='60000'/>");
    const auto play = [&](int frames, float scale) {
        world.set_time_scale(scale);
        for (int frame = 0; frame < frames; ++frame) {
            ASSERT_EQ(tick(1.0 / 60), "=> R") << frame;
        }
    };
    play(1 + 1200, 1);
    play(500, 0);
    play(4799, 0.5F);
    EXPECT_EQ(tick(1.0 / 60), "=> S");
}

TEST_F(Rules, TimeoutAbortsItsChildAndDelayHoldsItBack)
{
    cycles = {{"a", "R"}};
    add_xml("<Timeout msec='400'><Delay delay_msec='200'><Do name='a'/></Delay></Timeout>");
    EXPECT_THAT(ticks(6), ElementsAre("=> R", "=> R", "a:R => R", "a:R => R", "a:abort => F", "=> R"));
}

TEST_F(Rules, CooldownStartsWhenItsChildSucceeds)
{
    cycles = {{"a", "FRS"}};
    add_xml("<Cooldown msec='200'><Do name='a'/></Cooldown>");
    EXPECT_THAT(ticks(5), ElementsAre("a:F => F", "a:R => R", "a:S => S", "=> F", "a:F => F"));
}

TEST_F(Rules, RandomWaitCoversItsRange)
{
    add_xml("<RandomWait min_msec='150' max_msec='450'/>");
    std::set<int> waits;
    for (int run = 0; run < 100; ++run) {
        int frames = 0;
        while (tick() == "=> R") {
            ++frames;
        }
        waits.insert(frames);
    }
    EXPECT_THAT(waits, ElementsAre(2, 3, 4, 5));
}

TEST_F(Rules, ChanceFollowsWeightsAndProbabilities)
{
    add_xml("<Sequence><WeightedSelector weights='0;3'><Do name='never'/><Do name='often'/><Do "
            "name='seldom'/></WeightedSelector>"
            "<Probability chance='0.1'><Do name='rare'/></Probability></Sequence>");
    ticks(2000);
    EXPECT_EQ(turns["never"], 0U);
    EXPECT_NEAR(turns["often"], 1500, 80);
    EXPECT_EQ(turns["often"] + turns["seldom"], 2000U);
    EXPECT_NEAR(turns["rare"], 200, 50);
}

TEST_F(Rules, RandomSelectorTriesEachChildOnceInEveryOrder)
{
    cycles = {{"a", "F"}, {"b", "F"}, {"c", "F"}};
    add_xml("<RandomSelector><Do name='a'/><Do name='b'/><Do name='c'/></RandomSelector>");
    const Lines lines = ticks(100);
    EXPECT_THAT(std::set(lines.begin(), lines.end()),
                ElementsAre("a:F b:F c:F => F", "a:F c:F b:F => F", "b:F a:F c:F => F", "b:F c:F a:F => F",
                            "c:F a:F b:F => F", "c:F b:F a:F => F"));
}

TEST_F(Rules, BlackboardNodesSetCopyCompareAndRemove)
{
    add_xml(
        "<Sequence><SetBlackboard output_key='speed' value='3'/><SetBlackboard output_key='{copy}' value='{speed}'/>"
        "<SetBlackboard output_key='mood' value='calm'/><UnsetBlackboard key='old'/>"
        "<CompareBlackboard key='copy' operator='&gt;=' value='2.5'/><CompareBlackboard key='mood' value='calm'/>"
        "<CompareBlackboard key='{hp}' operator='lt' value='{speed}'/></Sequence>",
        board_of({{"speed", 1.0F}, {"old", true}, {"hp", 2}}));
    EXPECT_EQ(tick(), "=> S");
    EXPECT_EQ(agent.blackboard().get("copy"), Value(3.0F));
    EXPECT_FALSE(agent.blackboard().has("old"));
    agent.blackboard().set_int("hp", 3);
    EXPECT_EQ(tick(), "=> F");
}

TEST_F(Rules, ABtFileUsesTheNewNodesThroughOptionalKeys)
{
    cycles = {{"a", "R"}};
    add_bt("- {ID: 1, IsRoot: true, Name: ReactiveSequence, Children: [2, 3]}\n"
           "- {ID: 2, Name: SetBlackboard, Ports: {output_key: {wait}, value: 100}}\n"
           "- {ID: 3, Name: Timeout, Ports: {msec: \"{wait}\"}, Children: [4]}\n- {ID: 4, ScriptName: Do, Label: a}\n");
    EXPECT_THAT(ticks(2), ElementsAre("a:R => R", "a:abort => F"));
}

} // namespace
} // namespace creator::testing
