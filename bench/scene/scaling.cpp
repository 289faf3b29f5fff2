// Operations whose cost per entity must not grow with the world: each at 100,000 entities ("ours") against the same
// at 10,000 ("baseline").

#include "harness/harness.hpp"

#include <creator/behaviour.hpp>

#include <fmt/format.h>

#include <memory>

namespace creator::bench {
namespace {

struct Counter : Behaviour {
    int calls = 0;

    void awake() override { ++calls; }
    void on_destroy() override { ++calls; }
};

/// A world of one size, and what one operation needs.
struct Stage {
    explicit Stage(std::size_t entities) : count(entities) { register_script<Counter>(world, "Counter"); }

    std::size_t count;
    World world;
    std::shared_ptr<const Prefab> prefab;
    std::vector<std::string> names;
};

/// `parent_of` gives each entity's parent, or -1.
std::shared_ptr<const Prefab> scripted_entities(std::size_t count, std::int32_t (*parent_of)(std::int32_t))
{
    auto prefab = std::make_shared<Prefab>();
    for (std::int32_t i = 0; std::cmp_less(i, count); ++i) {
        prefab->entities.push_back({.name = fmt::format("Agent {}", i),
                                    .parent = parent_of(i),
                                    .components = {{"Counter", TypeKind::Script}}});
    }
    return prefab;
}

std::int32_t no_parent(std::int32_t /*entity*/)
{
    return -1;
}

/// `prepare` is not timed. `run` gives a count, which must be the stage's.
Figures compare_sizes(void (*prepare)(Stage&), std::size_t (*run)(Stage&))
{
    const auto enter = [&](const char* name, Stage& stage) -> Contender {
        return {name, [&] { require_same(static_cast<double>(run(stage)), static_cast<double>(stage.count)); },
                [&] { prepare(stage); }};
    };
    Stage large(100'000);
    Stage small(10'000);
    Figures figures = race({enter("ours", large), enter("baseline", small)}, 40, 1);
    figures[0].second /= static_cast<double>(large.count);
    figures[1].second /= static_cast<double>(small.count);
    return figures;
}

void prepare_one_prefab(Stage& stage)
{
    stage.world.open_scene(nullptr);
    stage.prefab = scripted_entities(1, no_parent);
}

std::size_t spawn_many(Stage& stage)
{
    for (std::size_t i = 0; i < stage.count; ++i) {
        stage.world.instantiate(stage.prefab);
    }
    stage.world.step(0);
    return stage.world.entity_count();
}

template <std::int32_t (*ParentOf)(std::int32_t)>
void prepare_open_scene(Stage& stage)
{
    if (!stage.prefab) {
        stage.prefab = scripted_entities(stage.count, ParentOf);
        for (const EntityTemplate& entity : stage.prefab->entities) {
            stage.names.push_back(entity.name);
        }
    }
    stage.world.open_scene(stage.prefab);
    stage.world.step(0);
}

std::size_t find_each(Stage& stage)
{
    std::size_t found = 0;
    for (const std::string& name : stage.names) {
        found += stage.world.find(name) ? 1 : 0;
    }
    return found;
}

std::size_t destroy_root(Stage& stage)
{
    stage.world.destroy(stage.world.first_child({}));
    stage.world.step(0);
    return stage.count - stage.world.entity_count();
}

std::size_t switch_to_same_scene(Stage& stage)
{
    stage.world.request_scene(stage.prefab);
    stage.world.step(0);
    return stage.world.entity_count();
}

std::int32_t first_as_parent(std::int32_t entity)
{
    return entity == 0 ? -1 : 0;
}

std::int32_t previous_as_parent(std::int32_t entity)
{
    return entity - 1;
}

const Workload scale_spawn("scale_spawn", 1.5, [] { return compare_sizes(prepare_one_prefab, spawn_many); });
const Workload scale_find("scale_find", 1.5, [] { return compare_sizes(prepare_open_scene<no_parent>, find_each); });
const Workload scale_wide("scale_destroy_wide", 1.5,
                          [] { return compare_sizes(prepare_open_scene<first_as_parent>, destroy_root); });
const Workload scale_deep("scale_destroy_deep", 1.5,
                          [] { return compare_sizes(prepare_open_scene<previous_as_parent>, destroy_root); });
const Workload scale_switch("scale_switch", 1.5,
                            [] { return compare_sizes(prepare_open_scene<no_parent>, switch_to_same_scene); });

} // namespace
} // namespace creator::bench
