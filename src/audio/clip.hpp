#pragma once

#include <creator/data.hpp>
#include <creator/diagnostics.hpp>

#include <sndfile.h>

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace creator::audio {

/// A sound file that can be played. A frame is one sample of each channel.
struct Clip {
    std::filesystem::path file;
    int rate = 0;
    /// 1 or 2.
    int channels = 0;
    std::int64_t frames = 0;
    /// Empty for a long clip, which is read as it plays.
    std::vector<std::int16_t> samples;

    [[nodiscard]] bool is_streamed() const { return samples.empty(); }
    [[nodiscard]] double seconds() const { return static_cast<double>(frames) / rate; }
};

/// Decodes a file. More than two channels are mixed into one.
class ClipReader {
public:
    explicit ClipReader(const std::filesystem::path& file);

    [[nodiscard]] bool is_open() const { return file_ != nullptr; }
    [[nodiscard]] const SF_INFO& info() const { return info_; }
    [[nodiscard]] int channels() const { return info_.channels == 2 ? 2 : 1; }
    /// The bytes of sound that a WAV file says it has. 0 if it does not say.
    [[nodiscard]] std::uint64_t stated_bytes() const;

    bool seek(std::int64_t frame);
    /// Appends up to this many frames, and gives their number.
    std::int64_t read(std::int64_t frames, std::vector<std::int16_t>& samples);

private:
    struct Close {
        void operator()(SNDFILE* file) const { sf_close(file); }
    };

    SF_INFO info_{};
    std::unique_ptr<SNDFILE, Close> file_;
    std::vector<float> decoded_;
};

/// Null after an error. Of a long clip, only the header and the end are read.
[[nodiscard]] std::shared_ptr<const Clip> read_clip(const std::filesystem::path& file, Diagnostics& diagnostics);
/// Decodes it all, and gives its facts.
DataNode check_clip(const std::filesystem::path& file, Diagnostics& diagnostics);
/// For a file that cannot be decoded from this frame on.
[[nodiscard]] Diagnostic damage_of(const Clip& clip, std::int64_t frame);

[[nodiscard]] std::int16_t to_sample(float level);

} // namespace creator::audio
