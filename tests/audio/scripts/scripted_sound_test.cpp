#include "audio/waves.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

Heard read_heard(const std::filesystem::path& path)
{
    SF_INFO info{};
    SNDFILE* file = sf_open(path.c_str(), SFM_READ, &info);
    EXPECT_EQ(std::tuple(info.samplerate, info.channels, info.format),
              std::tuple(48000, 2, SF_FORMAT_WAV | SF_FORMAT_PCM_16));
    Heard heard{std::vector<std::int16_t>(2 * info.frames)};
    sf_readf_short(file, heard.samples.data(), info.frames);
    sf_close(file);
    return heard;
}

TEST(SoundScripts, AreHeardInTheFileOfARun)
{
    const TempFolder folder;
    const TempFolder out;
    write_wave(folder.path() / "Low.wav", {0.5, tone(400)});
    write_wave(folder.path() / "High.ogg", {0.5, tone(700), 2, 44100, SF_FORMAT_OGG | SF_FORMAT_VORBIS});
    folder.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - m_components: [{SoundComponent: 0}, {SoundComponent: 0, clipKey: Low}, {ScriptComponent: 0, m_scriptType: Band}]
)");
    folder.write("Band.cs", R"(using CreatorEngine;
public class Band : Behaviour {
    public override void Update(float dt) => Sound.Play("Lwo");
    public override async void Start() {
        List<SoundSource> both = GetComponents<SoundSource>();
        SoundSource second = both[1];
        (second.Bus, second.Volume, second.Loop, second.Rolloff) = (SoundBus.Player, 0.5f, true, Rolloff.Linear);
        second.Play();
        second.Time = 0.125f;
        await Scope.Delay(0.5f);
        Log($"{both[0].IsPlaying} {second.IsPlaying} {second.Clip} {second.Time:F3} {second.Bus} {Sound.LengthOf("High"):F2}");
        second.Pause();
        Sound.Listener = Entity;
        Sound.PlayAt("High", new(-1, 0, 0));
        await Scope.Delay(0.5f);
        Sound.SetVolume(SoundBus.Music, 0.5f);
        Sound.MasterVolume = 0.5f;
        Sound.PlayMusic("Low");
        Scope.Tween(0, 1, 1, value => second.Volume = value);
        await Scope.Delay(0.25f);
        Log($"{second.IsPaused} {Sound.Music} {Sound.MusicTime:F2} {Sound.GetVolume(SoundBus.Music)} {Sound.Listener == Entity}");
        Application.Quit();
    }
})");
    const Finished played = run_creator({"run", folder.path(), "--headless", "--sound", out.path() / "heard.wav",
                                         "--report", out.path() / "report.json"});
    EXPECT_THAT(played.err, ContainsRegex("Band.cs:3:[0-9]+: warning: there is no sound named 'Lwo'"));
    EXPECT_THAT(played.err, HasSubstr("0 errors, 1 warning"));
    EXPECT_THAT(lines_of(played.out),
                ::testing::ElementsAre("False True Low 0.125 Player 0.50", "True Low 0.25 0.5 True"));
    EXPECT_THAT(out.read("report.json"), HasSubstr("\"started\": 3"));

    const Heard heard = read_heard(out.path() / "heard.wav");
    ASSERT_EQ(heard.samples.size(), 76 * 1600);
    EXPECT_NEAR(heard.between(0.1, 0.4).strength(400), 0.25 * 0.708 * 0.5, 0.002);
    EXPECT_NEAR(heard.between(0.6, 0.9).strength(400), 0, 0.002);
    EXPECT_GT(heard.between(0.6, 0.9).strength(700, 0), 3 * heard.between(0.6, 0.9).strength(700, 1));
    EXPECT_NEAR(heard.between(1.1, 1.2).strength(400), 0.25 * 0.562 * 0.25, 0.002);
}

TEST(SoundScripts, GoOnWithTheirTweensInAResumedRun)
{
    const TempFolder folder;
    const TempFolder out;
    write_wave(folder.path() / "Low.wav", {0.5, tone(400)});
    folder.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - m_components: [{SoundComponent: 0, clipKey: Low, loop: true, playOnStart: true}, {ScriptComponent: 0, m_scriptType: Fader}]
)");
    folder.write("Fader.cs", R"(using CreatorEngine;
public class Fader : Behaviour {
    Tween? slide;
    Color tint;
    public override async void Start() {
        SoundSource source = GetComponent<SoundSource>()!;
        slide = Scope.MoveTo(Transform, new(4, 0, 0), 0.4f, Ease.OutBounce).Repeat(Tween.Forever, backAndForth: true);
        Scope.Tween(Color.Red, Color.Blue, 2, value => tint = value, unscaled: true);
        await Scope.Tween(1, 0.5f, 0.75f, value => source.Volume = value);
        slide.Stop();
        Log($"{FrameCount} {source.Volume} {source.Time:F2} {tint.B:F3} {Transform.LocalPosition.X:F2}");
    }
})");
    const auto run = [&](const char* frames, const char* option, const std::string& file) {
        const Finished done = run_creator({"run", folder.path(), "--headless", "--frames", frames, option, file,
                                           "--sound", out.path() / "heard.wav"});
        EXPECT_THAT(done.err, HasSubstr("0 errors, 0 warnings"));
        return done.out;
    };
    const std::string unbroken = run("60", "--save", out.path() / "slot");
    EXPECT_EQ(unbroken, "46 0.5 0.25 0.375 0.47\n");
    EXPECT_EQ(run("20", "--save", out.path() / "slot"), "");
    EXPECT_EQ(run("40", "--resume", out.path() / "slot"), unbroken);
    EXPECT_NEAR(read_heard(out.path() / "heard.wav").between(0.5, 0.6).strength(400), 0.25 * 0.708 * 0.5, 0.002);
}

TEST(SoundCommands, RefuseAFileThatCannotBeMadeAndKeepTheOldOne)
{
    const TempFolder folder;
    const std::string file = folder.write("heard.out", "older");
    const auto run = [&](const std::string& frames, const std::string& sound) {
        const Finished done = run_creator({"run", folder.path(), "--headless", "--frames", frames, "--sound", sound});
        EXPECT_EQ(done.status, 1);
        return done.err;
    };
    EXPECT_THAT(run("1", file + "/below.wav"), HasSubstr("below.wav: error: cannot write"));
    EXPECT_THAT(run("9000000", file), HasSubstr("at most 6 hours"));
    folder.write("project.settings", "modules: {audio: false}");
    EXPECT_THAT(run("1", file), HasSubstr("needs the audio module"));
    EXPECT_EQ(read_file(file), "older");
}

TEST(SoundCommands, CheckFindsABrokenClipThatNothingNames)
{
    const TempFolder folder;
    folder.write("Sounds/Step.ogg", "OggS");
    const Finished done = run_creator({"check", folder.path()});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("Step.ogg: error: the file is damaged"));
}

} // namespace
} // namespace creator::testing
