#pragma once

// For editors: following a small edit of a large scene without reading and building all of it again.

#include <creator/handles.hpp>
#include <creator/prefab_links.hpp>

#include <functional>
#include <span>

namespace creator {

/// Keeps the hierarchy and the ids of one scene's document between edits, so that an edit need not read them.
class KeptOutline {
public:
    struct State;

    KeptOutline();
    ~KeptOutline();
    KeptOutline(const KeptOutline&) = delete;
    KeptOutline& operator=(const KeptOutline&) = delete;

    /// Runs `change`, which may add, move, remove and enable entities with <creator/scene_document.hpp>. Beyond that it
    /// alters only the records that the paths in `records` lead into, and not their links.
    /// Records keep their paths: a new one goes last, and a removed one leaves a null, which is not written.
    /// Gives the sorted paths of the records that may differ. Nothing if all were numbered anew after all.
    std::optional<std::vector<DataPath>> edit(Document& document, std::vector<DataPath> records,
                                              const std::function<void(Document&)>& change);
    /// Call it when the document has changed in any other way.
    void forget();

    [[nodiscard]] State& state() const { return *state_; }

private:
    std::unique_ptr<State> state_;
};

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
reread_scene(const Document& document, KeptOutline& kept, const FindSource& sources, Prefab& old,
             std::vector<EntityNodes>& old_nodes,
             const std::function<EarlierEntity(const DataNode& record)>& earlier_of, Diagnostics& diagnostics);

/// Makes a dormant world show the revision of a scene whose `old_entities` are all alive, and gives the new ones.
/// An entity that was there keeps its handle, and its components too unless it has changed.
std::vector<EntityRef> revise_scene(World& world, std::span<const EntityRef> old_entities,
                                    const SceneRevision& revision);

} // namespace creator
