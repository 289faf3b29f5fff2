#pragma once

#include "animation/packed_clip.hpp"

#include <creator/animator_program.hpp>
#include <creator/name.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace creator::detail {

inline constexpr std::size_t max_parameters = 1024;
inline constexpr std::size_t max_layers = 16;
inline constexpr std::size_t max_layer_states = 4096;
inline constexpr std::size_t max_blend_points = 32;

/// A float, an int or a flag, by its bits.
using ParameterBits = std::uint32_t;

struct ProgramParameter {
    std::uint64_t name = 0;
    ParameterType type = ParameterType::Float;
    ParameterBits initial = 0;
};

struct ProgramEvent {
    double key = 0;
    Name method;
};

struct ProgramClip {
    std::string name;
    /// Seconds; above 0.
    double length = 1;
    bool looping = true;
    /// Sorted by key.
    std::vector<ProgramEvent> events;
    /// Both are null if the clip gives no pose.
    const AnimationClip* source = nullptr;
    std::shared_ptr<const PackedClip> packed;
};

struct ProgramCondition {
    /// -1: it never holds.
    std::int32_t parameter = -1;
    ParameterType type = ParameterType::Float;
    Comparison comparison = Comparison::None;
    ParameterBits value = 0;
};

struct ProgramTransition {
    std::vector<ProgramCondition> conditions;
    std::int32_t destination = 0;
    /// The state that lists it, and its place there.
    std::int32_t owner = 0;
    std::int32_t index = 0;
    float exit_time = 0;
    float blend_time = 0;
    bool has_exit_time = false;
    bool match_all = false;
};

struct ProgramState {
    std::vector<ProgramTransition> transitions;
    /// None, one, or the clips of a blend tree with their `points`.
    std::vector<std::int32_t> clips;
    std::vector<Vec2> points;
    /// Those of `clips`.
    std::vector<double> lengths;
    std::int32_t parameter_x = -1;
    std::int32_t parameter_y = -1;
    float speed = 1;
    /// Multiplies the speed, unless it is -1.
    std::int32_t speed_parameter = -1;
    /// An index into `AnimatorProgram::behaviours`, or -1.
    std::int32_t behaviour = -1;
    bool looping = false;
    bool is_any = false;
    /// Whether any of its clips has an event.
    bool has_events = false;
    /// Whether time alone can make a transition pass, its own or the any-state's.
    bool leaves_by_time = false;
    Name name;
};

struct ProgramLayer {
    /// As in the controller.
    std::vector<ProgramState> states;
    std::vector<ProgramTransition> any_transitions;
    /// -1 if it has no ordinary state.
    std::int32_t initial = -1;
    bool plays_clips = true;
    bool additive = false;
    /// One factor for each lane of the rig; empty admits every joint.
    std::vector<float> mask;

    /// The first ordinary state of this name, or -1.
    [[nodiscard]] std::int32_t find(Name state) const;
};

/// A state that names a behaviour.
struct ProgramBehaviour {
    std::size_t layer = 0;
    std::size_t state = 0;
};

} // namespace creator::detail

/// Names point into `setup`.
struct creator::AnimatorProgram {
    std::vector<detail::ProgramLayer> layers;
    std::vector<detail::ProgramParameter> parameters;
    std::vector<std::int32_t> triggers;
    std::vector<detail::ProgramClip> clips;
    std::vector<detail::ProgramBehaviour> behaviours;
    /// Null without a model that can be posed.
    std::shared_ptr<const detail::Rig> rig;
    detail::RootChoice root;
    AnimatorSetup setup;
    /// Whether the controller was made up from the clips, for a setup without layers.
    bool implicit_controller = false;
    /// Whether any clip has an event.
    bool has_events = false;

    /// -1 if there is none.
    [[nodiscard]] std::int32_t find_parameter(std::uint64_t name) const
    {
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].name == name) {
                return static_cast<std::int32_t>(i);
            }
        }
        return -1;
    }

    [[nodiscard]] std::size_t states_before(std::size_t layer) const
    {
        std::size_t count = 0;
        for (const detail::ProgramLayer& earlier : std::span(layers).first(layer)) {
            count += earlier.states.size();
        }
        return count;
    }
};
