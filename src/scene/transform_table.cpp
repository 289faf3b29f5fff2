#include "scene/transform_table.hpp"

#include <creator/script_bridge.hpp>

#include <glm/matrix.hpp>

#include <cmath>
#include <cstring>
#include <optional>

namespace creator::detail {
namespace {

/// Empty if a scale is zero, in which case no local value reaches a given world value.
std::optional<Mat4> inverse_of(const Mat4& matrix)
{
    const glm::mat3 axes(matrix);
    if (!std::isnormal(glm::determinant(axes))) {
        return std::nullopt;
    }
    const glm::mat3 inverse_axes = glm::inverse(axes);
    Mat4 inverse(inverse_axes);
    inverse[3] = Vec4(inverse_axes * -Vec3(matrix[3]), 1.0F);
    return inverse;
}

/// A rotation as it looks through the mirrors that a scale's negative parts are.
Quat mirrored(Quat rotation, Vec3 scale)
{
    const Vec3 signs(scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1);
    return {rotation.w, rotation.x * signs.y * signs.z, rotation.y * signs.x * signs.z, rotation.z * signs.x * signs.y};
}

} // namespace

TransformTable::TransformTable(Hierarchy& hierarchy, std::size_t capacity)
    : hierarchy_(&hierarchy), locals_(capacity), matrices_(capacity), states_(capacity + 8), moved_(capacity)
{
    insert(0, {});
    matrices_[0] = Mat4(1.0F);
    states_[0] = 0;
    moved_count_ = 0;
}

void TransformTable::insert(std::uint32_t slot, const Transform& local)
{
    if (slot >= end_) {
        end_ = slot + 1;
        locals_.grow_to(end_);
        matrices_.grow_to(end_);
        states_.grow_to(end_ + 8);
        moved_.grow_to(end_);
    }
    edit(slot) = local;
}

Mat4 TransformTable::world_matrix(std::uint32_t slot) const
{
    if (moved_count_ == 0) {
        return matrices_[slot];
    }
    thread_local std::vector<std::uint32_t> path;
    path.clear();
    std::size_t stale = 0;
    for (std::uint32_t link = slot; link != 0; link = hierarchy_->parent(link)) {
        path.push_back(link);
        stale = (states_[link] & moved_bit) != 0 ? path.size() : stale;
    }
    Mat4 matrix = matrices_[stale < path.size() ? path[stale] : 0];
    while (stale-- > 0) {
        compose(matrix, locals_[path[stale]], matrix);
    }
    return matrix;
}

Quat TransformTable::world_rotation(std::uint32_t slot) const
{
    Quat rotation = locals_[slot].rotation;
    for (slot = hierarchy_->parent(slot); slot != 0; slot = hierarchy_->parent(slot)) {
        rotation = locals_[slot].rotation * mirrored(rotation, locals_[slot].scale);
    }
    return rotation;
}

void TransformTable::set_world_position(std::uint32_t slot, Vec3 position)
{
    const std::uint32_t parent = hierarchy_->parent(slot);
    if (parent == 0) {
        edit(slot).position = position;
    } else if (const auto inverse = inverse_of(world_matrix(parent))) {
        edit(slot).position = Vec3(*inverse * Vec4(position, 1.0F));
    }
}

void TransformTable::set_world_rotation(std::uint32_t slot, Quat rotation)
{
    const std::uint32_t parent = hierarchy_->parent(slot);
    if (parent != 0) {
        rotation = glm::inverse(world_rotation(parent)) * rotation;
    }
    for (std::uint32_t above = parent; above != 0; above = hierarchy_->parent(above)) {
        rotation = mirrored(rotation, locals_[above].scale);
    }
    edit(slot).rotation = rotation;
}

void TransformTable::set_world_pose(std::uint32_t slot, const Mat4& matrix, Quat rotation)
{
    if (const auto inverse = inverse_of(world_matrix(hierarchy_->parent(slot)))) {
        // A matrix cannot tell the rotation where a scale is zero, nor which scale is negative.
        set_world_rotation(slot, rotation);
        const Mat4 wanted = *inverse * matrix;
        Transform& local = edit(slot);
        const glm::mat3 axes = glm::mat3_cast(local.rotation);
        local.position = Vec3(wanted[3]);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 scaled(wanted[axis]);
            local.scale[axis] = glm::dot(scaled, axes[axis]) < 0 ? -glm::length(scaled) : glm::length(scaled);
        }
    }
}

void TransformTable::update(JobSystem& jobs)
{
    if (moved_count_ != 0 && !update_moved_subtrees()) {
        sweep(jobs);
    }
    moved_count_ = 0;
}

// A subtree that is done before a moved ancestor is simply done again with it. The budget bounds that waste,
// and hands over to the sweep once visiting every slot in order is the cheaper way.
bool TransformTable::update_moved_subtrees()
{
    std::int64_t budget = (end_ / 8) + 16;
    if (moved_count_ > budget) {
        return false;
    }
    for (const std::uint32_t root : std::span(moved_.data(), moved_count_)) {
        if (hierarchy_->links(root).depth == 0) {
            states_[root] = 0;
        }
        if ((states_[root] & moved_bit) == 0) {
            continue;
        }
        for (std::uint32_t slot = root; slot != 0; slot = hierarchy_->next(slot, root)) {
            if (--budget < 0) {
                states_[root] = moved_bit;
                return false;
            }
            compose(matrices_[hierarchy_->parent(slot)], locals_[slot], matrices_[slot]);
            states_[slot] = changed_bit;
        }
    }
    return true;
}

void TransformTable::sweep(JobSystem& jobs)
{
    constexpr std::size_t grain = 4096;
    const TransformArrays arrays{hierarchy_->parents(), locals_.data(), matrices_.data(), states_.data()};
    const std::vector<std::vector<std::uint32_t>>& levels = hierarchy_->levels();
    for (std::size_t depth = 1; depth <= levels.size(); ++depth) {
        const std::span<const std::uint32_t> level = levels[depth < levels.size() ? depth : 0];
        jobs.parallel_for(level.size(), grain, [&](std::size_t begin, std::size_t end) {
            sweep_level(arrays, level.subspan(begin, end - begin));
        });
    }
    for (std::uint8_t& state : std::span(states_.data(), end_)) {
        state = state != 0 ? changed_bit : 0;
    }
}

void TransformTable::take_changed(std::vector<std::uint32_t>& slots)
{
    slots.clear();
    for (std::uint32_t first = 0; first < end_; first += 8) {
        std::uint64_t eight_states = 0;
        std::memcpy(&eight_states, &states_[first], sizeof eight_states);
        for (std::uint32_t slot = first; eight_states != 0 && slot < first + 8; ++slot) {
            if (states_[slot] != 0) {
                states_[slot] = 0;
                slots.push_back(slot);
            }
        }
    }
}

void TransformTable::share(SharedMemory& memory)
{
    memory.parents = hierarchy_->parents();
    memory.locals = locals_.data();
    memory.matrices = matrices_.data();
    memory.moved = states_.data();
    memory.moved_list = moved_.data();
    memory.moved_count = &moved_count_;
}

} // namespace creator::detail
