#pragma once

#include "scripting/boundary.hpp"

#include <creator/fields.hpp>

namespace creator::scripting {

/// `ScriptCall::operation` codes of the core area.
enum CoreOperation : std::uint32_t {
    resume_awaits_operation = core_operations,
    get_field_operation,
    set_field_operation,
    catch_up_operation,
    load_tables_operation,
};

/// A `Value` as it crosses. Which member counts follows from the field's type; a bool is an integer.
struct FieldValue {
    Vec4 vector{0.0F};
    EntityRef entity;
    Text text;
    std::int32_t integer = 0;

    /// It refers to the text of `value`.
    [[nodiscard]] static FieldValue of(const Value& value);
    [[nodiscard]] Value to_value(FieldType type) const;
};

void export_world(Exports& exports);
void export_entities(Exports& exports);
void export_behaviours(Exports& exports);
void export_bindings(Exports& exports);

} // namespace creator::scripting
