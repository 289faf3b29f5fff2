// Properties of random trees of every built-in parent, with leaves that answer at random.

#include "ai/tree_fixture.hpp"
#include "ai/tree_generator.hpp"

#include <set>

namespace creator::testing {
namespace {

/// Checks each call against what has come before it.
struct RunWatcher {
    explicit RunWatcher(std::uint64_t seed) : random(seed) {}

    void start(const std::string& name)
    {
        EXPECT_TRUE(open.insert(name).second) << name << " started twice";
        history += name + "( ";
    }
    NodeStatus result(const std::string& name, NodeStatus status)
    {
        EXPECT_TRUE(open.contains(name)) << name << " was ticked without a start";
        if (status != NodeStatus::Running) {
            open.erase(name);
        }
        history += name + ':' + std::string(to_string(status)) + ' ';
        return status;
    }
    void abort(const std::string& name)
    {
        EXPECT_EQ(open.erase(name), 1U) << name << " was aborted, but was not running";
        history += name + ":abort ";
        ++aborts;
    }

    Random random;
    std::set<std::string> open;
    std::string history;
    int aborts = 0;
};

struct WatchedLeaf {
    RunWatcher* watcher = nullptr;

    void on_start(NodeContext& context) const { watcher->start(context.node().name); }
    void on_abort(NodeContext& context) const { watcher->abort(context.node().name); }
    NodeStatus tick(NodeContext& context) const
    {
        return watcher->result(context.node().name, static_cast<NodeStatus>(std::min(watcher->random.below(6), 3U)));
    }
};

/// Does anything that a composite may.
struct WatchedParent : WatchedLeaf {
    Flow tick(NodeContext& context) const
    {
        const std::uint32_t child = watcher->random.below(context.child_count());
        return watcher->random.below(3) == 0 ? Flow::switch_to(child) : Flow::tick_child(child);
    }
    Flow child_returned(NodeContext& context, std::uint32_t /*child*/, NodeStatus /*status*/) const
    {
        return watcher->random.below(3) == 0 ? tick(context) : WatchedLeaf::tick(context);
    }
};

RunWatcher play_random_tree(std::uint64_t seed, bool traced)
{
    RunWatcher watcher(seed);
    TreeWorld played(seed);
    const auto coin = [&](NodeContext&) { return watcher.random.below(3) != 0; };
    register_action(played.world, "Watched", WatchedLeaf{&watcher});
    register_composite(played.world, "WatchedParent", WatchedParent{{&watcher}});
    register_condition(played.world, "Coin", coin);
    register_guard(played.world, "CoinGuard", coin);
    const TreeAgent agent = played.add(TreeGenerator(seed, {}, seed % 2 == 0).description(), board_of({{"n", 0}}));
    agent.set_trace_length(traced ? 2 : 0);
    for (int frame = 0; frame < 40; ++frame) {
        watcher.history += played.tick() + '\n';
        EXPECT_TRUE(agent.status() == NodeStatus::Running || watcher.open.empty()) << "a leaf outlived its tree's run";
        for (std::uint32_t node = 0; node < agent.nodes().size(); ++node) {
            const PlacedNode& placed = agent.nodes()[node];
            EXPECT_TRUE(!agent.is_running(node) || node == 0 || agent.is_running(placed.parent));
            EXPECT_TRUE(!placed.node->type.starts_with("Watched") ||
                        agent.is_running(node) == watcher.open.contains(placed.node->name));
        }
        if (watcher.random.below(20) == 0) {
            agent.restart();
        }
    }
    played.world.end();
    EXPECT_THAT(watcher.open, IsEmpty());
    EXPECT_THAT(played.reports(), IsEmpty());
    return watcher;
}

TEST(RandomTrees, EveryStartHasExactlyOneFinishOrAbortWithOrWithoutATrace)
{
    int aborts = 0;
    for (std::uint64_t seed = 1; seed <= 300 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const RunWatcher plain = play_random_tree(seed, false);
        EXPECT_EQ(plain.history, play_random_tree(seed, true).history);
        aborts += plain.aborts;
    }
    EXPECT_GT(aborts, 1000);
}

} // namespace
} // namespace creator::testing
