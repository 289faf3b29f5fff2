#include "animation/script_bindings.hpp"

#include "animation/bad_arguments.hpp"
#include "animation/store.hpp"

namespace creator::animation {
namespace {

struct StateClassRecord {
    NativeText name;
    bool has_update;
};

/// Managed code counts layers with an int, and a negative one must stay out of range.
std::size_t layer_index(std::int32_t layer)
{
    return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(layer));
}

void define_state_classes(World* world, const StateClassRecord* records, std::int32_t count,
                          std::uint32_t first_operation)
{
    std::vector<detail::StateBehaviours::RuntimeClass> classes;
    for (const StateClassRecord& record : std::span(records, static_cast<std::size_t>(count))) {
        classes.push_back({record.name.str(), record.has_update});
    }
    detail::AnimatorStore::of(*world).behaviours().set_runtime_classes(classes, first_operation);
}

void bind_animator_parameters(HostBindings& bindings)
{
    using detail::AnimatorInstance;
    bindings.direct("AnimationCalls.Find", [](World* world, ComponentRef component) -> detail::ScriptedAnimator* {
        return &AnimatorInstance::of(*static_cast<Animator*>(world->instance_of(component).object));
    });
    bindings.direct("AnimationCalls.WarnOfParameter", [](Animator* self, NativeText name, ParameterType type) {
        detail::warn_of_parameter(AnimatorInstance::of(*self), name.view(), type);
    });
}

void bind_animator_states(HostBindings& bindings)
{
    bindings.direct("AnimationCalls.LayerCount",
                    [](Animator* self) { return static_cast<std::int32_t>(self->layer_count()); });
    bindings.direct("AnimationCalls.CurrentState", [](Animator* self, std::int32_t layer) {
        return NativeText::of(self->current_state(layer_index(layer)).text);
    });
    bindings.direct("AnimationCalls.Status", [](Animator* self, std::int32_t layer, LayerStatus* status) {
        *status = self->status(layer_index(layer));
    });
    bindings.direct("AnimationCalls.HasState", [](Animator* self, NativeText state, std::int32_t layer) {
        return self->has_state(state.view(), layer_index(layer));
    });
    bindings.direct("AnimationCalls.CrossFade",
                    [](Animator* self, NativeText state, float seconds, std::int32_t layer, const float* progress) {
                        self->cross_fade(state.view(), seconds, layer_index(layer),
                                         progress != nullptr ? std::optional(*progress) : std::nullopt);
                    });
    bindings.direct("AnimationCalls.Speed", [](Animator* self) { return self->speed(); });
    bindings.direct("AnimationCalls.SetSpeed", [](Animator* self, float speed) { self->set_speed(speed); });
    bindings.direct("AnimationCalls.StopAnimation",
                    [](Animator* self, float seconds) { self->stop_animation(seconds); });
}

void bind_animator_layers(HostBindings& bindings)
{
    bindings.direct("AnimationCalls.LayerWeight",
                    [](Animator* self, std::int32_t layer) { return self->layer_weight(layer_index(layer)); });
    bindings.direct("AnimationCalls.SetLayerWeight", [](Animator* self, std::int32_t layer, float weight) {
        self->set_layer_weight(layer_index(layer), weight);
    });
    bindings.direct("AnimationCalls.UsesLayer",
                    [](Animator* self, std::int32_t layer) { return self->uses_layer(layer_index(layer)); });
    bindings.direct("AnimationCalls.SetUseLayer",
                    [](Animator* self, std::int32_t layer, bool use) { self->set_use_layer(layer_index(layer), use); });
}

void bind_animator_poses(HostBindings& bindings)
{
    bindings.direct("AnimationCalls.IsPosed", [](Animator* self) { return self->is_posed(); });
    bindings.direct("AnimationCalls.SetPosed", [](Animator* self, bool posed) { self->set_posed(posed); });
    bindings.direct("AnimationCalls.HasBone",
                    [](Animator* self, NativeText joint) { return self->find_joint(joint.view()) >= 0; });
    bindings.direct("AnimationCalls.BoneMatrix",
                    [](Animator* self, NativeText joint, Mat4* matrix) { *matrix = self->bone_matrix(joint.view()); });
    bindings.direct("AnimationCalls.RootMotion", [](Animator* self, RootMotion* move) { *move = self->root_motion(); });
    bindings.direct("AnimationCalls.TakeRootMotion",
                    [](Animator* self, RootMotion* move) { *move = self->take_root_motion(); });
}

} // namespace

void bind_scripts(HostBindings& bindings)
{
    bindings.direct("AnimationCalls.DefineClasses", define_state_classes);
    bindings.direct("AnimationCalls.ClassName", [](World* world, std::uint32_t index) {
        return NativeText::of(detail::AnimatorStore::of(*world).behaviours().class_name(index));
    });
    bind_animator_parameters(bindings);
    bind_animator_states(bindings);
    bind_animator_layers(bindings);
    bind_animator_poses(bindings);
}

} // namespace creator::animation
