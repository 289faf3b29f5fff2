// The two ways to hear a world: a device in real time, and a receiver in the world's own.

#include "audio/mixer.hpp"
#include "audio/playback.hpp"
#include "core/platform/shared_library.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace creator {
namespace audio {
namespace {

class DeviceOutput final : public Output {
public:
    void play(World& world, std::span<const Play* const> voiced, double seconds, double /*samples*/) override
    {
        if (!has_tried_ && (!voiced.empty() || expects_sound(world))) {
            has_tried_ = true;
            mixer_ = Mixer::on_device();
            if (!mixer_) {
                world.report({Severity::Note, {}, "there is no sound device, so the game plays silently", ""});
            }
        }
        if (mixer_ && !is_held_) {
            mixer_->follow(voiced, seconds);
            world.report(mixer_->take_problems());
        }
    }

    void hold(bool is_held) override
    {
        if (!std::exchange(is_held_, is_held) && is_held && mixer_) {
            mixer_->silence();
        }
    }

private:
    /// Opening takes a while, which is least felt in the first frame.
    bool expects_sound(World& world)
    {
        const std::shared_ptr<Project> project = std::exchange(is_first_, false) ? attached_project(world) : nullptr;
        return project && !project->assets(sound_kind).empty();
    }

    std::unique_ptr<Mixer> mixer_;
    bool is_first_ = true;
    bool has_tried_ = false;
    bool is_held_ = false;
};

class ReceiverOutput final : public Output {
public:
    ReceiverOutput(std::unique_ptr<Mixer> mixer, SoundReceiver receiver)
        : mixer_(std::move(mixer)), receiver_(std::move(receiver))
    {
    }

    void play(World& world, std::span<const Play* const> voiced, double seconds, double samples) override
    {
        if (!mixer_) {
            return;
        }
        mixer_->follow(voiced, seconds);
        bool wants_more = true;
        while (wants_more && samples > 0) {
            const double frames = std::min(samples, double{piece_frames});
            const std::span levels = std::span(levels_).first(2 * static_cast<std::size_t>(frames));
            samples -= frames;
            mixer_->render(levels);
            std::ranges::transform(levels, samples_.begin(), to_sample);
            wants_more = receiver_(std::span(samples_).first(levels.size()));
        }
        world.report(mixer_->take_problems());
        if (!wants_more) {
            mixer_.reset();
        }
    }

private:
    static constexpr std::size_t piece_frames = 256;

    std::unique_ptr<Mixer> mixer_;
    SoundReceiver receiver_;
    std::array<float, 2 * piece_frames> levels_{};
    std::array<std::int16_t, 2 * piece_frames> samples_{};
};

} // namespace
} // namespace audio

void use_sound_device(World& world)
{
    auto& outputs = audio::Playback::of(world).outputs;
    const auto is_device = [](const auto& each) { return dynamic_cast<audio::DeviceOutput*>(each.get()) != nullptr; };
    if (std::ranges::none_of(outputs, is_device)) {
        outputs.push_back(std::make_unique<audio::DeviceOutput>());
    }
}

void receive_sound(World& world, SoundReceiver receiver)
{
    auto& outputs = audio::Playback::of(world).outputs;
    if (std::unique_ptr<audio::Mixer> mixer = audio::Mixer::in_memory()) {
        outputs.push_back(std::make_unique<audio::ReceiverOutput>(std::move(mixer), std::move(receiver)));
    } else {
        world.report({Severity::Error, {}, "OpenAL cannot mix without a device", "install OpenAL Soft 1.19 or later"});
    }
}

void hold_sound_device(World& world, bool is_held)
{
    if (const audio::Playback* playback = audio::Playback::find(world)) {
        for (const std::unique_ptr<audio::Output>& output : playback->outputs) {
            output->hold(is_held);
        }
    }
}

void forgo_sound_devices()
{
    platform::set_environment_variable("ALSOFT_DRIVERS", "null");
}

} // namespace creator
