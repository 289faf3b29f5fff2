#include "animation/misuse.hpp"
#include "animation/store.hpp"
#include "scripting/areas.hpp"
#include "scripting/context.hpp"

#include <cstddef>

namespace creator::scripting {
namespace {

struct StateClassRecord {
    Text name;
    std::uint8_t has_update;
};

struct MoveRecord {
    Vec3 translation;
    /// x, y, z, w
    Vec4 rotation;
};

/// Managed code counts layers with an int, and a negative one must stay out of range.
std::size_t layer_index(std::int32_t layer)
{
    return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(layer));
}

void define_state_classes(Context* context, const StateClassRecord* records, std::int32_t count)
{
    std::vector<detail::StateBehaviours::RuntimeClass> classes;
    for (const StateClassRecord& record : std::span(records, static_cast<std::size_t>(count))) {
        classes.push_back({record.name.str(), record.has_update != 0});
    }
    detail::AnimatorStore::of(context->world()).behaviours().set_runtime_classes(classes, animation_operations);
}

void write_move(const RootMotion& motion, MoveRecord* record)
{
    *record = {motion.translation, {motion.rotation.x, motion.rotation.y, motion.rotation.z, motion.rotation.w}};
}

void export_animator_parameters(Exports& exports)
{
    using detail::AnimatorInstance;
    using detail::ParameterSet;
    using detail::ProgramParameter;
    exports.record<ParameterSet>("ParameterSet", {offsetof(ParameterSet, component), offsetof(ParameterSet, animator),
                                                  offsetof(ParameterSet, declared), offsetof(ParameterSet, values),
                                                  offsetof(ParameterSet, count), offsetof(ParameterSet, changed)});
    exports.record<ProgramParameter>("ProgramParameter",
                                     {offsetof(ProgramParameter, name), offsetof(ProgramParameter, type)});
    exports.function(
        "animator.parameters", +[](Context* context, ComponentRef component) {
            auto* animator = static_cast<Animator*>(context->world().instance_of(component).object);
            return AnimatorInstance::of(*animator).parameters;
        });
    exports.function(
        "animator.warn_of_parameter", +[](Animator* self, Text name, ParameterType type) {
            detail::warn_of_parameter(AnimatorInstance::of(*self), name.view(), type);
        });
}

void export_animator_states(Exports& exports)
{
    exports.function(
        "animator.layer_count", +[](Animator* self) { return static_cast<std::int32_t>(self->layer_count()); });
    exports.function(
        "animator.current_state",
        +[](Animator* self, std::int32_t layer) { return Text::of(self->current_state(layer_index(layer)).text); });
    exports.function(
        "animator.status",
        +[](Animator* self, std::int32_t layer, LayerStatus* status) { *status = self->status(layer_index(layer)); });
    exports.function(
        "animator.has_state", +[](Animator* self, Text state, std::int32_t layer) {
            return self->has_state(state.view(), layer_index(layer));
        });
    exports.function(
        "animator.cross_fade",
        +[](Animator* self, Text state, float seconds, std::int32_t layer, const float* progress) {
            self->cross_fade(state.view(), seconds, layer_index(layer),
                             progress != nullptr ? std::optional(*progress) : std::nullopt);
        });
    exports.function("animator.speed", +[](Animator* self) { return self->speed(); });
    exports.function("animator.set_speed", +[](Animator* self, float speed) { self->set_speed(speed); });
    exports.function("animator.stop_animation", +[](Animator* self, float seconds) { self->stop_animation(seconds); });
}

void export_animator_layers(Exports& exports)
{
    exports.function(
        "animator.layer_weight",
        +[](Animator* self, std::int32_t layer) { return self->layer_weight(layer_index(layer)); });
    exports.function(
        "animator.set_layer_weight",
        +[](Animator* self, std::int32_t layer, float weight) { self->set_layer_weight(layer_index(layer), weight); });
    exports.function(
        "animator.uses_layer",
        +[](Animator* self, std::int32_t layer) { return self->uses_layer(layer_index(layer)); });
    exports.function(
        "animator.set_use_layer", +[](Animator* self, std::int32_t layer, std::uint8_t use) {
            self->set_use_layer(layer_index(layer), use != 0);
        });
}

void export_animator_poses(Exports& exports)
{
    exports.function("animator.is_posed", +[](Animator* self) { return self->is_posed(); });
    exports.function("animator.set_posed", +[](Animator* self, std::uint8_t posed) { self->set_posed(posed != 0); });
    exports.function(
        "animator.has_bone", +[](Animator* self, Text joint) { return self->find_joint(joint.view()) >= 0; });
    exports.function(
        "animator.bone_matrix",
        +[](Animator* self, Text joint, Mat4* matrix) { *matrix = self->bone_matrix(joint.view()); });
    exports.function(
        "animator.root_motion", +[](Animator* self, MoveRecord* move) { write_move(self->root_motion(), move); });
    exports.function(
        "animator.take_root_motion",
        +[](Animator* self, MoveRecord* move) { write_move(self->take_root_motion(), move); });
}

} // namespace

void export_animation(Exports& exports)
{
    exports.record<StateClassRecord>("StateClassRecord",
                                     {offsetof(StateClassRecord, name), offsetof(StateClassRecord, has_update)});
    exports.record<MoveRecord>("RootMotion", {offsetof(MoveRecord, translation), offsetof(MoveRecord, rotation)});
    exports.record<LayerStatus>("LayerStatus",
                                {offsetof(LayerStatus, state), offsetof(LayerStatus, progress),
                                 offsetof(LayerStatus, loops), offsetof(LayerStatus, previous_state),
                                 offsetof(LayerStatus, previous_progress), offsetof(LayerStatus, blend),
                                 offsetof(LayerStatus, transition_owner), offsetof(LayerStatus, transition)});
    exports.function("animation.define_classes", &define_state_classes);
    exports.function(
        "animation.class_name", +[](Context* context, std::uint32_t index) {
            return Text::of(detail::AnimatorStore::of(context->world()).behaviours().class_name(index));
        });
    export_animator_parameters(exports);
    export_animator_states(exports);
    export_animator_layers(exports);
    export_animator_poses(exports);
}

void attach_animation(Context& context)
{
    install_animation(context.world());
}

} // namespace creator::scripting
