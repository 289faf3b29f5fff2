#include "scene/transform_table.hpp"

#include <creator/detail/prefetch.hpp>
#include <creator/script_bridge.hpp>

#include <atomic>
#include <cmath>
#include <cstring>

namespace creator::detail {
namespace {

bool all_finite(Vec4 sum)
{
    return std::isfinite(sum.x + sum.y + sum.z + sum.w);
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

void TransformTable::grow_to(std::uint32_t end)
{
    if (end > end_) {
        end_ = end;
        locals_.grow_to(end_);
        matrices_.grow_to(end_);
        states_.grow_to(end_ + 8);
        moved_.grow_to(end_);
    }
}

void TransformTable::insert(std::uint32_t slot, const Transform& local)
{
    grow_to(slot + 1);
    edit(slot) = {local.position, unit_rotation(local.rotation), local.scale};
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
    Vec4 unused_sum(0.0F);
    while (stale-- > 0) {
        compose(matrix, locals_[path[stale]], matrix, unused_sum);
    }
    return matrix;
}

void TransformTable::update(JobSystem& jobs, std::vector<std::uint32_t>& lost)
{
    has_untaken_ = has_changes();
    Vec4 sum(0.0F);
    const bool swept_finite = moved_count_ == 0 || update_moved_subtrees(sum) || sweep(jobs);
    const bool suspect = !swept_finite || !all_finite(sum);
    for (const std::uint32_t slot : std::span(moved_.data(), suspect ? moved_count_ : 0)) {
        if (hierarchy_->links(slot).depth != 0 && !is_finite(locals_[slot])) {
            lost.push_back(slot);
        }
    }
    moved_count_ = 0;
}

// A subtree that is done before a moved ancestor is simply done again with it. The budget bounds that waste,
// and hands over to the sweep once visiting every slot in order is the cheaper way.
bool TransformTable::update_moved_subtrees(Vec4& sum)
{
    std::int64_t budget = (end_ / 8) + 16;
    if (moved_count_ > budget) {
        return false;
    }
    constexpr std::uint32_t lead = 8;
    for (std::uint32_t place = 0; place < moved_count_; ++place) {
        if (place + (2 * lead) < moved_count_) {
            const std::uint32_t later = moved_[place + (2 * lead)];
            prefetch(&hierarchy_->links(later).depth);
            prefetch(hierarchy_->parents() + later);
            prefetch(&matrices_[later]);
            prefetch(&matrices_[hierarchy_->parent(moved_[place + lead])]);
        }
        const std::uint32_t root = moved_[place];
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
            compose(matrices_[hierarchy_->parent(slot)], locals_[slot], matrices_[slot], sum);
            states_[slot] = changed_bit;
        }
    }
    return true;
}

bool TransformTable::sweep(JobSystem& jobs)
{
    std::atomic<bool> finite = true;
    constexpr std::size_t grain = 4096;
    const TransformArrays arrays{hierarchy_->parents(), locals_.data(), matrices_.data(), states_.data()};
    const std::vector<std::vector<std::uint32_t>>& levels = hierarchy_->levels();
    for (std::size_t depth = 1; depth <= levels.size(); ++depth) {
        const std::span<const std::uint32_t> level = levels[depth < levels.size() ? depth : 0];
        jobs.parallel_for(level.size(), grain, [&](std::size_t begin, std::size_t end) {
            if (!all_finite(sweep_level(arrays, level.subspan(begin, end - begin)))) {
                finite = false;
            }
        });
    }
    for (std::uint8_t& state : std::span(states_.data(), end_)) {
        state = state != 0 ? changed_bit : 0;
    }
    return finite;
}

void TransformTable::take_changed(std::vector<std::uint32_t>& slots)
{
    slots.clear();
    has_untaken_ = false;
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
