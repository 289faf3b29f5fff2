#include "stage.hpp"

#include <creator/check.hpp>

#include <creator/check.hpp>

#include <map>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct UIDrawing : Stage {
    /// A grey TGA of 40 by 20.
    std::filesystem::path write_picture(const char* name)
    {
        return folder.write(name,
                            std::string("\0\0\3\0\0\0\0\0\0\0\0\0\x28\0\x14\0\x08\0", 18) + std::string(800, 'x'));
    }

    /// How many glyphs each line has.
    std::vector<int> lines()
    {
        std::map<float, int> by_baseline;
        for (const UIQuad& quad : quads()) {
            ++by_baseline[quad.rect.y];
        }
        std::vector<int> counts;
        counts.reserve(by_baseline.size());
        for (const auto& [baseline, count] : by_baseline) {
            counts.push_back(count);
        }
        return counts;
    }
};

#define CREATOR_NEEDS_KOREAN_FONT()                                                                                    \
    if (fallback_fonts().empty() || fallback_fonts()[0].filename() != "NanumBarunGothic.ttf")                          \
    GTEST_SKIP() << "this test measures with the font NanumBarunGothic"

TEST_F(UIDrawing, NineSlicesKeepTheirCornersAndAFillCutsThem)
{
    write_picture("frame.tga");
    open(entity(1, "Canvas", 0, "{Canvas: 0}") +
         entity(2, "Frame", 1,
                box(0, 0, 200, 100) +
                    "{ImageComponent: 0, texturePaths: [frame], m_border: {x: 10, y: 5, z: 4, w: 5}}"));
    ASSERT_EQ(quads().size(), 9U);
    EXPECT_EQ(quads()[8].rect, (UIRect{196, 95, 4, 5}));
    EXPECT_EQ(quads()[8].uv_start, Vec2(0.9F, 0.75F));
    get<UIImage>("Frame").edit().fill = 0.025F;
    ASSERT_EQ(quads().size(), 3U);
    EXPECT_NEAR(quads()[0].uv_end.x, 0.125F, 1e-5);
    UIImageFields& image = get<UIImage>("Frame").edit();
    image.border = Vec4(0.0F);
    image.fill = 0.25F;
    image.fill_side = UIFillSide::Bottom;
    image.flip = UIFlip::X;
    ASSERT_EQ(quads().size(), 1U);
    EXPECT_EQ(quads()[0].rect, (UIRect{0, 75, 200, 25}));
    EXPECT_EQ(quads()[0].uv_start, Vec2(1, 0.75F));
}

TEST_F(UIDrawing, TextWrapsBetweenWordsAndShrinksToFit)
{
    CREATOR_NEEDS_KOREAN_FONT();
    open(entity(1, "Canvas", 0, "{Canvas: 0}") + entity(2, "Column", 1, box(0, 0, 170, 0) + "{UILayout: 0}") +
         entity(3, "Text", 2,
                "{TextComponent: 0, m_wrap: true, horizontalAlignment: Right, "
                "message: \"게임을 시작합니다 가나다라마바사\\n\\n끝\"}"));
    EXPECT_THAT(lines(), ElementsAre(3, 5, 5, 2, 1));
    EXPECT_EQ(rect("Column").height, 6 * 40);
    for (const UIQuad& quad : quads()) {
        EXPECT_NE(quad.glyph, 0U);
        EXPECT_EQ(quad.rect.height, 32);
    }
    EXPECT_NEAR(quads().back().rect.end().x, 170, 0.01);
    EXPECT_FALSE(quads()[0].font->render(quads()[0].glyph, 20, 0, true).coverage.empty());

    get<UIText>("Text").edit().wraps = false;
    EXPECT_THAT(lines(), ElementsAre(15, 1));
    EXPECT_NEAR(quads().front().rect.x, 0, 0.01);
    EXPECT_LT(quads().front().rect.height, 16);
    EXPECT_THAT(log->reports, ElementsAre());
}

TEST_F(UIDrawing, AProjectsFontComesFirstAndStandsForItsSpriteFonts)
{
    CREATOR_NEEDS_KOREAN_FONT();
    folder.write("Own_Sans.ttf", read_file(fallback_fonts(true)[0]));
    open(entity(1, "Canvas", 0, "{Canvas: 0}") + entity(2, "Usual", 1, "{TextComponent: 0, message: a}") +
         entity(3, "Old", 1, "{TextComponent: 0, message: a, fontPath: Own_Sans_36pt.spritefont, fontSize: 0.5}"));
    EXPECT_NE(quads()[0].font, quads()[1].font);
    EXPECT_EQ(quads()[1].rect.height, 24);
    Diagnostics diagnostics;
    project->refresh(std::array{folder.write("project.settings", "ui: {font: Own_Sans}")}, diagnostics);
    step();
    EXPECT_EQ(quads()[0].font, quads()[1].font);
    EXPECT_THAT(log->reports, ElementsAre());
}

