#pragma once

#include <creator/animator_controller.hpp>
#include <creator/data.hpp>

#include <string>

namespace creator {

/// A key as a controller .json spells it, and as an Animator record does.
struct ControllerKey {
    std::string_view json;
    std::string_view embedded = json;
};

namespace controller_keys {
inline constexpr ControllerKey parameters{"Parameters"};
inline constexpr ControllerKey layers{"Controllers", "m_animationControllers"};
inline constexpr ControllerKey states{"StateVec"};
inline constexpr ControllerKey transitions{"transitions", "Transitions"};
inline constexpr ControllerKey conditions{"conditions"};
} // namespace controller_keys

/// Writes the parts of a controller into their records. Given the part as it was read, only what differs is written.
/// Given null, every key that CreatorEngine expects is, and the lists are left empty.
class ControllerWriter {
public:
    explicit ControllerWriter(bool json) : json_(json) {}

    /// Under the spelling that the map has, else this format's. It is added if absent.
    DataNode& entry(DataNode& map, ControllerKey key) const;
    /// Throws std::out_of_range if there is no such item.
    DataNode& item(DataNode& map, ControllerKey list, int index) const;

    void write(DataNode& record, const AnimatorParameter& now, const AnimatorParameter* was) const;
    /// Leaves out its states, the initial one and the mask.
    void write(DataNode& record, const AnimatorLayer& now, const AnimatorLayer* was) const;
    /// Leaves out its transitions.
    void write(DataNode& record, const AnimatorState& now, const AnimatorState* was) const;
    /// Leaves out its conditions.
    void write(DataNode& record, const AnimatorTransition& now, const AnimatorTransition* was,
               const std::string& source) const;
    /// `type` is that of its parameter.
    void write(DataNode& record, const TransitionCondition& now, const TransitionCondition* was,
               ParameterType type) const;
    /// With -1, none.
    void write_initial_state(DataNode& layer, int state) const;

private:
    template <class Part>
    class Changes;

    void write_clip(DataNode& record, const ClipReference& now, const ClipReference* was) const;
    void write_blend_tree(DataNode& record, const BlendTree& now, const BlendTree& was) const;

    bool json_;
};

/// One layer, with an any-state and an initial state.
[[nodiscard]] std::string new_controller_text();

} // namespace creator
