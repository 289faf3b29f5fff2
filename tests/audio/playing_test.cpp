#include "hall.hpp"

#include <chrono>
#include <thread>

namespace creator::testing {
namespace {

using Playing = HallTest;

TEST_F(Playing, AClipStartsWithItsFrameAndLastsItsLength)
{
    SoundSource& speaker = source("A", false);
    EXPECT_EQ(play(0.5, 1.0 / 60).peak(), 0);
    speaker.play();
    const Heard first = play(29.0 / 60, 1.0 / 60);
    EXPECT_EQ(first.samples.size(), 29 * 1600);
    EXPECT_NEAR(first.between(0.005, 0.105).strength(400, 0), effect_strength, 0.002);
    EXPECT_NEAR(first.between(0.38, 0.48).strength(400, 1), effect_strength, 0.002);
    EXPECT_TRUE(speaker.is_playing());
    play(1.0 / 60, 1.0 / 60);
    EXPECT_FALSE(speaker.is_playing());
    EXPECT_EQ(play(0.5).between(0.005, 0.5).peak(), 0);
}

TEST_F(Playing, ALoopHasNoSeamAndFollowsItsSource)
{
    SoundSource& speaker = source("A");
    speaker.play();
    EXPECT_NEAR(play(1.6).between(0.1, 1.6).strength(400), effect_strength, 0.001);
    speaker.volume = 0.5F;
    speaker.pitch = 2;
    EXPECT_NEAR(settled().strength(800), effect_strength / 2, 0.002);
    EXPECT_NEAR(speaker.time(), 0.4, 1e-5);
    speaker.loop = false;
    EXPECT_EQ(settled().between(0.01, 0.1).peak(), 0);
    EXPECT_FALSE(speaker.is_playing());
}

TEST_F(Playing, TheTimeScaleChangesNothing)
{
    world.set_time_scale(0);
    SoundSource& speaker = source("A");
    speaker.play();
    EXPECT_NEAR(settled().strength(400), effect_strength, 0.002);
    EXPECT_NEAR(speaker.time(), 0.15, 1e-6);
}

TEST_F(Playing, StoppingGlidesToSilence)
{
    SoundSource& speaker = source("A");
    speaker.play();
    speaker.play_one_shot("B");
    play(0.1);
    speaker.stop();
    const Heard after = play(0.1);
    EXPECT_GT(after.between(0.002, 0.004).peak(), 500);
    EXPECT_EQ(after.between(0.01, 0.1).peak(), 0);
}

TEST_F(Playing, BusesHaveTheirOwnVolumesAndPauses)
{
    SoundSource& effect = source("A");
    effect.play();
    play_music(world, "B");
    SoundMix& mix = SoundMix::of(world);
    mix.master_volume = 0.5F;
    mix[SoundBus::Music].volume = 0.5F;
    Heard both = settled();
    EXPECT_NEAR(both.strength(400), effect_strength / 2, 0.002);
    EXPECT_NEAR(both.strength(700), music_strength / 4, 0.002);

    mix[SoundBus::Effects].is_paused = true;
    both = settled();
    EXPECT_NEAR(both.strength(400), 0, 0.001);
    EXPECT_NEAR(both.strength(700), music_strength / 4, 0.002);
    EXPECT_NEAR(effect.time(), 0.15, 1e-6);

    mix[SoundBus::Effects].is_paused = false;
    stop_sounds(world, SoundBus::Music);
    both = settled();
    EXPECT_NEAR(both.strength(400), effect_strength / 2, 0.002);
    EXPECT_NEAR(both.strength(700), 0, 0.001);
}

TEST_F(Playing, AOneShotOutlivesItsEntityAndItsSceneButALoopDoesNot)
{
    SoundSource& speaker = placed("A", {3, 0, 0});
    speaker.play_one_shot("B");
    world.destroy(speaker.entity());
    play(0.05);
    world.open_scene(nullptr);
    const Heard after = settled();
    EXPECT_NEAR(after.strength(400, 1), 0, 0.001);
    EXPECT_GT(after.strength(700, 1), 0.02);
    EXPECT_GT(after.strength(700, 1), 3 * after.strength(700, 0));
}

TEST_F(Playing, EightEqualOneShotsOverlap)
{
    for (int i = 0; i < 20; ++i) {
        play_sound(world, i % 2 == 0 ? "A" : "A.wav", {.volume = 0.1F});
    }
    EXPECT_NEAR(settled().strength(400), 0.8 * effect_strength, 0.002);
}

TEST_F(Playing, PlayOnStartWaitsForStartAndComesAgainWithEnabling)
{
    SoundSource& speaker = source("A");
    speaker.play_on_start = true;
    EXPECT_FALSE(speaker.is_playing());
    play(0.1);
    EXPECT_NEAR(speaker.time(), 0.1, 1e-6);
    world.set_enabled(speaker.entity(), false);
    EXPECT_FALSE(speaker.is_playing());
    speaker.play();
    EXPECT_EQ(settled().peak(), 0);
    EXPECT_THAT(reports(), ElementsAre(HasSubstr("'Speaker' is disabled")));
    world.set_enabled(speaker.entity(), true);
    EXPECT_TRUE(speaker.is_playing());
}

TEST_F(Playing, LongClipsAreStreamedAndLoopPauseAndSeekAlike)
{
    SoundSource& speaker = source("Long");
    speaker.play();
    speaker.seek(5.5);
    const Heard all = play(7, 3.5);
    EXPECT_NEAR(all.between(0.1, 0.5).strength(400), effect_strength, 0.001);
    EXPECT_NEAR(all.between(0.5, 6.5).strength(700), effect_strength, 0.001);
    EXPECT_NEAR(all.between(6.5, 7).strength(400), effect_strength, 0.001);
    speaker.set_paused(true);
    EXPECT_EQ(settled().peak(), 0);
    EXPECT_TRUE(speaker.is_paused());
    EXPECT_NEAR(speaker.time(), 0.5, 1e-6);
    speaker.seek(11.7);
    speaker.set_paused(false);
    EXPECT_NEAR(settled().strength(700), effect_strength, 0.002);
    speaker.loop = false;
    EXPECT_EQ(play(0.5).between(0.16, 0.5).peak(), 0);
}

TEST_F(Playing, MusicFadesAcrossAndIsNotRestarted)
{
    play_music(world, "Long");
    play(0.2);
    world.open_scene(nullptr);
    play_music(world, "Long");
    EXPECT_NEAR(music_time(world), 0.2, 1e-6);
    play_music(world, "C", {.fade_seconds = 1});
    EXPECT_EQ(playing_music(world), "C");
    const Heard all = play(1.2, 0.01);
    EXPECT_NEAR(all.between(0.45, 0.55).strength(400), music_strength * 0.707, 0.004);
    EXPECT_NEAR(all.between(0.45, 0.55).strength(1000), music_strength * 0.707, 0.004);
    EXPECT_NEAR(all.between(1.1, 1.2).strength(400), 0, 0.001);
    EXPECT_NEAR(all.between(1.1, 1.2).strength(1000), music_strength, 0.002);
    stop_music(world);
    EXPECT_EQ(playing_music(world), "");
    EXPECT_EQ(settled().peak(), 0);
}

TEST_F(Playing, NumbersOutOfRangeDoNoHarm)
{
    SoundSource& speaker = placed("A", {3e38F, 0, 0});
    play_sound(world, "B", {.spatial = true}, {NAN, 0, INFINITY});
    speaker.volume = speaker.pitch = speaker.spatial_blend = speaker.min_distance = speaker.max_distance = NAN;
    speaker.velocity = Vec3(NAN);
    speaker.bus = static_cast<SoundBus>(200);
    speaker.seek(NAN);
    play_sound(world, "B", {.volume = -1, .pitch = -1});
    play_music(world, "C", {.fade_seconds = NAN});
    EXPECT_NEAR(settled().strength(1000), music_strength, 0.002);
    EXPECT_NEAR(speaker.time(), 0.15, 1e-6);
}

TEST_F(Playing, ManyLoudSoundsAreLimitedAndNotClipped)
{
    for (int i = 0; i < 8; ++i) {
        play_sound(world, "A", {.volume = 2});
    }
    const Heard loud = settled();
    EXPECT_GT(loud.strength(400), 0.5);
    EXPECT_LT(loud.strength(1200), 0.02);
}

TEST(Voices, GoByPriorityThenLoudnessAndComeBack)
{
    const TempFolder folder;
    std::filesystem::copy(tones().path(), folder.path());
    folder.write("project.settings", "audio: {voices: 2, effectVoices: 1}");
    Hall hall(folder);
    SoundSource& quiet = hall.source("A");
    SoundSource& loud = hall.source("B");
    SoundSource& third = hall.source("C");
    quiet.volume = 0.5F;
    third.bus = SoundBus::Player;
    third.priority = 200;
    const auto audible = [&] {
        const Heard heard = hall.settled();
        return std::string(heard.strength(400) > 0.01 ? "A" : "") + (heard.strength(700) > 0.01 ? "B" : "") +
               (heard.strength(1000) > 0.01 ? "C" : "");
    };
    loud.play();
    quiet.play();
    third.play();
    EXPECT_EQ(audible(), "BC");
    quiet.priority = 0;
    EXPECT_EQ(audible(), "AC");
    quiet.bus = SoundBus::UI;
    EXPECT_EQ(audible(), "AB");
    EXPECT_TRUE(third.is_playing());
    quiet.stop();
    EXPECT_EQ(audible(), "BC");
}

TEST(Listening, ChangesNothingInTheWorldAndHearsTheSameEachTime)
{
    const auto run = [](bool listens) {
        Hall hall(tones(), listens);
        SoundSource& speaker = hall.placed("Long", {1, 2, 3});
        speaker.velocity = {0, 0, 20};
        speaker.play_one_shot("C");
        Heard heard = hall.play(0.3, 1.0 / 60);
        return std::tuple(std::move(heard.samples), speaker.time(), hall.world.hash());
    };
    const auto first = run(true);
    const auto unheard = run(false);
    EXPECT_TRUE(first == run(true));
    EXPECT_EQ(std::get<1>(first), std::get<1>(unheard));
    EXPECT_EQ(std::get<2>(first), std::get<2>(unheard));
}

TEST(Device, ThatIsMissingGetsOneNoteAndOnlyFromAGameWithClips)
{
    std::filesystem::remove_all(device_file().parent_path());
    const TempFolder empty;
    Hall mute(empty, false);
    use_sound_device(mute.world);
    mute.play(0.2);
    EXPECT_THAT(mute.reports(), IsEmpty());

    Hall hall(tones(), false);
    use_sound_device(hall.world);
    SoundSource& speaker = hall.source("A");
    speaker.play();
    hall.play(0.2);
    EXPECT_NEAR(speaker.time(), 0.2, 1e-6);
    EXPECT_THAT(hall.reports(), ElementsAre(HasSubstr("note: there is no sound device")));
}

TEST(Device, PlaysUntilItIsHeldAndThenAgain)
{
#ifdef __has_feature
#if __has_feature(thread_sanitizer)
    GTEST_SKIP() << "the sanitizer cannot see how OpenAL orders its own threads";
#endif
#endif
    create_directories(device_file().parent_path());
    Hall hall(tones(), false);
    use_sound_device(hall.world);
    const auto comes_to = [&](bool sounding) {
        constexpr std::size_t last_bytes = 8192;
        for (int tries = 0; tries < 3000; ++tries) {
            const std::string all = read_file(device_file());
            if (all.size() > 2 * last_bytes &&
                (all.find_first_not_of('\0', all.size() - last_bytes) != std::string::npos) == sounding) {
                return true;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            hall.world.step(0.01);
        }
        return false;
    };
    hall.source("A").play();
    play_music(hall.world, "Long");
    hall.world.step(0.01);
    EXPECT_TRUE(comes_to(true));
    hold_sound_device(hall.world, true);
    EXPECT_TRUE(comes_to(false));
    hold_sound_device(hall.world, false);
    EXPECT_TRUE(comes_to(true));
    EXPECT_THAT(hall.reports(), IsEmpty());
}

} // namespace
} // namespace creator::testing
