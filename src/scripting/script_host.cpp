#include <creator/scripting.hpp>

#include "scripting/behaviour_types.hpp"
#include "scripting/code_source.hpp"
#include "scripting/context.hpp"
#include "scripting/core_exports.hpp"
#include "scripting/game_folders.hpp"

#include <creator/project.hpp>

#include <stdexcept>

namespace creator {

namespace {

constexpr const char* script_system_name = "Scripts";
/// Before other systems of the slot, so that assets which reload in the same frame find the new classes.
constexpr int script_system_order = -1000;

} // namespace

ScriptHost& ScriptHost::attach(World& world, ScriptOptions options, const Modules& modules)
{
    const auto given = [](const std::filesystem::path& path) { return path.empty() ? 0 : 1; };
    if (given(options.project) + given(options.assembly) + given(options.library) > 1) {
        throw std::invalid_argument("ScriptOptions may name only one of project, assembly and library");
    }
    if (installed_modules(world).empty() && !attached_project(world)) {
        install_modules(world, modules);
    }
    scripting::settle_folders(world, options);
    auto& context = static_cast<scripting::Context&>(
        world.add_system(script_system_name, Slot::BeforeFrame, script_system_order,
                         std::make_unique<scripting::Context>(world, std::move(options))));
    context.load();
    return context.host();
}

scripting::Context* scripting::Context::of(const World& world)
{
    return dynamic_cast<Context*>(world.find_system(script_system_name));
}

ScriptHost* ScriptHost::of(const World& world)
{
    scripting::Context* context = scripting::Context::of(world);
    return context != nullptr ? &context->host() : nullptr;
}

bool ScriptHost::is_running() const
{
    return context_->is_started();
}

bool ScriptHost::has_debugger()
{
    return context_->ask(scripting::find_debugger_operation) == Value(true);
}

void ScriptHost::request_reload()
{
    if (scripting::CodeSource* code = context_->code()) {
        code->request_reload();
    } else {
        context_->world().report({Severity::Warning,
                                  {},
                                  "these scripts cannot be reloaded",
                                  "only a project folder or a prebuilt assembly can"});
    }
}

std::uint32_t ScriptHost::generation() const
{
    return reloads().generation;
}

ReloadCounters ScriptHost::reloads() const
{
    return context_->counters();
}

std::uint32_t ScriptHost::count_old_contexts()
{
    return context_->code() != nullptr ? context_->code()->count_old_contexts() : 0;
}

const Diagnostics& ScriptHost::build_errors() const
{
    static const Diagnostics none;
    return context_->code() != nullptr ? context_->code()->build_errors() : none;
}

ScriptFrameCost ScriptHost::last_frame() const
{
    return context_->last_frame();
}

} // namespace creator
