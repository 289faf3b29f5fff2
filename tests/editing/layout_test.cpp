#include "editing/ai/drop_target.hpp"
#include "editing/animation/state_layout.hpp"
#include "editing/graphs_fixture.hpp"

#include <creator/animation_assets.hpp>

#include <random>

namespace creator::testing {
namespace {

using namespace studio::graphs;

int count_overlaps(std::span<const Box> boxes)
{
    int count = 0;
    for (std::size_t a = 0; a < boxes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            count += boxes[a].overlaps(boxes[b]) ? 1 : 0;
        }
    }
    return count;
}

TEST(TreeLayout, NodesNeverOverlapAndSiblingsStandInOrder)
{
    std::mt19937 random(3);
    for (int round = 0; round < 40; ++round) {
        TreeDefinition tree{.root = 1};
        std::vector<Vec2> sizes;
        for (NodeId id = 1; id <= 60; ++id) {
            if (id > 1 && id % 20 != 0) {
                tree.nodes[random() % tree.nodes.size()].children.push_back(id);
            }
            tree.nodes.push_back({.id = id});
            sizes.emplace_back(40 + random() % 200, 20 + random() % 60);
        }
        const TreeShape shape(tree);
        const int along = round % 2;
        const std::vector<Box> boxes = lay_out_tree(shape, sizes, static_cast<Direction>(along));
        EXPECT_EQ(count_overlaps(boxes), 0);
        for (std::size_t parent = 0; parent < boxes.size(); ++parent) {
            const std::vector<std::size_t>& children = shape.items()[parent].children;
            EXPECT_TRUE(std::ranges::is_sorted(children, {}, [&](auto child) { return boxes[child].low[1 - along]; }));
            for (const std::size_t child : children) {
                EXPECT_GT(boxes[child].low[along], boxes[parent].high[along]);
            }
        }
    }
}

TEST(TreeLayout, ALongChainNeedsNoDeepStack)
{
    constexpr NodeId length = 50'000;
    TreeDefinition tree{.root = 1};
    for (NodeId id = 1; id <= length; ++id) {
        tree.nodes.push_back({.id = id, .children = {id + 1}});
    }
    const std::vector sizes(length, Vec2(10.0F));
    EXPECT_GT(lay_out_tree(TreeShape(tree), sizes, Direction::Down).back().low.y, 10.0F * length);
}

using Dropping = GraphsTest;

TEST_F(Dropping, TheMiddleOfANodeMeansAChildAndItsSideASibling)
{
    const TreeDocument tree = edit_tree(open("Guard.xml"));
    const std::vector boxes = lay_out_tree(tree.shape(), std::vector(5, Vec2(100, 30)), Direction::Down);
    const auto box_of = [&](const char* title) { return boxes[tree.shape().index_of(id_of(tree, title))]; };
    const auto slot_at = [&](Vec2 point) { return find_drop_target(tree, boxes, Direction::Down, point).value().slot; };
    EXPECT_EQ(slot_at(box_of("Escape").center()), NodeSlot{id_of(tree, "Escape")});
    EXPECT_EQ(slot_at(box_of("Escape").center() - Vec2(45, 0)), (NodeSlot{tree.tree().root, 0}));
    EXPECT_EQ(slot_at(box_of("IsHurt").center() + Vec2(5, 0)), (NodeSlot{id_of(tree, "Escape"), 1}));
    EXPECT_FALSE(find_drop_target(tree, boxes, Direction::Down, {-500, -500}));
}

TEST(StateLayout, FixedStatesStayAndOthersKeepClearOfThem)
{
    AnimatorLayer layer;
    for (const char* name : {"A", "B", "C", "D"}) {
        layer.states.push_back({.name = name, .transitions = {{.destination = "A"}, {.destination = "Nowhere"}}});
    }
    const std::vector<std::optional<Vec2>> fixed{Vec2(33, 7), std::nullopt, Vec2(200, 40)};
    std::vector<Box> boxes;
    for (const Vec2 center : lay_out_states(layer, fixed)) {
        boxes.push_back(Box::around(center, state_size));
    }
    EXPECT_EQ(boxes[2].center(), Vec2(200, 40));
    EXPECT_EQ(count_overlaps(boxes), 0);
    EXPECT_TRUE(lay_out_states({}).empty());
}

TEST(StateLayout, NoTransitionOfARealControllerPassesThroughAState)
{
    CREATOR_NEEDS_CORPUS();
    Diagnostics diagnostics;
    const auto document = read_document(corpus_folder() / "game/AnimatorController/PlayerBoy.json", diagnostics);
    const AnimatorLayer layer = read_controller(document.value().root, "", diagnostics).layers.at(0);
    const std::vector<Vec2> centers = lay_out_states(layer);
    ASSERT_EQ(centers.size(), 15U);
    for (int from = 0; from < 15; ++from) {
        for (const AnimatorTransition& transition : layer.states[from].transitions) {
            const int to = find_state(layer, transition.destination);
            for (int other = 0; other < 15; ++other) {
                EXPECT_TRUE(other == from || other == to ||
                            !crosses(Segment{centers[from], centers[to]}, Box::around(centers[other], state_size)))
                    << transition.name << " crosses " << layer.states[other].name;
            }
        }
    }
}

} // namespace
} // namespace creator::testing
