#pragma once

// How loud each play is, where it comes from, and which get a voice.

#include "audio/play.hpp"

namespace creator::audio {

inline constexpr float greatest_volume = 4;

struct Listener {
    Vec3 place{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

struct VoiceLimits {
    std::int32_t all = 64;
    /// Of the bus Effects.
    std::int32_t effects = 12;
};

/// A number in its range; `usual` for NaN.
[[nodiscard]] float within(float value, float least, float greatest, float usual);
/// A value that names no bus counts as Effects.
[[nodiscard]] SoundBus known_bus(SoundBus bus);

[[nodiscard]] Listener listener_of(World& world, const SoundMix& mix);
[[nodiscard]] Hearing hear(const Play& play, const Listener& listener, const SoundMix& mix);
/// Keeps those that get a voice: by priority, then the loudest, then the newest. They are of one list, oldest first.
void give_voices(std::vector<const Play*>& audible, VoiceLimits limits);

} // namespace creator::audio
