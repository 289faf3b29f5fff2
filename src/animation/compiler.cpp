#include "animation/clip_table.hpp"
#include "animation/masks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace creator {
namespace detail {
namespace {

ParameterBits bits_of(ParameterType type, float real, std::int32_t whole, bool flag)
{
    switch (type) {
    case ParameterType::Float:
        return std::bit_cast<ParameterBits>(real);
    case ParameterType::Int:
        return std::bit_cast<ParameterBits>(whole);
    default:
        return flag ? 1 : 0;
    }
}

/// Gives a setup without layers one in which each clip is a state.
void make_up_controller(AnimatorProgram& program, ClipTable& clips, Diagnostics& diagnostics)
{
    if (std::ranges::any_of(program.clips, [](const ProgramClip& clip) { return !clip.events.empty(); })) {
        diagnostics.warning(program.setup.where, "the animator has clip events but no layers, so they never fire",
                            "give it a controller with a state for each clip");
    }
    const std::int32_t chosen = program.clips.empty() ? -1 : clips.resolve({program.setup.default_clip, {}});
    auto controller = std::make_shared<AnimatorController>();
    if (program.setup.controller) {
        *controller = *program.setup.controller;
    }
    AnimatorLayer& layer = controller->layers.emplace_back();
    for (ProgramClip& clip : program.clips) {
        clip.events.clear();
        ProgramState& state = program.layers.front().states.emplace_back();
        state.clips = {static_cast<std::int32_t>(layer.states.size())};
        state.looping = clip.looping;
        layer.states.push_back({clip.name, {state.clips.front(), {}}});
    }
    for (std::size_t i = 0; i < layer.states.size(); ++i) {
        program.layers.front().states[i].name = layer.states[i].name;
    }
    program.layers.front().initial = chosen;
    layer.initial_state = chosen >= 0 ? layer.states[chosen].name : "";
    program.setup.controller = std::move(controller);
    program.implicit_controller = true;
}

bool depends_on_time(const std::vector<ProgramTransition>& transitions)
{
    return std::ranges::any_of(transitions, [](const ProgramTransition& transition) {
        return transition.has_exit_time || transition.conditions.empty();
    });
}

class LayerCompiler {
public:
    LayerCompiler(AnimatorProgram& program, ClipTable& clips, const AnimatorLayer& source)
        : program_(&program), clips_(&clips), source_(&source)
    {
        for (std::size_t i = 0; i < source.states.size(); ++i) {
            if (!source.states[i].is_any) {
                ordinary_.emplace(source.states[i].name, static_cast<std::int32_t>(i));
            }
        }
    }

    ProgramLayer compile()
    {
        ProgramLayer layer;
        for (const AnimatorState& state : source_->states) {
            const auto index = static_cast<std::int32_t>(layer.states.size());
            ProgramState& compiled = layer.states.emplace_back(compile_state(state, layer.states.size()));
            std::int32_t position = 0;
            for (const AnimatorTransition& transition : state.transitions) {
                (state.is_any ? layer.any_transitions : compiled.transitions)
                    .push_back(compile_transition(transition, index, position++));
            }
        }
        const bool any_by_time = depends_on_time(layer.any_transitions);
        for (ProgramState& state : layer.states) {
            state.leaves_by_time = any_by_time || depends_on_time(state.transitions);
        }
        layer.initial = initial_state(layer);
        layer.plays_clips = source_->plays_clips || program_->setup.controller->layers.size() == 1;
        layer.additive = source_->additive;
        return layer;
    }

private:
    [[nodiscard]] std::int32_t initial_state(const ProgramLayer& layer) const
    {
        if (const auto named = ordinary_.find(source_->initial_state); named != ordinary_.end()) {
            return named->second;
        }
        auto first = std::ranges::find_if(layer.states, [](const ProgramState& state) { return !state.clips.empty(); });
        if (first == layer.states.end()) {
            first = std::ranges::find(layer.states, false, &ProgramState::is_any);
        }
        return first == layer.states.end() ? -1 : static_cast<std::int32_t>(first - layer.states.begin());
    }

    [[nodiscard]] std::int32_t float_parameter(const std::string& name) const
    {
        const std::int32_t index = name.empty() ? -1 : program_->find_parameter(hash_name(name));
        return index >= 0 && program_->parameters[index].type == ParameterType::Float ? index : -1;
    }

    ProgramState compile_state(const AnimatorState& source, std::size_t index)
    {
        ProgramState state;
        state.name = source.name;
        state.is_any = source.is_any;
        if (source.is_any) {
            return state;
        }
        add_clips(source, state);
        state.looping = !state.clips.empty() && std::ranges::all_of(state.clips, [&](std::int32_t clip) {
            return program_->clips[clip].looping;
        });
        state.speed_parameter = source.use_multiplier ? float_parameter(source.speed_parameter) : -1;
        state.speed = source.speed * (source.use_multiplier && state.speed_parameter < 0 ? source.multiplier : 1);
        if (!source.behaviour.empty()) {
            state.behaviour = static_cast<std::int32_t>(program_->behaviours.size());
            program_->behaviours.push_back({program_->layers.size(), index});
        }
        return state;
    }

