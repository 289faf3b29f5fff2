#include "navigation/leaves.hpp"

#include "navigation/navigator.hpp"

#include <creator/register_node.hpp>

#include <fmt/format.h>

namespace creator::navigation {
namespace {

/// That of the tree's entity, else the nearest above it.
NavAgent* agent_of(const NodeContext& context)
{
    for (EntityRef entity = context.entity(); entity; entity = context.world().parent(entity)) {
        if (auto* agent = context.world().get<NavAgent>(entity)) {
            return agent;
        }
    }
    return nullptr;
}

/// What the moving leaves share.
struct Errand {
    /// A goal that has moved by less, in parts of the way left, keeps its path.
    static constexpr float slack = 0.1F;

    float distance = 0;
    /// Of the agent's orders, the one that this leaf gave. 0 is none.
    std::uint32_t order = 0;

    void on_start(NodeContext& /*context*/) { order = 0; }

    /// A reactive parent starts the new branch first, so the agent may already be on another's errand.
    void on_abort(NodeContext& context) const
    {
        if (NavAgent* agent = agent_of(context); agent != nullptr && order != 0 && agent->orders() == order) {
            agent->stop();
        }
    }

    NodeStatus go(NodeContext& context, Vec3 goal)
    {
        World& world = context.world();
        NavAgent* agent = agent_of(context);
        if (agent == nullptr) {
            const Prefab* prefab = world.origin(context.entity()).prefab;
            Navigator::of(world).complaints.add(
                world, {Severity::Warning,
                        {prefab != nullptr ? prefab->file : std::string()},
                        fmt::format("the tree of '{}' has no agent to move", world.name(context.entity())),
                        "add a NavAgent to its entity"});
            return NodeStatus::Failure;
        }
        const float left = glm::distance(world.world_position(agent->entity()), goal);
        const float strayed = glm::distance(goal, agent->destination());
        if (order == 0 || agent->orders() != order || !(strayed <= left * slack)) {
            agent->set_destination(goal, distance != 0 ? std::optional(distance) : std::nullopt);
            order = agent->orders();
        }
        // What is solid, such as a chest, can be come near but never reached.
        const bool is_near = agent->path_status() == PathStatus::Partial && left <= distance;
        if (agent->is_moving() && !is_near) {
            return NodeStatus::Running;
        }
        if (agent->has_arrived()) {
            return NodeStatus::Success;
        }
        agent->stop();
        return is_near ? NodeStatus::Success : NodeStatus::Failure;
    }
};

struct MoveTo : Errand {
    Vec3 goal{0.0F};

    NodeStatus tick(NodeContext& context) { return go(context, goal); }
};

struct MoveToEntity : Errand {
    EntityRef target;

    NodeStatus tick(NodeContext& context)
    {
        if (context.world().is_active(target)) {
            return go(context, context.world().world_position(target));
        }
        on_abort(context);
        return NodeStatus::Failure;
    }
};

struct CanSee {
    EntityRef target;
    float range = 1000;
    float angle = 360;
    float eye_height = 1;

    bool check(NodeContext& context) const
    {
        World& world = context.world();
        const Vec3 own = world.world_position(context.entity());
        const Vec3 way = world.world_position(target) - own;
        const float length = glm::length(way);
        if (!world.is_active(target) || !(length <= range)) {
            return false;
        }
        if (length < 1e-4F) {
            return true;
        }
        const float ahead = glm::dot(world.world_direction(context.entity(), {0, 0, 1}), way / length);
        if (angle < 360 && ahead < std::cos(glm::radians(angle / 2))) {
            return false;
        }
        const auto is_part_of = [&](EntityRef part, EntityRef whole) {
            while (part && part != whole) {
                part = world.parent(part);
            }
            return part == whole;
        };
        return std::ranges::all_of(
            raycast_all(world, own + Vec3(0, eye_height, 0), way, length), [&](const RaycastHit& hit) {
                return is_part_of(hit.collider, target) || is_part_of(hit.collider, context.entity());
            });
    }
};

} // namespace

void register_leaves(World& world)
{
    register_action<MoveTo>(world, "Nav.MoveTo")
        .input("goal", &MoveTo::goal)
        .input("distance", &Errand::distance)
        .summary("Walks its agent to a point.");
    MoveToEntity approach;
    approach.distance = 1.5F;
    register_action(world, "Nav.MoveToEntity", approach)
        .input("target", &MoveToEntity::target)
        .input("distance", &Errand::distance)
        .summary("Follows an entity until it is near.");
    register_condition<CanSee>(world, "Nav.CanSee")
        .input("target", &CanSee::target)
        .input("range", &CanSee::range)
        .input("angle", &CanSee::angle)
        .input("eye_height", &CanSee::eye_height)
        .summary("Whether no collider hides an entity.");
}

} // namespace creator::navigation
