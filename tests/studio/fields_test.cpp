#include "editing/patrol.hpp"
#include "host.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

enum class Sides : std::uint8_t { Left = 1, Right = 2 };

void describe(EnumBuilder<Sides>& sides)
{
    sides.flags().choice("Left", Sides::Left).choice("Right", Sides::Right);
}

struct Sled {
    Sides locks{};
    float top_speed = 1e16F;
};

TEST(ShownFields, EmptyFlagsAndHugeNumbersAreReadable)
{
    StudioProject project;
    project.folder.write("Sled.prefab", "PrefabNode: [{m_name: Sled, m_components: [{Sled: 0}]}]");
    StudioOptions options = project.options();
    options.make_world = [make = options.make_world](const WorldOptions& world_options) {
        auto world = make(world_options);
        register_component<Sled>(*world, "Sled").field("locks", &Sled::locks).field("topSpeed", &Sled::top_speed);
        return world;
    };
    ImGuiHost host;
    Studio studio(options);
    ASSERT_TRUE(studio.open(project.folder.path() / "Sled.prefab"));
    studio.select(studio.world().find("Sled"));
    host.content = [&] {
        ImGui::SetNextWindowSize({400, ImGuiHost::size.y});
        ImGui::Begin("Properties");
        ImGui::LogToClipboard();
        studio.draw_panel(StudioPanel::Inspector);
        ImGui::End();
    };
    host.frames();
    EXPECT_THAT(ImGui::GetClipboardText(), ::testing::HasSubstr("{ None }\n{ 1e+16 }"));
}

TEST(NestedFields, ItemsAreAddedEditedMovedAndRemoved)
{
    StudioProject project;
    furnish_patrol(project);
    ImGuiHost host;
    Studio studio(project.options());
    ASSERT_TRUE(studio.open(project.folder.path() / "Camp.creator"));
    studio.select(studio.world().find("Guard"));
    host.content = [&] {
        studio.update(1.0 / 60);
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize({400, ImGuiHost::size.y});
        ImGui::Begin("Properties", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        studio.draw_panel(StudioPanel::Inspector);
        ImGui::End();
    };
    host.frames();
    const auto waits = [&] {
        std::vector<float> all;
        for (const Patrol::Stop& stop : studio.world().get<Patrol>(studio.world().find("Guard"))->stops) {
            all.push_back(stop.wait);
        }
        return all;
    };
    // Places in ImGui's default style, counting rows from the list's own.
    const auto at = [](float x, int row) { return Vec2(x, 205 + (23 * row)); };
    const auto choose = [&](int row, int entry) {
        host.click(at(25, row));
        host.click(at(25, row) + Vec2(30, 14 + (17 * entry)));
    };

    host.click(at(382, 0));
    EXPECT_THAT(waits(), ::testing::ElementsAre(1, 1));
    host.click(at(45, 2));
    host.click(at(300, 4));
    host.click(at(300, 4));
    host.type("7");
    host.press(ImGuiKey_Enter);
    EXPECT_THAT(waits(), ::testing::ElementsAre(1, 7));
    choose(2, 0);
    EXPECT_THAT(waits(), ::testing::ElementsAre(7, 1));
    choose(1, 3);
    EXPECT_THAT(waits(), ::testing::ElementsAre(1));
    EXPECT_EQ(studio.world().get<Patrol>(studio.world().find("Guard"))->stops[0].post, studio.world().find("Post"));
    host.press_control('Z');
    EXPECT_THAT(waits(), ::testing::ElementsAre(7, 1));
}

} // namespace
} // namespace creator::testing
