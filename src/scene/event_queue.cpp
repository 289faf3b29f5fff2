#include "scene/event_queue.hpp"

#include "scene/faults.hpp"
#include "scene/world_state.hpp"

#include <cstring>

namespace creator::detail {
namespace {

bool listens(const WorldState& state, const ComponentRecord& record)
{
    return record.live && !record.marked && !record.switched_off && has_hook(*record.type, Hook::OnEvent) &&
           state.components.is_active(record);
}

} // namespace

bool can_receive(const World& world, ComponentRef component)
{
    const WorldState& state = WorldState::of(world);
    return state.components.is_alive(component) && listens(state, state.components[component.index]);
}

ComponentRef next_receiver(const World& world, EntityRef entity, ComponentRef after)
{
    const WorldState& state = WorldState::of(world);
    std::uint32_t slot = !world.is_alive(entity) ? 0
                         : after                 ? state.components[after.index].next
                                                 : state.entities[entity.index].first_component;
    while (slot != 0 && !listens(state, state.components[slot])) {
        slot = state.components[slot].next;
    }
    return state.components.ref(slot);
}

bool send_event(World& world, ComponentRef receiver, const Event& event, ScriptCall& call)
{
    WorldState& state = WorldState::of(world);
    const ComponentRecord& record = state.components[receiver.index];
    if (state.types[*record.type].in_runtime) {
        call = state.script_call(Hook::OnEvent, receiver);
        call.event = event;
        return true;
    }
    guard_hook(world, receiver, Hook::OnEvent, [&] { record.type->receive(event, record.instance); });
    return false;
}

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
        if (record.creation_order <= newest_ && listens(state, record) &&
            send_event(*world_, component, event_, call)) {
            return true;
        }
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

void EventQueue::clear()
{
    posted_.entries.clear();
    posted_.blocks.clear();
    kept_texts_.clear();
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
