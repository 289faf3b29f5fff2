#pragma once

// A small scene with a little of everything that the studio must not lose.

#include "editing/edited_scene.hpp"
#include "editing/scene_edits.hpp"
#include "fixture.hpp"

#include <creator/behaviour.hpp>
#include <creator/input.hpp>

#include <gmock/gmock.h>

#include <optional>

namespace creator::testing {

inline constexpr const char* town_scene = R"(# The first level.
m_sceneName: Town
m_SceneObjects:
  - m_name: Town
    m_index: 0
    m_parentIndex: 0
    m_childrenIndices: [1, 3]
  - m_name: House
    m_instanceID: 11
    m_index: 1
    m_parentIndex: 0
    m_childrenIndices: [2]
    m_futureKey: kept # by hand
    m_transform:
      position: {x: 10.0, y: 0, z: 0}
      scale: {x: 2, y: 2, z: 2}
    m_components:
      - RigidBodyComponent: 77
        m_mass: 1.50
        m_material: stone
  - m_name: 대문
    m_index: 2
    m_parentIndex: 1
  - m_name: Hero
    m_instanceID: 13
    m_index: 3
    m_parentIndex: 0
    m_components:
      - ScriptComponent: 0
        m_scriptType: Walker
        speed: 2
      - ScriptComponent: 0
        m_scriptType: NotWrittenYet
        m_fieldData:
          - 2|7|lives
)";

inline constexpr const char* lamp_prefab = R"(m_name: Lamp
PrefabNode:
  - m_name: Lamp
    m_instanceID: 11
    children:
      - m_name: Bulb
        m_instanceID: 12
)";

struct Walker : Behaviour {
    float speed = 1;
    std::string motto;
    EntityRef home;

    void update(float dt) override
    {
        world().set_world_position(entity(), world().world_position(entity()) + Vec3(speed * dt, 0, 0));
        if (Input::of(world()).is_down(Key::Q)) {
            world().request_quit();
        }
    }
};

inline void furnish_town(StudioProject& project)
{
    project.folder.write("Town.creator", town_scene);
    project.folder.write("Lamp.prefab", lamp_prefab);
    project.set_up = [](World& world) {
        register_script<Walker>(world, "Walker")
            .field("speed", &Walker::speed)
            .field("motto", &Walker::motto)
            .field("home", &Walker::home);
    };
}

/// The hierarchy as `A(B,C),D`.
inline std::string outline_of(const World& world, EntityRef parent = {})
{
    std::string text;
    for (const EntityRef child : world.children(parent)) {
        text += (text.empty() ? "" : ",") + std::string(world.name(child));
        text += world.first_child(child) ? "(" + outline_of(world, child) + ")" : "";
    }
    return text;
}

class TownTest : public ::testing::Test {
protected:
    void SetUp() override
    {
        furnish_town(project);
        workspace.emplace(project.options());
        ASSERT_TRUE(workspace->open_scene(file("Town.creator")));
    }

    [[nodiscard]] std::filesystem::path file(const char* name) const { return project.folder.path() / name; }
    [[nodiscard]] World& world() const { return workspace->world(); }
    [[nodiscard]] studio::SceneEdits& edits() const { return workspace->edits(); }
    [[nodiscard]] studio::Documents& documents() { return workspace->documents(); }
    [[nodiscard]] studio::OpenAsset& asset() const { return *workspace->scene_asset(); }
    [[nodiscard]] std::string text() const { return write_document(asset().document()); }
    [[nodiscard]] EntityRef named(std::string_view name) const { return world().find(name); }
    [[nodiscard]] ComponentRef walker() const { return world().first_component(named("Hero")); }
    [[nodiscard]] float speed() const { return std::get<float>(world().get_field(walker(), "speed")); }
    void set_speed(float value) const { edits().set_field(walker(), {"speed", FieldType::Float}, value); }

    StudioProject project;
    std::optional<studio::Workspace> workspace;
};

} // namespace creator::testing
