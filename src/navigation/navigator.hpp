#pragma once

#include "navigation/settings.hpp"
#include "navigation/steering.hpp"

namespace creator::navigation {

/// Takes it off the mesh, so that it finds its place and its path again. One that has arrived stays so.
void unseat(Walk& walk);

/// A world's meshes and agents.
class Navigator {
public:
    static constexpr std::string_view state_name = "navigation";

    /// Throws std::invalid_argument if the world lacks the module.
    [[nodiscard]] static Navigator& of(World& world);
    static void install(World& world);

    // Meshes: surfaces.cpp

    /// Brings the meshes up to date with surfaces and obstacles. `looks_at_obstacles` also finds those whose fields
    /// were set.
    void catch_up(bool looks_at_obstacles = false);
    /// Null bakes all.
    void request_bake(ComponentRef surface);
    void note_obstacles();
    /// Null without a mesh.
    [[nodiscard]] Pathfinder* finder_for(float agent_radius) const;
    void add_mesh_lines(std::vector<DebugLine>& lines) const;

    // Agents: agents.cpp

    /// Has the agent take in where its entity is, and find the path that it lacks. Nothing if it is off the mesh.
    std::optional<Member> prepare(NavAgent& agent, CharacterController* character);

    // The hash and snapshots: state.cpp

    void visit_agent(NavAgent& agent, StateVisitor& visitor);
    void visit_state(StateVisitor& visitor);

    Complaints complaints;
    bool is_drawn = false;
    std::uint64_t tiles_baked = 0;
    std::uint64_t paths_found = 0;

private:
    struct Ground {
        NavMeshSurface* surface = nullptr;
        ComponentRef component;
        BakeSettings settings;
        std::uint64_t terrain_hash = 0;
        bool needs_bake = true;
        /// Until the first step, scripts may still be building the level.
        bool is_new = true;
        bool has_uncached_tiles = false;
        std::unique_ptr<Mesh> mesh = nullptr;
        std::unique_ptr<Pathfinder> finder = nullptr;

        void set_mesh(std::shared_ptr<const Terrain> terrain);
    };
    /// An agent that a restore has visited, which gets its corridor once the meshes are back.
    struct RestoredWalk {
        Walk* walk = nullptr;
        std::uint32_t ground = 0;
        Corridor corridor;
    };
    class Steps;

    /// Each tells whether anything changed.
    bool take_surfaces();
    bool take_obstacles();
    bool have_obstacles_moved();
    [[nodiscard]] Terrain terrain_of(const Ground& ground) const;
    /// One file for each surface of each scene, so that edits leave no old ones behind. Empty without a project.
    [[nodiscard]] std::filesystem::path cache_file(const NavMeshSurface& surface) const;
    void bake(Ground& ground);
    Mesh::Changes update(Ground& ground, const TileStore& known);
    void settle();

    /// Takes the agents off a mesh's changed tiles; with no mesh, off all.
    void unseat_agents(const Mesh* mesh = nullptr, const std::vector<bool>& tiles = {});
    void seat(NavAgent& agent, Vec3 feet, const Pathfinder& finder);
    void complain_off_mesh(NavAgent& agent);
    void step(float dt, bool characters);
    /// In each frame, so that it looks even: those that have no turning speed of their own.
    void turn_characters(float dt);
    void show(const Member& member, float dt);

    /// Whether it has a mesh, whose polygons are those that were saved. A restore may take one from `running`.
    bool visit_ground(Ground& ground, std::vector<Ground>& running, StateVisitor& visitor);

    World* world_ = nullptr;
    /// From narrow to wide.
    std::vector<Ground> grounds_;
    /// By obstacle, oldest first.
    std::vector<Carving> carvings_;
    bool has_new_obstacles_ = false;
    /// Made for the first obstacle.
    std::optional<TransformCursor> cursor_;
    std::vector<RestoredWalk> restored_;
    std::vector<Member> members_;
    Crowd crowd_;
};

} // namespace creator::navigation
