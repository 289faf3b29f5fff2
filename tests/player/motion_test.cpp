#include "animation/rigs.hpp"
#include "animation/stage.hpp"
#include "support/files.hpp"

#include <creator/module.hpp>
#include <creator/motion.hpp>
#include <creator/pacer.hpp>
#ifdef CREATOR_WITH_PHYSICS
#include <creator/physics.hpp>
#endif
#ifdef CREATOR_WITH_SCRIPTING
#include <creator/scripting.hpp>
#endif

#include <functional>

namespace creator::testing {
namespace {

MATCHER_P(IsDrawnAt, expected, "")
{
    *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(Vec3(arg), expected) < 1e-4F;
}

/// Pictures lie a quarter of the way from one frame to the next.
class BetweenFrames : public ::testing::Test {
protected:
    BetweenFrames()
    {
        register_visuals(world);
        static_cast<void>(Overlay::of(world));
        world.add_system("Game", Slot::AfterAnimators, 0, [this](World&, float) { game(); });
        history.set_fraction(0.25F);
    }

    void play(std::function<void()> frame = [] {})
    {
        game = std::move(frame);
        world.step(1.0 / 60);
        history.set_fraction(0.25F);
        moment.begin(world);
    }
    void move(EntityRef entity, float x)
    {
        world.set_local_position(entity, world.local_transform(entity).position + Vec3(x, 0, 0));
    }
    static Quat turned(float degrees) { return from_angles({0, degrees, 0}); }

