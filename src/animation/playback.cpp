#include "animation/playback.hpp"

#include "animation/clip_events.hpp"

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
template <std::size_t extent>
void weigh_points(std::span<const Vec2, extent> points, Vec2 at, BlendWeights& weights)
{
    float sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        float weight = 1;
        // Among few points, stopping early saves less than the branch costs.
        for (std::size_t other = 0; other < points.size() && (points.size() <= 4 || weight > 0); ++other) {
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

[[gnu::noinline]] void weigh_many_points(std::span<const Vec2> points, Vec2 at, BlendWeights& weights)
{
    weigh_points(points, at, weights);
}

double speed_of(const AnimatorInstance& animator, const ProgramState& state)
{
    return double{state.speed} * (state.speed_parameter >= 0 ? animator.float_value(state.speed_parameter) : 1);
}

/// Reverses the direction of play. The place in the clip and the passes completed stay, but a clock that has yet to
/// leave its beginning goes to the other one.
[[gnu::noinline]] void turn_round(const ProgramState& state, Playback& playback)
{
    const double played = played_at(state, playback, playback.phase);
    const double whole = passes_completed(state, playback);
    const bool between_passes =
        state.looping ? played - whole <= phase_tolerance(played) : playback.fresh && played == 0;
    const double mirrored = (2 * whole) + (between_passes ? 0 : 1) - played;
    playback.backward = !playback.backward;
    playback.phase = playback.from = playback.backward ? 1 - mirrored : mirrored;
}

} // namespace

void weigh_clips(const AnimatorInstance& animator, const ProgramState& state, BlendWeights& weights)
{
    if (state.points.empty()) {
        weights[0] = 1;
        return;
    }
    const Vec2 at(blend_coordinate(animator, state.parameter_x), blend_coordinate(animator, state.parameter_y));
    if (const std::span points(state.points); points.size() == 2) {
        weigh_points(points.first<2>(), at, weights);
    } else if (points.size() == 3) {
        weigh_points(points.first<3>(), at, weights);
    } else {
        weigh_many_points(points, at, weights);
    }
}

double length_of(const AnimatorInstance& animator, const ProgramState& state)
{
    if (state.points.empty()) {
        return state.lengths.empty() ? 1 : state.lengths.front();
    }
    BlendWeights weights;
    weigh_clips(animator, state, weights);
    double length = 0;
    for (std::size_t i = 0; i < state.lengths.size(); ++i) {
        length += weights[i] * state.lengths[i];
    }
    return length;
}

double passes_a_second(const AnimatorInstance& animator, const ProgramState& state)
{
    const double passes = speed_of(animator, state) / length_of(animator, state);
    return std::isnan(passes) ? 0 : std::clamp(passes, -most_passes_a_step, most_passes_a_step);
}

Playback start_playback(const AnimatorInstance& animator, const ProgramLayer& layer, std::int32_t state, float progress)
{
    const double speed = speed_of(animator, layer.states[state]);
    const bool backward = speed == 0 ? layer.states[state].speed < 0 : speed < 0;
    const double phase = progress == 0 && backward ? 1 : progress;
    return {.phase = phase, .from = phase, .state = state, .backward = backward};
}

void advance_playback(const AnimatorInstance& animator, const ProgramState& state, Playback& playback, double length,
                      double seconds, double dt, EventRuns* events)
{
    const double wanted = seconds * speed_of(animator, state) / length;
    const double passes = std::isnan(wanted) ? 0 : std::clamp(wanted, -most_passes_a_step, most_passes_a_step);
    if (passes != 0 && (passes < 0) != playback.backward) {
        turn_round(state, playback);
    }
    playback.from = within_ends(state, playback.phase);
    playback.phase += passes;
    playback.rate = passes == 0 ? 0 : passes / dt;
    if (passes != 0) {
        if (state.has_events) {
            note_events(animator, state, playback, *events);
        }
        playback.fresh = false;
    }
}

bool has_reached(const ProgramState& state, const Playback& playback, double exit_time, bool strictly)
{
    const auto covered = [&](double phase) {
        const double played = played_at(state, playback, phase);
        return played + (strictly ? -phase_tolerance(played) : phase_tolerance(played));
    };
    const double now = covered(playback.phase);
    if (now < exit_time || !state.looping || exit_time > 1) {
        return now >= exit_time;
    }
    return now - std::floor(now) >= exit_time ||
           std::floor(now - exit_time) > std::floor(covered(playback.from) - exit_time);
}

} // namespace creator::detail
