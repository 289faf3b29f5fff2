// The visit of a World's state, and the hash that it gives.

#include "scene/world_state.hpp"

#include <creator/hasher.hpp>

namespace creator {
namespace {

class HashVisitor final : public StateVisitor {
public:
    [[nodiscard]] bool wants_unhashed() const override { return false; }
    void bytes(std::string_view /*name*/, std::span<std::byte> memory) override
    {
        hasher.add_bytes(memory.data(), memory.size());
    }
    void text(std::string_view /*name*/, std::string& text) override { hasher.add_text(text); }

    Hasher hasher;
};

void visit_entity(detail::WorldState& state, std::uint32_t slot, StateVisitor& visitor)
{
    const World& world = state.world;
    const EntityRef entity = state.entities.ref(slot);
    visitor.enter(world.name(entity));
    visitor.derived("depth", state.entities.hierarchy.links(slot).depth);
    visitor.derived("enabled", state.entities[slot].enabled);
    visitor.derived("transform", state.entities.transforms.local(slot));
    visitor.derived("name", world.name(entity));
    visitor.derived("tag", world.tag(entity));
    visitor.derived("layer", world.layer(entity));
    state.components.for_each_of(slot, [&](std::uint32_t component) {
        if (const detail::ComponentRecord& record = state.components[component];
            record.type != nullptr && (record.type->info().is_hashed || visitor.wants_unhashed())) {
            visitor.enter(record.type->info().name);
            visitor.derived("enabled", static_cast<bool>(record.enabled));
            record.type->visit_state(record.instance, visitor);
        }
    });
}

void visit_world(detail::WorldState& state, StateVisitor& visitor)
{
    visitor.value("frame", state.time.frame);
    visitor.value("elapsed", state.time.elapsed);
    visitor.value("fixed backlog", state.fixed_backlog);
    visitor.derived("time scale", double{state.time.scale});
    visitor.value("random", state.random);
    const detail::Hierarchy& hierarchy = state.entities.hierarchy;
    for (std::uint32_t slot = hierarchy.next(0, 0); slot != 0; slot = hierarchy.next(slot, 0)) {
        visit_entity(state, slot, visitor);
    }
    state.systems.for_each([&](std::string_view name, System& system) {
        visitor.enter(name);
        system.visit_state(visitor);
    });
    for (const auto& [name, visit] : state.resource_visits) {
        visitor.enter(name);
        visit(visitor);
    }
}

} // namespace

void StateVisitor::field(const FieldInfo& field, Value& value)
{
    std::visit(
        [&]<class T>(T& held) {
            if constexpr (std::is_same_v<T, Parts>) {
                derived(field.name, std::uint64_t{held.items.size()});
                for (Value& part : held.items) {
                    StateVisitor::field(field, part);
                }
            } else if constexpr (std::is_same_v<T, std::string>) {
                text(field.name, held);
            } else if constexpr (!std::is_same_v<T, std::monostate>) {
                this->value(field.name, held);
            }
        },
        value);
}

std::optional<std::span<const std::byte>> StateVisitor::block(std::string_view name, std::span<const std::byte> memory)
{
    bytes(name, {const_cast<std::byte*>(memory.data()), memory.size()});
    return std::nullopt;
}

std::optional<std::span<const std::byte>> StateVisitor::opaque(std::string_view name, std::string_view stamp,
                                                               std::span<const std::byte> memory)
{
    std::optional<std::span<const std::byte>> saved;
    if (is_snapshot()) {
        group(name, [&] {
            std::string saved_stamp(restores() ? "" : stamp);
            text("stamp", saved_stamp);
            saved = block("bytes", memory);
            saved = saved_stamp == stamp ? saved : std::nullopt;
        });
    }
    return saved;
}

bool World::is_restoring() const
{
    return state_->restoring;
}

void World::visit_state(StateVisitor& visitor) const
{
    visit_world(*state_, visitor);
}

std::uint64_t World::hash() const
{
    HashVisitor visitor;
    visit_state(visitor);
    return visitor.hasher.value();
}

void World::add_resource_visit(std::string_view name, std::function<void(StateVisitor&)> visit)
{
    state_->resource_visits.emplace(name, std::move(visit));
}

} // namespace creator
