#include "rigs.hpp"
#include "stage.hpp"
#include "support/allocations.hpp"

namespace creator::testing {
namespace {

TEST(Allocation, AFrameThatCreatesNothingAllocatesNothing)
{
    Random random(2);
    AnimatorSetup setup =
        machine({layer_of({{"A", {0}, {on("Go", "B", 0.5F)}}, {"B", {1}, {on("Go", "A", 0.5F)}, "Quiet"}})},
                {trigger("Go")}, {{.events = {{"Unheard", 0.5F}}}});
    setup.model = random_rig(random, 12, 2);
    setup.root_motion = RootMotionMode::Apply;
    Stage stage(setup);
    register_state_behaviour<StateBehaviour>(stage.world, "Quiet");
    stage.world.create("joint5", stage.entity);
    const auto play_frame = [&](bool interrupt) {
        if (interrupt) {
            stage.animator->set_trigger("Go");
        }
        stage.animator->set_float("Misspelt", 1);
        stage.step(0.1);
        EXPECT_EQ(stage.animator->skinning_matrices().size(), 12U);
    };
    play_frame(false);
    play_frame(false);
    if (allocations_made == 0) {
        GTEST_SKIP() << "allocations are not counted under a sanitizer";
    }
    const std::size_t before = allocations_made;
    for (int frame = 0; frame < 50; ++frame) {
        play_frame(frame % 3 == 0);
    }
    EXPECT_EQ(allocations_made, before);
}

} // namespace
} // namespace creator::testing
