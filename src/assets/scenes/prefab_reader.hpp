#pragma once

#include "assets/scenes/overrides.hpp"

#include <creator/asset_kind.hpp>
#include <creator/scene_document.hpp>

#include <map>

namespace creator::assets {

/// What one file says by itself. Its instances are plain entities so far. It points into the document.
struct OwnRecords {
    struct Instance {
        std::uint32_t entity = 0;
        const DataNode* record = nullptr;
        bool has_own_flag = false;
        std::vector<WrittenOverride> overrides;
    };

    Prefab prefab;
    bool is_scene = false;
    /// Empty unless they were asked for.
    std::vector<EntityNodes> nodes;
    std::vector<Instance> instances;
    /// The children of instances that say where they lie, by index.
    std::map<std::uint32_t, WrittenTarget> below;
};

/// Nothing after an error.
[[nodiscard]] std::optional<OwnRecords> read_own_records(const Document& document, bool with_nodes,
                                                         Diagnostics& diagnostics);

/// The map with an entity's position, rotation and scale: a `Transform` record, else `m_transform`, else null.
[[nodiscard]] const DataNode* find_transform(const DataNode& entity);
/// The parts that the entity does not give stay as they are in `transform`.
[[nodiscard]] Transform read_transform(const DataNode& entity, const DataReader& reader, Transform transform = {});
/// Has each module of the scope check its records.
void check_records(const Prefab& prefab, const CheckScope& scope, Diagnostics& diagnostics);

} // namespace creator::assets
