#include "editing/town.hpp"
#include "host.hpp"

#include <creator/animation_assets.hpp>

#include <random>

namespace creator::testing {
namespace {

using ::testing::HasSubstr;

/// The host puts three panels side by side, in windows of its own.
class Panels : public ::testing::Test {
protected:
    static constexpr float column = 400;

    void SetUp() override
    {
        furnish_town(project);
        StudioOptions options = project.options();
        options.draw_viewport = [this](World&, const ViewportFrame& frame) {
            shown = frame;
            ImGui::Dummy({frame.size.x, frame.size.y});
        };
        studio.emplace(options);
        ASSERT_TRUE(studio->open(project.folder.path() / "Town.creator"));
        host.content = [this] {
            studio->update(1.0 / 60);
            draw_in_window("Entities", 0, StudioPanel::Hierarchy);
            draw_in_window("View", column, StudioPanel::Viewport);
            draw_in_window("Properties", 2 * column, StudioPanel::Inspector);
        };
        host.frames();
    }

    void draw_in_window(const char* name, float x, StudioPanel panel)
    {
        ImGui::SetNextWindowPos({x, 0});
        ImGui::SetNextWindowSize({column, ImGuiHost::size.y});
        ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        studio->draw_panel(panel);
        ImGui::End();
    }

    // Places in ImGui's default style, whose font is 13 pixels high.
    [[nodiscard]] static Vec2 row(int number) { return {150, 37.5F + (17.0F * static_cast<float>(number))}; }
    static constexpr Vec2 name_box{1000, 17};

    [[nodiscard]] World& world() const { return studio->world(); }
    [[nodiscard]] Vec2 pixel_of(Vec3 point) const { return shown.origin + *shown.view->to_screen(point, shown.size); }

    StudioProject project;
    ImGuiHost host;
    std::optional<Studio> studio;
    ViewportFrame shown;
};

TEST_F(Panels, DraggingARowReparentsAndUndoes)
{
    host.drag(row(1), row(0));
    EXPECT_EQ(outline_of(world()), "House(대문,Hero)");
    host.press_control('Z');
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
    host.drag(row(2), row(0) - Vec2(0, 6));
    EXPECT_EQ(outline_of(world()), "Hero,House(대문)");
    host.press(ImGuiKey_Delete);
    EXPECT_EQ(outline_of(world()), "House(대문)");
}

TEST_F(Panels, TheTimelineScrubsReplaysAndHandsOver)
{
    host.content = [this] {
        studio->update(1.0 / 60);
        draw_in_window("Time", 0, StudioPanel::Timeline);
        draw_in_window("View", column, StudioPanel::Viewport);
    };
    constexpr Vec2 back{17, 17};
    constexpr Vec2 replay{52, 17};
    constexpr Vec2 take_over{115, 17};
    studio->play();
    host.frames(60);
    host.drag({250, 17}, {0, 17});
    EXPECT_EQ(world().time().frame, 0U);
    host.press(ImGuiKey_RightArrow);
    host.press(ImGuiKey_RightArrow);
    host.click(back);
    EXPECT_EQ(world().time().frame, 1U);

    host.click(replay);
    host.click({column + 100, 300});
    EXPECT_GT(world().time().frame, 1U);
    EXPECT_FALSE(shown.game_has_keyboard);
    host.click(take_over);
    host.frames(3);
    EXPECT_TRUE(shown.game_has_keyboard);
    EXPECT_LT(world().time().frame, 30U);
}

TEST_F(Panels, ANameIsTakenWhenTheUserClicksAway)
{
    host.click(row(1));
    host.click(name_box);
    host.type("용사: #1");
    host.click(row(0));
    EXPECT_EQ(outline_of(world()), "House(대문),용사: #1");
    EXPECT_EQ(studio->selection(), world().find("House"));
    host.press_control('S');
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("용사: #1"));
}

TEST_F(Panels, DuplicatingWorksOnceWhicheverPanelHasTheFocus)
{
    host.click(row(1));
    host.press_control('D');
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,Hero (1)");
    host.click(name_box);
    host.press_control('D');
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,Hero (1)");
    host.press(ImGuiKey_Enter);
    host.press_control('D');
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,Hero (1),Hero (2)");
}

TEST_F(Panels, SavingTakesWhatIsBeingTyped)
{
    host.click(row(1));
    host.click(name_box);
    host.type("Knight");
    host.press_control('S');
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("m_name: Knight"));
}

TEST_F(Panels, AnAnimatorIsAddedFromTheListAndGivenItsModel)
{
    constexpr Vec2 below_transform{1000, 182};
    const std::filesystem::path model = project.folder.write("Door.glb", "");
    Diagnostics none;
    attached_project(world())->refresh({&model, 1}, none);
    studio->select(world().find("대문"));
    host.frames();
    host.click(below_transform);
    host.type("anim");
    host.press(ImGuiKey_Enter);
    const Vec2 model_list = below_transform + Vec2(0, 69);
    host.click(model_list);
    host.press(ImGuiKey_Escape);
    EXPECT_FALSE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
    host.click(model_list);
    host.click(model_list + Vec2(0, 41));
    host.press_control('S');
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("m_Motion: " + guid_of_file_name("Door.glb")));
}

TEST_F(Panels, ADroppedModelGetsTheScaleOfItsUnit)
{
    const std::filesystem::path file = project.folder.write("Ant.fbx", "");
    Diagnostics none;
    attached_project(world())->refresh({&file, 1}, none);
    add_model(world(), "Ant", std::make_shared<Model>(Model{.metres_per_unit = 0.01F}));
    host.content = [this] {
        studio->update(1.0 / 60);
        draw_in_window("Files", 0, StudioPanel::Assets);
        draw_in_window("View", column, StudioPanel::Viewport);
    };
    host.frames();
    host.drag(row(0), pixel_of({0, 0, 0}));
    ASSERT_TRUE(world().find("Ant"));
    EXPECT_FLOAT_EQ(world().world_scale(world().find("Ant")).y, 0.01F);
}

