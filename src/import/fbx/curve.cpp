#include "import/fbx/curve.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace creator::importing::fbx {
namespace {

// A key's flags say how the curve goes on to the next.
constexpr std::int64_t constant_flag = 0x2;
constexpr std::int64_t takes_next_flag = 0x100;

/// Most text files spell these floats as the integers that have their bits.
std::vector<float> read_key_data(const Record& record, MemoryBudget& budget)
{
    const Fields fields = record.fields(budget);
    const bool are_bits = fields.integers.size() == fields.numbers.size();
    std::vector<float> data(fields.numbers.size());
    for (std::size_t i = 0; i < data.size(); ++i) {
        data[i] = are_bits ? std::bit_cast<float>(static_cast<std::uint32_t>(fields.integers[i]))
                           : static_cast<float>(fields.numbers[i]);
    }
    return data;
}

std::vector<Key> read_keys(const Record& record, MemoryBudget& budget)
{
    const std::vector<std::int64_t> ticks = record.child("KeyTime").fields(budget).integers;
    const std::vector<double> values = record.child("KeyValueFloat").fields(budget).numbers;
    if (ticks.size() != values.size() || !std::ranges::is_sorted(ticks)) {
        refuse("a curve's key times are out of order, or not as many as its values");
    }
    std::vector<Key> keys(ticks.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        keys[key] = {seconds_of(ticks[key]), values[key]};
    }
    const std::vector<std::int64_t> flags = record.child("KeyAttrFlags").fields(budget).integers;
    const std::vector<std::int64_t> runs = record.child("KeyAttrRefCount").fields(budget).integers;
    std::vector<float> data = read_key_data(record.child("KeyAttrDataFloat"), budget);
    data.resize(4 * flags.size());
    auto key = keys.begin();
    for (std::size_t run = 0; run < std::min(flags.size(), runs.size()); ++run) {
        for (std::int64_t count = 0; count < runs[run] && key != keys.end(); ++count, ++key) {
            key->flags = flags[run];
            std::copy_n(&data[4 * run], 4, key->data.begin());
        }
    }
    return keys;
}

} // namespace

Curve::Curve(const Record& record, MemoryBudget& budget)
    : keys_(read_keys(record, budget)), is_exact_(trace_cubic_spans(keys_, budget))
{
}

float Curve::at(double time, bool before) const
{
    const auto next = before ? std::ranges::lower_bound(keys_, time, {}, &Key::time)
                             : std::ranges::upper_bound(keys_, time, {}, &Key::time);
    if (next == keys_.begin() || next == keys_.end()) {
        return static_cast<float>(next == keys_.begin() ? keys_.front().value : keys_.back().value);
    }
    const Key& last = *std::prev(next);
    if ((last.flags & constant_flag) != 0) {
        return static_cast<float>((last.flags & takes_next_flag) != 0 ? next->value : last.value);
    }
    return static_cast<float>(std::lerp(last.value, next->value, (time - last.time) / (next->time - last.time)));
}

} // namespace creator::importing::fbx
