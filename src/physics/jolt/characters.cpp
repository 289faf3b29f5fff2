#include "physics/jolt/jolt_solver.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace creator::physics::jolt {
namespace {

constexpr float fastest_fall = 100;
/// A contact that has begun goes on within this distance.
constexpr float lasting_gap = 0.05F;

JPH::Vec3 level(JPH::Vec3Arg vector)
{
    return {vector.GetX(), 0, vector.GetZ()};
}

} // namespace

/// Moves one character among the bodies that can block it.
class JoltSolver::Mover final : JPH::ObjectLayerFilter, JPH::BodyFilter {
public:
    Mover(JoltSolver& solver, Slot& slot) : solver_(&solver), slot_(&slot), character_(slot.character)
    {
        solver.settle();
        if (std::exchange(slot.has_old_footing, false)) {
            refresh();
        }
    }

    /// Follows the ground, up steps and down slopes. Gives the height gained, apart from the ground's own motion.
    float advance(const CharacterSettings& settings, JPH::Vec3Arg velocity, float dt, bool stays_down)
    {
        const JPH::RVec3 start = character_->GetPosition();
        const JPH::Vec3 carried = stays_down ? character_->GetGroundVelocity() * dt : JPH::Vec3::sZero();
        const float ground = character_->GetGroundPosition().GetY() + carried.GetY();
        const float length = level(velocity * dt - carried).Length();
        const float cosine = std::max(character_->GetCosMaxSlopeAngle(), 0.1F);
        const auto risen = [&] { return (character_->GetPosition() - start - carried).GetY(); };

        update(velocity, dt, stays_down ? settings.step_height : 0);
        // A round foot would mount a ledge of any height below its radius. The second term is what a ramp can give.
        const float highest = std::max(settings.step_height, (settings.radius * (1 - cosine)) + (length / 2)) + 0.01F;
        if (stays_down && risen() > 1e-3F && character_->IsSupported() &&
            character_->GetGroundPosition().GetY() - ground > highest) {
            const JPH::Vec3 away = level(start - character_->GetGroundPosition()).NormalizedOr(JPH::Vec3::sZero());
            character_->SetPosition(start);
            refresh();
            update(velocity - away * std::min(velocity.Dot(away), 0.0F), dt, 0);
        }
        if (stays_down && !character_->IsSupported()) {
            const float drop = std::max(settings.step_height, length * std::sqrt(1 - (cosine * cosine)) / cosine);
            character_->StickToFloor({0, -drop - 0.02F, 0}, {}, *this, *this, {}, solver_->scratch_);
        }
        return risen();
    }

