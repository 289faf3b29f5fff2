#include "animation/root_motion.hpp"

#include "animation/playback.hpp"

namespace creator::detail {
namespace {

/// Mixed motions are added up over fixed cells of a clip or a fade, so that where steps end makes no difference.
constexpr double cells = 16;

/// The motion from `from` to `to`, both in [0, 1] and in that order. `piece(start, end)` gives the motion from the
/// start of a cell to a point within it.
template <class Piece>
GroundMove over_cells(double from, double to, const Piece& piece)
{
    double start = std::floor(from * cells) / cells;
    GroundMove total = piece(start, from).inverse();
    while (start + (1 / cells) < to) {
        total = total.then(piece(start, start + (1 / cells)));
        start += 1 / cells;
    }
    return total.then(piece(start, to));
}

/// The root motion of one playing state.
class StateTravel {
public:
    StateTravel(const AnimatorInstance& animator, const Playback& playback)
        : program_(&animator.code()), playback_(&playback)
    {
        if (playback.state >= 0) {
            state_ = &program_->layers.front().states[playback.state];
            weigh_clips(animator, *state_, weights_);
        }
    }

    /// Between two moments, in seconds before the playback's last step ended.
    [[nodiscard]] GroundMove between_moments(double from, double to) const
    {
        if (state_ == nullptr) {
            return {};
        }
        const auto phase = [&](double ago) { return within_ends(*state_, playback_->phase - (ago * playback_->rate)); };
        return between_phases(phase(from), phase(to));
    }

    [[nodiscard]] GroundMove a_second(const AnimatorInstance& animator) const
    {
        constexpr double moment = 1e-3;
        GroundMove velocity;
        if (state_ != nullptr) {
            const double now = within_ends(*state_, playback_->phase);
            const double next = within_ends(*state_, now + (moment * passes_a_second(animator, *state_)));
            velocity.add(between_phases(now, next), 1 / moment);
        }
        return velocity;
    }

private:
    [[nodiscard]] GroundMove between_phases(double from, double to) const
    {
        return from <= to ? forward(from, to) : forward(to, from).inverse();
    }

    [[nodiscard]] GroundMove forward(double from, double to) const
    {
        const double first = std::floor(from);
        const double last = std::floor(to);
        if (first == last) {
            return within_pass(from - first, to - first);
        }
        const GroundMove whole = last - first > 1 ? within_pass(0, 1).repeated(last - first - 1) : GroundMove{};
        return within_pass(from - first, 1).then(whole).then(within_pass(0, to - last));
    }

    [[nodiscard]] GroundMove within_pass(double from, double to) const
    {
        const auto mixed = [this](double start, double end) {
            GroundMove move;
            for (std::size_t i = 0; i < state_->clips.size(); ++i) {
                if (const PackedClip* clip = program_->clips[state_->clips[i]].packed.get(); clip && weights_[i] > 0) {
                    move.add(clip->root.between(start, end), weights_[i]);
                }
            }
            return move;
        };
        return state_->clips.size() > 1 && program_->root.with_yaw ? over_cells(from, to, mixed) : mixed(from, to);
    }

    const AnimatorProgram* program_;
    const Playback* playback_;
    const ProgramState* state_ = nullptr;
    BlendWeights weights_{};
};

} // namespace

GroundMove root_motion_of_step(const AnimatorInstance& animator, std::optional<double> faded, double seconds, double dt)
{
    const LayerState& layer = animator.layers().front();
    const StateTravel current(animator, layer.current);
    if (!faded) {
        return current.between_moments(dt, 0);
    }
    const StateTravel previous(animator, layer.previous);
    const double length = layer.fade_length;
    // The previous state's step ends with the fade's, and the current state's this much later.
    const double after = dt - (layer.fade_elapsed - *faded);
    const auto piece = [&](double start, double end) {
        const double from = layer.fade_elapsed - (start * length);
        const double to = layer.fade_elapsed - (end * length);
        const double weight = (start + end) / 2;
        GroundMove move;
        if (const std::optional<GroundMove>& frozen = animator.extras->moves.frozen_travel) {
            move.add(*frozen, seconds > 0 ? (from - to) * (seconds / dt) * (1 - weight) : 0);
        } else {
            move.add(previous.between_moments(from, to), 1 - weight);
        }
        move.add(current.between_moments(from + after, to + after), weight);
        return move;
    };
    return over_cells(*faded / length, layer.fade_elapsed / length, piece).then(current.between_moments(after, 0));
}

GroundMove travel_a_second(const AnimatorInstance& animator)
{
    const LayerState& layer = animator.layers().front();
    const double blend = layer.blend();
    GroundMove velocity;
    velocity.add(
        animator.extras->moves.frozen_travel.value_or(StateTravel(animator, layer.previous).a_second(animator)),
        1 - blend);
    velocity.add(StateTravel(animator, layer.current).a_second(animator), blend);
    return velocity;
}

RootMotion to_root_motion(const GroundMove& move)
{
    return {Vec3(move.x, 0, move.z),
            Quat(static_cast<float>(std::cos(move.yaw / 2)), 0, static_cast<float>(std::sin(move.yaw / 2)), 0)};
}

} // namespace creator::detail
