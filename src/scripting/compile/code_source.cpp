#include "scripting/code_source.hpp"

#include "scripting/compile/file_values.hpp"
#include "scripting/compile/script_code.hpp"
#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"

namespace creator::scripting {
namespace {

/// As in managed/CreatorEngine/Reload/ReloadModule.cs.
struct ReloadExchange {
    const std::byte* request = nullptr;
    std::size_t size = 0;
    const std::byte* reply = nullptr;
};

CodeOptions code_options_of(const Context& context)
{
    const ScriptOptions& options = context.options();
    return {.project = options.project,
            .prebuilt = options.assembly,
            .find_dotnet =
                [] {
                    Diagnostics reported_by_compiler;
                    return find_dotnet(true, reported_by_compiler);
                },
            .managed_folder = options.managed_folder,
            .module_assemblies = context.module_assemblies(),
            .host_assemblies = options.host_assemblies,
            .watch = options.watch,
            .always_swap = options.keep_optimised,
            .debuggable = options.debuggable};
}

void apply_new_field(Context* context, const ComponentRef* components, std::size_t count, NativeText field)
{
    apply_file_values(context->world(), {components, count}, field.view());
}

/// Joins a world's script code to its managed half and to its log.
class WorldCode final : public CodeSource {
public:
    explicit WorldCode(Context& context)
        : context_(context),
          code_(code_options_of(context), [this](std::span<const std::byte> request) { return call_reloader(request); })
    {
    }

    void load() override
    {
        Diagnostics diagnostics;
        code_.load(diagnostics);
        context_.world().report(diagnostics);
    }

    void before_frame() override
    {
        Diagnostics diagnostics;
        code_.update(diagnostics);
        context_.world().report(diagnostics);
    }

    void request_reload() override { code_.request_reload(); }
    [[nodiscard]] std::uint32_t count_old_contexts() override { return code_.count_old_contexts(); }
    [[nodiscard]] const Diagnostics& build_errors() const override { return code_.errors(); }

    [[nodiscard]] ReloadCounters counters() const override
    {
        const ReloadCounts& counts = code_.counts();
        return {counts.generation, counts.patched, counts.swapped, counts.failed};
    }

private:
    const std::byte* call_reloader(std::span<const std::byte> request)
    {
        ReloadExchange exchange{request.data(), request.size()};
        if (context_.start()) {
            detail::ScriptCall call{.operation = reload_operation};
            call.event.data = &exchange;
            context_.enter(call);
        }
        return exchange.reply;
    }

    Context& context_;
    ScriptCode code_;
};

} // namespace

std::unique_ptr<CodeSource> make_code_source(Context& context)
{
    return std::make_unique<WorldCode>(context);
}

void bind_reload(HostBindings& bindings)
{
    bindings.direct("FileValues.ApplyNewField", apply_new_field);
    bindings.record<ReloadExchange>("ReloadExchange");
}

} // namespace creator::scripting
