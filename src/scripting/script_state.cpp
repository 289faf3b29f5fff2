#include "scripting/script_state.hpp"

#include "scripting/behaviour_types.hpp"
#include "scripting/context.hpp"

#include <creator/snapshot.hpp>

namespace creator::scripting {
namespace {

constexpr std::string_view objects_block = "objects";

struct SnapshotExchange {
    StateVisitor* visitor = nullptr;
    NativeText bytes;
    std::uint32_t step = 0;
    bool is_trusted = false;
    bool has_threads = false;
};

/// A restore gets this back only from a snapshot that has never left the process.
bool visit_origin(StateVisitor& visitor)
{
    struct Origin {};
    std::shared_ptr<const Origin> origin = visitor.restores() ? nullptr : std::make_shared<const Origin>();
    visitor.shared("origin", origin);
    return origin != nullptr;
}

Value describe_slot(const std::string& name, const SnapshotInfo& info)
{
    return Parts{{name, info.label, info.scene, info.saved_at_milliseconds, info.frame, info.elapsed}};
}

/// A list of one slot, or of none.
NativeText read_slot_info(Context* context, NativeText slot)
{
    Parts found;
    if (const std::optional<SnapshotInfo> info = SaveSlots(context->world()).info(slot.view())) {
        found.items.push_back(describe_slot(slot.str(), *info));
    }
    return packed_answer(found);
}

NativeText list_slots(Context* context)
{
    Parts all;
    for (const SaveSlot& slot : SaveSlots(context->world()).list()) {
        all.items.push_back(describe_slot(slot.name, slot.info));
    }
    return packed_answer(all);
}

} // namespace

void ScriptState::visit_state(StateVisitor& visitor)
{
    if (!visitor.restores()) {
        if (visitor.is_snapshot() && context_->is_started()) {
            visit_origin(visitor);
            perform(Step::Save, &visitor);
        }
        return;
    }
    visit_origin(visitor);
    if (const auto saved = visitor.block(objects_block, {}); context_->is_started()) {
        perform(Step::Read, &visitor);
    } else if (saved) {
        visitor.lose("the state of C# scripts, as none are running");
    }
}

void ScriptState::check_state(StateVisitor& visitor)
{
    const bool is_trusted = visit_origin(visitor);
    perform(Step::Check, &visitor, visitor.block(objects_block, {}).value_or(std::span<const std::byte>()), is_trusted);
}

void ScriptState::before_restore()
{
    perform(Step::Begin);
    context_->behaviours().begin_restore();
}

void ScriptState::after_restore()
{
    perform(Step::Commit);
    context_->behaviours().end_restore();
}

void ScriptState::resume_after_restore()
{
    perform(Step::Resume);
}

void ScriptState::perform(Step step, StateVisitor* visitor, std::span<const std::byte> saved, bool is_trusted) const
{
    SnapshotExchange exchange{visitor,
                              {reinterpret_cast<const char*>(saved.data()), saved.size()},
                              static_cast<std::uint32_t>(step),
                              is_trusted,
                              context_->world().jobs().thread_count() > 1};
    context_->enter({.operation = snapshot_operation, .event = {.data = &exchange}});
}

void connect_save_slots(Context& context)
{
    SaveSlots slots(context.world());
    slots.set_folder(context.options().save_folder);
    slots.set_listener([&context](const SlotOutcome& outcome) {
        const Parts losses{{outcome.losses.begin(), outcome.losses.end()}};
        static_cast<void>(
            context.ask(tell_slot_outcome_operation, Parts{{outcome.slot, outcome.is_load, outcome.error, losses}}));
    });
}

void bind_snapshots(HostBindings& bindings)
{
    bindings.record<SnapshotExchange>("SnapshotExchange");
    bindings.direct("StateCalls.Put", [](StateVisitor* visitor, NativeText bytes) {
        visitor->block(objects_block, std::as_bytes(std::span(bytes.data, bytes.size)));
    });
    bindings.direct("StateCalls.Lose", [](StateVisitor* visitor, NativeText what) { visitor->lose(what.view()); });
    bindings.direct("StateCalls.Fail", [](StateVisitor* visitor, NativeText cause, NativeText remedy) {
        visitor->fail(cause.view(), remedy.view());
    });

    bindings.direct("SlotCalls.Save", [](Context* context, NativeText slot, NativeText label) {
        return SaveSlots(context->world()).save(slot.view(), label.str());
    });
    bindings.direct("SlotCalls.Load",
                    [](Context* context, NativeText slot) { return SaveSlots(context->world()).load(slot.view()); });
    bindings.direct("SlotCalls.Delete",
                    [](Context* context, NativeText slot) { return SaveSlots(context->world()).remove(slot.view()); });
    bindings.direct("SlotCalls.Exists",
                    [](Context* context, NativeText slot) { return SaveSlots(context->world()).exists(slot.view()); });
    bindings.direct("SlotCalls.Info", read_slot_info);
    bindings.direct("SlotCalls.List", list_slots);
}

} // namespace creator::scripting
