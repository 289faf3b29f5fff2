#include "editing/physics/collider_editing.hpp"
#include "editing/selection.hpp"
#include "studio/widgets/editor.hpp"

namespace creator::studio {

EditorFamily physics_family(Workspace& workspace, EditorTabs& /*tabs*/)
{
    EditorFamily family{.add_lines = add_physics_lines, .add_size_handles = add_collider_handles};
    for (const char* type : {"RigidBodyComponent", "MeshColliderComponent", "FixedJoint", "HingeJoint"}) {
        family.components.push_back({type, {Icon::Solid, color::green}, -1});
    }
    for (const char* type : {"BoxColliderComponent", "SphereColliderComponent", "CapsuleColliderComponent",
                             "CylinderColliderComponent", "CharacterControllerComponent"}) {
        const auto fit = [&workspace, type](EntityRef entity) { fit_collider(workspace, entity, type); };
        const auto inspect = [&workspace, fit](ComponentRef /*component*/) {
            if (ImGui::Button("Fit to what is drawn", {-1, 0})) {
                workspace.documents().group("Fit", [&] { edit_each(workspace, workspace.selected(), "Fit", fit); });
            }
        };
        family.components.push_back({type, {Icon::Solid, color::green}, -1, inspect, fit});
    }
    return family;
}

} // namespace creator::studio
