#include "animation/playback.hpp"

#include <limits>

namespace creator::detail {
namespace {

/// Bounds the events of one step, whatever a speed parameter holds.
constexpr double most_passes_a_step = 10'000;

float blend_coordinate(const AnimatorInstance& animator, std::int32_t parameter)
{
    const float value = parameter >= 0 ? animator.float_value(parameter) : 0;
    return std::isnan(value) ? 0 : std::clamp(value, -1e15F, 1e15F);
}

/// Gradient bands: each point's weight falls to 0 on the way to every other. On a line that is a linear mix of the
/// two neighbours.
void weigh_points(std::span<const Vec2> points, Vec2 at, BlendWeights& weights)
{
    float sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        float weight = 1;
        for (std::size_t other = 0; other < points.size() && weight > 0; ++other) {
            if (other != i) {
                const Vec2 way = points[other] - points[i];
                weight = std::min(weight, 1 - (glm::dot(at - points[i], way) / glm::dot(way, way)));
            }
        }
        weights[i] = std::max(weight, 0.0F);
        sum += weights[i];
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        weights[i] = sum > 0 ? weights[i] / sum : 1 / static_cast<float>(points.size());
    }
}

/// The state's length in seconds, and the clip whose events fire: the heaviest.
double length_and_lead(const AnimatorInstance& animator, const ProgramState& state, std::int32_t& lead)
{
    const std::vector<ProgramClip>& clips = animator.code->clips;
    if (state.clips.size() <= 1) {
        lead = state.clips.empty() ? -1 : state.clips.front();
        return lead >= 0 ? clips[lead].length : 1;
    }
    BlendWeights weights;
    weigh_clips(animator, state, weights);
    double length = 0;
    std::size_t heaviest = 0;
    for (std::size_t i = 0; i < state.clips.size(); ++i) {
        length += weights[i] * clips[state.clips[i]].length;
        heaviest = weights[i] > weights[heaviest] ? i : heaviest;
    }
    lead = state.clips[heaviest];
    return length;
}

/// How many events lie at or before a phase. If `wraps`, those of all passes count, from phase 0 on.
std::int64_t events_up_to(const std::vector<ProgramEvent>& events, double phase, bool wraps)
{
    const double passes = wraps ? std::floor(phase) : 0;
    const auto later = std::ranges::upper_bound(events, phase - passes, {}, &ProgramEvent::key);
    return (static_cast<std::int64_t>(passes) * std::ssize(events)) + (later - events.begin());
}

void note_events(const std::vector<ProgramEvent>& events, const ProgramState& state, Playback& playback)
{
    const double ahead = playback.rate > 0 ? 1 : -1;
    const double from = playback.from;
    const double to = within_ends(state, playback.phase);
    playback.next_event = playback.fresh ? events_up_to(events, from - (ahead * phase_tolerance(from)), false)
                                         : events_up_to(events, from + (ahead * phase_tolerance(from)), state.looping);
    playback.end_event = events_up_to(events, to + (ahead * phase_tolerance(to)), state.looping);
}

struct DueEvent {
    const ProgramEvent* event = nullptr;
    Playback* playback = nullptr;
    /// Seconds into the step.
    double time = std::numeric_limits<double>::infinity();
};

void keep_if_earlier(const AnimatorProgram& program, Playback& playback, DueEvent& earliest)
{
    if (playback.next_event == playback.end_event) {
        return;
    }
    const std::vector<ProgramEvent>& events = program.clips[playback.event_clip].events;
    const std::int64_t count = std::ssize(events);
    const std::int64_t number = playback.next_event - (playback.next_event > playback.end_event ? 1 : 0);
    const std::int64_t index = ((number % count) + count) % count;
    const std::int64_t pass = (number - index) / count;
    const double time = (static_cast<double>(pass) + events[index].key - playback.from) / playback.rate;
    // Events that coincide keep the order of their layers, however rounding falls.
    constexpr double same_moment = 4e-6;
    if (earliest.event == nullptr || time < earliest.time - same_moment) {
        earliest = {&events[index], &playback, time};
    }
}

} // namespace

void weigh_clips(const AnimatorInstance& animator, const ProgramState& state, BlendWeights& weights)
{
    if (state.points.empty()) {
        weights[0] = 1;
        return;
    }
    const Vec2 at(blend_coordinate(animator, state.parameter_x), blend_coordinate(animator, state.parameter_y));
    weigh_points(state.points, at, weights);
}

void advance_playback(const AnimatorInstance& animator, const ProgramState& state, Playback& playback, double seconds,
                      double dt)
{
    const double speed =
        double{state.speed} * (state.speed_parameter >= 0 ? animator.float_value(state.speed_parameter) : 1);
    const double wanted = seconds * speed / length_and_lead(animator, state, playback.event_clip);
    const double passes = std::isnan(wanted) ? 0 : std::clamp(wanted, -most_passes_a_step, most_passes_a_step);
    if (!state.looping && (playback.phase > 1 ? passes < 0 : passes > 0)) {
        playback.phase = within_ends(state, playback.phase);
    }
    playback.from = within_ends(state, playback.phase);
    playback.phase += passes;
    playback.rate = passes == 0 ? 0 : passes / dt;
    playback.next_event = playback.end_event = 0;
    if (passes == 0) {
        return;
    }
    if (playback.event_clip >= 0 && !animator.code->clips[playback.event_clip].events.empty()) {
        note_events(animator.code->clips[playback.event_clip].events, state, playback);
    }
    playback.fresh = false;
}

bool has_reached(const ProgramState& state, const Playback& playback, double exit_time, bool strictly)
{
    const auto covered = [&](double phase) {
        const double played = std::abs(within_ends(state, phase) - state.first_phase());
        return played + (strictly ? -phase_tolerance(played) : phase_tolerance(played));
    };
    const double now = covered(playback.phase);
    if (now < exit_time || !state.looping || exit_time > 1) {
        return now >= exit_time;
    }
    return now - std::floor(now) >= exit_time ||
           std::floor(now - exit_time) > std::floor(covered(playback.from) - exit_time);
}

const ProgramEvent* take_event(AnimatorInstance& animator)
{
    DueEvent earliest;
    for (LayerState& layer : animator.layers) {
        keep_if_earlier(*animator.code, layer.previous, earliest);
        keep_if_earlier(*animator.code, layer.current, earliest);
    }
    if (Playback* playback = earliest.playback) {
        playback->next_event += playback->next_event < playback->end_event ? 1 : -1;
    }
    return earliest.event;
}

} // namespace creator::detail
