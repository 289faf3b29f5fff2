#include "scene/world_state.hpp"

#include <bit>

namespace creator {
namespace {

constexpr std::uint32_t word_bits = 64;

void mark_slot(std::vector<std::uint64_t>& bits, std::uint32_t slot)
{
    if (slot / word_bits >= bits.size()) {
        bits.resize((slot / word_bits) + 1);
    }
    bits[slot / word_bits] |= std::uint64_t{1} << (slot % word_bits);
}

/// Moves what the transform table has noted to every reader.
void hand_out_changes(detail::WorldState& state)
{
    detail::update_transforms(state);
    state.entities.transforms.take_changed(state.scratch_slots);
    std::erase_if(state.transform_readers, [](const auto& reader) { return reader.expired(); });
    for (const auto& reader : state.transform_readers) {
        const auto unread = reader.lock();
        for (const std::uint32_t slot : state.scratch_slots) {
            mark_slot(*unread, slot);
        }
    }
}

} // namespace

TransformCursor::TransformCursor(World& world) : world_(&world), unread_(std::make_shared<std::vector<std::uint64_t>>())
{
    detail::WorldState& state = detail::WorldState::of(world);
    state.transform_readers.emplace_back(unread_);
    const detail::Hierarchy& hierarchy = state.entities.hierarchy;
    for (std::uint32_t slot = hierarchy.next(0, 0); slot != 0; slot = hierarchy.next(slot, 0)) {
        mark_slot(*unread_, slot);
    }
}

std::span<const EntityRef> TransformCursor::take_changed()
{
    detail::WorldState& state = detail::WorldState::of(*world_);
    if (state.entities.transforms.has_changes()) {
        hand_out_changes(state);
    }
    taken_.clear();
    for (std::uint32_t word = 0; word < unread_->size(); ++word) {
        for (std::uint64_t bits = (*unread_)[word]; bits != 0; bits &= bits - 1) {
            if (const EntityRef entity = state.entities.ref((word * word_bits) + std::countr_zero(bits))) {
                taken_.push_back(entity);
            }
        }
    }
    unread_->clear();
    return taken_;
}

void TransformCursor::visit_state(StateVisitor& visitor)
{
    if (!visitor.is_snapshot()) {
        return;
    }
    detail::WorldState& state = detail::WorldState::of(*world_);
    if (state.entities.transforms.has_changes()) {
        hand_out_changes(state);
    }
    visitor.list("changed transforms", *unread_);
    // Slots past the end were in use before a restore.
    const std::uint32_t end = state.entities.allocator.end();
    unread_->resize((end / word_bits) + 1);
    unread_->back() &= (std::uint64_t{1} << (end % word_bits)) - 1;
}

std::span<const EntityRef> World::take_changed_transforms()
{
    return (state_->host_cursor ? *state_->host_cursor : state_->host_cursor.emplace(*this)).take_changed();
}

} // namespace creator
