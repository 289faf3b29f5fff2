#include "ai/board_layout.hpp"

#include <creator/hasher.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace creator::ai {
namespace {

/// Every agent pays for every slot, so keys made up in play beyond these are kept by the agents that have them.
constexpr std::size_t invented_slots = 128;
/// A sparse table makes the first probe hit.
constexpr std::size_t entries_per_name = 4;

} // namespace

std::uint32_t BoardLayout::add_scope(std::uint32_t parent, std::string_view name, bool autoremap)
{
    const auto index = static_cast<std::uint32_t>(scopes_.size());
    Hasher path;
    path.add(parent == none ? 0 : scopes_[parent].path_hash);
    path.add_text(name);
    const std::uint32_t use = ++uses_of_path_[path.value()];
    path.add(use);
    scope_of_path_.emplace(path.value(), index);
    scopes_.push_back({parent, autoremap, name, use, path.value(), {}, {}});
    tables_.push_back({.scope = index});
    index_scope(index);
    return index;
}

std::string BoardLayout::path(std::uint32_t scope) const
{
    std::string text;
    for (; scope != 0; scope = scopes_[scope].parent) {
        const Scope& part = scopes_[scope];
        text.insert(0, std::string(part.name) + (part.use == 1 ? "" : "#" + std::to_string(part.use)) + "/");
    }
    return text;
}

std::uint32_t BoardLayout::matching_scope(const BoardLayout& other, std::uint32_t scope) const
{
    return scope_with_path(other.path_hash(scope));
}

std::uint32_t BoardLayout::scope_with_path(std::uint64_t hash) const
{
    const auto found = scope_of_path_.find(hash);
    return found == scope_of_path_.end() ? none : found->second;
}

void BoardLayout::alias(std::uint32_t scope, std::string_view name, std::uint32_t slot)
{
    Scope& owner = scopes_[scope];
    if (frozen_) {
        late_names_.emplace_back(scope, static_cast<std::uint32_t>(owner.names.size()));
    }
    owner.names.emplace_back(name, slot);
    if (owner.names.size() * entries_per_name > owner.entries.size()) {
        index_scope(scope);
    } else {
        index_name(owner, name, slot);
    }
}

std::uint32_t BoardLayout::add_slot(std::uint32_t scope, std::string_view name, ValueType type)
{
    if (slots_.size() >= slot_limit_) {
        return none;
    }
    Slot& slot = slots_.emplace_back(Slot{std::string(name), scope, type});
    if (frozen_) {
        place(slot);
    }
    alias(scope, name, slot_count() - 1);
    return slot_count() - 1;
}

Key BoardLayout::find(std::uint32_t scope, std::string_view name)
{
    Key key{tables_[scope].find(hash_name(name)).slot, scope, name};
    if (key.slot != none) {
        return key_of(key.slot);
    }
    if (name.starts_with('@')) {
        key.scope = 0;
        key.name.remove_prefix(1);
    }
    const std::uint64_t hash = hash_name(key.name);
    key.slot = tables_[key.scope].find(hash).slot;
    while (key.slot == none && scopes_[key.scope].autoremap && !key.name.starts_with('_')) {
        key.scope = scopes_[key.scope].parent;
        key.slot = tables_[key.scope].find(hash).slot;
    }
    if (key.slot == none) {
        return key;
    }
    alias(scope, name, key.slot);
    return key_of(key.slot);
}

Key BoardLayout::find_or_add(std::uint32_t scope, std::string_view name, ValueType type)
{
    Key key = find(scope, name);
    if (key.slot == none && add_slot(key.scope, key.name, type) != none) {
        key = find(scope, name);
    }
    return key;
}

void BoardLayout::freeze(Plan* plan)
{
    frozen_ = true;
    slot_limit_ = slots_.size() + invented_slots;
    for (Slot& slot : slots_) {
        if (!slot.is_watched) {
            place(slot);
        }
    }
    for (Slot& slot : slots_) {
        if (slot.is_watched) {
            direct_words_ = std::min(direct_words_, static_cast<std::uint16_t>(words_.size()));
            place(slot);
        }
    }
    for (std::uint32_t scope = 0; scope < scopes_.size(); ++scope) {
        tables_[scope].plan = plan;
        index_scope(scope);
    }
}

void BoardLayout::forget_late_names()
{
    if (late_names_.empty()) {
        return;
    }
    for (const auto& [scope, place] : std::exchange(late_names_, {})) {
        scopes_[scope].names.pop_back();
    }
    if (const std::size_t authored = slot_limit_ - invented_slots; slots_.size() > authored) {
        words_.resize(slots_[authored].offset);
        slots_.resize(authored);
    }
    for (std::uint32_t scope = 0; scope < scopes_.size(); ++scope) {
        index_scope(scope);
    }
}

void BoardLayout::set_script_ports(const PortRange* ports)
{
    for (detail::KeyTable& table : tables_) {
        table.script_ports = ports;
    }
}

void BoardLayout::place(Slot& slot)
{
    slot.offset = static_cast<std::uint32_t>(words_.size());
    slot.capacity = payload_words(slot.type);
    words_.push_back(slot.initial.tag);
    words_.insert(words_.end(), slot.initial.payload.begin(), slot.initial.payload.begin() + slot.capacity);
}

void BoardLayout::index_name(Scope& scope, std::string_view name, std::uint32_t slot) const
{
    const std::uint64_t hash = hash_name(name);
    const std::size_t mask = scope.entries.size() - 1;
    std::size_t at = hash & mask;
    while (scope.entries[at].slot != none && scope.entries[at].hash != hash) {
        at = (at + 1) & mask;
    }
    scope.entries[at] = {hash, slots_[slot].offset, slot};
}

void BoardLayout::index_scope(std::uint32_t scope)
{
    Scope& owner = scopes_[scope];
    owner.entries.assign(std::bit_ceil((2 * entries_per_name * owner.names.size()) + 1), {});
    for (const auto& [name, slot] : owner.names) {
        index_name(owner, name, slot);
    }
    tables_[scope].entries = owner.entries.data();
    tables_[scope].mask = static_cast<std::uint32_t>(owner.entries.size() - 1);
}

} // namespace creator::ai
