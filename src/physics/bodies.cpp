// Which colliders belong to which body, and making those bodies in the solver.

#include "physics/layers.hpp"
#include "physics/simulation.hpp"

#include <fmt/format.h>

namespace creator::physics {
namespace {

Motion motion_of(const BodySettings& settings)
{
    if (settings.type == BodyType::Static) {
        return Motion::Static;
    }
    const bool is_locked = (settings.locks | AxisLocks::All) == settings.locks;
    return settings.type != BodyType::Dynamic || settings.kinematic || is_locked ? Motion::Kinematic : Motion::Dynamic;
}

/// The world scale of an entity that turns below others wavers by rounding.
bool is_same_placement(const Transform& a, const Transform& b)
{
    const auto is_near = [](auto one, auto other) {
        return glm::length(one - other) <= 1e-5F * std::max(glm::length(one), 1e-3F);
    };
    return is_near(a.position, b.position) && is_near(a.rotation, b.rotation) && is_near(a.scale, b.scale);
}

} // namespace

void Simulation::mark_changed(Node& node)
{
    if (!std::exchange(node.is_changed, true)) {
        changed_.push_back(node.entity);
    }
}

void Simulation::mark_for_build(EntityRef host)
{
    if (Node* node = nodes_.find(host); node != nullptr && !std::exchange(node->is_due_for_build, true)) {
        due_for_build_.push_back(host);
    }
}

std::pair<EntityRef, EntityRef> Simulation::owner_and_carrier(EntityRef entity) const
{
    EntityRef owner;
    for (EntityRef above = entity; above; above = world_->parent(above)) {
        const Node* node = nodes_.find(above);
        const bool is_character = active_part(node, Kind::Character) != nullptr;
        if (!owner && (is_character || active_part(node, Kind::Body) != nullptr)) {
            owner = above;
        }
        if (is_character && above != entity) {
            return {owner, above};
        }
    }
    return {owner ? owner : entity, {}};
}

Transform Simulation::placement_in(EntityRef host, EntityRef entity) const
{
    const Transform scaled{.scale = world_->world_scale(host)};
    if (entity == host) {
        return scaled;
    }
    // From local values, which stay exact however far out the host is.
    Mat4 below(1.0F);
    for (; entity && entity != host; entity = world_->parent(entity)) {
        below = to_matrix(world_->local_transform(entity)) * below;
    }
    return to_transform(to_matrix(scaled) * below);
}

bool Simulation::has_moved_house(const Node& node) const
{
    return hash_name(world_->layer(node.entity)) != node.layer_name ||
           owner_and_carrier(node.entity) != std::pair(node.owner, node.carrier) ||
           !is_same_placement(placement_in(node.host, node.entity), node.placement);
}

void Simulation::find_layer(Node& node)
{
    const std::string_view name = world_->layer(node.entity);
    const auto [prefab, index] = world_->origin(node.entity);
    const EntityTemplate* record = prefab != nullptr ? &prefab->entities[index] : nullptr;
    node.layer_name = hash_name(name);
    node.has_saved_layer = node.has_saved_layer && record != nullptr && record->layer == name;
    Diagnostics problems;
    node.layer = node.has_saved_layer ? layer_of_record(*prefab, *record, settings_.layers, problems)
                                      : layer_named(name, settings_.layers, locate(*node.parts[0], ""), problems);
    for (const Diagnostic& problem : problems) {
        report_once(problem);
    }
}

void Simulation::find_host(Node& node)
{
    mark_for_build(node.host);
    std::tie(node.owner, node.carrier) = owner_and_carrier(node.entity);
    const Node* owner = nodes_.find(node.owner);
    const auto* body = active<RigidBody>(owner);
    const bool joins =
        body != nullptr && body->settings().type != BodyType::Static && active_part(owner, Kind::Character) == nullptr;
    node.host = joins ? node.owner : node.entity;
    node.placement = placement_in(node.host, node.entity);
    find_layer(node);
    mark_for_build(node.host);
    mark_for_build(node.entity);
}

void Simulation::rebuild()
{
    for (const EntityRef owner : changed_owners_) {
        for (EntityRef below = owner; world_->is_alive(below); below = world_->next_in_subtree(below, owner)) {
            if (Node* node = nodes_.find(below)) {
                mark_changed(*node);
            }
        }
    }
    changed_owners_.clear();
    for (const EntityRef entity : changed_) {
        if (Node* node = nodes_.find(entity)) {
            node->is_changed = false;
            find_host(*node);
        }
    }
    changed_.clear();
    for (const EntityRef entity : due_for_build_) {
        if (Node* node = nodes_.find(entity)) {
            node->is_due_for_build = false;
            build(*node);
        }
    }
    due_for_build_.clear();
    if (are_joints_due_) {
        for (auto& [index, joint] : joints_) {
            make_joint(joint);
        }
        are_joints_due_ = false;
    }
}

void Simulation::build(Node& node)
{
    auto* controller = active<CharacterController>(&node);
    const Node* owner = nodes_.find(node.owner);
    auto* body = active<RigidBody>(owner);
    BodyPlan plan{.owner = node.owner,
                  .layer = node.layer,
                  .settings = body != nullptr ? mended(*body) : BodySettings{.type = BodyType::Static}};
    if (controller != nullptr) {
        plan.motion = Motion::Character;
    } else if (active_part(owner, Kind::Character) != nullptr) {
        plan.motion = Motion::Kinematic;
        plan.settings = {};
    } else {
        plan.motion = motion_of(plan.settings);
    }
    plan.carrier = plan.motion < Motion::Dynamic ? node.carrier : EntityRef{};

    const std::optional<Pose> pose = read_pose(node);
    node.is_lost = !pose || !is_finite(node.placement);
    if (node.is_lost || node.host != node.entity) {
        take_out(node);
        return;
    }
    // A transform lags behind what is simulated, and one that was written has been taken in.
    const bool goes_on = node.body != no_id && node.motion == plan.motion;
    if (!goes_on) {
        node.pose = node.previous = node.shown = *pose;
        node.motion_seconds = 0;
    }
    plan.pose = node.pose;
    controller != nullptr ? build_character(node, *controller, plan) : build_body(node, plan);
}

void Simulation::build_body(Node& node, BodyPlan& plan)
{
    take_out(node);
    solids_.clear();
    const bool is_convex = plan.motion == Motion::Dynamic || plan.settings.trigger;
    const bool has_body = active_part(&node, Kind::Body) != nullptr;
    const EntityRef root = node.entity;
    for (EntityRef below = root; below;
         below = has_body && plan.motion != Motion::Static ? world_->next_in_subtree(below, root) : EntityRef{}) {
        if (const Node* member = nodes_.find(below);
            member != nullptr && member->host == root && is_finite(member->placement)) {
            add_solids(*member, member->placement, is_convex, solids_);
        }
    }
    if (solids_.empty() && has_body && !world_->is_dormant()) {
        shapeless_.push_back(root);
    }
    if ((solids_.empty() && !has_body) || solver() == nullptr) {
        return;
    }
    plan.solids = solids_;
    plan.velocity = std::exchange(node.kept_velocity, {});
    node.is_trigger = plan.settings.trigger;
    put_in(node, plan.motion, solver_->add_body(plan));
}

void Simulation::put_in(Node& node, Motion motion, BodyId body)
{
    node.motion = motion;
    node.body = body;
    node.built_for_step = steps_ + 1;
    are_joints_due_ = are_joints_due_ || !joints_.empty();
    if (body == no_id) {
        if (!std::exchange(has_lacked_room_, true)) {
            complain(*node.parts[0],
                     {Severity::Error, "",
                      fmt::format("there are more bodies than the {} that physics holds, so it stands still",
                                  settings_.max_bodies),
                      "destroy some, or raise physics.maxBodies in project.settings"});
        }
        without_room_.push_back(node.entity);
    }
}

void Simulation::take_out(Node& node)
{
    if (node.body == no_id) {
        return;
    }
    if (std::exchange(node.has_joints, false)) {
        undo_joints_of(node.entity);
    }
    if (node.motion == Motion::Dynamic) {
        node.kept_velocity = solver_->velocity(node.body);
    } else if (node.motion == Motion::Character) {
        characters_.erase(std::ranges::lower_bound(characters_, node.entity.index, {}, &EntityRef::index));
    }
    solver_->remove(std::exchange(node.body, no_id));
}

} // namespace creator::physics
