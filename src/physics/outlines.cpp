// Colliders, joints and contacts as debug lines.

#include "physics/simulation.hpp"

#include <glm/gtc/constants.hpp>

namespace creator {
namespace physics {
namespace {

constexpr Vec4 static_color{0.45F, 0.85F, 0.45F, 0.8F};
constexpr Vec4 moving_color{0.35F, 0.8F, 1.0F, 0.9F};
constexpr Vec4 trigger_color{1.0F, 0.8F, 0.25F, 0.8F};
constexpr Vec4 joint_color{0.85F, 0.55F, 1.0F, 1.0F};
constexpr Vec4 contact_color{1.0F, 0.05F, 0.05F, 1.0F};

/// Draws in the space of a pose.
struct Pen {
    std::vector<DebugLine>* lines;
    Pose pose;
    Vec4 color;

    void line(Vec3 from, Vec3 to) const
    {
        lines->push_back({pose.position + (pose.rotation * from), pose.position + (pose.rotation * to), color});
    }

    /// Half a circle, from `start` over `top`, both measured from the centre.
    void arc(Vec3 center, Vec3 start, Vec3 top) const
    {
        constexpr int pieces = 12;
        const auto at = [&](int piece) {
            const float angle = glm::pi<float>() * static_cast<float>(piece) / pieces;
            return center + (start * std::cos(angle)) + (top * std::sin(angle));
        };
        for (int piece = 0; piece < pieces; ++piece) {
            line(at(piece), at(piece + 1));
        }
    }

    void box(Vec3 half) const
    {
        for (int axis = 0; axis < 3; ++axis) {
            for (int corner = 0; corner < 4; ++corner) {
                Vec3 from = half;
                from[(axis + 1) % 3] *= (corner & 1) != 0 ? -1 : 1;
                from[(axis + 2) % 3] *= (corner & 2) != 0 ? -1 : 1;
                Vec3 to = from;
                to[axis] = -to[axis];
                line(from, to);
            }
        }
    }

    void capsule(float radius, float half_height) const
    {
        const Vec3 x(radius, 0, 0);
        const Vec3 z(0, 0, radius);
        for (const float side : {1.0F, -1.0F}) {
            const Vec3 end(0, side * half_height, 0);
            arc(end, x, {0, side * radius, 0});
            arc(end, z, {0, side * radius, 0});
            arc(end, x, side * z);
            if (half_height > 0) {
                arc(end, x, -side * z);
                line((side * x) + end, (side * x) - end);
                line((side * z) + end, (side * z) - end);
            }
        }
    }

    void cylinder(float radius, float half_height) const
    {
        const Vec3 end(0, half_height, 0);
        for (const float side : {radius, -radius}) {
            const Vec3 x(side, 0, 0);
            const Vec3 z(0, 0, side);
            arc(end, x, z);
            arc(-end, x, z);
            line(x + end, x - end);
            line(z + end, z - end);
        }
    }

    void cross(Vec3 center, float reach) const
    {
        for (const Vec3 axis : {Vec3(reach, 0, 0), Vec3(0, reach, 0), Vec3(0, 0, reach)}) {
            line(center - axis, center + axis);
        }
    }
};

void outline_solid(Simulation& simulation, const Solid& solid, Vec4 color, std::vector<DebugLine>& lines)
{
    const Pen pen{&lines, solid.pose, color};
    if (solid.kind == Solid::Kind::Box) {
        pen.box(solid.size);
    } else if (solid.kind == Solid::Kind::Cylinder) {
        pen.cylinder(solid.size.x, solid.size.y);
    } else if (!solid.mesh) {
        pen.capsule(solid.size.x, solid.kind == Solid::Kind::Capsule ? solid.size.y : 0);
    } else {
        std::vector<Vec3> corners;
        simulation.solver()->add_triangles(solid, corners);
        for (std::size_t i = 0; i < corners.size(); ++i) {
            lines.push_back({corners[i], corners[i % 3 == 2 ? i - 2 : i + 1], color});
        }
    }
}

void outline_node(Simulation& simulation, const Node& node, std::vector<DebugLine>& lines)
{
    const World& world = simulation.world();
    const Transform placement{world.world_position(node.entity), world.world_rotation(node.entity),
                              world.world_scale(node.entity)};
    if (!is_finite(placement)) {
        return;
    }
    if (auto* character = simulation.active<CharacterController>(&node)) {
        const CharacterSettings settings = simulation.mended(*character);
        Pen{&lines, {placement.position + settings.offset}, moving_color}.capsule(settings.radius, settings.height / 2);
        return;
    }

    const auto* body = simulation.active<RigidBody>(simulation.nodes().find(simulation.owner_of(node.entity)));
    const BodySettings settings = body != nullptr ? body->settings() : BodySettings{.type = BodyType::Static};
    const Vec4 color = settings.trigger                    ? trigger_color
                       : settings.type == BodyType::Static ? static_color
                                                           : moving_color;
    std::vector<Solid> solids;
    simulation.add_solids(node, placement,
                          settings.trigger || (settings.type == BodyType::Dynamic && !settings.kinematic), solids);
    for (const Solid& solid : solids) {
        outline_solid(simulation, solid, color, lines);
    }

    const Pen pen{&lines, {placement.position, placement.rotation}, joint_color};
    if (auto* fixed = simulation.active<FixedJoint>(&node)) {
        pen.cross(simulation.mended(*fixed).anchor * placement.scale, 0.1F);
    }
    if (auto* joint = simulation.active<HingeJoint>(&node)) {
        const HingeSettings hinge = simulation.mended(*joint);
        const Vec3 anchor = hinge.anchor * placement.scale;
        pen.cross(anchor, 0.1F);
        pen.line(anchor - (glm::normalize(hinge.axis) * 0.5F), anchor + (glm::normalize(hinge.axis) * 0.5F));
    }
}

} // namespace
} // namespace physics

void add_collider_lines(World& world, EntityRef root, std::vector<DebugLine>& lines)
{
    physics::Simulation& simulation = physics::Simulation::of(world);
    if (simulation.nodes().empty()) {
        return;
    }
    for (EntityRef entity = root ? root : world.first_child({}); entity; entity = world.next_in_subtree(entity, root)) {
        if (const physics::Node* node = simulation.nodes().find(entity)) {
            physics::outline_node(simulation, *node, lines);
        }
    }
}

void add_contact_lines(World& world, std::vector<DebugLine>& lines)
{
    const physics::Pen pen{&lines, {}, physics::contact_color};
    for (const physics::Contacts::Pair& pair : physics::Simulation::of(world).contacts().pairs()) {
        if (pair.is_trigger == 0) {
            pen.cross(pair.point, 0.12F);
            pen.line(pair.point - (pair.normal * 0.25F), pair.point + (pair.normal * 0.25F));
        }
    }
}

void set_physics_drawn(World& world, bool drawn)
{
    physics::Simulation::of(world).is_drawn = drawn;
}

} // namespace creator
