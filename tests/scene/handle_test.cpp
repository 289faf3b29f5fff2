#include "scene/world_state.hpp"
#include "scene_fixture.hpp"

#include <map>

namespace creator::testing {
namespace {

using Handles = SceneTest;

TEST_F(Handles, ASlotIsRetiredBeforeItsGenerationWraps)
{
    const EntityRef first = world.create();
    world.destroy(first);
    frame();
    detail::WorldState::of(world).entities.allocator.age(first.index, detail::vacant - 3);
    std::vector<EntityRef> issued{first};
    for (int i = 0; i < 4; ++i) {
        const EntityRef entity = world.create();
        ASSERT_TRUE(entity);
        EXPECT_EQ(entity.index == first.index, i < 2);
        EXPECT_THAT(issued, ::testing::Each(::testing::Truly([&](EntityRef old) { return !world.is_alive(old); })));
        issued.push_back(entity);
        world.destroy(entity);
        frame();
    }
}

TEST_F(Handles, NeverResolveInAnotherWorldOrALaterScene)
{
    World other;
    other.create();
    const EntityHandle handle = world.handle(world.create());
    EXPECT_TRUE(world.is_alive(handle));
    EXPECT_FALSE(other.is_alive(handle));
    world.open_scene(prefab_of({probed("A")}));
    EXPECT_EQ(world.get<Probe>(handle), nullptr);
}

TEST_F(Handles, DeadOnesAreSafeEverywhere)
{
    const EntityRef dead = spawn("A");
    const ComponentRef component = world.first_component(dead);
    world.destroy(dead);
    frame();
    const EntityRef successor = spawn("B");
    for (const EntityRef entity : {dead, EntityRef{}, EntityRef{1'000'000, 1}}) {
        world.set_name(entity, "X");
        world.set_local_position(entity, Vec3(1));
        world.set_enabled(entity, false);
        world.destroy(entity);
        EXPECT_EQ(world.name(entity), "");
        EXPECT_EQ(world.world_matrix(entity), Mat4(1));
        EXPECT_EQ(world.add<Probe>(entity), nullptr);
        EXPECT_FALSE(world.set_parent(entity, successor));
    }
    world.destroy(component);
    EXPECT_EQ(frame(), (Lines{"B Start", "B Update"}));
    EXPECT_EQ(world.local_transform(successor), Transform{});
}

TEST_F(Handles, ACycleIsRefused)
{
    const EntityRef top = world.create("Top");
    const EntityRef bottom = world.create("Bottom", world.create("Middle", top));
    EXPECT_FALSE(world.set_parent(top, bottom));
    EXPECT_FALSE(world.set_parent(bottom, bottom));
    EXPECT_EQ(log->reports.size(), 2U);
    EXPECT_FALSE(world.parent(top));
}

TEST(FullWorld, RefusesWithAnError)
{
    const auto log = std::make_shared<RecordingLog>();
    World world({.max_entities = 2, .log = log});
    EXPECT_TRUE(world.create());
    EXPECT_FALSE(world.instantiate(prefab_of({{}, {}})));
    EXPECT_TRUE(world.create());
    EXPECT_THAT(log->reports, ::testing::ElementsAre(::testing::HasSubstr("max_entities")));
}

TEST_F(Handles, NamesAreFoundWhileThousandsComeAndGo)
{
    Random random(3);
    std::map<std::string, EntityRef> living;
    for (int turn = 0; turn < 60'000; ++turn) {
        const std::string name = "A name too long to lie in its string " + std::to_string(random.below((turn / 8) + 1));
        const auto known = living.find(name);
        ASSERT_EQ(world.find(name), known != living.end() ? known->second : EntityRef{}) << name;
        if (known == living.end()) {
            living[name] = world.create(name);
        } else {
            ASSERT_EQ(world.name(known->second), name);
            world.set_name(known->second, "Spent");
            living.erase(known);
        }
    }
}

TEST_F(Handles, AVeryDeepHierarchyNeedsNoStack)
{
    const EntityRef top = world.create();
    EntityRef bottom = top;
    for (int i = 0; i < 50'000; ++i) {
        bottom = world.create({}, bottom);
        world.set_local_position(bottom, {1, 0, 0});
    }
    EXPECT_EQ(world.world_position(bottom).x, 50'000);
    frame();
    world.set_enabled(top, false);
    EXPECT_FALSE(world.is_active(bottom));
    world.destroy(top);
    frame();
    EXPECT_EQ(world.entity_count(), 0U);
}

} // namespace
} // namespace creator::testing
