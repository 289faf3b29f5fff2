#include "harness/harness.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <limits>
#include <stdexcept>

namespace creator::bench {
namespace {

double read_clock(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return (static_cast<double>(now.tv_sec) * 1e9) + static_cast<double>(now.tv_nsec);
}

} // namespace

Workload::Workload(const char* workload_name, double target_ratio, Figures (*function)())
    : name(workload_name), target(target_ratio), run(function)
{
    workloads().push_back(this);
}

std::vector<const Workload*>& workloads()
{
    static std::vector<const Workload*> all;
    return all;
}

Figures race(const std::vector<Contender>& contenders, int rounds, double items)
{
    constexpr int burst = 5;
    Figures least;
    for (const Contender& contender : contenders) {
        least.emplace_back(contender.name, std::numeric_limits<double>::infinity());
    }
    for (int done = 0; done < rounds; done += burst) {
        for (std::size_t i = 0; i < contenders.size(); ++i) {
            const Contender& contender = contenders[i];
            const auto now = contender.wall_time ? wall_nanoseconds : thread_nanoseconds;
            for (int round = done; round < std::min(rounds, done + burst); ++round) {
                if (contender.untimed) {
                    contender.untimed();
                }
                const double start = now();
                contender.timed();
                least[i].second = std::min(least[i].second, (now() - start) / items);
            }
        }
    }
    return least;
}

double thread_nanoseconds()
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double wall_nanoseconds()
{
    return read_clock(CLOCK_MONOTONIC);
}

std::size_t resident_bytes()
{
    std::size_t total_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void require_same(double ours, double baseline, double tolerance)
{
    if (!(std::abs(ours - baseline) <= tolerance * std::max(std::abs(ours), std::abs(baseline)))) {
        throw std::runtime_error(fmt::format("the checksums differ: ours {}, baseline {}", ours, baseline));
    }
}

} // namespace creator::bench
