#include "audio/mixer.hpp"

#include "core/platform/quiet_errors.hpp"

#include <AL/al.h>
#include <AL/alext.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace creator::audio {
namespace {

constexpr ALCint most_sources = 2048;
/// A sound that is cut off glides to silence first, or it would click.
constexpr double gliding_seconds = 0.05;
/// A device is a little behind the world, so a sound that has ended there is left to finish.
constexpr double ringing_seconds = 0.25;

/// Makes a context this thread's, and leaves a host's own as it was.
class CurrentContext {
public:
    explicit CurrentContext(ALCcontext* context) : outer_(alcGetThreadContext()) { alcSetThreadContext(context); }
    ~CurrentContext() { alcSetThreadContext(outer_); }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;

private:
    ALCcontext* outer_;
};

/// What is placed is mono, whatever the clip is, and the rest goes straight to left and right.
void fill_buffer(ALuint buffer, std::span<const std::int16_t> samples, const Clip& clip, bool is_placed,
                 std::vector<std::int16_t>& converted)
{
    if (is_placed == (clip.channels == 2)) {
        converted.resize(is_placed ? samples.size() / 2 : samples.size() * 2);
        for (std::size_t i = 0; i < converted.size(); ++i) {
            converted[i] =
                is_placed ? static_cast<std::int16_t>((samples[2 * i] + samples[(2 * i) + 1]) / 2) : samples[i / 2];
        }
        samples = converted;
    }
    alBufferData(buffer, is_placed ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), clip.rate);
}

ALint source_number(ALuint source, ALenum name)
{
    ALint value = 0;
    alGetSourcei(source, name, &value);
    return value;
}

/// Keeps a source's queue some seconds ahead, so that music plays through a long frame.
class Stream {
public:
    Stream(const Clip& clip, std::int64_t first_frame, bool is_placed, bool loops)
        : clip_(&clip), reader_(clip.file), next_(first_frame), is_placed_(is_placed), loops_(loops)
    {
        alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
        is_readable_ = reader_.channels() == clip.channels && reader_.seek(first_frame);
    }
    ~Stream() { alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data()); }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    [[nodiscard]] bool loops() const { return loops_; }

    /// Gives the frame at which the file has just failed, if it has.
    std::optional<std::int64_t> feed(ALuint source)
    {
        const bool is_starved = source_number(source, AL_SOURCE_STATE) != AL_PLAYING;
        for (ALint played = source_number(source, AL_BUFFERS_PROCESSED); played > 0; --played, ++taken_) {
            ALuint buffer = 0;
            alSourceUnqueueBuffers(source, 1, &buffer);
        }
        // A few at a time, so that no frame decodes the whole queue.
        for (int added = 0; added < 2 && given_ - taken_ < buffers_.size() && next_ < clip_->frames; ++added) {
            const ALuint buffer = buffers_.at(given_++ % buffers_.size());
            read_piece();
            fill_buffer(buffer, samples_, *clip_, is_placed_, converted_);
            alSourceQueueBuffers(source, 1, &buffer);
        }
        if (is_starved && given_ != taken_) {
            alSourcePlay(source);
        }
        return std::exchange(failed_at_, std::nullopt);
    }

private:
    /// What cannot be read is silence, so the clip keeps its length.
    void read_piece()
    {
        const std::int64_t wanted = std::min<std::int64_t>(clip_->rate / 4, clip_->frames - next_);
        samples_.clear();
        if (const std::int64_t got = is_readable_ ? reader_.read(wanted, samples_) : 0; got < wanted) {
            failed_at_ = failed_at_.value_or(next_ + got);
        }
        samples_.resize(wanted * clip_->channels);
        next_ += wanted;
        if (next_ == clip_->frames && loops_) {
            next_ = 0;
            is_readable_ = is_readable_ && reader_.seek(0);
        }
    }

    const Clip* clip_;
    ClipReader reader_;
    std::int64_t next_;
    bool is_placed_;
    bool loops_;
    bool is_readable_ = false;
    std::optional<std::int64_t> failed_at_;
    std::array<ALuint, 16> buffers_{};
    std::size_t given_ = 0;
    std::size_t taken_ = 0;
    std::vector<std::int16_t> samples_;
    std::vector<std::int16_t> converted_;
};

} // namespace

