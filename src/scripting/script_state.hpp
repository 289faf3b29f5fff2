#pragma once

#include <creator/script_bridge.hpp>
#include <creator/state.hpp>

namespace creator::scripting {

class Context;

/// The part of snapshots that managed code writes: one block with all the objects of a world's scripts.
/// Its members are the steps of `System`.
class ScriptState {
public:
    explicit ScriptState(Context& context) : context_(&context) {}

    void visit_state(StateVisitor& visitor);
    void check_state(StateVisitor& visitor);
    void before_restore();
    void after_restore();
    void resume_after_restore();

private:
    /// As in managed/CreatorEngine/Snapshots/WorldSnapshots.cs.
    enum class Step : std::uint32_t { Save, Check, Begin, Read, Commit, Resume };

    void perform(Step step, StateVisitor* visitor = nullptr, std::span<const std::byte> saved = {},
                 bool is_trusted = false) const;

    Context* context_;
};

/// Has the world's slots use the scripts' folder, and tell scripts how saves and loads went.
void connect_save_slots(Context& context);

} // namespace creator::scripting
