#pragma once

#include "editing/animation/controller_document.hpp"
#include "editing/workspace.hpp"

#include <creator/animator.hpp>

namespace creator::studio::graphs {

/// Where a playing layer stands, as states of the edited one. They are matched by name, so -1 may mean an edit that
/// is not saved yet.
[[nodiscard]] LayerStatus status_in(const Animator& animator, const AnimatorController& edited, int layer);

/// The animators of the workspace's world that play a controller.
[[nodiscard]] std::vector<Animator*> animators_of(Workspace& workspace, const ControllerDocument& document);
/// Of those, the one on the selected entity, else on one above or below it. Null if there is none.
[[nodiscard]] Animator* selected_animator(const Workspace& workspace, std::span<Animator* const> candidates);

/// The file in which an Animator's controller is edited.
struct ControllerSource {
    OpenAsset* asset = nullptr;
    std::optional<AnimatorPlace> place;
};

/// Opens that file. Its asset is null if the component was made by code.
[[nodiscard]] ControllerSource open_controller_of(Workspace& workspace, ComponentRef component);

/// Makes an Animator of the edited scene name a file of the project: its model, or else its controller.
/// An empty reference names none, so that the embedded controller plays. False if nothing changed.
bool set_animator_asset(Workspace& workspace, ComponentRef component, AssetKind kind, const std::string& reference);
/// What it names now: the file's name if the project has the file.
[[nodiscard]] std::string animator_asset(const Workspace& workspace, ComponentRef component, AssetKind kind);

} // namespace creator::studio::graphs
