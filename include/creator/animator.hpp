#pragma once

#include <creator/animator_program.hpp>
#include <creator/handles.hpp>
#include <creator/name.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace creator {

class StateVisitor;
class World;

/// A move over the ground, in the space that the animator's entity had before it.
struct RootMotion {
    Vec3 translation{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// Where a layer stands. States are indices into `AnimatorLayer::states`, or -1.
struct LayerStatus {
    std::int32_t state = -1;
    /// The place in the clip, from 0 to 1: it wraps in a looping clip, and stops at the end in any other.
    float progress = 0;
    /// Whole passes through a looping clip, in either direction.
    std::int64_t loops = 0;
    /// The state that is fading out.
    std::int32_t previous_state = -1;
    float previous_progress = 0;
    /// The current state's share of the layer: 1 unless it is fading in.
    float blend = 1;
    /// The transition that led here, as an index into the transitions of `transition_owner`. -1 if none did.
    std::int32_t transition_owner = -1;
    std::int32_t transition = -1;
};

/// The memory of one `Animator::wait_for`. Each wait starts with a new one.
struct StateWait {
    std::uint64_t subject = 0;
    double mark = 0;
    std::uint32_t entry = 0;
};

/// The "Animator" component: get it with `World::get<Animator>`. Its address is fixed while the component lives.
///
/// A name or layer that does not exist, or a parameter of another type, warns once. Reading it gives zero or
/// nothing, and writing it returns false.
class Animator {
public:
    Animator(const Animator&) = delete;
    Animator& operator=(const Animator&) = delete;

    [[nodiscard]] EntityRef entity() const;
    [[nodiscard]] ComponentRef component() const;
    [[nodiscard]] const std::shared_ptr<const AnimatorProgram>& program() const;
    /// Takes effect at once, or in the next step if called from a state behaviour or a clip event. Parameter values,
    /// and each layer's state and progress, are kept by name.
    void set_program(std::shared_ptr<const AnimatorProgram> program);
    [[nodiscard]] const AnimatorController& controller() const;

    // Parameters

    /// Empty, without a warning, if there is no such parameter.
    [[nodiscard]] std::optional<ParameterType> parameter_type(Name name) const;
    bool set_float(Name name, float value);
    bool set_int(Name name, std::int32_t value);
    bool set_bool(Name name, bool value);
    /// Every layer sees a trigger in the animator's next step, which then clears it, used or not.
    bool set_trigger(Name name);
    bool reset_trigger(Name name);
    [[nodiscard]] float get_float(Name name) const;
    [[nodiscard]] std::int32_t get_int(Name name) const;
    /// Reads a trigger too.
    [[nodiscard]] bool get_bool(Name name) const;

    // States

    [[nodiscard]] std::size_t layer_count() const;
    /// From the step in which a transition fires, its destination. The text lives as long as the program.
    [[nodiscard]] Name current_state(std::size_t layer = 0) const;
    [[nodiscard]] LayerStatus status(std::size_t layer = 0) const;
    /// Gives no warning.
    [[nodiscard]] bool has_state(Name state, std::size_t layer = 0) const;
    /// Enters a state in the next step, in place of any transition, at `progress` of its clip. A looping state that
    /// plays already goes on, unless a progress is given.
    bool play(Name state, std::size_t layer = 0, std::optional<float> progress = {});
    /// The same, fading over `seconds`.
    bool cross_fade(Name state, float seconds, std::size_t layer = 0, std::optional<float> progress = {});
    /// Whether a state has reached `progress`, or was entered and left, since the first call with this `wait`. Call
    /// it as rarely as you like.
    bool wait_for(StateWait& wait, Name state, std::size_t layer = 0, float progress = 0);

    // Time and layers

    /// Multiplies the time of all its clips and fades.
    void set_speed(float speed);
    [[nodiscard]] float speed() const;
    /// Holds clip time for `seconds`, then adds all the held time at once. Transitions go on.
    void stop_animation(float seconds);
    /// Clamped to [0, 1].
    bool set_layer_weight(std::size_t layer, float weight);
    [[nodiscard]] float layer_weight(std::size_t layer) const;
    /// False leaves the layer out of the pose, except while it fades between states.
    bool set_use_layer(std::size_t layer, bool use);
    [[nodiscard]] bool uses_layer(std::size_t layer) const;

    // Poses. Spans stay in place until the program changes, and are empty without a model.

    /// Null if it has none, or none that can be posed.
    [[nodiscard]] const Model* model() const;
    /// False skips the pose in each step, and entities stop following joints. Logic, events and root motion go on,
    /// and a pose that is asked for is computed then.
    void set_posed(bool posed);
    [[nodiscard]] bool is_posed() const;
    /// An index into `Model::joints`, or -1 without a warning.
    [[nodiscard]] std::int32_t find_joint(Name joint) const;
    /// One for each of `Model::joints`, relative to the animator's entity.
    [[nodiscard]] std::span<const Mat4> model_matrices();
    /// One for each of `Model::bindings`, relative to the animator's entity. While they are asked for in every
    /// frame, they are computed with the pose, on all threads.
    [[nodiscard]] std::span<const Mat4> skinning_matrices();
    /// In world space. The entity's own matrix if there is no such joint.
    [[nodiscard]] Mat4 bone_matrix(Name joint);

    /// The root motion of the last step.
    [[nodiscard]] RootMotion root_motion() const;
    /// All root motion since the last call, for a controller that moves in fixed steps.
    RootMotion take_root_motion();

    /// The memory that this animator does not share.
    [[nodiscard]] std::size_t bytes() const;

protected:
    Animator() = default;
    ~Animator() = default;
};

/// A state's script in C++. Each animator has one object for each state that names the class. Every `enter` has
/// one `exit`, with `update` only between them. One that throws is reported and switched off.
class StateBehaviour {
public:
    virtual ~StateBehaviour() = default;

    /// These are set after the constructor, and before any hook.
    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] Animator& animator() const { return *animator_; }
    [[nodiscard]] EntityRef entity() const { return animator_->entity(); }

    virtual void enter() {}
    virtual void update(float /*dt*/) {}
    virtual void exit() {}
    /// Shows snapshots what the object keeps: see <creator/state.hpp>. A class that has members and lacks this fails
    /// them, if it was registered by its type.
    virtual void visit_state(StateVisitor& /*visitor*/) {}

private:
    friend struct StateBehaviourAccess;

    World* world_ = nullptr;
    Animator* animator_ = nullptr;
};

struct Module;

/// Animators, their controllers, and models.
[[nodiscard]] Module animation_module();

/// Registers the "Animator" component type and its system, unless the world has them. So do the functions below.
void install_animation(World& world);

/// Null, with a diagnostic, if the world refuses the component.
Animator* add_animator(World& world, EntityRef entity, std::shared_ptr<const AnimatorProgram> program);

/// Every animator of the world, oldest first. Valid until one is added or destroyed.
[[nodiscard]] std::span<Animator* const> animators(World& world);

/// Names a class for states' `behaviourName`. A name that is taken throws std::invalid_argument.
void register_state_behaviour(World& world, std::string name, std::function<std::unique_ptr<StateBehaviour>()> make,
                              bool can_be_saved = true);

template <std::derived_from<StateBehaviour> T>
void register_state_behaviour(World& world, std::string name)
{
    constexpr bool visits = !std::same_as<decltype(&T::visit_state), decltype(&StateBehaviour::visit_state)>;
    register_state_behaviour(
        world, std::move(name), [] { return std::make_unique<T>(); }, visits || sizeof(T) == sizeof(StateBehaviour));
}

/// Whether a C++ or C# class of this name exists.
[[nodiscard]] bool has_state_behaviour(World& world, std::string_view name);

} // namespace creator
