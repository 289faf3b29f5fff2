#pragma once

#include "support/recording_log.hpp"

#include <creator/animator.hpp>
#include <creator/behaviour.hpp>

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

namespace creator::testing {

using Lines = std::vector<std::string>;

/// Prints "enter", "update" and "exit" with its label.
struct TellingState : StateBehaviour {
    TellingState(std::string name, bool tells_updates) : label(std::move(name)), updates(tells_updates) {}

    void enter() override { world().print("enter " + label); }
    void update(float /*dt*/) override
    {
        if (updates) {
            world().print("update " + label);
        }
    }
    void exit() override { world().print("exit " + label); }

    std::string label;
    bool updates;
};

/// Prints the clip events "A" to "D".
struct Listener : Behaviour {
    template <char Letter>
    void hear()
    {
        world().print(prefix + Letter);
    }

    std::string prefix;
};

/// A world with one animator, whose entity has a `Listener`.
struct Stage {
    explicit Stage(unsigned threads = 1) : world({.log = log, .jobs = make_job_system(threads)})
    {
        register_script<Listener>(world, "Listener")
            .method("A", &Listener::hear<'A'>)
            .method("B", &Listener::hear<'B'>)
            .method("C", &Listener::hear<'C'>)
            .method("D", &Listener::hear<'D'>);
    }

    explicit Stage(AnimatorSetup setup) : Stage() { start(std::move(setup)); }

    std::shared_ptr<const AnimatorProgram> compile(AnimatorSetup setup)
    {
        Diagnostics diagnostics;
        std::shared_ptr<const AnimatorProgram> program = compiler.compile(std::move(setup), diagnostics);
        world.report(diagnostics);
        return program;
    }

    void start(AnimatorSetup setup)
    {
        entity = world.create("Hero");
        animator = add_animator(world, entity, compile(std::move(setup)));
        world.add<Listener>(entity);
    }

    /// Registers a `TellingState` under each name.
    void tell_of(const Lines& names, bool updates = false)
    {
        for (const std::string& name : names) {
            register_state_behaviour(world, name, [=] { return std::make_unique<TellingState>(name, updates); });
        }
    }

    void step(double seconds, int frames = 1)
    {
        for (int frame = 0; frame < frames; ++frame) {
            world.step(seconds);
        }
    }

    [[nodiscard]] std::string state(std::size_t layer = 0) const
    {
        return std::string(animator->current_state(layer).text);
    }
    /// What was printed since the last call.
    Lines heard() const { return std::exchange(log->lines, {}); }
    [[nodiscard]] Vec3 joint(Name name) const { return animator->bone_matrix(name)[3]; }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world;
    AnimatorCompiler compiler;
    EntityRef entity;
    Animator* animator = nullptr;
};

/// Without clips of its own, the setup has four looping ones of 1 second.
inline AnimatorSetup machine(std::vector<AnimatorLayer> layers, std::vector<AnimatorParameter> parameters = {},
                             std::vector<ClipSettings> clips = std::vector<ClipSettings>(4, {.length = 1.0F}))
{
    return {.controller =
                std::make_shared<AnimatorController>(AnimatorController{std::move(parameters), std::move(layers)}),
            .clips = std::move(clips)};
}

inline AnimatorLayer layer_of(std::vector<AnimatorState> states)
{
    return {"Base", std::move(states)};
}

inline AnimatorState any_state(std::vector<AnimatorTransition> transitions)
{
    return {.name = "Any", .transitions = std::move(transitions), .is_any = true};
}

/// Taken when a Bool is true or a trigger is set.
inline AnimatorTransition on(std::string parameter, std::string destination, float blend = 0)
{
    return {.destination = std::move(destination), .conditions = {{std::move(parameter)}}, .blend_time = blend};
}

inline AnimatorTransition at_exit(float exit_time, std::string destination, float blend = 0)
{
    return {.destination = std::move(destination), .has_exit_time = true, .exit_time = exit_time, .blend_time = blend};
}

inline AnimatorParameter trigger(std::string name)
{
    return {std::move(name), ParameterType::Trigger};
}

inline AnimatorParameter flag(std::string name)
{
    return {std::move(name), ParameterType::Bool};
}

MATCHER_P2(IsNear, expected, tolerance, "")
{
    *result_listener << "which is " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(Vec3(arg), Vec3(expected)) <= tolerance;
}

inline auto IsAt(float x, float y, float z)
{
    return IsNear(Vec3(x, y, z), 1e-3F);
}

/// Cuts `seconds` into steps of random length, some of them 0.
inline std::vector<double> random_split(Random& random, double seconds)
{
    std::vector<double> steps;
    const double longest = seconds * random.range(0.02F, 1);
    while (seconds > 0) {
        steps.push_back(random.below(8) == 0 ? 0 : std::min(seconds, longest * random.unit()));
        seconds -= steps.back();
    }
    return steps;
}

} // namespace creator::testing
