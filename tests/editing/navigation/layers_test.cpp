#include "../fixture.hpp"
#include "editing/navigation/baked_layers.hpp"

#include <creator/navigation.hpp>

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

TEST(BakedLayers, AreToggledByNameAndUndone)
{
    StudioProject project;
    const auto file = project.folder.write(
        "Main.creator", "m_Entities:\n  - {m_name: Main}\n  - {m_name: Level, m_components: [{NavMeshSurface: 0}]}\n");
    Diagnostics problems;
    const std::shared_ptr<Project> opened =
        Project::open(project.folder.path(), problems, {physics_module(), navigation_module()});
    const auto make_world = [opened](const WorldOptions& options) {
        auto made = std::make_shared<World>(options);
        attach_project(*made, opened);
        return made;
    };
    studio::Workspace workspace({.project = opened, .make_world = make_world, .log = project.log});
    workspace.open_scene(file);
    const auto surface = [&] { return workspace.world().get<NavMeshSurface>(workspace.world().find("Level")); };
    const auto left_out = [&] {
        std::vector<std::string> names;
        for (const studio::BakedLayer& layer : studio::baked_layers(workspace.world(), surface()->component())) {
            if (!layer.is_baked) {
                names.push_back(layer.name);
            }
        }
        return names;
    };
    studio::toggle_baked_layer(workspace, surface()->component(), 3);
    EXPECT_THAT(left_out(), ::testing::ElementsAre("Water"));
    EXPECT_EQ(surface()->layers, ~LayerMask{8});
    workspace.undo();
    EXPECT_THAT(left_out(), ::testing::IsEmpty());
}

} // namespace
} // namespace creator::testing
