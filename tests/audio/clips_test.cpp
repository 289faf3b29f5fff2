#include "hall.hpp"

#include <creator/check.hpp>

#include <random>

namespace creator::testing {
namespace {

constexpr std::array<std::pair<const char*, int>, 4> clip_formats{{{"wav", SF_FORMAT_WAV | SF_FORMAT_FLOAT},
                                                                   {"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                                                   {"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24},
                                                                   {"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}}};

std::string problems_of(const std::filesystem::path& file)
{
    Diagnostics diagnostics;
    static_cast<void>(check_file(file, diagnostics, {audio_module()}));
    return printed(diagnostics);
}

std::string with_number(std::string bytes, std::size_t place, std::uint32_t number)
{
    for (std::size_t i = 0; i < 4; ++i) {
        bytes[place + i] = static_cast<char>(number >> (8 * i));
    }
    return bytes;
}

TEST(Clips, OfEachFormatKeepTheirPitchAndSidesWhetherKeptOrStreamed)
{
    const auto sides = [](double time, int channel) { return tone(channel == 0 ? 400 : 700)(time, 0); };
    for (const auto& [extension, format] : clip_formats) {
        SCOPED_TRACE(extension);
        const TempFolder folder;
        write_wave(folder.path() / (std::string("짧은.") + extension), {0.5, sides, 2, 22050, format});
        write_wave(folder.path() / (std::string("Long.") + extension), {11, tone(1000), 1, 44100, format});
        Hall hall(folder);
        play_sound(hall.world, "짧은");
        SoundSource& speaker = hall.source("Long");
        speaker.play();
        speaker.seek(10.8);
        const Heard heard = hall.play(0.4).between(0.1, 0.2);
        EXPECT_NEAR(heard.strength(400, 0), effect_strength, 0.015);
        EXPECT_NEAR(heard.strength(400, 1), 0, 0.015);
        EXPECT_NEAR(heard.strength(700, 1), effect_strength, 0.015);
        EXPECT_NEAR(heard.strength(1000), effect_strength, 0.015);
        EXPECT_NEAR(hall.settled().strength(1000), effect_strength, 0.015);
        EXPECT_NEAR(sound_length(hall.world, "Long"), 11, 0.001);
        EXPECT_THAT(hall.reports(), IsEmpty());
    }
}

TEST(Clips, WithMoreChannelsAreMixedDown)
{
    const TempFolder folder;
    write_wave(folder.path() / "Surround.wav",
               {0.5, [](double time, int channel) { return channel == 2 ? tone(400)(time, 0) : 0; }, 6});
    Hall hall(folder);
    play_sound(hall.world, "Surround");
    EXPECT_NEAR(hall.settled().strength(400), effect_strength / 6, 0.001);
}

TEST(Clips, ThatAreBrokenOrHugeAreErrorsAtTheirFiles)
{
    constexpr std::size_t rate_place = 24;
    constexpr std::size_t size_place = 40;
    const TempFolder folder;
    const std::string whole = tones().read("A.wav");
    const auto problems = [&](const std::string& bytes) { return problems_of(folder.write("Clip.wav", bytes)); };
    EXPECT_EQ(problems(whole), "");
    EXPECT_EQ(problems(with_number(whole, size_place, UINT32_MAX)), "");
    EXPECT_THAT(problems(""), HasSubstr("Clip.wav: error: the file is empty"));
    EXPECT_THAT(problems("version 1\noid sha256:0\n"), HasSubstr("holds no sound of a known format"));
    EXPECT_THAT(problems(whole.substr(0, 30)), HasSubstr("the file is damaged"));
    EXPECT_THAT(problems(whole.substr(0, 9000)), HasSubstr("cut short"));
    EXPECT_THAT(problems(with_number(whole, size_place, 0).substr(0, 44)), HasSubstr("no samples"));
    EXPECT_THAT(problems(with_number(whole, rate_place, 1)), HasSubstr("1 samples a second"));
    EXPECT_THAT(problems_of(folder.path() / "Absent.ogg"), HasSubstr("cannot read the file"));

    const auto endless = folder.write("Endless.wav", with_number(whole, size_place, UINT32_MAX));
    resize_file(endless, 800'000'000);
    EXPECT_THAT(problems_of(endless), HasSubstr("139 minutes long, and may be 120"));
    resize_file(endless, std::uintmax_t{3} << 30);
    EXPECT_THAT(problems_of(endless), HasSubstr("3072 MiB, and may have 1024"));
}

TEST(Clips, ThatAreMissingOrBrokenAreReportedOnceAndTheRestPlays)
{
    const TempFolder folder;
    folder.write("Good.wav", tones().read("A.wav"));
    write_wave(folder.path() / "Cut.flac", {11, tone(700), 1, 48000, SF_FORMAT_FLAC | SF_FORMAT_PCM_16});
    resize_file(folder.path() / "Cut.flac", file_size(folder.path() / "Cut.flac") / 2);
    Hall hall(folder);
    for (const char* name : {"Cut", "Cut.flac", "Godo", "", "Godo", "Good"}) {
        play_sound(hall.world, name);
    }
    EXPECT_NEAR(hall.settled().strength(400), effect_strength, 0.002);
    EXPECT_THAT(hall.reports(), ElementsAre(HasSubstr("Cut.flac: error: the clip is damaged or cut short"),
                                            AllOf(HasSubstr("warning"), HasSubstr("did you mean 'Good'"))));
}

TEST(Clips, ThatAreSavedAgainPlayOnInTheirNewForm)
{
    const TempFolder folder;
    const auto file = folder.write("Hum.wav", tones().read("A.wav"));
    Hall hall(folder);
    hall.source("Hum").play();
    hall.play(0.1);
    folder.write("Hum.wav", tones().read("B.wav"));
    Diagnostics diagnostics;
    attached_project(hall.world)->refresh({&file, 1}, diagnostics);
    EXPECT_NEAR(hall.settled().strength(700), effect_strength, 0.002);
}

TEST(Clips, AStreamWhoseFileGoesIsReportedOnceAndKeepsItsTime)
{
    const TempFolder folder;
    const auto file = folder.write("Song.wav", tones().read("Long.wav"));
    Hall hall(folder);
    play_music(hall.world, "Song");
    remove(file);
    EXPECT_EQ(hall.play(1).peak(), 0);
    EXPECT_NEAR(music_time(hall.world), 1, 1e-6);
    EXPECT_THAT(hall.reports(), ElementsAre(HasSubstr("Song.wav: error:")));
}

TEST(Clips, WithRandomDamagePlayOrAreRefused)
{
    std::mt19937 random(17);
    // libsndfile leaks when it refuses an Ogg file, and its MP3 decoder writes to standard error.
    for (const auto& [extension, format] : {clip_formats[0], clip_formats[2]}) {
        const TempFolder folder;
        const std::string name = std::string("Clip.") + extension;
        write_wave(folder.path() / name, {0.05, tone(400), 2, 48000, format});
        const std::string whole = folder.read(name);
        for (int round = 0; round < 20; ++round) {
            std::string damaged = whole;
            damaged[random() % 100] = static_cast<char>(random());
            damaged[random() % damaged.size()] = static_cast<char>(random());
            folder.write(name, damaged);
            Hall hall(folder);
            play_sound(hall.world, "Clip");
            hall.play(0.05);
            EXPECT_NE(sound_length(hall.world, "Clip") > 0, hall.world.error_count() > 0) << name << ' ' << round;
        }
    }
}

TEST(SoundRecords, ReadCreatorEnginesKeys)
{
    const TempFolder folder;
    folder.write("Sounds/Hum.wav", tones().read("A.wav"));
    folder.write("Fan.prefab", R"(PrefabNode:
  - m_components:
      - {SoundComponent: 0, clipKey: Hum, bus: 3, volume: 0.5, pitch: 2, priority: 9, loop: true, playOnStart: true,
         spatial: true, spatialBlend: 0, rolloff: 2, minDistance: 3, maxDistance: 4, velocity: {x: 0, y: 5, z: 0},
         localRolloffCurve: [{distance: 6, gain: 0.25}]}
      - {SoundComponent: 0, clipKey: Hmu, bus: UI, playOnStart: true, localRolloffCurve: ~}
)");
    Hall hall(folder);
    const SoundSource& fan = *hall.world.get<SoundSource>(hall.world.instantiate(hall.world.load_prefab("Fan")));
    EXPECT_NEAR(hall.settled().strength(800), effect_strength / 2, 0.002);
    EXPECT_EQ(std::tuple(fan.bus, fan.priority, fan.rolloff, fan.min_distance, fan.max_distance, fan.velocity.y,
                         fan.curve.at(0).gain),
              std::tuple(SoundBus::Monster, 9, Rolloff::Curve, 3.0F, 4.0F, 5.0F, 0.25F));
    EXPECT_THAT(hall.reports(), ElementsAre(AllOf(HasSubstr("Fan.prefab:6:"), HasSubstr("warning"))));
}

} // namespace
} // namespace creator::testing
