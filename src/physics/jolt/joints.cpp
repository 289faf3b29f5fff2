#include "physics/jolt/jolt_solver.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>

namespace creator::physics::jolt {
namespace {

JPH::TwoBodyConstraint* make_fixed(const JointPlan& plan, JPH::Body& base, JPH::Body& body)
{
    JPH::FixedConstraintSettings fixed;
    fixed.mPoint1 = theirs(plan.base_frame.position);
    fixed.mAxisX1 = theirs(plan.base_frame.rotation).RotateAxisX();
    fixed.mAxisY1 = theirs(plan.base_frame.rotation).RotateAxisY();
    fixed.mPoint2 = theirs(plan.frame.position);
    fixed.mAxisX2 = theirs(plan.frame.rotation).RotateAxisX();
    fixed.mAxisY2 = theirs(plan.frame.rotation).RotateAxisY();
    return fixed.Create(base, body);
}

JPH::TwoBodyConstraint* make_hinge(const JointPlan& plan, JPH::Body& base, JPH::Body& body)
{
    JPH::HingeConstraintSettings hinge;
    hinge.mPoint1 = theirs(plan.base_frame.position);
    hinge.mNormalAxis1 = theirs(plan.base_frame.rotation).RotateAxisX();
    hinge.mHingeAxis1 = theirs(plan.base_frame.rotation).RotateAxisY();
    hinge.mPoint2 = theirs(plan.frame.position);
    hinge.mNormalAxis2 = theirs(plan.frame.rotation).RotateAxisX();
    hinge.mHingeAxis2 = theirs(plan.frame.rotation).RotateAxisY();
    hinge.mLimitsMin = plan.settings.min_angle / 180 * JPH::JPH_PI;
    hinge.mLimitsMax = plan.settings.max_angle / 180 * JPH::JPH_PI;
    hinge.mMotorSettings.SetTorqueLimit(plan.settings.motor_torque);
    auto* made = static_cast<JPH::HingeConstraint*>(hinge.Create(base, body));
    made->SetMotorState(plan.settings.motor_torque > 0 ? JPH::EMotorState::Velocity : JPH::EMotorState::Off);
    made->SetTargetAngularVelocity(JPH::DegreesToRadians(plan.settings.motor_speed));
    return made;
}

std::pair<BodyId, BodyId> ends_of(const JPH::TwoBodyConstraint& constraint)
{
    const BodyId first = constraint.GetBody1()->GetID().GetIndex();
    const BodyId second = constraint.GetBody2()->GetID().GetIndex();
    return {std::min(first, second), std::max(first, second)};
}

} // namespace

const JoltSolver::Joint& JoltSolver::make_joint(JointId id, const JointPlan& plan)
{
    JPH::Body& base = plan.base == no_id ? JPH::Body::sFixedToWorld : *slots_[plan.base].body;
    JPH::Body& body = *slots_[plan.body].body;
    const auto center_of = [](const JPH::Body& end) {
        return Pose{ours(end.GetCenterOfMassPosition()), ours(end.GetRotation())};
    };
    const Joint& joint = joints_[id] = {
        (plan.is_hinge ? make_hinge : make_fixed)(plan, base, body), plan, {center_of(base), center_of(body)}};
    joint.constraint->SetUserData(id);
    if (base.IsDynamic() && body.IsDynamic()) {
        // A load passes along a chain by about one link in a round, so with the usual ten it stretches.
        joint.constraint->SetNumVelocityStepsOverride(40);
        joint.constraint->SetNumPositionStepsOverride(20);
    }
    system_.AddConstraint(joint.constraint);
    if (joint.keeps_apart()) {
        kept_apart_.insert(ends_of(*joint.constraint));
    }
    return joint;
}

JointId JoltSolver::add_joint(const JointPlan& plan)
{
    disturb_ends(*make_joint(next_joint_, plan).constraint);
    return next_joint_++;
}

void JoltSolver::disturb_ends(const JPH::TwoBodyConstraint& constraint)
{
    bodies().InvalidateContactCache(constraint.GetBody2()->GetID());
    wake(*constraint.GetBody1());
    wake(*constraint.GetBody2());
}

void JoltSolver::remove_joint(JointId id)
{
    const Joint joint = std::move(joints_.extract(id).mapped());
    system_.RemoveConstraint(joint.constraint);
    if (joint.keeps_apart()) {
        kept_apart_.erase(kept_apart_.find(ends_of(*joint.constraint)));
    }
    disturb_ends(*joint.constraint);
}

float JoltSolver::hinge_degrees(JointId joint) const
{
    const auto& hinge = static_cast<const JPH::HingeConstraint&>(*joints_.at(joint).constraint);
    return JPH::RadiansToDegrees(JPH::CenterAngleAroundZero(hinge.GetCurrentAngle()));
}

} // namespace creator::physics::jolt
