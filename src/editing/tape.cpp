#include "editing/tape.hpp"

#include <iterator>
#include <limits>
#include <utility>

namespace creator::studio {
namespace {

/// A guess at a map's node, and at a closure.
constexpr std::size_t tape_entry_bytes = 128;

std::size_t bytes_on_tape(const Tape::Step& step)
{
    return tape_entry_bytes + sizeof(step) + (step.input.strokes.size() * sizeof(Stroke)) + step.input.text.size();
}

std::size_t bytes_on_tape(const std::vector<SaveSlot>& slots)
{
    std::size_t bytes = tape_entry_bytes;
    for (const SaveSlot& slot : slots) {
        bytes += sizeof(slot) + slot.name.size() + slot.info.label.size();
    }
    return bytes;
}

/// The entry of a map that holds at a moment, or its first.
template <class Map>
auto entry_in_force(Map& map, FrameNumber moment)
{
    const auto after = map.upper_bound(moment);
    return after == map.begin() ? after : std::prev(after);
}

} // namespace

void Tape::append(const Step& step)
{
    if (steps_.empty() || steps_.rbegin()->second != step) {
        steps_.emplace(last_, step);
        outside_bytes_ += bytes_on_tape(step);
    }
    ++last_;
}

const Tape::Step& Tape::step_after(FrameNumber moment) const
{
    return entry_in_force(steps_, moment)->second;
}

void Tape::add_change(FrameNumber moment, GameChange change)
{
    changes_[moment].push_back(std::move(change));
    outside_bytes_ += tape_entry_bytes;
    mark(moment, Mark::Change);
}

std::span<const GameChange> Tape::changes_at(FrameNumber moment) const
{
    const auto found = changes_.find(moment);
    return found != changes_.end() ? std::span(found->second) : std::span<const GameChange>();
}

void Tape::set_slots(std::vector<SaveSlot> slots)
{
    outside_bytes_ += bytes_on_tape(slots);
    slots_[last_] = std::move(slots);
}

const std::vector<SaveSlot>& Tape::slots_at(FrameNumber moment) const
{
    return entry_in_force(slots_, moment)->second;
}

void Tape::add_key(FrameNumber moment, Key key)
{
    if (const auto old = keys_.find(moment); old != keys_.end()) {
        key.is_pinned = key.is_pinned || old->second.is_pinned;
        erase_keys(old, std::next(old));
    }
    key_bytes_ += key.snapshot.size();
    keys_.emplace(moment, std::move(key));
}

void Tape::forget_states_after(FrameNumber moment)
{
    erase_keys(keys_.upper_bound(moment), keys_.end());
    for (auto mark = marks_.upper_bound({moment, Mark::Change}); mark != marks_.end();) {
        mark = mark->second == Mark::Change ? std::next(mark) : marks_.erase(mark);
    }
}

void Tape::cut_after(FrameNumber moment)
{
    last_ = moment;
    erase_keys(keys_.upper_bound(moment), keys_.end());
    marks_.erase(marks_.upper_bound({moment, Mark::Change}), marks_.end());
    steps_.erase(steps_.lower_bound(moment), steps_.end());
    slots_.erase(slots_.upper_bound(moment), slots_.end());
    changes_.erase(changes_.upper_bound(moment), changes_.end());
    count_outside_bytes();
}

void Tape::trim(FrameNumber present)
{
    while (outside_bytes_ > budget_ / 2 && !keys_.empty()) {
        const FrameNumber start = keys_.size() > 1 ? std::next(keys_.begin())->first : last_;
        if (start > present || start == first()) {
            break;
        }
        cut_before(start);
    }
    if (keys_.empty() && present == last_) {
        cut_before(last_);
    }
    while (keys_.size() > 2 && (keys_.size() > most_keys || bytes() > budget_)) {
        thin(present);
    }
}

void Tape::erase_keys(Keys::iterator from, Keys::iterator to)
{
    for (auto key = from; key != to; ++key) {
        key_bytes_ -= key->second.snapshot.size();
    }
    keys_.erase(from, to);
}

/// Drops the key that leaves the smallest gap for its distance. The first and the last stay.
void Tape::thin(FrameNumber present)
{
    constexpr double near_frames = 60;
    constexpr double worth_of_pin = 1000;
    auto cheapest = keys_.end();
    double least_loss = std::numeric_limits<double>::max();
    FrameNumber before = keys_.begin()->first;
    for (auto key = std::next(keys_.begin()), after = std::next(key); after != keys_.end(); key = after++) {
        const auto gap = static_cast<double>(after->first - std::exchange(before, key->first));
        const auto distance = static_cast<double>(std::max(key->first, present) - std::min(key->first, present));
        const double loss = gap / (distance + near_frames) * (key->second.is_pinned ? worth_of_pin : 1);
        if (loss < least_loss) {
            least_loss = loss;
            cheapest = key;
        }
    }
    erase_keys(cheapest, std::next(cheapest));
}

void Tape::cut_before(FrameNumber moment)
{
    erase_keys(keys_.begin(), keys_.lower_bound(moment));
    marks_.erase(marks_.begin(), marks_.lower_bound({moment, Mark::Error}));
    steps_.erase(steps_.begin(), entry_in_force(steps_, moment));
    slots_.erase(slots_.begin(), entry_in_force(slots_, moment));
    changes_.erase(changes_.begin(), changes_.lower_bound(moment));
    count_outside_bytes();
}

void Tape::count_outside_bytes()
{
    outside_bytes_ = 0;
    for (const auto& [moment, step] : steps_) {
        outside_bytes_ += bytes_on_tape(step);
    }
    for (const auto& [moment, slots] : slots_) {
        outside_bytes_ += bytes_on_tape(slots);
    }
    for (const auto& [moment, changes] : changes_) {
        outside_bytes_ += changes.size() * tape_entry_bytes;
    }
}

} // namespace creator::studio