TEST_F(Panels, ATypedNumberCountsOnlyOnceItIsFinished)
{
    constexpr Vec2 position_x{965, 109};
    const auto hero_x = [&] { return world().local_transform(world().find("Hero")).position.x; };
    const auto type_number = [&](const char* text) {
        host.click(position_x);
        host.click(position_x);
        host.type(text);
    };
    host.click(row(1));
    type_number("1000");
    EXPECT_EQ(hero_x(), 0);
    host.press(ImGuiKey_Escape);
    EXPECT_EQ(hero_x(), 0);
    EXPECT_FALSE(studio->title().ends_with('*'));
    for (const auto& [text, number] : {std::pair("0.0004", 0.0004F), std::pair("0", 0.0F)}) {
        host.click(row(1));
        type_number(text);
        host.press(ImGuiKey_Enter);
        EXPECT_EQ(hero_x(), number);
    }
}

TEST_F(Panels, ClosingAsksAboutWhatIsBeingTyped)
{
    host.click(row(1));
    host.click(name_box);
    host.type("Knight");
    studio->request_close();
    host.frames(6);
    EXPECT_FALSE(studio->should_close());
    host.press(ImGuiKey_Enter);
    EXPECT_TRUE(studio->should_close());
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("m_name: Knight"));
}

TEST_F(Panels, EscapeDropsATypedName)
{
    host.click(row(1));
    host.click(name_box);
    host.type("Villain");
    host.press(ImGuiKey_Escape);
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
    EXPECT_FALSE(studio->title().ends_with('*'));
}

TEST_F(Panels, AClickPicksAndTheHandleMovesInOneStep)
{
    host.click(pixel_of({0, 0, 0}));
    ASSERT_EQ(studio->selection(), world().find("Hero"));
    EXPECT_EQ(shown.selected, studio->selection());
    host.drag(pixel_of({0, 1, 0}), pixel_of({0, 3, 0}));
    EXPECT_LT(glm::distance(world().world_position(studio->selection()), Vec3(0, 2, 0)), 0.1F);
    host.press_control('Z');
    EXPECT_EQ(world().world_position(studio->selection()), Vec3(0.0F));
    EXPECT_FALSE(studio->title().ends_with('*'));
}

TEST_F(Panels, DraggingTheBackgroundOrbitsAndSelectsNothing)
{
    const Vec3 before = shown.view->position;
    host.drag(pixel_of({0, 0, 0}), pixel_of({0, 0, 0}) + Vec2(60, 0));
    EXPECT_GT(glm::distance(shown.view->position, before), 1);
    EXPECT_FALSE(studio->selection());
}

TEST_F(Panels, TheGameHasTheKeyboardOnlyWhileItsPictureIsFocused)
{
    host.press_control('P');
    ASSERT_TRUE(studio->is_playing());
    EXPECT_FALSE(shown.view);
    EXPECT_TRUE(shown.game_has_keyboard);
    host.click(row(0));
    EXPECT_FALSE(shown.game_has_keyboard);
    host.click({600, 400});
    EXPECT_TRUE(shown.game_has_keyboard && shown.game_has_mouse);
    host.press_control('P');
    EXPECT_TRUE(shown.view);
}

TEST_F(Panels, SwitchingAndClosingAskAboutUnsavedWork)
{
    host.drag(row(1), row(0));
    studio->request_close();
    host.frames();
    host.press(ImGuiKey_Escape);
    EXPECT_FALSE(studio->should_close());

    studio->open(project.folder.path() / "Lamp.prefab");
    host.frames();
    EXPECT_THAT(studio->title(), HasSubstr("Town.creator *"));
    host.press(ImGuiKey_Enter);
    EXPECT_TRUE(studio->title().ends_with("Lamp.prefab"));
    EXPECT_THAT(project.folder.read("Town.creator"), HasSubstr("m_childrenIndices: [2, 3]"));
    studio->request_close();
    EXPECT_TRUE(studio->should_close());
}

TEST_F(Panels, WhateverIsClickedInTheDefaultLayoutCanBeUndone)
{
    Studio::apply_theme();
    host.content = [this] {
        studio->update(1.0 / 60);
        studio->draw();
    };
    std::mt19937 random(3);
    const auto anywhere = [&] {
        constexpr std::array<Vec4, 3> busy{Vec4(10, 30, 200, 140), Vec4(960, 50, 310, 330), Vec4(0, 30, 1280, 690)};
        const Vec4 area = busy[random() % busy.size()];
        const auto x = static_cast<float>(random() % 100);
        const auto y = static_cast<float>(random() % 100);
        return Vec2(area.x + (area.z * x / 100), area.y + (area.w * y / 100));
    };
    int dirty_rounds = 0;
    for (int round = 0; round < 250; ++round) {
        const Vec2 from = anywhere();
        random() % 3 == 0 ? host.drag(from, anywhere()) : host.click(from, random() % 8 == 0 ? 1 : 0);
        host.type(random() % 4 == 0 ? "7" : "");
        dirty_rounds += studio->title().ends_with('*') ? 1 : 0;
    }
    EXPECT_GT(dirty_rounds, 50);
    host.press(ImGuiKey_Escape);
    host.click({400, 12});
    for (int step = 0; step < 250 && studio->title().ends_with('*'); ++step) {
        host.press_control('Z');
    }
    EXPECT_FALSE(studio->title().ends_with('*'));
    studio->open(project.folder.path() / "Town.creator");
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
}

} // namespace
} // namespace creator::testing
