#pragma once

#include <creator/component_type.hpp>
#include <creator/detail/world_tables.hpp>
#include <creator/diagnostics.hpp>
#include <creator/jobs.hpp>
#include <creator/profiler.hpp>
#include <creator/random.hpp>
#include <creator/system.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace creator {

struct WorldOptions {
    /// The source of all randomness.
    std::uint64_t seed = 0;
    /// Seconds.
    double fixed_step = 1.0 / 50;
    /// Multiplied by the time scale where that is above 1. Time that would need more fixed steps in one frame is
    /// dropped from them, with one warning.
    unsigned max_fixed_steps = 8;
    /// Address space is reserved for this many entities, and for four times as many components.
    std::uint32_t max_entities = 1U << 22;
    /// For editors: nothing wakes or ticks, and only the slots before and after the frame run.
    bool dormant = false;
    /// Null: standard output and standard error.
    std::shared_ptr<Log> log;
    /// Null: everything runs on the calling thread.
    std::shared_ptr<JobSystem> jobs;
};

/// Simulated time, in seconds.
struct Time {
    /// 1 in the first frame.
    std::uint64_t frame = 0;
    /// Scaled time up to the end of this frame.
    double elapsed = 0;
    float delta = 0;
    float unscaled_delta = 0;
    float scale = 1;
    float fixed_step = 0;
    /// The part of a fixed step left over, in [0, 1), for interpolation.
    float fixed_fraction = 0;
};

/// Where a prefab's root goes. What is not given stays as saved. Position and rotation are in world space.
struct Placement {
    std::optional<Vec3> position;
    std::optional<Quat> rotation;
    EntityRef parent;
    /// False leaves `Awake` to the next frame's start-up, as for the entities of a scene.
    bool wake = true;
};

struct WorldPose {
    EntityRef entity;
    Vec3 position{0.0F};
    Quat rotation{1.0F, 0.0F, 0.0F, 0.0F};
};

/// The prefab or scene that built an entity, and its index there.
struct EntityOrigin {
    const Prefab* prefab = nullptr;
    std::uint32_t index = 0;
};

/// Owns a scene and everything that plays in it. Use a world from one thread at a time; worlds share nothing.
///
/// Dead handles are safe: look-ups give null, empty or identity values, and changes do nothing.
/// Anything but `step`, `open_scene` and `end` may be called from a hook.
class World {
public:
    explicit World(WorldOptions options = {});
    /// Calls `end`.
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    // The frame

    /// Plays one frame of `seconds`, which must be finite and not negative.
    void step(double seconds);
    /// Destroys every entity, with its closing hooks. The world does nothing afterwards.
    void end();
    [[nodiscard]] const Time& time() const;
    /// Takes effect in the next frame. A negative or non-finite scale is refused with a warning.
    void set_time_scale(float scale);
    void request_quit();
    [[nodiscard]] bool quit_requested() const;
    [[nodiscard]] bool is_dormant() const;
    [[nodiscard]] Random& random();
    [[nodiscard]] JobSystem& jobs() const;
    /// Shows time, the random state, entities, and what types, systems and resources keep. It must change nothing.
    void visit_state(StateVisitor& visitor) const;
    /// Of that visit.
    [[nodiscard]] std::uint64_t hash() const;
    /// From `System::before_restore` to `System::after_restore`: see <creator/snapshot.hpp>.
    [[nodiscard]] bool is_restoring() const;

    // Output

    void print(std::string_view line);
    void report(const Diagnostic& diagnostic);
    void report(const Diagnostics& diagnostics);
    /// Errors reported so far.
    [[nodiscard]] std::size_t error_count() const;
    /// Not owned; null turns profiling off. Change it only between frames.
    void set_profiler(Profiler* profiler);
    [[nodiscard]] Profiler* profiler() const;

    // Scenes and prefabs

