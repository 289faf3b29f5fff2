// Batched agents, which tick node by node, and agents that follow waypoints, against the same agents step by step.

#include "ai/tree_fixture.hpp"
#include "ai/tree_generator.hpp"

#include <stdexcept>

namespace creator::testing {
namespace {

/// Each agent has its own dice and its own history, so the order among agents shows in neither.
struct Diaries {
    std::uint32_t roll(NodeContext& context, std::uint32_t sides)
    {
        const std::uint32_t agent = context.entity().index;
        const std::uint32_t number = dice.try_emplace(agent, agent).first->second.below(sides);
        note(context, std::to_string(number));
        return number;
    }
    void note(NodeContext& context, const std::string& what)
    {
        histories[context.entity().index] += context.node().name + ':' + what + ' ';
    }

    std::map<std::uint32_t, Random> dice;
    std::map<std::uint32_t, std::string> histories;
};

struct DiaryLeaf {
    Diaries* diaries = nullptr;
    int ticks = 0;

    void on_start(NodeContext& context) const { diaries->note(context, "start"); }
    void on_abort(NodeContext& context) const { diaries->note(context, "abort after " + std::to_string(ticks)); }
    NodeStatus tick(NodeContext& context)
    {
        ++ticks;
        const std::uint32_t number = diaries->roll(context, 601);
        if (number == 600) {
            throw std::runtime_error("bad luck");
        }
        return static_cast<NodeStatus>(number % 12 < 7 ? number % 12 : 3);
    }
};

struct DiaryParent : DiaryLeaf {
    Flow tick(NodeContext& context) const { return Flow::switch_to(diaries->roll(context, context.child_count())); }
};

/// A trace makes the executor take every step.
enum class Manner : std::uint8_t { Default, Batched, Traced };

std::map<std::uint32_t, std::string> play_crowd(const TreeDescription& description, std::size_t size, Manner manner,
                                                int frames)
{
    Diaries diaries;
    TreeWorld played;
    const auto coin = [&](NodeContext& context) { return diaries.roll(context, 3) != 0; };
    register_action(played.world, "Watched", DiaryLeaf{&diaries});
    register_composite(played.world, "WatchedParent", DiaryParent{{&diaries}});
    register_condition(played.world, "Coin", coin);
    register_guard(played.world, "CoinGuard", coin);
    const auto tree = std::make_shared<TreeDescription>(description);
    std::vector<TreeAgent> agents;
    while (agents.size() < size) {
        agents.push_back(played.trees.add(played.world.create(), tree));
        agents.back().set_batched(manner == Manner::Batched && agents.size() % 23 != 0);
        agents.back().set_trace_length(manner == Manner::Traced ? 1 : 0);
    }
    Random meddler(1);
    const auto any_agent = [&] { return agents[meddler.below(static_cast<std::uint32_t>(size))]; };
    for (int frame = 0; frame < frames; ++frame) {
        played.world.step(0.1);
        for (const TreeAgent& agent : agents) {
            std::string& history = diaries.histories[played.world.owner(agent.component()).index];
            history += agent.status() ? to_string(*agent.status()) : "";
            for (std::uint32_t node = 0; node < agent.nodes().size(); ++node) {
                history += agent.is_running(node) ? 'R' : '.';
            }
        }
        any_agent().restart();
        any_agent().set_trace_length(manner == Manner::Traced ? 1 : frame % 2);
        any_agent().set_tick_interval(2);
        played.world.destroy(played.world.owner(any_agent().component()));
    }
    const TreeCounters counters = played.trees.counters();
    diaries.histories[0] = std::to_string(counters.ticks) + ' ' + std::to_string(counters.skipped) + ' ' +
                           std::to_string(played.reports().size());
    played.world.end();
    return diaries.histories;
}

TEST(BatchesAndWaypoints, GiveEachAgentOfARandomTreeTheCallsThatItWouldGetStepByStep)
{
    // Nodes that draw from the world's generator are left out, since the order among agents decides their numbers.
    const std::set<std::string> plain{"Sequence", "Fallback",   "ReactiveSequence", "ReactiveFallback",
                                      "Inverter", "IfThenElse", "ForceSuccess",     "KeepRunningUntilFailure"};
    std::set<std::string> wide = plain;
    wide.insert({"Selector", "SequenceWithMemory", "Parallel", "Repeat", "RunOnce", "Timeout", "WhileDoElse"});
    for (std::uint64_t seed = 1; seed <= 80 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const TreeDescription tree = TreeGenerator(seed, seed % 2 == 0 ? plain : wide).description();
        const std::size_t size = seed % 10 == 0 ? 600 : 40;
        const int frames = seed % 10 == 0 ? 8 : 20;
        const auto step_by_step = play_crowd(tree, size, Manner::Traced, frames);
        EXPECT_EQ(play_crowd(tree, size, Manner::Batched, frames), step_by_step);
        EXPECT_EQ(play_crowd(tree, size, Manner::Default, frames), step_by_step);
    }
}

using Waypoints = TreeTest;

TEST_F(Waypoints, AreMadeAnewWhenThereAreMoreThanFit)
{
    // Each tick adds a state of 3,001 words, so the table is full in the middle of the second lap, and emptied later.
    constexpr int leaves = 3000;
    constexpr int stride = 7;
    std::vector<int> called;
    register_action(world, "Pause", [&](NodeContext& context) {
        const int number = std::stoi(context.node().name);
        const bool is_new = called.empty() || called.back() != number;
        if (is_new) {
            called.push_back(number);
        }
        return is_new && number % stride == 0 && called.size() > leaves ? NodeStatus::Running : NodeStatus::Success;
    });
    std::string sequence;
    for (int leaf = 0; leaf < leaves; ++leaf) {
        sequence += "<Pause name='" + std::to_string(leaf) + "'/>";
    }
    add_xml("<Sequence>" + sequence + "</Sequence>");
    EXPECT_EQ(tick(), "=> S");
    for (int lap = 0; lap < 2; ++lap) {
        EXPECT_THAT(ticks((leaves + stride - 1) / stride), ::testing::Each("=> R"));
        EXPECT_EQ(tick(), "=> S");
    }
    ASSERT_EQ(called.size(), 3U * leaves);
    for (std::size_t call = 0; call < called.size(); ++call) {
        ASSERT_EQ(called[call], static_cast<int>(call % leaves));
    }
}

class BatchedCrowd : public TreeTest {
protected:
    std::vector<TreeAgent> add_crowd(const std::string& nodes, std::size_t size)
    {
        std::vector<TreeAgent> agents{add_xml(nodes)};
        while (agents.size() < size) {
            agents.push_back(trees.add(world.create(), agent.description()));
        }
        for (const TreeAgent& each : agents) {
            each.set_batched(true);
        }
        return agents;
    }
};

TEST_F(BatchedCrowd, TicksNodeByNodeAfterEachAgentsFirstTick)
{
    const std::vector<TreeAgent> agents = add_crowd("<Sequence><If name='a'/><Do name='b'/></Sequence>", 2);
    EXPECT_THAT(ticks(2), ElementsAre("a:S b:S a:S b:S => S", "a:S a:S b:S b:S => S"));
    agents[0].set_batched(false);
    EXPECT_FALSE(agents[0].is_batched());
    EXPECT_TRUE(agents[1].is_batched());
    EXPECT_EQ(tick(), "a:S b:S a:S b:S => S");
}

TEST_F(BatchedCrowd, LeavesOutAnAgentThatWasDestroyedWhileItWaited)
{
    const std::vector<TreeAgent> agents = add_crowd("<Do name='work'/>", 2);
    register_action(world, "Kill", [&](NodeContext& context) {
        if (context.world().time().frame == 2) {
            world.destroy(world.owner(agents[0].component()));
        }
        return NodeStatus::Success;
    });
    add_xml("<Kill/>");
    EXPECT_THAT(ticks(2), ElementsAre("work:S work:S => S", "work:S => S"));
    EXPECT_EQ(trees.counters().skipped, 1U);
}

TEST_F(BatchedCrowd, GoesOnWhenItHasMoreStatesThanThereAreCohorts)
{
    constexpr std::size_t steps = 300;
    int calls_made = 0;
    register_action(world, "Pause", [&](NodeContext& context) {
        ++calls_made;
        const bool waited = context.blackboard().has("waited");
        context.blackboard().set("waited", waited ? Value() : Value(true));
        return waited ? NodeStatus::Success : NodeStatus::Running;
    });
    std::string sequence;
    for (std::size_t step = 0; step < steps; ++step) {
        sequence += "<Pause/>";
    }
    add_crowd("<Sequence>" + sequence + "</Sequence>", 3);
    for (int lap = 1; lap <= 2; ++lap) {
        EXPECT_THAT(ticks(steps), ::testing::Each("=> R"));
        EXPECT_EQ(tick(), "=> S");
        EXPECT_EQ(calls_made, lap * 3 * 2 * steps);
    }
}

} // namespace
} // namespace creator::testing
