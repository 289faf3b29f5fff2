#include "scene/transform_table.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

namespace creator::detail {
namespace {

/// So many states are looked at together.
constexpr std::uint32_t scan_width = 64;

/// The most slots that are worth visiting one by one.
std::uint32_t subtree_budget(std::uint32_t end)
{
    return (end / 8) + 16;
}

bool all_finite(Vec4 sum)
{
    return std::isfinite(sum.x + sum.y + sum.z + sum.w);
}

} // namespace

TransformTable::TransformTable(Hierarchy& hierarchy, std::size_t capacity)
    : hierarchy_(&hierarchy),
      positions_(capacity),
      rotations_and_scales_(capacity),
      matrices_(capacity),
      states_(capacity + scan_width)
{
    grow_to(1);
    set_local(0, {});
    matrices_[0] = Mat4(1.0F);
    states_[0] = 0;
}

void TransformTable::grow_to(std::uint32_t end)
{
    if (end > end_) {
        end_ = end;
        positions_.grow_to(end_);
        rotations_and_scales_.grow_to(end_);
        matrices_.grow_to(end_);
        states_.grow_to(end_ + scan_width);
        // Now, so that no later frame allocates because more has moved.
        found_.reserve(std::bit_ceil(subtree_budget(end_) + scan_width));
    }
}

Mat4 TransformTable::world_matrix(std::uint32_t slot) const
{
    if (!any_moved()) {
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
        compose(matrix, arrays(), path[stale], matrix, unused_sum);
    }
    return matrix;
}

void TransformTable::update(JobSystem& jobs, std::vector<std::uint32_t>& lost)
{
    has_untaken_ = has_changes();
    if (std::exchange(states_[0], 0) == 0) {
        return;
    }
    Vec4 sum(0.0F);
    if ((update_moved_subtrees(sum) || sweep(jobs)) && all_finite(sum)) {
        return;
    }
    find_marked(changed_bit, found_);
    std::ranges::copy_if(found_, std::back_inserter(lost), [this](std::uint32_t slot) {
        return hierarchy_->links(slot).depth != 0 && !is_finite(local(slot));
    });
}

bool TransformTable::find_marked(std::uint8_t bit, std::vector<std::uint32_t>& slots, std::size_t most) const
{
    static_assert(std::endian::native == std::endian::little);
    const std::uint64_t wanted = bit * 0x0101'0101'0101'0101U;
    slots.clear();
    for (std::uint32_t first = 0; first < end_ && slots.size() <= most; first += scan_width) {
        std::array<std::uint64_t, scan_width / 8> words{};
        std::memcpy(words.data(), &states_[first], scan_width);
        if ((std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::bit_or()) & wanted) == 0) {
            continue;
        }
        // A bit for each slot. The product gathers the lowest bit of each byte in the highest byte.
        std::uint64_t marked = 0;
        for (std::size_t word = 0; word < words.size(); ++word) {
            const std::uint64_t lowest_bits = (words[word] & wanted) >> std::countr_zero(bit);
            marked |= ((lowest_bits * 0x0102'0408'1020'4080U) >> 56) << (8 * word);
        }
        for (; marked != 0; marked &= marked - 1) {
            slots.push_back(first + static_cast<std::uint32_t>(std::countr_zero(marked)));
        }
    }
    return slots.size() <= most;
}

// A subtree that is done before a moved ancestor is simply done again with it. The budget bounds that waste,
// and hands over to the sweep once visiting every slot in order is the cheaper way.
bool TransformTable::update_moved_subtrees(Vec4& sum)
{
    std::int64_t budget = subtree_budget(end_);
    if (!find_marked(moved_bit, found_, static_cast<std::size_t>(budget))) {
        return false;
    }
    constexpr std::uint32_t lead = 8;
    for (std::uint32_t place = 0; place < found_.size(); ++place) {
        if (place + (2 * lead) < found_.size()) {
            const std::uint32_t later = found_[place + (2 * lead)];
            prefetch(&hierarchy_->links(later).depth);
            prefetch(hierarchy_->parents() + later);
            prefetch(&matrices_[later]);
            prefetch_local(later);
            prefetch(&matrices_[hierarchy_->parent(found_[place + lead])]);
        }
        const std::uint32_t root = found_[place];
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
            compose(matrices_[hierarchy_->parent(slot)], arrays(), slot, matrices_[slot], sum);
            states_[slot] = changed_bit;
        }
    }
    return true;
}

bool TransformTable::sweep(JobSystem& jobs)
{
    std::atomic<bool> finite = true;
    constexpr std::size_t grain = 4096;
    const std::vector<std::vector<std::uint32_t>>& levels = hierarchy_->levels();
    for (std::size_t depth = 1; depth <= levels.size(); ++depth) {
        const std::span<const std::uint32_t> level = levels[depth < levels.size() ? depth : 0];
        jobs.parallel_for(level.size(), grain, [&](std::size_t begin, std::size_t end) {
            if (!all_finite(sweep_level(arrays(), level.subspan(begin, end - begin)))) {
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
    has_untaken_ = false;
    find_marked(changed_bit, slots);
    for (const std::uint32_t slot : slots) {
        states_[slot] = 0;
    }
}

void TransformTable::share(SharedMemory& memory)
{
    memory.parents = hierarchy_->parents();
    memory.positions = positions_.data();
    memory.rotations_and_scales = rotations_and_scales_.data();
    memory.matrices = matrices_.data();
    memory.moved = states_.data();
}

} // namespace creator::detail
