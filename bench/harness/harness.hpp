#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace creator::bench {

/// A workload's figures by names without spaces. Times are nanoseconds; "ours" and "baseline" make its ratio.
using Figures = std::vector<std::pair<std::string, double>>;

/// Registers a workload: define one as a global constant. A workload throws if its sides disagree.
struct Workload {
    /// `target` is the highest ratio wanted, or 0 for none.
    Workload(const char* workload_name, double target_ratio, Figures (*function)());

    const char* name;
    double target;
    Figures (*run)();
};

[[nodiscard]] std::vector<const Workload*>& workloads();

struct Contender {
    std::string name;
    std::function<void()> timed;
    /// Runs before each timed call. May be empty.
    std::function<void()> untimed;
    /// Wall time, for work on several threads. Otherwise the thread's CPU time.
    bool wall_time = false;
};

/// Times the contenders in turns, so that all meet the same noise. Gives each one's least time over `items`.
/// Each runs exactly `rounds` times, in bursts that let it warm the caches.
[[nodiscard]] Figures race(const std::vector<Contender>& contenders, int rounds, double items = 1);

[[nodiscard]] double thread_nanoseconds();
[[nodiscard]] double wall_nanoseconds();
[[nodiscard]] std::size_t resident_bytes();

/// Throws unless the two differ by at most `tolerance`, relative to the larger.
void require_same(double ours, double baseline, double tolerance = 0);

} // namespace creator::bench
