#include "audio/clip.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>

namespace creator::audio {
namespace {

constexpr std::uintmax_t most_clip_bytes = std::uintmax_t{1} << 30;
constexpr double most_clip_seconds = 2 * 60 * 60;
constexpr int lowest_clip_rate = 1000;
constexpr int highest_clip_rate = 384000;
constexpr int most_clip_channels = 8;
constexpr std::int64_t most_kept_frames = 480000;
constexpr std::int64_t most_ogg_page_frames = 256 * 1024;
constexpr const char* export_again = "export it again as WAV, Ogg, FLAC or MP3";

bool is_mp3(const SF_INFO& info)
{
    return (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
}

bool is_ogg(const SF_INFO& info)
{
    return (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
}

/// An Ogg file's length was read from its end.
bool has_its_end(ClipReader& reader)
{
    std::vector<std::int16_t> last;
    return is_ogg(reader.info()) || (reader.seek(reader.info().frames - 1) && reader.read(1, last) == 1);
}

/// Whether the header describes a clip that can be played.
bool admit_clip(const std::filesystem::path& file, std::uintmax_t bytes, const ClipReader& reader,
                Diagnostics& diagnostics)
{
    constexpr std::uintmax_t least_wav_header = 44;
    const auto refuse = [&](std::string cause, std::string remedy) {
        diagnostics.error({file.string()}, std::move(cause), std::move(remedy));
        return false;
    };
    const SF_INFO& info = reader.info();
    if (!reader.is_open()) {
        return refuse(bytes == 0 ? "the file is empty" : "the file is damaged, or holds no sound of a known format",
                      export_again);
    }
    if (info.samplerate < lowest_clip_rate || info.samplerate > highest_clip_rate) {
        return refuse(fmt::format("the clip has {} samples a second", info.samplerate),
                      fmt::format("resample it to between {} and {}", lowest_clip_rate, highest_clip_rate));
    }
    if (info.channels > most_clip_channels) {
        return refuse(fmt::format("the clip has {} channels, and may have {}", info.channels, most_clip_channels),
                      "export it as mono or stereo");
    }
    if (const std::uint64_t stated = reader.stated_bytes(); stated != 0 && stated + least_wav_header > bytes) {
        return refuse(fmt::format("the clip is cut short: it should have {} bytes of sound, and the whole file has {}",
                                  stated, bytes),
                      export_again);
    }
    if (info.frames == SF_COUNT_MAX) {
        return refuse("the clip does not say how long it is, as happens when its end is missing", export_again);
    }
    if (const double seconds = static_cast<double>(info.frames) / info.samplerate; seconds > most_clip_seconds) {
        return refuse(fmt::format("the clip is {:.0f} minutes long, and may be {:.0f}", std::ceil(seconds / 60),
                                  most_clip_seconds / 60),
                      "split it, or loop a part");
    }
    return true;
}

std::int64_t count_frames(const std::filesystem::path& file)
{
    ClipReader reader(file);
    std::vector<std::int16_t> samples;
    std::int64_t frames = 0;
    while (const std::int64_t more = reader.read(most_kept_frames, samples)) {
        frames += more;
        samples.clear();
    }
    return frames;
}

std::shared_ptr<const Clip> decode_clip(const std::filesystem::path& file, bool reads_all, Diagnostics& diagnostics)
{
    std::error_code unreadable;
    const std::uintmax_t bytes = std::filesystem::file_size(file, unreadable);
    if (unreadable || !std::ifstream(file)) {
        diagnostics.error({file.string()}, "cannot read the file" + (unreadable ? ": " + unreadable.message() : ""),
                          "check its path and its permissions");
        return nullptr;
    }
    if (bytes > most_clip_bytes) {
        diagnostics.error({file.string()},
                          fmt::format("the clip has {} MiB, and may have {}", bytes >> 20, most_clip_bytes >> 20),
                          "export it as Ogg, or split it");
        return nullptr;
    }
    ClipReader reader(file);
    if (!admit_clip(file, bytes, reader, diagnostics)) {
        return nullptr;
    }
    Clip clip{file, reader.info().samplerate, reader.channels(), reader.info().frames};
    std::int64_t found = clip.frames;
    if (clip.frames <= most_kept_frames) {
        clip.samples.reserve(clip.frames * clip.channels);
        found = reader.read(clip.frames, clip.samples);
    } else if (reads_all || !has_its_end(reader)) {
        found = count_frames(file);
    }
    if (found == 0) {
        diagnostics.error({file.string()}, "the clip has no samples", export_again);
        return nullptr;
    }
    if (found < clip.frames && !is_mp3(reader.info())) {
        diagnostics.add(damage_of(clip, found));
        return nullptr;
    }
    // An MP3's length may be an estimate.
    if (found < clip.frames - (clip.rate / 4)) {
        Diagnostic early_end = damage_of(clip, found);
        early_end.severity = Severity::Warning;
        diagnostics.add(std::move(early_end));
    }
    clip.frames = found;
    return std::make_shared<const Clip>(std::move(clip));
}

} // namespace

ClipReader::ClipReader(const std::filesystem::path& file) : file_(sf_open(file.string().c_str(), SFM_READ, &info_)) {}

std::uint64_t ClipReader::stated_bytes() const
{
    const int container = info_.format & SF_FORMAT_TYPEMASK;
    SF_CHUNK_INFO chunk{.id = "data", .id_size = 4};
    const SF_CHUNK_ITERATOR* data = container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX
                                        ? sf_get_chunk_iterator(file_.get(), &chunk)
                                        : nullptr;
    // Programs that write to a pipe give the greatest number for "until the end".
    const bool says = data != nullptr && sf_get_chunk_size(data, &chunk) == 0 && chunk.datalen != UINT32_MAX;
    return says ? chunk.datalen : 0;
}

bool ClipReader::seek(std::int64_t frame)
{
    // libsndfile 1.2 lands beside its target in the last page of an Ogg file, so that page is decoded from before it.
    const std::int64_t start =
        is_ogg(info_) ? std::clamp<std::int64_t>(info_.frames - most_ogg_page_frames, 0, frame) : frame;
    std::vector<std::int16_t> skipped;
    return is_open() && sf_seek(file_.get(), start, SEEK_SET) == start && read(frame - start, skipped) == frame - start;
}

std::int64_t ClipReader::read(std::int64_t frames, std::vector<std::int16_t>& samples)
{
    constexpr std::int64_t batch = 4096;
    const int folded = info_.channels / channels();
    decoded_.resize(batch * info_.channels);
    std::int64_t total = 0;
    while (is_open() && total < frames) {
        const std::int64_t got = sf_readf_float(file_.get(), decoded_.data(), std::min(batch, frames - total));
        if (got <= 0) {
            break;
        }
        total += got;
        for (const float *next = decoded_.data(), *end = next + (got * info_.channels); next != end; next += folded) {
            samples.push_back(to_sample(std::accumulate(next, next + folded, 0.0F) / static_cast<float>(folded)));
        }
    }
    return total;
}

std::shared_ptr<const Clip> read_clip(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    return decode_clip(file, false, diagnostics);
}

DataNode check_clip(const std::filesystem::path& file, Diagnostics& diagnostics)
{
    DataNode facts = DataNode::map();
    if (const std::shared_ptr<const Clip> clip = decode_clip(file, true, diagnostics)) {
        facts.entry("seconds").set(static_cast<float>(clip->seconds()));
        facts.entry("rate").set(clip->rate);
        facts.entry("channels").set(clip->channels);
        facts.entry("streamed").set(clip->is_streamed());
    }
    return facts;
}

Diagnostic damage_of(const Clip& clip, std::int64_t frame)
{
    return {Severity::Error,
            {clip.file.string()},
            fmt::format("the clip is damaged or cut short: only {:.2f} of its {:.2f} seconds can be read",
                        static_cast<double>(frame) / clip.rate, clip.seconds()),
            export_again};
}

std::int16_t to_sample(float level)
{
    constexpr float full = 32768;
    return static_cast<std::int16_t>(std::isnan(level) ? 0 : std::lrint(std::clamp(level * full, -full, full - 1)));
}

} // namespace creator::audio
