#include "import/fbx/curve.hpp"

#include <algorithm>
#include <cmath>

namespace creator::importing::fbx {
namespace {

// A key's flags say how the curve goes on to the next.
constexpr std::int64_t constant_flag = 0x2;
constexpr std::int64_t cubic_flag = 0x8;
constexpr std::int64_t takes_next_flag = 0x100;

} // namespace

Curve::Curve(const Record& record, MemoryBudget& budget) : values_(record.child("KeyValueFloat").fields(budget).numbers)
{
    for (const std::int64_t ticks : record.child("KeyTime").fields(budget).integers) {
        times_.push_back(seconds_of(ticks));
    }
    if (times_.size() != values_.size() || !std::ranges::is_sorted(times_)) {
        refuse("a curve's key times are out of order, or not as many as its values");
    }
    const std::vector<std::int64_t> flags = record.child("KeyAttrFlags").fields(budget).integers;
    const std::vector<std::int64_t> runs = record.child("KeyAttrRefCount").fields(budget).integers;
    for (std::size_t run = 0; run < std::min(flags.size(), runs.size()); ++run) {
        flags_.insert(flags_.end(), std::min(static_cast<std::size_t>(runs[run]), times_.size() - flags_.size()),
                      flags[run]);
    }
    flags_.resize(times_.size());
}

float Curve::at(double time, bool before) const
{
    const auto found = before ? std::ranges::lower_bound(times_, time) : std::ranges::upper_bound(times_, time);
    const auto next = static_cast<std::size_t>(found - times_.begin());
    if (next == 0 || next == times_.size()) {
        return static_cast<float>(next == 0 ? values_.front() : values_.back());
    }
    const std::size_t last = next - 1;
    if ((flags_[last] & constant_flag) != 0) {
        return static_cast<float>(values_[(flags_[last] & takes_next_flag) != 0 ? next : last]);
    }
    return static_cast<float>(
        std::lerp(values_[last], values_[next], (time - times_[last]) / (times_[next] - times_[last])));
}

bool Curve::is_curved() const
{
    for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
        if ((flags_[key] & cubic_flag) != 0 && times_[key + 1] - times_[key] > longest_frame &&
            std::abs(values_[key + 1] - values_[key]) > 0.01) {
            return true;
        }
    }
    return false;
}

} // namespace creator::importing::fbx