TEST_F(UIDrawing, CheckingDecodesAPicture)
{
    Diagnostics diagnostics;
    EXPECT_EQ(check_file(write_picture("whole.tga"), diagnostics).entry("width").text, "40");
    EXPECT_EQ(printed(diagnostics), "");
    const std::string header_alone("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\2\0\0\0\2\x08\2\0\0\0", 29);
    check_file(folder.write("cut.png", header_alone), diagnostics);
    check_file(folder.write("huge.tga", std::string("\0\0\3\0\0\0\0\0\0\0\0\0\0\x80\0\x80\x08\0", 18)), diagnostics);
    check_file(folder.write("wall.dds", "DDS |"), diagnostics);
    EXPECT_THAT(printed(diagnostics),
                AllOf(HasSubstr("cut.png: warning: the image is damaged"), HasSubstr("wall.dds: warning: DDS images"),
                      HasSubstr("mogrify"), HasSubstr("huge.tga: warning: the image is 32768 by 32768")));
}

TEST_F(UIDrawing, WhatIsMissingOrBrokenWarnsOnceAndHasAStandIn)
{
    folder.write("Broken.ttf", "no font");
    folder.write("broken.png", "no image");
    const std::string both =
        "{ImageComponent: 0, texturePaths: [gone.tga]}, {TextComponent: 0, message: a, fontPath: Gone}";
    open(entity(1, "Canvas", 0, "{Canvas: 0}") + entity(2, "One", 1, both) + entity(3, "Two", 1, both) +
         entity(4, "Three", 1, "{ImageComponent: 0, texturePaths: [broken]}, {TextComponent: 0, fontPath: Broken}"));
    step(3);
    EXPECT_THAT(log->reports,
                ElementsAre(AllOf(HasSubstr("Main.creator:4:"), HasSubstr("warning"), HasSubstr("gone.tga")),
                            HasSubstr("'Gone'"), HasSubstr("broken.png cannot be shown"),
                            HasSubstr("Broken.ttf is no font")));
    EXPECT_EQ(quads().size(), 8U);
    EXPECT_EQ(quads()[0].picture, nullptr);
    Diagnostics diagnostics;
    project->refresh(std::array{write_picture("gone.tga")}, diagnostics);
    step();
    EXPECT_NE(quads()[0].picture, nullptr);
    EXPECT_EQ(log->reports.size(), 4U);
}

TEST_F(UIDrawing, AButtonLooksDifferentWhenFocusedHoveredAndPressed)
{
    open(entity(1, "Canvas", 0, "{Canvas: 0, m_takesFocus: false}") +
         entity(2, "Go", 1, box(50, 50, 99, 99) + "{UIButton: 0}"));
    std::vector<Vec4> looks;
    const auto look = [&] {
        step();
        EXPECT_EQ(std::ranges::count(looks, quads()[0].color), 0) << looks.size();
        looks.push_back(quads()[0].color);
    };
    look();
    input().move_mouse({60, 60});
    look();
    input().set(MouseButton::Left, true);
    look();
    input().move_mouse({0, 0});
    set_ui_focus(world, world.find("Go"));
    look();
    get<UIButton>("Go").edit().is_interactable = false;
    look();
}

TEST_F(UIDrawing, CheckFindsMistakesInRecords)
{
    const auto file = folder.write(
        "Bad.creator", "m_Entities:\n  - {m_name: Main}\n" + entity(1, "Canvas", 0, "{Canvas: 0, m_scaleMode: Big}") +
                           entity(2, "Slider", 1, "{UISlider: 0, m_min: 2, m_lable: x}, {UIToggle: 0}") +
                           entity(3, "Title", 1, "{TextComponent: 0, fontSize: 48, navigations: [{navObject: 4}]}") +
                           entity(4, "Rock", 0, "") +
                           entity(5, "Stray", 0, "{RectTransformComponent: 0, m_anchorMin: {x: 1}}"));
    Diagnostics diagnostics;
    static_cast<void>(check_file(file, diagnostics, modules()));
    const std::string found = printed(diagnostics);
    for (const char* part : {"error: in Canvas", "m_label", "'m_max' is not above m_min", "has a UISlider already",
                             "multiplies the size by 48", "leads to 'Rock'", "no canvas", "is past m_anchorMax"}) {
        EXPECT_THAT(found, HasSubstr(part));
    }
    EXPECT_EQ(diagnostics.size(), 8U);
    EXPECT_EQ(diagnostics[0].where.line, 3U);
}

} // namespace
} // namespace creator::testing
