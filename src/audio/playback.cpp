#include "audio/playback.hpp"

#include <creator/input.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace creator::audio {
namespace {

constexpr const char* playback_name = "Sound";
constexpr int most_equal_one_shots = 8;
constexpr std::size_t most_complaints = 200;
/// Frames that add up to a clip's length must not miss it by a rounding error.
constexpr double end_tolerance = 1e-6;

} // namespace

void Playback::install(World& world)
{
    static_cast<void>(Input::of(world)); // It tells a loaded game from a resumed one.
    world.add_system(playback_name, Slot::AfterFrame, 0, std::make_unique<Playback>(world));
}

Playback* Playback::find(World& world)
{
    return dynamic_cast<Playback*>(world.find_system(playback_name));
}

Playback& Playback::of(World& world)
{
    Playback* playback = find(world);
    if (playback == nullptr) {
        throw std::invalid_argument("this world has no sound; give its project audio_module()");
    }
    return *playback;
}

void Playback::run(World& world, float /*dt*/)
{
    if (!world.is_dormant()) {
        const double seconds = world.time().unscaled_delta;
        samples_due_ += seconds * sound_sample_rate;
        const double samples = std::floor(samples_due_ + 0.5);
        samples_due_ -= samples;
        prepare(seconds);
        if (!outputs.empty()) {
            give_voices(voiced_, limits);
        }
        for (const std::unique_ptr<Output>& output : outputs) {
            output->play(world, voiced_, seconds, samples);
        }
        advance(seconds, samples);
    }
    report_complaints();
}

void Playback::end(World& /*world*/)
{
    outputs.clear();
    report_complaints();
}

const NamedClip& Playback::find_clip(std::string_view name, bool was_checked)
{
    auto known = clips_.find(name);
    if (known == clips_.end()) {
        known = clips_.emplace(name, NamedClip{std::string(name), load(name, was_checked)}).first;
    }
    return known->second;
}

std::shared_ptr<const Clip> Playback::load(std::string_view name, bool was_checked)
{
    // CreatorEngine's games play empty names all the time.
    if (!is_reference(name)) {
        return nullptr;
    }
    const std::shared_ptr<Project> project = attached_project(*world_);
    if (!project) {
        complain({Severity::Warning, {}, "a world without a project has no clips", "call attach_project"});
        return nullptr;
    }
    Diagnostics problems;
    const std::optional<AssetFile> file = project->find(sound_kind, name, {}, problems, Severity::Warning);
    if (!file) {
        if (!was_checked) {
            complain(problems[0]);
        }
        return nullptr;
    }
    std::shared_ptr<const Clip> clip = project->load<Clip>(
        *file, problems, [](AssetLoad& asset) { return read_clip(asset.file().path, asset.diagnostics()); });
    for (const Diagnostic& problem : problems) {
        if (told_.insert(to_string(problem)).second) {
            world_->report(problem);
        }
    }
    return clip;
}

void Playback::reload_clips()
{
    for (auto& [name, named] : clips_) {
        std::shared_ptr<const Clip> clip = load(name, true);
        if (!clip || clip == named.clip) {
            continue;
        }
        named.clip = std::move(clip);
        for (Play& play : plays) {
            if (play.named == &named) {
                seek(play, play.seconds);
            }
        }
    }
}

Play* Playback::start(std::string_view clip, Role role, const SoundStyle& style, ComponentRef source)
{
    const NamedClip& named = find_clip(clip);
    if (!named.clip || world_->is_dormant()) {
        return nullptr;
    }
    if (role == Role::OneShot) {
        make_room_for_one_shot(*named.clip, known_bus(style.bus));
    } else if (role == Role::Source) {
        source_plays_.resize(std::max<std::size_t>(source_plays_.size(), source.index + 1));
        source_plays_[source.index] = static_cast<std::uint32_t>(plays.size());
    }
    ++started;
    plays.push_back({.named = &named, .role = role, .source = source, .style = style, .take = ++takes_});
    Play& play = plays.back();
    play.style.bus = known_bus(style.bus);
    play.place = world_->world_position(world_->owner(source));
    return &play;
}

