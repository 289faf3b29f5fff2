#pragma once

#include "import/fbx/records.hpp"

#include <span>

namespace creator::importing::fbx {

[[nodiscard]] inline double seconds_of(std::int64_t ticks)
{
    return static_cast<double>(ticks) / 46'186'158'000.0;
}

/// Keys that are no further apart than this many seconds are a clip's baked frames.
inline constexpr double longest_frame = 0.07;

/// One number over time. Cubic keys are joined by straight lines.
class Curve {
public:
    /// Reads an AnimationCurve.
    Curve(const Record& record, MemoryBudget& budget);

    /// In seconds and in order. The other calls need at least one.
    [[nodiscard]] std::span<const double> times() const { return times_; }
    /// Where it jumps, `before` chooses the value up to that time over the one from then on.
    [[nodiscard]] float at(double time, bool before) const;
    /// Whether straight lines visibly differ from what the file means.
    [[nodiscard]] bool is_curved() const;

private:
    std::vector<double> times_;
    std::vector<double> values_;
    std::vector<std::int64_t> flags_;
};

} // namespace creator::importing::fbx
