#include "rigs.hpp"
#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/animation_assets.hpp>
#include <creator/animator.hpp>
#include <creator/behaviour.hpp>
#include <creator/check.hpp>
#include <creator/project.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

constexpr std::string_view every_key_json = R"({
  "Parameters": [{"param_name": "Speed", "param_vType": 0, "fValue": 1.5}, {"param_name": "Hits", "param_vType": "Int"}],
  "Controllers": [{
    "controller_name": "Top", "m_curState": "Move", "useController": 0, "useMask": 1, "weight": 0.5, "additive": true,
    "m_avatarMask": {"m_branches": ["Spine"]},
    "StateVec": [
      {"state_name": "Hit", "animationIndex": 2, "behaviourName": "Flinch", "useMultipler": 1, "animationSpeed": 2,
       "animationSpeedParameterName": "Speed"},
      {"state_name": "Move", "blendTree": {"parameter": "Speed", "points": [{"clipName": "Walk", "x": 3}]},
       "transitions": [{"nextStateName": "Hit", "hasExitTime": 1, "exitTime": 0.7, "matchAll": true,
                        "conditions": [{"valueName": "Hits", "cType": 0, "iValue": 4}]}]}]}]})";

constexpr std::string_view every_key_yaml = R"(
Parameters: [{name: Speed, vType: 0, fValue: 1.5}, {name: Hits, vType: 1}]
m_animationControllers:
  - {name: Top, m_curState: {m_name: Move}, useController: false, useMask: True, weight: 0.5, additive: true,
     m_avatarMask: {m_branches: [Spine]},
     StateVec: [
       {m_name: Hit, AnimationIndex: 2, behaviourName: Flinch, useMultipler: true, animationSpeed: 2,
        animationSpeedParameterName: Speed, Transitions: ~},
       {m_name: Move, blendTree: {parameter: Speed, points: [{clipName: Walk, x: 3}]},
        Transitions: [{nextStateName: Hit, hasExitTime: true, exitTime: 0.7, matchAll: true,
                       conditions: [{valueName: Hits, cType: Greater, CompareParameter: {iValue: 4}}]}]}]}
)";

TEST(ControllerFiles, BothSpellingsMeanTheSame)
{
    for (const auto& [text, syntax] :
         {std::pair(every_key_json, Syntax::Json), std::pair(every_key_yaml, Syntax::Yaml)}) {
        Diagnostics diagnostics;
        const auto document = parse_document({"file", std::string(text)}, syntax, diagnostics);
        const AnimatorController controller = read_controller(document.value().root, "file", diagnostics);
        check_controller(controller, diagnostics);
        ASSERT_EQ(printed(diagnostics), "");
        EXPECT_EQ(controller.parameters.at(0).float_value, 1.5F);
        EXPECT_EQ(controller.parameters.at(1).type, ParameterType::Int);
        const AnimatorLayer& layer = controller.layers.at(0);
        EXPECT_EQ(std::tuple(layer.name, layer.initial_state, layer.plays_clips, layer.weight, layer.additive),
                  std::tuple("Top", "Move", false, 0.5F, true));
        EXPECT_THAT(layer.mask.value().branches, ElementsAre("Spine"));
        const AnimatorState& hit = layer.states.at(0);
        EXPECT_EQ(std::tuple(hit.clip.index, hit.behaviour, hit.use_multiplier, hit.speed, hit.speed_parameter),
                  std::tuple(2, "Flinch", true, 2, "Speed"));
        const BlendPoint& point = layer.states.at(1).blend_tree.value().points.at(0);
        EXPECT_EQ(std::tuple(point.clip.name, point.position.x), std::tuple("Walk", 3));
        const AnimatorTransition& way = layer.states[1].transitions.at(0);
        EXPECT_EQ(std::tuple(way.destination, way.has_exit_time, way.exit_time, way.blend_time, way.match_all),
                  std::tuple("Hit", true, 0.7F, 0.2F, true));
        EXPECT_EQ(std::tuple(way.conditions.at(0).comparison, way.conditions[0].int_value),
                  std::tuple(Comparison::Greater, 4));
    }
}

