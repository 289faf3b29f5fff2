#include "editing/animation/state_layout.hpp"
#include "editing/graphs_fixture.hpp"
#include "host.hpp"
#include "studio/ai/tree_graph.hpp"
#include "studio/animation/state_graph.hpp"
#include "studio/graphs/panes.hpp"

#include <random>

namespace creator::testing {
namespace {

using namespace studio::graphs;
using ::testing::ElementsAre;

/// Draws one graph over the whole screen.
class GraphInput : public GraphsTest {
protected:
    void show(const std::function<void()>& draw)
    {
        ImGui::GetIO().MouseDoubleClickTime = 0;
        host.content = [draw] {
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize(studio::im(ImGuiHost::size));
            ImGui::Begin("Graph", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
            draw();
            ImGui::End();
        };
        host.frames();
    }

    /// While the graph is fitted at full size, in ImGui's 13-pixel font.
    static Vec2 pixel_of(Vec2 point, std::span<const Box> boxes)
    {
        return ImGuiHost::size / 2.0F + (point - bounds_of(boxes).center()) * 13.0F / Canvas::font_size;
    }

    ImGuiHost host;
};

struct NoTabs final : studio::EditorTabs {
    bool open(const std::filesystem::path& /*file*/) override { return false; }
    void show(const std::string& /*key*/, const std::function<std::unique_ptr<studio::Editor>()>& /*make*/) override {}
};

class TreeInput : public GraphInput {
protected:
    TreeInput()
    {
        graph.set_layout(TreeGraph::Layout::TopDown);
        show([this] {
            if (has_keyboard()) {
                graph.take_shortcuts();
            }
            const std::vector<PaletteEntry> palette = tree.catalog().palette();
            graph.draw(palette, nullptr);
            sizes.clear();
            for (const TreeShape::Item& item : tree.shape().items()) {
                sizes.push_back(NodeLook(tree, item).size);
            }
        });
    }

    /// `part` is in shares of the node's size, from its middle.
    Vec2 at(const char* title, Vec2 part = Vec2(0.0F))
    {
        graph.fit();
        host.frames();
        const std::vector<Box> boxes = lay_out_tree(tree.shape(), sizes, Direction::Down);
        const Box box = boxes[tree.shape().index_of(id_of(tree, title))];
        return pixel_of(box.center() + box.size() * part, boxes);
    }

    std::vector<std::string> children_of(const char* title)
    {
        std::vector<std::string> titles;
        for (const NodeId child : tree.shape().find(id_of(tree, title))->children) {
            titles.push_back(title_of(*tree.shape().find(child)));
        }
        return titles;
    }

