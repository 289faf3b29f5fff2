#include "ai/files/project_source.hpp"
#include "ai/script_bindings.hpp"

#include <creator/tree_files.hpp>
#include <creator/trees.hpp>

namespace creator {

Module ai_module()
{
    return {.name = "ai",
            .asset_kinds = {tree_kind, blackboard_kind},
            .install = [](World& world) { static_cast<void>(Trees(world)); },
            .attach = ai::attach_trees,
            .counters =
                [](World& world) {
                    const TreeCounters trees = Trees(world).counters();
                    return std::vector<Counter>{{"trees/alive", trees.alive},
                                                {"trees/node_types", trees.node_types},
                                                {"trees/ticks", trees.ticks},
                                                {"trees/skipped", trees.skipped}};
                },
            .assembly = CREATOR_MODULE_ASSEMBLY,
            .bind = ai::bind_scripts};
}

} // namespace creator
