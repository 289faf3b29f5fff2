// Keeps the meshes up to date with surfaces, colliders and obstacles.

#include "navigation/navigator.hpp"

#include <creator/hasher.hpp>
#include <creator/project.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::navigation {
namespace {

/// How far around its surface the unlisted floor is baked, at least.
constexpr float floor_reach = 50;

bool moves_by_itself(const World& world, EntityRef entity)
{
    for (; entity; entity = world.parent(entity)) {
        if (world.get<NavObstacle>(entity) != nullptr || world.get<NavAgent>(entity) != nullptr) {
            return true;
        }
    }
    return false;
}

/// How far any corner of the box has gone, at most.
float drift(const Carving& before, const Carving& now)
{
    float distance = glm::distance(before.center, now.center);
    for (std::size_t axis = 0; axis < now.half_axes.size(); ++axis) {
        distance += glm::distance(before.half_axes[axis], now.half_axes[axis]);
    }
    return distance;
}

std::vector<std::shared_ptr<const ColliderSurface>> share_with(const Terrain& earlier,
                                                               std::vector<ColliderSurface> colliders)
{
    std::multimap<std::uint32_t, std::shared_ptr<const ColliderSurface>> known;
    for (const auto& collider : earlier.colliders) {
        if (collider->entity) {
            known.emplace(collider->entity.index, collider);
        }
    }
    std::vector<std::shared_ptr<const ColliderSurface>> shared;
    shared.reserve(colliders.size());
    for (ColliderSurface& collider : colliders) {
        const auto [first, last] = known.equal_range(collider.entity.index);
        // By bytes, as the hash goes.
        const auto same = std::find_if(first, last, [&](const auto& each) {
            return each.second->is_convex == collider.is_convex &&
                   std::ranges::equal(std::as_bytes(std::span(each.second->corners)),
                                      std::as_bytes(std::span(collider.corners)));
        });
        shared.push_back(same != last ? same->second : std::make_shared<const ColliderSurface>(std::move(collider)));
    }
    return shared;
}

} // namespace

std::filesystem::path Navigator::cache_file(const NavMeshSurface& surface) const
{
    const std::shared_ptr<Project> project = attached_project(*world_);
    Hasher name;
    name.add_text(world_->scene_name());
    name.add_text(world_->name(surface.entity()));
    name.add(surface.agent_radius);
    return project ? project->root() / ".creator" / "navigation" / fmt::format("{:016x}.tiles", name.value())
                   : std::filesystem::path();
}

void Navigator::Ground::set_mesh(std::shared_ptr<const Terrain> terrain)
{
    mesh = std::make_unique<Mesh>(std::move(terrain));
    finder = std::make_unique<Pathfinder>(*mesh, Pathfinder::search_nodes);
}

bool Navigator::take_surfaces()
{
    bool has_changed = std::erase_if(grounds_, [&](const Ground& ground) {
                           return !world_->is_alive(ground.component) || !world_->is_active(ground.component);
                       }) != 0;
    for_each<NavMeshSurface>(*world_, [&](EntityRef, NavMeshSurface& surface) {
        mend(surface, complaints);
        const BakeSettings& settings = surface;
        const auto known = std::ranges::find(grounds_, surface.component(), &Ground::component);
        if (known == grounds_.end()) {
            grounds_.push_back({.surface = &surface, .component = surface.component(), .settings = settings});
            has_changed = true;
        } else if (known->settings != settings) {
            known->settings = settings;
            has_changed = known->needs_bake = true;
        }
    });
    if (has_changed) {
        std::ranges::stable_sort(grounds_, {}, [](const Ground& ground) { return ground.settings.agent_radius; });
    }
    return has_changed;
}

void Navigator::note_obstacles()
{
    has_new_obstacles_ = true;
    if (!cursor_) {
        cursor_.emplace(*world_);
    }
}

bool Navigator::have_obstacles_moved()
{
    const auto is_obstacle = [this](EntityRef entity) { return world_->get<NavObstacle>(entity) != nullptr; };
    return cursor_ && std::ranges::any_of(cursor_->take_changed(), is_obstacle);
}

bool Navigator::take_obstacles()
{
    const float tolerance = grounds_.front().settings.cell_size / 2;
    std::vector<Carving> now;
    now.reserve(carvings_.size());
    bool has_changed = false;
    for_each<NavObstacle>(*world_, [&](EntityRef entity, NavObstacle& obstacle) {
        mend(obstacle, complaints);
        const Mat4 matrix = world_->world_matrix(entity);
        const Vec3 half = obstacle.half_extents;
        const Carving carving{obstacle.component(),
                              Vec3(matrix[3]) + (world_->world_rotation(entity) * obstacle.offset),
                              {Vec3(matrix[0]) * half.x, Vec3(matrix[1]) * half.y, Vec3(matrix[2]) * half.z}};
        if (is_in_reach(carving.bounds().low) && is_in_reach(carving.bounds().high)) {
            const std::size_t i = now.size();
            const bool stays = i < carvings_.size() && carvings_[i].obstacle == carving.obstacle &&
                               drift(carvings_[i], carving) <= tolerance;
            now.push_back(stays ? carvings_[i] : carving);
            has_changed = has_changed || !stays;
        }
    });
    has_changed = has_changed || now.size() != carvings_.size();
    carvings_ = std::move(now);
    return has_changed;
}

