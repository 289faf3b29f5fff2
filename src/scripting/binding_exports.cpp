// A host's functions, and the described fields of its components.

#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

#include <creator/packed_values.hpp>

#include <exception>

#include <fmt/format.h>

namespace creator::scripting {

namespace {

const HostBindings& core_bindings()
{
    // Never destroyed: another thread may start scripts while the process exits.
    static const HostBindings* const all = [] {
        auto* made = new HostBindings;
        for (const auto bind :
             {bind_world, bind_entities, bind_behaviours, bind_host_calls, bind_reload, bind_data, bind_snapshots}) {
            bind(*made);
        }
        return made;
    }();
    return *all;
}

/// `text` receives a string result, or on false what the function threw.
bool call_host_function(Context* context, const detail::BoundFunction* function, const detail::HostArgument* arguments,
                        NativeText* text)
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
    *text = NativeText::of(returned);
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

bool describe_field(Context* context, std::uint32_t type, std::uint32_t index, NativeText* name, FieldType* field_type)
{
    const std::vector<FieldInfo>& fields = context->world().types()[type]->info().fields;
    if (index < fields.size()) {
        *name = NativeText::of(fields[index].name);
        *field_type = property_type_of(fields[index].type);
    }
    return index < fields.size();
}

/// The bytes are valid until the thread's next call.
NativeText read_component_field(Context* context, std::uint32_t type, std::uint32_t instance, std::uint32_t field)
{
    thread_local std::vector<char> kept;
    const Value value = context->world().types()[type]->get_field(instance, field);
    std::vector<char>& bytes = kept;
    bytes.clear();
    pack(value, bytes);
    return {bytes.data(), bytes.size()};
}

void write_component_field(Context* context, std::uint32_t type, std::uint32_t instance, std::uint32_t field,
                           NativeText packed)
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

const detail::BoundFunction* find_binding(const Context* context, NativeText name, NativeText* signature,
                                          void** address)
{
    for (const HostBindings* bindings : {context != nullptr ? &context->module_bindings() : &core_bindings(),
                                         context != nullptr ? context->options().bindings.get() : nullptr}) {
        if (bindings == nullptr) {
            continue;
        }
        if (const auto found = bindings->functions().find(name.view()); found != bindings->functions().end()) {
            *signature = NativeText::of(found->second.signature);
            *address = found->second.address;
            return &found->second;
        }
    }
    return nullptr;
}

void bind_host_calls(HostBindings& bindings)
{
    bindings.direct("HostCalls.Call", call_host_function);
    bindings.direct("HostCalls.DescribeField", describe_field);
    bindings.direct("HostCalls.ReadField", read_component_field);
    bindings.direct("HostCalls.WriteField", write_component_field);
}

} // namespace creator::scripting
