#pragma once

#include "physics/contacts.hpp"
#include "physics/solids.hpp"

#include <set>

namespace creator::physics {

/// Where a key of a record is or, if it has none, the record.
[[nodiscard]] SourceLocation locate(const Prefab& prefab, const DataNode& record, std::string_view key = {});

/// `sphere_cast`, into the caller's record, which a miss leaves as it is.
bool cast_nearest(World& world, Cast cast, RaycastHit& hit);

/// A world's physics. Components and transforms may change at any time: `catch_up` then brings the solver in line,
/// before a query or a step. Neither the systems nor the solver exist before the first component does.
class Simulation {
public:
    static constexpr std::string_view state_name = "physics";

    [[nodiscard]] static Simulation& of(World& world);

    [[nodiscard]] World& world() const { return *world_; }
    [[nodiscard]] const PhysicsSettings& settings() const { return settings_; }
    void configure(PhysicsSettings settings);
    /// Has the mesh colliders read their models again.
    void reload_meshes();

    // What the component types tell it. These change nothing in the world.

    void add(PhysicsComponent& part);
    void remove(PhysicsComponent& part);
    void note_enabled(PhysicsComponent& part);
    void note_disabled(PhysicsComponent& part);
    void note_change(const PhysicsComponent& part);

    // The frame

    void show_true_poses();
    void step(float dt);
    void show_poses_between_steps();
    void end_contacts_of_marked() { contacts_.end_marked(*world_); }
    void end_frame();

    // The hash and snapshots

    void visit_state(StateVisitor& visitor);
    /// Before a restore releases them. The solver keeps its bodies until the visit replaces them.
    void forget_components();
    [[nodiscard]] bool was_built_afresh() const { return was_built_afresh_; }

    // For queries and components

    /// Null while there is nothing in it.
    Solver* catch_up();
    [[nodiscard]] const Nodes& nodes() const { return nodes_; }
    [[nodiscard]] bool has_controllers() const { return controllers_ != 0; }
    [[nodiscard]] CollisionMeshes& meshes() { return meshes_; }
    [[nodiscard]] const Contacts& contacts() const { return contacts_; }
    [[nodiscard]] float hinge_degrees(const PhysicsComponent& joint);
    /// What `Node::owner` is once it has caught up.
    [[nodiscard]] EntityRef owner_of(EntityRef entity) const { return owner_and_carrier(entity).first; }
    /// Null, after one error, if it cannot be had.
    Solver* solver();
    /// Adds the node's active colliders, placed and scaled so.
    void add_solids(const Node& node, const Transform& placement, bool must_be_convex, std::vector<Solid>& solids);

    /// The entity's first active component of a kind.
    template <class T>
    [[nodiscard]] T* active(const Node* node) const
    {
        return static_cast<T*>(active_part(node, T::own_kind));
    }

    /// Its settings as they are used. The flaws of an edit are reported.
    template <class T>
    [[nodiscard]] T::Settings mended(T& part)
    {
        typename T::Settings settings = part.settings();
        Flaws flaws;
        mend(settings, flaws);
        if (std::exchange(Access::is_edited(part), false)) {
            for (const Flaw& flaw : flaws) {
                complain(part, flaw);
            }
        }
        return settings;
    }

    /// False, after an error, for a vector that a call cannot take.
    bool accepts(const PhysicsComponent& part, std::string_view what, Vec3 vector);
    void report_once(const Diagnostic& diagnostic);

    bool is_drawn = false;
    /// As the project gives them, before code changes any.
    PhysicsSettings in_files;
    /// What the last query gave.
    std::vector<RaycastHit> hits;
    std::vector<EntityRef> overlaps;

private:
    struct Joint {
        PhysicsComponent* part = nullptr;
        JointId id = no_id;
        /// The hosts that it is made between.
        EntityRef base;
        EntityRef body;
        /// The body's pose in the base's space, from when they were first joined.
        std::optional<Pose> rest;
    };

    struct Motioned;

    // simulation.cpp
    void start();
    void drop_solver();
    [[nodiscard]] PhysicsComponent* active_part(const Node* node, Kind kind) const;
    [[nodiscard]] SourceLocation locate(const PhysicsComponent& part, std::string_view key) const;
    void complain(const PhysicsComponent& part, const Flaw& flaw);
    void watch_unwoken();
    void warn_of_shapeless();
    void hold_still();
    void sweep_triggers();

