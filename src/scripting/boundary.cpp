#include "scripting/boundary.hpp"

#include "scripting/areas.hpp"
#include "scripting/code_source.hpp"
#include "scripting/core_exports.hpp"

namespace creator::scripting {

void* Exports::find_function(std::string_view name) const
{
    const auto found = functions_.find(name);
    return found != functions_.end() ? found->second : nullptr;
}

const std::vector<std::size_t>* Exports::find_record(std::string_view name) const
{
    const auto found = records_.find(name);
    return found != records_.end() ? &found->second : nullptr;
}

const Exports& exports()
{
    // Never destroyed: script threads may still look things up while the process exits.
    static const Exports* const all = [] {
        auto* made = new Exports;
        for (const auto add : {export_world, export_entities, export_behaviours, export_bindings, export_trees,
                               export_animation, export_presentation, export_reload}) {
            add(*made);
        }
        return made;
    }();
    return *all;
}

} // namespace creator::scripting