/// A short clip in its two forms, each made when it is first needed.
struct Mixer::Buffers {
    std::weak_ptr<const Clip> clip;
    std::array<ALuint, 2> forms{};

    ~Buffers() { alDeleteBuffers(2, forms.data()); }
};

/// The flat or the placed part of one take.
class Mixer::Channel {
public:
    /// `buffer` is 0 for a streamed clip. In memory it starts between the very samples that an unbroken one has
    /// reached.
    Channel(const Play& play, bool is_placed, ALuint buffer, bool is_in_memory)
        : clip(play.named->clip), take_(play.take), is_placed_(is_placed), is_in_memory_(is_in_memory)
    {
        const auto length = static_cast<double>(clip->frames);
        double place = is_in_memory ? std::round((play.seconds + play.drift) * clip->rate * 4096) / 4096
                                    : std::round(play.seconds * clip->rate);
        place = std::clamp(play.loops ? place - (std::floor(place / length) * length) : place, 0.0, length - 1);
        const auto frame = static_cast<std::int64_t>(place);
        alGenSources(1, &source_);
        alSourcei(source_, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, is_placed ? AL_FALSE : AL_TRUE);
        alSourcef(source_, AL_MAX_GAIN, 16);
        if (buffer == 0) {
            stream_.emplace(*clip, frame, is_placed, play.loops);
        } else {
            alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffer));
        }
        alSourcef(source_, AL_SAMPLE_OFFSET, static_cast<float>(stream_ ? place - std::floor(place) : place));
    }
    ~Channel() { alDeleteSources(1, &source_); }
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;

    [[nodiscard]] bool serves(const Play& play, bool is_placed) const
    {
        return take_ == play.take && is_placed_ == is_placed && !seconds_left_ &&
               (!stream_ || stream_->loops() == play.loops);
    }

    void follow(const Play& play, float gain)
    {
        const Vec3 direction = play.hearing.direction;
        alSourcef(source_, AL_GAIN, gain);
        alSourcef(source_, AL_PITCH, is_in_memory_ ? static_cast<float>(play.mixed_speed()) : play.hearing.speed);
        // OpenAL's listener looks along -Z.
        alSource3f(source_, AL_POSITION, direction.x, direction.y, -direction.z);
        if (!stream_) {
            alSourcei(source_, AL_LOOPING, play.loops ? AL_TRUE : AL_FALSE);
            // A device runs ahead of a slow game, and may be through with a clip that has since been made to loop.
            const ALint state = source_number(source_, AL_SOURCE_STATE);
            if (state == AL_INITIAL || (state == AL_STOPPED && play.loops)) {
                alSourcePlay(source_);
            }
        }
        is_followed_ = true;
        is_ending_ = play.is_ending;
    }

    void cut_off()
    {
        alSourcef(source_, AL_GAIN, 0);
        seconds_left_ = gliding_seconds;
    }

    /// Call it once a frame, after any `follow`. True once it has no more to give.
    bool wind_down(double seconds)
    {
        if (std::exchange(is_followed_, false)) {
            return false;
        }
        if (!seconds_left_ && is_ending_) {
            seconds_left_ = ringing_seconds;
        } else if (!seconds_left_) {
            cut_off();
        }
        const bool is_through = *seconds_left_ <= 0 || source_number(source_, AL_SOURCE_STATE) != AL_PLAYING;
        *seconds_left_ -= seconds;
        return is_through;
    }

    std::optional<std::int64_t> feed() { return stream_ && !seconds_left_ ? stream_->feed(source_) : std::nullopt; }

    const std::shared_ptr<const Clip> clip;

private:
    std::uint64_t take_;
    bool is_placed_;
    bool is_in_memory_;
    bool is_followed_ = false;
    bool is_ending_ = false;
    std::optional<double> seconds_left_;
    std::optional<Stream> stream_;
    ALuint source_ = 0;
};

std::unique_ptr<Mixer> Mixer::on_device()
{
    // ALSA writes a dozen lines about a machine without a sound card.
    const platform::QuietErrors quiet;
    return open(alcOpenDevice(nullptr), {});
}

