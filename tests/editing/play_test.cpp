#include "town.hpp"

namespace creator::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Playing : public TownTest {
protected:
    [[nodiscard]] float hero_x() const { return world().world_position(named("Hero")).x; }
};

TEST_F(Playing, NothingRunsUntilPlay)
{
    workspace->update(0.1);
    EXPECT_EQ(hero_x(), 0);
    workspace->play();
    workspace->update(0.1);
    EXPECT_FLOAT_EQ(hero_x(), 0.2F);
}

TEST_F(Playing, StoppingRestoresTheEditedSceneExactly)
{
    set_speed(4);
    workspace->select(named("Hero"));
    const std::string edited = text();
    workspace->play();
    workspace->stop();
    const std::uint64_t hash = world().hash();

    workspace->play();
    EXPECT_EQ(workspace->selection(), named("Hero"));
    workspace->update(0.1);
    set_speed(9);
    edits().remove(named("House"));
    workspace->select(edits().create({.name = "Ghost"}));
    workspace->update(0.1);
    EXPECT_EQ(outline_of(world()), "Hero,Ghost");
    EXPECT_NEAR(hero_x(), 1.3F, 1e-5);

    workspace->stop();
    EXPECT_EQ(world().hash(), hash);
    EXPECT_EQ(text(), edited);
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
    EXPECT_EQ(workspace->selection(), named("Hero"));
    workspace->undo();
    EXPECT_EQ(speed(), 2);
}

TEST_F(Playing, PauseStepAndSpeed)
{
    workspace->step();
    workspace->update(0.2);
    workspace->update(0.2);
    EXPECT_TRUE(workspace->is_paused());
    EXPECT_EQ(world().time().frame, 1U);
    EXPECT_FLOAT_EQ(hero_x(), 2.0F / 60);
    workspace->set_paused(false);
    workspace->set_speed(0.5F);
    workspace->update(0.2);
    EXPECT_EQ(world().time().frame, 7U);
    workspace->set_speed(8);
    workspace->update(1.0 / 60);
    EXPECT_EQ(world().time().frame, 15U);
    EXPECT_FLOAT_EQ(world().time().delta, 1.0F / 60);
    workspace->set_paused(true);
    workspace->stop();
    workspace->play();
    EXPECT_FALSE(workspace->is_paused());
}

TEST_F(Playing, AListenerCanPauseAtTheEndOfAFrame)
{
    workspace->on_frame([&] { workspace->set_paused(world().time().frame == 3); });
    workspace->play();
    workspace->update(0.1);
    workspace->update(0.1);
    EXPECT_EQ(world().time().frame, 3U);
}

TEST_F(Playing, LiveValuesUndoWithoutTouchingTheDocument)
{
    workspace->play();
    set_speed(8);
    set_speed(9);
    documents().end_gesture();
    edits().reparent(named("Hero"), named("House"), {});
    EXPECT_FALSE(asset().is_dirty());
    workspace->undo();
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
    workspace->undo();
    EXPECT_EQ(speed(), 2);
    workspace->redo();
    EXPECT_EQ(speed(), 9);
}

TEST_F(Playing, AGameThatQuitsStops)
{
    workspace->play();
    Input::of(world()).set(Key::Q, true);
    workspace->update(1.0 / 60);
    EXPECT_FALSE(workspace->is_playing());
    workspace->play();
    workspace->update(1.0 / 60);
    EXPECT_TRUE(workspace->is_playing());
}

TEST_F(Playing, ASystemThatThrowsEndsTheGameAndNotTheStudio)
{
    workspace->play();
    world().add_system("Physics", Slot::AfterUpdate, 0, [](World&, float) { throw std::runtime_error("no floor"); });
    workspace->update(1.0 / 60);
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("no floor")));
    EXPECT_FALSE(workspace->is_playing());
}

TEST_F(Playing, SaysWhichUnsavedFilesItDoesNotPlay)
{
    documents().edit(*documents().open(file("Lamp.prefab")), "Rename",
                     [](Document& document) { document.root.entry("m_name").set("Torch"); });
    workspace->play();
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("Lamp.prefab: warning: the game plays this file as it was")));
}

TEST(StudioWithoutAScene, PlaysAnEmptyWorldAndSaysWhyItCannotCreate)
{
    const StudioProject project;
    studio::Workspace workspace(project.options());
    EXPECT_FALSE(workspace.edits().create({}));
    EXPECT_THAT(project.log->reports, Contains(HasSubstr("no scene is open")));
    workspace.play();
    workspace.update(1.0 / 60);
    EXPECT_EQ(workspace.world().time().frame, 1U);
    EXPECT_THROW(studio::Workspace({}), std::invalid_argument);
}

} // namespace
} // namespace creator::testing
