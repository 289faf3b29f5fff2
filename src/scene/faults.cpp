#include "scene/faults.hpp"

#include <fmt/format.h>

#include <array>

namespace creator::detail {

void report_hook_fault(World& world, ComponentRef component, Hook hook)
{
    constexpr std::array hook_names{
        "awake",      "on_added_to_scene",      "on_enable",  "start",         "fixed_update", "update", "late_update",
        "on_disable", "on_removing_from_scene", "on_destroy", "an event hook", "on_restored"};
    switch_off(world, component);
    world.report({Severity::Error,
                  {},
                  fmt::format("{} on entity '{}' threw in {}: {}", world.type_of(component)->info().name,
                              world.name(world.owner(component)), hook_names.at(static_cast<std::size_t>(hook)),
                              current_exception_text()),
                  "it is switched off"});
}

} // namespace creator::detail
