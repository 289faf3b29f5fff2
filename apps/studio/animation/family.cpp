#include "editing/animation/live_animator.hpp"
#include "studio/animation/animator_editor.hpp"
#include "studio/animation/controller_forms.hpp"
#include "studio/graphs/panes.hpp"

#include <creator/animation_assets.hpp>

#include <fmt/format.h>

namespace creator::studio {
namespace graphs {
namespace {

void choose_animator_asset(Workspace& workspace, ComponentRef component, const char* title, const AssetKind& kind,
                           const char* none)
{
    const std::string current = animator_asset(workspace, component, kind);
    property(title);
    if (!begin_choice(fmt::format("##{}", title).c_str(), current.empty() ? none : current)) {
        return;
    }
    if (ImGui::Selectable(none, current.empty()) && !current.empty()) {
        set_animator_asset(workspace, component, kind, "");
    }
    for (const AssetFile& file : workspace.project().assets(kind)) {
        const std::string path = file.path.lexically_relative(workspace.project().root()).generic_string();
        const bool is_current = file.path.filename() == current;
        if (ImGui::Selectable(path.c_str(), is_current)) {
            // CreatorEngine finds a model only by its GUID.
            const std::string name = kind == model_kind ? file.guid : file.path.filename().string();
            set_animator_asset(workspace, component, kind,
                               workspace.project().matches(kind, name).size() == 1 ? name : path);
        }
    }
    ImGui::EndCombo();
}

void open_animator(Workspace& workspace, EditorTabs& tabs, const ControllerSource& source)
{
    if (source.place) {
        const std::string key = fmt::format("{}#{}#{}", source.asset->path().string(), source.place->id,
                                            source.place->id != 0 ? "" : source.place->name);
        tabs.show(key, [&] { return make_animator_editor(workspace, *source.asset, source.place); });
    } else if (source.asset != nullptr) {
        tabs.open(source.asset->path());
    }
}

void inspect_animator(Workspace& workspace, EditorTabs& tabs, ComponentRef component)
{
    World& world = workspace.world();
    if (workspace.is_playing() || world.source_of(component) != nullptr) {
        ImGui::BeginDisabled(workspace.is_playing());
        choose_animator_asset(workspace, component, "Model", model_kind, "None");
        choose_animator_asset(workspace, component, "Controller", controller_kind, "Embedded");
        ImGui::EndDisabled();
    }
    if (world.source_of(component) != nullptr && ImGui::Button("Open animator", {-1, 0})) {
        open_animator(workspace, tabs, open_controller_of(workspace, component));
    }
    Animator* animator = world.get<Animator>(world.owner(component));
    if (animator == nullptr || !workspace.is_playing()) {
        return;
    }
    const AnimatorController& controller = animator->controller();
    for (std::size_t layer = 0; layer < controller.layers.size(); ++layer) {
        property(controller.layers[layer].name);
        ImGui::ProgressBar(animator->status(layer).progress, {-1, 0},
                           std::string(animator->current_state(layer).text).c_str());
    }
    for (int row = 0; const AnimatorParameter& parameter : controller.parameters) {
        if (animator->parameter_type(parameter.name) == parameter.type) {
            ImGui::PushID(row++);
            property(parameter.name);
            edit_live_parameter(workspace, *animator, parameter);
            ImGui::PopID();
        }
    }
}

} // namespace
} // namespace graphs

EditorFamily animation_family(Workspace& workspace, EditorTabs& tabs)
{
    const auto edit = [&workspace](OpenAsset& asset) { return graphs::make_animator_editor(workspace, asset); };
    const auto inspect = [&workspace, &tabs](ComponentRef component) {
        graphs::inspect_animator(workspace, tabs, component);
    };
    const AssetTemplate blank{"Animator controller", ".json", [](const std::string&) { return new_controller_text(); }};
    const Badge badge{Icon::States, color::violet};
    const auto show_model = [](World& world, const std::string& name) {
        NewEntity entity{.component = world.find_type("MeshRenderer", TypeKind::Component)};
        if (entity.component != nullptr) {
            entity.fields = {{{"m_model", FieldType::String}, name}};
        }
        Diagnostics left_to_the_renderer;
        if (const std::shared_ptr<const Model> model = load_model(world, name, {}, left_to_the_renderer)) {
            entity.transform.scale = Vec3(model->metres_per_unit);
        }
        return entity;
    };
    return {.assets =
                {{controller_kind.name, badge, edit, {blank}, {"m_controller"}},
                 {model_kind.name, {Icon::Solid, color::dim}, {}, {}, {"m_model", "m_Motion", "m_source"}, show_model}},
            .components = {{"Animator", badge, 10, inspect}}};
}

} // namespace creator::studio
