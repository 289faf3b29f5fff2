// The solver's life, and its bodies.

#include "physics/jolt/jolt_solver.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/RegisterTypes.h>

namespace creator::physics::jolt {
namespace {

/// Jolt's trees take their room from the number of bodies, and need some to spare between rebuilds.
constexpr std::uint32_t spare_bodies = 1024;
/// Its searches miss what lies deeper than about twice this many additions.
constexpr unsigned most_additions = 48;
constexpr float floor_reach = 20'000;
/// Faster, and a square of the speed would soon be no float.
constexpr float highest_speed = 1e6F;

/// Only address space, until a step uses it.
JPH::uint scratch_bytes(const PhysicsSettings& settings)
{
    const std::uint64_t needed = (std::uint64_t{8} << 20) + (settings.max_contacts * std::uint64_t{1024}) +
                                 (settings.max_bodies * std::uint64_t{256});
    return static_cast<JPH::uint>(std::min(needed, std::uint64_t{1} << 31));
}

JPH::EMotionType motion_type(Motion motion)
{
    return motion == Motion::Static    ? JPH::EMotionType::Static
           : motion == Motion::Dynamic ? JPH::EMotionType::Dynamic
                                       : JPH::EMotionType::Kinematic;
}

JPH::MassProperties mass_of(const JPH::Shape& shape, const Makeup& plan)
{
    JPH::MassProperties mass;
    if (plan.motion == Motion::Dynamic) {
        mass = shape.GetMassProperties();
    }
    // A flat hull has no volume.
    if (!(mass.mMass > 1e-9F) || !std::isfinite(mass.mInertia.GetDiagonal3().Length())) {
        mass.SetMassAndInertiaOfSolidBox(
            JPH::Vec3::sMax(shape.GetLocalBounds().GetSize(), JPH::Vec3::sReplicate(0.01F)), 1);
    }
    mass.ScaleToMass(plan.settings.mass);
    return mass;
}

JPH::BodyCreationSettings creation_of(const JPH::Shape& shape, const Makeup& plan, const Pose& pose)
{
    const BodySettings& settings = plan.settings;
    const auto layer =
        static_cast<JPH::ObjectLayer>(plan.layer | (plan.motion != Motion::Static ? moving_bit : 0) |
                                      (settings.trigger ? trigger_bit : 0) | (settings.collides ? 0 : no_contacts_bit));
    JPH::BodyCreationSettings creation(&shape, theirs(pose.position), theirs(pose.rotation), motion_type(plan.motion),
                                       layer);
    creation.mIsSensor = settings.trigger;
    creation.mCollideKinematicVsNonDynamic = settings.trigger && plan.motion == Motion::Kinematic;
    // Merged contacts would not say which collider each belongs to.
    creation.mUseManifoldReduction = plan.solids.size() < 2;
    if (plan.motion != Motion::Static) {
        creation.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        creation.mMassPropertiesOverride = mass_of(shape, plan);
        creation.mMaxAngularVelocity = highest_speed;
    }
    if (plan.motion == Motion::Dynamic) {
        creation.mAllowedDOFs = JPH::EAllowedDOFs::All & ~static_cast<JPH::EAllowedDOFs>(settings.locks);
        creation.mGravityFactor = settings.use_gravity ? 1 : 0;
        creation.mLinearDamping = settings.linear_damping;
        creation.mAngularDamping = settings.angular_damping;
        creation.mMaxLinearVelocity = std::min(settings.max_speed, highest_speed);
        creation.mMaxAngularVelocity = std::min(settings.max_angular_speed, highest_speed);
        if (settings.continuous && !settings.trigger && shape.GetInnerRadius() > 0) {
            creation.mMotionQuality = JPH::EMotionQuality::LinearCast;
        }
    }
    return creation;
}

} // namespace

Part Slot::part_of_compound(JPH::SubShapeID shape) const
{
    const auto& compound = static_cast<const JPH::CompoundShape&>(*body->GetShape());
    JPH::SubShapeID rest;
    // A character may remember a contact with a shape that was replaced since.
    const JPH::uint32 index = compound.GetSubShapeIndexFromID(shape, rest);
    const std::vector<Solid>& solids = makeup->solids;
    const Solid& solid = index < solids.size() ? solids[compound.GetCompoundUserData(index)] : solids.back();
    return {solid.entity, solid.friction, solid.bounce};
}

JoltSolver::JoltSolver(const PhysicsSettings& settings)
    : scratch_(scratch_bytes(settings)), max_bodies_(settings.max_bodies)
{
    // Jolt clears its table of contacts four buckets at a time.
    const std::uint32_t contacts = std::max(settings.max_contacts, 4U);
    // Bounding boxes meet far more often than shapes do.
    system_.Init(max_bodies_ + spare_bodies, 0, 4 * contacts, contacts, layers_, layers_, layers_);
    // Only characters use the query that locks, and on one thread.
    const_cast<JPH::NarrowPhaseQuery&>(system_.GetNarrowPhaseQuery())
        .Init(const_cast<JPH::BodyLockInterfaceNoLock&>(system_.GetBodyLockInterfaceNoLock()), ordered_);
    configure(settings);
}

JoltSolver::~JoltSolver() = default;

void JoltSolver::configure(const PhysicsSettings& settings)
{
    system_.SetGravity(theirs(settings.gravity));
    layers_.ignore(settings.ignores);
    if (settings.floor && floor_ == no_id) {
        floor_ = take_id({.makeup = std::make_unique<Makeup>()});
        make_body(floor_, *shape_of({}, true), {});
    } else if (!settings.floor && floor_ != no_id) {
        remove(std::exchange(floor_, no_id));
    }
    for (const Slot& slot : slots_) {
        if (slot.body != nullptr) {
            wake(*slot.body);
        }
    }
}

std::string JoltSolver::prepare_mesh(const Solid& solid)
{
    const JPH::ShapeSettings::ShapeResult& result = shapes_.of_mesh(solid);
    return result.IsValid() ? "" : result.GetError().c_str();
}

void JoltSolver::add_triangles(const Solid& solid, std::vector<Vec3>& corners)
{
    shapes_.add_triangles(solid, corners);
}

BodyId JoltSolver::add_body(const BodyPlan& plan)
{
    const ShapeRef shape = has_room() ? shapes_.of(plan.solids) : nullptr;
    if (shape == nullptr) {
        return no_id;
    }
    Makeup makeup{plan.motion, plan.layer, plan.settings, {plan.solids.begin(), plan.solids.end()}};
    const BodyId id =
        take_id({.owner = plan.owner, .carrier = plan.carrier, .makeup = std::make_unique<Makeup>(std::move(makeup))});
    make_body(id, *shape, plan.pose);
    if (plan.motion == Motion::Dynamic) {
        set_velocity(id, plan.velocity);
    } else if (plan.motion == Motion::Static && steps_ != 0) {
        wake_around(*slots_[id].body);
    }
    return id;
}

BodyId JoltSolver::take_id(Slot slot)
{
    if (free_.empty()) {
        free_.push_back(static_cast<BodyId>(slots_.size()));
        slots_.emplace_back();
        uses_.push_back(0);
        awake_in_step_.push_back(0);
    }
    const BodyId id = free_.back();
    free_.pop_back();
    slots_[id] = std::move(slot);
    ++uses_[id];
    awake_in_step_[id] = 0;
    return id;
}

ShapeRef JoltSolver::shape_of(const Makeup& makeup, bool is_floor)
{
    return is_floor ? ShapeRef(new JPH::PlaneShape({JPH::Vec3::sAxisY(), 0}, nullptr, floor_reach))
                    : shapes_.of(makeup.solids);
}

void JoltSolver::make_body(BodyId id, const JPH::Shape& shape, const Pose& pose)
{
    Slot& slot = slots_[id];
    const Makeup& makeup = *slot.makeup;
    if (makeup.motion == Motion::Character) {
        slot.body = make_character(id, shape, pose);
    } else {
        JPH::BodyCreationSettings creation = creation_of(shape, makeup, pose);
        creation.mObjectLayer |= id == floor_ ? no_queries_bit : 0;
        slot.body = bodies().CreateBodyWithID(full_id(id), creation);
        arriving_.push_back(full_id(id));
    }
    if (!slot.body->IsStatic()) {
        // Jolt leaves this uninitialised until the body wakes.
        slot.body->ResetSleepTimer();
    }
    const std::vector<Solid>& solids = makeup.solids;
    const Part only = solids.empty() ? Part{slot.owner} : Part{solids[0].entity, solids[0].friction, solids[0].bounce};
    slot.is_compound = solids.size() > 1;
    slot.body->SetUserData(slot.is_compound ? 0 : std::bit_cast<JPH::uint64>(only.entity));
    slot.body->SetFriction(only.friction);
    slot.body->SetRestitution(only.bounce);
    slot.center_of_mass = ours(shape.GetCenterOfMass());
    slot.inner_radius = makeup.settings.continuous && makeup.settings.collides && !solids.empty()
                            ? shape.GetInnerRadius()
                            : std::numeric_limits<float>::infinity();
    triggers_ += slot.body->IsSensor() ? 1 : 0;
}

void JoltSolver::remove(BodyId body)
{
    const Slot slot = std::exchange(slots_[body], {});
    const JPH::BodyID id = slot.body->GetID();
    free_.push_back(body);
    triggers_ -= slot.body->IsSensor() ? 1 : 0;
    if (slot.body->IsInBroadPhase()) {
        wake_around(*slot.body);
    }
    // A character takes its inner body with it.
    if (slot.character == nullptr) {
        if (slot.body->IsInBroadPhase()) {
            bodies().RemoveBody(id);
        } else {
            arriving_.erase(std::find(arriving_.begin(), arriving_.end(), id));
        }
        bodies().DestroyBody(id);
    }
}

void JoltSolver::add_to_trees(JPH::BodyIDVector& ids, JPH::EActivation activation)
{
    if (!ids.empty()) {
        const auto count = static_cast<int>(ids.size());
        bodies().AddBodiesFinalize(ids.data(), count, bodies().AddBodiesPrepare(ids.data(), count), activation);
        ids.clear();
        ++additions_;
    }
}

void JoltSolver::settle()
{
    add_to_trees(arriving_, JPH::EActivation::Activate);
    if (additions_ > most_additions) {
        system_.OptimizeBroadPhase();
        additions_ = 0;
    }
}

void JoltSolver::wake(const JPH::Body& body)
{
    if (!body.IsStatic() && body.IsInBroadPhase()) {
        bodies().ActivateBody(body.GetID());
    }
}

void JoltSolver::wake_around(const JPH::Body& body)
{
    // A world that never steps must not gather them for ever.
    if (disturbed_.size() > max_bodies_) {
        wake_disturbed();
    }
    disturbed_.push_back(body.GetWorldSpaceBounds());
    disturbed_.back().ExpandBy(JPH::Vec3::sReplicate(0.05F));
}

void JoltSolver::wake_disturbed()
{
    for (const JPH::AABox& box : disturbed_) {
        ordered_.find(box, JPH::SpecifiedBroadPhaseLayerFilter(JPH::BroadPhaseLayer(1)), {}, found_);
        bodies().ActivateBodies(found_.data(), static_cast<int>(found_.size()));
    }
    disturbed_.clear();
}

void JoltSolver::place(BodyId body, const Pose& pose, bool disturbs)
{
    Slot& slot = slots_[body];
    if (disturbs) {
        wake_around(*slot.body);
    }
    if (slot.character != nullptr) {
        slot.character->SetPosition(theirs(pose.position));
        slot.has_old_footing = true;
    } else {
        bodies().SetPositionAndRotation(slot.body->GetID(), theirs(pose.position), theirs(pose.rotation),
                                        JPH::EActivation::DontActivate);
    }
    if (disturbs) {
        slot.body->IsStatic() ? wake_around(*slot.body) : wake(*slot.body);
    }
}

void JoltSolver::glide(BodyId body, const Pose& from, const Pose& to, float dt)
{
    JPH::Body& moved = *slots_[body].body;
    place(body, from, false);
    if (from == to) {
        moved.SetLinearVelocity(JPH::Vec3::sZero());
        moved.SetAngularVelocity(JPH::Vec3::sZero());
    } else {
        moved.MoveKinematic(theirs(to.position), theirs(to.rotation), dt);
        wake(moved);
    }
}

Velocity JoltSolver::velocity(BodyId body) const
{
    const JPH::Body& found = *slots_[body].body;
    return {ours(found.GetLinearVelocity()), ours(found.GetAngularVelocity())};
}

void JoltSolver::set_velocity(BodyId body, const Velocity& velocity)
{
    JPH::Body& found = *slots_[body].body;
    found.SetLinearVelocityClamped(theirs(velocity.linear));
    found.SetAngularVelocityClamped(theirs(velocity.angular));
    if (velocity.linear != Vec3(0.0F) || velocity.angular != Vec3(0.0F)) {
        wake(found);
    }
}

void JoltSolver::push(BodyId body, const Velocity& impulse, const Vec3* point)
{
    JPH::Body& found = *slots_[body].body;
    point != nullptr ? found.AddImpulse(theirs(impulse.linear), theirs(*point))
                     : found.AddImpulse(theirs(impulse.linear));
    found.AddAngularImpulse(theirs(impulse.angular));
    if (impulse.linear != Vec3(0.0F) || impulse.angular != Vec3(0.0F)) {
        wake(found);
    }
}

bool JoltSolver::is_awake(BodyId body) const
{
    const JPH::Body& found = *slots_[body].body;
    return found.IsActive() || (!found.IsStatic() && !found.IsInBroadPhase());
}

} // namespace creator::physics::jolt

extern "C" [[gnu::visibility("default")]] creator::physics::Solver*
creator_make_solver(std::uint32_t version, const creator::PhysicsSettings& settings)
{
    if (version != creator::physics::solver_version || !JPH::VerifyJoltVersionID()) {
        return nullptr;
    }
    static std::once_flag started;
    std::call_once(started, [] {
        // A host that uses the same Jolt may have started it.
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory;
            JPH::RegisterTypes();
        }
    });
    return new creator::physics::jolt::JoltSolver(settings);
}
