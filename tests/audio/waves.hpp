#pragma once

// Making clips, and measuring what is heard.

#include <sndfile.h>

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <numbers>
#include <stdexcept>
#include <vector>

namespace creator::testing {

struct Wave {
    double seconds = 1;
    /// The level of a channel at a time.
    std::function<double(double time, int channel)> level;
    int channels = 1;
    int rate = 48000;
    int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
};

inline auto tone(double hertz, double peak = 0.25)
{
    return [=](double time, int /*channel*/) { return peak * std::sin(2 * std::numbers::pi * hertz * time); };
}

inline void write_wave(const std::filesystem::path& path, const Wave& wave)
{
    SF_INFO info{.samplerate = wave.rate, .channels = wave.channels, .format = wave.format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    if (file == nullptr) {
        throw std::runtime_error(sf_strerror(nullptr));
    }
    std::vector<double> levels;
    for (std::int64_t frame = 0, count = std::llround(wave.seconds * wave.rate); frame < count; ++frame) {
        for (int channel = 0; channel < wave.channels; ++channel) {
            levels.push_back(wave.level(static_cast<double>(frame) / wave.rate, channel));
        }
        if (levels.size() >= 4096 || frame + 1 == count) {
            sf_write_double(file, levels.data(), static_cast<sf_count_t>(levels.size()));
            levels.clear();
        }
    }
    sf_close(file);
}

/// Left and right in turn, at 48 kHz.
struct Heard {
    std::vector<std::int16_t> samples;

    [[nodiscard]] Heard between(double from, double to) const
    {
        const auto at = [&](double time) { return samples.begin() + (2 * std::lround(time * 48000)); };
        if (2 * std::lround(to * 48000) > std::ssize(samples)) {
            throw std::out_of_range("less was heard");
        }
        return {{at(from), at(to)}};
    }

    /// The peak of one tone on one side.
    [[nodiscard]] double strength(double hertz, int side = 0) const
    {
        double sine = 0;
        double cosine = 0;
        for (std::size_t i = side; i < samples.size(); i += 2) {
            const double angle = std::numbers::pi * hertz * static_cast<double>(i) / 48000;
            sine += samples[i] * std::sin(angle);
            cosine += samples[i] * std::cos(angle);
        }
        return 4 * std::hypot(sine, cosine) / static_cast<double>(samples.size()) / 32768;
    }

    [[nodiscard]] int peak() const
    {
        int greatest = 0;
        for (const int sample : samples) {
            greatest = std::max(greatest, std::abs(sample));
        }
        return greatest;
    }
};

} // namespace creator::testing
