#include "hall.hpp"

#include <creator/input.hpp>
#include <creator/snapshot.hpp>

namespace creator::testing {
namespace {

/// Goes through the bytes of a file.
std::string carry(Hall& from, Hall& to)
{
    Diagnostics diagnostics;
    if (const std::optional<Snapshot> taken = Snapshot::take(from.world, diagnostics)) {
        Snapshot::from_bytes(taken->to_bytes(), "slot", diagnostics).value().restore(to.world, diagnostics);
    }
    return printed(diagnostics);
}

TEST(SavedSound, GoesOnFromItsPlaceInAnotherWorld)
{
    Hall first(tones());
    SoundSource& loop = first.placed("A", {2, 0, 1});
    SoundSource& paused = first.source("B");
    paused.play();
    play_music(first.world, "Long", {.fade_seconds = 10});
    SoundMix::of(first.world)[SoundBus::Music].volume = 2;
    first.play(5.8, 0.1);
    paused.set_paused(true);
    play_sound(first.world, "C", {.bus = SoundBus::UI, .volume = 0.5F});
    first.play(0.1);

    Hall second(tones());
    second.source("B").play();
    second.play(0.1);
    Input::of(second.world).restore_whole_next();
    ASSERT_EQ(carry(first, second), "");
    const Heard unbroken = first.play(1).between(0.06, 1);
    const Heard resumed = second.play(1).between(0.06, 1);
    EXPECT_GT(resumed.between(0.1, 0.2).strength(700), 0.1);
    EXPECT_GT(resumed.between(0.1, 0.2).strength(1000), 0.04);
    Heard difference = unbroken;
    std::ranges::transform(unbroken.samples, resumed.samples, difference.samples.begin(), std::minus<std::int16_t>());
    EXPECT_LE(difference.peak(), 2);
    EXPECT_EQ(music_time(second.world), music_time(first.world));
    EXPECT_EQ(second.world.get<SoundSource>(loop.entity())->time(), loop.time());
    EXPECT_TRUE(second.world.get<SoundSource>(paused.entity())->is_paused());
}

TEST(SavedSound, GoesOnBetweenTheSameSamplesAtAnyPitchAndRate)
{
    const TempFolder folder;
    write_wave(folder.path() / "Short.wav", {.seconds = 0.3, .level = tone(900), .rate = 22050});
    write_wave(folder.path() / "Streamed.wav", {.seconds = 11, .level = tone(1500), .rate = 44100});
    Hall first(folder);
    first.placed("Short", {2, 0, 1}).pitch = 1.13F;
    play_music(first.world, "Streamed");
    first.play(0.7, 1.0 / 144);
    play_sound(first.world, "Short", {.pitch = 0.87F});
    first.play(0.05, 1.0 / 144);

    Hall second(folder);
    ASSERT_EQ(carry(first, second), "");
    Heard unbroken = first.play(0.5, 1.0 / 144);
    const Heard resumed = second.play(0.5, 1.0 / 144);
    ASSERT_EQ(unbroken.samples.size(), resumed.samples.size());
    EXPECT_GT(resumed.strength(1500), 0.1);
    std::ranges::transform(unbroken.samples, resumed.samples, unbroken.samples.begin(), std::minus<std::int16_t>());
    EXPECT_LE(unbroken.between(0.01, 0.49).peak(), 2);
}

TEST(SavedSound, LeavesThePlayersVolumesAloneWhenAGameIsLoaded)
{
    Hall saved(tones());
    SoundMix::of(saved.world).master_volume = 2;
    SoundMix::of(saved.world)[SoundBus::Music] = {.volume = 3, .is_paused = true};

    Hall playing(tones());
    SoundMix& mix = SoundMix::of(playing.world);
    mix[SoundBus::Music].volume = 0.5F;
    playing.play(0.1);
    ASSERT_EQ(carry(saved, playing), "");
    EXPECT_EQ(mix.master_volume, 1);
    EXPECT_EQ(mix[SoundBus::Music].volume, 0.5F);
    EXPECT_TRUE(mix[SoundBus::Music].is_paused);

    Hall resumed(tones());
    ASSERT_EQ(carry(saved, resumed), "");
    EXPECT_EQ(SoundMix::of(resumed.world).master_volume, 2);
}

TEST(SavedSound, WhoseClipIsGoneIsListed)
{
    Hall first(tones());
    play_music(first.world, "Long");
    play_sound(first.world, "A");
    const TempFolder update;
    update.write("A.wav", tones().read("A.wav"));
    Hall second(update);
    EXPECT_THAT(carry(first, second), AllOf(HasSubstr("warning"), HasSubstr("the clip 'Long' is gone")));
    EXPECT_EQ(playing_music(second.world), "");
    EXPECT_NEAR(second.settled().strength(400), effect_strength, 0.002);
}

TEST(SavedSound, IsNoPartOfTheHash)
{
    Hall loud(tones());
    loud.placed("A", Vec3(0.0F)).volume = 2;
    play_music(loud.world, "B");
    SoundMix::of(loud.world).master_volume = 0.5F;
    loud.play(0.1);

    World mute;
    mute.create("Speaker");
    mute.step(0.05);
    mute.step(0.05);
    EXPECT_EQ(loud.world.hash(), mute.hash());
}

} // namespace
} // namespace creator::testing
