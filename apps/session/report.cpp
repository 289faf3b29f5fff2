#include "session/report.hpp"

#include <creator/animator.hpp>
#include <creator/scripting.hpp>
#include <creator/trees.hpp>

#include <fmt/format.h>

namespace creator::session {

std::string report_json(World& world)
{
    ScriptFrameCost cost;
    ReloadCounters reloads;
    std::uint32_t old_contexts = 0;
#ifdef CREATOR_WITH_SCRIPTING
    if (ScriptHost* host = ScriptHost::of(world)) {
        cost = host->last_frame();
        reloads = host->reloads();
        old_contexts = host->count_old_contexts();
    }
#endif
    const TreeCounters trees = Trees(world).counters();
    return fmt::format(R"({{"frames": {}, "entities": {}, "animators": {}, "hash": "{:016x}",
 "last_frame": {{"managed_entries": {}, "managed_bytes": {}}},
 "trees": {{"alive": {}, "node_types": {}, "ticks": {}, "skipped": {}}},
 "reloads": {{"generation": {}, "patched": {}, "swapped": {}, "failed": {}, "old_contexts_alive": {}}}}}
)",
                       world.time().frame, world.entity_count(), animators(world).size(), world.hash(),
                       cost.managed_entries, cost.managed_bytes, trees.alive, trees.node_types, trees.ticks,
                       trees.skipped, reloads.generation, reloads.patched, reloads.swapped, reloads.failed,
                       old_contexts);
}

} // namespace creator::session
