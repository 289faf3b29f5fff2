#include "animation/animator_snapshots.hpp"

#include "animation/posing.hpp"
#include "animation/rebind.hpp"
#include "animation/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace creator::detail {
namespace {

constexpr std::uint32_t no_saved_program = UINT32_MAX;

bool has_moved(const GroundMove& move)
{
    return move.x != 0 || move.z != 0 || move.yaw != 0 || std::signbit(move.x) || std::signbit(move.z) ||
           std::signbit(move.yaw);
}

bool has_moved(const RootMoves& moves)
{
    return has_moved(moves.last) || has_moved(moves.untaken) || moves.frozen_travel;
}

/// For memory whose size follows from the program.
template <class T>
void visit_exactly(std::string_view name, std::span<T> items, StateVisitor& visitor)
{
    const auto saved = visitor.block(name, std::as_bytes(items));
    if (visitor.restores() && visitor.require(saved && saved->size() == items.size_bytes(), name) && !items.empty()) {
        std::memcpy(static_cast<void*>(items.data()), saved->data(), saved->size());
    }
}

} // namespace

struct AnimatorSnapshots::SavedAnimator {
    enum Flag : std::uint16_t {
        Posed = 1,
        PoseCurrent = 2,
        PosedInStep = 4,
        ParametersChanged = 8,
        BehavioursOffered = 16,
        FollowsRecord = 32,
        // What is saved beside this record.
        HasMoves = 64,
        HasFrozenPose = 128,
        /// What the pose was made from has changed since, so it cannot be computed again.
        HasMatrices = 256,
        /// Nothing has waited for a state of it.
        LacksVisits = 512,
    };

    double hold_left = 0;
    double held = 0;
    float speed = 1;
    std::uint32_t program = no_saved_program;
    std::uint64_t flags = 0;
};

std::uint32_t AnimatorSnapshots::number_of(const Program& program)
{
    const auto [entry, is_new] = numbers_.try_emplace(program.get(), static_cast<std::uint32_t>(programs_.size()));
    if (is_new) {
        programs_.push_back(SavedProgram::of(program));
    }
    return entry->second;
}

std::uint64_t AnimatorSnapshots::known_fingerprint(const Program& program)
{
    const auto [entry, is_new] = known_places_.try_emplace(program.get(), known_.size());
    if (is_new) {
        known_.emplace_back(program, fingerprint_of(*program));
    }
    return known_[entry->second].second;
}

void AnimatorSnapshots::before_restore()
{
    static_cast<void>(known_fingerprint(store_->empty_program_));
    const AnimatorProgram* last = nullptr;
    for (Animator* animator : store_->all()) {
        if (std::unique_ptr<PoseBuffers>& pose = AnimatorInstance::of(*animator).pose) {
            spare_poses_.push_back(std::move(pose));
        }
        if (const Program& program = animator->program(); std::exchange(last, program.get()) != program.get()) {
            static_cast<void>(known_fingerprint(program));
        }
    }
    store_->retired_.clear();
    store_->pending_programs_.clear();
    store_->hierarchy_changes_.clear();
    to_pose_.clear();
}

void AnimatorSnapshots::visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor)
{
    programs_.clear();
    numbers_.clear();
    const AnimatorProgram* last = nullptr;
    for (const std::uint32_t id : instances) {
        if (AnimatorInstance& animator = (*store_)[id]; visitor.restores()) {
            animator.drop_behaviours();
        } else if (std::exchange(last, &animator.code()) != &animator.code()) {
            number_of(animator.program());
        }
    }
    for (const AnimatorStore::PendingProgram& pending : store_->pending_programs_) {
        number_of(pending.program ? pending.program : store_->empty_program_);
    }
    visitor.list("programs", programs_, [&](SavedProgram& program) { program.visit_state(visitor); });
    store_->behaviours().visit_state(store_->type(), visitor);
    stand_ins_.assign(programs_.size(), nullptr);
    taken_slots_.assign(visitor.restores() ? store_->behaviours().slot_count() : 0, false);
    visit_pending_work(visitor);
}

void AnimatorSnapshots::visit_pending_work(StateVisitor& visitor)
{
    std::vector<RetiredBehaviour>& retired = store_->retired_;
    visitor.list("retired behaviours", retired, [&](RetiredBehaviour& behaviour) {
        visitor.value("slot", behaviour.slot);
        visitor.value("entered", behaviour.entered);
        if (visitor.restores() &&
            visitor.require(behaviour.slot < taken_slots_.size() && !taken_slots_[behaviour.slot], "behaviours")) {
            taken_slots_[behaviour.slot] = true;
        }
    });
    if (visitor.restores() && !visitor.has_failed()) {
        std::erase_if(retired, [&](const RetiredBehaviour& each) {
            return !(taken_slots_[each.slot] = store_->behaviours().is_created(each.slot));
        });
    }
    visitor.list("pending programs", store_->pending_programs_, [&](AnimatorStore::PendingProgram& pending) {
        std::uint32_t number = visitor.restores()
                                   ? no_saved_program
                                   : number_of(pending.program ? pending.program : store_->empty_program_);
        visitor.value("animator", pending.component);
        visitor.value("program", number);
        if (visitor.restores() && visitor.require(number < programs_.size(), "programs")) {
            pending.program = find(number);
            if (!pending.program || store_->world().type_of(pending.component) != &store_->type()) {
                pending.component = {};
            }
            if (!pending.program) {
                visitor.lose("a program that was made in code, and about to be set, is not in this world");
            }
        }
    });
}

