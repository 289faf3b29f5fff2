// The solver in a snapshot. A restore checks all of it, makes each body and joint again under its old id and in its old
// order, and only then gives Jolt its own state back.

#include "physics/flaws.hpp"
#include "physics/jolt/jolt_solver.hpp"
#include "physics/jolt/streams.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>

#include <numeric>

namespace creator::physics::jolt {

struct BodyFlags {
    bool is_in_trees = false;
    bool is_awake = false;
    bool has_stale_contacts = false;
};

namespace {

void visit_solid(Tape& tape, Solid& solid, const Solver::VisitMesh& visit_mesh)
{
    using enum Solid::Kind;
    tape.choice(solid.kind, Cylinder);
    tape.spatial(solid.pose, solid.size);
    tape.plain(solid.entity);
    tape.number(solid.friction, 0, 1000);
    tape.number(solid.bounce, 0, 1);
    const bool is_mesh = solid.kind == Hull || solid.kind == Triangles;
    const Vec3 size = is_mesh ? glm::abs(solid.size) : solid.size;
    const Vec3 least = solid.kind == Capsule ? Vec3(least_size, 0, 0) : Vec3(least_size);
    tape.require(is_within(size, greatest_size) && glm::all(glm::greaterThanEqual(size, least)));
    if (is_mesh) {
        visit_mesh(solid.mesh);
    }
}

void visit_makeup(Tape& tape, Makeup& makeup, const Solver::VisitMesh& visit_mesh)
{
    constexpr float unbounded = std::numeric_limits<float>::infinity();
    BodySettings& settings = makeup.settings;
    tape.choice(makeup.motion, Motion::Character);
    tape.choice(makeup.layer, std::uint8_t{max_layers - 1});
    tape.flags(settings.trigger, settings.use_gravity, settings.collides, settings.continuous);
    tape.choice(settings.locks, AxisLocks::All);
    tape.number(settings.mass, 1e-4F, 1e9F);
    tape.number(settings.linear_damping, 0, 1e9F);
    tape.number(settings.angular_damping, 0, 1e9F);
    tape.number(settings.max_speed, 0, unbounded);
    tape.number(settings.max_angular_speed, 0, unbounded);
    tape.list(makeup.solids, [&](Solid& solid) {
        visit_solid(tape, solid, visit_mesh);
        tape.require(solid.kind != Solid::Kind::Triangles ||
                     (makeup.motion == Motion::Static || makeup.motion == Motion::Kinematic));
        tape.require(solid.kind != Solid::Kind::Triangles || !settings.trigger);
    });
    tape.require(makeup.motion != Motion::Dynamic || settings.locks != AxisLocks::All);
    if (makeup.motion == Motion::Character) {
        tape.number(makeup.slope_limit, 0, 90);
        tape.number(makeup.strength, 0, 1e9F);
        tape.require(makeup.solids.size() == 1 && makeup.solids[0].kind == Solid::Kind::Capsule &&
                     makeup.solids[0].pose == Pose{});
    }
}

/// False for a free id.
bool visit_slot(Tape& tape, Slot& slot, BodyFlags& flags, const Solver::VisitMesh& visit_mesh)
{
    bool exists = slot.makeup != nullptr;
    tape.flags(exists);
    if (!exists) {
        return false;
    }
    if (tape.reads()) {
        slot.makeup = std::make_unique<Makeup>();
    }
    tape.plain(slot.owner, slot.carrier);
    visit_makeup(tape, *slot.makeup, visit_mesh);
    tape.flags(slot.has_old_footing, flags.is_in_trees, flags.is_awake, flags.has_stale_contacts);
    tape.require(flags.is_in_trees || slot.makeup->motion != Motion::Character);
    return tape.require(!flags.is_awake || (flags.is_in_trees && slot.makeup->motion != Motion::Static));
}

void visit_joint(Tape& tape, JointId& id, JointPlan& plan, std::array<Pose, 2>& made_at)
{
    HingeSettings& settings = plan.settings;
    tape.plain(id, plan.base, plan.body);
    tape.spatial(plan.base_frame, plan.frame, made_at[0], made_at[1]);
    tape.flags(plan.is_hinge, settings.collide_connected);
    tape.number(settings.min_angle, -180, 0);
    tape.number(settings.max_angle, 0, 180);
    tape.number(settings.motor_speed, -1e6F, 1e6F);
    tape.number(settings.motor_torque, 0, 1e12F);
}

void visit_boxes(Tape& tape, std::vector<JPH::AABox>& boxes)
{
    tape.list(boxes, [&](JPH::AABox& box) {
        Vec3 low = ours(box.mMin);
        Vec3 high = ours(box.mMax);
        tape.plain(low, high);
        box = JPH::AABox(theirs(low), theirs(high));
    });
}

/// Sets its centre of mass to the bit, as nothing else of Jolt's can.
void put_center(JPH::Body& body, const Pose& center, std::span<const std::byte> state)
{
    const auto [position, rotation] = center;
    const std::array numbers{position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w};
    std::vector<std::byte> changed(state.begin(), state.end());
    std::memcpy(changed.data(), numbers.data(), sizeof numbers);
    restore_from(changed, body);
}

} // namespace

/// A snapshot's solver, checked, while the running one is still whole.
struct JoltSolver::Saved {
    struct Body {
        Slot slot;
        BodyFlags flags;
        ShapeRef shape;
        std::span<const std::byte> state;
        std::span<const std::byte> character_state;
    };