    NoTabs tabs;
    TreeServices services{*workspace, tabs};
    TreeDocument tree = edit_tree(open("Guard.xml"));
    TreeGraph graph{services, tree};
    std::vector<Vec2> sizes;
};

TEST_F(TreeInput, DraggingLinksAndOrders)
{
    host.drag(at("Patrol"), at("Escape"));
    EXPECT_THAT(children_of("Escape"), ElementsAre("IsHurt", "도망", "Patrol"));
    host.drag(at("Patrol"), at("IsHurt", {-0.45F, 0}));
    EXPECT_THAT(children_of("Escape"), ElementsAre("Patrol", "IsHurt", "도망"));
    host.drag(at("ReactiveFallback", {0, 0.5F}), at("IsHurt"));
    EXPECT_THAT(children_of("ReactiveFallback"), ElementsAre("Escape", "IsHurt"));
    host.drag(at("Escape"), at("Patrol"));
    EXPECT_THAT(children_of("ReactiveFallback"), ElementsAre("Escape", "IsHurt"));
}

TEST_F(TreeInput, APinDraggedIntoTheOpenAsksForANode)
{
    host.drag(at("Escape", {0, 0.5F}), {200, 200});
    host.frames();
    host.type("sleep");
    host.press(ImGuiKey_Enter);
    EXPECT_THAT(children_of("Escape"), ElementsAre("IsHurt", "도망", "Sleep"));
}

TEST_F(TreeInput, AnAreaSelectsAndKeysCutPasteAndWalk)
{
    host.drag(at("IsHurt", {-0.8F, 1}), at("도망"));
    host.press_control('X');
    EXPECT_THAT(children_of("Escape"), ElementsAre());
    host.click(at("Patrol"));
    host.press_control('V');
    EXPECT_THAT(children_of("ReactiveFallback"), ElementsAre("Escape", "Patrol", "IsHurt", "도망"));
    host.press(ImGuiKey_LeftArrow);
    host.press(ImGuiKey_Delete);
    EXPECT_THAT(children_of("ReactiveFallback"), ElementsAre("Escape", "Patrol", "도망"));
}

TEST_F(TreeInput, TheRightButtonPansAndTheWheelZoomsAboutThePointer)
{
    const Vec2 patrol = at("Patrol") + Vec2(300, 100);
    host.drag({100, 100}, {400, 200}, 1);
    host.move(patrol);
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddMouseWheelEvent(0, -4);
#else
    ImGui::GetIO().MouseWheel = -4;
#endif
    host.frames();
    host.click(patrol);
    EXPECT_LT(graph.zoom(), 0.7F);
    EXPECT_THAT(tree.selection(), ElementsAre(id_of(tree, "Patrol")));
}

TEST_F(GraphInput, StatesAreLinkedMovedAndDeleted)
{
    studio::OpenAsset& scene = open("Main.creator");
    ControllerDocument document(documents(), scene, find_animators(scene.document()).at(0));
    document.set_positions(0, std::vector{Vec2(0, 0), Vec2(400, 0)});
    const std::vector boxes{Box::around({0, 0}, state_size), Box::around({400, 0}, state_size)};
    ControllerPart selection{0};
    StateGraph graph(document, selection);
    show([&] {
        graph.take_shortcuts();
        graph.draw({}, {});
    });

    host.drag(pixel_of({state_size.x / 2, 0}, boxes), pixel_of({400, 0}, boxes));
    ASSERT_NE(document.transition(selection), nullptr);
    EXPECT_EQ(document.transition(selection)->destination, "Walk");
    EXPECT_TRUE(document.transition(selection)->match_all);
    host.click({50, 50});
    host.click(pixel_of({200, 0}, boxes));
    host.press(ImGuiKey_Delete);
    EXPECT_TRUE(document.state({0, 0})->transitions.empty());
    host.drag(pixel_of({400, 0}, boxes), pixel_of({400, 200}, boxes));
    EXPECT_NEAR(document.positions(0)[1].y, 200, 3);
}

class GraphEditorsUnderRandomInput : public ::testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(Files, GraphEditorsUnderRandomInput, ::testing::Values("Guard.xml", "New.bt", "New.json"));

TEST_P(GraphEditorsUnderRandomInput, NothingFailsAndAllCanBeUndone)
{
    StudioProject project;
    furnish_guards(project);
    project.folder.write("New.bt", new_bt_text());
    project.folder.write("New.json", new_controller_text());
    ImGuiHost host;
    Studio studio(project.options());
    Studio::apply_theme();
    studio.open(project.folder.path() / "Main.creator");
    studio.open(project.folder.path() / GetParam());
    host.content = [&] {
        studio.update(1.0 / 60);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({900, 460});
        ImGui::Begin("Editors", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        studio.draw_panel(StudioPanel::Editors);
        ImGui::End();
    };
    std::mt19937 random(5);
    const auto anywhere = [&] {
        const auto x = static_cast<float>(random() % 900);
        return Vec2(x, 36 + random() % 424);
    };
    int dirty_rounds = 0;
    for (int round = 0; round < 240; ++round) {
        if (round == 120) {
            studio.play();
        }
        const Vec2 from = anywhere();
        random() % 4 == 0 ? host.drag(from, anywhere()) : host.click(from, random() % 5 == 0 ? 1 : 0);
        if (random() % 2 == 0) {
            host.click(from + Vec2(30, 10 + random() % 120));
        }
        host.type(random() % 4 == 0 ? "7" : "");
        dirty_rounds += studio.title().ends_with('*') ? 1 : 0;
    }
    EXPECT_GT(dirty_rounds, 100);
    host.press(ImGuiKey_Escape);
    host.click({1200, 700});
    for (int step = 0; step < 500 && studio.title().ends_with('*'); ++step) {
        host.press_control('Z');
    }
    EXPECT_FALSE(studio.title().ends_with('*'));
    EXPECT_THAT(project.log->reports, ::testing::Each(::testing::Not(::testing::HasSubstr("failed:"))));
}

} // namespace
} // namespace creator::testing