void AnimatorSnapshots::visit_state(AnimatorInstance& animator, StateVisitor& visitor)
{
    visitor.restores() ? restore(animator, visitor) : save(animator, visitor);
}

void AnimatorSnapshots::save(AnimatorInstance& animator, StateVisitor& visitor)
{
    using enum SavedAnimator::Flag;
    const auto bit = [](bool is_set, unsigned flag) { return is_set ? flag : 0; };
    const auto is_frozen = [](const LayerState& layer) { return layer.frozen && layer.fading; };
    const std::uint32_t flags =
        bit(animator.posed, Posed) | bit(animator.pose_current, PoseCurrent) |
        bit(animator.posed_in_step, PosedInStep) | bit(animator.parameters_changed, ParametersChanged) |
        bit(animator.behaviours_offered, BehavioursOffered) | bit(animator.follows_record, FollowsRecord) |
        bit(animator.extras && has_moved(animator.extras->moves), HasMoves) |
        bit(animator.pose && std::ranges::any_of(animator.layers(), is_frozen), HasFrozenPose) |
        bit(animator.pose_current && (animator.parameters_changed || animator.pose->weights_changed), HasMatrices) |
        bit(animator.visits().empty(), LacksVisits);
    SavedAnimator saved{animator.hold().left, animator.hold().held, animator.time_scale, number_of(animator.program()),
                        flags};
    visitor.value("animator", saved);
    visit_parts(animator, flags, visitor);
}

/// The animator has the saved program, or its stand-in.
void AnimatorSnapshots::visit_parts(AnimatorInstance& animator, std::uint32_t flags, StateVisitor& visitor)
{
    visit_exactly("parameters", animator.values(), visitor);
    visit_layers(animator, visitor);
    if ((flags & SavedAnimator::LacksVisits) == 0) {
        visit_exactly("visits", animator.count_visits(), visitor);
    }
    if (!animator.code().behaviours.empty()) {
        visit_behaviours(animator, visitor);
    }
    if ((flags & SavedAnimator::HasMoves) != 0) {
        RootMoves& moves = animator.make_extras().moves;
        visitor.value("last move", moves.last);
        visitor.value("untaken move", moves.untaken);
        visitor.value("frozen travel", moves.frozen_travel);
    }
    if (!animator.code().rig) {
        return visitor.skip_rest();
    }
    if ((flags & SavedAnimator::HasFrozenPose) != 0) {
        visit_exactly("frozen pose", frozen_poses(animator), visitor);
    }
    if ((flags & SavedAnimator::HasMatrices) != 0) {
        visit_exactly("pose", std::span(pose_buffers(animator).matrices), visitor);
    }
}

void AnimatorSnapshots::visit_layers(AnimatorInstance& animator, StateVisitor& visitor)
{
    layers_.resize(animator.layers().size());
    if (!visitor.restores()) {
        std::ranges::transform(animator.layers(), layers_.begin(), SavedLayer::of);
    }
    visit_exactly("layers", std::span(layers_), visitor);
    for (std::size_t index = 0; visitor.restores() && index < layers_.size(); ++index) {
        if (visitor.require(layers_[index].fits(animator.code(), index), "layers")) {
            animator.layers()[index] = layers_[index].state(animator.code().layers[index]);
        }
    }
}

void AnimatorSnapshots::visit_behaviours(AnimatorInstance& animator, StateVisitor& visitor)
{
    if (!visitor.restores()) {
        return visit_exactly("behaviours", animator.behaviours(), visitor);
    }
    const StateBehaviours& behaviours = store_->behaviours();
    animator.make_extras().behaviours.resize(animator.code().behaviours.size());
    visit_exactly("behaviours", animator.behaviours(), visitor);
    const auto take = [&](std::uint32_t slot) {
        const bool is_own =
            slot < taken_slots_.size() && !taken_slots_[slot] && behaviours.animator_of(slot) == &animator;
        return is_own && (taken_slots_[slot] = true);
    };
    const auto is_told = [&](const LayerState& layer) {
        return layer.entered < 0 || behaviours.is_created(animator.behaviours()[layer.entered]);
    };
    if (!visitor.require(std::ranges::all_of(animator.behaviours(), take) &&
                             std::ranges::all_of(animator.layers(), is_told),
                         "behaviours")) {
        animator.drop_behaviours();
    }
}

/// Null if this world has no such program.
AnimatorSnapshots::Program AnimatorSnapshots::find(std::uint32_t number)
{
    SavedProgram& saved = programs_[number];
    if (!saved.program) {
        const auto known = std::ranges::find(known_, saved.fingerprint, &decltype(known_)::value_type::second);
        saved.program = known != known_.end() ? known->first : nullptr;
    }
    return saved.program;
}

