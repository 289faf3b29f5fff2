#include "session/state_listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace creator::session {

class StateListing::Lister final : public StateVisitor {
public:
    Lister(const World& world, std::vector<Entry>& entries) : world_(&world), entries_(&entries) {}

    [[nodiscard]] bool wants_unhashed() const override { return false; }

    // The visit enters each entity, parents first, and then its components. Systems and resources come last.
    void enter(std::string_view owner) override
    {
        const auto is_left_out = [&](ComponentRef each) {
            return world_->type_of(each) == nullptr || !world_->type_of(each)->info().is_hashed;
        };
        while (component_ && is_left_out(component_)) {
            component_ = world_->next_component(component_);
        }
        if (component_) {
            owner_ = fmt::format("{}, {}", name_of(entity_), owner);
            component_ = world_->next_component(component_);
        } else if (entities_left_ != 0) {
            --entities_left_;
            entity_ = entity_ ? world_->next_in_subtree(entity_, {}) : world_->first_child({});
            component_ = world_->first_component(entity_);
            owner_ = name_of(entity_);
        } else {
            owner_ = owner;
        }
    }

    void bytes(std::string_view name, std::span<std::byte> memory) override
    {
        if (Transform local; name == "transform" && memory.size() == sizeof local) {
            std::memcpy(static_cast<void*>(&local), memory.data(), sizeof local);
            add_vector("position", local.position);
            add_vector("rotation", local.rotation);
            add_vector("scale", local.scale);
        } else {
            add(name, {reinterpret_cast<const char*>(memory.data()), memory.size()}, {});
        }
    }

    void text(std::string_view name, std::string& text) override { add(name, text, fmt::format("'{}'", text)); }

    void field(const FieldInfo& field, Value& value) override
    {
        StateVisitor::field(field, value);
        std::visit(
            [&]<class T>(const T& held) {
                if constexpr (std::is_arithmetic_v<T>) {
                    entries_->back().shown = fmt::format("{}", held);
                }
            },
            value);
    }

private:
    [[nodiscard]] std::string name_of(EntityRef entity) const
    {
        return fmt::format("'{}' (entity {})", world_->name(entity), entity.index);
    }

    void add(std::string_view name, std::string bytes, std::string shown)
    {
        entries_->push_back({fmt::format("{}, '{}'", owner_, name), std::move(bytes), std::move(shown)});
    }

    template <class Vector>
    void add_vector(std::string_view name, const Vector& vector)
    {
        add(name, {reinterpret_cast<const char*>(&vector), sizeof vector},
            fmt::format("({}, {}, {})", vector.x, vector.y, vector.z));
    }

    const World* world_;
    std::vector<Entry>* entries_;
    std::string owner_ = "the world";
    std::size_t entities_left_ = world_->entity_count();
    EntityRef entity_;
    /// The next of that entity's.
    ComponentRef component_;
};

StateListing::StateListing(const World& world)
{
    Lister lister(world, entries_);
    world.visit_state(lister);
    // One draw more or less changes the random state, but what it was drawn for says more.
    std::ranges::stable_partition(entries_, [](const Entry& entry) { return !entry.place.starts_with("the world, "); });
}

std::string StateListing::first_difference_from(const StateListing& expected) const
{
    const auto [own, other] = std::ranges::mismatch(entries_, expected.entries_, [](const Entry& a, const Entry& b) {
        return a.place == b.place && a.bytes == b.bytes;
    });
    if (own == entries_.end() || other == expected.entries_.end()) {
        return {};
    }
    if (own->place != other->place) {
        return fmt::format("it has {} in place of {}", own->place, other->place);
    }
    return own->shown == other->shown ? own->place + " differs"
                                      : fmt::format("{} is {} in place of {}", own->place, own->shown, other->shown);
}

} // namespace creator::session