    void add_clips(const AnimatorState& source, ProgramState& state)
    {
        if (!source.blend_tree) {
            if (const std::int32_t clip = clips_->resolve(source.clip); clip >= 0) {
                state.clips.push_back(clip);
            }
            return;
        }
        state.parameter_x = float_parameter(source.blend_tree->parameter_x);
        state.parameter_y = float_parameter(source.blend_tree->parameter_y);
        for (const BlendPoint& point : source.blend_tree->points) {
            state.clips.push_back(clips_->resolve(point.clip));
            state.points.emplace_back(point.position.x, state.parameter_y >= 0 ? point.position.y : 0);
        }
    }

    [[nodiscard]] ProgramTransition compile_transition(const AnimatorTransition& source, std::int32_t owner,
                                                       std::int32_t index) const
    {
        ProgramTransition transition{.destination = ordinary_.at(source.destination),
                                     .owner = owner,
                                     .index = index,
                                     .exit_time = source.exit_time,
                                     .blend_time = source.blend_time,
                                     .has_exit_time = source.has_exit_time,
                                     .match_all = source.match_all};
        for (const TransitionCondition& condition : source.conditions) {
            const std::int32_t parameter = program_->find_parameter(hash_name(condition.parameter));
            const ParameterType type = parameter >= 0 ? program_->parameters[parameter].type : ParameterType::Float;
            transition.conditions.push_back({parameter, type, condition.comparison,
                                             bits_of(type, condition.float_value, condition.int_value, true)});
        }
        return transition;
    }

    AnimatorProgram* program_;
    ClipTable* clips_;
    const AnimatorLayer* source_;
    std::unordered_map<std::string_view, std::int32_t> ordinary_;
};

void compile_parameters(AnimatorProgram& program)
{
    for (const AnimatorParameter& source : program.setup.controller->parameters) {
        if (source.type == ParameterType::Trigger) {
            program.triggers.push_back(static_cast<std::int32_t>(program.parameters.size()));
        }
        program.parameters.push_back({hash_name(source.name), source.type,
                                      bits_of(source.type, source.float_value, source.int_value, source.bool_value)});
    }
}

void warn_of_unreachable_exits(const AnimatorController& controller, const AnimatorLayer& source,
                               const ProgramLayer& layer, Diagnostics& diagnostics)
{
    for (const ProgramState& state : layer.states) {
        for (const ProgramTransition& transition : state.transitions) {
            if (transition.has_exit_time && transition.exit_time > 1 && !state.looping) {
                const std::uint32_t line = source.states[transition.owner].transitions[transition.index].line;
                diagnostics.warning({controller.file, line, line != 0 ? 1U : 0U},
                                    fmt::format("state '{}' does not loop, so it never reaches the exit time {}",
                                                state.name.text, transition.exit_time),
                                    "write a fraction of its clip, up to 1");
            }
        }
    }
}

void compile_layers(AnimatorProgram& program, ClipTable& clips, Diagnostics& diagnostics)
{
    const AnimatorController& controller = *program.setup.controller;
    for (const AnimatorLayer& source : controller.layers) {
        ProgramLayer layer = LayerCompiler(program, clips, source).compile();
        warn_of_unreachable_exits(controller, source, layer, diagnostics);
        if (program.rig) {
            const SourceLocation where =
                source.line != 0 ? SourceLocation{controller.file, source.line, 1} : program.setup.where;
            layer.mask = compile_mask(source, *program.rig, where, diagnostics);
        }
        program.layers.push_back(std::move(layer));
    }
}

bool is_playable(const AnimatorController& controller, Diagnostics& diagnostics)
{
    Diagnostics found;
    check_controller(controller, found);
    diagnostics.append(found);
    return !found.has_errors();
}

} // namespace

std::int32_t ProgramLayer::find(Name state) const
{
    const auto found =
        std::ranges::find_if(states, [&](const ProgramState& each) { return each.name == state && !each.is_any; });
    return found == states.end() ? -1 : static_cast<std::int32_t>(found - states.begin());
}

} // namespace detail

AnimatorCompiler::AnimatorCompiler() : clips_(std::make_shared<detail::ClipCache>()) {}

std::shared_ptr<const AnimatorProgram> AnimatorCompiler::compile(AnimatorSetup setup, Diagnostics& diagnostics)
{
    if (setup.controller && !detail::is_playable(*setup.controller, diagnostics)) {
        return nullptr;
    }
    auto program = std::make_shared<AnimatorProgram>();
    program->setup = std::move(setup);
    if (program->setup.model) {
        program->rig = clips_->rig(program->setup.model, program->setup.where, diagnostics);
    }
    detail::ClipTable clips(*program, *clips_, diagnostics);
    if (!program->setup.controller || program->setup.controller->layers.empty()) {
        program->layers.emplace_back();
        detail::make_up_controller(*program, clips, diagnostics);
    }
    detail::compile_parameters(*program);
    if (!program->implicit_controller) {
        detail::compile_layers(*program, clips, diagnostics);
    }
    clips.report_guessed_lengths();
    for (detail::ProgramLayer& layer : program->layers) {
        for (detail::ProgramState& state : layer.states) {
            for (const std::int32_t clip : state.clips) {
                state.lengths.push_back(program->clips[clip].length);
                state.has_events = state.has_events || !program->clips[clip].events.empty();
            }
        }
    }
    program->has_events =
        std::ranges::any_of(program->clips, [](const detail::ProgramClip& clip) { return !clip.events.empty(); });
    return program;
}

const AnimatorSetup& setup_of(const AnimatorProgram& program)
{
    return program.setup;
}

} // namespace creator
