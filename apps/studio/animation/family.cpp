#include "studio/graphs/blackboard_view.hpp"
#include "studio/graphs/controller_forms.hpp"
#include "studio/graphs/editors.hpp"
#include "studio/graphs/model/live_animator.hpp"
#include "studio/graphs/panes.hpp"

#include <creator/animation_assets.hpp>
#include <creator/tree_files.hpp>

#include <fmt/format.h>

namespace creator::studio {
namespace graphs {
namespace {

class GraphEditors final : public EditorFamily {
public:
    GraphEditors(Workspace& workspace, EditorTabs& tabs) : workspace_(&workspace), trees_(workspace, tabs)
    {
        trees_.debugger.on_hit([this](const TreeDebugger::Hit& hit) { trees_.go_to(*hit.tree, hit.node); });
    }

    std::unique_ptr<Editor> make_editor(OpenAsset& asset) override
    {
        return asset.kind() == tree_kind         ? make_tree_editor(trees_, asset)
               : asset.kind() == blackboard_kind ? make_blackboard_editor(*workspace_, asset)
               : asset.kind() == controller_kind ? make_animator_editor(*workspace_, asset)
                                                 : nullptr;
    }

    [[nodiscard]] std::vector<AssetTemplate> templates() const override
    {
        return {{"Tree (XML)", ".xml", new_xml_tree_text},
                {"Tree (.bt)", ".bt", [](const std::string&) { return new_bt_text(); }},
                {"Blackboard", ".blackboard", new_blackboard_text},
                {"Animator controller", ".json", [](const std::string&) { return new_controller_text(); }}};
    }

    void inspect(ComponentRef component) override
    {
        const World& world = workspace_->world();
        const ComponentType* type = world.type_of(component);
        const ComponentTemplate* source = world.source_of(component);
        // A record with a mistake is kept as data, and needs its editor most of all.
        const std::string name = type != nullptr ? type->info().name : source != nullptr ? source->type : "";
        if (name == "BehaviorTreeComponent") {
            inspect_tree(component);
        } else if (name == "Animator") {
            inspect_animator(component);
        }
    }

private:
    void inspect_tree(ComponentRef component)
    {
        World& world = workspace_->world();
        const TreeAgent agent = Trees(world).find(world.owner(component));
        const ComponentTemplate* source = world.source_of(component);
        std::optional<std::filesystem::path> file;
        if (const auto description = agent ? agent.description() : nullptr; description && !description->file.empty()) {
            file = description->file;
        } else if (source != nullptr) {
            file = tree_named_by(workspace_->project(), source->data);
        }
        if (file && ImGui::Button(workspace_->is_playing() ? "Debug tree" : "Open tree", {-1, 0})) {
            trees_.tabs->open(*file);
        }
        if (agent && workspace_->is_playing()) {
            heading("Blackboard");
            const TreeHistory history(world, agent);
            const Blackboard board = agent.blackboard();
            std::string watched;
            draw_live_keys(world, history.keys(history.size()), &board, watched);
        }
    }

    void inspect_animator(ComponentRef component)
    {
        World& world = workspace_->world();
        if (!workspace_->is_playing() && workspace_->record_of(component)) {
            choose_animator_asset(component, "Model", model_kind, "None");
            choose_animator_asset(component, "Controller", controller_kind, "Embedded");
        }
        if (world.source_of(component) != nullptr && ImGui::Button("Open animator", {-1, 0})) {
            open_animator(open_controller_of(*workspace_, component));
        }
        Animator* animator = world.get<Animator>(world.owner(component));
        if (animator == nullptr || !workspace_->is_playing()) {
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
                edit_live_parameter(*animator, parameter);
                ImGui::PopID();
            }
        }
    }

    void choose_animator_asset(ComponentRef component, const char* title, AssetKind kind, const char* none)
    {
        const std::string current = animator_asset(*workspace_, component, kind);
        property(title);
        if (!begin_choice(fmt::format("##{}", title).c_str(), current.empty() ? none : current)) {
            return;
        }
        if (ImGui::Selectable(none, current.empty()) && !current.empty()) {
            set_animator_asset(*workspace_, component, kind, "");
        }
        for (const AssetFile& file : workspace_->project().assets(kind)) {
            const std::string path = file.path.lexically_relative(workspace_->project().root()).generic_string();
            const bool is_current = file.path.filename() == current;
            if (ImGui::Selectable(path.c_str(), is_current)) {
                // CreatorEngine finds a model only by its GUID.
                const std::string name = kind == model_kind ? file.guid : file.path.filename().string();
                set_animator_asset(*workspace_, component, kind,
                                   workspace_->project().matches(kind, name).size() == 1 ? name : path);
            }
        }
        ImGui::EndCombo();
    }

    void open_animator(const ControllerSource& source)
    {
        if (source.place) {
            const std::string key = fmt::format("{}#{}#{}", source.asset->path().string(), source.place->id,
                                                source.place->id != 0 ? "" : source.place->name);
            trees_.tabs->show(key, [&] { return make_animator_editor(*workspace_, *source.asset, source.place); });
        } else if (source.asset != nullptr) {
            trees_.tabs->open(source.asset->path());
        }
    }

    Workspace* workspace_;
    TreeServices trees_;
};

} // namespace
} // namespace graphs

std::unique_ptr<EditorFamily> make_graph_editors(Workspace& workspace, EditorTabs& tabs)
{
    return std::make_unique<graphs::GraphEditors>(workspace, tabs);
}

} // namespace creator::studio
