#pragma once

#include "scene/hierarchy.hpp"
#include "scene/transform_kernel.hpp"

#include <creator/detail/prefetch.hpp>
#include <creator/detail/stable_array.hpp>
#include <creator/jobs.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <optional>

namespace creator::detail {

/// Local transforms and world matrices by entity slot. Slot 0 holds the identity.
class TransformTable {
public:
    TransformTable(Hierarchy& hierarchy, std::size_t capacity);

    /// Makes room for the slots below `end`.
    void grow_to(std::uint32_t end);
    /// The copy that scripts check.
    [[nodiscard]] std::uint32_t& generation(std::uint32_t slot) { return positions_[slot].generation; }

    [[nodiscard]] Transform local(std::uint32_t slot) const
    {
        return {positions_[slot].position, rotations_and_scales_[slot].rotation, rotations_and_scales_[slot].scale};
    }
    /// Its rotation must be of unit length.
    void set_local(std::uint32_t slot, const Transform& local)
    {
        edit_position(slot) = local.position;
        rotations_and_scales_[slot] = {local.rotation, local.scale};
    }
    // Parts of the local transform, to be changed at once.
    Vec3& edit_position(std::uint32_t slot) { return positions_[mark_moved(slot)].position; }
    RotationAndScale& edit_rest(std::uint32_t slot) { return rotations_and_scales_[mark_moved(slot)]; }
    /// Gives the slot.
    std::uint32_t mark_moved(std::uint32_t slot)
    {
        states_[slot] = states_[0] = moved_bit;
        return slot;
    }
    [[gnu::always_inline]] void prefetch_local(std::uint32_t slot) const
    {
        prefetch(&positions_[slot]);
        prefetch(&rotations_and_scales_[slot], sizeof(RotationAndScale));
    }

    /// Current, whether or not `update` has run. Safe on several threads at once.
    [[nodiscard]] Mat4 world_matrix(std::uint32_t slot) const;

    // As their namesakes in World.
    [[nodiscard]] Quat world_rotation(std::uint32_t slot) const;
    [[nodiscard]] Vec3 world_scale(std::uint32_t slot) const;
    [[nodiscard]] Vec3 world_direction(std::uint32_t slot, Vec3 local) const;
    [[nodiscard]] std::optional<Vec3> to_local_point(std::uint32_t slot, Vec3 point) const;
    [[nodiscard]] Transform transform_below(std::uint32_t slot, std::uint32_t parent) const;
    void set_world_position(std::uint32_t slot, Vec3 position);
    void set_world_rotation(std::uint32_t slot, Quat rotation);
    void look_at(std::uint32_t slot, Vec3 target, Vec3 up);

    /// Adds to `lost` the slots that were given a local transform which is not finite.
    void update(JobSystem& jobs, std::vector<std::uint32_t>& lost);
    [[nodiscard]] std::span<const Mat4> matrices() const { return {matrices_.data(), end_}; }
    /// Replaces `slots` with those changed since the last call, free ones included. Call `update` first.
    void take_changed(std::vector<std::uint32_t>& slots);
    /// Whether those two would find anything.
    [[nodiscard]] bool has_changes() const { return any_moved() || has_untaken_; }

    void share(SharedMemory& memory);

private:
    class Space;

    /// From local to world scale, for a child of `parent` with this local rotation.
    [[nodiscard]] Vec3 stretch(std::uint32_t parent, Quat rotation) const;
    [[nodiscard]] TransformArrays arrays() const
    {
        return {hierarchy_->parents(), positions_.data(), rotations_and_scales_.data(), matrices_.data(),
                states_.data()};
    }
    [[nodiscard]] bool any_moved() const { return states_[0] != 0; }
    /// Replaces `slots` with those that have this bit. It stops early, giving false, past `most` of them.
    bool find_marked(std::uint8_t bit, std::vector<std::uint32_t>& slots, std::size_t most = SIZE_MAX) const;
    bool update_moved_subtrees(Vec4& sum);
    /// False if a local transform may not be finite.
    bool sweep(JobSystem& jobs);

    Hierarchy* hierarchy_;
    StableArray<PositionSlot> positions_;
    StableArray<RotationAndScale> rotations_and_scales_;
    StableArray<Mat4> matrices_;
    /// Slot 0 has `moved_bit` while any has, free ones included.
    StableArray<std::uint8_t> states_;
    std::vector<std::uint32_t> found_;
    std::uint32_t end_ = 0;
    bool has_untaken_ = false;
};

} // namespace creator::detail