    // bodies.cpp
    void mark_changed(Node& node);
    void mark_for_build(EntityRef host);
    /// Whether the node's owner, host, place there or layer is no longer what it was.
    [[nodiscard]] bool has_moved_house(const Node& node) const;
    [[nodiscard]] std::pair<EntityRef, EntityRef> owner_and_carrier(EntityRef entity) const;
    [[nodiscard]] Transform placement_in(EntityRef host, EntityRef entity) const;
    void find_layer(Node& node);
    void find_host(Node& node);
    void rebuild();
    void build(Node& node);
    void build_body(Node& node, BodyPlan& plan);
    /// `no_id` means that there was no room.
    void put_in(Node& node, Motion motion, BodyId body);
    void take_out(Node& node);

    // solids.cpp
    std::optional<Solid> solid_of(PhysicsComponent& collider, const Transform& placement, bool must_be_convex);
    std::optional<Solid> mesh_solid(MeshCollider& collider, const Transform& placement, bool must_be_convex);

    // poses.cpp
    /// Nothing, after an error, if the solver cannot take it.
    [[nodiscard]] std::optional<Pose> read_pose(const Node& node);
    /// The solver carries a rider, so what it gets from a parent that moves with its deck must not count as well.
    /// Call it before the decks' writes are taken.
    void discount_rides(std::span<const EntityRef> written);
    /// Kinematic bodies at and below it do not glide to where this frame puts them.
    void note_teleport(EntityRef root);
    void take_write(Node& node);
    void teleport(Node& node, const Pose& written);
    void follow(Node& node, const Pose& written, bool is_stepwise);
    void place(const Node& node);
    void note_travel(const Node& node, Vec3 way);
    void move_to(Node& node, const Pose& pose);
    /// Writes the transforms of what moves, this far from the previous step to the last.
    void write_poses(float fraction);
    void start_gliding(float dt);
    void finish_gliding();
    /// The part of the node's outstanding motion that belongs to this step.
    [[nodiscard]] static float take_share(Node& node, float dt);
    void add_motion_time(Node& node);

    // characters.cpp
    void build_character(Node& node, CharacterController& controller, BodyPlan& plan);
    void walk_characters(float dt);
    [[nodiscard]] Pose take_root_motion(Node& node, float dt);

    // joints.cpp
    void undo_joint(Joint& joint);
    void undo_joints_of(EntityRef host);
    void make_joint(Joint& joint);

    // state.cpp
    void visit_settings(StateVisitor& visitor);
    void visit_nodes(StateVisitor& visitor, std::vector<Motioned>& restored);
    void visit_joints(StateVisitor& visitor);
    void visit_tape(Tape& tape);
    void visit_solver(Tape& tape, Census& census);
    /// Null if it is gone, or none of ours.
    [[nodiscard]] PhysicsComponent* part_of(ComponentRef component) const;
    /// Whether the nodes and joints that were read have each of the solver's once. It lists what moves, too.
    bool claim_all(Census& census);
    /// Makes a new solver from the components, and these.
    void build_afresh(std::span<const Motioned> bodies);

    World* world_ = nullptr;
    PhysicsSettings settings_;
    std::unique_ptr<Solver> solver_;
    bool has_tried_solver_ = false;
    /// Made for the first component.
    std::optional<TransformCursor> cursor_;
    Nodes nodes_;
    Contacts contacts_;
    CollisionMeshes meshes_;
    /// By component index.
    std::map<std::uint32_t, Joint> joints_;
    bool are_joints_due_ = false;

    /// Components that were built before they woke, and so would be disabled without a hook.
    std::vector<std::pair<ComponentRef, bool>> unwoken_;
    // Each of these may still list entities that are gone.
    std::vector<EntityRef> changed_;
    /// Those whose body or character changed, on which all below them depend.
    std::vector<EntityRef> changed_owners_;
    std::vector<EntityRef> due_for_build_;
    std::vector<EntityRef> without_room_;
    std::vector<EntityRef> shapeless_;
    std::vector<EntityRef> moving_;
    std::vector<EntityRef> gliding_;
    /// Sorted by index.
    std::vector<EntityRef> characters_;

    std::uint64_t steps_ = 0;
    bool is_in_fixed_steps_ = false;
    bool shows_true_poses_ = true;
    std::uint64_t shown_frame_ = 0;
    bool has_lacked_room_ = false;
    bool has_lacked_contacts_ = false;
    /// Whether this step has triggers to sweep for.
    bool sweeps_ = false;
    bool was_built_afresh_ = false;
    std::size_t controllers_ = 0;
    std::set<std::string> reported_;

    std::vector<Solid> solids_;
    std::vector<Touch> touches_;
    std::vector<MovedBody> moved_;
    std::vector<Travel> travels_;
    std::vector<WorldPose> written_;
    /// By entity index, while poses are written: those whose `Node::shown` is set already.
    std::vector<std::uint8_t> is_shown_;
    std::vector<DebugLine> lines_;
    std::vector<std::byte> tape_;
};

} // namespace creator::physics
