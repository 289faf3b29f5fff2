#include "editing/clipboard.hpp"
#include "editing/selection.hpp"
#include "editing/transform_handle.hpp"
#include "town.hpp"

namespace creator::testing {
namespace {

using studio::HandlePart;
using studio::Tool;
using studio::TransformHandle;

class Selecting : public TownTest {
protected:
    void select(std::initializer_list<const char*> names)
    {
        workspace->select({});
        for (const char* name : names) {
            workspace->toggle_selected(named(name));
        }
    }
    [[nodiscard]] float distance(const char* name, Vec3 to) const
    {
        return glm::distance(world().world_position(named(name)), to);
    }
    [[nodiscard]] EntityRef home_of(const char* name) const
    {
        return std::get<EntityRef>(world().get_field(world().first_component(named(name)), "home"));
    }

    const View view{.position = {0, 0, -10}};
    const Vec2 screen{800, 600};
};

TEST_F(Selecting, SeveralAreDuplicatedReparentedAndDeletedInOneStepEach)
{
    select({"Hero", "대문", "House"});
    duplicate_selection(*workspace);
    EXPECT_EQ(outline_of(world()), "House(대문),Hero,House (1)(대문),Hero (1)");
    reparent_selection(*workspace, named("Hero"), {});
    EXPECT_EQ(outline_of(world()), "House(대문),Hero(House (1)(대문),Hero (1))");
    delete_selection(*workspace);
    EXPECT_EQ(documents().undo_label(), "Delete 2 entities");
    EXPECT_EQ(outline_of(world()), "House(대문),Hero");
    for (int step = 0; step < 3; ++step) {
        workspace->undo();
    }
    EXPECT_EQ(text(), town_scene);
}

TEST_F(Selecting, AnEditOfOnePartLeavesEachEntityItsOtherParts)
{
    select({"House", "Hero"});
    set_selected_transforms(*workspace, {.position = {0, 2, 0}});
    set_selected_transforms(*workspace, {.position = {0, 3, 0}});
    EXPECT_EQ(world().local_transform(named("House")), (Transform{.position = {10, 3, 0}, .scale = Vec3(2.0F)}));
    workspace->undo();
    EXPECT_EQ(text(), town_scene);
}

TEST_F(Selecting, AFieldIsSetWhereverTheComponentIsAlsoInPlay)
{
    select({"House", "Hero"});
    add_to_selection(*workspace, *world().find_type("Walker", TypeKind::Script));
    workspace->play();
    const auto house = studio::matching_component(world(), named("House"), walker());
    for (const float value : {4.0F, 5.0F}) {
        set_selected_fields(*workspace, walker(), {"speed", FieldType::Float}, value);
    }
    EXPECT_EQ(world().get_field(house, "speed"), Value(5.0F));
    workspace->undo();
    EXPECT_EQ(world().get_field(house, "speed"), Value(1.0F));
    EXPECT_EQ(speed(), 2);
}

TEST_F(Selecting, PastedEntitiesReferToEachOtherButNotToStrangersWithTheSameId)
{
    edits().set_field(walker(), {"home", FieldType::Entity}, named("House"));
    studio::Clipboard both;
    studio::Clipboard alone;
    select({"House", "Hero"});
    ASSERT_TRUE(both.copy(*workspace));
    select({"Hero"});
    ASSERT_TRUE(alone.copy(*workspace));
    both.paste(*workspace);
    EXPECT_EQ(home_of("Hero (1)"), named("House (1)"));
    alone.paste(*workspace);
    EXPECT_EQ(home_of("Hero (2)"), named("House"));

    // The lamp has the house's id.
    ASSERT_TRUE(workspace->open_scene(file("Lamp.prefab")));
    alone.paste(*workspace);
    both.paste(*workspace);
    EXPECT_EQ(outline_of(world()), "Lamp(Bulb,Hero,House(대문),Hero (1))");
    EXPECT_FALSE(home_of("Hero"));
    EXPECT_EQ(home_of("Hero (1)"), named("House"));
    EXPECT_EQ(workspace->selected().size(), 2U);
    workspace->undo();
    workspace->undo();
    EXPECT_EQ(text(), lamp_prefab);
}

TEST_F(Selecting, ARingTurnsTheSelectionAboutTheLastOneInSteps)
{
    select({"House", "Hero"});
    const TransformHandle handle(Tool::Turn, view, screen, Vec3(0.0F), std::nullopt, 100);
    const std::vector<Vec2> ring = handle.ring(2);
    const Vec2 from = (ring[6] + ring[7]) / 2.0F;
    ASSERT_EQ(handle.part_at(from), (HandlePart{2, false}));
    const Vec2 to = from + (glm::normalize(ring[7] - ring[6]) * 150.0F);
    studio::SelectionDrag(*workspace, handle).apply(handle.dragged({2, false}, from, to, {.degrees = 15}).value());
    EXPECT_LT(distance("House", {0, 10, 0}), 1e-4F);
    EXPECT_LT(glm::distance(world().world_direction(named("House"), {1, 0, 0}), Vec3(0, 1, 0)), 1e-4F);
}

TEST_F(Selecting, LocalHandlesMoveAndScaleAlongTheEntitysOwnAxes)
{
    select({"House", "Hero"});
    const Quat axes = from_angles({0, 0, 90});
    for (const Tool tool : {Tool::Scale, Tool::Move}) {
        const TransformHandle handle(tool, view, screen, Vec3(0.0F), axes, 100);
        const auto [base, tip] = handle.arms().arrow(0).value();
        const auto motion = handle.dragged({0, false}, tip, tip + tip - base, {.metres = 1, .factor = 0.5F});
        studio::SelectionDrag(*workspace, handle).apply(motion.value());
    }
    EXPECT_EQ(world().local_transform(named("House")).scale, Vec3(4, 2, 2));
    EXPECT_LT(distance("House", {10, 2, 0}), 1e-4F);
}

} // namespace
} // namespace creator::testing
