#pragma once

#include <creator/world.hpp>

namespace creator::detail {

/// Reports the exception being handled, and switches the component off.
void report_hook_fault(World& world, ComponentRef component, Hook hook);

/// Runs a C++ hook. Nothing may escape, as managed frames can be on the stack.
template <class Call>
void guard_hook(World& world, ComponentRef component, Hook hook, const Call& call)
{
    try {
        call();
    } catch (...) {
        report_hook_fault(world, component, hook);
    }
}

} // namespace creator::detail
