#pragma once

// For editors: following a small edit of a large scene without reading and building all of it again.

#include <creator/handles.hpp>
#include <creator/prefab_links.hpp>

#include <functional>
#include <span>

namespace creator {

/// What an entity of a scene was in the version before.
struct EarlierEntity {
    /// Its index then. Nothing if it is new.
    std::optional<std::uint32_t> index;
    /// Whether more than its place in the hierarchy may differ.
    bool has_changed = true;
};

struct SceneRevision {
    std::shared_ptr<const Prefab> prefab;
    /// These two have an item for each of the prefab's entities.
    std::vector<EntityNodes> nodes;
    std::vector<EarlierEntity> earlier;
};

/// Gives what `read_linked_prefab` would, but for the numbers of scopes, and takes the entities that have not changed
/// out of `old` and `old_nodes`, which are spent then. The sources must be as they were. Nothing, with both left whole,
/// if the document is no scene, two records share an id, or an instance or a changed record deserves a diagnostic.
[[nodiscard]] std::optional<SceneRevision>
reread_scene(const Document& document, const FindSource& sources, Prefab& old, std::vector<EntityNodes>& old_nodes,
             const std::function<EarlierEntity(const DataNode& record)>& earlier_of, Diagnostics& diagnostics);

/// Makes a dormant world show the revision of a scene whose `old_entities` are all alive, and gives the new ones.
/// An entity that was there keeps its handle, and its components too unless it has changed.
std::vector<EntityRef> revise_scene(World& world, std::span<const EntityRef> old_entities,
                                    const SceneRevision& revision);

} // namespace creator
