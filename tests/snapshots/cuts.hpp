#pragma once

#include "fixture.hpp"
#include "fuzz/snapshot_target.hpp"

#include <creator/trees.hpp>

namespace creator::testing {

/// What each frame printed, then its hash. The first is the moment before any.
using Story = std::vector<std::vector<std::string>>;

inline std::vector<std::string> play_one_frame(const Played& game)
{
    game.log->lines.clear();
    game->step(0.01 + (0.007 * static_cast<double>(game->time().frame % 7)));
    game->print(std::to_string(game->hash()) + ", ticks " + std::to_string(Trees(*game).counters().ticks));
    return game.log->lines;
}

inline void expect_story(const Played& game, const Story& story, std::uint32_t frames)
{
    for (; frames != 0 && game->time().frame + 1 < story.size(); --frames) {
        const std::vector<std::string> lines = play_one_frame(game);
        ASSERT_EQ(lines, story[game->time().frame]) << "in frame " << game->time().frame;
    }
}

/// Cuts a random game at random frames. From each cut, in random order, it must go on as the unbroken one did: half of
/// them in a new world, and half in the one that has played on.
inline void expect_exact_cuts(const std::function<Played(std::uint64_t seed)>& make, std::uint64_t seed,
                              std::uint32_t frames)
{
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const Played unbroken = make(seed);
    const Played watched = make(seed);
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
    EXPECT_EQ(unbroken->error_count(), 0U) << ::testing::PrintToString(unbroken.log->reports);

    for (std::size_t left = cuts.size(); left != 0; --left) {
        std::swap(cuts[random.below(static_cast<std::uint32_t>(left))], cuts[left - 1]);
        const auto& [snapshot, hash] = cuts[left - 1];
        SCOPED_TRACE("cut after frame " + std::to_string(snapshot.info().frame));
        const Played other = make(99);
        const Played& game = left % 2 == 0 ? watched : other;
        game.log->lines.clear();
        ASSERT_EQ(game.restore(snapshot), "");
        ASSERT_THAT(game.log->lines, ::testing::IsEmpty()) << "a hook has run";
        ASSERT_EQ(game->hash(), hash);
        ASSERT_NO_FATAL_FAILURE(expect_story(game, story, 25));
    }
}

/// Changes a few bytes of the game's state at a time, under right checksums.
inline void expect_forgeries_to_do_no_harm(const Played& game, Random random, int rounds)
{
    const Snapshot good = game.take();
    int loaded = 0;
    for (int round = 0; round < rounds; ++round) {
        const auto file = fuzz::forge(good, [&](std::string& state) {
            for (std::uint32_t left = 1 + random.below(3); left != 0; --left) {
                constexpr std::array<unsigned char, 6> edges{0, 1, 2, 0x7f, 0x80, 0xff};
                char& byte = state[random.below(static_cast<std::uint32_t>(state.size()))];
                byte = static_cast<char>(random.below(2) == 0 ? edges.at(random.below(edges.size())) : random.next());
            }
        });
        ASSERT_NO_THROW(loaded += fuzz::load_and_play(*game, file) ? 1 : 0) << "round " << round;
        ASSERT_EQ(game.restore(good), "");
    }
    EXPECT_GT(loaded, rounds / 10);
    EXPECT_LT(loaded, rounds * 9 / 10);
}

} // namespace creator::testing
