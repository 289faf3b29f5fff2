#include "../fixture.hpp"
#include "editing/ui/rect_editing.hpp"

#include <creator/input.hpp>
#include <creator/ui.hpp>

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

/// On a screen of half the reference size, Panel goes from (380, 220) to (580, 320).
struct EditedRects : ::testing::Test {
    EditedRects()
    {
        const auto file = project.folder.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - {m_name: Menu, m_index: 1, m_components: [{Canvas: 0}]}
  - {m_name: Panel, m_index: 2, m_parentIndex: 1,
     m_components: [{RectTransformComponent: 0, m_sizeDelta: {x: 400, y: 200}}, {UILayout: 0}]}
  - {m_name: Play, m_index: 3, m_parentIndex: 2, m_components: [{UIButton: 0}]}
)");
        Diagnostics problems;
        const auto opened = Project::open(project.folder.path(), problems, {presentation_module(), ui_module()});
        const auto make_world = [opened](const WorldOptions& options) {
            auto made = std::make_shared<World>(options);
            attach_project(*made, opened);
            Input::of(*made).set_screen_size({960, 540});
            return made;
        };
        workspace.emplace(StudioOptions{.project = opened, .make_world = make_world, .log = project.log});
        workspace->open_scene(file);
        workspace->select(world().find("Panel"));
    }

    void drag(Vec2 from, Vec2 to)
    {
        const studio::RectDrag held(*workspace, outline().grip_at(from, 4).value(), from);
        held.drag_to(*workspace, (from + to) / 2.0F, 1);
        held.drag_to(*workspace, to, 1);
        workspace->documents().end_gesture();
    }

    [[nodiscard]] World& world() const { return workspace->world(); }
    [[nodiscard]] studio::RectOutline outline() const
    {
        return studio::outline_of_rect(world(), workspace->selection()).value();
    }
    [[nodiscard]] Vec4 corners() const { return {outline().start, outline().end}; }

    StudioProject project;
    std::optional<studio::Workspace> workspace;
};

TEST_F(EditedRects, EachDragIsOneStepAndKeepsTheOppositeEdges)
{
    drag({500, 300}, {520, 290});
    EXPECT_EQ(corners(), Vec4(400, 210, 600, 310));
    drag({400, 310}, {350, 330});
    EXPECT_EQ(corners(), Vec4(350, 210, 600, 330));
    drag({500, 210}, {500, 900});
    EXPECT_EQ(corners(), Vec4(350, 329.5F, 600, 330));
    workspace->undo();
    workspace->undo();
    EXPECT_EQ(corners(), Vec4(400, 210, 600, 310));
    workspace->undo();
    EXPECT_EQ(corners(), Vec4(380, 220, 580, 320));
    EXPECT_EQ(workspace->documents().undo_label(), "");
}

TEST_F(EditedRects, ClicksGoFromTheSmallestOutward)
{
    std::string names;
    EntityRef picked;
    for (int click = 0; click < 4; ++click) {
        picked = studio::pick_rect(world(), {400, 230}, picked);
        names += world().name(picked);
    }
    EXPECT_EQ(names, "PlayPanelMenuPlay");
    workspace->select(picked);
    EXPECT_FALSE(outline().grip_at({400, 230}, 4));
    workspace->edits().set_enabled(picked, false);
    EXPECT_EQ(world().name(studio::pick_rect(world(), {400, 230}, {})), "Panel");
}

TEST_F(EditedRects, ANewElementGoesOnTheCanvasWithARectangle)
{
    std::vector<studio::NewEntity> presets;
    studio::add_ui_presets(world(), presets);
    workspace->select(workspace->edits().create(presets.back()));
    studio::settle_new_element(*workspace, workspace->selection(), {200, 40});
    EXPECT_EQ(world().name(world().parent(workspace->selection())), "Menu");
    EXPECT_EQ(corners(), Vec4(430, 260, 530, 280));
}

} // namespace
} // namespace creator::testing
