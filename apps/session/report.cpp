#include "session/report.hpp"

#include <creator/module.hpp>
#include <creator/scripting.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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
    using Json = nlohmann::ordered_json;
    Json report{{"frames", world.time().frame},
                {"entities", world.entity_count()},
                {"hash", fmt::format("{:016x}", world.hash())},
                {"last_frame", {{"managed_entries", cost.managed_entries}, {"managed_bytes", cost.managed_bytes}}},
                {"reloads",
                 {{"generation", reloads.generation},
                  {"patched", reloads.patched},
                  {"swapped", reloads.swapped},
                  {"failed", reloads.failed},
                  {"old_contexts_alive", old_contexts}}}};
    for (const Module& module : installed_modules(world)) {
        for (const Counter& counter : module.counters != nullptr ? module.counters(world) : std::vector<Counter>()) {
            report[Json::json_pointer(fmt::format("/{}", counter.name))] = counter.value;
        }
    }
    return report.dump(1) + '\n';
}

} // namespace creator::session
