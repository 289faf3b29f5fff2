#include "ai/lockstep_groups.hpp"

#include "ai/agent.hpp"

#include <creator/hasher.hpp>

#include <algorithm>

namespace creator::ai {
namespace {

/// A crowd with more states than the table holds would otherwise fill it anew in every frame.
constexpr std::uint32_t frames_to_stay_full = 64;

} // namespace

LockstepGroups::LockstepGroups()
    : groups_(most), words_(most * most_nodes), part_words_(LockstepGroup::capacity * most_nodes)
{
}

std::uint8_t LockstepGroups::find(const Plan& plan, const NodeWord* words)
{
    const std::size_t count = plan.program->nodes.size();
    if (count > most_nodes) {
        return 0;
    }
    Hasher hasher;
    hasher.add_bytes(words, count * sizeof(NodeWord));
    const std::uint64_t hash = hasher.value();
    for (std::uint32_t i = 0; i < size_; ++i) {
        if (hashes_[i] == hash && groups_[i].plan_serial == plan.serial &&
            std::equal(words, words + count, groups_[i].words)) {
            return static_cast<std::uint8_t>(i + 1);
        }
    }
    if (size_ == most) {
        return 0;
    }
    groups_.grow_to(size_ + 1);
    words_.grow_to(words_used_ + count);
    std::copy_n(words, count, &words_[words_used_]);
    groups_[size_] = {&plan, plan.serial, 0, &words_[words_used_], {}};
    hashes_[size_] = hash;
    words_used_ += count;
    return static_cast<std::uint8_t>(++size_);
}

bool LockstepGroups::make_room()
{
    if (size_ < most || ++frames_full_ < frames_to_stay_full) {
        return false;
    }
    clear();
    return true;
}

void LockstepGroups::add_unused()
{
    groups_.grow_to(size_ + 1);
    groups_[size_++] = {};
}

NodeWord* LockstepGroups::part_words(std::size_t part, std::size_t node_count)
{
    part_words_.grow_to((part + 1) * node_count);
    return &part_words_[part * node_count];
}

std::size_t LockstepGroups::bytes() const
{
    return (size_ * sizeof(LockstepGroup)) + (words_used_ * sizeof(NodeWord));
}

} // namespace creator::ai
