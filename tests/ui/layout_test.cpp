#include "stage.hpp"
#include "support/allocations.hpp"

#include <creator/random.hpp>

namespace creator::testing {
namespace {

using UILayouts = Stage;

TEST_F(UILayouts, AnchorsFollowTheEdgesOfAWiderScreen)
{
    open(entity(1, "Canvas", 0, "{Canvas: 0}") +
         entity(2, "Corner", 1,
                "{RectTransformComponent: 0, m_place: BottomRight, m_anchoredPosition: {x: -10, y: -20}}") +
         entity(3, "Band", 1,
                "{RectTransformComponent: 0, m_anchorMin: {x: 0, y: 0}, m_anchorMax: {x: 1, y: 0}, m_pivot: {x: 0.5, "
                "y: 0}, "
                "m_sizeDelta: {x: -40, y: 60}}") +
         entity(4, "Group", 3, "") + entity(5, "Filler", 4, "{ImageComponent: 0}"));
    EXPECT_EQ(rect("Corner"), (UIRect{1810, 960, 100, 100}));
    input().set_screen_size({1200, 540});
    EXPECT_EQ(rect("Corner"), (UIRect{2290, 960, 100, 100}));
    EXPECT_EQ(ui_placement(world, world.find("Corner")).value().pixels, (UIRect{1145, 480, 50, 50}));
    EXPECT_EQ(rect("Band"), (UIRect{20, 0, 2360, 60}));
    EXPECT_EQ(rect("Filler"), rect("Band"));
    EXPECT_FALSE(ui_placement(world, world.find("Group")));
    get<UICanvas>("Canvas").edit().scale_mode = UIScaleMode::Pixels;
    EXPECT_EQ(rect("Corner"), (UIRect{1090, 420, 100, 100}));
}

TEST_F(UILayouts, CreatorEnginesScreenLiesInTheMiddleOfTheRealOne)
{
    const std::string middle = "{RectTransformComponent: 0, m_anchoredPosition: {x: 960, y: 540}, m_worldRect: {x: 1}}";
    open(
        entity(1, "Canvas", 0,
               "{RectTransformComponent: 0, m_worldRect: {x: -960, y: -540, width: 1920, height: 1080}}, {Canvas: 0}") +
        entity(2, "Inside", 1, middle) + entity(3, "Alone", 0, middle) +
        entity(4, "Plain", 0, "{ImageComponent: 0, color: {r: 1}}"));
    input().set_screen_size({960, 1000});
    for (const char* name : {"Inside", "Alone"}) {
        EXPECT_EQ(rect(name), (UIRect{910, 490, 100, 100}));
        EXPECT_EQ(ui_placement(world, world.find(name)).value().pixels.center(), Vec2(480, 500));
    }
    EXPECT_EQ(quads().at(0).rect, (UIRect{0, 0, 960, 1000}));
    EXPECT_EQ(quads().at(0).color, Vec4(1, 0, 0, 1));
}

TEST_F(UILayouts, AColumnFitsItsChildrenAndARowSharesWhatIsLeft)
{
    open(entity(1, "Canvas", 0, "{Canvas: 0}") +
         entity(2, "Column", 1, box(0, 0, 420, 0) + "{UILayout: 0, m_spacing: 10, m_padding: {x: 10, y: 5}}") +
         entity(3, "Button", 2, "{UIButton: 0}") +
         entity(4, "Row", 2, "{UILayout: 0, m_direction: Row, m_spacing: 0, m_align: End}") +
         entity(5, "Fixed", 4, "{RectTransformComponent: 0}") +
         entity(6, "One", 4, "{RectTransformComponent: 0, m_sizeDelta: {x: 0, y: 40}, m_flexible: 1}") +
         entity(7, "Two", 4, "{RectTransformComponent: 0, m_sizeDelta: {x: 0, y: 40}, m_flexible: 2}") +
         entity(8, "Behind", 2, "{RectTransformComponent: 0, m_place: Fill}"));
    EXPECT_EQ(rect("Button"), (UIRect{10, 5, 400, 72}));
    EXPECT_EQ(rect("One"), (UIRect{110, 147, 100, 40}));
    EXPECT_EQ(rect("Two"), (UIRect{210, 147, 200, 40}));
    EXPECT_EQ(rect("Behind"), (UIRect{0, 0, 420, 192}));
    // In the first frame nothing has woken, so no hook tells of this.
    world.set_enabled(world.find("Button"), false);
    EXPECT_EQ(rect("Column").height, 110);
    step(3);
    world.set_enabled(world.find("Button"), true);
    EXPECT_EQ(rect("Button").y, 5);
    world.set_parent(world.find("Button"), world.find("Column"));
    EXPECT_EQ(rect("Button").y, 115);
}

TEST_F(UILayouts, OnlyACanvasThatChangedIsLaidOutAndNothingIsAllocated)
{
    open(entity(1, "Menu", 0, "{Canvas: 0}, {UILayout: 0}") + entity(2, "Name", 1, "{UITextField: 0, m_text: abc}") +
         entity(3, "Hud", 0, "{Canvas: 0}") + entity(4, "Bar", 3, box(0, 900, 100, 10) + "{ImageComponent: 0}") +
         entity(5, "Rock", 0, ""));
    const auto frame = [&] {
        world.step(0.01);
        return ui_draw_lists(world).front().revision;
    };
    frame();
    frame();
    const std::uint64_t revision = frame();
    const std::uint64_t before = layouts();
    world.set_field(get<UIImage>("Bar").component(), "clipPercent", 1.0F);
    world.set_parent(world.find("Rock"), {});
    frame();
    const std::size_t allocated = allocations_made;
    frame();
    EXPECT_EQ(allocations_made, allocated);
    EXPECT_EQ(layouts(), before);
    world.set_field(get<UIImage>("Bar").component(), "clipPercent", 0.5F);
    EXPECT_EQ(frame(), revision);
    EXPECT_EQ(layouts(), before + 1);
    EXPECT_EQ(quads().back().rect.width, 50);
}

TEST_F(UILayouts, WhatIsKeptThroughRandomChangesIsWhatAFreshStartFinds)
{
    const auto image = folder.write("a.png", "");
    open("");
    Random random(7);
    const auto below = [&](std::size_t count) { return random.below(static_cast<std::uint32_t>(count)); };
    std::vector<EntityRef> made{world.create("first")};
    const auto picture = [&] {
        std::string text;
        for (const UIQuad& quad : quads()) {
            text += ::testing::PrintToString(quad.rect);
        }
        return text;
    };
    std::size_t drawn = 0;
    for (int round = 0; round < 60; ++round) {
        for (int change = 0; change < 12; ++change) {
            const EntityRef one = made[below(made.size())];
            const EntityRef other = below(4) == 0 ? EntityRef() : made[below(made.size())];
            const std::size_t kind = below(12);
            if (kind < 3) {
                made.push_back(world.create("more", other));
                world.add<RectTransform>(made.back())->edit().position.x = static_cast<float>(made.size());
                world.add<UIImage>(made.back());
            } else if (kind < 5) {
                kind == 3 ? static_cast<void>(world.add<UILayout>(one)) : static_cast<void>(world.add<UICanvas>(one));
            } else if (kind < 8) {
                world.set_parent(one, other);
            } else if (kind == 8) {
                world.set_enabled(one, below(3) != 0);
            } else if (kind == 9) {
                world.destroy(world.first_component(one));
            } else if (kind == 10 && world.child_count(one) < 2 && one != made[0] && !world.parent(made[0])) {
                world.destroy(one);
            } else {
                static_cast<void>(quads());
            }
        }
        step(3);
        std::erase_if(made, [&](EntityRef each) { return !world.is_alive(each); });
        made.push_back(world.create("plain"));
        const std::string kept = picture();
        drawn += kept.size();
        Diagnostics ignored;
        project->refresh(std::array{image}, ignored);
        const std::uint64_t before = layouts();
        step(3);
        ASSERT_EQ(picture(), kept) << round;
        ASSERT_TRUE(kept.empty() || layouts() > before);
    }
    EXPECT_GT(drawn, 10'000U);
}

TEST_F(UILayouts, NumbersThatAreNotFiniteDrawNothingWild)
{
    open(entity(1, "Canvas", 0, "{Canvas: 0}") +
         entity(2, "All", 1, box(0, 0, 9, 9) + "{ImageComponent: 0}, {UISlider: 0}"));
    get<RectTransform>("All").edit().position = {NAN, INFINITY};
    get<UISlider>("All").edit().value = NAN;
    get<UIImage>("All").edit().color.r = NAN;
    get<UICanvas>("Canvas").edit().reference_size = {0, NAN};
    step();
    ASSERT_FALSE(quads().empty());
    for (const UIQuad& quad : quads()) {
        EXPECT_TRUE(std::isfinite(quad.rect.end().x + quad.rect.end().y + quad.color.r));
    }
}

} // namespace
} // namespace creator::testing
