#pragma once

#include "animation/instance.hpp"
#include "animation/saved_layer.hpp"
#include "animation/saved_program.hpp"

#include <unordered_map>

namespace creator::detail {

/// Saves and restores a store's animators. Programs and behaviours come first, and animators refer to them by number.
class AnimatorSnapshots {
public:
    explicit AnimatorSnapshots(AnimatorStore& store) : store_(&store) {}

    void before_restore();
    void visit_shared_state(std::span<const std::uint32_t> instances, StateVisitor& visitor);
    void visit_state(AnimatorInstance& animator, StateVisitor& visitor);
    void after_restore();

private:
    struct SavedAnimator;
    using Program = std::shared_ptr<const AnimatorProgram>;

    std::uint32_t number_of(const Program& program);
    void visit_pending_work(StateVisitor& visitor);
    void visit_parts(AnimatorInstance& animator, std::uint32_t flags, StateVisitor& visitor);
    void visit_layers(AnimatorInstance& animator, StateVisitor& visitor);
    void visit_behaviours(AnimatorInstance& animator, StateVisitor& visitor);
    void save(AnimatorInstance& animator, StateVisitor& visitor);

    [[nodiscard]] std::uint64_t known_fingerprint(const Program& program);
    [[nodiscard]] Program find(std::uint32_t number);
    void restore(AnimatorInstance& animator, StateVisitor& visitor);
    void reuse_pose(AnimatorInstance& animator);
    void carry_over(AnimatorInstance& animator, const SavedProgram& saved, const Program& program,
                    StateVisitor& visitor);

    AnimatorStore* store_;
    std::vector<SavedProgram> programs_;
    std::vector<SavedLayer> layers_;
    /// Only while saving.
    std::unordered_map<const AnimatorProgram*, std::uint32_t> numbers_;

    // Only while restoring.

    /// Those that the world had, and those of its records, with their fingerprints.
    std::vector<std::pair<Program, std::uint64_t>> known_;
    std::unordered_map<const AnimatorProgram*, std::size_t> known_places_;
    /// By saved program, made when needed.
    std::vector<Program> stand_ins_;
    /// By behaviour slot: whether an animator, or the list of the retired, has it.
    std::vector<bool> taken_slots_;
    std::vector<std::unique_ptr<PoseBuffers>> spare_poses_;
    std::vector<AnimatorInstance*> to_pose_;
};

} // namespace creator::detail
