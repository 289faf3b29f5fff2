#pragma once

// A scene whose one component holds nested data.

#include "fixture.hpp"

#include <creator/behaviour.hpp>

namespace creator::testing {

struct Patrol {
    struct Stop {
        EntityRef post;
        float wait = 1;

        friend void describe(StructBuilder<Stop>& stop) { stop.field("post", &Stop::post).field("wait", &Stop::wait); }
    };

    std::vector<Stop> stops;
};

inline void furnish_patrol(StudioProject& project)
{
    project.folder.write("Camp.creator", R"(m_sceneName: Camp
m_SceneObjects:
  - {m_name: Camp, m_index: 0, m_parentIndex: 0, m_childrenIndices: [1, 3]}
  - m_name: Guard
    m_index: 1
    m_parentIndex: 0
    m_childrenIndices: [2]
    m_components:
      - Patrol: 0
        stops:
          - {post: 5} # the first
  - {m_name: Post, m_instanceID: 5, m_index: 2, m_parentIndex: 1}
  - {m_name: Well, m_index: 3, m_parentIndex: 0}
)");
    project.set_up = [](World& world) { register_component<Patrol>(world, "Patrol").field("stops", &Patrol::stops); };
}

} // namespace creator::testing
