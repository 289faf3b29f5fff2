#pragma once

#include "scripting/script_state.hpp"

#include <creator/bindings.hpp>
#include <creator/script_bridge.hpp>
#include <creator/scripting.hpp>

#include <memory>

namespace creator::scripting {

class BehaviourTypes;
class CodeSource;
struct ManagedEntries;

/// Read and written by both sides.
struct Signals {
    /// Behaviours were created or released since managed code last looked.
    std::uint32_t changed = 0;
    /// Awaits or posted work are pending. Other threads may set it.
    std::uint32_t waiting = 0;
    /// All that the game thread has allocated in managed code for this world.
    std::uint64_t allocated_bytes = 0;
};

/// The native half of one world's scripts. Managed code passes its address to the functions that it calls.
class Context final : public System, public detail::ScriptRuntime {
public:
    Context(World& world, ScriptOptions options);
    ~Context() override;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// Null if the world has no scripts attached.
    [[nodiscard]] static Context* of(const World& world);

    [[nodiscard]] World& world() const { return *world_; }
    /// `managed_folder` is filled in.
    [[nodiscard]] const ScriptOptions& options() const { return options_; }

    [[nodiscard]] const std::vector<std::filesystem::path>& module_assemblies() const { return module_assemblies_; }
    /// Filled when the context starts.
    [[nodiscard]] const HostBindings& module_bindings() const { return module_bindings_; }

    /// Starts .NET and this world's managed half, unless that was done. False, after reporting why, if it cannot.
    bool start();
    [[nodiscard]] bool is_started() const { return managed_ != nullptr; }
    /// Enters managed code for one call, whose `event.data` may point to a record of the caller's own.
    /// It does nothing unless started. For many calls, use `detail::run_calls`.
    void enter(const detail::ScriptCall& call);

    /// The same with a packed question and answer. Empty unless started.
    [[nodiscard]] Value ask(std::uint32_t operation, const Value& question = {});

    [[nodiscard]] ScriptHost& host() { return host_; }
    [[nodiscard]] BehaviourTypes& behaviours() const { return *behaviours_; }
    [[nodiscard]] CodeSource* code() const { return code_.get(); }
    [[nodiscard]] Signals& signals() { return signals_; }
    [[nodiscard]] ScriptFrameCost last_frame() const { return last_frame_; }
    [[nodiscard]] ReloadCounters counters() const;
    /// Adds the context's other systems, and loads the first generation of scripts.
    void load();

    void run(detail::CallQueue& queue, const detail::ScriptCall& first) override;
    void run(World& world, float dt) override;
    void visit_state(StateVisitor& visitor) override { state_.visit_state(visitor); }
    void check_state(StateVisitor& visitor) override { state_.check_state(visitor); }
    void before_restore(World& /*world*/) override { state_.before_restore(); }
    void after_restore(World& /*world*/) override { state_.after_restore(); }
    void resume_after_restore() override { state_.resume_after_restore(); }
    void end(World& world) override;

private:
    void enter(detail::CallQueue* queue, const detail::ScriptCall& first);
    void resume_awaits();
    void close_frame();
    [[nodiscard]] ScriptFrameCost total_cost() const { return {entries_, signals_.allocated_bytes}; }

    World* world_;
    ScriptOptions options_;
    Modules modules_;
    std::vector<std::filesystem::path> module_assemblies_;
    HostBindings module_bindings_;
    ScriptHost host_;
    std::unique_ptr<BehaviourTypes> behaviours_;
    ScriptState state_{*this};
    std::unique_ptr<CodeSource> code_;
    const ManagedEntries* runtime_ = nullptr;
    void* managed_ = nullptr;
    Signals signals_;
    std::uint64_t entries_ = 0;
    ScriptFrameCost frame_start_;
    ScriptFrameCost last_frame_;
    ReloadCounters final_counters_;
};

} // namespace creator::scripting
