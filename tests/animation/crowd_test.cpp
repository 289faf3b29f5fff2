#include "rigs.hpp"
#include "stage.hpp"

namespace creator::testing {
namespace {

/// Characters with a rig, followers, events, behaviours and root motion, which change state at random.
struct Crowd : Stage {
    explicit Crowd(unsigned threads) : Stage(threads)
    {
        Random random(9);
        AnimatorSetup setup =
            machine({layer_of({{"A", {0}, {on("Go", "B", 0.3F)}, "A"}, {"B", {1}, {at_exit(0.1F, "A", 0.3F)}}})},
                    {trigger("Go")}, {{.events = {{"A", 0.2F}}}, {.events = {{"B", 0}}}});
        setup.model = random_rig(random, 9, 2);
        setup.root_motion = RootMotionMode::Apply;
        program = compile(setup);
        tell_of({"A"});
        for (int i = 0; i < 150; ++i) {
            spawn();
        }
    }

    void spawn()
    {
        const EntityRef character = world.create();
        add_animator(world, character, program)->set_posed(++spawned % 3 == 0);
        world.add<Listener>(character)->prefix = std::to_string(spawned);
        world.create("joint8", character);
    }

    void play_frame()
    {
        for (int i = 0; i < 20; ++i) {
            animators(world)[world.random().below(150)]->set_trigger("Go");
        }
        world.destroy(animators(world)[world.random().below(150)]->entity());
        spawn();
        world.step(0.05);
    }

    std::shared_ptr<const AnimatorProgram> program;
    int spawned = 0;
};

TEST(Crowds, TheThreadCountChangesNeitherTheHashNorTheOrderOfCalls)
{
    Crowd one(1);
    Crowd two(2);
    for (int frame = 0; frame < 25; ++frame) {
        one.play_frame();
        two.play_frame();
    }
    EXPECT_EQ(one.world.hash(), two.world.hash());
    EXPECT_GT(one.log->lines.size(), 1000U);
    EXPECT_EQ(one.heard(), two.heard());
}

TEST(Crowds, AnimatorsStayOldestFirstWhenTheirMemoryIsReused)
{
    Crowd crowd(1);
    for (int frame = 0; frame < 10; ++frame) {
        crowd.play_frame();
    }
    EXPECT_TRUE(std::ranges::is_sorted(animators(crowd.world), {}, [&](const Animator* animator) {
        return std::stoi(crowd.world.get<Listener>(animator->entity())->prefix);
    }));
}

TEST(Crowds, TheHashCoversParametersClipTimeAndPoses)
{
    const auto hash_with = [](float parameter, float speed, float reach) {
        AnimatorSetup setup = machine({layer_of({{.name = "A", .clip = {0}, .speed = speed}})},
                                      {{"P", ParameterType::Float, parameter}}, {});
        setup.model = figure({slide("Hold", {"Leg"}, Vec3(reach), Vec3(reach))});
        Stage stage(setup);
        stage.step(0.1);
        return stage.world.hash();
    };
    EXPECT_EQ(hash_with(1, 1, 1), hash_with(1, 1, 1));
    EXPECT_NE(hash_with(2, 1, 1), hash_with(1, 1, 1));
    EXPECT_NE(hash_with(1, 2, 1), hash_with(1, 1, 1));
    EXPECT_NE(hash_with(1, 1, 2), hash_with(1, 1, 1));
}

} // namespace
} // namespace creator::testing
