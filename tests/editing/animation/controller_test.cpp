#include "editing/animation/live_animator.hpp"
#include "editing/graphs_fixture.hpp"

#include <creator/animation_assets.hpp>
#include <creator/check.hpp>
#include <creator/scene_document.hpp>

namespace creator::testing {
namespace {

using namespace studio::graphs;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Controllers : public GraphsTest {
protected:
    ControllerDocument embedded()
    {
        return {documents(), open("Main.creator"), find_animators(open("Main.creator").document()).at(0)};
    }

    [[nodiscard]] Animator& bob() const { return *workspace->world().get<Animator>(workspace->world().find("Bob")); }

    static void rename(ControllerDocument& document, ControllerPart part, const char* name)
    {
        AnimatorState state = *document.state(part);
        state.name = name;
        ASSERT_TRUE(document.set_state(part, state));
    }
};

TEST_F(Controllers, AnEmbeddedControllerPlaysItsNewTransitionOnceAllConditionsHold)
{
    ControllerDocument document = embedded();
    document.add_parameter(ParameterType::Bool);
    ASSERT_TRUE(document.add_transition({0, 0}, 1));
    document.add_condition({0, 0, 0}, "Speed");
    document.add_condition({0, 0, 0}, "Parameter");
    document.set_condition({0, 0, 0}, 0, {.parameter = "Speed", .comparison = Comparison::Greater, .float_value = 2});
    EXPECT_THAT(text_of(document.asset()), HasSubstr("matchAll: true"));
    EXPECT_THAT(text_of(document.asset()), HasSubstr("CompareParameter"));
    EXPECT_THAT(document.problems(), IsEmpty());

    workspace->update(0);
    play_frames(1);
    bob().set_float("Speed", 3);
    play_frames(2);
    EXPECT_EQ(bob().current_state().text, "Idle");
    bob().set_bool("Parameter", true);
    play_frames(6);
    ASSERT_EQ(animators_of(*workspace, document), std::vector{&bob()});
    const LayerStatus status = status_in(bob(), document.controller(), 0);
    EXPECT_EQ(status.state, 1);
    EXPECT_EQ(status.previous_state, 0);
    EXPECT_NEAR(status.blend, 0.5F, 0.01F);
}

TEST_F(Controllers, ASavedSceneGivesItsPlayingAnimatorTheEdits)
{
    ControllerDocument document = embedded();
    play_frames(1);
    document.add_state(0, {0, 0});
    ASSERT_TRUE(documents().save_all());
    play_frames(1);
    EXPECT_TRUE(bob().has_state("State"));
}

TEST_F(Controllers, RenamingFollowsEveryReference)
{
    ControllerDocument document = embedded();
    document.add_transition({0, 1}, 0);
    document.add_condition({0, 1, 0}, "Speed");
    AnimatorState walk = *document.state({0, 1});
    walk.blend_tree = BlendTree{"Speed", "", {{{0}, {0, 0}}, {{1}, {1, 0}}}};
    document.set_state({0, 1}, walk);
    rename(document, {0, 0}, "대기");
    ASSERT_TRUE(document.set_parameter(0, {.name = "속도"}));

    EXPECT_EQ(document.layer({0})->initial_state, "대기");
    EXPECT_EQ(document.transition({0, 1, 0})->name, "Walk to 대기");
    EXPECT_EQ(document.state({0, 1})->blend_tree->parameter_x, "속도");
    EXPECT_THAT(document.problems(), IsEmpty());
    walk.name = "대기";
    EXPECT_FALSE(document.set_state({0, 1}, walk));
}

TEST_F(Controllers, DeletingAStateTakesItsTransitionsAndAParameterLeavesAMark)
{
    ControllerDocument document = embedded();
    document.duplicate_state({0, 1});
    document.add_transition({0, 1}, 0);
    document.add_transition({0, 1}, 2);
    document.add_condition({0, 1, 1}, "Speed");
    ASSERT_TRUE(document.remove_state({0, 0}));
    EXPECT_EQ(document.state({0, 0})->transitions.size(), 1U);
    EXPECT_THAT(document.problems(), IsEmpty());
    document.remove_parameter(0);
    ASSERT_EQ(document.problems().size(), 1U);
    EXPECT_EQ(document.problems()[0].part, (ControllerPart{0, 0, 0}));
}

TEST_F(Controllers, TheEditorFollowsItsAnimatorThroughSceneEdits)
{
    const ControllerSource source = open_controller_of(*workspace, bob().component());
    ControllerDocument document(documents(), *source.asset, source.place);
    for (const bool exists : {true, false}) {
        documents().edit(document.asset(), "Delete", [](Document& scene) { remove_entity(scene, {0, 1}); });
        document.refresh();
        EXPECT_EQ(document.exists(), exists);
        EXPECT_EQ(document.controller().layers.size(), exists ? 1U : 0U);
    }
    EXPECT_FALSE(document.add_layer());
    documents().undo();
    document.refresh();
    EXPECT_TRUE(document.add_layer());
}

TEST_F(Controllers, ANewFileGrowsIntoAControllerThatPassesTheCheck)
{
    ControllerDocument document(documents(), create("New.json", new_controller_text()));
    const std::string first = text_of(document.asset());
    document.add_layer();
    document.add_state(1, {300, 40});
    document.add_parameter(ParameterType::Trigger);
    document.add_transition({1, 0}, 1);
    EXPECT_FALSE(document.add_transition({1, 1}, 0));
    document.add_condition({1, 0, 0}, "Parameter");
    document.shift_layer(1, false);
    EXPECT_EQ(document.layer({0})->initial_state, "State");
    EXPECT_EQ(document.positions(0).at(1), Vec2(300, 40));

    ASSERT_TRUE(documents().save_all());
    Diagnostics diagnostics;
    check_file(document.asset().path(), diagnostics);
    EXPECT_EQ(printed(diagnostics), "");
    while (documents().undo() != nullptr) {
    }
    EXPECT_EQ(text_of(document.asset()), first);
}

TEST_F(Controllers, AnAnimatorIsGivenAControllerFileWhoseSavedEditsPlay)
{
    ControllerDocument document(documents(), create("New.json", new_controller_text()));
    ASSERT_TRUE(set_animator_asset(*workspace, bob().component(), controller_kind, "New"));
    workspace->update(0);
    EXPECT_EQ(animator_asset(*workspace, bob().component(), controller_kind), "New.json");
    EXPECT_EQ(open_controller_of(*workspace, bob().component()).asset, &document.asset());

    play_frames(1);
    EXPECT_EQ(animators_of(*workspace, document), std::vector{&bob()});
    document.add_state(0, {0, 0});
    ASSERT_TRUE(documents().save_all());
    play_frames(1);
    EXPECT_TRUE(bob().has_state("State"));
}

TEST_F(Controllers, AListWithAStrayItemIsReportedAndLeftAlone)
{
    ControllerDocument document(documents(),
                                create("Odd.json", R"({"Controllers": [{"StateVec": [7, {"state_name": "A"}]}]})"));
    EXPECT_EQ(document.problems().size(), 1U);
    EXPECT_EQ(document.positions(0).size(), 1U);
    EXPECT_FALSE(document.remove_state({0, 0}));
}

TEST_F(Controllers, EditingARealFileChangesOneLine)
{
    CREATOR_NEEDS_CORPUS();
    const std::string original = read_file(corpus_folder() / "game/AnimatorController/PlayerBoy.json");
    ControllerDocument document(documents(), create("PlayerBoy.json", original));
    AnimatorTransition transition = *document.transition({0, 0, 0});
    transition.has_exit_time = true;
    ASSERT_TRUE(document.set_transition({0, 0, 0}, transition));
    EXPECT_FALSE(document.set_state({0, 1}, *document.state({0, 1})));
    std::string expected = original;
    expected[expected.find("\"hasExitTime\": 0") + 15] = '1';
    EXPECT_EQ(text_of(document.asset()), expected);
}

} // namespace
} // namespace creator::testing
