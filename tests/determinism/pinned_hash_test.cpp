// These games use only arithmetic that is exact, so their hashes are the same with every compiler and processor.
// A change of one is a change of results, or of what the hash covers.

#include "support/files.hpp"
#include "support/recording_log.hpp"

#include <creator/animator.hpp>
#include <creator/behaviour.hpp>
#include <creator/input.hpp>
#include <creator/project.hpp>
#include <creator/register_node.hpp>

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

struct Wanderer : Behaviour {
    float pace = 0;
    std::int32_t steps = 0;
    std::string mood = "calm";
    EntityRef pet;

    void fixed_update(float /*dt*/) override { ++steps; }
    void update(float /*dt*/) override
    {
        const auto turn = static_cast<float>(world().random().below(8));
        world().set_local_position(entity(), world().local_transform(entity()).position + Vec3(pace, 0, turn));
        if (turn == 0) {
            mood += '!';
            world().set_enabled(pet, !world().is_enabled(pet));
        } else if (turn == 7 && steps > 20) {
            world().destroy(entity());
            world().instantiate(world().load_prefab("Wanderer"));
        }
    }
};

class PinnedHash : public ::testing::Test {
protected:
    std::uint64_t play(std::string_view prefab)
    {
        Diagnostics diagnostics;
        attach_project(world, Project::open(folder.path(), diagnostics));
        for (int i = 0; i < 10; ++i) {
            world.instantiate(world.load_prefab(prefab));
        }
        for (int frame = 0; frame < 100; ++frame) {
            world.step(1.0 / 64);
        }
        EXPECT_EQ(world.error_count(), 0U);
        return world.hash();
    }

    TempFolder folder;
    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world{{.seed = 7, .fixed_step = 1.0 / 32, .log = log}};
};

TEST_F(PinnedHash, Scripts)
{
    register_script<Wanderer>(world, "Wanderer")
        .field("pace", &Wanderer::pace)
        .field("steps", &Wanderer::steps)
        .field("mood", &Wanderer::mood)
        .field("pet", &Wanderer::pet);
    folder.write("Wanderer.prefab", R"(PrefabNode:
  - m_name: Wanderer
    m_tag: Folk
    m_components: [{ScriptComponent: 0, m_scriptType: Wanderer, pace: 0.25, pet: 2}]
    children: [{m_name: 강아지, m_instanceID: 2, m_transform: {position: {x: 1}, scale: {x: 2, y: 2, z: 2}}}]
)");
    EXPECT_EQ(play("Wanderer"), 15552947506866480927U);
}

TEST_F(PinnedHash, Trees)
{
    register_condition(world, "Lucky", [this](NodeContext&) { return world.random().below(4) == 0; });
    folder.write("Guard.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Guard"><ReactiveFallback>
  <Sequence><Lucky/><SetBlackboard output_key="post" value="gate"/></Sequence>
  <Repeat num_cycles="3"><Sleep msec="125"/></Repeat>
</ReactiveFallback></BehaviorTree></root>)");
    folder.write("Guard.blackboard", "Guard: [{key: range, value: {Type: 3, FloatValue: 12.5}}]\n");
    folder.write("Guard.prefab", "PrefabNode: [{m_name: Guard, m_components: [{BehaviorTreeComponent: 0, name: Guard, "
                                 "blackBoardName: Guard}]}]\n");
    EXPECT_EQ(play("Guard"), 3457647434304275073U);
}

TEST_F(PinnedHash, Animators)
{
    folder.write("Door.json", R"({"Clips": [{"m_name": "Swing", "m_length": 0.5}], "Controllers": [{
  "controller_name": "Base", "StateVec": [
    {"state_name": "Open", "clipName": "Swing", "transitions": [
      {"curStateName": "Open", "nextStateName": "Shut", "hasExitTime": true, "exitTime": 0.75, "blendTime": 0.25}]},
    {"state_name": "Shut", "clipName": "Swing"}]}]})");
    folder.write("Door.prefab", "PrefabNode: [{m_name: Door, m_components: [{Animator: 0, m_controller: Door}]}]\n");
    EXPECT_EQ(play("Door"), 16308205952623151818U);
    EXPECT_EQ(animators(world)[0]->current_state().text, "Shut");
}

struct NameLister final : StateVisitor {
    void enter(std::string_view name) override { owner = name; }
    void bytes(std::string_view name, std::span<std::byte> /*memory*/) override { note(name); }
    void text(std::string_view name, std::string& /*text*/) override { note(name); }
    void note(std::string_view name) { names.push_back((owner + '.').append(name)); }

    std::string owner;
    std::vector<std::string> names;
};

struct Score {
    static constexpr std::string_view state_name = "Score";
    void visit_state(StateVisitor& visitor) { visitor.list("points", points); }

    std::vector<std::int32_t> points;
};

TEST(Hash, IsOneVisitOfTypesAndResources)
{
    World world;
    register_script<Wanderer>(world, "Wanderer").field("mood", &Wanderer::mood);
    world.add<Wanderer>(world.create("A"));
    Input& input = Input::of(world);
    Score& score = world.resource<Score>();
    NameLister lister;
    world.visit_state(lister);
    EXPECT_THAT(lister.names,
                ::testing::IsSupersetOf({"A.transform", "Wanderer.mood", "Input.buttons", "Score.points"}));

    const std::uint64_t before = world.hash();
    input.set(Key::Space, true);
    EXPECT_EQ(world.hash(), before);
    score.points.push_back(0);
    EXPECT_NE(world.hash(), before);
}

TEST(Hash, CoversTimeRandomStateAndNames)
{
    World world;
    const EntityRef entity = world.create("A");
    const std::function<void()> changes[] = {[&] { world.step(0); },
                                             [&] { world.set_time_scale(2); },
                                             [&] { world.random().next(); },
                                             [&] { world.set_name(entity, "B"); },
                                             [&] { world.set_tag(entity, "B"); },
                                             [&] { world.set_layer(entity, "B"); }};
    for (const auto& change : changes) {
        const std::uint64_t before = world.hash();
        change();
        EXPECT_NE(world.hash(), before);
    }
    World slow;
    World fast;
    slow.step(0.001);
    fast.step(0.002);
    EXPECT_NE(slow.hash(), fast.hash());
}

} // namespace
} // namespace creator::testing