    /// Null, after reporting why, if there is no such prefab.
    std::shared_ptr<const Prefab> load_prefab(std::string_view name);
    /// Switches at once, between frames; null is an empty scene. Its components wake in the next frame.
    void open_scene(const std::shared_ptr<const Prefab>& scene);
    /// Switches at the start of the next frame. The last request wins.
    void request_scene(std::shared_ptr<const Prefab> scene);
    /// False, after reporting why, if there is no such scene.
    bool request_scene(std::string_view name);
    [[nodiscard]] std::uint32_t scene_id() const;
    [[nodiscard]] std::string_view scene_name() const;
    /// Builds a prefab and wakes its active components. Gives its first root, or null if refused.
    EntityRef instantiate(const std::shared_ptr<const Prefab>& prefab, const Placement& placement = {});

    // Entities

    /// Null, with a diagnostic, while the scene is being torn down, if `parent` is dead, or past the limit.
    EntityRef create(std::string_view name = {}, EntityRef parent = {});
    /// Marks a subtree. It gets no more ticks, and stays alive until the end of the frame.
    void destroy(EntityRef entity);
    /// Keeps the entity's top-level ancestor, with its subtree, across scene switches.
    void dont_destroy_on_load(EntityRef entity);
    [[nodiscard]] bool is_alive(EntityRef entity) const { return tables_.is_alive(entity); }
    [[nodiscard]] bool is_alive(EntityHandle entity) const { return tables_.is_alive(entity); }
    [[nodiscard]] bool is_marked(EntityRef entity) const;
    /// Null while a persistent entity is between scenes.
    [[nodiscard]] EntityHandle handle(EntityRef entity) const;
    [[nodiscard]] EntityRef resolve(EntityHandle entity) const;
    [[nodiscard]] std::size_t entity_count() const;
    [[nodiscard]] EntityOrigin origin(EntityRef entity) const;

    /// Names need not be unique. The three views are valid until the value changes or the entity dies.
    [[nodiscard]] std::string_view name(EntityRef entity) const;
    [[nodiscard]] std::string_view tag(EntityRef entity) const;
    [[nodiscard]] std::string_view layer(EntityRef entity) const;
    void set_name(EntityRef entity, std::string_view name);
    void set_tag(EntityRef entity, std::string_view tag);
    void set_layer(EntityRef entity, std::string_view layer);
    /// The oldest match, or null.
    [[nodiscard]] EntityRef find(std::string_view name) const;
    [[nodiscard]] EntityRef find_with_tag(std::string_view tag) const;

    /// Components that turn active get `OnEnable`, after waking if they never did; the others get `OnDisable`.
    void set_enabled(EntityRef entity, bool enabled);
    [[nodiscard]] bool is_enabled(EntityRef entity) const;
    /// Whether it and all its ancestors are enabled.
    [[nodiscard]] bool is_active(EntityRef entity) const;

    // Hierarchy. The null entity stands for the scene: its children are the top-level entities.

    /// Makes `entity` the last child of `parent`. False, with a warning, if that would make a cycle.
    bool set_parent(EntityRef entity, EntityRef parent, bool keep_world_pose = true);
    [[nodiscard]] EntityRef parent(EntityRef entity) const;
    [[nodiscard]] EntityRef first_child(EntityRef entity) const;
    [[nodiscard]] EntityRef next_sibling(EntityRef entity) const;
    [[nodiscard]] std::size_t child_count(EntityRef entity) const;
    [[nodiscard]] std::vector<EntityRef> children(EntityRef entity) const;
    /// The entity after `current` in a parents-first walk of `root`'s subtree, or null. Start with `root` itself.
    [[nodiscard]] EntityRef next_in_subtree(EntityRef current, EntityRef root) const;

    // Transforms. World values are never stale, and rotations are stored at unit length.

