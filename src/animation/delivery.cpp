#include "animation/delivery.hpp"

#include "animation/clip_events.hpp"

#include <utility>

namespace creator::detail {

bool AnimatorDelivery::next(ScriptCall& call)
{
    if (next_retired(call)) {
        return true;
    }
    for (; !due_.empty(); due_ = due_.subspan(1), progress_ = {}) {
        AnimatorInstance& animator = *due_.front();
        if (next_creation(animator, call) || next_state_hook(animator, call) || next_event(animator, call)) {
            return true;
        }
    }
    return false;
}

bool AnimatorDelivery::next_retired(ScriptCall& call)
{
    while (retired_calls_ < 2 * retired_.size()) {
        const bool exiting = retired_calls_ < retired_.size();
        const RetiredBehaviour& retired = retired_[retired_calls_++ % retired_.size()];
        if ((exiting ? retired.entered : behaviours_->is_created(retired.slot)) &&
            behaviours_->perform(exiting ? BehaviourOperation::Exit : BehaviourOperation::Release, retired.slot, dt_,
                                 call)) {
            return true;
        }
    }
    return false;
}

bool AnimatorDelivery::next_creation(AnimatorInstance& animator, ScriptCall& call)
{
    while (!animator.behaviours_offered && world_->is_ticking(animator.self)) {
        if (progress_.offered == animator.behaviours().size()) {
            animator.behaviours_offered = true;
            break;
        }
        const std::uint32_t slot = animator.behaviours()[progress_.offered];
        behaviours_->warn_if_missing(slot, progress_.offered++);
        if (behaviours_->can_run(slot) && !behaviours_->is_created(slot) &&
            behaviours_->perform(BehaviourOperation::Create, slot, dt_, call)) {
            return true;
        }
    }
    return false;
}

bool AnimatorDelivery::next_state_hook(AnimatorInstance& animator, ScriptCall& call)
{
    while (progress_.layer < animator.layers().size() && world_->is_ticking(animator.self)) {
        if (tell_layer(animator, call)) {
            return true;
        }
    }
    return false;
}

bool AnimatorDelivery::tell_layer(AnimatorInstance& animator, ScriptCall& call)
{
    LayerState& layer = animator.layers()[progress_.layer];
    const auto perform = [&](BehaviourOperation operation, std::int32_t behaviour) {
        return behaviours_->perform(operation, animator.behaviours()[behaviour], dt_, call);
    };
    if (layer.entered >= 0 && layer.changed) {
        return perform(BehaviourOperation::Exit, std::exchange(layer.entered, -1));
    }
    // A state that the first step left at once is entered and exited all the same.
    const bool passed_through = layer.untold_initial >= 0 && layer.changed;
    const std::int32_t state = passed_through ? layer.untold_initial : layer.current.state;
    const std::int32_t behaviour = state >= 0 ? animator.code().layers[progress_.layer].states[state].behaviour : -1;
    const bool runs = behaviour >= 0 && behaviours_->can_run(animator.behaviours()[behaviour]);
    if (runs && !behaviours_->is_created(animator.behaviours()[behaviour])) {
        return perform(BehaviourOperation::Create, behaviour);
    }
    layer.untold_initial = -1;
    layer.changed = passed_through;
    if (runs && layer.entered < 0) {
        return perform(BehaviourOperation::Enter, layer.entered = behaviour);
    }
    if (passed_through) {
        return false;
    }
    ++progress_.layer;
    return runs && perform(BehaviourOperation::Update, behaviour);
}

bool AnimatorDelivery::next_event(AnimatorInstance& animator, ScriptCall& call)
{
    while (!event_.next(call)) {
        if (std::exchange(progress_.parent_is_next, false)) {
            event_ = EventDelivery(*world_, world_->parent(animator.entity()), Event::of(method_));
            continue;
        }
        const ProgramEvent* event = world_->is_ticking(animator.self) ? take_event(animator) : nullptr;
        if (event == nullptr) {
            return false;
        }
        method_.method = event->method;
        event_ = EventDelivery(*world_, animator.entity(), Event::of(method_));
        progress_.parent_is_next = true;
    }
    return true;
}

} // namespace creator::detail
