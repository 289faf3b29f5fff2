#include "animation/bad_arguments.hpp"
#include "animation/playback.hpp"
#include "animation/state_machine.hpp"
#include "animation/store.hpp"

namespace creator {
namespace detail {
namespace {

/// One look at a state, on behalf of a wait for `progress` of it.
class WaitLook {
public:
    WaitLook(AnimatorInstance& animator, std::size_t layer, std::int32_t state, float progress)
        : animator_(&animator),
          visits_(&animator.visits_of(layer, state)),
          layer_(layer),
          state_(state),
          progress_(progress),
          frame_(static_cast<std::uint32_t>(animator.store().world().time().frame))
    {
        const Playback& current = animator.layers()[layer].current;
        const ProgramState& code = animator.code().layers[layer].states[state];
        looping_ = code.looping;
        if (current.state == state) {
            const double played = played_at(code, current, current.phase);
            played_ = played + phase_tolerance(played);
        }
    }

    /// Chooses the entry that the wait is about: the last one, or the next.
    void begin(StateWait& wait) const
    {
        const std::optional<double> mark = mark_in_last_entry();
        wait.entry = visits_->entries + (mark ? 0 : 1);
        wait.mark = mark.value_or(progress_);
    }

    bool ends(StateWait& wait) const
    {
        if (visits_->entries == wait.entry + 1 && visits_->cut_at + phase_tolerance(wait.mark) < wait.mark) {
            wait.entry = visits_->entries;
            wait.mark = progress_;
        }
        if (visits_->entries != wait.entry) {
            return visits_->entries != wait.entry - 1;
        }
        if (played_ && *played_ < wait.mark) {
            return false;
        }
        visits_->waited = progress_;
        visits_->waited_frame = frame_;
        return true;
    }

private:
    /// Nothing if that entry is spent, or about to give way.
    [[nodiscard]] std::optional<double> mark_in_last_entry() const
    {
        if (is_entry_asked_for(*animator_, layer_, state_)) {
            return std::nullopt;
        }
        if (progress_ == 0) {
            return played_ && !is_exit_asked_for(*animator_, layer_) ? std::optional(0.0) : std::nullopt;
        }
        // A wait for the end of a swing follows one for its middle, however late that one ended.
        if (visits_->waited >= 0 && visits_->waited < progress_ &&
            (visits_->waited_frame == frame_ || (played_ && !looping_))) {
            return progress_;
        }
        if (!played_) {
            return std::nullopt;
        }
        const double mark = (looping_ ? std::floor(*played_) : 0) + progress_;
        if (*played_ < mark) {
            return mark;
        }
        return looping_ ? std::optional(mark + 1) : std::nullopt;
    }

    const AnimatorInstance* animator_;
    StateVisits* visits_;
    std::size_t layer_;
    std::int32_t state_;
    float progress_;
    std::uint32_t frame_;
    bool looping_ = false;
    /// Nothing unless the state is current.
    std::optional<double> played_;
};

} // namespace
} // namespace detail

bool Animator::wait_for(StateWait& wait, Name state, std::size_t layer, float progress)
{
    detail::AnimatorInstance& animator = detail::AnimatorInstance::of(*this);
    if (!has_state(state, layer)) {
        layer < layer_count() ? detail::warn_of_state(animator, state, layer) : detail::warn_of_layer(animator, layer);
        return false;
    }
    const detail::WaitLook look(animator, layer, program()->layers[layer].find(state), progress > 0 ? progress : 0);
    if (const std::uint64_t subject = state.hash + layer; wait.subject != subject) {
        wait.subject = subject;
        look.begin(wait);
    }
    return look.ends(wait);
}

} // namespace creator
