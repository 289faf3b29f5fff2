#include "import/fbx/cubic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace creator::importing::fbx {
namespace {

constexpr std::int64_t interpolation_flags = 0xE;
constexpr std::int64_t cubic_flag = 0x8;
constexpr std::int64_t tension_flag = 0x200;
constexpr std::int64_t user_slope_flag = 0x400;
constexpr std::int64_t flat_beside_equal_flag = 0x1000;
constexpr std::int64_t chord_flag = 0x2000;
constexpr std::int64_t no_overshoot_flag = 0x4000;
constexpr std::int64_t first_weight_flag = 0x1000000;

bool is_cubic(const Key& key)
{
    return (key.flags & interpolation_flags) == cubic_flag;
}

bool is_automatic(const Key& key)
{
    return is_cubic(key) && (key.flags & (user_slope_flag | tension_flag)) != user_slope_flag;
}

/// How far into the span after `key` a handle reaches, as a fraction: end 0 is its own, and 1 that of the next key.
double weight_of(const Key& key, unsigned end)
{
    const auto ten_thousandths = (std::bit_cast<std::uint32_t>(key.data[2]) >> (16 * end)) & 0xFFFFU;
    return (key.flags & (first_weight_flag << end)) != 0 ? std::min(ten_thousandths / 1e4, 1.0) : 1.0 / 3;
}

double slope_between(const Key& from, const Key& to)
{
    return to.time > from.time ? (to.value - from.value) / (to.time - from.time) : 0;
}

/// The file does not store this, as it follows from the neighbours.
double automatic_slope(std::span<const Key> keys, std::size_t index)
{
    const Key& key = keys[index];
    const Key& before = keys[index == 0 ? 0 : index - 1];
    const Key& after = keys[std::min(index + 1, keys.size() - 1)];
    const bool is_end = &before == &key || &after == &key;
    const double left = slope_between(before, key);
    const double right = slope_between(key, after);
    double slope = slope_between(before, after);
    if (!is_end && (key.flags & flat_beside_equal_flag) != 0 && left * right == 0) {
        return 0;
    }
    if (!is_end && (key.flags & (chord_flag | tension_flag)) == 0) {
        slope = (slope + std::lerp(left, right, (key.time - before.time) / (after.time - before.time))) / 2;
    }
    if ((key.flags & no_overshoot_flag) == 0) {
        return slope;
    }
    const double steepest = std::min(std::abs(left) / std::max(weight_of(before, 1), 1e-4),
                                     std::abs(right) / std::max(weight_of(key, 0), 1e-4));
    return left * right > 0 ? std::copysign(std::min(std::abs(slope), steepest), slope) : 0;
}

double bezier(const std::array<double, 4>& points, double along)
{
    const auto mix = [&](std::size_t first) { return std::lerp(points[first], points[first + 1], along); };
    return std::lerp(std::lerp(mix(0), mix(1), along), std::lerp(mix(1), mix(2), along), along);
}

} // namespace

bool trace_cubic_spans(std::vector<Key>& keys, MemoryBudget& budget)
{
    constexpr double pieces_a_second = 60;
    constexpr double most_pieces = 128;
    bool is_exact = true;
    std::vector<Key> traced;
    traced.reserve(keys.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Key& key = keys[index];
        traced.push_back(key);
        if (!is_cubic(key) || index + 1 == keys.size() || keys[index + 1].time - key.time <= longest_frame) {
            continue;
        }
        const Key& next = keys[index + 1];
        // An automatic key's data is its bias, or its tension, continuity and bias.
        const bool has_tension = (key.flags & tension_flag) != 0;
        const bool has_bias = is_automatic(key) && (key.flags & chord_flag) == 0 && key.data[0] != 0;
        is_exact = is_exact && !has_bias && !(has_tension && key.data != Key().data);
        const double out = is_automatic(key) ? automatic_slope(keys, index) : key.data[0];
        const double in = is_automatic(next) ? automatic_slope(keys, index + 1) : has_tension ? 0 : key.data[1];
        if (key.value == next.value && out == 0 && in == 0) {
            continue;
        }
        const double seconds = next.time - key.time;
        const double early = seconds * weight_of(key, 0);
        const double late = seconds * weight_of(key, 1);
        const std::array times{key.time, key.time + early, next.time - late, next.time};
        const std::array values{key.value, key.value + (out * early), next.value - (in * late), next.value};
        const auto pieces = static_cast<unsigned>(std::clamp(seconds * pieces_a_second, 16.0, most_pieces));
        budget.spend(pieces, sizeof(Key));
        for (unsigned piece = 1; piece < pieces; ++piece) {
            const double along = static_cast<double>(piece) / pieces;
            traced.push_back({std::clamp(bezier(times, along), traced.back().time, next.time), bezier(values, along)});
        }
    }
    keys = std::move(traced);
    return is_exact;
}

} // namespace creator::importing::fbx
