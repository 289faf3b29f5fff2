// A host's functions, and the described fields of its components.

#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"
#include "scripting/packed_values.hpp"

#include <creator/bindings.hpp>

#include <exception>

#include <fmt/format.h>

namespace creator::scripting {

namespace {

const detail::BoundFunction* find_host_function(const Context* context, Text name, Text* signature)
{
    if (!context->options().bindings) {
        return nullptr;
    }
    const auto& functions = context->options().bindings->functions();
    const auto found = functions.find(name.view());
    if (found == functions.end()) {
        return nullptr;
    }
    *signature = Text::of(found->second.signature);
    return &found->second;
}

/// `text` receives a string result, or on false what the function threw.
bool call_host_function(Context* context, const detail::BoundFunction* function, const detail::HostArgument* arguments,
                        Text* text)
{
    thread_local std::string returned;
    bool finished = false;
    try {
        function->call(context->world(), arguments, returned);
        finished = true;
    } catch (const std::exception& problem) {
        returned = problem.what();
    } catch (...) {
        returned = "an exception that is no std::exception";
    }
    *text = Text::of(returned);
    return finished;
}

/// What a C# property must be to stand for a field: numbers of up to 32 bits count as one kind.
FieldType property_type_of(const DataType& type)
{
    return type.kind == FieldType::Long && type.greatest <= UINT32_MAX ? FieldType::Int
           : type.kind == FieldType::Asset                             ? FieldType::String
           : type.kind == FieldType::Component                         ? FieldType::Entity
                                                                       : type.kind;
}

bool describe_field(Context* context, std::uint32_t type, std::uint32_t index, Text* name, FieldType* field_type)
{
    const std::vector<FieldInfo>& fields = context->world().types()[type]->info().fields;
    if (index < fields.size()) {
        *name = Text::of(fields[index].name);
        *field_type = property_type_of(fields[index].type);
    }
    return index < fields.size();
}

/// The bytes are valid until the thread's next call.
Text read_component_field(Context* context, std::uint32_t type, std::uint32_t instance, std::uint32_t field)
{
    thread_local std::vector<char> kept;
    const Value value = context->world().types()[type]->get_field(instance, field);
    std::vector<char>& bytes = kept;
    bytes.clear();
    pack(value, bytes);
    return {bytes.data(), bytes.size()};
}

void write_component_field(Context* context, std::uint32_t type, std::uint32_t instance, std::uint32_t field,
                           Text packed)
{
    ComponentType& described = *context->world().types()[type];
    const FieldInfo& info = described.info().fields[field];
    if (Value value = unpack(packed); conform(info.type, value)) {
        described.set_field(instance, field, value);
        return;
    }
    context->world().report(
        {Severity::Error,
         {},
         fmt::format("a script gave {}.{} the value {}", described.info().name, info.name, to_text({}, unpack(packed))),
         fmt::format("it holds {} to {}, and stays as it was", info.type.least, info.type.greatest)});
}

} // namespace

void export_bindings(Exports& exports)
{
    exports.record<detail::HostArgument>("HostArgument",
                                         {offsetof(detail::HostArgument, data), offsetof(detail::HostArgument, size)});
    exports.function("host.find_function", find_host_function);
    exports.function("host.call", call_host_function);
    exports.function("host.describe_field", describe_field);
    exports.function("host.read_field", read_component_field);
    exports.function("host.write_field", write_component_field);
}

} // namespace creator::scripting
