#include "physics/replay.hpp"

#include <cmath>
#include <creator/animation_assets.hpp>
#include <creator/animator.hpp>

namespace creator::testing {
namespace {

/// Shows the witness every contact event, and prints each enter and exit.
struct Informer final : Ear {
    void visit_state(StateVisitor& /*visitor*/) {}
    void on_trigger_enter(const Collision& collision) override { note(0, collision), tell("+", collision); }
    void on_trigger_stay(const Collision& collision) override { note(1, collision); }
    void on_trigger_exit(const Collision& collision) override { note(2, collision), tell("-", collision); }
    void on_collision_enter(const Collision& collision) override { note(3, collision), tell("+", collision); }
    void on_collision_stay(const Collision& collision) override { note(4, collision); }
    void on_collision_exit(const Collision& collision) override { note(5, collision), tell("-", collision); }
    void note(int kind, const Collision& collision) const { world().resource<Witness>().see(kind, collision); }
};

struct SavedYard : Yard {
    explicit SavedYard(std::uint64_t seed = 0, float ramp_height = 1) : Yard({.seed = seed})
    {
        register_script<Informer>(world, "Informer");
        witness.see(0);
        Mesh mesh{.indices = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4}};
        for (const Vec2 corner : {Vec2(0, 0), Vec2(2, ramp_height), Vec2(3, ramp_height)}) {
            mesh.vertices.push_back({{corner, -1}});
            mesh.vertices.push_back({{corner, 1}});
        }
        install_animation(world);
        add_model(world, "Ramp", std::make_shared<Model>(Model{.meshes = {mesh}}));
    }

    EntityRef informed(EntityRef entity)
    {
        world.add<Informer>(entity);
        return entity;
    }

    EntityRef ramp(std::string_view name, Vec3 position, bool convex)
    {
        const EntityRef entity = at(name, position);
        MeshSettings& settings = world.add<MeshCollider>(entity)->edit();
        settings.model = "Ramp";
        settings.convex = convex;
        return entity;
    }

    Witness& witness = world.resource<Witness>();
};

/// Piles, characters, joints, platforms and triggers, which come and go.
struct Playground : SavedYard {
    explicit Playground(std::uint64_t seed) : SavedYard(seed)
    {
        world.add_system("Play", Slot::AfterUpdate, 0, [this](World&, float) {
            act();
            look();
        });
    }

    float any(float most) { return world.random().range(-most, most); }
    Vec3 spot(float height) { return {any(5), height, any(5)}; }

    void build()
    {
        // What lands on the seam, or where two overlap, meets both at once.
        for (const float x : {-4.0F, 4.0F, 6.0F}) {
            block("Ground", {x, -0.5F, 0}, {4, 0.5F, 9});
        }
        ramp("Ramp", {3, 0, 3}, false);
        for (int i = 0; i < 10; ++i) {
            informed(body("Crate",
                          {-3, 0.5F + static_cast<float>(i % 3), (1.02F * std::floor(static_cast<float>(i) / 3)) - 2}));
            drop();
        }
        for (int i = 0; i < 3; ++i) {
            informed(hero({0, 0, 2.0F * static_cast<float>(i)}).entity());
            informed(body("Zone", spot(0.5F), {.type = BodyType::Static, .trigger = true}, {1, 1, 0.01F}));
        }
        const EntityRef deck = body("Deck", {3, 0.1F, -3}, {.kinematic = true}, {1.5F, 0.1F, 1.5F});
        world.set_parent(hero({3, 0.3F, -3}).entity(), deck);
        EntityRef above;
        for (int i = 0; i < 4; ++i) {
            const EntityRef link = body("Link", {0.7F * static_cast<float>(i), 3, -5}, {}, {0.3F, 0.1F, 0.1F});
            world.add<HingeJoint>(link)->edit() = {{above, {-0.35F, 0, 0}}, {0, 0, 1}, -60, 60, 30, 20};
            above = link;
        }
        world.add<FixedJoint>(body("Link", {2.8F, 3, -5}, {}, Vec3(0.2F)))->edit().connected = above;
    }

    void drop()
    {
        const std::uint32_t kind = world.random().below(5);
        const EntityRef made = kind == 0 ? ramp("Crate", spot(2), true) : block("Crate", spot(2), Vec3(0.3F));
        world.add<RigidBody>(informed(made));
        if (kind == 1) {
            world.add<SphereCollider>(at("Knob", {0.5F, 0, 0}, made))->edit().radius = 0.3F;
        } else if (kind == 2) {
            world.add<RigidBody>(informed(block("Aura", {0, 1, 0}, Vec3(0.5F), made)))->edit() = {.kinematic = true,
                                                                                                  .trigger = true};
        }
    }

