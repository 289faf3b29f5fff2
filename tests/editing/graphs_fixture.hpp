#pragma once

#include "editing/ai/tree_document.hpp"
#include "editing/fixture.hpp"

#include <creator/animator.hpp>
#include <creator/register_node.hpp>
#include <creator/trees.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>

namespace creator::testing {

inline constexpr const char* guard_tree = R"(<?xml version="1.0"?>
<!-- A guard. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <ReactiveSequence name="Escape">
        <IsHurt/> <!-- under 30 -->
        <!-- Runs for ever. -->
        <Flee   name='도망' />
      </ReactiveSequence>
      <Patrol/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
)";

inline constexpr const char* guard_board = R"(# What a guard knows.
Guard:
  - key: health
    value: {Type: 3, FloatValue: 100, Note: kept}
)";

inline constexpr const char* guard_scene = R"(m_Entities:
  - {m_name: Main, m_index: 0, m_parentIndex: -1, m_childrenIndices: [1, 2]}
  - m_name: Ann
    m_instanceID: 11
    m_index: 1
    m_parentIndex: 0
    m_components:
      - {BehaviorTreeComponent: 0, name: Guard, blackBoardName: Guard}
  - m_name: Bob
    m_instanceID: 12
    m_index: 2
    m_parentIndex: 0
    m_components:
      - {BehaviorTreeComponent: 0, name: Guard, blackBoardName: Guard}
      - Animator: 0
        m_Skeleton:
          m_animations:
            - {m_name: idle, m_length: 1}
            - {m_name: walk, m_length: 1}
        m_animationControllers:
          - name: Base
            m_curState: {m_name: Idle, index: 0}
            StateVec:
              - {m_name: Idle, AnimationIndex: 0, Transitions: ~}
              - {m_name: Walk, AnimationIndex: 1, Transitions: ~}
        Parameters:
          - {name: Speed, vType: 0}
)";

/// Two guards who patrol until their health is under 30.
inline void furnish_guards(StudioProject& project)
{
    project.folder.write("Guard.xml", guard_tree);
    project.folder.write("Guard.blackboard", guard_board);
    project.folder.write("Main.creator", guard_scene);
    project.set_up = [](World& world) {
        install_animation(world);
        register_condition(world, "IsHurt", [](NodeContext& c) { return c.blackboard().get_float("health") < 30; });
        register_action(world, "Flee", [](NodeContext&) { return NodeStatus::Running; });
        register_action(world, "Patrol", [](NodeContext&) { return NodeStatus::Running; });
    };
}

/// A workspace on that project.
class GraphsTest : public ::testing::Test {
protected:
    GraphsTest()
    {
        furnish_guards(project);
        workspace.emplace(project.options());
        workspace->open_scene(project.folder.path() / "Main.creator");
    }

    [[nodiscard]] studio::Documents& documents() { return workspace->documents(); }
    studio::OpenAsset& open(const std::string& name) { return *documents().open(project.folder.path() / name); }
    studio::OpenAsset& create(const std::string& name, std::string_view text)
    {
        return *documents().create(project.folder.path() / name, text);
    }

    studio::graphs::TreeDocument edit_tree(studio::OpenAsset& asset)
    {
        studio::graphs::TreeDocument tree(documents(), asset, workspace->project());
        tree.set_context(Trees(workspace->world()).node_types(), nullptr);
        return tree;
    }

    void play_frames(int count)
    {
        workspace->play();
        for (int frame = 0; frame < count; ++frame) {
            workspace->update(1.0 / 60);
        }
    }

    StudioProject project;
    std::optional<studio::Workspace> workspace;
};

inline std::string text_of(const studio::OpenAsset& asset)
{
    return asset.is_text() ? asset.text().text : write_document(asset.document());
}

inline NodeId id_of(const studio::graphs::TreeDocument& tree, std::string_view title)
{
    const auto found = std::ranges::find(tree.tree().nodes, title, studio::graphs::title_of);
    return found != tree.tree().nodes.end() ? found->id : throw std::runtime_error("no node " + std::string(title));
}

inline studio::graphs::PaletteEntry entry_of(const studio::graphs::TreeDocument& tree, std::string_view title)
{
    const auto& palette = tree.catalog().palette();
    const auto found = std::ranges::find(palette, title, &studio::graphs::PaletteEntry::title);
    return found != palette.end() ? *found : throw std::runtime_error("no type " + std::string(title));
}

} // namespace creator::testing
