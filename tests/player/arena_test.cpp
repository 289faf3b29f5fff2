#if defined(CREATOR_WITH_SCRIPTING) && defined(CREATOR_WITH_IMPORT)

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

/// A copy, so that caches stay out of the checkout. The tests share it to compile its scripts once.
const TempFolder& arena()
{
    static const TempFolder folder;
    if (std::filesystem::is_empty(folder.path())) {
        std::filesystem::copy(source_folder() / "examples/arena", folder.path(),
                              std::filesystem::copy_options::recursive);
    }
    return folder;
}

std::string play_arena(std::vector<std::string> options)
{
    options.insert(options.begin(), {"run", arena().path(), "--headless", "--frames", "3600"});
    const Finished run = run_creator(options);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.err, Not(HasSubstr("warning:")));
    return run.out;
}

TEST(Arena, PassesTheCheck)
{
    const Finished check = run_creator({"check", arena().path()});
    EXPECT_EQ(check.status, 0);
    EXPECT_THAT(check.err, Not(HasSubstr("warning:")));
}

TEST(Arena, PlaysItselfThroughBothScenesTheSameWayEachTime)
{
    const std::string story = play_arena({});
    EXPECT_THAT(story, ContainsRegex("enters The Courtyard, with 0 points.*gives chase.*The gate opens.*"
                                     "enters The Keep, with 400 points.*calls for help.*The Warlord falls.*Victory"));
    EXPECT_EQ(play_arena({"--threads", "1"}), story);
}

TEST(Arena, APlayerWhoOnlyWalksLosesAndCanPlayAgain)
{
    const auto input = arena().write("walk.txt", "1 hold W 100\n");
    const std::string story = play_arena({"--scene", "Keep", "--input", input});
    EXPECT_THAT(story, ContainsRegex("The Warlord sees the hero.*Defeat, with 0 points"));

    std::string presses = "1 hold W 100\n";
    for (int frame = 100; frame < 3600; frame += 60) {
        presses += std::to_string(frame) + " tap R\n";
    }
    EXPECT_THAT(play_arena({"--scene", "Keep", "--input", arena().write("again.txt", presses)}),
                ContainsRegex("Defeat.*enters The Courtyard"));
}

TEST(Arena, APlayerCanFellAGuard)
{
    const auto input = arena().write("fight.txt", "1 hold A 85\n90 down Space\n");
    EXPECT_THAT(play_arena({"--input", input}), HasSubstr("Aldo falls, for 100 points."));
}

} // namespace
} // namespace creator::testing

#endif
