#pragma once

// How the commands have a world heard. In a build or a project without the audio module, the functions do nothing.

#include <creator/world.hpp>

#include <cstdio>
#include <filesystem>
#include <memory>

namespace creator::session {

/// For a process that will open no window.
void stay_silent();
/// Plays a world on the sound device.
void make_heard(World& world);

/// What a world would sound like, as a 16-bit stereo WAV file.
class SoundFile {
public:
    /// Starts listening to a run of at least this length. Null, after reporting why, if it cannot.
    [[nodiscard]] static std::unique_ptr<SoundFile> open(World& world, const std::filesystem::path& file,
                                                         double seconds);

    /// Writes the file, after the world has ended.
    [[nodiscard]] std::error_code close();

private:
    struct Close {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };

    SoundFile(World& world, std::filesystem::path file) : world_(&world), path_(std::move(file)) {}

    bool take(std::span<const std::int16_t> samples);

    World* world_;
    std::filesystem::path path_;
    /// The header comes first and holds the length, so the samples wait here.
    std::unique_ptr<std::FILE, Close> spool_;
    std::uint32_t bytes_ = 0;
    std::error_code error_;
};

} // namespace creator::session
