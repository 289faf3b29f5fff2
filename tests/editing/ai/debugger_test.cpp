#include "editing/ai/tree_debugger.hpp"
#include "editing/graphs_fixture.hpp"
#include "editing/rewind.hpp"

namespace creator::testing {
namespace {

using namespace studio::graphs;

class Debugging : public GraphsTest {
protected:
    [[nodiscard]] TreeAgent agent(const char* name) const
    {
        return Trees(workspace->world()).find(workspace->world().find(name));
    }

    void set_health(const char* name, float health) const { agent(name).blackboard().set_float("health", health); }

    void break_on(const char* title, BreakOn event)
    {
        follow();
        debugger.set_breakpoint(tree.tree(), id_of(tree, title), event, true);
    }

    void follow() { debugger.follow({tree.description(), &tree.tree()}); }

    [[nodiscard]] std::optional<NodeStatus> status_of(const char* title, const TreeHistory& history,
                                                      std::size_t tick) const
    {
        const std::vector<NodeId> ids = trace_to_tree(debugger.agent(), tree.tree());
        return history.activity(tick).at(std::ranges::find(ids, id_of(tree, title)) - ids.begin()).status;
    }

    TreeDebugger debugger{*workspace};
    TreeDocument tree = edit_tree(open("Guard.xml"));
};

TEST_F(Debugging, AHundredTicksLaterTheHistoryShowsABriefLeafItsGuardAndTheKey)
{
    play_frames(10);
    set_health("Bob", 20);
    play_frames(3);
    set_health("Bob", 80);
    play_frames(101);
    workspace->set_paused(true);
    workspace->select(workspace->world().find("Bob"));

    const TreeHistory history(workspace->world(), debugger.agent());
    EXPECT_EQ(status_of("도망", history, debugger.shown_tick(history)), std::nullopt);
    debugger.scrub_to(history[history.next_abort(debugger.shown_tick(history), false).value()].frame);
    const std::size_t tick = debugger.shown_tick(history);
    EXPECT_EQ(history[tick].frame, 14U);
    const TickNote note = history.notes(tick).at(0);
    EXPECT_EQ(note.text, "도망 was aborted by Escape because IsHurt failed");
    EXPECT_EQ(note.detail, "health: 20 → 80, written from outside the tree in frame 13");
    EXPECT_EQ(status_of("도망", history, tick), NodeStatus::Aborted);
    EXPECT_EQ(status_of("IsHurt", history, tick), NodeStatus::Failure);
    EXPECT_EQ(status_of("도망", history, tick - 1), NodeStatus::Running);
    EXPECT_EQ(history.keys(tick - 2).at(0).value, Value(20.0F));
    EXPECT_TRUE(history.keys(tick - 1).at(0).changed);
    EXPECT_EQ(history.keys(0).at(0).value, Value(100.0F));
    ASSERT_EQ(history.leaf_runs().size(), 3U);
    EXPECT_EQ(history.leaf_runs()[1].end - history.leaf_runs()[1].first, 3U);
}

TEST_F(Debugging, ARewoundGameShowsTheHistoryOfThatMomentAndPassesBreakpoints)
{
    play_frames(10);
    workspace->change_game([this](World&) { set_health("Bob", 20); });
    play_frames(20);
    workspace->select(workspace->world().find("Bob"));
    break_on("Patrol", BreakOn::Abort);
    workspace->rewind_to(15);
    while (workspace->rewind()->is_seeking()) {
        workspace->update(0);
    }
    EXPECT_EQ(debugger.hit(), nullptr);
    const TreeHistory history(workspace->world(), debugger.agent());
    ASSERT_EQ(history.size(), 15U);
    EXPECT_EQ(history[history.next_abort(debugger.shown_tick(history), false).value()].frame, 11U);
    EXPECT_EQ(status_of("도망", history, debugger.shown_tick(history)), NodeStatus::Running);
}

TEST_F(Debugging, ABreakpointPausesAtTheEndOfTheFrameAndSelectsItsAgent)
{
    break_on("Patrol", BreakOn::Abort);
    play_frames(5);
    EXPECT_FALSE(workspace->is_paused());
    set_health("Ann", 0);
    play_frames(5);
    ASSERT_NE(debugger.hit(), nullptr);
    EXPECT_EQ(workspace->world().time().frame, 6U);
    EXPECT_EQ(agent("Bob").trace()->back().frame, 6U);
    EXPECT_EQ(workspace->selection(), workspace->world().find("Ann"));

    // From now on it stops for Ann alone.
    workspace->set_paused(false);
    set_health("Bob", 0);
    play_frames(5);
    EXPECT_EQ(workspace->world().time().frame, 11U);
}

TEST_F(Debugging, ABreakpointCatchesTheFirstTick)
{
    break_on("Patrol", BreakOn::Start);
    play_frames(5);
    EXPECT_EQ(workspace->world().time().frame, 1U);
}

TEST_F(Debugging, ABreakpointCatchesAnyAgentOfACrowd)
{
    play_frames(1);
    World& world = workspace->world();
    for (int i = 0; i < 40; ++i) {
        const EntityRef entity = world.create(i == 39 ? "Last" : "Other");
        Trees(world).add(entity, agent("Ann").description()).blackboard().set_float("health", 100);
    }
    play_frames(2);
    break_on("IsHurt", BreakOn::Success);
    set_health("Last", 0);
    play_frames(3);
    EXPECT_EQ(workspace->selection(), world.find("Last"));
    debugger.clear_breakpoints();
    workspace->set_paused(false);
    play_frames(1);
    EXPECT_EQ(Trees(world).find(world.children({}).at(30)).trace(), nullptr);
}

TEST_F(Debugging, ASavedEditPlaysAndBreakpointsStayOnTheirNodes)
{
    break_on("도망", BreakOn::Start);
    workspace->select(workspace->world().find("Ann"));
    play_frames(2);
    ASSERT_TRUE(tree.add(entry_of(tree, "AlwaysFailure"), NodeSlot{tree.tree().root, 0}));
    follow();
    play_frames(1);
    EXPECT_TRUE(debugger.has_breakpoint(tree.tree(), id_of(tree, "도망")));
    EXPECT_EQ(agent("Ann").nodes().size(), 5U);
    EXPECT_EQ(status_of("Patrol", TreeHistory(workspace->world(), agent("Ann")), 2), NodeStatus::Running);

    ASSERT_TRUE(documents().save_all());
    set_health("Ann", 0);
    play_frames(3);
    EXPECT_EQ(agent("Ann").nodes().size(), 6U);
    ASSERT_NE(debugger.hit(), nullptr);
    EXPECT_EQ(debugger.hit()->node, id_of(tree, "도망"));
}

TEST_F(Debugging, AConditionIsEditedMarkedAndExplained)
{
    ASSERT_TRUE(tree.set_port(id_of(tree, "Patrol"), "_while", "health > * 60"));
    ASSERT_EQ(tree.problems().size(), 1U);
    EXPECT_EQ(tree.problems()[0].script, "_while");
    EXPECT_EQ(tree.problems()[0].offset, 9U);
    ASSERT_TRUE(tree.set_port(id_of(tree, "Patrol"), "_while", "health > 60 && true"));
    ASSERT_TRUE(documents().save_all());
    workspace->select(workspace->world().find("Ann"));
    play_frames(4);
    set_health("Ann", 55);
    play_frames(1);
    const TreeHistory history(workspace->world(), agent("Ann"));
    const std::vector<TickNote> notes = history.notes(history.size() - 1);
    ASSERT_GE(notes.size(), 2U);
    EXPECT_EQ(notes[0].text, "Patrol was aborted because its _while \"health > 60 && true\" was false");
    EXPECT_EQ(notes[1].text, "Patrol was skipped because its _while \"health > 60 && true\" was false");
    EXPECT_EQ(notes[1].detail, "health is 55");
}

TEST_F(Debugging, ScrubbingPausesAndEndsWithTheNextFrame)
{
    workspace->select(workspace->world().find("Ann"));
    play_frames(TreeDebugger::history_frames + 20);
    debugger.scrub_to(1);
    EXPECT_TRUE(workspace->is_paused());
    const TreeHistory before(workspace->world(), debugger.agent());
    EXPECT_EQ(before[debugger.shown_tick(before)].frame, 21U);
    workspace->step();
    play_frames(1);
    const TreeHistory after(workspace->world(), debugger.agent());
    EXPECT_EQ(after[debugger.shown_tick(after)].frame, TreeDebugger::history_frames + 21);
}

} // namespace
} // namespace creator::testing
