#pragma once

#include <creator/world.hpp>

#include <vector>

namespace creator::bench {

template <class T>
void shuffle(std::vector<T>& items, Random& random)
{
    for (std::size_t i = items.size(); i > 1; --i) {
        std::swap(items[i - 1], items[random.below(static_cast<std::uint32_t>(i))]);
    }
}

/// Ten rounds in which a random third of `entities` is destroyed, and each replaced by `respawn(its place)`.
template <class Respawn>
void churn(World& world, std::vector<EntityRef>& entities, std::size_t first, const Respawn& respawn)
{
    Random random(99);
    for (int round = 0; round < 10; ++round) {
        std::vector<std::size_t> places;
        for (std::size_t place = first; place < entities.size(); ++place) {
            if (random.below(3) == 0) {
                places.push_back(place);
                world.destroy(entities[place]);
            }
        }
        world.step(0);
        shuffle(places, random);
        for (const std::size_t place : places) {
            entities[place] = respawn(place);
        }
    }
}

} // namespace creator::bench
