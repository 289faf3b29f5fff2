#include <creator/overlay.hpp>
#include <creator/world.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace creator {
namespace {

TEST(Overlay, ShowsWhatTheLastFrameDrew)
{
    World world;
    Overlay& overlay = Overlay::of(world);
    world.add_system("Draw", Slot::AfterUpdate, 0, [&](World&, float) {
        overlay.text("점수", {});
        overlay.text(std::to_string(world.time().frame), {});
    });
    world.step(0.01);
    world.step(0.01);
    ASSERT_EQ(overlay.items().size(), 2);
    EXPECT_EQ(overlay.text_of(overlay.items()[0]), "점수");
    EXPECT_EQ(overlay.text_of(overlay.items()[1]), "2");
}

TEST(Overlay, LinesLastForTheirGameTime)
{
    World world;
    Overlay& overlay = Overlay::of(world);
    overlay.line({});
    overlay.line({.seconds = 0.5F});
    world.set_time_scale(0.5F);
    world.step(0.75);
    EXPECT_EQ(overlay.lines().size(), 1);
    world.step(0.25);
    EXPECT_TRUE(overlay.lines().empty());
}

TEST(Overlay, BarsAreBetweenEmptyAndFull)
{
    Overlay overlay;
    for (const float fill : {-1.0F, NAN, 7.0F}) {
        overlay.bar(fill, {}, {100, 10}, Vec4(1.0F));
    }
    EXPECT_EQ(overlay.items()[0].fill, 0);
    EXPECT_EQ(overlay.items()[1].fill, 0);
    EXPECT_EQ(overlay.items()[2].fill, 1);
}

} // namespace
} // namespace creator
