#include "scene/system_list.hpp"

#include <creator/world.hpp>

#include <algorithm>
#include <stdexcept>

namespace creator::detail {

System& SystemList::add(std::string name, Slot slot, int order, std::unique_ptr<System> system)
{
    if (!system) {
        throw std::invalid_argument("the system '" + name + "' is null");
    }
    if (find(name) != nullptr) {
        throw std::invalid_argument("there is already a system named '" + name + "'");
    }
    entries_.push_back(std::make_unique<Entry>(Entry{std::move(name), slot, order, std::move(system)}));
    return *entries_.back()->system;
}

System* SystemList::find(std::string_view name) const
{
    const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry->name == name; });
    return found == entries_.end() ? nullptr : (*found)->system.get();
}

void SystemList::run(World& world, Slot slot, float dt)
{
    for (; scheduled_ < entries_.size(); ++scheduled_) {
        Entry* entry = entries_[scheduled_].get();
        std::vector<Entry*>& peers = schedule_.at(static_cast<std::size_t>(entry->slot));
        peers.insert(std::ranges::upper_bound(peers, entry->order, {}, &Entry::order), entry);
    }
    for (const Entry* entry : schedule_.at(static_cast<std::size_t>(slot))) {
        const ProfileZone zone(world.profiler(), entry->name);
        entry->system->run(world, dt);
    }
}

void SystemList::end(World& world)
{
    for (std::size_t i = entries_.size(); i-- > 0;) {
        entries_[i]->system->end(world);
    }
}

void SystemList::clear()
{
    schedule_ = {};
    scheduled_ = 0;
    while (!entries_.empty()) {
        // Taken out first, so that its destructor may look for other systems.
        const std::unique_ptr<Entry> newest = std::move(entries_.back());
        entries_.pop_back();
    }
}

} // namespace creator::detail
