#pragma once

#include "animation/behaviours.hpp"

#include <span>
#include <vector>

namespace creator::detail {

/// A behaviour that no animator holds any more.
struct RetiredBehaviour {
    std::uint32_t slot = 0;
    /// Whether it is due an `Exit`.
    bool entered = false;
};

/// The calls that follow a step. First retired behaviours exit and are released. Then each animator in turn has its
/// layers' behaviours told of the step, and then its clip events in order of time.
class AnimatorDelivery final : public CallQueue {
public:
    /// Neither list may change until the queue is drained.
    AnimatorDelivery(World& world, StateBehaviours& behaviours, std::span<const RetiredBehaviour> retired,
                     std::span<AnimatorInstance* const> due, float dt)
        : world_(&world), behaviours_(&behaviours), retired_(retired), due_(due), dt_(dt)
    {
    }

    bool next(ScriptCall& call) override;

private:
    /// How far the calls of one animator have come.
    struct Progress {
        std::size_t offered = 0;
        std::size_t layer = 0;
        /// The event being delivered has still to reach the parent.
        bool parent_is_next = false;
    };

    // Each gives true when it has filled `call`, and goes on from there when it is called again.
    bool next_retired(ScriptCall& call);
    bool next_creation(AnimatorInstance& animator, ScriptCall& call);
    bool next_state_hook(AnimatorInstance& animator, ScriptCall& call);
    bool next_event(AnimatorInstance& animator, ScriptCall& call);
    /// Takes one step towards telling a layer's behaviours, or moves on to the next layer.
    bool tell_layer(AnimatorInstance& animator, ScriptCall& call);

    World* world_;
    StateBehaviours* behaviours_;
    std::span<const RetiredBehaviour> retired_;
    std::span<AnimatorInstance* const> due_;
    float dt_;
    /// Counts through the exits of the retired, then through their releases.
    std::size_t retired_calls_ = 0;
    Progress progress_;
    MethodCall method_;
    EventDelivery event_;
};

} // namespace creator::detail
