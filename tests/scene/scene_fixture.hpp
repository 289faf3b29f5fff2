#pragma once

#include "support/recording_log.hpp"

#include <creator/behaviour.hpp>

#include <gmock/gmock.h>

#include <map>
#include <utility>

namespace creator::testing {

using Lines = std::vector<std::string>;

/// What a Probe does in a hook, by "entity hook".
struct ProbeActions {
    std::map<std::string, std::function<void(Behaviour&)>> by_call;
};

/// Prints "entity hook" for each hook, then runs the test's action for it.
struct Probe : Behaviour {
    void say(const std::string& hook)
    {
        const std::string call = std::string(world().name(entity())) + ' ' + hook;
        world().print(call);
        if (const auto action = world().resource<ProbeActions>().by_call[call]) {
            action(*this);
        }
    }

    void awake() override { say("Awake"); }
    void on_added_to_scene() override { say("Added"); }
    void on_enable() override { say("Enable"); }
    void start() override { say("Start"); }
    void update(float) override { say("Update"); }
    void on_disable() override { say("Disable"); }
    void on_removing_from_scene() override { say("Removing"); }
    void on_destroy() override { say("Destroy"); }
};

inline ComponentTemplate record(std::string type, TypeKind kind = TypeKind::Script)
{
    return {std::move(type), kind, true, DataNode::map()};
}

inline EntityTemplate probed(std::string name, std::int32_t parent = -1)
{
    return {.name = std::move(name), .parent = parent, .components = {record("Probe")}};
}

inline std::shared_ptr<const Prefab> prefab_of(std::vector<EntityTemplate> entities)
{
    return std::make_shared<Prefab>(Prefab{"Test", "Test.prefab", std::move(entities)});
}

class SceneTest : public ::testing::Test {
protected:
    SceneTest() { register_script<Probe>(world, "Probe"); }
    // Actions refer to the test's locals, so they must not run when the world ends.
    void TearDown() override { world.resource<ProbeActions>().by_call.clear(); }

    EntityRef spawn(const std::string& name, EntityRef parent = {})
    {
        return world.instantiate(prefab_of({probed(name)}), {.parent = parent});
    }
    void on(const std::string& call, std::function<void(Behaviour&)> action)
    {
        world.resource<ProbeActions>().by_call[call] = std::move(action);
    }
    /// The lines printed since the last call.
    Lines calls() { return std::exchange(log->lines, {}); }
    /// The lines that one more frame prints.
    Lines frame(double seconds = 0.01)
    {
        calls();
        world.step(seconds);
        return calls();
    }

    std::shared_ptr<RecordingLog> log = std::make_shared<RecordingLog>();
    World world{{.log = log}};
};

} // namespace creator::testing
