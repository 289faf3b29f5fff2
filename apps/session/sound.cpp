#include "session/sound.hpp"

#include <creator/files.hpp>
#include <creator/module.hpp>
#include <creator/sound.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

namespace creator::session {
namespace {

constexpr std::uint32_t wav_frame_bytes = 4;
/// A WAV file counts its bytes in 32 bits.
constexpr std::uint32_t most_wav_hours = 6;
constexpr std::uint32_t most_wav_bytes = most_wav_hours * 3600 * sound_sample_rate * wav_frame_bytes;

bool has_audio(World& world)
{
    return std::ranges::count(installed_modules(world), std::string_view("audio"), &Module::name) != 0;
}

Diagnostic too_long_for_wav(const std::filesystem::path& file)
{
    return {Severity::Error,
            {file.string()},
            fmt::format("--sound writes at most {} hours", most_wav_hours),
            "play fewer or shorter frames"};
}

std::string wav_header(std::uint32_t sound_bytes)
{
    const auto number = [](std::uint32_t value, int size) {
        std::string bytes;
        for (; size > 0; --size, value >>= 8) {
            bytes += static_cast<char>(value & 0xFF);
        }
        return bytes;
    };
    const std::string format = number(1, 2) + number(2, 2) + number(sound_sample_rate, 4) +
                               number(sound_sample_rate * wav_frame_bytes, 4) + number(wav_frame_bytes, 2) +
                               number(16, 2);
    return "RIFF" + number(36 + sound_bytes, 4) + "WAVEfmt " + number(16, 4) + format + "data" + number(sound_bytes, 4);
}

} // namespace

void stay_silent()
{
#ifdef CREATOR_WITH_AUDIO
    forgo_sound_devices();
#endif
}

void make_heard([[maybe_unused]] World& world)
{
#ifdef CREATOR_WITH_AUDIO
    if (has_audio(world)) {
        use_sound_device(world);
    }
#endif
}

std::unique_ptr<SoundFile> SoundFile::open(World& world, const std::filesystem::path& file, double seconds)
{
    if (!has_audio(world)) {
        world.report({Severity::Error,
                      {file.string()},
                      "--sound needs the audio module, which this project or this build leaves out",
                      "keep it in project.settings, and build with CREATOR_AUDIO on"});
        return nullptr;
    }
    if (seconds > most_wav_hours * 3600) {
        world.report(too_long_for_wav(file));
        return nullptr;
    }
    std::unique_ptr<SoundFile> made(new SoundFile(world, file));
    made->spool_.reset(std::tmpfile());
    if (!made->spool_) {
        world.report(write_error(file, {errno, std::generic_category()}));
        return nullptr;
    }
#ifdef CREATOR_WITH_AUDIO
    receive_sound(world, [own = made.get()](std::span<const std::int16_t> samples) { return own->take(samples); });
#endif
    return made;
}

bool SoundFile::take(std::span<const std::int16_t> samples)
{
    if (samples.size_bytes() > most_wav_bytes - bytes_) {
        world_->report(too_long_for_wav(path_));
        return false;
    }
    if (std::fwrite(samples.data(), samples.size_bytes(), 1, spool_.get()) != 1) {
        error_ = {errno, std::generic_category()};
        return false;
    }
    bytes_ += samples.size_bytes();
    return true;
}

std::error_code SoundFile::close()
{
    if (error_) {
        return error_;
    }
    if (std::fseek(spool_.get(), 0, SEEK_SET) != 0) {
        return {errno, std::generic_category()};
    }
    OutputFile file(path_);
    file.write(wav_header(bytes_));
    std::string piece;
    for (std::uint32_t left = bytes_; left > 0; left -= piece.size()) {
        piece.resize(std::min<std::uint32_t>(left, 1 << 16));
        if (std::fread(piece.data(), piece.size(), 1, spool_.get()) != 1) {
            return std::make_error_code(std::errc::io_error);
        }
        file.write(piece);
    }
    return file.commit();
}

} // namespace creator::session