    Stage stage;
    World& world = stage.world;
    MotionHistory& history = MotionHistory::of(world);
    Moment moment;
    std::function<void()> game;
    EntityRef cart = world.create("Cart");
    EntityRef rider = world.create("Rider", cart);
};

TEST_F(BetweenFrames, AChildStaysOnItsTurningParent)
{
    move(rider, 10);
    play([&] { world.set_local_transform(cart, {{0.8F, 0, 0}, turned(80), Vec3(5.0F)}); });
    EXPECT_THAT(moment.position(rider), IsDrawnAt(Vec3(0.2F, 0, 0) + (turned(20) * Vec3(20, 0, 0))));
    EXPECT_THAT(moment.rotation(rider) * Vec3(0, 0, 1), IsDrawnAt(turned(20) * Vec3(0, 0, 1)));

    moment.begin(world, false);
    EXPECT_EQ(moment.matrix(rider), world.world_matrix(rider));
    history.set_fraction(1);
    moment.begin(world);
    EXPECT_EQ(moment.matrix(rider), world.world_matrix(rider));
    play();
    EXPECT_EQ(moment.matrix(rider), world.world_matrix(rider));
}

TEST_F(BetweenFrames, TheCameraMovesTurnsAndZooms)
{
    Camera& camera = *world.add<Camera>(rider);
    play([&] {
        world.set_local_transform(rider, {{0.4F, 0, 0}, turned(40)});
        camera.field_of_view = 64;
    });
    const View view = moment.view(rider).value_or(View{});
    EXPECT_THAT(view.position, IsDrawnAt(Vec3(0.1F, 0, 0)));
    EXPECT_NEAR(to_angles(view.rotation).y, 10, 1e-3F);
    EXPECT_EQ(view.camera.field_of_view, 61);
}

TEST_F(BetweenFrames, WhatIsNewReparentedOrNewlyActiveRidesItsParentFromWhereItIs)
{
    const EntityRef sword = world.create("Sword");
    const EntityRef doomed = world.create("Doomed", cart);
    world.set_enabled(rider, false);
    play([&] { world.destroy(doomed); });
    EntityRef spark;
    play([&] {
        move(cart, 0.4F);
        spark = world.create("Spark", cart);
        world.set_parent(sword, cart, false);
        world.set_enabled(rider, true);
        for (const EntityRef entity : {spark, sword, rider}) {
            move(entity, 0.5F);
        }
    });
    for (const EntityRef entity : {spark, sword, rider}) {
        EXPECT_THAT(moment.position(entity), IsDrawnAt(Vec3(0.6F, 0, 0))) << world.name(entity);
    }
}

TEST_F(BetweenFrames, ATeleportTakesTheSubtreeAlongForOneFrame)
{
    play([&] {
        history.mark_teleported(cart);
        move(cart, 0.4F);
        move(rider, 0.4F);
    });
    EXPECT_THAT(moment.position(rider), IsDrawnAt(Vec3(0.8F, 0, 0)));
    play([&] { move(cart, 0.4F); });
    EXPECT_THAT(moment.position(rider), IsDrawnAt(Vec3(0.9F, 0, 0)));
}

TEST_F(BetweenFrames, ASuddenLongMoveIsAJumpButASteadyOneIsNot)
{
    play([&] { move(cart, 8); });
    EXPECT_THAT(moment.position(cart), IsDrawnAt(Vec3(8, 0, 0)));
    play([&] { move(cart, 8); });
    EXPECT_THAT(moment.position(cart), IsDrawnAt(Vec3(10, 0, 0)));
}

TEST_F(BetweenFrames, FlipsHappenAtOnce)
{
    const Transform flipped{Vec3(0.0F), turned(170), {-1, 1, 1}};
    play([&] { world.set_local_transform(cart, flipped); });
    EXPECT_THAT(moment.matrix(cart)[0], IsDrawnAt(Vec3(to_matrix(flipped)[0])));
}

TEST_F(BetweenFrames, NothingComesFromBeforeASceneSwitch)
{
    world.dont_destroy_on_load(cart);
    world.request_scene(std::shared_ptr<const Prefab>());
    play([&] { move(cart, 0.4F); });
    EXPECT_THAT(moment.position(cart), IsDrawnAt(Vec3(0.4F, 0, 0)));
    play([&] { move(cart, 0.4F); });
    EXPECT_THAT(moment.position(cart), IsDrawnAt(Vec3(0.5F, 0, 0)));
}

TEST_F(BetweenFrames, LinesAndBarsThatAreDrawnAnewMoveAndLastingOnesStay)
{
    Overlay& overlay = Overlay::of(world);
    const auto draw_at = [&](float x) {
        overlay.line({.from = {x, 0, 0}, .seconds = 1});
        overlay.line({.from = {x, 0, 0}});
        overlay.text("Hero", {.anchor = {x, 2, 0}, .in_world = true});
    };
    play([&] { draw_at(0); });
    play([&] {
        overlay.text("Newcomer", {.anchor = {9, 2, 0}, .in_world = true});
        draw_at(0.4F);
    });
    const Overlay& shown = moment.overlay();
    ASSERT_EQ(shown.lines().size(), 3);
    EXPECT_THAT(shown.lines()[1].from, IsDrawnAt(Vec3(0.4F, 0, 0)));
    EXPECT_THAT(shown.lines()[2].from, IsDrawnAt(Vec3(0.1F, 0, 0)));
    ASSERT_EQ(shown.items().size(), 2);
    EXPECT_THAT(shown.items()[0].place.anchor, IsDrawnAt(Vec3(9, 2, 0)));
    EXPECT_THAT(shown.items()[1].place.anchor, IsDrawnAt(Vec3(0.1F, 2, 0)));
    EXPECT_EQ(shown.text_of(shown.items()[1]), "Hero");
}

/// Its hips slide a metre in each 60th of a second, or are turned round.
AnimatorSetup sliding_figure()
{
    AnimationClip about_face{"Turned", 1};
    about_face.tracks.push_back({"Hips", {}, {{0, from_angles({0, 180, 0})}}});
    const auto model = figure({slide("Slide", {"Hips"}, {0, 0, 0}, {60, 0, 0}), about_face});
    model->bindings = {{0}};
    AnimatorSetup setup = machine({layer_of({{"Slide", {0}}, {"Turned", {1}}})}, {}, {});
    setup.model = model;
    return setup;
}

TEST_F(BetweenFrames, PosesAreMixedUnlessThatWouldCrumpleTheMesh)
{
    stage.start(sliding_figure());
    Animator& animator = *stage.animator;
    play();
    const float first = moment.skinning_matrices(animator)[0][3].x;
    play();
    EXPECT_NEAR(animator.skinning_matrices()[0][3].x, first + 1, 0.01F);
    EXPECT_NEAR(moment.skinning_matrices(animator)[0][3].x, first + 0.25F, 0.01F);
    animator.play("Turned");
    play();
    EXPECT_EQ(moment.skinning_matrices(animator)[0], animator.skinning_matrices()[0]);
    play([&] { world.destroy(stage.entity); });
    play();
    EXPECT_EQ(world.error_count(), 0);
}

TEST(MotionHistory, LeavesTheHashAlone)
{
    const auto hash_after = [](bool draws) {
        Stage stage(sliding_figure());
        Moment moment;
        for (int frame = 0; frame < 20; ++frame) {
            stage.animator->set_posed(frame < 10);
            stage.world.set_local_position(stage.entity, {frame, 0, 0});
            stage.step(1.0 / 60);
            if (draws) {
                MotionHistory::of(stage.world).set_fraction(0.5F);
                MotionHistory::of(stage.world).mark_teleported(stage.entity);
                moment.begin(stage.world);
                static_cast<void>(moment.skinning_matrices(*stage.animator));
            }
        }
        return stage.world.hash();
    };
    EXPECT_EQ(hash_after(true), hash_after(false));
}

#ifdef CREATOR_WITH_SCRIPTING
TEST_F(BetweenFrames, ScriptsTeleport)
{
    const TempFolder project;
    project.write("Hopper.cs", R"(using System.Numerics; using CreatorEngine;
        public class Hopper : Behaviour { public override void Update(float dt) {
            Vector3 next = Transform.WorldPosition + new Vector3(0.4f, 0, 0);
            if (Time.FrameCount == 1) Transform.Teleport(next);
            else if (Time.FrameCount == 2) Transform.Teleport(next, Quaternion.CreateFromYawPitchRoll(0.5f, 0, 0));
            else Transform.WorldPosition = next;
            if (Time.FrameCount == 3) Entity.Transform.MarkTeleported();
        } })");
    ScriptHost::attach(world, {.project = project.path()});
    ComponentType* hopper = world.find_type("Hopper", TypeKind::Script);
    ASSERT_NE(hopper, nullptr);
    world.add_component(cart, *hopper);
    for (const float x : {0.4F, 0.8F, 1.2F, 1.3F}) {
        play();
        EXPECT_THAT(moment.position(rider), IsDrawnAt(Vec3(x, 0, 0)));
    }
    EXPECT_NEAR(to_angles(moment.rotation(cart)).y, glm::degrees(0.5F), 1e-3F);
}
#endif

#ifdef CREATOR_WITH_PHYSICS
class BodiesBetweenFrames : public BetweenFrames {
protected:
    BodiesBetweenFrames()
    {
        install_modules(world, Modules{physics_module()});
        world.add<SphereCollider>(cart);
        body = world.add<RigidBody>(cart);
        body->edit().use_gravity = false;
        body->edit().linear_damping = 0;
        for (int frame = 0; frame < 3; ++frame) {
            play();
        }
    }

