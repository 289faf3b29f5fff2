#include "scripting/context.hpp"

#include "scripting/behaviour_types.hpp"
#include "scripting/code_source.hpp"
#include "scripting/core_exports.hpp"
#include "scripting/locations.hpp"
#include "scripting/runtime.hpp"

#include <creator/packed_values.hpp>

#include <atomic>
#include <limits>
#include <utility>

namespace creator::scripting {

Context::Context(World& world, ScriptOptions options)
    : world_(&world), options_(std::move(options)), host_(*this), behaviours_(std::make_unique<BehaviourTypes>(*this))
{
    if (options_.managed_folder.empty()) {
        options_.managed_folder = default_managed_folder();
    }
    modules_.assign(installed_modules(world).begin(), installed_modules(world).end());
    module_assemblies_ = assemblies_of(modules_, options_.managed_folder);
}

Context::~Context() = default;

void Context::load()
{
    world_->add_system("Awaits", Slot::AfterUpdate, 0, [this](World&, float) { resume_awaits(); });
    world_->add_system("Script costs", Slot::AfterFrame, std::numeric_limits<int>::max(),
                       [this](World&, float) { close_frame(); });
    follow_data_assets(*this);
    connect_save_slots(*this);
    if (!options_.library.empty() || !options_.host_assemblies.empty()) {
        start();
    }
    if (!options_.project.empty() || !options_.assembly.empty()) {
        code_ = make_code_source(*this);
        code_->load();
    }
}

bool Context::start()
{
    if (is_started()) {
        return true;
    }
    if (runtime_ == nullptr) {
        Diagnostics diagnostics;
        runtime_ = start_runtime(options_, diagnostics);
        world_->report(diagnostics);
        if (runtime_ == nullptr) {
            return false;
        }
        detail::set_script_runtime(*world_, this);
        for (const Module& module : modules_) {
            if (module.bind != nullptr) {
                module.bind(module_bindings_);
            }
        }
    }
    ++entries_;
    managed_ = runtime_->open(this);
    if (is_started()) {
        enter({.operation = load_tables_operation});
    }
    return is_started();
}

void Context::enter(const detail::ScriptCall& call)
{
    enter(nullptr, call);
}

Value Context::ask(std::uint32_t operation, const Value& question)
{
    std::vector<char> bytes;
    pack(question, bytes);
    // Managed code puts its answer in the place of the question.
    NativeText exchanged{bytes.data(), bytes.size()};
    enter({.operation = operation, .event = {.data = &exchanged}});
    return exchanged.data != bytes.data() ? unpack(exchanged) : Value();
}

void Context::enter(detail::CallQueue* queue, const detail::ScriptCall& first)
{
    if (is_started()) {
        ++entries_;
        runtime_->run(managed_, queue, &first);
    }
}

void Context::run(detail::CallQueue& queue, const detail::ScriptCall& first)
{
    if (is_started()) {
        enter(&queue, first);
        return;
    }
    for (detail::ScriptCall skipped; queue.next(skipped);) {
    }
}

void Context::run(World& /*world*/, float /*dt*/)
{
    frame_start_ = total_cost();
    if (code_) {
        code_->before_frame();
    }
}

void Context::resume_awaits()
{
    if (std::atomic_ref(signals_.waiting).load(std::memory_order_acquire) != 0) {
        enter({.operation = resume_awaits_operation});
    }
}

void Context::close_frame()
{
    // A world whose scripts never tick, such as an editor's, would otherwise pile up changes.
    if (behaviours_->pending_changes() > 4096) {
        enter({.operation = catch_up_operation});
    }
    const ScriptFrameCost total = total_cost();
    last_frame_ = {total.managed_entries - frame_start_.managed_entries,
                   total.managed_bytes - frame_start_.managed_bytes};
}

void Context::end(World& /*world*/)
{
    if (is_started()) {
        runtime_->close(managed_);
        managed_ = nullptr;
    }
    if (code_) {
        final_counters_ = code_->counters();
        code_.reset();
    }
}

ReloadCounters Context::counters() const
{
    if (code_) {
        return code_->counters();
    }
    return is_started() ? ReloadCounters{.generation = 1} : final_counters_;
}

} // namespace creator::scripting
