#include "editing/asset_files.hpp"
#include "town.hpp"

#include <creator/settings.hpp>

namespace creator::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class AssetFiles : public TownTest {
protected:
    [[nodiscard]] AssetFile found(const AssetKind& kind, const char* name) const
    {
        return workspace->project().matches(kind, name).at(0);
    }
    [[nodiscard]] AssetFile lamp() const { return found(AssetKind::Prefab, "Lamp"); }
    [[nodiscard]] std::string saved(const char* name) const
    {
        Diagnostics ignored;
        return read_text(file(name), ignored).value_or(TextFile{.text = "no file"}).text;
    }
};

TEST_F(AssetFiles, RenamingRewritesAndSavesReferencesAndIsOneStep)
{
    project.folder.write("Spawn.cs", "// \nvar lamp = Load(\"Lamp\");\n");
    project.folder.write("Lamp.prefab.meta", "guid: 11111111-2222-3333-4444-555555555555\n");
    edits().instantiate(lamp(), {}, std::nullopt);
    edits().set_field(walker(), {"motto", FieldType::String}, std::string("Lamp.prefab"));
    EXPECT_FALSE(rename_asset(*workspace, lamp(), file("Props/Torch.prefab")));
    documents().save_all();
    ASSERT_TRUE(world().load_prefab("Lamp"));
    const std::string before = text();

    ASSERT_TRUE(rename_asset(*workspace, lamp(), file("Props/Torch.prefab")));
    EXPECT_THAT(saved("Town.creator"), HasSubstr("m_prefab: Torch\n"));
    EXPECT_THAT(saved("Town.creator"), HasSubstr("5|Torch.prefab|motto"));
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,Lamp(Bulb)");
    EXPECT_THAT(saved("Props/Torch.prefab.meta"), HasSubstr("11111111"));
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("Spawn.cs:2")));
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("is gone")).Times(0));

    workspace->undo();
    EXPECT_EQ(saved("Town.creator"), before);
    EXPECT_EQ(saved("Lamp.prefab"), lamp_prefab);
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,Lamp(Bulb)");
    workspace->redo();
    EXPECT_THAT(saved("Town.creator"), HasSubstr("m_prefab: Torch\n"));
    EXPECT_EQ(saved("Lamp.prefab"), "no file");
}

TEST_F(AssetFiles, TheFirstSceneFollowsARenameOfTheOpenOne)
{
    ASSERT_TRUE(create_file(*workspace, file(settings_file_name), "firstScene: Town\n"));
    ASSERT_TRUE(rename_asset(*workspace, found(AssetKind::Scene, "Town"), file("City.creator")));
    EXPECT_EQ(saved(settings_file_name), "firstScene: City\n");
    EXPECT_EQ(asset().path(), file("City.creator"));
}

TEST_F(AssetFiles, CreatingDuplicatingAndDeletingAreUndoneAndSurvivePlay)
{
    ASSERT_TRUE(create_file(*workspace, file("Scripts/2 doors.cs"), studio::new_script_text("2 doors", false)));
    EXPECT_THAT(saved("Scripts/2 doors.cs"), HasSubstr("class _2doors : Behaviour"));
    EXPECT_FALSE(duplicate_asset(*workspace, lamp(), file("Other/Lamp.prefab")));
    ASSERT_TRUE(duplicate_asset(*workspace, lamp(), file("Lamp2.prefab")));
    ASSERT_TRUE(delete_asset(*workspace, found(AssetKind::Scene, "Town")));
    EXPECT_EQ(workspace->scene_asset(), nullptr);
    EXPECT_EQ(workspace->project().assets().size(), 2U);
    workspace->play();
    workspace->stop();
    for (int step = 0; step < 3; ++step) {
        workspace->undo();
    }
    EXPECT_EQ(saved("Town.creator"), town_scene);
    EXPECT_EQ(saved("Lamp2.prefab"), "no file");
    EXPECT_EQ(saved("Scripts/2 doors.cs"), "no file");
}

TEST_F(AssetFiles, AnUndoNeverReplacesANewerFile)
{
    ASSERT_TRUE(delete_asset(*workspace, lamp()));
    project.folder.write("Lamp.prefab", "newer");
    workspace->undo();
    EXPECT_EQ(saved("Lamp.prefab"), "newer");
    EXPECT_EQ(saved(".creator/trash/1/Lamp.prefab"), lamp_prefab);
}

TEST_F(AssetFiles, SaveAsTakesTheEditsToTheNewFile)
{
    edits().remove(named("House"));
    ASSERT_TRUE(save_scene_as(*workspace, file("Field.creator")));
    EXPECT_EQ(asset().name(), "Field.creator");
    EXPECT_EQ(outline_of(world()), "Hero");
    EXPECT_EQ(saved("Town.creator"), town_scene);
    EXPECT_TRUE(documents().dirty().empty());
    workspace->undo();
    EXPECT_EQ(asset().name(), "Town.creator");
    EXPECT_EQ(outline_of(world()), "Hero");
}

TEST_F(AssetFiles, SaveAsKeepsTheSelectionAlsoThroughUndoAndRedo)
{
    workspace->select(named("대문"));
    const std::uint64_t opened = workspace->scenes_opened();
    const auto shown = [this] { return asset().name() + ' ' + std::string(world().name(workspace->selection())); };
    ASSERT_TRUE(save_scene_as(*workspace, file("Field.creator")));
    EXPECT_EQ(shown(), "Field.creator 대문");
    workspace->undo();
    ASSERT_NE(workspace->scene_asset(), nullptr);
    EXPECT_EQ(shown(), "Town.creator 대문");
    workspace->redo();
    EXPECT_EQ(shown(), "Field.creator 대문");
    EXPECT_EQ(workspace->scenes_opened(), opened);
}

} // namespace
} // namespace creator::testing
