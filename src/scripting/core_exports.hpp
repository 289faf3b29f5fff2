#pragma once

// What CreatorEngine.dll itself declares.

#include <creator/bindings.hpp>
#include <creator/script_bridge.hpp>

namespace creator::scripting {

class Context;

/// As in managed/CreatorEngine/Hosting/Records.cs.
enum CoreOperation : std::uint32_t {
    resume_awaits_operation = detail::first_system_operation,
    get_field_operation,
    set_field_operation,
    catch_up_operation,
    load_tables_operation,
    snapshot_operation,
    // These are asked with `Context::ask`.
    complete_data_operation,
    reload_data_operation,
    list_tests_operation,
    start_test_operation,
    poll_test_operation,
    find_debugger_operation,
    tell_slot_outcome_operation,
    // The reloader serves this one.
    reload_operation,
};

void bind_world(HostBindings& bindings);
void bind_entities(HostBindings& bindings);
void bind_behaviours(HostBindings& bindings);
void bind_host_calls(HostBindings& bindings);
void bind_reload(HostBindings& bindings);
void bind_data(HostBindings& bindings);
void bind_snapshots(HostBindings& bindings);

/// Valid until the thread's next answer.
NativeText packed_answer(const Value& value);

/// Has C#'s data assets reloaded when their files change.
void follow_data_assets(Context& context);

/// Looks among those of a world's modules and host or, without a context, among the core's. Null if there is none.
const detail::BoundFunction* find_binding(const Context* context, NativeText name, NativeText* signature,
                                          void** address);

} // namespace creator::scripting
