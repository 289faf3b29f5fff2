#include "physics/simulation.hpp"

#include <creator/animation_assets.hpp>

#include <fmt/format.h>

namespace creator {
namespace physics {
namespace {

/// The solver, up to date, if it has anything to ask about and the query is one that it can take.
Solver* solver_for(Simulation& simulation, bool is_valid, std::string_view query, QueryFilter& filter)
{
    if (!is_valid) {
        simulation.report_once(
            {Severity::Error,
             {},
             fmt::format("{} was given a NaN, a negative size or a point beyond {} metres, so it finds nothing", query,
                         greatest_size),
             "look for a division by zero, or a zero vector that is normalised, in the code that calls it"});
        return nullptr;
    }
    Solver* solver = simulation.catch_up();
    if (const Node* node = filter.ignored ? simulation.nodes().find(filter.ignored) : nullptr) {
        filter.ignored = node->owner;
    }
    return solver;
}

Solver* solver_for(Simulation& simulation, Cast& cast)
{
    const float length = glm::length(cast.direction);
    const bool is_valid = is_within(cast.origin, greatest_size) && std::isfinite(length) && cast.distance >= 0 &&
                          cast.radius >= 0 && cast.radius <= greatest_size;
    Solver* solver = solver_for(simulation, is_valid, "a cast", cast.filter);
    if (!(length > 1e-15F && cast.distance > 1e-6F)) {
        return nullptr;
    }
    cast.direction /= length;
    return solver;
}

std::optional<RaycastHit> nearest_hit(World& world, const Cast& cast)
{
    RaycastHit hit;
    return cast_nearest(world, cast, hit) ? std::optional(hit) : std::nullopt;
}

std::span<const RaycastHit> all_hits(World& world, Cast cast)
{
    Simulation& simulation = Simulation::of(world);
    std::vector<RaycastHit>& hits = simulation.hits;
    hits.clear();
    if (Solver* solver = solver_for(simulation, cast)) {
        solver->cast_all(cast, hits);
    }
    std::ranges::sort(hits, {}, [](const RaycastHit& hit) { return std::pair(hit.collider.index, hit.distance); });
    hits.erase(std::ranges::unique(hits, {}, &RaycastHit::collider).begin(), hits.end());
    std::ranges::sort(hits, {}, [](const RaycastHit& hit) { return std::pair(hit.distance, hit.collider.index); });
    return hits;
}

std::span<const EntityRef> all_overlaps(World& world, Solid solid, QueryFilter filter)
{
    Simulation& simulation = Simulation::of(world);
    std::vector<EntityRef>& found = simulation.overlaps;
    found.clear();
    const bool is_valid = is_within(solid.pose.position, greatest_size) && !std::isnan(solid.pose.rotation.w) &&
                          glm::all(glm::greaterThanEqual(solid.size, Vec3(0.0F)));
    if (Solver* solver = solver_for(simulation, is_valid, "an overlap", filter)) {
        solid.size = glm::clamp(solid.size, least_size, greatest_size);
        solver->overlap(solid, filter, found);
    }
    std::ranges::sort(found, {}, &EntityRef::index);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

} // namespace

bool cast_nearest(World& world, Cast cast, RaycastHit& hit)
{
    Solver* solver = solver_for(Simulation::of(world), cast);
    return solver != nullptr && solver->cast_nearest(cast, hit);
}

} // namespace physics

std::optional<RaycastHit> raycast(World& world, Vec3 origin, Vec3 direction, float max_distance,
                                  const QueryFilter& filter)
{
    return physics::nearest_hit(world, {origin, direction, max_distance, 0, filter});
}

std::span<const RaycastHit> raycast_all(World& world, Vec3 origin, Vec3 direction, float max_distance,
                                        const QueryFilter& filter)
{
    return physics::all_hits(world, {origin, direction, max_distance, 0, filter});
}

std::optional<RaycastHit> sphere_cast(World& world, Vec3 origin, float radius, Vec3 direction, float max_distance,
                                      const QueryFilter& filter)
{
    return physics::nearest_hit(world, {origin, direction, max_distance, radius, filter});
}

std::span<const RaycastHit> sphere_cast_all(World& world, Vec3 origin, float radius, Vec3 direction, float max_distance,
                                            const QueryFilter& filter)
{
    return physics::all_hits(world, {origin, direction, max_distance, radius, filter});
}

std::span<const EntityRef> overlap_sphere(World& world, Vec3 center, float radius, const QueryFilter& filter)
{
    return physics::all_overlaps(world, {physics::Solid::Kind::Sphere, {center}, Vec3(radius)}, filter);
}

std::span<const EntityRef> overlap_box(World& world, Vec3 center, Vec3 half_extents, Quat rotation,
                                       const QueryFilter& filter)
{
    return physics::all_overlaps(world, {physics::Solid::Kind::Box, {center, unit_rotation(rotation)}, half_extents},
                                 filter);
}

std::vector<Vec3> collider_vertices(World& world, std::string_view model, const std::string& mesh)
{
    Diagnostics ignored;
    const std::shared_ptr<const Model> loaded = load_model(world, model, {}, ignored);
    const auto found = physics::Simulation::of(world).meshes().of(loaded, model, mesh);
    return found ? found->vertices : std::vector<Vec3>();
}

std::vector<ColliderSurface> static_surfaces(World& world, LayerMask layers)
{
    using namespace physics;
    Simulation& simulation = Simulation::of(world);
    Solver* solver = simulation.catch_up();
    std::vector<ColliderSurface> surfaces;
    for (EntityRef entity = world.first_child({}); entity; entity = world.next_in_subtree(entity, {})) {
        const Node* node = simulation.nodes().find(entity);
        if (node == nullptr || node->body == no_id || node->motion != Motion::Static || node->is_trigger ||
            (layers >> node->layer & 1U) == 0) {
            continue;
        }
        const auto* body = simulation.active<RigidBody>(simulation.nodes().find(node->owner));
        std::vector<Solid> solids;
        if (body == nullptr || body->settings().collides) {
            simulation.add_solids(*node, {node->pose.position, node->pose.rotation, node->placement.scale}, false,
                                  solids);
        }
        for (const Solid& solid : solids) {
            surfaces.push_back({entity, {}, solid.kind != Solid::Kind::Triangles});
            solver->add_triangles(solid, surfaces.back().corners);
        }
    }
    return surfaces;
}

} // namespace creator
