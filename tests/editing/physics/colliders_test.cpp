#include "../fixture.hpp"
#include "editing/physics/collider_editing.hpp"

#include <creator/physics.hpp>

#include <gmock/gmock.h>

namespace creator::testing {
namespace {

/// Post is 2 by 6 by 2 metres as drawn, with its centre at (0, 3, 0).
struct EditedColliders : ::testing::Test {
    EditedColliders()
    {
        const auto file = project.folder.write("Main.creator", R"(m_Entities:
  - {m_name: Main}
  - m_name: Post
    m_transform: {scale: {x: 2, y: 2, z: 2}}
    m_components: [{ShapeRenderer: 0, m_size: {x: 1, y: 3, z: 1}, m_center: {y: 1.5}}]
)");
        Diagnostics problems;
        const std::shared_ptr<Project> opened = Project::open(project.folder.path(), problems, {physics_module()});
        const auto make_world = [opened](const WorldOptions& options) {
            auto made = std::make_shared<World>(options);
            register_visuals(*made);
            attach_project(*made, opened);
            return made;
        };
        workspace.emplace(StudioOptions{.project = opened, .make_world = make_world, .log = project.log});
        workspace->open_scene(file);
        workspace->select(world().find("Post"));
    }

    void add(const char* type)
    {
        workspace->edits().add_component(workspace->selection(), *world().find_type(type, TypeKind::Component));
        studio::fit_collider(*workspace, workspace->selection(), type);
    }

    /// How far the collider reaches from the post's centre.
    [[nodiscard]] float reach(Vec3 direction) const
    {
        return 20 - raycast(world(), Vec3(0, 3, 0) + (direction * 20.0F), -direction, 20).value().distance;
    }

    [[nodiscard]] World& world() const { return workspace->world(); }

    StudioProject project;
    std::optional<studio::Workspace> workspace;
};

struct ANewCollider : EditedColliders, ::testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(OfType, ANewCollider,
                         ::testing::Values("BoxColliderComponent", "CapsuleColliderComponent",
                                           "CylinderColliderComponent", "CharacterControllerComponent"));

TEST_P(ANewCollider, FitsWhatIsDrawnAndFollowsItsHandles)
{
    add(GetParam());
    EXPECT_NEAR(reach({1, 0, 0}), 1, 0.03);
    EXPECT_NEAR(reach({0, 1, 0}), 3, 0.03);

    const View view{.position = {0, 3, -20}};
    const Vec2 screen(800, 600);
    const Vec2 top = view.to_screen({0, 6, 0}, screen).value();
    std::vector<studio::SizeHandle> handles;
    studio::add_collider_handles(world(), workspace->selection(), handles);
    const studio::SizeHandle* handle = studio::size_handle_at(handles, view, screen, top, 2);
    ASSERT_NE(handle, nullptr);
    const auto value = handle->dragged(view, screen, top, view.to_screen({0, 7, 0}, screen).value(), 0.001F);
    workspace->edits().set_field(handle->component, *handle->field, value.value());
    EXPECT_NEAR(reach({0, 1, 0}), 4, 0.03);
    EXPECT_NEAR(reach({1, 0, 0}), 1, 0.03);

    workspace->documents().end_gesture();
    workspace->undo();
    EXPECT_NEAR(reach({0, 1, 0}), 3, 0.03);
}

TEST_F(EditedColliders, AreDrawnAtTheirSize)
{
    add("SphereColliderComponent");
    std::vector<DebugLine> lines;
    studio::add_physics_lines(world(), {}, lines);
    ASSERT_FALSE(lines.empty());
    for (const DebugLine& line : lines) {
        EXPECT_NEAR(glm::distance(line.from, Vec3(0, 3, 0)), 3, 1e-3);
    }
}

} // namespace
} // namespace creator::testing
