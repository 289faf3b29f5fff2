#pragma once

#include "scene/hierarchy.hpp"
#include "scene/transform_kernel.hpp"

#include <creator/detail/stable_array.hpp>
#include <creator/jobs.hpp>
#include <creator/math.hpp>

#include <cstdint>
#include <optional>

namespace creator::detail {

struct SharedMemory;

/// Local transforms and world matrices by entity slot. Slot 0 holds the identity.
class TransformTable {
public:
    TransformTable(Hierarchy& hierarchy, std::size_t capacity);

    /// Makes room for the slots below `end`.
    void grow_to(std::uint32_t end);
    void insert(std::uint32_t slot, const Transform& local);

    [[nodiscard]] const Transform& local(std::uint32_t slot) const { return locals_[slot]; }
    /// The local transform, to be changed at once.
    Transform& edit(std::uint32_t slot)
    {
        if ((states_[slot] & moved_bit) == 0) {
            states_[slot] |= moved_bit;
            moved_[moved_count_++] = slot;
        }
        return locals_[slot];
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
    [[nodiscard]] bool has_changes() const { return moved_count_ != 0 || has_untaken_; }

    void share(SharedMemory& memory);

private:
    class Space;

    /// From local to world scale, for a child of `parent` with this local rotation.
    [[nodiscard]] Vec3 stretch(std::uint32_t parent, Quat rotation) const;
    bool update_moved_subtrees(Vec4& sum);
    /// False if a local transform may not be finite.
    bool sweep(JobSystem& jobs);

    Hierarchy* hierarchy_;
    StableArray<Transform> locals_;
    StableArray<Mat4> matrices_;
    StableArray<std::uint8_t> states_;
    /// Each slot with `moved_bit`, once. A slot that was freed stays listed until the next update.
    StableArray<std::uint32_t> moved_;
    std::uint32_t moved_count_ = 0;
    std::uint32_t end_ = 0;
    bool has_untaken_ = false;
};

} // namespace creator::detail
