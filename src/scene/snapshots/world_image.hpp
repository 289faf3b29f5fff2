#pragma once

// What a snapshot holds of the world itself, without what its types, resources and systems keep. These records are
// the file format: a change needs a new version of that, or a new name in the visit.

#include "scene/snapshots/saved_prefabs.hpp"

#include <creator/world.hpp>

namespace creator::detail {

struct SavedEntity {
    enum Flag : std::uint32_t { Enabled = 1, Marked = 2, Persistent = 4 };

    std::uint64_t creation_order;
    std::uint32_t slot;
    std::uint32_t parent;
    /// Its prefab's instance, counted from 1, or 0.
    std::uint32_t instance;
    std::uint32_t index_in_prefab;
    /// Its name, tag and layer, among the labels.
    std::array<std::uint32_t, 3> labels;
    std::uint32_t flags;
    Transform transform;
};
static_assert(sizeof(SavedEntity) == 80);

struct SavedComponent {
    enum Flag : std::uint16_t {
        Enabled = 1,
        Marked = 2,
        SwitchedOff = 4,
        Queued = 8,
        Awake = 16,
        InScene = 32,
        Live = 64,
        Started = 128,
    };

    std::uint64_t creation_order;
    std::uint32_t slot;
    std::uint32_t entity;
    /// These two count from 1, and 0 is none: its record among those of its entity in the prefab, and its type.
    std::uint32_t record;
    std::uint16_t type;
    std::uint16_t flags;
};
static_assert(sizeof(SavedComponent) == 24);

struct SavedType {
    std::string name;
    bool is_script = false;
};

struct SavedInstance {
    std::uint32_t prefab;
    std::uint32_t entity_count;
};

struct SavedEvent {
    EntityRef receiver;
    std::uint64_t type = 0;
    /// For a `MethodCall`, the method's name, and its argument.
    std::string data;
    Vec2 argument{0.0F};
};

/// An entity that was built from a persistent record.
struct SavedSurvivor {
    std::uint64_t id;
    EntityRef entity;
};

struct WorldImage {
    enum Request : std::uint32_t { NoScene, EmptyScene, FirstPrefab };

    /// The world must be between frames. It calls no code of the host, so it may run on another thread.
    [[nodiscard]] static WorldImage of(WorldState& state);
    /// Completes what that gave.
    void outline_prefabs(const PrefabSource* source);

    void visit_state(StateVisitor& visitor);
    /// Refuses what no world could have had, and what this one has no room for.
    void check(const WorldOptions& options, StateVisitor& visitor) const;

    Time time;
    double fixed_backlog = 0;
    Random random;
    std::uint64_t created = 0;
    std::string scene_name;
    std::uint32_t requested_scene = NoScene;

    /// By slot, free ones included.
    std::vector<std::uint32_t> entity_generations;
    std::vector<std::uint32_t> component_generations;
    /// Parents first, and children in their order.
    std::vector<SavedEntity> entities;
    /// Oldest first.
    std::vector<SavedComponent> components;
    std::vector<std::string> labels;
    std::vector<SavedType> types;

    std::vector<SavedPrefab> prefabs;
    std::vector<SavedInstance> instances;
    /// Those of each instance in turn.
    std::vector<EntityRef> instance_entities;
    std::vector<SavedSurvivor> survivors;
    std::vector<SavedEvent> events;
};

} // namespace creator::detail
