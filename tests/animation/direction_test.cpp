#include "stage.hpp"

#include <algorithm>

namespace creator::testing {
namespace {

using ::testing::ElementsAre;

/// Up to four events at distinct eighths of a clip, the ends included, in order.
std::vector<ClipEvent> eighths(Random& random)
{
    std::vector<ClipEvent> events;
    for (int eighth = 0; eighth <= 8 && events.size() < 4; ++eighth) {
        if (random.below(eighth % 8 == 0 ? 2 : 4) == 0) {
            events.push_back({std::string(1, static_cast<char>('A' + events.size())), static_cast<float>(eighth) / 8});
        }
    }
    return events;
}

AnimatorState rated(std::vector<AnimatorTransition> transitions, float speed = 1)
{
    return {.name = "Play",
            .clip = {0},
            .transitions = std::move(transitions),
            .speed = speed,
            .use_multiplier = true,
            .speed_parameter = "Rate"};
}

TEST(BackwardPlay, MirrorsForwardPlayInEventsExitTimesAndProgress)
{
    int exits = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const bool looping = random.below(2) != 0;
        const std::vector<ClipEvent> events = eighths(random);
        std::vector<ClipEvent> flipped = events;
        std::ranges::for_each(flipped, [](ClipEvent& event) { event.key = 1 - event.key; });
        const AnimatorTransition leave =
            random.below(4) == 0 ? AnimatorTransition{.destination = "Rest"}
                                 : at_exit(static_cast<float>(1 + random.below(looping ? 12 : 4)) / 4, "Rest", 0.3F);
        // The mirror's sign comes from the state's speed, or from the parameter.
        const float speed = random.below(2) != 0 ? 1.0F : -1.0F;
        const auto setup = [&](float own_speed, const std::vector<ClipEvent>& own_events) {
            return machine({layer_of({rated({leave}, own_speed), {"Rest", {1}}})}, {{"Rate"}},
                           {{"", looping, 1.0F, own_events}, {.length = 1.0F}});
        };
        Stage forward(setup(1, events));
        Stage backward(setup(speed, flipped));
        for (int leg = 0; leg < 6; ++leg) {
            const auto rate = static_cast<float>(random.below(5)) - 1;
            forward.animator->set_float("Rate", rate);
            backward.animator->set_float("Rate", -rate * speed);
            if (random.below(3) == 0) {
                const float progress = static_cast<float>(1 + random.below(7)) / 8;
                forward.animator->play("Play", 0, progress);
                backward.animator->play("Play", 0, 1 - progress);
            }
            for (const double step : random_split(random, 0.125 * (1 + random.below(8)))) {
                forward.step(step);
                backward.step(step);
                // A clock that has never moved has no direction to mirror.
                if (rate != 0 && step > 0) {
                    ASSERT_EQ(backward.state(), forward.state()) << "seed " << seed;
                } else if (backward.state() != forward.state()) {
                    leg = 6;
                    break;
                }
                ASSERT_EQ(backward.heard(), forward.heard()) << "seed " << seed;
                if (rate != 0 && step > 0 && forward.state() == "Play") {
                    ASSERT_NEAR(backward.animator->status().progress, 1 - forward.animator->status().progress, 1e-5)
                        << "seed " << seed;
                    ASSERT_EQ(backward.animator->status().loops, forward.animator->status().loops) << "seed " << seed;
                }
            }
        }
        exits += forward.state() == "Rest" ? 1 : 0;
    }
    EXPECT_GT(exits, 40);
}

TEST(BackwardPlay, EventsAreThoseOfTheGroundCoveredForAnySplitAndAnyTurns)
{
    std::size_t fired = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const bool looping = random.below(2) != 0;
        const std::vector<ClipEvent> events = eighths(random);
        Stage stage(machine({layer_of({rated({})})}, {{"Rate"}}, {{"", looping, 1.0F, events}}));
        // The oracle walks the clip an eighth at a time.
        Lines expected;
        int place = -1;
        const auto arrive = [&](int eighth) {
            place = eighth;
            for (const ClipEvent& event : events) {
                if (event.key * 8 == static_cast<float>(eighth)) {
                    expected.push_back(event.method);
                }
            }
        };
        for (int leg = 0; leg < 5; ++leg) {
            const int way = random.below(2) != 0 ? 1 : -1;
            const int start = way > 0 ? 0 : 8;
            const auto length = static_cast<int>(1 + random.below(20));
            if (leg == 0) {
                arrive(start);
            }
            place = looping && place == 8 - start ? start : place;
            for (int walked = 0; walked < length && place != 8 - start; ++walked) {
                arrive(place + way);
                if (looping && place == 8 - start) {
                    arrive(start);
                }
            }
            stage.animator->set_float("Rate", static_cast<float>(way));
            for (const double step : random_split(random, length / 8.0)) {
                stage.step(step);
            }
        }
        fired += expected.size();
        ASSERT_EQ(stage.heard(), expected) << "seed " << seed;
    }
    EXPECT_GT(fired, 1000U);
}

