#include "yard.hpp"

#include <set>

namespace creator::testing {
namespace {

constexpr BodySettings still_trigger{.type = BodyType::Static, .trigger = true};

TEST(ACollision, SaysWhichCollidersMetWhereAndHowHard)
{
    Yard yard;
    const EntityRef floor = yard.floor();
    const EntityRef cart = yard.at("Cart", {3, 1, 0});
    yard.world.add<RigidBody>(cart)->edit() = {.use_gravity = false, .mass = 10, .linear_damping = 0};
    const EntityRef wheel = yard.block("Wheel", Vec3(0), Vec3(0.5F), cart);
    yard.block("Roof", {0, 2, 0}, Vec3(0.5F), cart);
    const Ear& above = *yard.world.add<Ear>(cart);
    const Ear& below = *yard.world.add<Ear>(floor);
    yard.rigid(cart).set_velocity({0, -2, 0});
    yard.play(0.5);
    EXPECT_THAT(yard.heard(), ElementsAre("Floor +Cart", "Cart +Floor"));
    EXPECT_EQ(above.entered.own_collider, wheel);
    EXPECT_EQ(below.entered.other_collider, wheel);
    EXPECT_THAT(above.entered.point, IsWithin(0.03F, Vec3(3, 0, 0)));
    EXPECT_THAT(above.entered.normal, IsWithin(1e-3F, Vec3(0, 1, 0)));
    EXPECT_THAT(below.entered.normal, IsWithin(1e-3F, Vec3(0, -1, 0)));
    EXPECT_NEAR(above.entered.impulse, 20, 0.5);
}

TEST(ATrigger, KeepsASleeperAndNamesItWhenItIsDestroyed)
{
    Yard yard;
    yard.floor();
    const EntityRef crate = yard.body("Crate", {0, 0.5F, 0});
    const Ear& ear = *yard.world.add<Ear>(yard.body("Zone", {0, 0.5F, 0}, still_trigger, Vec3(1)));
    yard.play(3, 50);
    ASSERT_TRUE(yard.rigid(crate).is_sleeping());
    EXPECT_EQ(ear.stays, 150);
    yard.world.destroy(crate);
    yard.world.step(0);
    EXPECT_THAT(yard.heard(), ElementsAre("Zone +Crate", "Zone -Crate"));
}

TEST(ATrigger, FindsASleeperThatItIsMovedOntoAndLosesItAgain)
{
    Yard yard;
    yard.floor();
    yard.body("Crate", {0, 0.5F, 0});
    const EntityRef zone = yard.body("Zone", {9, 1, 0}, still_trigger);
    yard.world.add<Ear>(zone);
    for (const float x : {9.0F, 0.0F, 9.0F}) {
        yard.world.set_local_position(zone, {x, 1, 0});
        yard.play(1.5);
    }
    EXPECT_THAT(yard.heard(), ElementsAre("Zone +Crate", "Zone -Crate"));
}

TEST(Events, FollowTheKindsOfTheTwoSides)
{
    const auto meet = [](BodySettings first, BodySettings second) {
        Yard yard;
        first.use_gravity = second.use_gravity = false;
        yard.world.add<Ear>(yard.body("A", Vec3(0), first));
        yard.body("B", {0.9F, 0, 0}, second);
        yard.play(0.05);
        return !yard.heard().empty();
    };
    const BodySettings still{.type = BodyType::Static};
    const BodySettings driven{.type = BodyType::Kinematic};
    const BodySettings driven_trigger{.type = BodyType::Kinematic, .trigger = true};
    EXPECT_TRUE(meet({}, still));
    EXPECT_TRUE(meet({}, driven));
    EXPECT_TRUE(meet(still_trigger, driven));
    EXPECT_TRUE(meet(driven_trigger, still));
    EXPECT_TRUE(meet(driven_trigger, driven));
    EXPECT_TRUE(meet({.trigger = true}, still));
    EXPECT_FALSE(meet(still_trigger, still));
    EXPECT_FALSE(meet(driven_trigger, driven_trigger));
    EXPECT_FALSE(meet(driven, driven));
    EXPECT_FALSE(meet({}, {.type = BodyType::Static, .collides = false}));
}

TEST(ADisabledSide, GetsItsExitWhenItIsBack)
{
    Yard yard;
    const EntityRef zone = yard.body("Zone", Vec3(0), still_trigger);
    const EntityRef coin = yard.body("Coin", Vec3(0), {.type = BodyType::Kinematic});
    yard.world.add<Ear>(zone);
    yard.world.add<Ear>(coin);
    yard.play(0.1);
    yard.world.set_enabled(coin, false);
    yard.play(0.1);
    EXPECT_THAT(yard.heard(), ElementsAre("Zone +Coin", "Coin +Zone", "Zone -Coin"));
    yard.world.set_enabled(coin, true);
    yard.play(0.1);
    EXPECT_THAT(yard.heard(), ElementsAre("Coin -Zone", "Zone +Coin", "Coin +Zone"));
}

/// Changes the world at random, between frames and inside the hooks.
struct Churn {
    void change(World& world)
    {
        const auto any = [&] { return entities[random.below(static_cast<std::uint32_t>(entities.size()))]; };
        const Vec3 place(random.range(-2, 2), random.range(0.3F, 2), random.range(-2, 2));
        const EntityRef entity = any();
        switch (random.below(9)) {
        case 0:
        case 1:
            return create(world, place);
        case 2:
            return world.set_enabled(entity, random.below(3) != 0);
        case 3:
            return world.set_world_position(entity, place);
        case 4:
            world.set_parent(entity, random.below(2) != 0 ? any() : EntityRef{});
            return;
        case 5:
            return world.destroy(entity);
        case 6:
            world.set_field(world.find_component(entity, *world.find_type(typeid(RigidBody))), "m_setTrigger",
                            random.below(2) != 0);
            return;
        default:
            ComponentRef component = world.first_component(entity);
            for (std::uint32_t skipped = random.below(3); skipped > 0; --skipped) {
                component = world.next_component(component);
            }
            return random.below(8) != 0 ? world.set_enabled(component, random.below(3) != 0) : world.destroy(component);
        }
    }