    void act()
    {
        constexpr std::array names{"Crate", "Crate", "Crate", "Hero", "Zone", "Link", "Knob", "Ground"};
        const std::uint32_t deed = world.random().below(24);
        const EntityRef thing = any_named(world, names.at(world.random().below(deed < 2 ? 3 : names.size())));
        const EntityRef crate = any_named(world, "Crate");
        const EntityRef walker = any_named(world, "Hero");
        auto* character = world.get<CharacterController>(walker);
        if (!thing || !crate || character == nullptr) {
            return;
        }
        switch (deed) {
        case 0:
        case 1:
            return world.destroy(thing);
        case 2:
            return drop();
        case 3:
            return rigid(body("Crate", {0, 3, any(8)}, {}, Vec3(0.1F))).set_velocity({0, -200, 0});
        case 4:
            return world.set_enabled(thing, world.name(thing) == "Ground");
        case 5:
        case 6:
        case 7:
            return world.set_enabled(thing, true);
        case 8:
            return world.set_world_position(crate, spot(1));
        case 9:
            return world.set_world_position(walker, {0, 0.1F, any(5)});
        case 10:
            return rigid(crate).add_impulse_at({any(300), 200, any(300)}, where(crate) + Vec3(0.1F));
        case 11:
            rigid(crate).edit().mass = 50 + any(40);
            return;
        case 12:
            return world.set_local_scale(crate, Vec3(1 + any(0.3F)));
        case 13:
            return character->move({any(4), 0, any(4)});
        case 14:
            return character->move({0, 0, any(4)});
        case 15:
            return character->jump(4);
        case 16:
            return character->force_move({any(30), 0, 0}, 0.1F);
        case 17:
            return world.set_world_position(any_named(world, "Zone"), spot(0.5F));
        case 18:
            return world.set_enabled(world.first_component(any_named(world, "Link")), any(1) > -0.5F);
        case 19:
            return world.random().below(8) == 0 ? configure([&](PhysicsSettings& own) { own.gravity.x = any(1); })
                                                : void();
        default:
            return;
        }
    }

    void look()
    {
        const EntityRef deck = world.find("Deck");
        world.set_local_position(deck, {3 + std::sin(static_cast<float>(world.time().elapsed)), 0.1F, -3});
        const float endless = std::numeric_limits<float>::infinity();
        for (const RaycastHit& hit : raycast_all(world, spot(5), {any(1), -1, any(1)}, endless)) {
            witness.see(hit);
        }
        witness.see(sphere_cast(world, {0, 5, any(5)}, 0.4F, {0, -1, 0}, endless).value_or(RaycastHit()));
        for (const EntityRef entity : overlap_sphere(world, spot(0), 2, {.triggers = true})) {
            witness.see(entity);
        }
        if (const auto* character = world.get<CharacterController>(any_named(world, "Hero"))) {
            witness.see(character->is_grounded(), character->ground(), character->ground_normal());
        }
    }
};

TEST(ARestoredPlayground, GoesOnBitForBit)
{
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        expect_exact_replays<Playground>(seed, 200, 4, 30);
    }
}

/// Shots and characters that meet several tiles at once. Those are laid one by one, so a restore makes other trees.
struct Tiling : SavedYard {
    using SavedYard::SavedYard;

    void build()
    {
        for (int i = 0; i < 36; ++i) {
            const int place = (i * 11) % 36;
            const int row = place / 6;
            informed(block("Tile", Vec3(2 * (place % 6), -1, 2 * row), Vec3(i % 2 == 0 ? 1 : 2, 1, 1)));
            witness.see(overlap_sphere(world, Vec3(0), 1).size());
        }
        for (int i = 0; i < 4; ++i) {
            hero(Vec3(1 + (2 * i), 0.3F, 1)).move({0, 0, 3});
        }
    }

    void act()
    {
        const Vec3 seam(1 + (2 * world.random().below(5)), 3, 1 + (2 * world.random().below(5)));
        rigid(body("Shot", seam, {}, Vec3(0.125F))).set_velocity({0, -100, 0});
        world.get<CharacterController>(any_named(world, "Hero"))->force_move({0, -20, 0}, 0.02F);
        world.get<CharacterController>(any_named(world, "Hero"))->jump(2);
    }
};

TEST(ARestoredTiling, BreaksTiesAsTheUnbrokenOneDoes)
{
    expect_exact_replays<Tiling>(1, 60, 3, 40);
}

