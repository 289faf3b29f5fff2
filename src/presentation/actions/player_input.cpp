#include "presentation/actions/played_maps.hpp"

#include <creator/script_bridge.hpp>

#include <algorithm>

namespace creator {
namespace presentation {
namespace {

/// Before every script.
constexpr int player_input_order = -1'000'000'000;

bool is_due(ActionCall::When when, const ActionState& state)
{
    switch (when) {
    case ActionCall::When::Pressed:
        return state.was_pressed;
    case ActionCall::When::Held:
        return state.is_down && !state.was_pressed;
    case ActionCall::When::Released:
        return state.was_released;
    case ActionCall::When::Value:
        break;
    }
    return true;
}

/// A frame's calls of all components, so that C# is entered once.
class ActionCalls final : public CallQueue {
public:
    void run(World& world, PlayedMaps& maps)
    {
        world_ = &world;
        due_.clear();
        next_ = 0;
        std::size_t most = 0;
        for_each<PlayerInput>(world, [&](EntityRef, const PlayerInput& player) {
            if (world.is_ticking(player.component()) && names_a_map(player.map)) {
                if (PlayedMap* map = maps.find(player.map, player.component())) {
                    most += collect(player, *map);
                }
            }
        });
        // So that the first press allocates nothing.
        due_.reserve(most);
        run_calls(world, *this);
    }

    bool next(ScriptCall& call) override
    {
        for (; next_ < due_.size(); ++next_) {
            const Due& due = due_[next_];
            while (world_->is_ticking(due.sender) && (receiver_ = next_receiver(*world_, due.entity, receiver_))) {
                if (world_->is_ticking(receiver_) && is_named(receiver_, *due.call) &&
                    send_event(*world_, receiver_, Event::of(due.event), call)) {
                    return true;
                }
            }
            receiver_ = {};
        }
        return false;
    }

private:
    struct Due {
        ComponentRef sender;
        EntityRef entity;
        const ActionCall* call;
        MethodCall event;
    };

    /// Gives how many calls the map has.
    std::size_t collect(const PlayerInput& player, PlayedMap& map)
    {
        std::size_t count = 0;
        for (std::size_t i = 0; i < map.bindings.size(); ++i) {
            ActionReading reading(world_->resource<Input>(), static_cast<unsigned>(player.gamepad));
            map.read(i, reading);
            const ActionState state = reading.state();
            for (const ActionCall& call : map.file->actions[i].calls) {
                ++count;
                if (is_due(call.when, state) && is_heard(player.entity(), call, map)) {
                    due_.push_back({player.component(), player.entity(), &call, {call.method, state.value}});
                }
            }
        }
        return count;
    }

    [[nodiscard]] bool is_named(ComponentRef component, const ActionCall& call) const
    {
        const ComponentType* type = world_->type_of(component);
        return type != nullptr && (call.script.empty() || type == world_->find_type(call.script, TypeKind::Script));
    }

    /// A map may serve several entities, so a script that this one lacks is no mistake.
    bool is_heard(EntityRef entity, const ActionCall& call, PlayedMap& map) const
    {
        bool has_script = false;
        for (ComponentRef each = world_->first_component(entity); each; each = world_->next_component(each)) {
            if (is_named(each, call)) {
                if (world_->type_of(each)->has_method(call.method)) {
                    return true;
                }
                has_script = true;
            }
        }
        if (has_script && map.reported_calls.insert(&call).second) {
            world_->report(missing_method(call));
        }
        return false;
    }

    World* world_ = nullptr;
    std::vector<Due> due_;
    std::size_t next_ = 0;
    ComponentRef receiver_;
};

} // namespace
} // namespace presentation

void PlayerInput::update(float /*dt*/)
{
    InputActions& actions = InputActions::of(world());
    if (!std::exchange(actions.has_called_methods_, true)) {
        world().resource<presentation::ActionCalls>().run(world(), *actions.maps_);
    }
}

void register_player_input(World& world)
{
    static_cast<void>(InputActions::of(world));
    register_component<PlayerInput>(world, "PlayerInputComponent", presentation::player_input_order)
        .field("m_actionMapName", &PlayerInput::map)
        .tooltip("The input map whose methods it calls on this entity's scripts")
        .field("controllerIndex", &PlayerInput::gamepad)
        .slider(0, max_gamepads - 1)
        .tooltip("The gamepad, counted from 0");
}

} // namespace creator
