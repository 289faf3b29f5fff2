#include "editing/ai/tree_references.hpp"
#include "studio/ai/blackboard_view.hpp"
#include "studio/ai/editors.hpp"
#include "studio/graphs/panes.hpp"

#include <creator/tree_files.hpp>

namespace creator::studio {
namespace graphs {
namespace {

void inspect_tree(Workspace& workspace, EditorTabs& tabs, ComponentRef component)
{
    World& world = workspace.world();
    const TreeAgent agent = Trees(world).find(world.owner(component));
    const ComponentTemplate* source = world.source_of(component);
    std::optional<std::filesystem::path> file;
    if (const auto description = agent ? agent.description() : nullptr; description && !description->file.empty()) {
        file = description->file;
    } else if (source != nullptr) {
        file = tree_named_by(workspace.project(), source->data);
    }
    if (file && ImGui::Button(workspace.is_playing() ? "Debug tree" : "Open tree", {-1, 0})) {
        tabs.open(*file);
    }
    if (agent && workspace.is_playing()) {
        heading("Blackboard");
        const TreeHistory history(world, agent);
        std::string watched;
        draw_live_keys(workspace, history.keys(history.size()), agent, watched);
    }
}

} // namespace
} // namespace graphs

EditorFamily ai_family(Workspace& workspace, EditorTabs& tabs)
{
    using namespace graphs;
    keep_guids_with_names(workspace);
    const auto trees = std::make_shared<TreeServices>(workspace, tabs);
    trees->debugger.on_hit([&services = *trees](const TreeDebugger::Hit& hit) { services.go_to(*hit.tree, hit.node); });

    const Badge badge{Icon::Tree, color::green};
    const AssetEditing tree{tree_kind.name,
                            badge,
                            [trees](OpenAsset& asset) { return make_tree_editor(*trees, asset); },
                            {{"Tree (XML)", ".xml", new_xml_tree_text},
                             {"Tree (.bt)", ".bt", [](const std::string&) { return new_bt_text(); }}},
                            {"name"}};
    const AssetEditing blackboard{blackboard_kind.name,
                                  {Icon::Board, color::teal},
                                  [&workspace](OpenAsset& asset) { return make_blackboard_editor(workspace, asset); },
                                  {{"Blackboard", ".blackboard", new_blackboard_text}},
                                  {"blackBoardName"}};
    const auto inspect = [&workspace, &tabs](ComponentRef component) { inspect_tree(workspace, tabs, component); };
    return {.assets = {tree, blackboard}, .components = {{"BehaviorTreeComponent", badge, 20, inspect}}};
}

} // namespace creator::studio
