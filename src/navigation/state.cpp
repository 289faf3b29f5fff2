// Navigation in the hash and in snapshots. Detour trusts its tiles, so a snapshot holds what they were baked from, and
// a restore takes them from the running mesh or the cache, or bakes them.

#include "navigation/navigator.hpp"

#include <creator/frozen_state.hpp>

#include <algorithm>
#include <bit>

namespace creator {
namespace navigation {
namespace {

constexpr std::uint32_t no_ground = ~std::uint32_t{0};

static_assert(sizeof(Progress) == (5 * sizeof(Vec3)) + 68, "it is hashed as bytes, and saved so under its name");

bool is_sound(const Progress& walk)
{
    const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Progress)>>(walk);
    const auto flags = std::span(bytes).subspan(offsetof(Progress, has_destination));
    const auto flat = [](Vec2 point) { return Vec3(point, 0); };
    // A mesh may reach a little further than its colliders.
    const auto is_near = [](Vec3 point) { return is_in_reach(point / 4.0F); };
    return walk.status <= PathStatus::Partial && std::ranges::max(flags) <= 1 &&
           std::ranges::all_of(std::array{walk.position, walk.feet, walk.velocity, walk.destination, walk.end,
                                          flat(walk.corner), flat(walk.heading), flat(walk.foothold)},
                               is_near) &&
           walk.squeeze >= 0 && walk.squeeze <= 1 && walk.beyond >= 0 && walk.stop_within >= own_stopping_distance;
}

bool is_sound(const Terrain& terrain)
{
    const auto is_near = [](Vec3 point) { return is_in_reach(point / 4.0F); };
    const auto is_whole = [&](const auto& collider) {
        return collider->corners.size() % 3 == 0 && std::ranges::all_of(collider->corners, is_near);
    };
    return can_bake(terrain.settings) && is_near(terrain.area.low) && is_near(terrain.area.high) &&
           Mesh::tiles_needed(terrain) >= 1 && Mesh::tiles_needed(terrain) <= Mesh::most_tiles &&
           std::ranges::all_of(terrain.colliders, is_whole);
}

void visit_terrain(Terrain& terrain, StateVisitor& visitor)
{
    visitor.value("settings", terrain.settings);
    visitor.value("area", terrain.area);
    visitor.value("is cropped", terrain.is_cropped);
    // Through copies, as other threads may be reading the same.
    std::vector<ColliderSurface> colliders;
    colliders.reserve(terrain.colliders.size());
    for (const auto& collider : terrain.colliders) {
        colliders.push_back(*collider);
    }
    visitor.list("collider", colliders, [&](ColliderSurface& collider) {
        visitor.value("is convex", collider.is_convex);
        visitor.list("corners", collider.corners);
    });
    for (ColliderSurface& collider : colliders) {
        if (visitor.restores()) {
            terrain.colliders.push_back(std::make_shared<const ColliderSurface>(std::move(collider)));
        }
    }
}

} // namespace

void Navigator::visit_agent(NavAgent& agent, StateVisitor& visitor)
{
    Walk& walk = agent.walk_;
    // Through a copy, as the bytes of a base class may not be written.
    Progress progress = walk;
    visitor.value("progress", progress);
    visitor.list("corridor", walk.corridor);
    if (!visitor.is_snapshot()) {
        return;
    }
    const auto found = std::ranges::find(grounds_, walk.mesh, [](const Ground& ground) { return ground.mesh.get(); });
    auto ground = walk.corridor.empty() ? no_ground : static_cast<std::uint32_t>(found - grounds_.begin());
    visitor.value("ground", ground);
    if (visitor.restores()) {
        restored_.push_back({&walk, ground, std::exchange(walk.corridor, {})});
        if (visitor.require(is_sound(progress), "progress")) {
            static_cast<Progress&>(walk) = progress;
        }
    }
}

void Navigator::visit_state(StateVisitor& visitor)
{
    for (Ground& ground : grounds_) {
        visitor.derived("terrain", ground.terrain_hash);
    }
    if (!grounds_.empty() || visitor.is_snapshot()) {
        visitor.list("carvings", carvings_);
    }
    if (!visitor.is_snapshot()) {
        return;
    }
    const auto is_box = [](const Carving& box) {
        return is_in_reach(box.bounds().low) && is_in_reach(box.bounds().high);
    };
    if (!visitor.require(std::ranges::all_of(carvings_, is_box), "carvings")) {
        return;
    }
    if (visitor.restores()) {
        cursor_.reset();
    }
    if (visitor.restores() ? visitor.has("obstacles") : cursor_.has_value()) {
        visitor.group("obstacles", [&] { (cursor_ ? *cursor_ : cursor_.emplace(*world_)).visit_state(visitor); });
    }
    visitor.value("has new obstacles", has_new_obstacles_);
    visitor.value("is drawn", is_drawn);

    std::vector<Ground> running = visitor.restores() ? std::exchange(grounds_, {}) : std::vector<Ground>();
    std::vector<bool> are_same;
    visitor.list("ground", grounds_,
                 [&](Ground& ground) { are_same.push_back(visit_ground(ground, running, visitor)); });
    for (RestoredWalk& each : std::exchange(restored_, {})) {
        const Mesh* mesh =
            each.ground < are_same.size() && are_same[each.ground] ? grounds_[each.ground].mesh.get() : nullptr;
        const auto is_there = [&](dtPolyRef polygon) { return mesh->detour().isValidPolyRef(polygon); };
        if (mesh != nullptr && std::ranges::all_of(each.corridor, is_there)) {
            each.walk->corridor = std::move(each.corridor);
            each.walk->mesh = mesh;
        } else if (!each.corridor.empty()) {
            unseat(*each.walk);
        }
    }
}

bool Navigator::visit_ground(Ground& ground, std::vector<Ground>& running, StateVisitor& visitor)
{
    visitor.value("surface", ground.component);
    visitor.value("settings", ground.settings);
    visitor.value("terrain", ground.terrain_hash);
    visitor.value("needs bake", ground.needs_bake);
    visitor.value("is new", ground.is_new);
    std::uint64_t tiles = ground.mesh ? ground.mesh->fingerprint() : 0;
    visitor.value("tiles", tiles);
    if (!visitor.restores()) {
        if (ground.mesh) {
            save_frozen(visitor, "baked from", ground.mesh->terrain(), visit_terrain);
        }
        return ground.mesh != nullptr;
    }

    // One that is gone is dropped by the next query or step.
    if (world_->is_alive(ground.component) &&
        world_->type_of(ground.component) == world_->find_type(typeid(NavMeshSurface))) {
        ground.surface = static_cast<NavMeshSurface*>(world_->instance_of(ground.component).object);
    } else {
        ground.component = {};
    }
    if (!visitor.require(can_bake(ground.settings), "settings")) {
        return false;
    }
    TileStore known;
    const auto is_same = [&](const Ground& each) { return each.mesh && each.terrain_hash == ground.terrain_hash; };
    if (const auto same = std::ranges::find_if(running, is_same);
        same != running.end() && visitor.group("baked from", [&] { visitor.skip_rest(); })) {
        ground.mesh = std::move(same->mesh);
        ground.finder = std::move(same->finder);
    } else {
        std::shared_ptr<const Terrain> terrain = restore_frozen(visitor, "baked from", visit_terrain);
        if (!terrain || visitor.has_failed() || !visitor.require(is_sound(*terrain), "terrain")) {
            return false;
        }
        ground.terrain_hash = terrain->hash();
        ground.set_mesh(std::move(terrain));
        known = ground.surface != nullptr ? read_tile_cache(cache_file(*ground.surface)) : TileStore();
        for (const Ground& each : running) {
            known.merge(each.mesh ? each.mesh->tiles() : TileStore());
        }
    }
    tiles_baked += ground.mesh->update(carvings_, known, world_->jobs()).baked;
    return ground.mesh->fingerprint() == tiles;
}

} // namespace navigation

void NavAgent::visit_state(StateVisitor& visitor)
{
    navigation::Navigator::of(world()).visit_agent(*this, visitor);
}

} // namespace creator
