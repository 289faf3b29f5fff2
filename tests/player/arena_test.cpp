#if defined(CREATOR_WITH_SCRIPTING) && defined(CREATOR_WITH_IMPORT) && defined(CREATOR_WITH_PHYSICS)

#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::AnyOf;
using ::testing::Each;
using ::testing::EndsWith;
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

/// Runs a command that must succeed without a warning, and gives its output.
std::string output_of(const std::vector<std::string>& arguments)
{
    const Finished run = run_creator(arguments);
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    // A fight may throw a knight on top of something, off the navigation mesh.
    EXPECT_THAT(lines_of(run.err), Each(AnyOf(Not(HasSubstr("warning:")), HasSubstr("off the mesh"))));
    return run.out;
}

std::string play_arena(std::vector<std::string> options)
{
    const TempFolder saves;
    options.insert(options.begin(), {"run", arena().path(), "--headless", "--save-folder", saves.path()});
    return output_of(options);
}

TEST(Arena, IsCheckedAndFormatted)
{
    output_of({"check", arena().path()});
    output_of({"fmt", "--check", arena().path()});
}

TEST(Arena, PassesItsOwnTests)
{
    EXPECT_THAT(output_of({"test", arena().path()}), HasSubstr("ok    ArenaTests.LeftAloneTheHeroWins"));
}

TEST(Arena, ResumesInTheMiddleOfAFight)
{
    const TempFolder files;
    const std::filesystem::path save = files.path() / "fight";
    const std::string story = play_arena({"--scene", "Courtyard", "--frames", "2000"});
    play_arena({"--scene", "Courtyard", "--frames", "400", "--save", save});
    const std::string rest = play_arena({"--resume", save, "--frames", "1600", "--threads", "1"});
    EXPECT_THAT(rest, HasSubstr("the hero chooses"));
    EXPECT_THAT(story, EndsWith(rest));
    play_arena({"--resume", save, "--frames", "60", "--verify-replay"});
}

} // namespace
} // namespace creator::testing

#endif
