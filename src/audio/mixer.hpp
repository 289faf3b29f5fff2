#pragma once

#include "audio/play.hpp"

#include <AL/alc.h>

#include <map>

namespace creator::audio {

/// An OpenAL device with a source for each part of a play that has a voice. Any thread may use it, one at a time.
class Mixer {
public:
    /// Null if there is none.
    [[nodiscard]] static std::unique_ptr<Mixer> on_device();
    /// One that mixes only in `render`. Null if OpenAL refuses.
    [[nodiscard]] static std::unique_ptr<Mixer> in_memory();

    Mixer(ALCdevice* device, ALCcontext* context, bool is_in_memory);
    ~Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    /// Starts, changes and ends sources, for a frame of this length.
    void follow(std::span<const Play* const> voiced, double seconds);
    /// Cuts all off. The next `follow` starts its plays afresh.
    void silence();
    /// Left and right levels in turn. Changes of gain glide over one call.
    void render(std::span<float> levels);

    /// Damage in streamed files, each told once.
    Diagnostics take_problems();

private:
    class Channel;
    struct Buffers;

    [[nodiscard]] static std::unique_ptr<Mixer> open(ALCdevice* device, std::vector<ALCint> attributes);
    void follow(const Play& play, bool is_placed, float gain);
    [[nodiscard]] unsigned buffer_of(const std::shared_ptr<const Clip>& clip, bool is_placed);
    void feed_streams();

    ALCdevice* device_;
    ALCcontext* context_;
    bool is_in_memory_;
    std::vector<std::unique_ptr<Channel>> channels_;
    std::map<const Clip*, std::unique_ptr<Buffers>> buffers_;
    std::vector<std::filesystem::path> damaged_;
    Diagnostics problems_;
};

} // namespace creator::audio
