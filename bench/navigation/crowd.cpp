// Agents cross a level of boxes and avoid each other: a whole frame of ours against one update of dtCrowd. Both have
// the same mesh, and their paths beforehand, since dtCrowd's own queue would leave most agents standing.
// dtCrowd avoids with its default settings.

#include "harness/harness.hpp"
#include "navigation/navigator.hpp"

#include <creator/module.hpp>

#include <recastnavigation/DetourCrowd.h>

#include <stdexcept>

namespace creator::bench {
namespace {

constexpr float crowd_step = 1.0F / 60;
constexpr int crowd_size = 10'000;
/// A round is this many steps, so that it has its share of what is not done in every one.
constexpr int steps_in_round = 7;
constexpr int warming_rounds = 6;

struct Town {
    /// `scale` multiplies its area, boxes and agents.
    explicit Town(int scale)
    {
        install_modules(world, Modules{physics_module(), navigation_module()});
        const float half = 100 * std::sqrt(static_cast<float>(scale));
        world.add<NavMeshSurface>(add_box({0, -0.5F, 0}, {half, 0.5F, half}))->cell_size = 0.25F;
        Random random(1);
        const auto anywhere = [&] { return Vec3{random.range(-half, half), 0, random.range(-half, half)}; };
        for (int i = 0; i < 500 * scale; ++i) {
            const Vec3 place = anywhere();
            add_box(place, Vec3{random.range(0.5F, 2), 4, random.range(0.5F, 2)});
        }
        const double before_bake = thread_nanoseconds();
        world.step(crowd_step);
        bake_time = thread_nanoseconds() - before_bake;

        const auto on_ground = [&](Vec3 near) { return nearest_nav_point(world, near - Vec3(0, 1, 0), 50).value(); };
        const std::size_t bytes = resident_bytes();
        for (int i = 0; i < crowd_size * scale; ++i) {
            const EntityRef entity = world.create();
            const Vec3 start = on_ground(anywhere());
            world.set_local_position(entity, start);
            agents.push_back(world.add<NavAgent>(entity));
            // At every scale, paths are as long as those between two places of the smallest town.
            const Vec3 offset = (anywhere() - (scale == 1 ? start : anywhere())) * (100 / half);
            const Vec3 goal = on_ground(glm::clamp(start + offset, -half, half));
            const double before_path = thread_nanoseconds();
            agents.back()->set_destination(goal);
            path_time += (thread_nanoseconds() - before_path) / (crowd_size * scale);
        }
        world.step(0);
        agent_bytes = (static_cast<double>(resident_bytes()) - static_cast<double>(bytes)) / (crowd_size * scale);
    }

    EntityRef add_box(Vec3 center, Vec3 half_extents)
    {
        const EntityRef entity = world.create();
        world.set_local_position(entity, center);
        world.add<BoxCollider>(entity)->edit().half_extents = half_extents;
        return entity;
    }

    void play()
    {
        for (int i = 0; i < steps_in_round; ++i) {
            world.step(crowd_step);
        }
    }

    World world;
    std::vector<NavAgent*> agents;
    double bake_time = 0;
    double path_time = 0;
    double agent_bytes = 0;
};

void fill_crowd(dtCrowd& crowd, Town& town)
{
    navigation::Pathfinder& finder = *navigation::Navigator::of(town.world).finder_for(0);
    if (!crowd.init(crowd_size, 0.5F, const_cast<dtNavMesh*>(&finder.mesh().detour()))) {
        throw std::runtime_error("dtCrowd cannot start");
    }
    for (const NavAgent* ours : town.agents) {
        dtCrowdAgentParams settings{};
        settings.radius = ours->radius;
        settings.height = 2;
        settings.maxAcceleration = ours->acceleration;
        settings.maxSpeed = ours->speed;
        settings.collisionQueryRange = 3;
        settings.pathOptimizationRange = 15;
        settings.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS;
        const Vec3 start = town.world.world_position(ours->entity());
        dtCrowdAgent& agent = *crowd.getEditableAgent(crowd.addAgent(&start.x, &settings));
        const navigation::Route route = finder.route({agent.corridor.getFirstPoly(), start}, ours->destination());
        agent.corridor.setCorridor(&route.end.x, route.corridor.data(), static_cast<int>(route.corridor.size()));
        agent.targetRef = route.corridor.back();
        std::copy_n(&route.end.x, 3, agent.targetPos);
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }
}

Figures nav_crowd()
{
    Town town(1);
    dtCrowd crowd;
    fill_crowd(crowd, town);
    std::vector<Vec3> starts;
    starts.reserve(town.agents.size());
    for (const NavAgent* agent : town.agents) {
        starts.push_back(town.world.world_position(agent->entity()));
    }
    const auto update = [&] {
        for (int i = 0; i < steps_in_round; ++i) {
            crowd.update(crowd_step, nullptr);
        }
    };
    // Until they are up to speed, and ours look ahead again as often as they always will.
    for (int i = 0; i < warming_rounds; ++i) {
        town.play();
        update();
    }
    Figures figures = race({{"ours", [&] { town.play(); }, {}}, {"baseline", update, {}}}, 6, steps_in_round);

    // They steer differently, but must have come about as far.
    double ours = 0;
    double theirs = 0;
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const float* at = crowd.getAgent(static_cast<int>(i))->npos;
        ours += glm::distance(town.world.world_position(town.agents[i]->entity()), starts[i]) / crowd_size;
        theirs += glm::distance(Vec3(at[0], at[1], at[2]), starts[i]) / crowd_size;
    }
    require_same(std::min(ours, theirs), theirs, 0.1);
    figures.insert(figures.end(), {{"metres_walked", ours},
                                   {"baseline_metres_walked", theirs},
                                   {"bake", town.bake_time},
                                   {"path", town.path_time}});
    return figures;
}

/// A step for each agent, at ten times the size ("ours") and at that of `nav_crowd`.
Figures nav_growth()
{
    Town small(1);
    Town large(10);
    for (int i = 0; i < warming_rounds; ++i) {
        small.play();
        large.play();
    }
    Figures figures =
        race({{"ours", [&] { large.play(); }, {}}, {"baseline", [&] { small.play(); }, {}}}, 4, steps_in_round);
    figures[0].second /= crowd_size * 10;
    figures[1].second /= crowd_size;
    figures.emplace_back("bytes_per_agent", large.agent_bytes);
    return figures;
}

const Workload crowd_workload("nav_crowd", 0.1, nav_crowd);
const Workload growth_workload("nav_growth", 0, nav_growth);

} // namespace
} // namespace creator::bench
