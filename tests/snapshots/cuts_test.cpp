#include "cuts.hpp"

namespace creator::testing {
namespace {

TEST(SnapshotCuts, GoOnExactlyInAnotherWorldAndAfterARewind)
{
    const std::shared_ptr<Project> project = open_game();
    for (std::uint64_t seed = 1; seed <= std::uint64_t{6} * test_effort(); ++seed) {
        ASSERT_NO_FATAL_FAILURE(expect_exact_cuts([&](std::uint64_t own) { return Played(project, own); }, seed, 160));
    }
}

TEST(SnapshotCuts, LoadIntoAnotherPlayOfTheGame)
{
    const std::shared_ptr<Project> project = open_game();
    const Played saved(project, 1);
    const Played other(project, 2);
    for (const Played* game : {&saved, &other}) {
        fuzz::start_saved_game(**game);
        game->play(150);
    }
    ASSERT_EQ(other.restore(saved.save()), "");
    for (int frame = 0; frame < 60; ++frame) {
        ASSERT_EQ(play_one_frame(other), play_one_frame(saved));
    }
}

} // namespace
} // namespace creator::testing
