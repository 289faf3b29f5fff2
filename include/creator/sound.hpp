#pragma once

// Sound, as data of the world. What plays, and how far it has come, follows from unscaled time alone, so it is the same
// with a device and without. None of it is hashed. Link `Creator::Audio`.
//
// The functions throw std::invalid_argument for a world without the module. A clip is the name or GUID of a sound
// asset. One that is missing or broken is reported once, and does not play.

#include <creator/behaviour.hpp>
#include <creator/module.hpp>

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace creator {

[[nodiscard]] Module audio_module();
extern const AssetKind sound_kind;

enum class SoundBus : std::uint8_t { Music, Effects, Player, Monster, UI };
enum class Rolloff : std::uint8_t { Linear, Inverse, Curve };

struct RolloffPoint {
    float distance = 0;
    float gain = 1;
};

/// How a clip is heard. A number outside its range counts as the nearest inside, and NaN as the default.
struct SoundStyle {
    SoundBus bus = SoundBus::Effects;
    /// A linear gain, from 0 to 4.
    float volume = 1;
    /// The speed, from 0.01 to 4.
    float pitch = 1;
    /// When voices run out, the lowest numbers are heard.
    std::int32_t priority = 128;
    /// Whether it comes from its place. The rest counts only then.
    bool spatial = false;
    /// From 0, as if it were not spatial, to 1.
    float spatial_blend = 1;
    Rolloff rolloff = Rolloff::Inverse;
    /// In metres. It fades between the two.
    float min_distance = 1;
    float max_distance = 50;
    /// For `Rolloff::Curve`, in any order.
    std::vector<RolloffPoint> curve;
    /// In metres a second, for the Doppler effect.
    Vec3 velocity{0.0F};
};

/// `SoundComponent` in files. Changes of its style and of `loop` are heard at once, and `clip` at the next `play`.
class SoundSource : public Behaviour, public SoundStyle {
public:
    std::string clip;
    bool loop = false;
    /// Also whenever it is enabled again.
    bool play_on_start = false;

    /// From the start. It stops when the source is disabled or destroyed.
    void play();
    /// Plays a clip once, beside all else, in the source's present style. It follows the entity, and outlives it.
    void play_one_shot(std::string_view one_shot, float volume_scale = 1);
    /// Stops its one-shots too.
    void stop();
    /// The next five are about what `play` started.
    void set_paused(bool paused);
    [[nodiscard]] bool is_paused() const;
    /// False while it is paused. A paused bus or a lack of voices does not change it.
    [[nodiscard]] bool is_playing() const;
    /// Seconds into the clip.
    [[nodiscard]] double time() const;
    void seek(double seconds);

    void awake() override;
    void on_enable() override;
    void start() override;
    void on_disable() override;
};

/// A one-shot that needs no entity. `place` counts if the style is spatial.
void play_sound(World& world, std::string_view clip, const SoundStyle& style = {}, Vec3 place = Vec3(0.0F));
/// Stops all that plays on a bus.
void stop_sounds(World& world, SoundBus bus);
/// In seconds; 0 if it cannot be played. It loads the clip.
[[nodiscard]] double sound_length(World& world, std::string_view clip);

struct MusicOptions {
    /// The old music fades out, and the new in, over this time.
    float fade_seconds = 0;
    float volume = 1;
    bool loop = true;
};

/// Replaces the world's music, which goes on across scenes. Music that is already playing is not restarted.
void play_music(World& world, std::string_view clip, const MusicOptions& options = {});
void stop_music(World& world, float fade_seconds = 0);
/// As it was named, or empty. Valid as long as the world.
[[nodiscard]] std::string_view playing_music(World& world);
/// Seconds into it.
[[nodiscard]] double music_time(World& world);

/// What a game may set for all its sounds, at any time.
struct SoundMix {
    struct Bus {
        /// From 0 to 4, as is the master's.
        float volume = 1;
        /// Its sounds keep their places, and new ones wait.
        bool is_paused = false;
    };

    float master_volume = 1;
    /// By `SoundBus`.
    std::array<Bus, 5> buses;
    /// While this is dead the main camera listens, and without one the origin.
    EntityRef listener;
    Vec3 listener_velocity{0.0F};

    [[nodiscard]] static SoundMix& of(World& world);
    [[nodiscard]] Bus& operator[](SoundBus bus) { return buses.at(static_cast<std::size_t>(bus)); }
};

// Hearing a world. Until one of the first two is called, nothing is mixed.

/// Plays the world on the default device. That is opened in the first frame in which the project has a clip. If there
/// is none, one note says so. A dormant world opens nothing.
void use_sound_device(World& world);

inline constexpr int sound_sample_rate = 48000;

/// Takes left and right samples in turn. False asks for no more.
using SoundReceiver = std::function<bool(std::span<const std::int16_t> samples)>;
/// Mixes without a device: each frame gives as much sound as its unscaled step is long, the same in every run.
void receive_sound(World& world, SoundReceiver receiver);

/// Silences the device, for a host that has stopped stepping the world. Sounds go on from where the world has them.
/// It does nothing to a world without the module.
void hold_sound_device(World& world, bool is_held);
/// Keeps this process from contacting any sound system, as OpenAL does even for `receive_sound`. It sets an
/// environment variable, so call it before other threads start.
void forgo_sound_devices();

} // namespace creator