    void create(World& world, Vec3 place);

    Random random;
    std::vector<EntityRef> entities{EntityRef{}};
    bool is_over = false;
    int enters = 0;
};

struct Auditor : Behaviour {
    using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, bool>;

    static Key key_of(const Collision& hit, bool is_trigger)
    {
        return {hit.other_collider.index, hit.other_collider.generation, hit.own_collider.index, is_trigger};
    }

    void on_trigger_enter(const Collision& hit) override { enter(key_of(hit, true)); }
    void on_trigger_stay(const Collision& hit) override { EXPECT_TRUE(open.contains(key_of(hit, true))); }
    void on_trigger_exit(const Collision& hit) override { EXPECT_EQ(open.erase(key_of(hit, true)), 1U); }
    void on_collision_enter(const Collision& hit) override { enter(key_of(hit, false)); }
    void on_collision_stay(const Collision& hit) override { EXPECT_TRUE(open.contains(key_of(hit, false))); }
    void on_collision_exit(const Collision& hit) override { EXPECT_EQ(open.erase(key_of(hit, false)), 1U); }

    void enter(const Key& key)
    {
        EXPECT_TRUE(open.insert(key).second);
        auto& churn = world().resource<Churn>();
        ++churn.enters;
        if (!churn.is_over && churn.random.below(6) == 0) {
            churn.change(world());
        }
    }

    std::set<Key> open;
};

void Churn::create(World& world, Vec3 place)
{
    std::erase_if(entities, [&](EntityRef entity) { return entity && !world.is_alive(entity); });
    if (entities.size() > 24) {
        return;
    }
    const EntityRef entity = entities.emplace_back(world.create());
    world.set_local_position(entity, place);
    world.add<Auditor>(entity);
    const std::uint32_t kind = random.below(7);
    if (kind == 6) {
        world.add<CharacterController>(entity)->move({random.range(-1, 1), 0, 0});
        return;
    }
    world.add<BoxCollider>(entity)->edit().half_extents = Vec3(0.6F);
    if (kind < 5) {
        world.add<RigidBody>(entity)->edit() = {.type = static_cast<BodyType>(kind < 3 ? kind : 1),
                                                .trigger = random.below(3) == 0};
    }
}

TEST(EachEnter, HasOneExitWhateverHappensToTheTwoSides)
{
    int enters = 0;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        Yard yard;
        World& world = yard.world;
        register_script<Auditor>(world, "Auditor");
        world.add<Auditor>(yard.floor());
        auto& churn = world.resource<Churn>();
        churn.random = Random(seed);
        for (int frame = 0; frame < 300; ++frame) {
            // The pause lets bodies fall asleep.
            for (std::uint32_t left = frame / 60 == 2 ? 0 : churn.random.below(4); left > 0; --left) {
                churn.change(world);
            }
            world.step(churn.random.range(0, 0.05F));
        }

        // With every script listening and no shape left, nothing may be open.
        churn.is_over = true;
        for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
            world.set_enabled(entity, true);
            for (ComponentRef each = world.first_component(entity); each; each = world.next_component(each)) {
                world.set_enabled(each, world.type_of(each)->info().kind == TypeKind::Script);
            }
        }
        yard.play(0.1);
        for_each<Auditor>(world, [](EntityRef, const Auditor& auditor) { EXPECT_THAT(auditor.open, IsEmpty()); });
        EXPECT_EQ(world.error_count(), 0U);
        enters += churn.enters;
    }
    EXPECT_GT(enters, 2000);
}

} // namespace
} // namespace creator::testing
