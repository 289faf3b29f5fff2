#pragma once

#include "support/files.hpp"
#include "support/recording_log.hpp"
#include "waves.hpp"

#include <creator/project.hpp>
#include <creator/sound.hpp>
#include <creator/visuals.hpp>

#include <gmock/gmock.h>

#include <cstdlib>
#include <utility>

namespace creator::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A tone of `tone`'s usual peak on the bus Effects, and on the bus Music.
inline constexpr double effect_strength = 0.25 * 0.70795;
inline constexpr double music_strength = 0.25 * 0.56234;

/// OpenAL's only device in this process writes to this file. While its folder is missing, there is no device.
inline const std::filesystem::path& device_file()
{
    static const TempFolder folder;
    static const std::filesystem::path file = [] {
        std::filesystem::path path = folder.path() / "device/out.wav";
        const std::string settings = "[general]\nsample-type=int16\ndither=false\n[wave]\nfile=" + path.string() + "\n";
        setenv("ALSOFT_CONF", folder.write("alsoft.conf", settings).c_str(), 1);
        setenv("ALSOFT_DRIVERS", "wave", 1);
        return path;
    }();
    return file;
}

/// A world with sound, in the project of a folder.
struct Hall {
    explicit Hall(const TempFolder& folder, bool listens = true) : world({.log = log})
    {
        device_file();
        Diagnostics problems;
        register_visuals(world);
        attach_project(world, Project::open(folder.path(), problems, {audio_module()}));
        if (listens) {
            receive_sound(world, [this](std::span<const std::int16_t> samples) {
                heard.samples.insert(heard.samples.end(), samples.begin(), samples.end());
                return true;
            });
        }
    }

    SoundSource& source(const std::string& clip, bool loops = true)
    {
        SoundSource& made = *world.add<SoundSource>(world.create("Speaker"));
        made.clip = clip;
        made.loop = loops;
        return made;
    }

    SoundSource& placed(const std::string& clip, Vec3 place)
    {
        SoundSource& made = source(clip);
        made.spatial = true;
        world.set_world_position(made.entity(), place);
        made.play();
        return made;
    }

    /// What is heard in that time.
    Heard play(double seconds, double step = 0.05)
    {
        for (long frame = std::lround(seconds / step); frame > 0; --frame) {
            world.step(step);
        }
        return std::exchange(heard, {});
    }

    /// What is heard once changes have glided.
    Heard settled() { return play(0.15).between(0.05, 0.15); }

    [[nodiscard]] std::vector<std::string> reports() const { return std::exchange(log->reports, {}); }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    Heard heard;
    World world;
};

/// Has the tones A, B and C, of 400, 700 and 1000 Hz and half a second, and Long: twelve seconds, the first six at
/// 400 Hz and the rest at 700.
inline const TempFolder& tones()
{
    static const TempFolder folder;
    if (!exists(folder.path() / "A.wav")) {
        write_wave(folder.path() / "A.wav", {0.5, tone(400)});
        write_wave(folder.path() / "B.wav", {0.5, tone(700)});
        write_wave(folder.path() / "C.wav", {0.5, tone(1000), 2});
        write_wave(folder.path() / "Long.wav",
                   {12, [](double time, int) { return tone(time < 6 ? 400 : 700)(time, 0); }});
    }
    return folder;
}

/// Fails a test that leaves a diagnostic unread.
class HallTest : public ::testing::Test, public Hall {
protected:
    HallTest() : Hall(tones()) {}
    void TearDown() override { EXPECT_THAT(reports(), IsEmpty()); }
};

} // namespace creator::testing
