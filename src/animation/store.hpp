#pragma once

#include "animation/animator_snapshots.hpp"
#include "animation/delivery.hpp"

#include <creator/detail/virtual_memory.hpp>
#include <creator/world.hpp>

#include <array>
#include <functional>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace creator::detail {

/// Compiles the "Animator" record of a prefab. Null after an error.
using AnimatorLoader =
    std::function<std::shared_ptr<const AnimatorProgram>(const ComponentTemplate&, const Prefab&, Diagnostics&)>;

/// The animators of one world, and their step.
class AnimatorStore {
public:
    /// The world's store, installed on first use.
    static AnimatorStore& of(World& world);
    ~AnimatorStore() { std::destroy_n(instances_, made_); }

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] ComponentType& type() const { return *type_; }
    [[nodiscard]] StateBehaviours& behaviours() { return behaviours_; }
    [[nodiscard]] AnimatorSnapshots& snapshots() { return snapshots_; }

    /// Without one, records are kept as data.
    void set_loader(AnimatorLoader loader) { loader_ = std::move(loader); }
    [[nodiscard]] const AnimatorLoader& loader() const { return loader_; }

    /// Gives its id. A null program does nothing.
    std::uint32_t create(ComponentRef component, const std::shared_ptr<const AnimatorProgram>& program);
    void release(std::uint32_t id);
    [[nodiscard]] AnimatorInstance& operator[](std::uint32_t id) const { return instances_[id]; }
    /// Oldest first.
    [[nodiscard]] std::span<Animator* const> all();

    /// Null is a program that does nothing.
    void set_program(AnimatorInstance& animator, std::shared_ptr<const AnimatorProgram> program);
    void step(float dt);
    /// Exits the animators' states, and releases their behaviours.
    void stop(std::span<const std::uint32_t> ids);

    /// Sets `AnimatorInstance::played`, and nothing else.
    void cast(AnimatorInstance& animator, const std::shared_ptr<const AnimatorProgram>& program);
    /// Any thread may call it.
    [[nodiscard]] std::unique_ptr<PoseBuffers> make_pose_buffers(std::size_t frozen_blocks);

    /// True the first time that it is asked about a bad argument.
    bool is_new_bad_argument(std::uint64_t key) { return bad_arguments_.insert(key).second; }

private:
    friend class AnimatorSnapshots;

    /// Only address space is reserved.
    static constexpr std::size_t most_animators = std::size_t{1} << 24;
    /// What is left to do for an animator after the parallel part of a step.
    static constexpr unsigned has_calls = 1;
    static constexpr unsigned moves_entity = 2;
    static constexpr unsigned moves_followers = 4;
    static constexpr unsigned is_released = 8;
    /// Only within that part.
    static constexpr unsigned needs_pose = 16;

    struct PendingProgram {
        ComponentRef component;
        std::shared_ptr<const AnimatorProgram> program;
    };

    void drop_released();
    void apply_pending_changes();
    void uncast(AnimatorInstance& animator);
    [[nodiscard]] static unsigned work_after_step(AnimatorInstance& animator);
    [[nodiscard]] static unsigned step_pose(AnimatorInstance& animator);
    void step_range(std::size_t begin, std::size_t end, float dt);
    void finish_steps();
    void deliver(float dt);

    World* world_ = nullptr;
    ComponentType* type_ = nullptr;
    AnimatorLoader loader_;
    StateBehaviours behaviours_;
    std::shared_ptr<const AnimatorProgram> empty_program_;

    /// One that has lost its players stays until the next step.
    std::unordered_map<const AnimatorProgram*, PlayedProgram> played_;
    bool has_unplayed_ = false;
    /// Apart from all that is written, so that most of its pages are never touched.
    std::pmr::unsynchronized_pool_resource frozen_pool_{{.largest_required_pool_block = 65'536}};
    std::mutex frozen_pool_mutex_;
    platform::ReservedMemory memory_{most_animators * sizeof(AnimatorInstance)};
    /// By id. Each is constructed up to `made_`.
    AnimatorInstance* instances_ = static_cast<AnimatorInstance*>(memory_.data());
    std::size_t made_ = 0;
    std::vector<std::uint8_t> work_;
    std::vector<std::uint32_t> free_ids_;
    /// In order of creation, with released animators until `drop_released`.
    std::vector<std::uint32_t> ids_;
    /// The same, as far as `all` has listed them since one was released.
    std::vector<Animator*> animators_;
    bool has_released_ = false;

    std::vector<AnimatorInstance*> due_;
    std::vector<RetiredBehaviour> retired_;
    std::vector<PendingProgram> pending_programs_;
    std::vector<EntityRef> hierarchy_changes_;
    std::unordered_set<std::uint64_t> bad_arguments_;
    bool delivering_ = false;
    AnimatorSnapshots snapshots_{*this};
};

} // namespace creator::detail
