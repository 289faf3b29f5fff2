#pragma once

// Layers, and CreatorEngine's two files that name them and say which collide.

#include <creator/physics.hpp>
#include <creator/project.hpp>

namespace creator::physics {

/// TagManager.asset and CollisionMatrix.asset.
extern const AssetKind layer_file_kind;

/// Fills in what the project's layer files say. True if it has a collision matrix.
bool read_layer_files(Project& project, PhysicsSettings& settings, Diagnostics& diagnostics);

/// The index of a layer. 0, with a warning, if there is none of that name.
[[nodiscard]] std::uint8_t layer_named(std::string_view name, std::span<const std::string> layers,
                                       const SourceLocation& from, Diagnostics& diagnostics);
/// The record's `m_collisionType`, else the index of its `m_layer`.
[[nodiscard]] std::uint8_t layer_of_record(const Prefab& prefab, const EntityTemplate& record,
                                           std::span<const std::string> layers, Diagnostics& diagnostics);

} // namespace creator::physics
