#include "animation/state_machine.hpp"

#include "animation/playback.hpp"
#include "animation/posing.hpp"
#include "animation/root_motion.hpp"

#include <creator/detail/prefetch.hpp>

#include <limits>
#include <utility>

namespace creator::detail {
namespace {

template <class Number>
bool compares(Number value, Comparison comparison, Number other)
{
    switch (comparison) {
    case Comparison::Greater:
        return value > other;
    case Comparison::Less:
        return value < other;
    case Comparison::Equal:
        return value == other;
    case Comparison::NotEqual:
        return value != other;
    default:
        return false;
    }
}

bool holds(const AnimatorInstance& animator, const ProgramCondition& condition)
{
    if (condition.parameter < 0) {
        return false;
    }
    const ParameterBits bits = animator.values()[condition.parameter];
    switch (condition.type) {
    case ParameterType::Float:
        return compares(std::bit_cast<float>(bits), condition.comparison, std::bit_cast<float>(condition.value));
    case ParameterType::Int:
        return compares(std::bit_cast<std::int32_t>(bits), condition.comparison,
                        std::bit_cast<std::int32_t>(condition.value));
    case ParameterType::Bool:
        return condition.comparison == (bits != 0 ? Comparison::True : Comparison::False);
    default:
        return bits != 0;
    }
}

/// False if it has none.
bool conditions_hold(const AnimatorInstance& animator, const ProgramTransition& transition)
{
    for (const ProgramCondition& condition : transition.conditions) {
        if (holds(animator, condition) != transition.match_all) {
            return !transition.match_all;
        }
    }
    return transition.match_all && !transition.conditions.empty();
}

bool passes(const AnimatorInstance& animator, const LayerState& layer, const ProgramState& state,
            const ProgramTransition& transition, bool from_any)
{
    if (transition.has_exit_time && !has_reached(state, layer.current, transition.exit_time, from_any)) {
        return false;
    }
    return transition.conditions.empty() ? transition.has_exit_time || layer.ended
                                         : conditions_hold(animator, transition);
}

const ProgramTransition* choose_transition(const AnimatorInstance& animator, const ProgramLayer& code,
                                           const LayerState& layer)
{
    const ProgramState& state = code.states[layer.current.state];
    for (const ProgramTransition& transition : code.any_transitions) {
        if (transition.destination != layer.current.state && passes(animator, layer, state, transition, true)) {
            return &transition;
        }
    }
    for (const ProgramTransition& transition : state.transitions) {
        if (passes(animator, layer, state, transition, false)) {
            return &transition;
        }
    }
    return nullptr;
}

/// Layers that play the same clip stay in step: the last other layer in use sets the time.
[[gnu::noinline]] void join_other_layer(AnimatorInstance& animator, std::size_t index)
{
    const std::vector<ProgramLayer>& layers = animator.code().layers;
    Playback& playback = animator.layers()[index].current;
    const ProgramState& state = layers[index].states[playback.state];
    for (std::size_t other = layers.size(); other-- > 0;) {
        const LayerState& layer = animator.layers()[other];
        if (other == index || !layer.in_use || !layers[other].plays_clips || layer.current.state < 0) {
            continue;
        }
        const ProgramState& playing = layers[other].states[layer.current.state];
        if (!state.clips.empty() && playing.clips == state.clips) {
            playback.phase = playback.from = progress_of(playing, layer.current);
            playback.backward = layer.current.backward;
            playback.lead = layer.current.lead;
            playback.fresh = layer.current.fresh;
        }
        return;
    }
}

/// Whether the layer's request is for a loop that plays already, and so changes nothing.
bool asks_to_play_on(const ProgramLayer& code, const LayerState& layer)
{
    return layer.request.state == layer.current.state && layer.request.progress < 0 &&
           code.states[layer.current.state].looping;
}

void count_entry(AnimatorInstance& animator, std::size_t index, std::int32_t state)
{
    const Playback& left = animator.layers()[index].current;
    const double cut_at = left.state == state ? played_at(animator.code().layers[index].states[state], left, left.phase)
                                              : std::numeric_limits<double>::infinity();
    StateVisits& visits = animator.visits_of(index, state);
    visits = {visits.entries + 1, static_cast<float>(cut_at)};
}

[[gnu::noinline]] void enter_state(AnimatorInstance& animator, std::size_t index, const StateRequest& request)
{
    LayerState& layer = animator.layers()[index];
    const bool fades = request.seconds > 0;
    if (!animator.visits().empty()) {
        count_entry(animator, index, request.state);
    }
    if (index == 0 && animator.code().root.joint >= 0) {
        animator.extras->moves.frozen_travel =
            fades && layer.fading ? std::optional(travel_a_second(animator)) : std::nullopt;
    }
    layer.frozen = fades && layer.fading && freeze_layer(animator, index);
    layer.previous = fades ? layer.current : Playback{};
    layer.current =
        start_playback(animator, animator.code().layers[index], request.state, std::max(request.progress, 0.0F));
    layer.fading = fades;
    layer.fade_elapsed = 0;
    layer.fade_length = request.seconds;
    layer.ended = false;
    layer.changed = true;
    layer.settled = false;
}

void step_logic(AnimatorInstance& animator, std::size_t index)
{
    LayerState& layer = animator.layers()[index];
    if (layer.request.state >= 0) {
        if (!asks_to_play_on(animator.code().layers[index], layer)) {
            enter_state(animator, index, layer.request);
            layer.transition = layer.transition_owner = -1;
        }
        layer.request = {};
        layer.settled = false;
    } else if (!layer.settled || animator.parameters_changed) {
        const ProgramLayer& code = animator.code().layers[index];
        layer.settled = !code.states[layer.current.state].leaves_by_time;
        if (const ProgramTransition* taken = choose_transition(animator, code, layer)) {
            enter_state(animator, index, {taken->destination, taken->blend_time});
            join_other_layer(animator, index);
            layer.transition_owner = static_cast<StateIndex>(taken->owner);
            layer.transition = taken->index;
        }
    }
}

/// The clip time of a step: none while it is held, then all that was held.
double release_clip_time(Hold& hold, double dt)
{
    if (hold.left <= 0) {
        return dt + std::exchange(hold.held, 0);
    }
    hold.left -= dt;
    hold.held += dt;
    if (hold.left > 1e-6) {
        return 0;
    }
    hold.left = 0;
    return std::exchange(hold.held, 0);
}

[[gnu::noinline]] void step_fade(AnimatorInstance& animator, const ProgramLayer& code, LayerState& layer,
                                 double seconds, double dt, EventRuns* events)
{
    if (!layer.fading) {
        layer.previous = {};
        return;
    }
    const double part = std::min(dt, layer.fade_length - layer.fade_elapsed);
    if (layer.previous.state >= 0) {
        const ProgramState& state = code.states[layer.previous.state];
        advance_playback(animator, state, layer.previous, length_of(animator, state), dt > 0 ? seconds * part / dt : 0,
                         part, events);
    }
    layer.fade_elapsed += part;
    layer.fading = layer.fade_elapsed < layer.fade_length * (1 - 1e-6);
}

void step_clips(AnimatorInstance& animator, const ProgramLayer& code, LayerState& layer, double length, double seconds,
                double dt, LayerEvents* events)
{
    const ProgramState& state = code.states[layer.current.state];
    if (layer.fading || layer.previous.state >= 0) {
        step_fade(animator, code, layer, seconds, dt, events != nullptr ? &events->previous : nullptr);
    }
    advance_playback(animator, state, layer.current, length, seconds, dt,
                     events != nullptr ? &events->current : nullptr);
    if (!state.looping && seconds > 0) {
        constexpr double tolerance = 1e-6;
        const auto played = [&](double phase) { return played_at(state, layer.current, phase); };
        layer.ended = played(layer.current.phase) >= 1 - tolerance && played(layer.current.from) >= 0.95 - tolerance;
    }
}

[[gnu::noinline]] void add_root_motion(AnimatorInstance& animator, std::optional<double> faded, double seconds,
                                       double dt)
{
    RootMoves& moves = animator.extras->moves;
    moves.last = root_motion_of_step(animator, faded, seconds, dt);
    moves.untaken = moves.untaken.then(moves.last);
}

/// Gives whether a state behaviour or an event is due.
bool step_layer(AnimatorInstance& animator, std::size_t index, double length, double clip_time, double dt)
{
    const AnimatorProgram& program = animator.code();
    const ProgramLayer& code = program.layers[index];
    LayerState& layer = animator.layers()[index];
    const double seconds = code.plays_clips ? clip_time : 0;
    const std::optional<double> faded = layer.fading ? std::optional(layer.fade_elapsed) : std::nullopt;
    if (program.has_events) {
        LayerEvents events;
        step_clips(animator, code, layer, length, seconds, dt, &events);
        layer.has_events = !events.empty();
        if (layer.has_events) {
            animator.extras->events[index] = events;
        }
    } else {
        step_clips(animator, code, layer, length, seconds, dt, nullptr);
    }
    if (index == 0 && program.root.joint >= 0) {
        add_root_motion(animator, faded, seconds, dt);
    }
    return layer.has_events || layer.entered >= 0 || code.states[layer.current.state].behaviour >= 0;
}

/// Fetches one cache line of the animator that is likely to have this one's place in the next batch.
[[gnu::always_inline]] inline void prefetch_successor(const AnimatorInstance& animator, std::size_t line)
{
    const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(&animator) + (batch_size * sizeof animator);
    prefetch(reinterpret_cast<const void*>(address + (64 * line)));
}

/// Calls `visit(index)` for each layer that has a state.
template <class Visit>
void for_each_layer(const AnimatorInstance& animator, const Visit& visit)
{
    // Most have one, and the compiler then knows where it lies.
    if (animator.layer_total == 1) [[likely]] {
        if (animator.only_layer.current.state >= 0) {
            visit(0);
        }
        return;
    }
    for (std::size_t index = 0; index < animator.layer_total; ++index) {
        if (animator.layers()[index].current.state >= 0) {
            visit(index);
        }
    }
}

} // namespace

bool is_entry_asked_for(const AnimatorInstance& animator, std::size_t index, std::int32_t state)
{
    const ProgramLayer& code = animator.code().layers[index];
    const LayerState& layer = animator.layers()[index];
    if (layer.request.state >= 0) {
        return layer.request.state == state && !asks_to_play_on(code, layer);
    }
    const auto leads_there = [&](const ProgramTransition& transition) {
        return transition.destination == state && conditions_hold(animator, transition);
    };
    return std::ranges::any_of(code.states[layer.current.state].transitions, leads_there) ||
           (state != layer.current.state && std::ranges::any_of(code.any_transitions, leads_there));
}

bool is_exit_asked_for(const AnimatorInstance& animator, std::size_t index)
{
    const ProgramLayer& code = animator.code().layers[index];
    const LayerState& layer = animator.layers()[index];
    if (layer.request.state >= 0) {
        return !asks_to_play_on(code, layer);
    }
    const ProgramTransition* next = choose_transition(animator, code, layer);
    return next != nullptr && !next->conditions.empty();
}

// One animator's step is a long chain of divisions. In three short passes, the processor overlaps several.
[[gnu::flatten]] std::uint32_t step_state_machines(std::span<AnimatorInstance* const> batch, float dt)
{
    for (AnimatorInstance* animator : batch) {
        prefetch_successor(*animator, 0);
        for_each_layer(*animator, [&](std::size_t index) { step_logic(*animator, index); });
        if (std::exchange(animator->parameters_changed, false)) {
            for (const std::int32_t trigger : animator->code().triggers) {
                animator->values()[trigger] = 0;
            }
        }
    }
    std::array<double, batch_size * max_layers> lengths;
    double* length = lengths.data();
    for (const AnimatorInstance* animator : batch) {
        prefetch_successor(*animator, 1);
        for_each_layer(*animator, [&](std::size_t index) {
            const std::int32_t state = animator->layers()[index].current.state;
            *length++ = length_of(*animator, animator->code().layers[index].states[state]);
        });
    }
    length = lengths.data();
    std::uint32_t due = 0;
    for (std::size_t place = 0; place < batch.size(); ++place) {
        AnimatorInstance& animator = *batch[place];
        prefetch_successor(animator, 2);
        const double scaled = double{dt} * animator.time_scale;
        const double clip_time = !(scaled > 0)       ? 0
                                 : animator.was_held ? release_clip_time(animator.extras->hold, scaled)
                                                     : scaled;
        bool has_calls = !animator.behaviours_offered;
        for_each_layer(animator, [&](std::size_t index) {
            has_calls |= step_layer(animator, index, *length++, clip_time, scaled);
        });
        due |= static_cast<std::uint32_t>(has_calls) << place;
    }
    return due;
}

} // namespace creator::detail
