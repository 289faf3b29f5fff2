#include "crowd.hpp"
#include "harness/harness.hpp"
#include "humanoid.hpp"

#include <creator/animator.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace creator::bench {
namespace {

constexpr std::size_t posed_characters = 1000;

std::shared_ptr<const AnimatorProgram> compile_walk_and_run(std::shared_ptr<const Model> model)
{
    const AnimatorState move{.name = "Move", .blend_tree = BlendTree{"Pace", "", {{{0}, {0, 0}}, {{1}, {1, 0}}}}};
    const AnimatorController controller{{{"Pace"}}, {{"Base", {move}}}};
    Diagnostics diagnostics;
    return AnimatorCompiler().compile({std::make_shared<AnimatorController>(controller), std::move(model)},
                                      diagnostics);
}

class WorldCrowd final : public PosedCrowd {
public:
    WorldCrowd(const std::shared_ptr<const AnimatorProgram>& program, std::span<const Walker> walkers, unsigned threads)
        : world_({.jobs = make_job_system(threads)})
    {
        for (const Walker& walker : walkers) {
            Animator* animator = add_animator(world_, world_.create(), program);
            animator->set_float("Pace", walker.blend);
            animator->play("Move", 0, static_cast<float>(walker.phase));
        }
    }

    void step() override { world_.step(pose_step); }
    Vec3 joint_position(std::size_t character, std::size_t joint) override
    {
        return animators(world_)[character]->model_matrices()[joint][3];
    }
    std::size_t bytes_a_character() { return animators(world_).front()->bytes(); }

private:
    World world_;
};

float rest_height(const Model& model)
{
    const std::vector<Mat4> rest = rest_model_matrices(model);
    const auto [low, high] = std::ranges::minmax(rest, {}, [](const Mat4& matrix) { return matrix[3].y; });
    return high[3].y - low[3].y;
}

/// The crowds mix rotations in different ways, so they agree only closely.
void require_same_poses(PosedCrowd& crowd, PosedCrowd& baseline, const Model& model)
{
    const float tolerance = 0.005F * rest_height(model);
    for (std::size_t character = 0; character < posed_characters; ++character) {
        for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
            const float apart =
                glm::distance(crowd.joint_position(character, joint), baseline.joint_position(character, joint));
            if (!(apart <= tolerance)) {
                throw std::runtime_error(
                    fmt::format("joint {} of character {} is {} from the baseline's", joint, character, apart));
            }
        }
    }
}

void add_clip_figures(const AnimatorProgram& program, const Model& model, Figures& figures)
{
    const std::vector<ClipStatistics> clips = measure_clips(program);
    figures.emplace_back("bytes_a_clip", static_cast<double>(clips[0].bytes + clips[1].bytes) / 2);
    figures.emplace_back("worst_error_percent_of_height",
                         100 * std::max(clips[0].worst_error, clips[1].worst_error) / rest_height(model));
}

Figures time_poses(const std::shared_ptr<const Model>& model)
{
    const std::shared_ptr<const AnimatorProgram> program = compile_walk_and_run(model);
    Random random(1);
    std::vector<Walker> walkers(posed_characters);
    std::ranges::generate(walkers, [&] { return Walker{random.unit(), random.range(0.1F, 0.9F)}; });

    WorldCrowd ours(program, walkers, 1);
    WorldCrowd two_threads(program, walkers, 2);
    const std::unique_ptr<PosedCrowd> baseline = make_scalar_crowd(*model, walkers);
    const std::unique_ptr<PosedCrowd> ozz = make_ozz_crowd(*model, walkers);
    std::vector<Contender> contenders{{"ours", [&] { ours.step(); }},
                                      {"ours_two_threads", [&] { two_threads.step(); }, {}, true},
                                      {"baseline", [&] { baseline->step(); }}};
    if (ozz) {
        contenders.push_back({"ozz", [&] { ozz->step(); }});
    }
    Figures figures = race(contenders, 150, posed_characters);
    for (PosedCrowd* crowd : std::initializer_list<PosedCrowd*>{&ours, &two_threads, ozz.get()}) {
        if (crowd != nullptr) {
            require_same_poses(*crowd, *baseline, *model);
        }
    }
    figures.emplace_back("two_thread_speed_up", figures[0].second / figures[1].second);
    figures.emplace_back("bytes_a_character", static_cast<double>(ours.bytes_a_character()));
    add_clip_figures(*program, *model, figures);
    std::ranges::move(ozz ? ozz->memory() : Figures(), std::back_inserter(figures));
    return figures;
}

const Workload poses("poses", 0.12, [] { return time_poses(make_humanoid()); });
const Workload irregular_poses("poses_irregular", 0, [] { return time_poses(make_humanoid(make_irregular_clip)); });

} // namespace
} // namespace creator::bench
