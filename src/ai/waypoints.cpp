#include "ai/waypoints.hpp"

#include "ai/agent.hpp"

#include <creator/hasher.hpp>

#include <algorithm>

namespace creator::ai {
namespace {

constexpr std::uint32_t most_waypoints = 16'384;
constexpr std::size_t most_waypoint_words = std::size_t{1} << 21;
/// The table starts with an unknown link for each result, and then an exit for each.
constexpr std::uint32_t link_count = std::tuple_size_v<decltype(Waypoint::links)>;
/// A crowd with more states than the table holds would otherwise fill it anew in every frame.
constexpr std::uint32_t frames_with_full_waypoints = 256;

std::int32_t bytes_between(const Waypoint& from, const Waypoint& to)
{
    return static_cast<std::int32_t>((&to - &from) * static_cast<std::ptrdiff_t>(sizeof(Waypoint)));
}

} // namespace

Waypoints::Waypoints() : points_(most_waypoints), entries_(most_waypoints), words_(most_waypoint_words)
{
    clear();
}

void Waypoints::clear()
{
    size_ = 2 * link_count;
    points_.grow_to(size_);
    for (std::uint32_t i = 0; i < size_; ++i) {
        points_[i] = {.follow = stop,
                      .kind = i < link_count ? Waypoint::Unknown : Waypoint::Exit,
                      .status = static_cast<std::uint8_t>(i % link_count)};
    }
    buckets_ = {};
    words_used_ = most_nodes;
    frames_full_ = 0;
}

const Waypoint* Waypoints::find(const Plan& plan, const NodeWord* words, const Waypoint& wanted)
{
    const std::size_t count = plan.program->nodes.size();
    Hasher hasher;
    hasher.add_bytes(words, count * sizeof(NodeWord));
    // Rests are looked up far more often than leaves, so they have buckets of their own.
    const std::uint64_t place = ((hasher.value() + plan.serial) * 2) + (wanted.kind == Waypoint::Rest ? 1 : 0);
    std::uint16_t& bucket = buckets_[place % buckets_.size()];
    const NodeWord* known = nullptr;
    for (std::uint32_t number = bucket; number != 0; number = entries_[number].next) {
        const Waypoint& point = points_[number];
        if (known == nullptr && entries_[number].plan_serial == plan.serial &&
            std::equal(words, words + count, point.words)) {
            known = point.words;
        }
        if (point.words == known && point.node == wanted.node && point.status == wanted.status &&
            point.follow == wanted.follow) {
            return &point;
        }
    }
    if (is_full()) {
        return nullptr;
    }
    points_.grow_to(size_ + 1);
    entries_.grow_to(size_ + 1);
    if (known == nullptr) {
        words_.grow_to(words_used_ + count);
        known = std::copy_n(words, count, &words_[words_used_]) - count;
        words_used_ += count;
    }
    Waypoint& point = points_[size_] = wanted;
    point.program = &*plan.program;
    point.words = known;
    for (std::uint32_t result = 0; result < link_count; ++result) {
        point.links[result] = bytes_between(point, points_[result]);
    }
    entries_[size_] = {plan.serial, bucket};
    bucket = static_cast<std::uint16_t>(size_++);
    return &point;
}

const Waypoint* Waypoints::find_rest(const Plan& plan, const NodeWord* words, std::uint8_t status)
{
    return find(
        plan, words,
        {.follow = stop, .object = plan.program->has_objects ? 1U : 0U, .kind = Waypoint::Rest, .status = status});
}

void Waypoints::link(const Waypoint& from, NodeStatus result, const Waypoint* to)
{
    const auto index = static_cast<std::uint32_t>(result);
    points_[number_of(from)].links[index] = bytes_between(from, to != nullptr ? *to : points_[link_count + index]);
}

bool Waypoints::is_full() const
{
    return size_ == most_waypoints || words_used_ + most_nodes > most_waypoint_words;
}

bool Waypoints::make_room()
{
    if (!is_full() || ++frames_full_ < frames_with_full_waypoints) {
        return false;
    }
    clear();
    return true;
}

NodeWord* Waypoints::copy_words(const Waypoint& point)
{
    std::copy_n(point.words, point.program->nodes.size(), words_.data());
    return words_.data();
}

std::size_t Waypoints::bytes() const
{
    return (size_ * (sizeof(Waypoint) + sizeof(Entry))) + ((words_used_ - most_nodes) * sizeof(NodeWord));
}

} // namespace creator::ai