    /// Whether ground that it could stand on is about one step below its foot, `ahead` metres downhill.
    [[nodiscard]] bool has_floor_below(const CharacterSettings& settings, float ahead) const
    {
        const float reach = (settings.height / 2) + (settings.radius * 1.5F) + settings.step_height;
        const JPH::RRayCast ray(character_->GetPosition() + (level(character_->GetGroundNormal()) * ahead),
                                {0, -reach, 0});
        const JPH::IgnoreSingleBodyFilterChained others(character_->GetInnerBodyID(), *this);
        JPH::RayCastResult hit;
        if (!solver_->system_.GetNarrowPhaseQuery().CastRay(ray, hit, {}, *this, others)) {
            return false;
        }
        const JPH::Body& floor = *solver_->slot_of(hit.mBodyID).body;
        return !character_->IsSlopeTooSteep(
            floor.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
    }

private:
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override
    {
        return (layer & trigger_bit) == 0 && solver_->layers_.ShouldCollide(slot_->body->GetObjectLayer(), layer);
    }
    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override
    {
        return solver_->slot_of(body).carrier != slot_->owner;
    }

    void refresh() { character_->RefreshContacts({}, *this, *this, {}, solver_->scratch_); }

    void update(JPH::Vec3Arg velocity, float dt, float step_height)
    {
        JPH::CharacterVirtual::ExtendedUpdateSettings stairs;
        stairs.mStickToFloorStepDown = JPH::Vec3::sZero();
        stairs.mWalkStairsStepUp = {0, step_height, 0};
        character_->SetLinearVelocity(velocity);
        character_->ExtendedUpdate(dt, solver_->system_.GetGravity(), stairs, {}, *this, *this, {}, solver_->scratch_);
    }

    JoltSolver* solver_;
    const Slot* slot_;
    JPH::CharacterVirtual* character_;
};

BodyId JoltSolver::add_character(const BodyPlan& plan, const CharacterSettings& settings)
{
    if (!has_room()) {
        return no_id;
    }
    const Solid capsule{
        .kind = Solid::Kind::Capsule, .size = {settings.radius, settings.height / 2, 0}, .entity = plan.owner};
    Makeup makeup{Motion::Character, plan.layer,           {.mass = plan.settings.mass},
                  {capsule},         settings.slope_limit, settings.strength};
    const BodyId id =
        take_id({.owner = plan.owner, .carrier = plan.carrier, .makeup = std::make_unique<Makeup>(std::move(makeup))});
    make_body(id, *shape_of(*slots_[id].makeup), plan.pose);
    ++additions_;
    settle();
    return id;
}

JPH::Body* JoltSolver::make_character(BodyId id, const JPH::Shape& shape, const Pose& pose)
{
    Slot& slot = slots_[id];
    const Makeup& makeup = *slot.makeup;
    JPH::CharacterVirtualSettings creation;
    creation.mShape = creation.mInnerBodyShape = &shape;
    creation.mInnerBodyLayer = makeup.layer | moving_bit;
    creation.mInnerBodyIDOverride = full_id(id);
    creation.mSupportingVolume = {JPH::Vec3::sAxisY(), makeup.solids[0].size.y};
    // Jolt takes a limit below one degree for none at all.
    creation.mMaxSlopeAngle = JPH::DegreesToRadians(std::max(makeup.slope_limit + 0.1F, 1.0F));
    creation.mMaxStrength = makeup.strength;
    creation.mMass = makeup.settings.mass;
    creation.mID = JPH::CharacterID(slot.owner.index);
    slot.character = new JPH::CharacterVirtual(&creation, theirs(pose.position), JPH::Quat::sIdentity(), &system_);
    return system_.GetBodyLockInterfaceNoLock().TryGetBody(full_id(id));
}

Vec3 JoltSolver::walk(BodyId id, const CharacterSettings& settings, Vec3 velocity, float dt, Stride& stride,
                      std::vector<Touch>& touches)
{
    Slot& slot = slots_[id];
    JPH::CharacterVirtual& character = *slot.character;
    Mover mover(*this, slot);
    character.UpdateGroundVelocity();

    const bool stands = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround ||
                        (stride.is_climbing && character.IsSupported());
    const Vec3 ground = stands ? ours(character.GetGroundVelocity()) : Vec3(0.0F);
    if (std::exchange(stride.has_jumped, false)) {
        stride.momentum.y += std::max(ground.y, 0.0F);
        stride.is_rising = true;
    }
    stride.is_rising = stride.is_rising && stride.momentum.y > ground.y;
    Vec3 gain(0.0F);
    if (stands && !stride.is_rising) {
        stride.momentum = ground;
    } else {
        gain = ours(system_.GetGravity()) * settings.gravity_scale * dt;
    }
    // With half of the gain, a jump has the same arc at any step length.
    const JPH::Vec3 whole = theirs(velocity + stride.momentum + (gain * 0.5F));
    stride.momentum += gain;
    stride.momentum.y = std::max(stride.momentum.y, -fastest_fall);

    const bool stays_down = character.IsSupported() && !stride.is_rising && velocity.y <= 0;
    const float risen = mover.advance(settings, whole, dt, stays_down);
    stride.is_climbing = stays_down && character.IsSupported() && risen > 1e-3F;
    // A ray that meets the very edge of the next step may take it for a wall, so there is a second.
    stride.is_descending = stays_down && !stride.is_climbing &&
                           character.GetGroundState() == JPH::CharacterBase::EGroundState::OnSteepGround &&
                           (mover.has_floor_below(settings, 0) || mover.has_floor_below(settings, 0.02F));

    for (const JPH::CharacterVirtual::Contact& contact : character.GetActiveContacts()) {
        if (contact.mWasDiscarded || (!contact.mHadCollision && contact.mDistance > lasting_gap)) {
            continue;
        }
        if (contact.mHadCollision && contact.mContactNormal.GetY() < -0.7F) {
            stride.momentum.y = std::min(stride.momentum.y, 0.0F);
        }
        if (const EntityRef other = slot_of(contact.mBodyB).part(contact.mSubShapeIDB).entity) {
            const float approach = std::max((contact.mLinearVelocity - whole).Dot(contact.mContactNormal), 0.0F);
            touches.push_back({slot.owner, other, ours(contact.mPosition), ours(contact.mContactNormal),
                               character.GetMass() * approach, false, !contact.mHadCollision});
        }
    }
    return ours(character.GetPosition());
}

Footing JoltSolver::footing(BodyId id)
{
    const Mover refreshed(*this, slots_[id]);
    const JPH::CharacterVirtual& character = *slots_[id].character;
    if (!character.IsSupported()) {
        return {};
    }
    const Slot& ground = slot_of(character.GetGroundBodyID());
    const bool is_there = ground.body != nullptr && ground.body->GetID() == character.GetGroundBodyID();
    return {character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround,
            is_there ? ground.owner : EntityRef{}, ours(character.GetGroundNormal())};
}

} // namespace creator::physics::jolt
