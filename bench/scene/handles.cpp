// Check a handle and read a component, 100,000 times in random order.

#include "harness/harness.hpp"
#include "scene/churn.hpp"

#include <creator/behaviour.hpp>

#ifdef CREATOR_HAS_ENTT
#include <entt/entity/registry.hpp>
#endif

#include <algorithm>

namespace creator::bench {
namespace {

constexpr std::uint32_t handle_count = 100'000;

struct Health {
    std::uint32_t points = 0;
    float armour = 0;
    float regeneration = 0;
};

class SlotMap {
public:
    struct Key {
        std::uint32_t index;
        std::uint32_t generation;
    };

    Key insert(Health value)
    {
        slots_.push_back({static_cast<std::uint32_t>(values_.size()), 1});
        values_.push_back(value);
        return {static_cast<std::uint32_t>(slots_.size() - 1), 1};
    }

    [[nodiscard]] const Health* find(Key key) const
    {
        const bool valid = key.index < slots_.size() && slots_[key.index].generation == key.generation;
        return valid ? &values_[slots_[key.index].index] : nullptr;
    }

private:
    std::vector<Key> slots_;
    std::vector<Health> values_;
};

template <class Key, class Find>
Contender summing(const char* name, std::vector<Key> keys, std::uint64_t& total, Find find)
{
    Random random(1);
    shuffle(keys, random);
    return {name, [keys = std::move(keys), &total, find] {
                std::uint64_t sum = 0;
                for (const Key key : keys) {
                    if (const Health* health = find(key)) {
                        sum += health->points;
                    }
                }
                total = sum;
            }};
}

Figures measure_handles(bool churned)
{
    World world;
    register_component<Health>(world, "Health");
    const auto spawn = [&](std::size_t place) {
        const EntityRef entity = world.create();
        world.add<Health>(entity)->points = static_cast<std::uint32_t>(place);
        return entity;
    };
    std::vector<EntityRef> entities;
    SlotMap map;
    std::vector<SlotMap::Key> keys;
    for (std::uint32_t i = 0; i < handle_count; ++i) {
        entities.push_back(spawn(i));
        keys.push_back(map.insert({i}));
    }
    if (churned) {
        churn(world, entities, 0, spawn);
    }
    std::vector<EntityHandle> handles(handle_count);
    std::ranges::transform(entities, handles.begin(), [&](EntityRef entity) { return world.handle(entity); });

    std::uint64_t ours = 0;
    std::uint64_t baseline = 0;
    std::vector<Contender> contenders{
        summing("ours", handles, ours, [&world](EntityHandle handle) { return world.get<Health>(handle); }),
        summing("baseline", keys, baseline, [&map](SlotMap::Key key) { return map.find(key); })};
#ifdef CREATOR_HAS_ENTT
    entt::registry registry;
    std::vector<entt::entity> peers;
    for (std::uint32_t i = 0; i < handle_count; ++i) {
        registry.emplace<Health>(peers.emplace_back(registry.create()), i);
    }
    std::uint64_t peer = 0;
    contenders.push_back(summing("entt", peers, peer, [&registry, &storage = registry.storage<Health>()](auto entity) {
        return registry.valid(entity) && storage.contains(entity) ? &storage.get(entity) : nullptr;
    }));
#endif
    Figures figures = race(contenders, 300, handle_count);
    require_same(static_cast<double>(ours), static_cast<double>(baseline));
#ifdef CREATOR_HAS_ENTT
    require_same(static_cast<double>(peer), static_cast<double>(baseline));
#endif
    return figures;
}

const Workload handles("handles", 2, [] { return measure_handles(false); });
const Workload handles_churned("handles_churned", 2, [] { return measure_handles(true); });

} // namespace
} // namespace creator::bench