    std::uint32_t steps = 0;
    BodyId floor = no_id;
    std::vector<std::uint8_t> uses;
    std::vector<BodyId> free;
    std::vector<Body> bodies;
    std::vector<std::pair<JointId, Joint>> joints;
    std::vector<JPH::AABox> disturbed;
    std::span<const std::byte> system_state;

    [[nodiscard]] bool has(BodyId id) const { return id < bodies.size() && bodies[id].slot.makeup != nullptr; }
};

std::uint64_t JoltSolver::state_version() const
{
    using JPH::uint64;
    return JPH_VERSION_ID;
}

void JoltSolver::save(Tape& tape, const VisitMesh& visit_mesh)
{
    Recorder recorder(tape);
    tape.plain(steps_, floor_);
    tape.list(uses_);
    tape.list(free_);
    for (Slot& slot : slots_) {
        const JPH::Body* body = slot.body;
        BodyFlags flags;
        if (body != nullptr) {
            flags = {body->IsInBroadPhase(), body->IsActive(), body->IsCollisionCacheInvalid()};
        }
        if (visit_slot(tape, slot, flags, visit_mesh) && body != nullptr) {
            body->SaveState(recorder);
        }
        if (slot.character != nullptr) {
            slot.character->SaveState(recorder);
        }
    }
    // Jolt solves them in this order.
    JPH::Constraints constraints = system_.GetConstraints();
    tape.list(constraints, [&](const JPH::Ref<JPH::Constraint>& constraint) {
        auto id = static_cast<JointId>(constraint->GetUserData());
        Joint& joint = joints_.at(id);
        visit_joint(tape, id, joint.plan, joint.made_at);
    });
    visit_boxes(tape, disturbed_);
    system_.SaveState(recorder, system_parts);
}

void JoltSolver::read_bodies(Tape& tape, const VisitMesh& visit_mesh, Saved& saved)
{
    tape.plain(saved.steps, saved.floor);
    tape.list(saved.uses, [&](std::uint8_t& uses) {
        tape.plain(uses);
        tape.require(saved.uses.size() <= max_bodies_ + 1);
    });
    tape.list(saved.free);
    std::vector<BodyId> unused;
    saved.bodies.resize(saved.uses.size());
    for (BodyId id = 0; id < saved.bodies.size() && tape.is_sound(); ++id) {
        Saved::Body& body = saved.bodies[id];
        if (!visit_slot(tape, body.slot, body.flags, visit_mesh)) {
            unused.push_back(id);
            continue;
        }
        const Makeup& makeup = *body.slot.makeup;
        body.state = check_body(tape, makeup.motion == Motion::Static);
        if (makeup.motion == Motion::Character) {
            body.character_state = check_character(tape, saved.bodies.size());
        }
        const auto can_be_made = [&](const Solid& solid) { return !solid.mesh || shapes_.of_mesh(solid).IsValid(); };
        if (tape.require(std::ranges::all_of(makeup.solids, can_be_made) &&
                         (id != saved.floor || (makeup.motion == Motion::Static && makeup.solids.empty())))) {
            body.shape = shape_of(makeup, id == saved.floor);
            tape.require(body.shape != nullptr);
        }
    }
    std::vector<BodyId> listed = saved.free;
    std::ranges::sort(listed);
    tape.require(listed == unused && (saved.floor == no_id || saved.has(saved.floor)));
}

void JoltSolver::restore(Tape& tape, const VisitMesh& visit_mesh, const PhysicsSettings& settings, Census& census)
{
    Saved saved;
    read_bodies(tape, visit_mesh, saved);
    std::vector<bool> are_hinges;
    tape.list(saved.joints, [&](std::pair<JointId, Joint>& each) {
        JointPlan& plan = each.second.plan;
        visit_joint(tape, each.first, plan, each.second.made_at);
        tape.require(saved.has(plan.body) && (plan.base == no_id || saved.has(plan.base)) && plan.base != plan.body &&
                     each.first < no_id / 2 && census.joints.emplace(each.first, plan).second);
        are_hinges.push_back(plan.is_hinge);
    });
    visit_boxes(tape, saved.disturbed);
    if (!tape.require(settings.floor == (saved.floor != no_id))) {
        return;
    }
    const auto radius_of = [&](JPH::BodyID id) {
        if (!saved.has(id.GetIndex()) || saved.uses[id.GetIndex()] != id.GetSequenceNumber()) {
            return greatest_saved;
        }
        const JPH::AABox bounds = saved.bodies[id.GetIndex()].shape->GetLocalBounds();
        return 1 + (4 * JPH::Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()).ReduceMax());
    };
    saved.system_state = check_system(tape, radius_of, are_hinges);
    if (!tape.is_sound()) {
        return;
    }
    make_again(saved);
    tape.require(restore_from(saved.system_state, system_));
    system_.SetGravity(theirs(settings.gravity));
    layers_.ignore(settings.ignores);
    census.bodies.resize(slots_.size());
    for (BodyId id = 0; id < slots_.size(); ++id) {
        if (slots_[id].body != nullptr && id != floor_) {
            census.bodies[id] = {slots_[id].makeup->motion, slots_[id].owner};
        }
    }
}

