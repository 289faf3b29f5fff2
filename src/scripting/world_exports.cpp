// The frame, output and the records that every area uses.

#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

#include <fmt/format.h>

namespace creator::scripting {

namespace {

struct ReportRecord {
    Text file;
    Text cause;
    Text remedy;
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

bool read_host_assembly(const Context* context, std::uint32_t index, Text* path)
{
    const std::vector<std::filesystem::path>& paths = context->options().host_assemblies;
    if (index < paths.size()) {
        *path = Text::of(paths[index].native());
    }
    return index < paths.size();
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

void export_shared_records(Exports& exports)
{
    using detail::ScriptCall;
    using detail::SharedMemory;
    exports.record<Text>("Text", {offsetof(Text, data), offsetof(Text, size)});
    exports.record<EntityRef>("EntityRef", {offsetof(EntityRef, index), offsetof(EntityRef, generation)});
    exports.record<ComponentRef>("ComponentRef", {offsetof(ComponentRef, index), offsetof(ComponentRef, generation)});
    exports.record<detail::EntitySlot>("EntitySlot", {offsetof(detail::EntitySlot, generation)});
    exports.record<Event>("Event", {offsetof(Event, type), offsetof(Event, data), offsetof(Event, size)});
    exports.record<Random>("Random", {});
    exports.record<Mat4>("Mat4", {});
    exports.record<Transform>("Transform", {offsetof(Transform, position), offsetof(Transform, rotation.x),
                                            offsetof(Transform, rotation.w), offsetof(Transform, scale)});
    exports.record<ScriptCall>("ScriptCall", {offsetof(ScriptCall, operation), offsetof(ScriptCall, type),
                                              offsetof(ScriptCall, instance), offsetof(ScriptCall, dt),
                                              offsetof(ScriptCall, component), offsetof(ScriptCall, entity),
                                              offsetof(ScriptCall, event)});
    exports.record<SharedMemory>("SharedMemory", {offsetof(SharedMemory, slots), offsetof(SharedMemory, slot_count),
                                                  offsetof(SharedMemory, parents), offsetof(SharedMemory, locals),
                                                  offsetof(SharedMemory, matrices), offsetof(SharedMemory, moved),
                                                  offsetof(SharedMemory, moved_list),
                                                  offsetof(SharedMemory, moved_count), offsetof(SharedMemory, ticking),
                                                  offsetof(SharedMemory, time), offsetof(SharedMemory, random)});
    exports.record<Time>("Time", {offsetof(Time, frame), offsetof(Time, elapsed), offsetof(Time, delta),
                                  offsetof(Time, unscaled_delta), offsetof(Time, scale), offsetof(Time, fixed_step),
                                  offsetof(Time, fixed_fraction)});
    exports.record<Signals>(
        "Signals", {offsetof(Signals, changed), offsetof(Signals, waiting), offsetof(Signals, allocated_bytes)});
    exports.record<Contact>("Contact", {offsetof(Contact, collision.other), offsetof(Contact, collision.point),
                                        offsetof(Contact, collision.normal), offsetof(Contact, collision.impulse),
                                        offsetof(Contact, kind)});
    exports.record<MethodCall>("MethodCall", {offsetof(MethodCall, method.hash)});
    exports.record<ReportRecord>("ReportRecord", {offsetof(ReportRecord, file), offsetof(ReportRecord, cause),
                                                  offsetof(ReportRecord, remedy), offsetof(ReportRecord, line),
                                                  offsetof(ReportRecord, column), offsetof(ReportRecord, severity)});
}

} // namespace

void export_world(Exports& exports)
{
    export_shared_records(exports);

    exports.function(
        "world.share", +[](Context* context, detail::SharedMemory* memory) {
            *memory = detail::shared_memory(context->world());
            return &context->signals();
        });
    exports.function("world.host_assembly", read_host_assembly);
    exports.function(
        "world.data_folder", +[](Context* context) { return Text::of(context->options().data_folder.native()); });
    exports.function(
        "world.save_folder", +[](Context* context) { return Text::of(context->options().save_folder.native()); });
    exports.function("world.stuck_seconds", +[](Context* context) { return context->options().stuck_seconds; });
    exports.function(
        "world.next_call", +[](detail::CallQueue* queue, detail::ScriptCall* call) { return queue->next(*call); });
    exports.function("world.begin_zone", begin_type_zone);
    exports.function("world.end_zone", +[](Context* context) { context->world().profiler()->end(); });

    exports.function("world.print", +[](Context* context, Text line) { context->world().print(line.view()); });
    exports.function(
        "world.report",
        +[](Context* context, const ReportRecord* record) { context->world().report(to_diagnostic(*record)); });
    exports.function("world.report_stuck", report_stuck);

    exports.function(
        "world.set_time_scale", +[](Context* context, float scale) { context->world().set_time_scale(scale); });
    exports.function("world.quit", +[](Context* context) { context->world().request_quit(); });
    exports.function(
        "world.load_scene", +[](Context* context, Text name) { return context->world().request_scene(name.view()); });
    exports.function("world.scene_name", +[](Context* context) { return Text::of(context->world().scene_name()); });
    exports.function("world.switch_all_on", +[](Context* context) { detail::switch_all_on(context->world()); });
}

} // namespace creator::scripting
