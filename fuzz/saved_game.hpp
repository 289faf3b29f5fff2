#pragma once

// A small game in C++ that keeps state in every way that a snapshot must hold. Its assets are tests/snapshots/game.

#include <creator/behaviour.hpp>
#include <creator/project.hpp>

#include <map>

namespace creator::fuzz {

enum class Element : std::uint8_t { Earth, Fire, Ice };

struct Item {
    std::string name;
    std::int32_t count = 0;
};

inline void describe(EnumBuilder<Element>& element)
{
    element.choice("Earth", Element::Earth).choice("Fire", Element::Fire).choice("Ice", Element::Ice);
}

inline void describe(StructBuilder<Item>& item)
{
    item.field("name", &Item::name).field("count", &Item::count);
}

struct Pack {
    EntityRef owner;
    Element element = Element::Earth;
    std::vector<Item> items;
    std::map<std::string, double> marks;
};

/// Prints each hook but its ticks.
struct Walker : Behaviour {
    float pace = 1;
    std::int32_t steps = 0;
    std::vector<Vec3> trail;
    /// Not saved.
    const Pack* pack = nullptr;
    int restores = 0;

    void awake() override;
    void start() override { say("starts"); }
    void on_enable() override { say("is enabled"); }
    void on_disable() override { say("is disabled"); }
    void on_added_to_scene() override { say("is added"); }
    void on_removing_from_scene() override { say("is removed"); }
    void on_destroy() override { say("is destroyed"); }
    void on_restored() override;
    void on_event(const Event& event) override;
    void fixed_update(float dt) override;
    void late_update(float dt) override;
    void step() { say("steps " + std::to_string(++steps)); }
    void visit_state(StateVisitor& visitor) { visitor.list("trail", trail); }
    void say(const std::string& what) const;
};

/// Its director spawns these, among others, and changes the world at random in each frame.
struct Cast {
    std::vector<std::string> prefabs{"Guard", "Guard", "Drone"};
    std::vector<std::string> scenes{"Field", "Cave"};
};

/// An empty world that has the game's types and model.
[[nodiscard]] std::unique_ptr<World> make_saved_game(const std::shared_ptr<Project>& project, WorldOptions options);
/// Opens the first scene of its `Cast`.
void start_saved_game(World& world);

} // namespace creator::fuzz
