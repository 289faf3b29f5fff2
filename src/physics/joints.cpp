#include "physics/simulation.hpp"

#include <fmt/format.h>

namespace creator {
namespace physics {

void Simulation::undo_joint(Joint& joint)
{
    if (joint.id != no_id) {
        solver_->remove_joint(std::exchange(joint.id, no_id));
    }
    are_joints_due_ = true;
}

void Simulation::undo_joints_of(EntityRef host)
{
    for (auto& [index, joint] : joints_) {
        if (joint.base == host || joint.body == host) {
            undo_joint(joint);
        }
    }
}

void Simulation::make_joint(Joint& joint)
{
    PhysicsComponent& part = *joint.part;
    if (joint.id != no_id || !world_->is_active(part.component())) {
        return;
    }
    JointPlan plan{.is_hinge = part.kind() == Kind::HingeJoint};
    if (plan.is_hinge) {
        plan.settings = mended(static_cast<HingeJoint&>(part));
    } else {
        static_cast<JointSettings&>(plan.settings) = mended(static_cast<FixedJoint&>(part));
    }
    const EntityRef connected = plan.settings.connected;
    Node& node = *nodes_.find(part.entity());
    Node* base = nodes_.host_of(connected);
    if (world_->get<RigidBody>(node.entity) == nullptr || node.walker) {
        complain(part,
                 {Severity::Error, "", "the joint has no body to hold", "add a RigidBodyComponent to its entity"});
    } else if (base == &node || (world_->is_alive(connected) && nodes_.find(connected) == nullptr)) {
        complain(part,
                 {Severity::Error, "m_connectedBody", fmt::format("'{}' is no other body", world_->name(connected)),
                  "connect it to another entity with a body or a collider, or to none for the world"});
    }
    // Without one of its ends it is slack, and takes hold afresh when that is back.
    if (node.body == no_id || node.motion == Motion::Character || base == &node || (connected && base == nullptr)) {
        joint.rest.reset();
        return;
    }

    const Pose base_pose = base != nullptr ? base->pose : Pose{};
    const EntityRef base_entity = base != nullptr ? base->entity : EntityRef{};
    if (!joint.rest || joint.base != base_entity) {
        joint.rest = base_pose.inverse() * node.pose;
    }
    // A look along the axis turns Z to it, and this turns Y to Z.
    const Quat upright = glm::angleAxis(glm::half_pi<float>(), Vec3(1, 0, 0));
    const Pose pivot{plan.settings.anchor * node.placement.scale, look_rotation(plan.settings.axis) * upright};
    plan.base = base != nullptr ? base->body : no_id;
    plan.body = node.body;
    plan.base_frame = base_pose * *joint.rest * pivot;
    plan.frame = node.pose * pivot;
    joint.id = solver_->add_joint(plan);
    joint.base = base_entity;
    joint.body = node.entity;
    node.has_joints = true;
    if (base != nullptr) {
        base->has_joints = true;
    }
}

float Simulation::hinge_degrees(const PhysicsComponent& joint)
{
    catch_up();
    const JointId id = joints_.at(joint.component().index).id;
    return id != no_id ? solver_->hinge_degrees(id) : 0;
}

} // namespace physics

float HingeJoint::angle() const
{
    return simulation().hinge_degrees(*this);
}

} // namespace creator
