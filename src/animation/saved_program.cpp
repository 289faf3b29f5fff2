#include "animation/saved_program.hpp"

#include <creator/hasher.hpp>

namespace creator::detail {
namespace {

void hash_transitions(std::span<const ProgramTransition> transitions, Hasher& hasher)
{
    hasher.add(std::uint64_t{transitions.size()});
    for (const ProgramTransition& transition : transitions) {
        hasher.add(transition.destination);
        hasher.add(std::array{transition.exit_time, transition.blend_time});
        hasher.add(std::array{transition.has_exit_time, transition.match_all});
        for (const ProgramCondition& condition : transition.conditions) {
            hasher.add(condition.parameter);
            hasher.add(condition.comparison);
            hasher.add(condition.value);
        }
    }
}

} // namespace

std::uint64_t fingerprint_of(const AnimatorProgram& program)
{
    Hasher hasher;
    hasher.add(std::array<std::uint64_t, 4>{program.parameters.size(), program.layers.size(), program.clips.size(),
                                            program.rig ? program.rig->joint_count() : 0});
    for (const ProgramParameter& parameter : program.parameters) {
        hasher.add(parameter.name);
        hasher.add(parameter.type);
    }
    for (const ProgramClip& clip : program.clips) {
        hasher.add_text(clip.name);
    }
    for (std::size_t index = 0; index < program.layers.size(); ++index) {
        const ProgramLayer& layer = program.layers[index];
        const AnimatorLayer& source = program.setup.controller->layers[index];
        hasher.add_text(source.name);
        hasher.add(source.weight);
        hasher.add(std::uint64_t{layer.states.size()});
        hash_transitions(layer.any_transitions, hasher);
        for (std::size_t place = 0; place < layer.states.size(); ++place) {
            const ProgramState& state = layer.states[place];
            hasher.add(state.name.hash);
            hasher.add_text(source.states[place].behaviour);
            hasher.add(std::array{state.looping, state.is_any});
            hasher.add_bytes(state.clips.data(), state.clips.size() * sizeof(std::int32_t));
            hash_transitions(state.transitions, hasher);
        }
    }
    return hasher.value();
}

SavedProgram SavedProgram::of(const std::shared_ptr<const AnimatorProgram>& program)
{
    SavedProgram saved{program, fingerprint_of(*program)};
    const AnimatorController& controller = *program->setup.controller;
    for (const AnimatorParameter& parameter : controller.parameters) {
        saved.parameters.push_back({parameter.name, static_cast<std::uint32_t>(parameter.type)});
    }
    for (std::size_t index = 0; index < program->layers.size(); ++index) {
        const ProgramLayer& code = program->layers[index];
        const AnimatorLayer& source = controller.layers[index];
        Layer& layer = saved.layers.emplace_back(Layer{source.name, source.weight, code.initial});
        layer.states.reserve(code.states.size());
        for (std::size_t place = 0; place < code.states.size(); ++place) {
            const ProgramState& state = code.states[place];
            layer.states.push_back({std::string(state.name.text),
                                    state.behaviour >= 0 ? source.states[place].behaviour : "",
                                    static_cast<std::uint32_t>(state.clips.size()), state.looping, state.is_any});
        }
    }
    return saved;
}

void SavedProgram::visit_state(StateVisitor& visitor)
{
    visitor.shared("program", program);
    visitor.value("fingerprint", fingerprint);
    visitor.list("parameters", parameters, [&](Parameter& parameter) {
        visitor.text("name", parameter.name);
        visitor.value("type", parameter.type);
    });
    visitor.list("layers", layers, [&](Layer& layer) {
        visitor.text("name", layer.name);
        visitor.value("weight", layer.weight);
        visitor.value("initial", layer.initial);
        visitor.list("states", layer.states, [&](State& state) {
            visitor.text("name", state.name);
            visitor.text("behaviour", state.behaviour);
            visitor.value("clips", state.clip_count);
            visitor.value("looping", state.looping);
            visitor.value("is any", state.is_any);
            visitor.require(state.clip_count <= max_blend_points, "states");
        });
        visitor.require(layer.initial >= -1 && layer.initial < std::ssize(layer.states), "layers");
        visitor.require(layer.states.size() <= max_layer_states, "states");
    });
    visitor.require(layers.size() <= max_layers, "layers");
    visitor.require(parameters.size() <= max_parameters, "parameters");
}

std::shared_ptr<const AnimatorProgram> SavedProgram::make_stand_in() const
{
    const auto controller = std::make_shared<AnimatorController>();
    const auto stand_in = std::make_shared<AnimatorProgram>();
    stand_in->setup.controller = controller;
    for (const Parameter& parameter : parameters) {
        stand_in->parameters.push_back({hash_name(parameter.name), static_cast<ParameterType>(parameter.type)});
    }
    controller->layers.resize(layers.size());
    stand_in->layers.resize(layers.size());
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = layers[index];
        AnimatorLayer& source = controller->layers[index];
        ProgramLayer& code = stand_in->layers[index];
        source.name = layer.name;
        source.weight = layer.weight;
        source.initial_state = layer.initial >= 0 ? layer.states[layer.initial].name : "";
        code.initial = layer.initial;
        source.states.resize(layer.states.size());
        code.states.resize(layer.states.size());
        for (std::size_t place = 0; place < layer.states.size(); ++place) {
            const State& state = layer.states[place];
            code.states[place].name = source.states[place].name = state.name;
            code.states[place].clips.resize(state.clip_count);
            code.states[place].looping = state.looping;
            code.states[place].is_any = state.is_any;
            if (!state.behaviour.empty()) {
                source.states[place].behaviour = state.behaviour;
                code.states[place].behaviour = static_cast<std::int32_t>(stand_in->behaviours.size());
                stand_in->behaviours.push_back({index, place});
            }
        }
    }
    return stand_in;
}

} // namespace creator::detail