    [[nodiscard]] Transform local_transform(EntityRef entity) const;
    void set_local_transform(EntityRef entity, const Transform& transform);
    void set_local_position(EntityRef entity, Vec3 position);
    void set_local_rotation(EntityRef entity, Quat rotation);
    void set_local_scale(EntityRef entity, Vec3 scale);
    [[nodiscard]] Mat4 world_matrix(EntityRef entity) const;
    [[nodiscard]] Vec3 world_position(EntityRef entity) const;
    /// Turns +Z and +Y the way that its ancestors draw them. A mirror among those shows in `world_scale`.
    [[nodiscard]] Quat world_rotation(EntityRef entity) const;
    /// The drawn length of each axis, with the signs of its own scale. X changes sign if its ancestors mirror it.
    [[nodiscard]] Vec3 world_scale(EntityRef entity) const;
    /// The unit vector along which a local direction is drawn: (0, 0, 1) gives its forward.
    [[nodiscard]] Vec3 world_direction(EntityRef entity, Vec3 local) const;
    /// A point of the world in the entity's space. Nothing if a scale is zero.
    [[nodiscard]] std::optional<Vec3> to_local_point(EntityRef entity, Vec3 point) const;
    /// The local transform that keeps its world position, rotation and scale below `parent`, as `set_parent` does.
    [[nodiscard]] Transform transform_below(EntityRef entity, EntityRef parent) const;
    void set_world_position(EntityRef entity, Vec3 position);
    void set_world_rotation(EntityRef entity, Quat rotation);
    /// Turns its forward to a point of the world. Its own position leaves it as it is.
    void look_at(EntityRef entity, Vec3 target, Vec3 up = {0.0F, 1.0F, 0.0F});
    /// Each entity ends at its pose, whatever the order of parents and children in the list.
    void set_world_poses(std::span<const WorldPose> poses);
    /// Up-to-date world matrices, indexed by `EntityRef::index`. The storage never moves.
    [[nodiscard]] std::span<const Mat4> world_matrices();
    /// `TransformCursor::take_changed` of a cursor that is kept for the host.
    [[nodiscard]] std::span<const EntityRef> take_changed_transforms();

    // Component types

    /// `object_type` is the T for which `get<T>` gives the type's objects. A name that is taken throws
    /// std::invalid_argument. Records that were kept as data under this name become components in the next frame.
    ComponentType& register_type(std::unique_ptr<ComponentType> type, const std::type_info* object_type = nullptr);
    [[nodiscard]] ComponentType* find_type(std::string_view name, TypeKind kind) const;
    [[nodiscard]] ComponentType* find_type(const std::type_info& object_type) const;
    [[nodiscard]] std::span<ComponentType* const> types() const;

    // Components

    /// Wakes it if the entity is active. Null, with a diagnostic, if refused.
    ComponentRef add_component(EntityRef entity, ComponentType& type);
    /// The same with a recipe, which applies before `Awake`.
    ComponentRef add_component(EntityRef entity, ComponentType& type, std::shared_ptr<const ComponentRecipe> recipe);
    /// Marks one component, which goes at the end of the frame.
    void destroy(ComponentRef component);
    [[nodiscard]] bool is_alive(ComponentRef component) const;
    /// An entity's components, oldest first.
    [[nodiscard]] ComponentRef first_component(EntityRef entity) const;
    [[nodiscard]] ComponentRef next_component(ComponentRef component) const;
    [[nodiscard]] ComponentRef find_component(EntityRef entity, const ComponentType& type) const;
    [[nodiscard]] EntityRef owner(ComponentRef component) const;
    /// Null for a record that is kept as data, because nothing has claimed its type.
    [[nodiscard]] ComponentType* type_of(ComponentRef component) const;
    [[nodiscard]] ComponentType::Instance instance_of(ComponentRef component) const;
    /// The record that the component was built from, with every key. Null if it was added by code.
    [[nodiscard]] const ComponentTemplate* source_of(ComponentRef component) const;
    /// A field, or a part of one such as "waves[2].count". Empty if there is none.
    [[nodiscard]] Value get_field(ComponentRef component, std::string_view path) const;
    /// False if there is no such field or part, or it cannot hold the value.
    bool set_field(ComponentRef component, std::string_view path, const Value& value);

