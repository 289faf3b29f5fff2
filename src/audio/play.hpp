#pragma once

#include "audio/clip.hpp"

#include <creator/sound.hpp>

#include <algorithm>
#include <cmath>

namespace creator::audio {

/// A name that a game has asked for, and its clip. That is null if it cannot be played.
struct NamedClip {
    std::string name;
    std::shared_ptr<const Clip> clip;
};

enum class Role : std::uint8_t {
    /// What `SoundSource::play` started.
    Source,
    OneShot,
    Music,
    /// Music that has been replaced, and fades out.
    FormerMusic,
};

/// How a play reaches the listener in one frame.
struct Hearing {
    /// Gains of the part that is heard as recorded, and of the part that comes from `direction`.
    float flat = 0;
    float placed = 0;
    /// In the listener's space: a unit vector, or zero.
    Vec3 direction{0.0F};
    /// Seconds of the clip for each second.
    float speed = 1;
};

/// A clip that is playing, whether or not anything hears it.
struct Play {
    const NamedClip* named = nullptr;
    Role role = Role::OneShot;
    ComponentRef source;
    SoundStyle style;
    Vec3 place{0.0F};
    double seconds = 0;
    /// How far a mix in memory is ahead of `seconds`, since it plays whole samples at `mixed_speed`.
    double drift = 0;
    bool loops = false;
    bool is_paused = false;
    /// From 0 to 1, and its change in a second.
    float fade = 1;
    float fade_rate = 0;

    // The rest is not saved.

    /// New whenever `seconds` jumps or the clip is another.
    std::uint64_t take = 0;
    /// It leaves the list at the end of the frame.
    bool is_over = false;
    /// Whether it reaches its end in this frame.
    bool is_ending = false;
    Hearing hearing;

    /// The nearest speed that every OpenAL keeps exactly: it steps through a clip in 4096ths of a sample, or finer.
    [[nodiscard]] double mixed_speed() const
    {
        const double unit = sound_sample_rate / (4096.0 * named->clip->rate);
        return std::max(std::round(hearing.speed / unit), 1.0) * unit;
    }
};

} // namespace creator::audio