    RigidBody* body = nullptr;
};

TEST_F(BodiesBetweenFrames, ABodyAndItsCameraMoveEvenlyAt144HzAlsoWhileAScriptTurnsIt)
{
    const EntityRef camera = world.create();
    world.add<Camera>(camera);
    body->set_velocity({7.2F, 0, 0});
    game = [&] {
        world.set_world_rotation(cart, turned(static_cast<float>(world.time().frame)));
        world.set_world_position(camera, world.world_position(cart));
    };
    Pacer pacer(1.0 / 60);
    float before = 0;
    for (int picture = 0; picture < 150; ++picture) {
        for (int due = pacer.frames_due(1.0 / 144); due > 0; --due) {
            world.step(1.0 / 60);
        }
        history.set_fraction(pacer.fraction());
        moment.begin(world);
        const Vec3 shown = moment.position(cart);
        ASSERT_THAT(moment.view(camera).value_or(View{}).position, IsDrawnAt(shown));
        if (picture > 15) {
            ASSERT_NEAR(shown.x - before, 0.05F, 1e-4F) << "picture " << picture;
        }
        before = shown.x;
    }
}

TEST_F(BodiesBetweenFrames, WritingItsPositionIsATeleportUnlessThatSteersIt)
{
    play([&] { move(cart, 0.4F); });
    EXPECT_THAT(moment.position(cart), IsDrawnAt(Vec3(0.4F, 0, 0)));
    play([&] { move(cart, 0.4F); });
    EXPECT_THAT(moment.position(cart), IsDrawnAt(Vec3(0.5F, 0, 0)));
}
#endif

} // namespace
} // namespace creator::testing
