#include "physics/simulation.hpp"

#include <creator/animator.hpp>

namespace creator {
namespace physics {
namespace {

Animator* animator_at_or_below(const World& world, EntityRef root)
{
    for (EntityRef entity = root; entity; entity = world.next_in_subtree(entity, root)) {
        if (auto* animator = world.get<Animator>(entity)) {
            return animator;
        }
    }
    return nullptr;
}

Quat turned_towards(Quat rotation, Vec3 velocity, float part)
{
    const Vec3 forward = rotation * Vec3(0, 0, 1);
    const float angle = std::atan2((forward.z * velocity.x) - (forward.x * velocity.z),
                                   (forward.x * velocity.x) + (forward.z * velocity.z));
    return glm::normalize(glm::angleAxis(angle * part, Vec3(0, 1, 0)) * rotation);
}

Walker& walker_of(Simulation& simulation, EntityRef entity)
{
    return *simulation.nodes().find(entity)->walker;
}

Footing footing_of(Simulation& simulation, EntityRef entity)
{
    Solver* solver = simulation.catch_up();
    const Node& node = *simulation.nodes().find(entity);
    const Stride& stride = node.walker->stride;
    if (node.body == no_id || node.motion != Motion::Character || stride.has_jumped || stride.is_rising) {
        return {};
    }
    Footing footing = solver->footing(node.body);
    footing.is_grounded = footing.is_grounded || stride.is_climbing || (stride.is_descending && footing.ground);
    return footing;
}

} // namespace

void Simulation::build_character(Node& node, CharacterController& controller, BodyPlan& plan)
{
    const CharacterSettings before = std::exchange(node.walker->settings, mended(controller));
    const CharacterSettings& settings = node.walker->settings;
    if (settings.use_root_motion && !before.use_root_motion) {
        // What the animator gathered before is not for the character to make up.
        if (Animator* animator = animator_at_or_below(*world_, node.entity)) {
            animator->take_root_motion();
        }
    }
    for (const PhysicsComponent* part : node.parts) {
        if (is_collider(part->kind()) && world_->is_active(part->component())) {
            complain(*part, {Severity::Warning, "", "the collider is not used, as the entity is a character",
                             "remove it, or move it to a child"});
        }
    }
    take_out(node);
    if (solver() == nullptr) {
        return;
    }
    plan.pose.position += settings.offset;
    put_in(node, Motion::Character, solver_->add_character(plan, settings));
    if (node.body != no_id) {
        characters_.insert(std::ranges::lower_bound(characters_, node.entity.index, {}, &EntityRef::index),
                           node.entity);
    }
}

Pose Simulation::take_root_motion(Node& node, float dt)
{
    Pose& outstanding = node.walker->root_motion;
    if (Animator* animator = animator_at_or_below(*world_, node.entity)) {
        const RootMotion made = animator->take_root_motion();
        const Vec3 travel = glm::mat3(world_->world_matrix(animator->entity())) * made.translation;
        if (is_within(travel, greatest_size)) {
            outstanding.position += outstanding.rotation * travel;
            outstanding.rotation = glm::normalize(outstanding.rotation * made.rotation);
        }
    }
    const float share = take_share(node, dt);
    const Pose part{outstanding.position * share,
                    glm::normalize(glm::slerp(Pose().rotation, outstanding.rotation, share))};
    outstanding = {outstanding.position - part.position,
                   glm::normalize(glm::conjugate(part.rotation) * outstanding.rotation)};
    return part;
}

void Simulation::discount_rides(std::span<const EntityRef> written)
{
    if (characters_.empty()) {
        return;
    }
    const Time& time = world_->time();
    // A deck that goes further was put somewhere else. The solver then carries nothing, and the parent's move counts.
    constexpr float fastest_deck = 60;
    const float farthest = fastest_deck * std::max(time.unscaled_delta * time.scale, time.fixed_step);
    for (const EntityRef entity : written) {
        Node* node = nodes_.find(entity);
        const Node* deck = node != nullptr && node->walker ? nodes_.host_of(node->walker->stride.deck) : nullptr;
        if (deck == nullptr || deck->motion != Motion::Kinematic || !world_->parent(entity)) {
            continue;
        }
        const Pose moved{world_->world_position(deck->entity), world_->world_rotation(deck->entity)};
        const Vec3 carried = (moved * (deck->pose.inverse() * node->shown)).position;
        const Vec3 position = world_->world_position(entity);
        const float rounding = 8e-6F * (1 + glm::length(position) + glm::length(moved.position));
        if (glm::distance(position, carried) <= rounding &&
            glm::distance(moved.position, deck->pose.position) <= farthest) {
            node->shown.position = position;
        }
    }
}

void Simulation::walk_characters(float dt)
{
    for (const EntityRef entity : characters_) {
        Node& node = *nodes_.find(entity);
        Walker& walker = *node.walker;
        const CharacterSettings& settings = walker.settings;
        Pose pose = node.pose;
        if (settings.turn_rate > 0 && (walker.wanted.x != 0 || walker.wanted.z != 0)) {
            pose.rotation = turned_towards(pose.rotation, walker.wanted, 1 - std::exp(-settings.turn_rate * dt));
        }
        Vec3 velocity = walker.wanted;
        if (settings.use_root_motion) {
            const Pose motion = take_root_motion(node, dt);
            velocity += motion.position / dt;
            pose.rotation = glm::normalize(motion.rotation * pose.rotation);
        }
        velocity = glm::mix(velocity, walker.forced, std::min(walker.forced_seconds / dt, 1.0F));
        walker.forced_seconds = std::max(walker.forced_seconds - dt, 0.0F);

        pose.position = solver_->walk(node.body, settings, velocity, dt, walker.stride, touches_) - settings.offset;
        walker.velocity = (pose.position - node.pose.position) / dt;
        move_to(node, pose);
        if (const EntityRef ground = world_->parent(entity) ? solver_->footing(node.body).ground : EntityRef()) {
            walker.stride.deck = ground;
        }
    }
}

} // namespace physics

void CharacterController::move(Vec3 velocity)
{
    if (simulation().accepts(*this, "velocity", velocity)) {
        physics::walker_of(simulation(), entity()).wanted = velocity;
    }
}

void CharacterController::walk(Vec3 direction)
{
    constexpr float frames_a_second = 60;
    const CharacterSettings used = simulation().mended(*this);
    const Vec3 level(direction.x, 0, direction.z);
    const float speed = used.base_speed * frames_a_second * used.speed_multiplier;
    move(physics::is_within(level, 1e-9F) ? Vec3(0.0F) : glm::normalize(level) * speed);
}

void CharacterController::force_move(Vec3 velocity, float seconds)
{
    if (simulation().accepts(*this, "velocity", velocity) && simulation().accepts(*this, "time", Vec3(seconds))) {
        physics::Walker& walker = physics::walker_of(simulation(), entity());
        walker.forced = velocity;
        walker.forced_seconds = std::max(seconds, 0.0F);
    }
}

void CharacterController::jump(float speed)
{
    if (simulation().accepts(*this, "speed", Vec3(speed))) {
        physics::Stride& stride = physics::walker_of(simulation(), entity()).stride;
        stride.momentum.y = speed;
        stride.has_jumped = true;
    }
}

bool CharacterController::is_grounded() const
{
    return physics::footing_of(simulation(), entity()).is_grounded;
}

Vec3 CharacterController::velocity() const
{
    return physics::walker_of(simulation(), entity()).velocity;
}

EntityRef CharacterController::ground() const
{
    return physics::footing_of(simulation(), entity()).ground;
}

Vec3 CharacterController::ground_normal() const
{
    return physics::footing_of(simulation(), entity()).normal;
}

} // namespace creator
