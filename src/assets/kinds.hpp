#pragma once

#include <creator/project.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

// What the readers of trees and controllers give to `attach_project`, `check_file` and `format_file`.

namespace creator::assets {

/// A file under check. Each `check_` function gives the map of facts that `creator check --json` prints.
struct CheckScope {
    std::filesystem::path file;
    /// Both are null when the file is checked alone. The world has the project's scripts, and is null without them.
    Project* project = nullptr;
    World* world = nullptr;
};

// Defined in trees/hooks.cpp

/// Makes the world's tree components load from the project, and reload through `on_assets_changed`.
void attach_trees(World& world, const std::shared_ptr<Project>& project);
DataNode check_tree(const Document& document, const CheckScope& scope, Diagnostics& diagnostics);
DataNode check_xml_tree(const TextFile& text, const CheckScope& scope, Diagnostics& diagnostics);
DataNode check_blackboard(const Document& document, const CheckScope& scope, Diagnostics& diagnostics);
/// The text as it is saved, with every comment. Nothing after an error.
std::optional<std::string> format_xml_tree(const TextFile& text, Diagnostics& diagnostics);

// Defined in animation/hooks.cpp

/// Makes the world's animators load from the project, and reload through `on_assets_changed`.
void attach_animation(World& world, const std::shared_ptr<Project>& project);
DataNode check_controller(const Document& document, const CheckScope& scope, Diagnostics& diagnostics);
/// Checks an `Animator` record of a prefab or scene that is checked alone.
void check_animator_record(const ComponentTemplate& record, const Prefab& prefab, Diagnostics& diagnostics);

} // namespace creator::assets
