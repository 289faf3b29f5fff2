// The game with bodies, characters, agents that navigate, sound and a menu.

#if defined(CREATOR_WITH_NAVIGATION) && defined(CREATOR_WITH_AUDIO) && defined(CREATOR_WITH_UI)

#include "cuts.hpp"

#include <creator/animator.hpp>
#include <creator/navigation.hpp>
#include <creator/physics_components.hpp>
#include <creator/sound.hpp>
#include <creator/ui.hpp>

#include <fmt/format.h>

namespace creator::testing {
namespace {

struct Bumper : Behaviour {
    void on_collision_enter(const Collision& hit) override { say("hits", hit); }
    void on_collision_exit(const Collision& hit) override { say("leaves", hit); }
    void update(float /*dt*/) override
    {
        Random& random = world().random();
        const Vec3 push(random.range(-3, 3), random.range(0, 3), random.range(-3, 3));
        const std::uint32_t choice = random.below(24);
        if (auto* character = world().get<CharacterController>(entity())) {
            choice == 0 ? character->jump(3) : choice < 3 ? character->move(push) : void();
            return;
        }
        // A forged file may have taken its neighbours away.
        if (world().get<SoundSource>(entity()) == nullptr || world().get<RigidBody>(entity()) == nullptr) {
            return;
        }
        SoundSource& hum = *world().get<SoundSource>(entity());
        if (choice == 0) {
            world().get<RigidBody>(entity())->add_impulse(push * 50.0F);
        } else if (choice == 1) {
            world().set_world_position(entity(), push + Vec3(0, 1, 0));
        } else if (choice == 2) {
            hum.set_paused(!hum.is_paused());
        }
        world().print(fmt::format("hum at {}", hum.time()));
    }
    void say(const char* what, const Collision& hit) const
    {
        world().print(fmt::format("{} {} {} with {}", entity().index, what, hit.other.index, hit.impulse));
    }
};

void use_menu(World& world, float /*dt*/)
{
    Random& random = world.random();
    const EntityRef control = world.find(random.below(2) == 0 ? "Volume" : "Back");
    if (random.below(10) == 0) {
        set_ui_focus(world, control);
    } else if (random.below(10) == 0) {
        world.set_field(world.next_component(world.first_component(control)), "m_value", random.unit());
    }
    world.print(fmt::format("the focus is on {}", ui_focus(world).index));
}

Played whole_game(std::uint64_t seed)
{
    static const std::shared_ptr<Project> project = open_game(SAVED_GAME, all_modules());
    forgo_sound_devices();
    Played game(project, seed);
    game->resource<fuzz::Cast>() = {{"Crate", "Crate", "Hiker", "Scout", "Guard"}, {"Yard"}};
    register_script<Bumper>(*game, "Bumper");
    game->add_system("Menu user", Slot::AfterUpdate, 0, use_menu);
    return game;
}

TEST(EveryModule, GoesOnExactlyFromRandomCuts)
{
    for (std::uint64_t seed = 1; seed <= std::uint64_t{3} * test_effort(); ++seed) {
        ASSERT_NO_FATAL_FAILURE(expect_exact_cuts(whole_game, seed, 120));
    }
}

// The file was saved after 60 frames of this game. It must open in every later release.
TEST(EveryModule, OpensAFileOfTheFirstVersion)
{
    Diagnostics diagnostics;
    const Snapshot saved = Snapshot::read(source_folder() / "tests/snapshots/version1/yard.save", diagnostics).value();
    EXPECT_EQ(saved.info().label, "The yard");
    const Played game = whole_game(0);
    EXPECT_EQ(game.restore(saved), "");
    EXPECT_EQ(game->time().frame, 60U);
    EXPECT_EQ(game->entity_count(), 27U);

    const EntityRef guard{9, 2};
    ASSERT_EQ(game->name(guard), "Guard");
    EXPECT_EQ(game->local_transform(guard).position, Vec3(1.1362674F, 1, 5.176524F));
    EXPECT_EQ(game->get<fuzz::Walker>(guard)->steps, 3);
    EXPECT_EQ(game->get<Animator>(guard)->current_state().text, "Swing");
    EXPECT_FLOAT_EQ(game->get<Animator>(guard)->status().progress, 0.12472503F);
    EXPECT_EQ(Trees(*game).find(guard).blackboard().get_float("Stamina"), 0.6947491F);
    const EntityRef crate = game->find("Crate");
    EXPECT_FLOAT_EQ(game->get<RigidBody>(crate)->velocity().x, 0.68217343F);
    EXPECT_NEAR(game->get<SoundSource>(crate)->time(), 0.266667, 1e-5);
    EXPECT_EQ(game->get<NavAgent>(EntityRef{16, 2})->destination().x, -3);
    EXPECT_EQ(game->name(ui_focus(*game)), "Volume");
    game.play(30);
    EXPECT_EQ(game->error_count(), 0U);
}

TEST(EveryModule, RefusesOrPlaysAForgedFile)
{
    const Played game = whole_game(1);
    fuzz::start_saved_game(*game);
    game.play(40);
    expect_forgeries_to_do_no_harm(game, Random(6), 100 * test_effort());
}

} // namespace
} // namespace creator::testing

#endif
