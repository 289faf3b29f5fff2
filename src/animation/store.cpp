#include "animation/store.hpp"

#include "animation/animator_type.hpp"
#include "animation/followers.hpp"
#include "animation/posing.hpp"
#include "animation/rebind.hpp"
#include "animation/root_motion.hpp"
#include "animation/state_machine.hpp"

#include <creator/detail/prefetch.hpp>

#include <algorithm>
#include <utility>

namespace creator::detail {
namespace {

void apply_root_motion(World& world, const AnimatorInstance& animator)
{
    const RootMotion motion = to_root_motion(animator.extras->moves.last);
    Transform local = world.local_transform(animator.entity());
    local.position += local.rotation * (local.scale * motion.translation);
    if (animator.extras->moves.last.yaw != 0) {
        const bool mirrored = (local.scale.x < 0) != (local.scale.z < 0);
        local.rotation =
            glm::normalize(local.rotation * (mirrored ? glm::conjugate(motion.rotation) : motion.rotation));
    }
    world.set_local_transform(animator.entity(), local);
}

class AnimatorStep final : public System {
public:
    explicit AnimatorStep(AnimatorStore& store) : store_(&store) {}

    void run(World& /*world*/, float dt) override { store_->step(dt); }
    void before_restore(World& /*world*/) override { store_->snapshots().before_restore(); }
    void after_restore(World& /*world*/) override { store_->snapshots().after_restore(); }

private:
    AnimatorStore* store_;
};

} // namespace

AnimatorStore& AnimatorStore::of(World& world)
{
    AnimatorStore& store = world.resource<AnimatorStore>();
    if (store.world_ == nullptr) {
        store.type_ = &world.register_type(make_animator_type(store), &typeid(Animator));
        store.world_ = &world;
        store.behaviours_.attach(world);
        Diagnostics none;
        store.empty_program_ = AnimatorCompiler().compile({}, none);
        world.add_system("Animators", Slot::Animators, 0, std::make_unique<AnimatorStep>(store));
    }
    return store;
}

std::uint32_t AnimatorStore::create(ComponentRef component, const std::shared_ptr<const AnimatorProgram>& program)
{
    if (has_released_ && world_->is_restoring()) {
        // All were released. They come back oldest first, and so lie in that order.
        drop_released();
        free_ids_.clear();
        work_.clear();
    }
    if (free_ids_.empty()) {
        drop_released();
    }
    if (free_ids_.empty()) {
        if (work_.size() == made_) {
            memory_.commit((made_ + 1) * sizeof(AnimatorInstance));
            std::construct_at(instances_ + made_++);
        }
        free_ids_.push_back(static_cast<std::uint32_t>(work_.size()));
        work_.push_back(0);
        animators_.reserve(work_.capacity());
        free_ids_.reserve(work_.capacity());
    }
    const std::uint32_t id = free_ids_.back();
    free_ids_.pop_back();
    work_[id] = 0;
    AnimatorInstance& animator = (*this)[id];
    animator.self = component;
    start_program(animator, program ? program : empty_program_, *this);
    ids_.push_back(id);
    if (!world_->is_dormant()) {
        watch_hierarchy(*world_, &hierarchy_changes_);
    }
    return id;
}

void AnimatorStore::release(std::uint32_t id)
{
    AnimatorInstance& animator = (*this)[id];
    for (const std::uint32_t behaviour : animator.behaviours()) {
        behaviours_.free(behaviour);
    }
    uncast(animator);
    std::destroy_at(&animator);
    std::construct_at(&animator);
    work_[id] = is_released;
    has_released_ = true;
}

void AnimatorStore::drop_released()
{
    if (!std::exchange(has_released_, false)) {
        return;
    }
    std::size_t kept = 0;
    const std::uint8_t* const work = work_.data();
    for (const std::uint32_t id : ids_) {
        if (work[id] == is_released) [[unlikely]] {
            free_ids_.push_back(id);
        } else {
            ids_[kept++] = id;
        }
    }
    ids_.resize(kept);
    animators_.clear();
}

std::span<Animator* const> AnimatorStore::all()
{
    drop_released();
    while (animators_.size() < ids_.size()) {
        animators_.push_back(&(*this)[ids_[animators_.size()]]);
    }
    return animators_;
}

void AnimatorStore::cast(AnimatorInstance& animator, const std::shared_ptr<const AnimatorProgram>& program)
{
    PlayedProgram& played = played_[program.get()];
    if (!played.program) {
        played = {program, this};
    }
    ++played.players;
    uncast(animator);
    animator.played = &played;
}

void AnimatorStore::uncast(AnimatorInstance& animator)
{
    if (animator.played != nullptr && --animator.played->players == 0) {
        has_unplayed_ = true;
    }
}

std::unique_ptr<PoseBuffers> AnimatorStore::make_pose_buffers(std::size_t frozen_blocks)
{
    auto buffers = std::make_unique<PoseBuffers>(PoseBuffers{.frozen = std::pmr::vector<PoseBlock>(&frozen_pool_)});
    const std::scoped_lock lock(frozen_pool_mutex_);
    buffers->frozen.reserve(frozen_blocks);
    return buffers;
}

void AnimatorStore::set_program(AnimatorInstance& animator, std::shared_ptr<const AnimatorProgram> program)
{
    if (delivering_) {
        pending_programs_.push_back({animator.self, std::move(program)});
        return;
    }
    std::erase_if(pending_programs_, [&](const PendingProgram& pending) { return pending.component == animator.self; });
    if (program != animator.program() && !is_marked(*world_, animator.self)) {
        change_program(animator, program ? program : empty_program_, retired_);
    }
}

void AnimatorStore::apply_pending_changes()
{
    for (PendingProgram& pending : std::exchange(pending_programs_, {})) {
        if (world_->is_alive(pending.component)) {
            set_program((*this)[world_->instance_of(pending.component).id], std::move(pending.program));
        }
    }
    for (const EntityRef entity : hierarchy_changes_) {
        note_hierarchy_change(*world_, entity);
    }
    hierarchy_changes_.clear();
    if (std::exchange(has_unplayed_, false)) {
        std::erase_if(played_, [](const auto& entry) { return entry.second.players == 0; });
    }
}

unsigned AnimatorStore::work_after_step(AnimatorInstance& animator)
{
    const AnimatorProgram& program = animator.code();
    animator.pose_current = false;
    animator.posed_in_step = animator.posed && program.rig;
    return (animator.posed_in_step ? needs_pose : 0U) |
           (program.root.joint >= 0 && program.setup.root_motion == RootMotionMode::Apply ? moves_entity : 0U);
}

unsigned AnimatorStore::step_pose(AnimatorInstance& animator)
{
    pose_animator(animator);
    if (std::exchange(animator.pose->skinning_wanted, false)) {
        skin_animator(animator);
    }
    return !animator.followers_current || !animator.pose->followers.empty() ? moves_followers : 0U;
}

void AnimatorStore::step_range(std::size_t begin, std::size_t end, float dt)
{
    for (std::size_t id = begin; id < end;) {
        std::array<AnimatorInstance*, batch_size> batch;
        std::size_t count = 0;
        for (; id < end && count < batch_size; ++id) {
            if (AnimatorInstance& animator = instances_[id]; animator.played != nullptr) {
                work_[id] = 0;
                if (world_->is_ticking(animator.self)) [[likely]] {
                    batch[count++] = &animator;
                }
            }
        }
        std::uint32_t due = step_state_machines({batch.data(), count}, dt);
        for (AnimatorInstance* animator : std::span(batch.data(), count)) {
            work_[animator - instances_] =
                static_cast<std::uint8_t>(work_after_step(*animator) | ((due & 1) * has_calls));
            due >>= 1;
        }
    }
    // Poses come last, since each pushes much of the above out of the first cache.
    const auto next_posed = [&](std::size_t id) {
        while (id < end && (work_[id] & needs_pose) == 0) {
            ++id;
        }
        return id;
    };
    for (std::size_t id = next_posed(begin); id < end;) {
        const std::size_t next = next_posed(id + 1);
        prefetch(&instances_[next < end ? next : id], sizeof(AnimatorInstance) - 63);
        if (const PoseBuffers* buffers = instances_[next < end ? next : id].pose.get()) {
            prefetch(buffers, sizeof *buffers);
        }
        work_[id] = static_cast<std::uint8_t>((work_[id] & ~needs_pose) | step_pose(instances_[id]));
        id = next;
    }
}

void AnimatorStore::step(float dt)
{
    drop_released();
    apply_pending_changes();
    const std::size_t grain = std::max<std::size_t>(64, work_.size() / (16 * world_->jobs().thread_count()));
    world_->jobs().parallel_for(work_.size(), grain,
                                [&](std::size_t begin, std::size_t end) { step_range(begin, end, dt); });
    finish_steps();
    deliver(dt);
}

void AnimatorStore::finish_steps()
{
    due_.reserve(work_.capacity());
    for (const std::uint32_t id : ids_) {
        const std::uint8_t work = work_[id];
        if (work == 0) [[likely]] {
            continue;
        }
        if ((work & moves_entity) != 0) {
            apply_root_motion(*world_, (*this)[id]);
        }
        if ((work & moves_followers) != 0) {
            move_followers(*world_, (*this)[id]);
        }
        if ((work & has_calls) != 0) {
            due_.push_back(&(*this)[id]);
        }
    }
}

void AnimatorStore::deliver(float dt)
{
    delivering_ = true;
    AnimatorDelivery delivery(*world_, behaviours_, retired_, due_, dt);
    run_calls(*world_, delivery);
    delivering_ = false;
    for (const RetiredBehaviour& retired : retired_) {
        behaviours_.free(retired.slot);
    }
    retired_.clear();
    due_.clear();
}

void AnimatorStore::stop(std::span<const std::uint32_t> ids)
{
    for (const std::uint32_t id : ids) {
        prefetch(&(*this)[id], sizeof(AnimatorInstance) - 63);
    }
    for (const std::uint32_t id : ids) {
        retire_behaviours((*this)[id], retired_);
    }
    deliver(0);
}

} // namespace creator::detail