std::string checked(const std::string& name, std::string_view text)
{
    const TempFolder folder;
    Diagnostics diagnostics;
    static_cast<void>(check_file(folder.write(name, text), diagnostics));
    return printed(diagnostics);
}

TEST(ControllerFiles, MistakesHaveAFileALineAndACulprit)
{
    EXPECT_THAT(checked("a.json",
                        "{\"Controllers\": [{\"StateVec\": [\n{\"transitions\": [{\"nextStateName\": \"Gone\"}]}]}]}"),
                AllOf(HasSubstr("a.json:2:"), HasSubstr("error"), HasSubstr("'Gone'")));
    EXPECT_THAT(checked("a.json", "{\"Controllers\": [],\n\"Parameters\": [{\"param_vType\": 9}]}"),
                AllOf(HasSubstr("a.json:2:"), HasSubstr("3 (Trigger)")));
    EXPECT_THAT(checked("a.json", R"({"Controllers": [{"StateVec": [7]}]})"),
                HasSubstr("an item of 'StateVec' is no map"));
    EXPECT_THAT(checked("a.json", R"({"Controllers": [{"StateVec": [{"animationSpeed": "fast"}]}]})"),
                HasSubstr("fast"));
    EXPECT_THAT(
        checked("a.prefab",
                "PrefabNode:\n- m_components:\n  - {Animator: 0, m_Skeleton: {m_animations: [{m_length: -2}]}}"),
        AllOf(HasSubstr("a.prefab:3:"), HasSubstr("the length -2")));
}

/// A project whose models are made up from their file names, and counted.
struct AnimatedProject : ::testing::Test {
    void open()
    {
        Diagnostics diagnostics;
        project = Project::open(folder.path(), diagnostics);
        set_model_importer(
            world, [count = imports](const std::filesystem::path& file, Diagnostics&, const ImportOptions&) {
                ++*count;
                return figure({slide(file.stem().string(), {"Leg"}, Vec3(0), {1, 0, 0}, std::stof(read_file(file)))});
            });
        attach_project(world, project);
    }

    void save(const std::string& name, std::string_view text)
    {
        const std::filesystem::path file = folder.write(name, text);
        if (project) {
            Diagnostics diagnostics;
            project->refresh({&file, 1}, diagnostics);
            world.report(diagnostics);
        }
    }

    void save_prefab(const std::string& name, std::string_view keys)
    {
        save(name + ".prefab",
             fmt::format("PrefabNode:\n- m_name: Root\n  m_components:\n  - {{Animator: 0, {}}}\n", keys));
    }

    /// Idle, and Run with a way to the state `next`.
    void save_controller(std::string_view extra_state, std::string_view next)
    {
        save("Guard.json",
             fmt::format(R"({{"Clips": [{{"m_length": 2}}], "Parameters": [{{"param_name": "Go", "param_vType": 2}}],
            "Controllers": [{{"StateVec": [{} {{"state_name": "Idle", "animationIndex": 0}},
            {{"state_name": "Run", "animationIndex": 0, "transitions": [{{"nextStateName": "{}", "conditions": [{{"valueName": "Go", "cType": 4}}]}}]}}]}}]}})",
                         extra_state, next));
    }

    Animator* spawn(std::string_view prefab)
    {
        return world.get<Animator>(world.instantiate(world.load_prefab(prefab)));
    }

    TempFolder folder;
    std::shared_ptr<int> imports = std::make_shared<int>();
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    std::shared_ptr<Project> project;
    World world{{.log = log}};
};

TEST_F(AnimatedProject, AModelIsFoundByNameOrGuidAndImportedOnce)
{
    save("art/Walk.glb", "4");
    save_prefab("ByName", "m_Motion: Walk.glb, m_speed: 2");
    save_prefab("ByGuid", fmt::format("m_Motion: \"{{{}}}\", m_posed: false", guid_of_file_name("Walk.glb")));
    open();
    Animator* named = spawn("ByName");
    Animator* by_guid = spawn("ByGuid");
    world.step(1);
    EXPECT_EQ(named->status().progress, 0.5F);
    EXPECT_EQ(by_guid->status().progress, 0.25F);
    EXPECT_FALSE(by_guid->is_posed());
    EXPECT_EQ(*imports, 1);
    EXPECT_THAT(log->reports, IsEmpty());
}

