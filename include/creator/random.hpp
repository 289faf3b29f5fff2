#pragma once

#include <cstdint>

namespace creator {

/// SplitMix64: eight bytes of state, and the same numbers on every platform.
class Random {
public:
    constexpr Random() = default;
    constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t next()
    {
        std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return z ^ (z >> 31);
    }

    /// In [0, 1).
    constexpr float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
    /// From `low` to `high`.
    constexpr float range(float low, float high) { return low + (high - low) * unit(); }
    /// In [0, bound), or 0 if `bound` is 0.
    constexpr std::uint32_t below(std::uint32_t bound)
    {
        return static_cast<std::uint32_t>(((next() >> 32) * bound) >> 32);
    }
    /// An independent stream, for an agent that must not depend on the order of others.
    constexpr Random fork() { return Random(next()); }

private:
    std::uint64_t state_ = 0;
};

} // namespace creator
