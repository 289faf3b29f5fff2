#pragma once

#include "physics/nodes.hpp"

#include <creator/model.hpp>

#include <map>

namespace creator::physics {

/// The model and mesh that a mesh collider stands for: its own, else those of its entity's renderer.
[[nodiscard]] std::pair<std::string, std::string> mesh_names(const World& world, const MeshCollider& collider);

/// The triangles of models' meshes in their rest pose, made once for each.
class CollisionMeshes {
public:
    /// `reference` loads the model. An empty name takes all meshes. Null if there is no model or no triangle.
    [[nodiscard]] std::shared_ptr<const CollisionMesh> of(const std::shared_ptr<const Model>& model,
                                                          std::string_view reference, const std::string& name);
    void clear() { meshes_.clear(); }

private:
    std::map<std::pair<std::shared_ptr<const Model>, std::string>, std::shared_ptr<const CollisionMesh>> meshes_;
};

} // namespace creator::physics
