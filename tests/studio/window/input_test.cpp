#include "desktop.hpp"
#include "support/files.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

class StudioInput : public ::testing::Test {
protected:
    // Places in the default layout.
    static constexpr Pixel name_field{1100, 76};
    static constexpr Pixel position_x{1085, 197};

    StudioInput()
    {
        project.write("Main.creator", "m_SceneObjects:\n"
                                      "  - {m_name: Main, m_index: 0, m_childrenIndices: [1]}\n"
                                      "  - {m_name: Crate, m_index: 1, m_parentIndex: 0}\n");
    }

    std::string saved_once_ended(Desktop& desktop) const
    {
        const Finished finished = desktop.finish();
        EXPECT_EQ(finished.status, 0) << finished.err;
        return project.read("Main.creator");
    }

    TempFolder project;
};

TEST_F(StudioInput, AllThatIsDoneInOneSlowFrameTakesEffectInOrder)
{
    Desktop desktop(project.path(), {"--select", "Crate"});
    desktop.within_one_frame([&] {
        desktop.click(position_x);
        desktop.type("11\t22\t33");
        desktop.click(name_field);
        desktop.type("Big Boxx");
        for (const char* chord : {"BackSpace", "Return", "ctrl+q", "Return"}) {
            desktop.key(chord);
        }
    });
    const std::string saved = saved_once_ended(desktop);
    EXPECT_THAT(saved, ContainsRegex("x: 11,? +y: 22,? +z: 33"));
    EXPECT_THAT(saved, ContainsRegex("m_name: Big Box[,\n]"));
}

TEST_F(StudioInput, ThePointerFollowsTheScale)
{
    Desktop desktop(project.path(), {"--select", "Crate", "--scale", "0.75"});
    desktop.click({1150, name_field.y * 3 / 4});
    desktop.type("Lid");
    for (const char* chord : {"Return", "ctrl+q", "Return"}) {
        desktop.key(chord);
    }
    EXPECT_THAT(saved_once_ended(desktop), HasSubstr("m_name: Lid,"));
}

/// The X key codes that a user of the layout presses for some letters.
struct KeyboardLayout {
    const char* name;
    std::string a, q, y, z;
};

class StudioLayouts : public StudioInput, public ::testing::WithParamInterface<KeyboardLayout> {};

TEST_P(StudioLayouts, ShortcutsGoByTheLetter)
{
    const KeyboardLayout& layout = GetParam();
    Desktop desktop(project.path(), {"--select", "Crate"}, layout.name);
    desktop.click(name_field);
    desktop.key("End");
    desktop.key("ctrl+" + layout.a);
    desktop.type("42");
    desktop.key("Return");
    desktop.wait_until_dirty();
    desktop.key("ctrl+" + layout.z);
    desktop.wait_until_dirty(false);
    desktop.key("ctrl+" + layout.y);
    desktop.wait_until_dirty();
    desktop.key("ctrl+" + layout.q);
    desktop.key("Return");
    EXPECT_THAT(saved_once_ended(desktop), ContainsRegex("m_name: ['\"]?42['\"]?,"));
}

// Greek has a semicolon in the place of Q.
INSTANTIATE_TEST_SUITE_P(, StudioLayouts,
                         ::testing::Values(KeyboardLayout{"fr", "24", "38", "29", "25"},
                                           KeyboardLayout{"de", "38", "24", "52", "29"},
                                           KeyboardLayout{"ru", "38", "24", "29", "52"},
                                           KeyboardLayout{"gr", "38", "24", "29", "52"}),
                         [](const auto& test) { return test.param.name; });

} // namespace
} // namespace creator::testing