void JoltSolver::clear(std::vector<BodyId> next_ids)
{
    for (const auto& [id, joint] : std::exchange(joints_, {})) {
        system_.RemoveConstraint(joint.constraint);
    }
    kept_apart_.clear();
    arriving_.clear();
    triggers_ = 0;
    found_.clear();
    for (const Slot& slot : slots_) {
        if (slot.body != nullptr && slot.character == nullptr && slot.body->IsInBroadPhase()) {
            found_.push_back(slot.body->GetID());
        }
    }
    bodies().RemoveBodies(found_.data(), static_cast<int>(found_.size()));
    const std::size_t wanted = next_ids.size();
    most_ids_ = std::max({most_ids_, slots_.size(), wanted});
    slots_.clear();

    // Jolt lists an id as free when its body is destroyed, so each gets one first.
    const JPH::BodyCreationSettings filler(new JPH::EmptyShape, JPH::RVec3::sZero(), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Static, 0);
    for (std::size_t count = system_.GetNumBodies(); count < most_ids_; ++count) {
        bodies().CreateBody(filler);
    }
    next_ids.resize(most_ids_);
    std::iota(next_ids.begin() + static_cast<std::ptrdiff_t>(wanted), next_ids.end(), static_cast<BodyId>(wanted));
    system_.GetBodies(found_);
    std::for_each(next_ids.rbegin(), next_ids.rend(), [this](BodyId id) { bodies().DestroyBody(found_[id]); });
    // Only this frees the nodes of the trees.
    system_.OptimizeBroadPhase();
}

void JoltSolver::make_again(Saved& saved)
{
    std::vector<BodyId> ids;
    for (BodyId id = 0; id < saved.bodies.size(); ++id) {
        if (saved.has(id)) {
            ids.push_back(id);
        }
    }
    std::vector<BodyId> next_ids = ids;
    next_ids.insert(next_ids.end(), saved.free.rbegin(), saved.free.rend());
    clear(std::move(next_ids));
    steps_ = saved.steps;
    floor_ = saved.floor;
    uses_ = std::move(saved.uses);
    free_ = std::move(saved.free);
    disturbed_ = std::move(saved.disturbed);
    slots_.resize(uses_.size());
    awake_in_step_.assign(uses_.size(), 0);
    for (const BodyId id : ids) {
        slots_[id] = std::move(saved.bodies[id].slot);
        make_body(id, *saved.bodies[id].shape, {});
        if (slots_[id].character != nullptr) {
            // It joins the trees with the others, which keeps them shallow.
            bodies().RemoveBody(full_id(id));
            restore_from(saved.bodies[id].character_state, *slots_[id].character);
        }
    }

    next_joint_ = 0;
    for (const auto& [id, joint] : saved.joints) {
        if (const BodyId base = joint.plan.base; base != no_id) {
            put_center(*slots_[base].body, joint.made_at[0], saved.bodies[base].state);
        }
        put_center(*slots_[joint.plan.body].body, joint.made_at[1], saved.bodies[joint.plan.body].state);
        make_joint(id, joint.plan);
        next_joint_ = std::max(next_joint_, id + 1);
    }

    JPH::BodyIDVector in_trees;
    JPH::BodyIDVector awake;
    arriving_.clear();
    for (const BodyId id : ids) {
        const Saved::Body& body = saved.bodies[id];
        restore_from(body.state, *slots_[id].body);
        (body.flags.is_in_trees ? in_trees : arriving_).push_back(full_id(id));
        if (body.flags.is_awake) {
            awake.push_back(full_id(id));
        }
        if (body.flags.has_stale_contacts) {
            bodies().InvalidateContactCache(full_id(id));
        }
    }
    additions_ = 0;
    add_to_trees(in_trees, JPH::EActivation::DontActivate);
    bodies().ActivateBodies(awake.data(), static_cast<int>(awake.size()));
    for (const JPH::BodyID id : awake) {
        // Waking has reset its wait for sleep.
        restore_from(saved.bodies[id.GetIndex()].state, *slot_of(id).body);
    }
}

} // namespace creator::physics::jolt
