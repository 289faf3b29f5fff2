#include "editing/animation/live_animator.hpp"

#include "editing/link_edits.hpp"

#include "editing/animation/state_layout.hpp"

#include <creator/animation_assets.hpp>
#include <creator/authoring/records.hpp>

#include <algorithm>

namespace creator::studio::graphs {
namespace {

const char* animator_key_of(AssetKind kind)
{
    return kind == model_kind ? "m_Motion" : "m_controller";
}

/// Whether a component was built from an Animator of the file that it came from.
bool comes_from(const Workspace& workspace, ComponentRef component, const AnimatorPlace& place)
{
    if (const std::optional<DataPath> record = workspace.record_of(component)) {
        return *record == place.record;
    }
    const EntityOrigin origin = workspace.world().origin(workspace.world().owner(component));
    if (origin.prefab == nullptr) {
        return false;
    }
    const EntityTemplate& built = origin.prefab->entities[origin.index];
    return place.id != 0 ? built.id == place.id : built.name == place.name;
}

} // namespace

LayerStatus status_in(const Animator& animator, const AnimatorController& edited, int layer)
{
    const AnimatorLayer& own = edited.layers.at(static_cast<std::size_t>(layer));
    const std::vector<AnimatorLayer>& layers = animator.controller().layers;
    const bool is_in_place = layer < std::ssize(layers) && layers[layer].name == own.name;
    const auto played =
        is_in_place ? layers.begin() + layer : std::ranges::find(layers, own.name, &AnimatorLayer::name);
    if (played == layers.end()) {
        return {};
    }
    LayerStatus status = animator.status(static_cast<std::size_t>(played - layers.begin()));
    for (std::int32_t* state : {&status.state, &status.previous_state, &status.transition_owner}) {
        *state = *state >= 0 ? find_state(own, played->states[*state].name) : -1;
    }
    return status;
}

std::vector<Animator*> animators_of(Workspace& workspace, const ControllerDocument& document)
{
    std::vector<Animator*> found;
    for (Animator* animator : animators(workspace.world())) {
        if (animator->controller().file == document.controller().file &&
            (!document.place() || comes_from(workspace, animator->component(), *document.place()))) {
            found.push_back(animator);
        }
    }
    return found;
}

Animator* selected_animator(const Workspace& workspace, std::span<Animator* const> candidates)
{
    const World& world = workspace.world();
    const EntityRef selected = workspace.selection();
    auto found = std::ranges::find(candidates, selected, &Animator::entity);
    if (found == candidates.end() && selected) {
        found = std::ranges::find_if(candidates, [&](const Animator* animator) {
            return is_within(world, selected, animator->entity()) || is_within(world, animator->entity(), selected);
        });
    }
    return found != candidates.end() ? *found : nullptr;
}

ControllerSource open_controller_of(Workspace& workspace, ComponentRef component)
{
    const World& world = workspace.world();
    const ComponentTemplate* source = world.source_of(component);
    const Prefab* prefab = world.origin(world.owner(component)).prefab;
    if (source == nullptr || prefab == nullptr) {
        return {};
    }
    if (const auto named = value_of<std::string>(source->data, "m_controller"); is_reference(named)) {
        Diagnostics diagnostics;
        const auto file =
            workspace.project().find(controller_kind, named, source->data.place(prefab->file), diagnostics);
        for (const Diagnostic& diagnostic : diagnostics) {
            workspace.console().report(diagnostic);
        }
        return {file ? workspace.documents().open(file->path) : nullptr};
    }
    const SourceLocation written = source->data.place(prefab->file);
    OpenAsset* asset =
        workspace.record_of(component) ? workspace.scene_asset() : workspace.documents().open(written.file);
    for (AnimatorPlace& place : asset != nullptr ? find_animators(asset->document()) : std::vector<AnimatorPlace>()) {
        // In its source, an inherited animator may have another name and id.
        const DataNode& record = *asset->document().root.at(place.record);
        const bool is_at_its_line = record.line != 0 && record.line == written.line && record.column == written.column;
        if ((written.file != prefab->file && is_at_its_line) || comes_from(workspace, component, place)) {
            return {asset, std::move(place)};
        }
    }
    return {};
}

bool set_animator_asset(Workspace& workspace, ComponentRef component, AssetKind kind, const std::string& reference)
{
    const std::optional<DataPath> record = workspace.record_of(component);
    if (!record && !workspace.is_playing()) {
        return workspace.links().override_key(component, std::string(animator_key_of(kind)), DataNode::of(reference));
    }
    const auto change = [&](Document& scene) {
        set_or_erase(*scene.root.at(*record), animator_key_of(kind), reference);
    };
    return record &&
           workspace.documents().edit(*workspace.scene_asset(), "Set " + std::string(kind.name), change, {*record});
}

std::string animator_asset(const Workspace& workspace, ComponentRef component, AssetKind kind)
{
    const ComponentTemplate* source = workspace.world().source_of(component);
    const std::string reference = source != nullptr ? value_of<std::string>(source->data, animator_key_of(kind)) : "";
    if (!is_reference(reference)) {
        return {};
    }
    const std::vector<AssetFile> files = workspace.project().matches(kind, reference);
    return files.size() == 1 ? files.front().path.filename().string() : reference;
}

} // namespace creator::studio::graphs
