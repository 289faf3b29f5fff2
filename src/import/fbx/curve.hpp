#pragma once

#include "import/fbx/cubic.hpp"

#include <span>

namespace creator::importing::fbx {

[[nodiscard]] inline double seconds_of(std::int64_t ticks)
{
    return static_cast<double>(ticks) / 46'186'158'000.0;
}

/// One number over time. Cubic spans become many straight ones.
class Curve {
public:
    /// Reads an AnimationCurve.
    Curve(const Record& record, MemoryBudget& budget);

    /// In order. `at` needs at least one.
    [[nodiscard]] std::span<const Key> keys() const { return keys_; }
    /// Where it jumps, `before` chooses the value up to that time over the one from then on.
    [[nodiscard]] float at(double time, bool before) const;
    /// False if it has tangents with a tension or a bias, which count as having none.
    [[nodiscard]] bool is_exact() const { return is_exact_; }

private:
    std::vector<Key> keys_;
    bool is_exact_;
};

} // namespace creator::importing::fbx