TEST(ARestoredPlayground, SurvivesACraftedSave)
{
    Playground game(3);
    game.build();
    for (int frame = 0; frame < 40; ++frame) {
        play_frame(game);
    }
    const Snapshot whole = snapshot_of(game.world);
    Random random(1);
    std::array<int, 3> outcomes{};
    for (int round = 0; round < 100; ++round) {
        Diagnostics problems;
        const bool is_taken = crafted(whole, {"resources", "physics"}, [&](std::span<char> bytes) {
                                  for (int i = round % 3; i >= 0; --i) {
                                      damage(bytes, random);
                                  }
                              }).restore(game.world, problems);
        ++outcomes.at(!is_taken ? 0 : was_physics_rebuilt(game.world) ? 1 : 2);
        for (int frame = 0; frame < 3; ++frame) {
            play_frame(game);
        }
    }
    EXPECT_THAT(outcomes, ::testing::Each(::testing::Gt(0)));
}

/// As another release, or another Jolt, sees it.
Snapshot after_an_update(const Snapshot& snapshot)
{
    return crafted(snapshot, {"resources", "physics", "exactly", "stamp"}, [](std::span<char> stamp) { ++stamp[0]; });
}

TEST(ARestoredContact, GetsNoSecondEnterAndItsOneExit)
{
    for (const bool is_updated : {false, true}) {
        SavedYard first;
        first.floor();
        const EntityRef crate = first.informed(first.body("Crate", {0, 0.5F, 0}));
        first.body("Zone", {0, 1, 0}, {.type = BodyType::Static, .trigger = true});
        first.play(1.5);
        ASSERT_TRUE(first.rigid(crate).is_sleeping());
        ASSERT_THAT(first.heard(), ElementsAre("Crate +Floor", "Crate +Zone"));

        SavedYard second;
        const Snapshot saved = snapshot_of(first.world);
        restore_whole(is_updated ? after_an_update(saved) : saved, second.world);
        EXPECT_EQ(second.rigid(crate).is_sleeping(), !is_updated);
        second.play(1);
        EXPECT_THAT(second.heard(), IsEmpty());
        second.world.set_local_position(crate, {0, 20, 0});
        second.play(0.1);
        EXPECT_THAT(second.heard(), ElementsAre("Crate -Floor", "Crate -Zone"));
    }
}

TEST(AnUpdatedGame, GoesOnFromPosesAndVelocities)
{
    SavedYard first;
    first.floor();
    const EntityRef thrown = first.body("Thrown", {0, 9, 0});
    first.rigid(thrown).set_velocity({5, 3, 0});
    first.rigid(thrown).set_angular_velocity({0, 2, 1});
    const EntityRef bob = first.body("Bob", {-8, 5, 0}, {}, Vec3(0.2F));
    first.world.add<HingeJoint>(bob)->edit() = {{.anchor = {-2, 0, 0}}, {0, 0, 1}};
    CharacterController& hero = first.hero({0, 0, 5});
    hero.move({2, 0, 0});
    hero.jump(6);
    first.configure([](PhysicsSettings& settings) { settings.gravity.y = -5; });
    first.play(0.45);

    SavedYard second;
    restore_whole(after_an_update(snapshot_of(first.world)), second.world);
    EXPECT_TRUE(was_physics_rebuilt(second.world));
    first.play(0.5);
    second.play(0.5);
    for (const EntityRef entity : {thrown, bob, hero.entity()}) {
        EXPECT_THAT(second.where(entity), IsWithin(2e-3F, first.where(entity)));
    }
    EXPECT_NEAR(second.world.get<HingeJoint>(bob)->angle(), first.world.get<HingeJoint>(bob)->angle(), 0.1);
    EXPECT_THAT(second.log->reports, IsEmpty());
}

TEST(AnUpdatedGame, TakesItsNewModelsAndWakesWhatLayOnThem)
{
    SavedYard first(0, 3);
    first.ramp("Ramp", Vec3(0), false);
    const EntityRef crate = first.body("Crate", {2.5F, 3.2F, 0}, {}, Vec3(0.2F));
    first.play(1.5);
    ASSERT_TRUE(first.rigid(crate).is_sleeping());
    SavedYard second(0, 1);
    restore_whole(read_snapshot(snapshot_of(first.world).to_bytes()), second.world);
    second.play(1.5);
    EXPECT_NEAR(second.where(crate).y, 1.2, 0.03);
}

TEST(ARewind, GoesBackToBeforeTheFirstColliderAndToTheOldGravity)
{
    SavedYard yard;
    yard.play(0.1);
    const Snapshot empty = snapshot_of(yard.world);
    const auto play_on = [&] {
        yard.play(0.1);
        yard.floor();
        yard.body("Crate", {0, 1, 0});
        yard.play(0.3);
        yard.configure([](PhysicsSettings& settings) { settings.gravity.y = 5, settings.floor = true; });
        yard.play(0.3);
        return yard.world.hash();
    };
    const std::uint64_t hash = play_on();
    restore_whole(empty, yard.world);
    EXPECT_FALSE(raycast(yard.world, {0, 5, 0}, {0, -1, 0}, 100));
    EXPECT_EQ(play_on(), hash);
}

} // namespace
} // namespace creator::testing