TEST(BackwardPlay, AnExitTimeIsReachedAfterThatMuchPlay)
{
    for (const float rate : {-2.0F, -1.0F, 1.0F}) {
        for (const auto& [looping, exit] : {std::pair(false, 0.25F), {false, 1.0F}, {true, 1.0F}, {true, 2.5F}}) {
            Stage stage(machine({layer_of({rated({at_exit(exit, "Rest")}), {"Rest", {0}}})},
                                {{"Rate", ParameterType::Float, rate}}, {{"", looping, 1.0F}}));
            stage.step(1.0 / 16, static_cast<int>(exit * 16 / std::abs(rate)));
            EXPECT_EQ(stage.state(), "Play") << rate << ' ' << exit;
            stage.step(1.0 / 16);
            EXPECT_EQ(stage.state(), "Rest") << rate << ' ' << exit;
        }
    }
}

AnimatorSetup gaits(std::vector<ClipEvent> slow, std::vector<ClipEvent> fast, float speed = 1)
{
    const BlendTree tree{"S", "", {{{0}, {0, 0}}, {{1}, {1, 0}}}};
    return machine({layer_of({{.name = "Move", .speed = speed, .blend_tree = tree}})}, {{"S"}},
                   {{"", true, 1.0F, std::move(slow)}, {"", true, 1.0F, std::move(fast)}});
}

TEST(BlendTreeEvents, EachPassGivesOneWholeSetHoweverWeightsCrossAndTimeIsSplit)
{
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const auto key = [&](float low) { return random.below(4) == 0 ? 2 * low : low + random.range(0.01F, 0.49F); };
        const bool backward = random.below(2) != 0;
        const AnimatorSetup setup =
            gaits({{"A", key(0)}, {"B", key(0.5F)}}, {{"C", key(0)}, {"D", key(0.5F)}}, backward ? -1 : 1);
        Stage whole(setup);
        Stage split(setup);
        for (double left = 6; left > 0;) {
            const double seconds = std::min(left, (1 + random.below(random.below(3) == 0 ? 40 : 6)) / 16.0);
            left -= seconds;
            const float mix = random.range(-0.2F, 1.2F);
            whole.animator->set_float("S", mix);
            split.animator->set_float("S", mix);
            whole.step(seconds);
            for (const double step : random_split(random, seconds)) {
                split.step(step);
            }
        }
        const Lines heard = whole.heard();
        ASSERT_EQ(split.heard(), heard) << "seed " << seed;
        // An event at the very start of a seventh pass may follow.
        ASSERT_EQ(heard.size() / 2, 6U) << "seed " << seed;
        for (std::size_t pass = 0; pass < 6; ++pass) {
            const std::string set = heard[(2 * pass) + (backward ? 1 : 0)] + heard[(2 * pass) + (backward ? 0 : 1)];
            ASSERT_TRUE(set == "AB" || set == "CD") << "seed " << seed << " gave " << set;
        }
    }
}

TEST(BlendTreeEvents, FootstepsBeginAndEndAtOnceBesideAClipWithoutEvents)
{
    Stage stage(gaits({}, {{"A", 0.2F}, {"B", 0.5F}, {"C", 0.8F}}));
    for (const float mix : {0.0F, 1.0F, 0.0F}) {
        stage.animator->set_float("S", mix);
        stage.step(0.3);
    }
    EXPECT_THAT(stage.heard(), ElementsAre("B"));
}

} // namespace
} // namespace creator::testing