void AnimatorSnapshots::restore(AnimatorInstance& animator, StateVisitor& visitor)
{
    using enum SavedAnimator::Flag;
    SavedAnimator saved;
    visitor.value("animator", saved);
    if (!visitor.require(saved.program < programs_.size() && saved.speed >= 0 && std::isfinite(saved.speed) &&
                             saved.held >= 0 && std::isfinite(saved.held) && std::isfinite(saved.hold_left),
                         "animators")) {
        return;
    }
    const auto has = [&](unsigned flag) { return (saved.flags & flag) != 0; };
    const SavedProgram& outline = programs_[saved.program];
    const bool has_record = animator.follows_record;
    Program program = has_record && has(FollowsRecord) ? nullptr : find(saved.program);
    animator.follows_record = has_record && !program;
    if (!program && !has(FollowsRecord)) {
        visitor.lose("a program that was made in code is not in this world");
    }
    const bool is_same = known_fingerprint(program ? program : animator.program()) == outline.fingerprint;
    if (!is_same) {
        Program& stand_in = stand_ins_[saved.program];
        stand_in = stand_in ? stand_in : outline.make_stand_in();
        program = program ? program : animator.program();
        start_program(animator, stand_in, *store_);
    } else if (program && program != animator.program()) {
        start_program(animator, program, *store_);
    }
    if (saved.hold_left != 0 || saved.held != 0) {
        animator.make_hold() = {saved.hold_left, saved.held};
    }
    animator.time_scale = saved.speed;
    animator.posed = has(Posed);
    animator.behaviours_offered = has(BehavioursOffered);
    animator.parameters_changed = has(ParametersChanged);
    visit_parts(animator, static_cast<std::uint32_t>(saved.flags), visitor);
    if (visitor.has_failed()) {
        return;
    }
    if (!is_same) {
        carry_over(animator, outline, program, visitor);
    }
    if (animator.code().rig && (has(PoseCurrent) || has(PosedInStep))) {
        animator.posed_in_step = has(PosedInStep);
        if (is_same && has(HasMatrices)) {
            animator.pose_current = animator.pose->weights_changed = true;
        } else {
            reuse_pose(animator);
            to_pose_.push_back(&animator);
        }
    }
}

void AnimatorSnapshots::reuse_pose(AnimatorInstance& animator)
{
    if (animator.pose || spare_poses_.empty()) {
        return;
    }
    PoseBuffers& pose = *(animator.pose = std::move(spare_poses_.back()));
    spare_poses_.pop_back();
    pose = {.matrices = std::move(pose.matrices), .frozen = std::move(pose.frozen)};
    pose.matrices.resize(animator.code().rig->joint_count());
    pose.frozen.clear();
    pose.frozen.reserve(animator.code().rig->rest.size() * animator.layers().size());
}

void AnimatorSnapshots::carry_over(AnimatorInstance& animator, const SavedProgram& saved, const Program& program,
                                   StateVisitor& visitor)
{
    for (const SavedProgram::Parameter& parameter : saved.parameters) {
        const std::int32_t index = program->find_parameter(hash_name(parameter.name));
        if (index < 0 || static_cast<std::uint32_t>(program->parameters[index].type) != parameter.type) {
            visitor.lose(
                fmt::format("the parameter '{}' {}", parameter.name, index < 0 ? "is gone" : "has changed its type"));
        }
    }
    std::vector<std::string> states;
    states.reserve(animator.layers().size());
    for (std::size_t layer = 0; layer < animator.layers().size(); ++layer) {
        states.emplace_back(animator.current_state(layer).text);
    }
    change_program(animator, program, store_->retired_);
    for (std::size_t layer = 0; layer < animator.layers().size(); ++layer) {
        std::erase(states, animator.current_state(layer).text);
    }
    for (const std::string& state : states) {
        if (!state.empty()) {
            visitor.lose(fmt::format("the state '{}' is gone, so its layer starts again", state));
        }
    }
}

void AnimatorSnapshots::after_restore()
{
    std::vector<bool> in_use(store_->behaviours().slot_count());
    for (const Animator* animator : in_use.empty() ? std::span<Animator* const>() : store_->all()) {
        for (const std::uint32_t slot : AnimatorInstance::of(*animator).behaviours()) {
            in_use[slot] = true;
        }
    }
    for (const RetiredBehaviour& retired : store_->retired_) {
        in_use[retired.slot] = true;
    }
    store_->behaviours().keep_only(in_use);
    constexpr std::size_t grain = 32;
    store_->world().jobs().parallel_for(to_pose_.size(), grain, [&](std::size_t begin, std::size_t end) {
        for (AnimatorInstance* animator : std::span(to_pose_).subspan(begin, end - begin)) {
            pose_animator(*animator);
        }
    });
    programs_.clear();
    known_.clear();
    known_places_.clear();
    stand_ins_.clear();
    spare_poses_.clear();
    to_pose_.clear();
}

} // namespace creator::detail