TEST_F(AnimatedProject, AClipsLengthComesFromItsModelElseFromItsKey)
{
    save("Walk.glb", "4");
    save("Kick.fbx", "8");
    add_model(world, "Own", figure({slide("Sway", {"Leg"}, Vec3(0), Vec3(1), 16)}));
    save_prefab("Modelled", "m_Motion: Walk.glb, m_Skeleton: {m_animations: [{m_length: 2}]}");
    save_prefab("Borrowing", "m_Motion: Walk.glb, m_Skeleton: {m_animations: [{m_name: Attack, m_source: Kick.fbx}]}");
    save_prefab("Handed", "m_Motion: Own");
    save_prefab("Missing", "m_Motion: Wlak.glb, m_Skeleton: {m_animations: [{m_length: 2}]}");
    open();
    const std::array spawned{spawn("Modelled"), spawn("Borrowing"), spawn("Handed"), spawn("Missing")};
    world.step(1);
    EXPECT_EQ(spawned[0]->status().progress, 0.25F);
    EXPECT_EQ(spawned[1]->status().progress, 0.125F);
    EXPECT_EQ(spawned[2]->status().progress, 0.0625F);
    EXPECT_EQ(spawned[3]->status().progress, 0.5F);
    EXPECT_THAT(log->reports,
                ElementsAre(AllOf(HasSubstr("Missing.prefab:4:"), HasSubstr("warning"), HasSubstr("Wlak.glb"))));
}

TEST_F(AnimatedProject, EqualRecordsOfAFileShareAProgramAndItsWarnings)
{
    const auto child = [](int id, std::string_view model) {
        return fmt::format("  - m_components: [{{Animator: 0, m_instanceID: {}, m_Motion: {}}}]\n", id, model);
    };
    save("Squad.prefab",
         "PrefabNode:\n- children:\n" + child(1, "Gone.glb") + child(2, "Gone.glb") + child(3, "Lost.glb"));
    open();
    spawn("Squad");
    ASSERT_EQ(animators(world).size(), 3U);
    EXPECT_EQ(animators(world)[0]->program(), animators(world)[1]->program());
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr("Gone.glb"), HasSubstr("Lost.glb")));
}

TEST_F(AnimatedProject, AMisspeltClipNameIsNamedWithWhatPlaysInstead)
{
    save("Walk.glb", "4");
    save_prefab("Guard", "m_Motion: Walk, m_Skeleton: {m_animations: [{m_name: Wlak}, {m_name: Run}]}");
    open();
    spawn("Guard");
    EXPECT_THAT(log->reports, ElementsAre(HasSubstr("no clip 'Wlak', so its clip 0, 'Walk', plays instead"),
                                          HasSubstr("no clip 'Run', so 1 s without a pose")));
}

TEST_F(AnimatedProject, AnEventThatNoScriptHearsIsNamed)
{
    struct Fighter : Behaviour {
        void hit() {}
    };
    register_script<Fighter>(world, "Fighter").method("Hit", &Fighter::hit);
    save("Guard.prefab", R"(PrefabNode:
- m_components: [{ScriptComponent: 0, m_scriptType: Fighter}]
  children:
  - m_components:
    - {Animator: 0, m_animationControllers: [{StateVec: [{AnimationIndex: 0}]}],
       m_Skeleton: {m_animations: [{m_name: Swing, m_length: 1, m_keyFrameEvent: [{m_funName: Hit}, {m_funName: Hti}]}]}})");
    open();
    spawn("Guard");
    EXPECT_THAT(log->reports, ElementsAre(AllOf(HasSubstr("Guard.prefab:5:"), HasSubstr("clip 'Swing' calls 'Hti'"))));
}

TEST_F(AnimatedProject, AMissingControllerIsAnErrorAndTheEntityLives)
{
    save_prefab("Guard", "m_controller: Nobody");
    open();
    EXPECT_EQ(spawn("Guard"), nullptr);
    EXPECT_EQ(world.entity_count(), 1U);
    EXPECT_THAT(log->reports, Contains(AllOf(HasSubstr("Guard.prefab:4:"), HasSubstr("error"), HasSubstr("Nobody"))));
}

