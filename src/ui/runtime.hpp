#pragma once

#include "ui/interaction.hpp"

#include <set>

namespace creator {
class HostBindings;
struct CheckScope;
} // namespace creator

namespace creator::ui {

/// The module in one world. The pointers are null where it is not installed.
struct Runtime {
    std::unique_ptr<Canvases> canvases;
    Interaction* interaction = nullptr;
    /// That of the C# half, or 0.
    std::uint32_t script_operation = 0;
    /// Those that have been reported.
    std::set<std::string, std::less<>> missing_methods;
};

/// Tells scripts of this frame's events.
void deliver_events(World& world, Runtime& runtime);
void bind_scripts(HostBindings& bindings);
void check_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

} // namespace creator::ui
