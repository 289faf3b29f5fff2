#include "harness/harness.hpp"

#include <creator/animator.hpp>
#include <creator/world.hpp>

#include <stdexcept>

namespace creator::bench {
namespace {

constexpr std::size_t logic_animators = 10'000;

std::shared_ptr<const AnimatorProgram> compile_guard_controller()
{
    const AnimatorTransition attack{"Attack", {{"Attack"}}};
    const AnimatorController controller{{{"Speed"}, {"Attack", ParameterType::Trigger}, {"Dead", ParameterType::Bool}},
                                        {{"Base",
                                          {{.name = "Any", .transitions = {{"Dead", {{"Dead"}}}}, .is_any = true},
                                           {"Idle", {0}, {attack, {"Walk", {{"Speed", Comparison::Greater, 0.5F}}}}},
                                           {"Walk", {1}, {attack, {"Idle", {{"Speed", Comparison::Less, 0.5F}}}}},
                                           {"Attack", {2}, {{"Idle"}}},
                                           {"Dead", {3}}}}}};
    Diagnostics diagnostics;
    return AnimatorCompiler().compile({.controller = std::make_shared<AnimatorController>(controller),
                                       .clips = {{"Idle", true, 2.0F},
                                                 {"Walk", true, 1.0F, {{"Footstep", 0.25F}, {"Footstep", 0.75F}}},
                                                 {"Attack", false, 0.8F, {{"Hit", 0.4F}}},
                                                 {"Dead", false, 1.5F}}},
                                      diagnostics);
}

/// Guards without a model. Before each frame a sixteenth get new parameters.
struct GuardAnimators {
    explicit GuardAnimators(unsigned threads) : world({.jobs = make_job_system(threads)})
    {
        const std::shared_ptr<const AnimatorProgram> program = compile_guard_controller();
        for (std::size_t i = 0; i < logic_animators; ++i) {
            add_animator(world, world.create(), program);
        }
    }

    void stir()
    {
        for (std::size_t i = 0; i < logic_animators / 16; ++i) {
            Animator& animator = *animators(world)[world.random().below(logic_animators)];
            animator.set_float("Speed", world.random().unit());
            if (i % 8 == 0) {
                animator.set_trigger("Attack");
            }
        }
    }

    World world;
};

Figures time_animator_logic()
{
    GuardAnimators one(1);
    GuardAnimators two(2);
    Figures figures = race({{"ours", [&] { one.world.step(1.0 / 60); }, [&] { one.stir(); }},
                            {"ours_two_threads", [&] { two.world.step(1.0 / 60); }, [&] { two.stir(); }, true}},
                           300, logic_animators);
    if (one.world.hash() != two.world.hash()) {
        throw std::runtime_error("the thread count changes the result");
    }
    figures.emplace_back("bytes_an_animator", static_cast<double>(animators(one.world).front()->bytes()));
    return figures;
}

const Workload animator_logic("animator_logic", 0, time_animator_logic);

} // namespace
} // namespace creator::bench
