#pragma once

// How the components of scenes and prefabs name their trees and blackboards.

#include "editing/workspace.hpp"

namespace creator::studio::graphs {

/// The tree that a "BehaviorTreeComponent" record names, if the project has it.
[[nodiscard]] std::optional<std::filesystem::path> tree_named_by(const Project& project, const DataNode& record);

/// The blackboard that goes with a tree: the one that a scene or prefab pairs it with, else one of the same stem.
/// `scene` is looked at first, and may be null.
[[nodiscard]] std::optional<std::filesystem::path>
blackboard_for(const Project& project, const std::filesystem::path& tree, const OpenAsset* scene);

/// A record names each of its two files twice, and the GUID counts. From now on, editing a name sets its GUID too.
void keep_guids_with_names(Workspace& workspace);

} // namespace creator::studio::graphs
