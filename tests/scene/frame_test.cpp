#include "scene_fixture.hpp"

#include <creator/script_bridge.hpp>

namespace creator::testing {
namespace {

using Frame = SceneTest;

struct Damage {
    static constexpr Name event_name = "Damage";
    int amount;
};

struct Listener : Behaviour {
    void fixed_update(float) override { world().print("fixed"); }
    void update(float) override { world().print("update"); }
    void late_update(float) override { world().print("late"); }
    void on_trigger_exit(const Collision& hit) override { world().print(world().name(hit.other)); }
    void on_event(const Event& event) override { world().print(std::to_string(event.as<Damage>()->amount)); }
    void jump() { world().print("jump"); }
};

template <int Number>
struct Numbered : Behaviour {
    void update(float) override { world().print(std::to_string(Number) + std::string(world().name(entity()))); }
};

TEST_F(Frame, RunsSlotsAndHooksInOrder)
{
    register_script<Listener>(world, "Listener");
    world.add<Listener>(world.create());
    const auto add = [&](const char* name, Slot slot, int order) {
        world.add_system(name, slot, order, [name](World& own, float) { own.print(name); });
    };
    add("after frame", Slot::AfterFrame, 0);
    add("after animators", Slot::AfterAnimators, 0);
    add("animators", Slot::Animators, 0);
    add("trees", Slot::Trees, 0);
    add("awaits", Slot::AfterUpdate, 0);
    add("physics", Slot::FixedStep, 0);
    add("second", Slot::BeforeFrame, 0);
    add("first", Slot::BeforeFrame, -1);
    EXPECT_EQ(frame(0.04), (Lines{"first", "second", "fixed", "physics", "fixed", "physics", "update", "awaits",
                                  "trees", "animators", "after animators", "late", "after frame"}));
    EXPECT_EQ(world.time().frame, 1U);
    EXPECT_THROW(add("first", Slot::Trees, 0), std::invalid_argument);
}

TEST_F(Frame, TicksByOrderThenTypeNameThenAge)
{
    register_script<Numbered<3>>(world, "B");
    register_script<Numbered<2>>(world, "A");
    register_script<Numbered<1>>(world, "Z", -1);
    const EntityRef x = world.create("x");
    const EntityRef y = world.create("y");
    world.add<Numbered<3>>(y);
    world.add<Numbered<3>>(x);
    world.add<Numbered<2>>(x);
    world.add<Numbered<1>>(x);
    EXPECT_EQ(frame(), (Lines{"1x", "2x", "3y", "3x"}));
}

TEST_F(Frame, FixedStepsFollowScaledTimeAndStopAtEight)
{
    int steps = 0;
    world.add_system("count", Slot::FixedStep, 0, [&](World&, float dt) { steps += dt == 0.02F ? 1 : 0; });
    for (int i = 0; i < 600; ++i) {
        world.step(1.0F / 60);
    }
    EXPECT_EQ(std::exchange(steps, 0), 500);
    world.set_time_scale(0.5F);
    world.step(0.1);
    EXPECT_EQ(std::exchange(steps, 0), 2);
    EXPECT_NEAR(world.time().fixed_fraction, 0.5F, 1e-3F);
    world.step(10);
    EXPECT_EQ(steps, 8);
    EXPECT_EQ(world.time().delta, 5.0F);
    EXPECT_EQ(world.time().unscaled_delta, 10.0F);
    world.step(10);
    EXPECT_THAT(log->reports, ::testing::ElementsAre(::testing::HasSubstr("needs 250 fixed steps but may have 8")));
}

TEST_F(Frame, NoTimeScaleLosesFixedSteps)
{
    Random random(3);
    int steps = 0;
    world.add_system("count", Slot::FixedStep, 0, [&](World&, float) { ++steps; });
    world.add_system("hurry", Slot::BeforeFrame, 0, [&](World&, float) { world.set_time_scale(random.range(0, 60)); });
    for (int i = 0; i < 200; ++i) {
        world.step(random.range(0, 0.14F));
        ASSERT_NEAR(steps + double{world.time().fixed_fraction}, world.time().elapsed * 50, 1e-3);
    }
    EXPECT_THAT(log->reports, ::testing::IsEmpty());
}

TEST_F(Frame, EventsFollowTheirFixedStepAndSkipInactiveAndMarkedReceivers)
{
    register_script<Listener>(world, "Listener").method("Jump", &Listener::jump);
    const EntityRef wall = world.create("wall");
    std::vector<EntityRef> receivers;
    for (int i = 0; i < 3; ++i) {
        world.add<Listener>(receivers.emplace_back(world.create()));
    }
    world.add_system("physics", Slot::FixedStep, 0, [&](World&, float) {
        for (const EntityRef receiver : receivers) {
            world.post(receiver, Contact{{.other = wall}, Contact::Kind::TriggerExit});
            world.post(receiver, Damage{7});
            world.post(receiver, MethodCall{"Jump"});
        }
        world.set_enabled(receivers[1], false);
        world.destroy(receivers[2]);
    });
    EXPECT_EQ(frame(0.02), (Lines{"fixed", "fixed", "fixed", "wall", "7", "jump", "update", "late"}));
}

struct RuntimeType final : ComponentType {
    using ComponentType::ComponentType;
    Instance create(const NewComponent&) override { return {}; }
    void release(std::uint32_t) override {}
};

struct CountingRuntime final : detail::ScriptRuntime {
    int entries = 0;
    int calls = 0;

    void run(detail::CallQueue& queue, const detail::ScriptCall& first) override
    {
        ++entries;
        ++calls;
        for (detail::ScriptCall call = first; queue.next(call);) {
            ++calls;
        }
    }
};

TEST_F(Frame, AScriptRuntimeIsEnteredOnceAStepAmongNativeScripts)
{
    CountingRuntime runtime;
    detail::set_script_runtime(world, &runtime);
    const HookMask hooks = hook_mask({Hook::Awake, Hook::Start, Hook::Update});
    for (const int order : {-1, 1}) {
        const TypeInfo info{"Managed" + std::to_string(order), TypeKind::Script, order, hooks};
        detail::register_runtime_type(world, std::make_unique<RuntimeType>(info));
    }
    const EntityTemplate mixed{.components = {record("Managed-1"), record("Probe"), record("Managed1")}};
    world.open_scene(prefab_of(std::vector(100, mixed)));
    frame();
    EXPECT_EQ(runtime.entries, 2);
    EXPECT_EQ(runtime.calls, 402);
    world.end();
}

TEST_F(Frame, NullSystemsAndTypesAreRefused)
{
    EXPECT_THROW(world.add_system("Null", Slot::AfterFrame, 0, std::unique_ptr<System>()), std::invalid_argument);
    EXPECT_THROW(world.add_system("Empty", Slot::AfterFrame, 0, std::function<void(World&, float)>()),
                 std::invalid_argument);
    EXPECT_THROW(world.register_type(nullptr), std::invalid_argument);
}

TEST(Worlds, WithTheSameHistoryHaveTheSameHash)
{
    const auto hash_after_play = [](std::uint64_t seed) {
        World world({.seed = seed});
        world.set_local_position(world.create(), Vec3(world.random().unit()));
        return world.hash();
    };
    EXPECT_EQ(hash_after_play(1), hash_after_play(1));
    EXPECT_NE(hash_after_play(1), hash_after_play(2));
}

} // namespace
} // namespace creator::testing
