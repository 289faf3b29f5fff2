#pragma once

#include "scene/component_table.hpp"
#include "scene/destruction.hpp"
#include "scene/entity_table.hpp"
#include "scene/event_queue.hpp"
#include "scene/lifecycle.hpp"
#include "scene/spawner.hpp"
#include "scene/system_list.hpp"
#include "scene/type_registry.hpp"

#include <creator/script_bridge.hpp>
#include <creator/world.hpp>

#include <map>
#include <optional>
#include <set>

namespace creator::detail {

[[nodiscard]] std::uint32_t new_scene_id();
[[nodiscard]] std::uint64_t new_revision();

/// The parts of a World. Only the scene layer and its tests use this.
struct WorldState {
    WorldState(World& owner, WorldOptions chosen);

    static WorldState& of(World& world) { return *world.state_; }
    static const WorldState& of(const World& world) { return *world.state_; }

    ComponentType& register_type(TypeRegistry::Entry entry);
    [[nodiscard]] ScriptCall script_call(Hook hook, ComponentRef component) const;
    void log_hierarchy_change(EntityRef entity) const
    {
        if (hierarchy_log != nullptr) {
            hierarchy_log->push_back(entity);
        }
    }

    World& world;
    WorldTables& tables;
    WorldOptions options;
    /// By object key.
    std::vector<std::shared_ptr<void>> resources;
    std::multimap<std::string_view, std::function<void(StateVisitor&)>> resource_visits;

    TypeRegistry types;
    EntityTable entities;
    ComponentTable components;
    /// The creation order of the newest entity or component.
    std::uint64_t created = 0;

    Lifecycle lifecycle{*this};
    Destruction destruction{*this};
    Spawner spawner{*this};
    EventQueue events{world};
    SystemList systems;
    ScriptRuntime* runtime = nullptr;
    CallQueue** held_queue = nullptr;
    std::vector<EntityRef>* hierarchy_log = nullptr;
    Profiler* profiler = nullptr;

    Time time;
    /// Scaled time that no fixed step has covered yet.
    double fixed_backlog = 0;
    Random random;
    std::size_t errors = 0;
    /// What has had its one warning: dropped fixed steps, and entities whose transform is not finite.
    bool warned_of_dropped_time = false;
    std::set<std::string, std::less<>> lost_names;

    std::shared_ptr<PrefabSource> prefabs;
    std::string scene_name;
    std::optional<std::shared_ptr<const Prefab>> requested_scene;

    /// Inside `step`, `open_scene` or `end`, or taking or restoring a snapshot.
    bool busy = false;
    bool tearing_down = false;
    bool restoring = false;
    bool ended = false;
    bool quit_requested = false;

    /// Unique in the process, and new whenever the world's types or assets change.
    std::uint64_t revision = new_revision();
    std::size_t last_snapshot_size = 0;
    /// Set by the first use of a save slot. It is called after each frame, and last of all when the world ends.
    std::function<void(bool is_last)> between_frames;

    std::vector<std::uint32_t> scratch_slots;
    /// What each `TransformCursor` has not read yet.
    std::vector<std::weak_ptr<std::vector<std::uint64_t>>> transform_readers;
    std::optional<TransformCursor> host_cursor;
};

/// Holds `WorldState::busy` for a scope. Throws std::logic_error if called from a hook or system.
class BusyScope {
public:
    BusyScope(WorldState& state, const char* call);
    ~BusyScope() { state_->busy = false; }
    BusyScope(const BusyScope&) = delete;
    BusyScope& operator=(const BusyScope&) = delete;

private:
    WorldState* state_;
};

/// Tears the open scene down, and builds `scene`, if there is one, around the persistent entities.
void switch_scene(WorldState& state, const std::shared_ptr<const Prefab>& scene);

/// Brings the stored world matrices up to date, as the end of each frame does. Warns of transforms that are not
/// finite, once for each entity name.
void update_transforms(WorldState& state);

} // namespace creator::detail
