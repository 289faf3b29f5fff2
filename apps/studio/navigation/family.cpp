#include "editing/navigation/baked_layers.hpp"
#include "editing/navigation/navigation_lines.hpp"
#include "studio/widgets/editor.hpp"
#include "studio/widgets/widgets.hpp"

namespace creator::studio {

EditorFamily navigation_family(Workspace& workspace, EditorTabs& /*tabs*/)
{
    const auto choose_layers = [&workspace](ComponentRef surface) {
        std::vector<BakedLayer> layers = baked_layers(workspace.world(), surface);
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            if (layers[layer].name.empty()) {
                continue;
            }
            ImGui::PushID(static_cast<int>(layer));
            property(layers[layer].name);
            if (ImGui::Checkbox("##baked", &layers[layer].is_baked)) {
                toggle_baked_layer(workspace, surface, layer);
            }
            ImGui::PopID();
        }
    };
    return {.components = {{"NavMeshSurface", {Icon::Entity, color::green}, -2, choose_layers}},
            .add_lines = add_navigation_lines};
}

} // namespace creator::studio
