// The frame, output and the records of events.

#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

#include <fmt/format.h>

static_assert(sizeof(creator::Random) == sizeof(std::uint64_t));
template <>
inline constexpr const char* creator::detail::known_type_name<creator::Random> = "ulong";

namespace creator::scripting {

namespace {

struct ReportRecord {
    NativeText file;
    NativeText cause;
    NativeText remedy;
    std::uint32_t line;
    std::uint32_t column;
    Severity severity;
};

Diagnostic to_diagnostic(const ReportRecord& record)
{
    return {record.severity, {record.file.str(), record.line, record.column}, record.cause.str(), record.remedy.str()};
}

void report_stuck(const Context* context, const ReportRecord* record)
{
    const Diagnostic diagnostic = to_diagnostic(*record);
    if (context->options().on_stuck) {
        context->options().on_stuck(diagnostic);
    } else {
        fmt::print(stderr, "{}\n", to_string(diagnostic));
    }
}

/// Those of the modules come first.
bool read_host_assembly(const Context* context, std::uint32_t index, NativeText* path)
{
    const std::vector<std::filesystem::path>& modules = context->module_assemblies();
    const std::vector<std::filesystem::path>& hosts = context->options().host_assemblies;
    const bool exists = index < modules.size() + hosts.size();
    if (exists) {
        *path = NativeText::of((index < modules.size() ? modules[index] : hosts[index - modules.size()]).native());
    }
    return exists;
}

/// False if nothing is being profiled.
bool begin_type_zone(Context* context, std::uint32_t type)
{
    Profiler* profiler = context->world().profiler();
    if (profiler != nullptr) {
        profiler->begin(context->world().types()[type]->info().name);
    }
    return profiler != nullptr;
}

/// A `MethodCall`, whose name's text C# does not read.
struct MethodCallRecord {
    NativeText unread;
    std::uint64_t hash;
    Vec2 argument;
};
static_assert(sizeof(MethodCall) == sizeof(MethodCallRecord) &&
              offsetof(MethodCall, method.hash) == offsetof(MethodCallRecord, hash));
static_assert(offsetof(Quat, x) == 0 && sizeof(Mat4) == 16 * sizeof(float), "System.Numerics lays them out so");

} // namespace

void bind_world(HostBindings& bindings)
{
    bindings.record<Contact>("ContactRecord").record<MethodCallRecord>("MethodCallRecord");
    bindings.direct("WorldCalls.Address", [](Context* context) { return &context->world(); });
    bindings.direct("WorldCalls.Share", [](Context* context, detail::SharedMemory* memory) {
        *memory = detail::shared_memory(context->world());
        return &context->signals();
    });
    bindings.direct("WorldCalls.HostAssembly", read_host_assembly);
    bindings.direct("WorldCalls.DataFolder",
                    [](Context* context) { return NativeText::of(context->options().data_folder.native()); });
    bindings.direct("WorldCalls.SaveFolder",
                    [](Context* context) { return NativeText::of(context->options().save_folder.native()); });
    bindings.direct("WorldCalls.StuckSeconds", [](Context* context) { return context->options().stuck_seconds; });
    bindings.direct("WorldCalls.NextCall",
                    [](detail::CallQueue* queue, detail::ScriptCall* call) { return queue->next(*call); });
    bindings.direct("WorldCalls.BeginZone", begin_type_zone);
    bindings.direct("WorldCalls.EndZone", [](Context* context) { context->world().profiler()->end(); });

    bindings.direct("WorldCalls.Print", [](Context* context, NativeText line) { context->world().print(line.view()); });
    bindings.direct("WorldCalls.Report", [](Context* context, const ReportRecord* record) {
        context->world().report(to_diagnostic(*record));
    });
    bindings.direct("WorldCalls.ReportStuck", report_stuck);

    bindings.direct("WorldCalls.SetTimeScale",
                    [](Context* context, float scale) { context->world().set_time_scale(scale); });
    bindings.direct("WorldCalls.Quit", [](Context* context) { context->world().request_quit(); });
    bindings.direct("WorldCalls.LoadScene",
                    [](Context* context, NativeText name) { return context->world().request_scene(name.view()); });
    bindings.direct("WorldCalls.SceneName",
                    [](Context* context) { return NativeText::of(context->world().scene_name()); });
    bindings.direct("WorldCalls.SwitchAllOn", [](Context* context) { detail::switch_all_on(context->world()); });
}

} // namespace creator::scripting
