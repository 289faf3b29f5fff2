#include "editing/scene_edits.hpp"
#include "patrol.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

class NestedEdits : public ::testing::Test {
protected:
    void SetUp() override
    {
        furnish_patrol(project);
        workspace.emplace(project.options());
        ASSERT_TRUE(workspace->open_scene(project.folder.path() / "Camp.creator"));
    }

    [[nodiscard]] World& world() const { return workspace->world(); }
    [[nodiscard]] std::string text() const { return write_document(workspace->scene_asset()->document()); }
    [[nodiscard]] const std::vector<Patrol::Stop>& stops(const char* name = "Guard") const
    {
        return world().get<Patrol>(world().find(name))->stops;
    }

    void edit(const std::function<void(std::vector<Value>&)>& change)
    {
        const ComponentRef patrol = world().first_component(world().find("Guard"));
        Value value = world().get_field(patrol, "stops");
        change(std::get<Parts>(value).items);
        workspace->edits().set_field(patrol, world().type_of(patrol)->info().fields[0], value);
        workspace->documents().end_gesture();
    }

    StudioProject project;
    std::optional<studio::Workspace> workspace;
};

TEST_F(NestedEdits, AreSavedAndUndone)
{
    const std::string original = text();
    edit([](auto& items) { std::get<Parts>(items[0]).items[1] = 2.5F; });
    EXPECT_THAT(text(), ::testing::HasSubstr("- {post: 5, wait: 2.5} # the first"));
    edit([&](auto& items) { items.push_back(Parts{{world().find("Well"), Value()}}); });
    ASSERT_EQ(stops().size(), 2U);
    EXPECT_EQ(stops()[0].wait, 2.5F);
    EXPECT_EQ(stops()[1].post, world().find("Well"));
    workspace->undo();
    workspace->undo();
    EXPECT_EQ(text(), original);
    EXPECT_EQ(stops().at(0).wait, 1);
}

TEST_F(NestedEdits, ADuplicateRefersToItsOwnEntities)
{
    const EntityRef copy = workspace->edits().duplicate(world().find("Guard"));
    EXPECT_EQ(stops("Guard (1)").at(0).post, world().first_child(copy));
}

} // namespace
} // namespace creator::testing