void Playback::make_room_for_one_shot(const Clip& clip, SoundBus bus)
{
    int equal = 0;
    for (auto play = plays.rbegin(); play != plays.rend(); ++play) {
        if (play->role == Role::OneShot && !play->is_over && play->style.bus == bus &&
            play->named->clip.get() == &clip && ++equal == most_equal_one_shots) {
            play->is_over = true;
            return;
        }
    }
}

Play* Playback::play_of(ComponentRef source)
{
    if (source.index >= source_plays_.size() || source_plays_[source.index] >= plays.size()) {
        return nullptr;
    }
    Play& play = plays[source_plays_[source.index]];
    return play.role == Role::Source && play.source == source && !play.is_over ? &play : nullptr;
}

Play* Playback::music()
{
    const auto found =
        std::ranges::find_if(plays, [](const Play& play) { return play.role == Role::Music && !play.is_over; });
    return found != plays.end() ? &*found : nullptr;
}

void Playback::seek(Play& play, double seconds)
{
    const double length = play.named->clip->seconds();
    seconds = std::isfinite(seconds) ? std::max(seconds, 0.0) : 0;
    play.seconds = play.loops ? std::fmod(seconds, length) : seconds;
    play.is_over = play.is_over || play.seconds >= length;
    play.drift = 0;
    play.take = ++takes_;
}

void Playback::complain(Diagnostic problem)
{
    if (told_.size() < most_complaints && told_.insert(to_string(problem)).second) {
        complaints.push_back(std::move(problem));
    }
}

void Playback::report_complaints()
{
    for (const Diagnostic& problem : std::exchange(complaints, {})) {
        world_->report(problem);
    }
}

void Playback::follow_source(Play& play)
{
    const bool is_alive = world_->is_alive(play.source);
    if (play.role == Role::Source) {
        auto* source = is_alive ? static_cast<SoundSource*>(world_->instance_of(play.source).object) : nullptr;
        if (source == nullptr || !world_->is_active(play.source)) {
            play.is_over = true;
            return;
        }
        play.style = static_cast<const SoundStyle&>(*source);
        play.style.bus = known_bus(play.style.bus);
        play.loops = source->loop;
    }
    if (is_alive && play.style.spatial) {
        play.place = world_->world_position(world_->owner(play.source));
    }
}

bool Playback::stands_still(const Play& play)
{
    return play.is_over || play.is_paused || mix[play.style.bus].is_paused;
}

void Playback::prepare(double seconds)
{
    voiced_.clear();
    const Listener listener = plays.empty() ? Listener() : listener_of(*world_, mix);
    for (Play& play : plays) {
        follow_source(play);
        if (stands_still(play)) {
            continue;
        }
        play.fade = within(play.fade + (play.fade_rate * static_cast<float>(seconds)), 0, 1, 1);
        play.is_over = play.fade_rate < 0 && play.fade == 0;
        play.hearing = hear(play, listener, mix);
        play.is_ending = !play.loops && play.seconds + (seconds * play.hearing.speed) >=
                                            play.named->clip->seconds() * (1 - end_tolerance);
        if (play.hearing.flat + play.hearing.placed > 0) {
            voiced_.push_back(&play);
        }
    }
}

void Playback::advance(double seconds, double samples)
{
    for (Play& play : plays) {
        if (!stands_still(play)) {
            play.seconds = std::fmod(play.seconds + (seconds * play.hearing.speed), play.named->clip->seconds());
            play.drift += (samples / sound_sample_rate * play.mixed_speed()) - (seconds * play.hearing.speed);
            play.is_over = play.is_ending;
        }
    }
    tidy();
}

void Playback::tidy()
{
    std::erase_if(plays, [](const Play& play) { return play.is_over; });
    for (std::uint32_t index = 0; index < plays.size(); ++index) {
        if (const Play& play = plays[index]; play.role == Role::Source) {
            source_plays_.resize(std::max<std::size_t>(source_plays_.size(), play.source.index + 1));
            source_plays_[play.source.index] = index;
        }
    }
}

} // namespace creator::audio