Terrain Navigator::terrain_of(const Ground& ground) const
{
    Terrain terrain{ground.settings, {}, ground.settings.size != Vec2(0.0F), {}};
    std::vector<ColliderSurface> colliders = static_surfaces(*world_, ground.settings.layers);
    std::erase_if(colliders, [&](const ColliderSurface& collider) {
        return moves_by_itself(*world_, collider.entity) || !std::ranges::all_of(collider.corners, is_in_reach);
    });
    Bounds& area = terrain.area;
    for (const ColliderSurface& collider : colliders) {
        for (const Vec3& corner : collider.corners) {
            area.add({corner, corner});
        }
    }
    const Vec3 center = world_->world_position(ground.surface->entity()) * Vec3(1, 0, 1);
    const Vec3 half(ground.settings.size.x / 2, farthest_point, ground.settings.size.y / 2);
    if (physics_settings(*world_).floor && (ground.settings.layers & 1U) != 0 && is_in_reach(center)) {
        const Vec3 reach = glm::max(half, floor_reach) * Vec3(1, 0, 1);
        area.add({center - reach, center + reach});
        const Vec3 a(area.low.x, 0, area.low.z);
        const Vec3 c(area.high.x, 0, area.high.z);
        colliders.push_back({{}, {a, {a.x, 0, c.z}, c, a, c, {c.x, 0, a.z}}, false});
    }
    if (terrain.is_cropped) {
        area = {glm::max(area.low, center - half), glm::min(area.high, center + half)};
    }
    terrain.colliders = share_with(ground.mesh ? *ground.mesh->terrain() : terrain, std::move(colliders));
    return terrain;
}

Mesh::Changes Navigator::update(Ground& ground, const TileStore& known)
{
    Mesh::Changes changes = ground.mesh->update(carvings_, known, world_->jobs());
    tiles_baked += changes.baked;
    ground.has_uncached_tiles = ground.has_uncached_tiles || changes.baked != 0;
    if (changes.failed) {
        complaints.add(*ground.surface, Severity::Error,
                       fmt::format("the ground around x = {:.0f}, z = {:.0f} is too intricate, and has no mesh",
                                   changes.failed->x, changes.failed->y),
                       "simplify its colliders, or bake a smaller m_size");
    }
    return changes;
}

void Navigator::bake(Ground& ground)
{
    Terrain terrain = terrain_of(ground);
    if (const std::uint64_t hash = terrain.hash(); std::exchange(ground.terrain_hash, hash) == hash) {
        return;
    }
    TileStore known = ground.is_new ? read_tile_cache(cache_file(*ground.surface)) : TileStore();
    if (ground.mesh) {
        known.merge(ground.mesh->tiles());
    }
    unseat_agents();
    ground.finder.reset();
    ground.mesh.reset();

    const double tiles = Mesh::tiles_needed(terrain);
    if (tiles > Mesh::most_tiles) {
        const Vec3 size = terrain.area.high - terrain.area.low;
        complaints.add(*ground.surface, Severity::Error,
                       fmt::format("{:.0f} by {:.0f} m would take {:.0f} tiles, and the limit is {}", size.x, size.z,
                                   tiles, Mesh::most_tiles),
                       "bake a part with m_size, or raise m_cellSize");
    } else if (tiles > 0) {
        ground.set_mesh(std::make_shared<const Terrain>(std::move(terrain)));
        update(ground, known);
    }
}

void Navigator::catch_up(bool looks_at_obstacles)
{
    if (take_surfaces()) {
        unseat_agents();
        looks_at_obstacles = true;
    }
    if (grounds_.empty()) {
        return;
    }
    const bool must_carve =
        (std::exchange(has_new_obstacles_, false) || looks_at_obstacles || have_obstacles_moved()) && take_obstacles();
    for (Ground& ground : grounds_) {
        if (std::exchange(ground.needs_bake, false)) {
            bake(ground);
        }
        if (must_carve && ground.mesh) {
            if (const Mesh::Changes changes = update(ground, {}); !changes.tiles.empty()) {
                unseat_agents(ground.mesh.get(), changes.tiles);
            }
        }
    }
}

void Navigator::settle()
{
    for (Ground& ground : grounds_) {
        ground.needs_bake = ground.needs_bake || ground.is_new;
    }
    catch_up(true);
    for (Ground& ground : grounds_) {
        if (!std::exchange(ground.is_new, false)) {
            continue;
        }
        if (!ground.mesh || ground.mesh->is_blank()) {
            complaints.add(*ground.surface, Severity::Warning, "nothing is walkable",
                           "give the ground a static collider that is wider than an agent");
        } else if (ground.has_uncached_tiles && attached_project(*world_)) {
            write_tile_cache(cache_file(*ground.surface), ground.mesh->tiles());
        }
    }
}

void Navigator::request_bake(ComponentRef surface)
{
    for (Ground& ground : grounds_) {
        ground.needs_bake = ground.needs_bake || !surface || ground.component == surface;
    }
}

Pathfinder* Navigator::finder_for(float agent_radius) const
{
    const auto found = std::ranges::find_if(
        grounds_, [&](const Ground& ground) { return ground.settings.agent_radius >= agent_radius; });
    return found != grounds_.end() ? found->finder.get() : grounds_.empty() ? nullptr : grounds_.back().finder.get();
}

void Navigator::add_mesh_lines(std::vector<DebugLine>& lines) const
{
    for (const Ground& ground : grounds_) {
        if (ground.mesh) {
            ground.mesh->add_lines(lines);
        }
    }
}

} // namespace creator::navigation

void creator::NavMeshSurface::bake()
{
    navigation::Navigator::of(world()).request_bake(component());
}

void creator::NavObstacle::on_enable()
{
    navigation::Navigator::of(world()).note_obstacles();
}
