#pragma once

#include <creator/diagnostics.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace creator {

/// Numbered as `vType` in files.
enum class ParameterType : std::uint8_t { Float, Int, Bool, Trigger };

/// Numbered as `cType` in files. Float and Int use the first four, Bool the next two. A trigger ignores it.
enum class Comparison : std::uint8_t { Greater, Less, Equal, NotEqual, True, False, None };

struct AnimatorParameter {
    std::string name;
    ParameterType type = ParameterType::Float;
    /// The initial value is the one that `type` picks.
    float float_value = 0;
    std::int32_t int_value = 0;
    bool bool_value = false;
    /// Here and below: the line in `AnimatorController::file`, or 0.
    std::uint32_t line = 0;
};

struct TransitionCondition {
    std::string parameter;
    Comparison comparison = Comparison::True;
    float float_value = 0;
    std::int32_t int_value = 0;
    std::uint32_t line = 0;
};

/// With neither conditions nor an exit time, it is taken once a clip that does not loop has ended.
struct AnimatorTransition {
    /// A state of the same layer.
    std::string destination;
    std::vector<TransitionCondition> conditions;
    /// Whether every condition must hold. Otherwise one is enough.
    bool match_all = false;
    bool has_exit_time = false;
    /// A fraction of the clip.
    float exit_time = 0.1F;
    /// Seconds.
    float blend_time = 0.2F;
    std::string name;
    std::uint32_t line = 0;
};

/// One of an animator's clips: by name if that is not empty, else by index. -1 is no clip.
struct ClipReference {
    std::int32_t index = -1;
    std::string name;
};

/// A clip, at its place among the values of a blend tree's parameters.
struct BlendPoint {
    ClipReference clip;
    /// The parameter values at which this clip plays alone.
    Vec2 position{0.0F};
};

/// Mixes clips by one or two Float parameters. All play at the same phase.
struct BlendTree {
    std::string parameter_x;
    /// Empty in a 1D tree.
    std::string parameter_y;
    std::vector<BlendPoint> points;
};

/// Plays a clip or a blend tree until a transition passes.
struct AnimatorState {
    std::string name;
    ClipReference clip;
    /// Tried in order.
    std::vector<AnimatorTransition> transitions;
    /// The class of its state behaviour, or empty.
    std::string behaviour;
    /// Never current: its transitions are tried first, from every state.
    bool is_any = false;
    float speed = 1;
    /// If set, the speed is multiplied by `speed_parameter`, or by `multiplier` if there is no such parameter.
    bool use_multiplier = false;
    float multiplier = 1;
    std::string speed_parameter;
    /// Plays in place of `clip`.
    std::optional<BlendTree> blend_tree;
    std::uint32_t line = 0;
};

/// The joints that a layer moves.
struct AvatarMask {
    /// If set, the three flags below decide. Upper is arms and neck; lower is root, spine and legs.
    bool humanoid = false;
    bool use_all = false;
    bool use_upper = true;
    bool use_lower = true;
    /// Otherwise one flag a joint, in depth-first order.
    std::vector<bool> joints;
    /// If not empty, these joints and all below them, whatever the rest says.
    std::vector<std::string> branches;
};

/// One state machine, with its part in the pose.
struct AnimatorLayer {
    std::string name;
    std::vector<AnimatorState> states;
    /// Empty: the first ordinary state that has a clip.
    std::string initial_state;
    std::optional<AvatarMask> mask;
    float weight = 1;
    /// Adds each clip's difference from its first frame to the layers before, instead of replacing them.
    bool additive = false;
    /// With several layers, false stops this one's clips but not its transitions (`useController`).
    bool plays_clips = true;
    std::uint32_t line = 0;
};

/// A state machine as authored, with everything in file order. It never changes once shared.
struct AnimatorController {
    std::vector<AnimatorParameter> parameters;
    std::vector<AnimatorLayer> layers;
    /// For diagnostics.
    std::string file;
};

/// Finds the mistakes that show without a model. After an error the controller cannot be played.
void check_controller(const AnimatorController& controller, Diagnostics& diagnostics);

} // namespace creator