std::unique_ptr<Mixer> Mixer::in_memory()
{
    return open(alcLoopbackOpenDeviceSOFT(nullptr),
                {ALC_FREQUENCY, sound_sample_rate, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
                 ALC_FLOAT_SOFT, ALC_HRTF_SOFT, ALC_FALSE});
}

std::unique_ptr<Mixer> Mixer::open(ALCdevice* device, std::vector<ALCint> attributes)
{
    if (device == nullptr) {
        return nullptr;
    }
    const bool is_in_memory = !attributes.empty();
    attributes.insert(attributes.end(), {ALC_MONO_SOURCES, most_sources, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0});
    ALCcontext* context = alcCreateContext(device, attributes.data());
    if (context == nullptr) {
        alcCloseDevice(device);
        return nullptr;
    }
    return std::make_unique<Mixer>(device, context, is_in_memory);
}

Mixer::Mixer(ALCdevice* device, ALCcontext* context, bool is_in_memory)
    : device_(device), context_(context), is_in_memory_(is_in_memory)
{
    const CurrentContext current(context_);
    // The world has worked distance into the gain, since it ranks sounds by that.
    alDistanceModel(AL_NONE);
}

Mixer::~Mixer()
{
    {
        const CurrentContext current(context_);
        channels_.clear();
        buffers_.clear();
    }
    alcDestroyContext(context_);
    alcCloseDevice(device_);
}

void Mixer::follow(std::span<const Play* const> voiced, double seconds)
{
    const CurrentContext current(context_);
    std::erase_if(buffers_, [](const auto& entry) { return entry.second->clip.expired(); });
    for (const Play* play : voiced) {
        follow(*play, false, play->hearing.flat);
        follow(*play, true, play->hearing.placed);
    }
    std::erase_if(channels_, [&](const std::unique_ptr<Channel>& channel) { return channel->wind_down(seconds); });
    feed_streams();
}

void Mixer::follow(const Play& play, bool is_placed, float gain)
{
    const auto known = std::ranges::find_if(channels_, [&](const auto& each) { return each->serves(play, is_placed); });
    if (known != channels_.end()) {
        (*known)->follow(play, gain);
    } else if (gain > 0 && std::cmp_less(channels_.size(), most_sources)) {
        const std::shared_ptr<const Clip>& clip = play.named->clip;
        const ALuint buffer = clip->is_streamed() ? 0 : buffer_of(clip, is_placed);
        channels_.emplace_back(std::make_unique<Channel>(play, is_placed, buffer, is_in_memory_))->follow(play, gain);
    }
}

void Mixer::silence()
{
    const CurrentContext current(context_);
    for (const std::unique_ptr<Channel>& channel : channels_) {
        channel->cut_off();
    }
}

unsigned Mixer::buffer_of(const std::shared_ptr<const Clip>& clip, bool is_placed)
{
    std::unique_ptr<Buffers>& buffers = buffers_[clip.get()];
    if (!buffers) {
        buffers = std::make_unique<Buffers>();
        buffers->clip = clip;
    }
    ALuint& buffer = buffers->forms.at(is_placed ? 1 : 0);
    if (buffer == 0) {
        std::vector<std::int16_t> converted;
        alGenBuffers(1, &buffer);
        fill_buffer(buffer, clip->samples, *clip, is_placed, converted);
    }
    return buffer;
}

void Mixer::feed_streams()
{
    for (const std::unique_ptr<Channel>& channel : channels_) {
        const std::optional<std::int64_t> failed_at = channel->feed();
        if (failed_at && std::ranges::count(damaged_, channel->clip->file) == 0) {
            damaged_.push_back(channel->clip->file);
            problems_.add(damage_of(*channel->clip, *failed_at));
        }
    }
}

void Mixer::render(std::span<float> levels)
{
    const CurrentContext current(context_);
    feed_streams();
    alcRenderSamplesSOFT(device_, levels.data(), static_cast<ALCsizei>(levels.size() / 2));
}

Diagnostics Mixer::take_problems()
{
    return std::exchange(problems_, {});
}

} // namespace creator::audio
