// Random games, cut at random frames, go on as the unbroken ones do.

#include "fixture.hpp"

#include <creator/trees.hpp>

namespace creator::testing {
namespace {

/// What each frame printed, then its hash. The first is the moment before any.
using Story = std::vector<std::vector<std::string>>;

std::vector<std::string> play_one_frame(const Played& game)
{
    game.log->lines.clear();
    game->step(0.01 + (0.007 * static_cast<double>(game->time().frame % 7)));
    game->print(std::to_string(game->hash()) + ", ticks " + std::to_string(Trees(*game).counters().ticks));
    return game.log->lines;
}

void expect_story(const Played& game, const Story& story, std::uint32_t frames)
{
    for (; frames != 0 && game->time().frame + 1 < story.size(); --frames) {
        const std::vector<std::string> lines = play_one_frame(game);
        ASSERT_EQ(lines, story[game->time().frame]) << "in frame " << game->time().frame;
    }
}

TEST(SnapshotCuts, GoOnExactlyInAnotherWorldAndAfterARewind)
{
    constexpr std::uint32_t frames = 160;
    const std::shared_ptr<Project> project = open_game();
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Random random(seed);
        const Played unbroken(project, seed);
        const Played watched(project, seed);
        fuzz::start_saved_game(*unbroken);
        fuzz::start_saved_game(*watched);
        Story story(1);
        std::vector<std::pair<Snapshot, std::uint64_t>> cuts;
        for (std::uint32_t frame = 0; frame < frames; ++frame) {
            if (frame == 0 || random.below(12) == 0) {
                cuts.emplace_back(random.below(2) == 0 ? watched.take() : watched.save(), watched->hash());
            }
            story.push_back(play_one_frame(unbroken));
            ASSERT_EQ(play_one_frame(watched), story.back()) << "taking a snapshot has changed the game";
        }
        EXPECT_THAT(unbroken.log->reports, ::testing::IsEmpty());

        for (std::size_t left = cuts.size(); left != 0; --left) {
            std::swap(cuts[random.below(static_cast<std::uint32_t>(left))], cuts[left - 1]);
            const auto& [snapshot, hash] = cuts[left - 1];
            SCOPED_TRACE("cut after frame " + std::to_string(snapshot.info().frame));
            const Played other(project, 99);
            const Played& game = left % 2 == 0 ? watched : other;
            game.log->lines.clear();
            ASSERT_EQ(game.restore(snapshot), "");
            ASSERT_THAT(game.log->lines, ::testing::IsEmpty()) << "a hook has run";
            ASSERT_EQ(game->hash(), hash);
            ASSERT_NO_FATAL_FAILURE(expect_story(game, story, 25));
        }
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
