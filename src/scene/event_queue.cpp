#include "scene/event_queue.hpp"

#include "scene/faults.hpp"
#include "scene/world_state.hpp"

#include <cstring>

namespace creator::detail {

EventDelivery::EventDelivery(World& world, EntityRef receiver, const Event& event)
    : world_(&world), cursor_(world.first_component(receiver)), newest_(WorldState::of(world).created), event_(event)
{
}

bool EventDelivery::next(ScriptCall& call)
{
    while (cursor_) {
        WorldState& state = WorldState::of(*world_);
        const ComponentRef component = cursor_;
        const ComponentRecord& record = state.components[component.index];
        cursor_ = state.components.ref(record.next);
        if (!record.live || record.marked || record.switched_off || record.creation_order > newest_ ||
            !state.components.is_active(record) || !has_hook(*record.type, Hook::OnEvent)) {
            continue;
        }
        if (state.types[*record.type].in_runtime) {
            call = state.script_call(Hook::OnEvent, component);
            call.event = event_;
            return true;
        }
        guard_hook(*world_, component, Hook::OnEvent, [&] { record.type->receive(event_, record.instance); });
    }
    return false;
}

void EventQueue::post(EntityRef receiver, const Event& event)
{
    const std::size_t first = posted_.blocks.size();
    posted_.entries.push_back({receiver, event.type, first, event.size});
    if (event.size != 0) {
        posted_.blocks.resize(first + ((event.size + sizeof(Block) - 1) / sizeof(Block)));
        std::memcpy(&posted_.blocks[first], event.data, event.size);
    }
}

void EventQueue::deliver()
{
    if (posted_.entries.empty()) {
        return;
    }
    std::swap(posted_, delivering_);
    cursor_ = 0;
    run_calls(*world_, *this);
    delivering_.entries.clear();
    delivering_.blocks.clear();
}

bool EventQueue::next(ScriptCall& call)
{
    while (!current_.next(call)) {
        if (cursor_ == delivering_.entries.size()) {
            return false;
        }
        const Entry& entry = delivering_.entries[cursor_++];
        current_ = {*world_, entry.receiver, {entry.type, delivering_.blocks.data() + entry.first_block, entry.size}};
    }
    return true;
}

} // namespace creator::detail
