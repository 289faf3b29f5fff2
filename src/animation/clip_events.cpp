#include "animation/clip_events.hpp"

#include <limits>

namespace creator::detail {
namespace {

/// Numbers a state's events over all passes, for the last step of its clock.
class StepEvents {
public:
    StepEvents(const AnimatorProgram& program, const ProgramState& state, const Playback& playback)
        : program_(&program), state_(&state), backward_(playback.backward)
    {
        // An event where the step begins has fired, unless nothing has played yet.
        const double ahead = backward_ ? -1 : 1;
        const double to = within_ends(state, playback.phase);
        from_ = playback.from + ((playback.fresh ? -ahead : ahead) * phase_tolerance(playback.from));
        to_ = to + (ahead * phase_tolerance(to));
        first_pass_ = state.looping && !playback.fresh ? std::floor(from_) : 0;
        last_pass_ = state.looping ? std::floor(to_) : 0;
    }

    [[nodiscard]] bool ends_pass() const { return first_pass_ != last_pass_; }
    [[nodiscard]] bool is_silent(std::size_t point) const { return events(point).empty(); }
    /// Whether a clip has an event in this pass before the step.
    [[nodiscard]] bool has_begun(std::size_t point) const { return first(point) != edge(point, backward_); }

    [[nodiscard]] EventRun all(std::size_t point) const { return {first(point), last(point), state_->clips[point]}; }
    [[nodiscard]] EventRun rest_of_pass(std::size_t point) const
    {
        return {first(point), edge(point, !backward_), state_->clips[point]};
    }
    [[nodiscard]] EventRun later_passes(std::size_t point) const
    {
        return {edge(point, !backward_), last(point), state_->clips[point]};
    }

private:
    [[nodiscard]] const std::vector<ProgramEvent>& events(std::size_t point) const
    {
        return program_->clips[state_->clips[point]].events;
    }
    [[nodiscard]] std::int64_t number_at(std::size_t point, double pass, double phase) const
    {
        const std::vector<ProgramEvent>& list = events(point);
        const auto later = std::ranges::upper_bound(list, phase - pass, {}, &ProgramEvent::key);
        return (static_cast<std::int64_t>(pass) * std::ssize(list)) + (later - list.begin());
    }
    [[nodiscard]] std::int64_t first(std::size_t point) const { return number_at(point, first_pass_, from_); }
    [[nodiscard]] std::int64_t last(std::size_t point) const { return number_at(point, last_pass_, to_); }
    /// The number at an end of the pass in which the step begins.
    [[nodiscard]] std::int64_t edge(std::size_t point, bool upper) const
    {
        return (static_cast<std::int64_t>(first_pass_) + (upper ? 1 : 0)) * std::ssize(events(point));
    }

    const AnimatorProgram* program_;
    const ProgramState* state_;
    bool backward_;
    double from_ = 0;
    double to_ = 0;
    double first_pass_ = 0;
    double last_pass_ = 0;
};

struct DueEvent {
    const ProgramEvent* event = nullptr;
    EventRun* run = nullptr;
    /// Seconds into the step.
    double time = std::numeric_limits<double>::infinity();
};

void keep_if_earlier(const AnimatorProgram& program, const Playback& playback, EventRuns& runs, DueEvent& earliest)
{
    EventRun& run = runs[runs[0].empty() ? 1 : 0];
    if (run.empty()) {
        return;
    }
    const std::vector<ProgramEvent>& events = program.clips[run.clip].events;
    const std::int64_t count = std::ssize(events);
    const std::int64_t number = run.next - (run.next > run.end ? 1 : 0);
    const std::int64_t index = ((number % count) + count) % count;
    const std::int64_t pass = (number - index) / count;
    const double time = (static_cast<double>(pass) + events[index].key - playback.from) / playback.rate;
    // Events that coincide keep the order of their layers, however rounding falls.
    constexpr double same_moment = 4e-6;
    if (earliest.event == nullptr || time < earliest.time - same_moment) {
        earliest = {&events[index], &run, time};
    }
}

} // namespace

[[gnu::noinline]] void note_events(const AnimatorInstance& animator, const ProgramState& state, Playback& playback,
                                   EventRuns& runs)
{
    const StepEvents step(animator.code(), state, playback);
    BlendWeights weights;
    weigh_clips(animator, state, weights);
    const std::span shares(weights.data(), state.clips.size());
    const auto heaviest = static_cast<std::uint8_t>(std::ranges::max_element(shares) - shares.begin());
    std::uint8_t& lead = playback.lead;
    // The lead changes only where that neither repeats nor skips a part of a set.
    if (lead == heaviest || playback.fresh || step.is_silent(lead) ||
        (!step.has_begun(lead) && !step.has_begun(heaviest))) {
        lead = heaviest;
        runs[0] = step.all(lead);
        return;
    }
    // One who has come to a stand takes no more steps.
    if (weights[lead] > 0 || !step.is_silent(heaviest)) {
        runs[0] = step.ends_pass() ? step.rest_of_pass(lead) : step.all(lead);
    }
    if (step.ends_pass()) {
        lead = heaviest;
        runs[1] = step.later_passes(lead);
    }
}

const ProgramEvent* take_event(AnimatorInstance& animator)
{
    DueEvent earliest;
    for (std::size_t index = 0; index < animator.layers().size(); ++index) {
        if (!animator.layers()[index].has_events) {
            continue;
        }
        LayerEvents& events = animator.extras->events[index];
        keep_if_earlier(animator.code(), animator.layers()[index].previous, events.previous, earliest);
        keep_if_earlier(animator.code(), animator.layers()[index].current, events.current, earliest);
    }
    if (EventRun* run = earliest.run) {
        run->next += run->next < run->end ? 1 : -1;
    }
    return earliest.event;
}

} // namespace creator::detail