TEST_F(AnimatedProject, ASavedControllerTakesEffectAndABrokenOneDoesNot)
{
    save_controller("", "Idle");
    save_prefab("Guard", "m_controller: Guard.json");
    open();
    Animator* guard = spawn("Guard");
    guard->play("Run");
    world.step(0.5);
    save_controller(R"({"state_name": "Jump", "animationIndex": 0},)", "Jump");
    world.step(0.5);
    EXPECT_EQ(guard->current_state(), Name("Run"));
    EXPECT_EQ(guard->status().progress, 0.5F);
    EXPECT_EQ(world.error_count(), 0U);

    save_controller("", "Nowhere");
    guard->set_bool("Go", true);
    world.step(0.5);
    EXPECT_THAT(log->reports, Contains(HasSubstr("'Nowhere'")));
    EXPECT_EQ(guard->current_state(), Name("Jump"));
    EXPECT_EQ(spawn("Guard")->current_state(), Name("Jump"));
}

TEST_F(AnimatedProject, ASavedPrefabReachesTheControllersThatItEmbeds)
{
    const auto save_speed = [&](int speed) {
        save_prefab("Guard", fmt::format("m_Skeleton: {{m_animations: [{{m_length: 8}}]}}, m_animationControllers: "
                                         "[{{StateVec: [{{m_name: Idle, AnimationIndex: 0, animationSpeed: {}}}]}}]",
                                         speed));
    };
    save_speed(1);
    open();
    Animator* guard = spawn("Guard");
    Animator* taken_over = spawn("Guard");
    taken_over->set_program(guard->program());
    world.step(1);
    save_speed(2);
    world.step(1);
    save_speed(4);
    world.step(1);
    EXPECT_EQ(guard->status().progress, 0.875F);
    EXPECT_EQ(taken_over->status().progress, 0.375F);
}

TEST_F(AnimatedProject, AModelThatIsAddedOrSavedReachesPlayingAnimators)
{
    save_prefab("Guard", "m_Motion: Walk.glb");
    open();
    Animator* guard = spawn("Guard");
    world.step(1);
    EXPECT_EQ(guard->model(), nullptr);
    save("Walk.glb", "4");
    world.step(1);
    save("Walk.glb", "2");
    world.step(1);
    EXPECT_NEAR(guard->bone_matrix("Leg")[3].x, 0.75, 1e-5);
}

TEST_F(AnimatedProject, CheckingAProjectFollowsBehavioursAndClips)
{
    save("Walk.glb", "4");
    save_controller(R"({"state_name": "Jump", "clipName": "Leap", "behaviourName": "JumpScript"},)", "Jump");
    save_prefab("Guard", "m_controller: Guard, m_Motion: Walk");
    open();
    World dormant({.dormant = true, .log = log});
    add_model(dormant, "Walk", figure({slide("Walk", {"Leg"}, Vec3(0), Vec3(1))}));
    attach_project(dormant, project);
    static_cast<void>(check_project(dormant));
    EXPECT_THAT(log->reports,
                UnorderedElementsAre(HasSubstr("'JumpScript', which does not exist"), HasSubstr("lacks clip 'Leap'")));
}

TEST(RealControllers, AnimatorsOfTheCorpusPlayWithoutAnError)
{
    CREATOR_NEEDS_CORPUS();
    Diagnostics diagnostics;
    World world({.log = std::make_shared<RecordingLog>()});
    attach_project(world, Project::open(corpus_folder() / "game", diagnostics));
    for (const char* name : {"PlayerBoy", "MonsterB", "Boss_edit", "EnemyTower"}) {
        for (const EntityTemplate& entity : world.load_prefab(name)->entities) {
            for (const ComponentTemplate& record : entity.components) {
                if (record.type == "Animator") {
                    add_animator(world, world.create(), load_animator(world, record.data, name, diagnostics));
                }
            }
        }
    }
    EXPECT_FALSE(diagnostics.has_errors()) << printed(diagnostics);
    ASSERT_EQ(animators(world).size(), 4U);
    Animator& player = *animators(world).front();
    player.set_bool("OnMove", true);
    world.step(0.1);
    EXPECT_EQ(player.layer_count(), 2U);
    EXPECT_EQ(player.current_state(), Name("Run"));
}

} // namespace
} // namespace creator::testing
