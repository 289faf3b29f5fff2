#include "crowd.hpp"
#include "harness/harness.hpp"

#include <creator/animator.hpp>
#include <creator/world.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <stdexcept>

namespace creator::bench {
namespace {

constexpr std::size_t posed_characters = 1000;

/// Gives the last joint.
std::int32_t add_chain(Model& model, std::int32_t parent, int count, Vec3 bone)
{
    for (int i = 0; i < count; ++i) {
        model.joints.push_back({fmt::format("joint{}", model.joints.size()), parent, {bone}});
        parent = static_cast<std::int32_t>(model.joints.size()) - 1;
    }
    return parent;
}

/// 67 joints in depth-first order, as a motion-capture rig has them: spine, head, eyes, arms with fingers, and legs.
void add_humanoid_joints(Model& model)
{
    const std::int32_t hips = add_chain(model, -1, 1, {0, 1, 0});
    const std::int32_t chest = add_chain(model, hips, 3, {0, 0.14F, 0});
    const std::int32_t head = add_chain(model, chest, 2, {0, 0.11F, 0});
    for (const Vec3 offset : {Vec3(0, 0.16F, 0), Vec3(-0.03F, 0.07F, 0.08F), Vec3(0.03F, 0.07F, 0.08F)}) {
        add_chain(model, head, 1, offset);
    }
    for (const float side : {-1.0F, 1.0F}) {
        const std::int32_t hand = add_chain(model, chest, 4, {side * 0.18F, 0, 0});
        for (const float spread : {-0.02F, -0.01F, 0.0F, 0.01F, 0.02F}) {
            add_chain(model, hand, 4, {side * 0.03F, 0, spread});
        }
    }
    for (const float side : {-1.0F, 1.0F}) {
        add_chain(model, hips, 5, {side * 0.03F, -0.2F, 0});
    }
}

/// Every channel of every joint changes, with 30 keys a second.
AnimationClip make_swaying_clip(const Model& model, std::string name, int frames, Random& random)
{
    AnimationClip clip{std::move(name), static_cast<float>(frames) / 30};
    for (const Joint& joint : model.joints) {
        JointTrack& track = clip.tracks.emplace_back(JointTrack{joint.name});
        const Vec3 axis = glm::normalize(Vec3(random.range(-1, 1), random.range(-1, 1), random.range(0.1F, 1)));
        const float offset = random.range(0, 6);
        for (int frame = 0; frame <= frames; ++frame) {
            const float time = static_cast<float>(frame) / 30;
            const float wave = std::sin(offset + (2 * std::numbers::pi_v<float> * time / clip.length));
            track.positions.push_back({time, joint.rest.position + (axis * 0.01F * wave)});
            track.rotations.push_back({time, glm::angleAxis(0.4F * wave, axis)});
            track.scales.push_back({time, Vec3(1) + (axis * 0.02F * wave)});
        }
    }
    return clip;
}

std::shared_ptr<const Model> make_humanoid()
{
    auto model = std::make_shared<Model>();
    add_humanoid_joints(*model);
    Random random(7);
    model->clips = {make_swaying_clip(*model, "Walk", 36, random), make_swaying_clip(*model, "Run", 24, random)};
    return model;
}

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

Figures time_poses()
{
    const std::shared_ptr<const Model> model = make_humanoid();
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
    return figures;
}

const Workload poses("poses", 0.3, time_poses);

} // namespace
} // namespace creator::bench
