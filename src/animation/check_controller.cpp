#include "animation/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <unordered_map>

namespace creator {
namespace {

bool fits_type(Comparison comparison, ParameterType type)
{
    const bool tests_flag = comparison == Comparison::True || comparison == Comparison::False;
    return type == ParameterType::Trigger || (type == ParameterType::Bool ? tests_flag : comparison < Comparison::True);
}

bool has_only_the_other_value(const TransitionCondition& condition, ParameterType type)
{
    return type == ParameterType::Int
               ? condition.int_value == 0 && condition.float_value != 0
               : type == ParameterType::Float && condition.float_value == 0 && condition.int_value != 0;
}

class ControllerCheck {
public:
    ControllerCheck(const AnimatorController& controller, Diagnostics& diagnostics)
        : controller_(&controller), diagnostics_(&diagnostics)
    {
    }

    void run()
    {
        for (const AnimatorParameter& parameter : controller_->parameters) {
            if (!parameters_.emplace(parameter.name, parameter.type).second) {
                diagnostics_->warning(at(parameter.line), fmt::format("two parameters are called '{}'", parameter.name),
                                      "rename one; only the first is used");
            }
        }
        check_count(controller_->parameters, detail::max_parameters, "parameters");
        check_count(controller_->layers, detail::max_layers, "layers");
        for (const AnimatorLayer& layer : controller_->layers) {
            check_layer(layer);
        }
    }

private:
    [[nodiscard]] SourceLocation at(std::uint32_t line) const { return {controller_->file, line, line != 0 ? 1U : 0U}; }

    template <class Items>
    void check_count(const Items& items, std::size_t limit, const char* what)
    {
        if (items.size() > limit) {
            diagnostics_->error(at(items[limit].line),
                                fmt::format("there are {} {}, and the limit is {}", items.size(), what, limit),
                                "remove some, or split the controller");
        }
    }

    void check_layer(const AnimatorLayer& layer)
    {
        check_count(layer.states, detail::max_layer_states, "states in one layer");
        states_.clear();
        for (const AnimatorState& state : layer.states) {
            if (!state.is_any && !states_.emplace(state.name, &state).second) {
                diagnostics_->warning(at(state.line),
                                      fmt::format("layer '{}' has two states called '{}'", layer.name, state.name),
                                      "rename one; only the first can be entered");
            }
        }
        if (!layer.initial_state.empty() && !states_.contains(layer.initial_state)) {
            diagnostics_->warning(at(layer.line),
                                  fmt::format("layer '{}' starts in '{}', which is none of its ordinary states",
                                              layer.name, layer.initial_state),
                                  "set m_curState; until then it starts in the first state that has a clip");
        }
        if (!(layer.weight >= 0 && layer.weight <= 1)) {
            diagnostics_->error(at(layer.line), fmt::format("layer '{}' has the weight {}", layer.name, layer.weight),
                                "give a weight from 0 to 1");
        }
        for (const AnimatorState& state : layer.states) {
            check_state(layer, state);
        }
    }

    void check_state(const AnimatorLayer& layer, const AnimatorState& state)
    {
        if (state.use_multiplier && !state.speed_parameter.empty() && !is_float(state.speed_parameter)) {
            diagnostics_->warning(at(state.line),
                                  fmt::format("state '{}' takes its speed from '{}', which is no Float parameter",
                                              state.name, state.speed_parameter),
                                  "add the parameter; until then the saved multiplier is used");
        }
        if (state.blend_tree) {
            check_tree(state, *state.blend_tree);
        }
        for (const AnimatorTransition& transition : state.transitions) {
            check_transition(layer, state, transition);
        }
    }

    void check_tree(const AnimatorState& state, const BlendTree& tree)
    {
        const auto refuse = [&](const std::string& fault, const char* remedy) {
            diagnostics_->error(at(state.line), fmt::format("the blend tree of state '{}' {}", state.name, fault),
                                remedy);
        };
        const bool flat = tree.parameter_y.empty();
        if (!is_float(tree.parameter_x) || (!flat && !is_float(tree.parameter_y))) {
            refuse(fmt::format("reads '{}', which is no Float parameter",
                               is_float(tree.parameter_x) ? tree.parameter_y : tree.parameter_x),
                   "name a Float parameter of the controller");
        }
        if (tree.points.empty() || tree.points.size() > detail::max_blend_points) {
            refuse(fmt::format("has {} points, and must have 1 to {}", tree.points.size(), detail::max_blend_points),
                   "list a point for each clip");
            return;
        }
        for (auto point = tree.points.begin(); point != tree.points.end(); ++point) {
            const auto coincides = [&](const BlendPoint& other) {
                return other.position.x == point->position.x && (flat || other.position.y == point->position.y);
            };
            if (point->clip.index < 0 && point->clip.name.empty()) {
                refuse("has a point without a clip", "give each point a clip's name or index");
            } else if (std::any_of(tree.points.begin(), point, coincides)) {
                refuse(fmt::format("has two points at x = {}", point->position.x), "move or remove one");
            }
        }
    }

    void check_transition(const AnimatorLayer& layer, const AnimatorState& state, const AnimatorTransition& transition)
    {
        const std::string subject = fmt::format("the transition from '{}' to '{}'", state.name, transition.destination);
        if (!states_.contains(transition.destination)) {
            diagnostics_->error(at(transition.line),
                                fmt::format("{} leads to no ordinary state of layer '{}'", subject, layer.name),
                                "correct nextStateName, or remove the transition");
        }
        if (!std::isfinite(transition.blend_time) || !std::isfinite(transition.exit_time)) {
            diagnostics_->error(at(transition.line), subject + " has a time that is no finite number",
                                "correct blendTime and exitTime");
        }
        if (transition.blend_time < 0) {
            diagnostics_->warning(at(transition.line), subject + " has a negative blendTime, which counts as 0",
                                  "give it in seconds");
        }
        for (const TransitionCondition& condition : transition.conditions) {
            const auto parameter = parameters_.find(condition.parameter);
            if (parameter == parameters_.end()) {
                diagnostics_->warning(at(condition.line),
                                      fmt::format("{} tests '{}', which is no parameter", subject, condition.parameter),
                                      "add the parameter; until then the condition is false");
            } else if (!fits_type(condition.comparison, parameter->second)) {
                diagnostics_->warning(
                    at(condition.line),
                    fmt::format("{} tests '{}' in a way that does not fit its type", subject, condition.parameter),
                    "use cType 0 to 3 for a number and 4 or 5 for a Bool; until then the condition is false");
            } else if (has_only_the_other_value(condition, parameter->second)) {
                const bool is_int = parameter->second == ParameterType::Int;
                diagnostics_->warning(at(condition.line),
                                      fmt::format("{} compares '{}' with 0, since its number is in {}", subject,
                                                  condition.parameter, is_int ? "fValue" : "iValue"),
                                      fmt::format("write it as {}", is_int ? "iValue" : "fValue"));
            }
        }
    }

    [[nodiscard]] bool is_float(std::string_view name) const
    {
        const auto found = parameters_.find(name);
        return found != parameters_.end() && found->second == ParameterType::Float;
    }

    const AnimatorController* controller_;
    Diagnostics* diagnostics_;
    std::unordered_map<std::string_view, ParameterType> parameters_;
    /// The ordinary states of the layer under check.
    std::unordered_map<std::string_view, const AnimatorState*> states_;
};

} // namespace

void check_controller(const AnimatorController& controller, Diagnostics& diagnostics)
{
    ControllerCheck(controller, diagnostics).run();
}

} // namespace creator