    void set_enabled(ComponentRef component, bool enabled);
    [[nodiscard]] bool is_enabled(ComponentRef component) const;
    /// Whether it and its entity's ancestors, the entity included, are enabled.
    [[nodiscard]] bool is_active(ComponentRef component) const;
    /// Whether it has had `OnAddedToScene` since its last `OnRemovingFromScene`.
    [[nodiscard]] bool has_joined_scene(ComponentRef component) const;
    /// Whether it has had `OnEnable` since its last `OnDisable`.
    [[nodiscard]] bool has_been_enabled(ComponentRef component) const;
    /// Whether it has started, and is active, unmarked and not switched off. The component must be alive.
    [[nodiscard]] bool is_ticking(ComponentRef component) const { return tables_.is_ticking(component); }

    /// The entity's oldest component of the registered type T, enabled or not, or null.
    template <class T>
    [[nodiscard]] T* get(EntityRef entity) const
    {
        return static_cast<T*>(tables_.find_object(detail::object_key<T>(), entity));
    }
    template <class T>
    [[nodiscard]] T* get(EntityHandle entity) const
    {
        return static_cast<T*>(tables_.find_object(detail::object_key<T>(), entity));
    }
    /// Adds a component of type T, which must be registered. Null if refused.
    template <class T>
    T* add(EntityRef entity)
    {
        return static_cast<T*>(instance_of(add_component(entity, require_type(typeid(T)))).object);
    }

    // Events

    /// Queues an event for the entity's components that are active and unmarked at delivery: after the current
    /// fixed step, else before `LateUpdate`, else in the next frame.
    template <EventData T>
    void post(EntityRef receiver, const T& event)
    {
        post(receiver, Event::of(event));
    }
    void post(EntityRef receiver, const Event& event);

    // Systems and resources

    /// Systems of a slot run by `order`, then as added. A name that is taken throws std::invalid_argument.
    System& add_system(std::string name, Slot slot, int order, std::unique_ptr<System> system);
    System& add_system(std::string name, Slot slot, int order, std::function<void(World&, float)> run);
    [[nodiscard]] System* find_system(std::string_view name) const;

    /// The world's one T, such as its input, made on first use. It outlives the world's types and systems.
    /// One that `HasState` is a part of the world's.
    template <class T>
    [[nodiscard]] T& resource()
    {
        const std::uint32_t key = detail::object_key<T>();
        if (!resource_slot(key)) {
            const auto made = std::make_shared<T>();
            resource_slot(key) = made;
            if constexpr (HasState<T>) {
                add_resource_visit(T::state_name, [own = made.get()](StateVisitor& each) { own->visit_state(each); });
            }
        }
        return *static_cast<T*>(resource_slot(key).get());
    }

private:
    friend struct detail::WorldState;

    ComponentType& require_type(const std::type_info& object_type) const;
    std::shared_ptr<void>& resource_slot(std::uint32_t key);
    void add_resource_visit(std::string_view name, std::function<void(StateVisitor&)> visit);

    detail::WorldTables tables_;
    std::unique_ptr<detail::WorldState> state_;
};

/// One reader's place among a world's changes of transforms. Readers take nothing from each other.
class TransformCursor {
public:
    explicit TransformCursor(World& world);

    /// The entities whose world matrix changed since the last call, new ones included, by index; at first, all.
    /// Valid until the next call. The world must still exist.
    [[nodiscard]] std::span<const EntityRef> take_changed();
    /// Keeps in snapshots what it has not taken yet. Without this, all has changed after a restore.
    void visit_state(StateVisitor& visitor);

private:
    World* world_;
    /// A bit for each slot that changed while others were reading.
    std::shared_ptr<std::vector<std::uint64_t>> unread_;
    std::vector<EntityRef> taken_;
};

} // namespace creator
