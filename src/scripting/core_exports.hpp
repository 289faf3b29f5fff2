#pragma once

#include "scripting/boundary.hpp"

namespace creator::scripting {

/// `ScriptCall::operation` codes of the core area.
enum CoreOperation : std::uint32_t {
    resume_awaits_operation = core_operations,
    get_field_operation,
    set_field_operation,
    catch_up_operation,
    load_tables_operation,
};

void export_world(Exports& exports);
void export_entities(Exports& exports);
void export_behaviours(Exports& exports);
void export_bindings(Exports& exports);

} // namespace creator::scripting
