#pragma once

#include "import/fbx/records.hpp"

#include <array>

namespace creator::importing::fbx {

/// Keys that are no further apart than this many seconds are a clip's baked frames.
inline constexpr double longest_frame = 0.07;

struct Key {
    double time = 0;
    double value = 0;
    /// How the curve goes on to the next key.
    std::int64_t flags = 0;
    /// Its KeyAttrDataFloat: for a cubic key mostly two slopes, and then the bits of two weights.
    std::array<float, 4> data{};
};

/// Adds keys along each cubic span, so that straight lines follow it. False if some tangents could only be estimated.
bool trace_cubic_spans(std::vector<Key>& keys, MemoryBudget& budget);

} // namespace creator::importing::fbx
