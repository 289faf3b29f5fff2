#include "animation/bad_arguments.hpp"
#include "animation/playback.hpp"
#include "animation/posing.hpp"
#include "animation/root_motion.hpp"
#include "animation/store.hpp"

#include <utility>

namespace creator {
namespace {

using detail::AnimatorInstance;
using detail::ParameterBits;

/// -1, with a warning, unless the parameter has one of the two types.
std::int32_t parameter_index(const AnimatorInstance& animator, Name name, ParameterType type, ParameterType other)
{
    const std::int32_t index = animator.code().find_parameter(name.hash);
    if (index >= 0 &&
        (animator.code().parameters[index].type == type || animator.code().parameters[index].type == other)) {
        return index;
    }
    detail::warn_of_parameter(animator, name, type);
    return -1;
}

bool write_parameter(Animator& handle, Name name, ParameterType type, ParameterBits bits)
{
    AnimatorInstance& animator = AnimatorInstance::of(handle);
    const std::int32_t index = parameter_index(animator, name, type, type);
    if (index >= 0) {
        animator.parameters_changed |= std::exchange(animator.values()[index], bits) != bits;
    }
    return index >= 0;
}

ParameterBits read_parameter(const Animator& handle, Name name, ParameterType type, ParameterType other)
{
    const AnimatorInstance& animator = AnimatorInstance::of(handle);
    const std::int32_t index = parameter_index(animator, name, type, other);
    return index >= 0 ? animator.values()[index] : 0;
}

/// Null, with a warning, if there is no such layer.
template <class Handle>
auto* layer_of(Handle& handle, std::size_t layer)
{
    auto& animator = AnimatorInstance::of(handle);
    if (layer >= animator.layers().size()) {
        detail::warn_of_layer(animator, layer);
    }
    return layer < animator.layers().size() ? &animator.layers()[layer] : nullptr;
}

void note_weight_change(Animator& animator)
{
    if (detail::PoseBuffers* pose = AnimatorInstance::of(animator).pose.get()) {
        pose->weights_changed = true;
    }
}

bool accepts_amount(const Animator& animator, Name what, float value)
{
    if (std::isfinite(value) && value >= 0) {
        return true;
    }
    detail::warn_of_number(AnimatorInstance::of(animator), what, value);
    return false;
}

} // namespace

EntityRef Animator::entity() const
{
    const AnimatorInstance& animator = AnimatorInstance::of(*this);
    return animator.store().world().owner(animator.self);
}

ComponentRef Animator::component() const
{
    return AnimatorInstance::of(*this).self;
}

const std::shared_ptr<const AnimatorProgram>& Animator::program() const
{
    return AnimatorInstance::of(*this).played->program;
}

void Animator::set_program(std::shared_ptr<const AnimatorProgram> program)
{
    AnimatorInstance& animator = AnimatorInstance::of(*this);
    animator.follows_record = false;
    animator.store().set_program(animator, std::move(program));
}

const AnimatorController& Animator::controller() const
{
    return *program()->setup.controller;
}

std::optional<ParameterType> Animator::parameter_type(Name name) const
{
    const std::int32_t index = program()->find_parameter(name.hash);
    return index >= 0 ? std::optional(program()->parameters[index].type) : std::nullopt;
}

bool Animator::set_float(Name name, float value)
{
    return write_parameter(*this, name, ParameterType::Float, std::bit_cast<ParameterBits>(value));
}

bool Animator::set_int(Name name, std::int32_t value)
{
    return write_parameter(*this, name, ParameterType::Int, std::bit_cast<ParameterBits>(value));
}

bool Animator::set_bool(Name name, bool value)
{
    return write_parameter(*this, name, ParameterType::Bool, value ? 1 : 0);
}

bool Animator::set_trigger(Name name)
{
    return write_parameter(*this, name, ParameterType::Trigger, 1);
}

bool Animator::reset_trigger(Name name)
{
    return write_parameter(*this, name, ParameterType::Trigger, 0);
}

float Animator::get_float(Name name) const
{
    return std::bit_cast<float>(read_parameter(*this, name, ParameterType::Float, ParameterType::Float));
}

std::int32_t Animator::get_int(Name name) const
{
    return std::bit_cast<std::int32_t>(read_parameter(*this, name, ParameterType::Int, ParameterType::Int));
}

bool Animator::get_bool(Name name) const
{
    return read_parameter(*this, name, ParameterType::Bool, ParameterType::Trigger) != 0;
}

std::size_t Animator::layer_count() const
{
    return program()->layers.size();
}

Name Animator::current_state(std::size_t layer) const
{
    const detail::LayerState* state = layer_of(*this, layer);
    return state != nullptr && state->current.state >= 0 ? program()->layers[layer].states[state->current.state].name
                                                         : Name();
}

LayerStatus Animator::status(std::size_t layer) const
{
    const detail::LayerState* state = layer_of(*this, layer);
    if (state == nullptr || state->current.state < 0) {
        return {};
    }
    const std::vector<detail::ProgramState>& states = program()->layers[layer].states;
    const detail::Playback& current = state->current;
    LayerStatus status{.state = current.state,
                       .progress = detail::progress_of(states[current.state], current),
                       .loops = static_cast<std::int64_t>(detail::passes_completed(states[current.state], current)),
                       .blend = state->blend(),
                       .transition_owner = state->transition_owner,
                       .transition = state->transition};
    if (state->fading && state->previous.state >= 0) {
        status.previous_state = state->previous.state;
        status.previous_progress = detail::progress_of(states[state->previous.state], state->previous);
    }
    return status;
}

bool Animator::has_state(Name state, std::size_t layer) const
{
    return layer < layer_count() && program()->layers[layer].find(state) >= 0;
}

bool Animator::play(Name state, std::size_t layer, std::optional<float> progress)
{
    return cross_fade(state, 0, layer, progress);
}

bool Animator::cross_fade(Name state, float seconds, std::size_t layer, std::optional<float> progress)
{
    detail::LayerState* target = layer_of(*this, layer);
    if (target == nullptr || !accepts_amount(*this, "a fade's length", seconds) ||
        !accepts_amount(*this, "a state's progress", progress.value_or(0))) {
        return false;
    }
    const std::int32_t index = program()->layers[layer].find(state);
    if (index < 0) {
        detail::warn_of_state(AnimatorInstance::of(*this), state, layer);
        return false;
    }
    target->request = {index, seconds, std::min(progress.value_or(-1), 1.0F)};
    return true;
}

void Animator::set_speed(float speed)
{
    if (accepts_amount(*this, "its speed", speed)) {
        AnimatorInstance::of(*this).time_scale = speed;
    }
}

float Animator::speed() const
{
    return AnimatorInstance::of(*this).time_scale;
}

void Animator::stop_animation(float seconds)
{
    if (accepts_amount(*this, "a time to stop for", seconds)) {
        AnimatorInstance::of(*this).make_hold().left = seconds;
    }
}

bool Animator::set_layer_weight(std::size_t layer, float weight)
{
    detail::LayerState* state = layer_of(*this, layer);
    if (state != nullptr) {
        state->weight = weight > 0 ? std::min(weight, 1.0F) : 0;
        note_weight_change(*this);
    }
    return state != nullptr;
}

float Animator::layer_weight(std::size_t layer) const
{
    const detail::LayerState* state = layer_of(*this, layer);
    return state != nullptr ? state->weight : 0;
}

bool Animator::set_use_layer(std::size_t layer, bool use)
{
    detail::LayerState* state = layer_of(*this, layer);
    if (state != nullptr) {
        state->in_use = use;
        note_weight_change(*this);
    }
    return state != nullptr;
}

bool Animator::uses_layer(std::size_t layer) const
{
    const detail::LayerState* state = layer_of(*this, layer);
    return state != nullptr && state->in_use;
}

const Model* Animator::model() const
{
    return program()->rig ? program()->rig->model.get() : nullptr;
}

void Animator::set_posed(bool posed)
{
    AnimatorInstance::of(*this).posed = posed;
}

bool Animator::is_posed() const
{
    return AnimatorInstance::of(*this).posed;
}

std::int32_t Animator::find_joint(Name joint) const
{
    return program()->rig ? program()->rig->find(joint) : -1;
}

std::span<const Mat4> Animator::model_matrices()
{
    AnimatorInstance& animator = AnimatorInstance::of(*this);
    if (!animator.code().rig) {
        return {};
    }
    if (!animator.pose_current) {
        detail::pose_animator(animator);
    }
    return animator.pose->matrices;
}

std::span<const Mat4> Animator::skinning_matrices()
{
    if (model_matrices().empty()) {
        return {};
    }
    AnimatorInstance& animator = AnimatorInstance::of(*this);
    if (!animator.pose->skinning_current) {
        detail::skin_animator(animator);
    }
    animator.pose->skinning_wanted = true;
    return animator.pose->skinning;
}

Mat4 Animator::bone_matrix(Name joint)
{
    const AnimatorInstance& animator = AnimatorInstance::of(*this);
    const Mat4 placement = animator.store().world().world_matrix(animator.entity());
    const std::int32_t index = find_joint(joint);
    if (index < 0) {
        detail::warn_of_joint(animator, joint);
        return placement;
    }
    return placement * model_matrices()[index];
}

RootMotion Animator::root_motion() const
{
    const AnimatorInstance& animator = AnimatorInstance::of(*this);
    return animator.store().world().is_ticking(animator.self) ? detail::to_root_motion(animator.moves().last)
                                                              : RootMotion{};
}

RootMotion Animator::take_root_motion()
{
    detail::AnimatorExtras* extras = AnimatorInstance::of(*this).extras.get();
    return detail::to_root_motion(extras != nullptr ? std::exchange(extras->moves.untaken, {}) : detail::GroundMove{});
}

std::size_t Animator::bytes() const
{
    const AnimatorInstance& animator = AnimatorInstance::of(*this);
    const auto size = [](const auto& items) { return items.capacity() * sizeof(items[0]); };
    std::size_t total = sizeof animator;
    if (const detail::AnimatorExtras* extras = animator.extras.get()) {
        total += sizeof *extras + size(extras->layers) + size(extras->values) + size(extras->events) +
                 size(extras->behaviours) + size(extras->visits);
    }
    if (const detail::PoseBuffers* pose = animator.pose.get()) {
        total += sizeof *pose + size(pose->matrices) + size(pose->skinning) + std::span(pose->frozen).size_bytes() +
                 size(pose->locals) + size(pose->followers);
    }
    return total;
}

} // namespace creator
