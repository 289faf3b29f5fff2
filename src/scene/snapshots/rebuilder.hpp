#pragma once

#include "scene/snapshots/state_reader.hpp"
#include "scene/snapshots/world_image.hpp"
#include "scene/spawner.hpp"

namespace creator::detail {

/// Puts an image's entities and components in the place of a world's own, running no hook.
class Rebuilder {
public:
    /// Finds the prefabs and types, and changes nothing. The image must have been checked. The reader may have failed
    /// afterwards.
    Rebuilder(WorldState& state, const WorldImage& image, StateReader& reader, Diagnostics& diagnostics);

    /// Whether the game lacks half or more of the image's prefabs and script classes.
    [[nodiscard]] bool lacks_most() const { return missing_ != 0 && 2 * missing_ >= named_; }
    /// By saved type. Null for one that is gone.
    [[nodiscard]] std::span<ComponentType* const> types() const { return types_; }

    void rebuild();
    /// After that, for a saved type: the instance of each of its components, or nothing for one that was not made.
    [[nodiscard]] std::span<const std::optional<std::uint32_t>> instance_ids(std::size_t type) const
    {
        return instance_ids_[type];
    }

private:
    using Instances = std::vector<std::shared_ptr<const PrefabInstance>>;

    struct FoundPrefab {
        /// Null if it is gone.
        std::shared_ptr<const Spawner::Plan> plan;
        std::optional<PrefabMatch> match;
    };

    void find_types();
    void find_prefabs(Diagnostics& diagnostics);
    void list_additions(const Prefab& prefab, const PrefabMatch& match);
    std::shared_ptr<const Prefab> load(const SavedPrefab& saved, Diagnostics& diagnostics);
    std::shared_ptr<const Prefab> prefab_in_use(const SavedPrefab& saved) const;

    void clear();
    void release_components();
    [[nodiscard]] std::shared_ptr<const PrefabInstance> living_instance(const Prefab* prefab,
                                                                        std::span<const EntityRef> entities) const;
    [[nodiscard]] Instances make_instances() const;
    void add_entities(Instances& instances);
    void add_component(const SavedComponent& saved);
    [[nodiscard]] const Spawner::Prepared* find_record(const SavedComponent& saved, const ComponentTemplate*& source);
    void set_flags(const SavedComponent& saved);
    void add_pending_work();

    WorldState* state_;
    const WorldImage* image_;
    StateReader* reader_;
    std::vector<ComponentType*> types_;
    std::vector<FoundPrefab> prefabs_;
    std::vector<std::vector<std::optional<std::uint32_t>>> instance_ids_;
    /// By saved type. Each is used again, since counting a reference to a recipe waits for all earlier writes.
    std::vector<NewComponent> requests_;
    /// By slot.
    std::vector<const SavedEntity*> entities_;
    std::size_t named_ = 0;
    std::size_t missing_ = 0;
};

} // namespace creator::detail
