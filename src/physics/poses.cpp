// The two ways between transforms and the solver.

#include "physics/simulation.hpp"

#include <creator/motion.hpp>

#include <fmt/format.h>

namespace creator::physics {
namespace {

/// Metres a second. A kinematic body that is moved faster was put somewhere else, and drags nothing along.
constexpr float teleport_speed = 60;

Pose between(const Pose& from, const Pose& to, float fraction)
{
    if (fraction >= 1) {
        return to;
    }
    // Over one step, a straight line between two rotations is as good as an arc.
    const Quat end = glm::dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
    return {from.position + ((to.position - from.position) * fraction),
            from.rotation == end ? end : glm::normalize((from.rotation * (1 - fraction)) + (end * fraction))};
}

Pose pose_of(const World& world, EntityRef entity)
{
    return {world.world_position(entity), world.world_rotation(entity)};
}

bool is_usable(const Pose& pose)
{
    return is_within(pose.position, greatest_size) && !std::isnan(pose.rotation.w);
}

/// As `World::set_local_position` and `set_local_rotation`, without their calls. It sets `Node::shown` too.
[[gnu::flatten]] void write_at_top(const detail::SharedMemory& memory, Node& node, float fraction)
{
    const std::uint32_t index = node.entity.index;
    Vec3& position = memory.positions[index].position;
    Quat& rotation = memory.rotations_and_scales[index].rotation;
    // Member by member: copying a whole pose that was just written in parts stalls the processor.
    const auto write = [&](const Pose& pose) {
        const bool is_unit = std::abs(glm::dot(pose.rotation, pose.rotation) - 1) < 5e-7F;
        position = node.shown.position = pose.position;
        rotation = node.shown.rotation = pose.rotation;
        if (!is_unit) [[unlikely]] {
            rotation = node.shown.rotation = unit_rotation(node.shown.rotation);
        }
    };
    fraction >= 1 ? write(node.pose) : write(between(node.previous, node.pose, fraction));
    memory.moved[index] = memory.moved[0] = 1;
}

} // namespace

std::optional<Pose> Simulation::read_pose(const Node& node)
{
    const Pose pose = pose_of(*world_, node.entity);
    if (is_usable(pose) && is_finite(node.placement)) {
        return pose;
    }
    complain(*node.parts[0],
             {Severity::Error, "",
              fmt::format("the transform is NaN or beyond {} metres, so it is left out of physics", greatest_size),
              "give it a position, rotation and scale that are finite"});
    return std::nullopt;
}

void Simulation::take_write(Node& node)
{
    const Pose written = pose_of(*world_, node.entity);
    if (!node.is_changed && (node.is_lost || !is_usable(written) || has_moved_house(node))) {
        mark_changed(node);
    }
    if (node.body == no_id || !is_usable(written)) {
        return;
    }
    node.is_simulated() ? teleport(node, written) : follow(node, written, is_in_fixed_steps_);
}

void Simulation::teleport(Node& node, const Pose& written)
{
    // Only what was written counts. The rest of the transform lags by a part of a step, and would hold the body back.
    const float rounding = world_->parent(node.entity) ? 2e-6F * (1 + glm::length(written.position)) : 0;
    const Pose before = node.pose;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(written.position[axis] - node.shown.position[axis]) > rounding) {
            node.pose.position[axis] = node.previous.position[axis] = written.position[axis];
        }
    }
    if (written.rotation != node.shown.rotation) {
        node.pose.rotation = node.previous.rotation = written.rotation;
    }
    if (node.pose.position != before.position) {
        MotionHistory::of(*world_).mark_placed(node.entity, glm::distance(written.position, node.shown.position));
    }
    node.shown = written;
    if (node.motion == Motion::Character ? node.pose.position != before.position : node.pose != before) {
        place(node);
    }
}

void Simulation::follow(Node& node, const Pose& written, bool is_stepwise)
{
    if (written == node.pose) {
        return;
    }
    node.pose = written;
    place(node);
    if (node.motion == Motion::Static || node.jump_frame == world_->time().frame) {
        node.previous = written;
        return;
    }
    if (!std::exchange(node.is_gliding, true)) {
        gliding_.push_back(node.entity);
    }
    if (!is_stepwise) {
        add_motion_time(node);
    }
}

void Simulation::note_teleport(EntityRef root)
{
    for (EntityRef below = root; world_->is_alive(below); below = world_->next_in_subtree(below, root)) {
        if (Node* node = nodes_.find(below); node != nullptr && node->motion == Motion::Kinematic) {
            node->jump_frame = world_->time().frame;
            node->previous = node->pose;
        }
    }
}

void Simulation::place(const Node& node)
{
    const Vec3 offset = node.motion == Motion::Character ? node.walker->settings.offset : Vec3(0.0F);
    solver_->place(node.body, {node.pose.position + offset, node.pose.rotation}, true);
}

void Simulation::add_motion_time(Node& node)
{
    const Time& time = world_->time();
    if (std::exchange(node.motion_frame, time.frame) != time.frame) {
        const float frame = time.unscaled_delta * time.scale;
        node.motion_seconds = std::min(node.motion_seconds, 2 * time.fixed_step) + frame;
    }
}

float Simulation::take_share(Node& node, float dt)
{
    const float share = node.motion_seconds > dt ? dt / node.motion_seconds : 1;
    node.motion_seconds = std::max(node.motion_seconds - dt, 0.0F);
    return share;
}

// Frames and steps do not line up. Given whole to the next step, an even motion would jerk and shake off its load.
void Simulation::start_gliding(float dt)
{
    std::erase_if(gliding_, [&](EntityRef entity) {
        Node* node = nodes_.find(entity);
        if (node == nullptr) {
            return true;
        }
        if (node->body == no_id || node->motion != Motion::Kinematic) {
            node->is_gliding = false;
            return true;
        }
        if (glm::distance(node->previous.position, node->pose.position) >
            teleport_speed * std::max(node->motion_seconds, dt)) {
            node->previous = node->pose;
        }
        const Pose from = node->previous;
        if (node->is_trigger) {
            // It carries nothing, so it is there at once.
            note_travel(*node, node->pose.position - from.position);
            node->previous = node->pose;
            node->motion_seconds = 0;
            node->is_gliding = false;
            return true;
        }
        node->is_gliding = from != node->pose;
        node->previous = between(from, node->pose, take_share(*node, dt));
        node->motion_seconds = node->is_gliding ? node->motion_seconds : 0;
        solver_->glide(node->body, from, node->previous, dt);
        note_travel(*node, node->previous.position - from.position);
        return !node->is_gliding;
    });
}

void Simulation::finish_gliding()
{
    for (const EntityRef entity : gliding_) {
        const Node& node = *nodes_.find(entity);
        solver_->place(node.body, node.pose, false);
    }
}

void Simulation::note_travel(const Node& node, Vec3 way)
{
    if (sweeps_) {
        travels_.push_back({node.body, way});
    }
}

void Simulation::move_to(Node& node, const Pose& pose)
{
    note_travel(node, pose.position - node.pose.position);
    node.pose = pose;
    if (pose != node.previous && !std::exchange(node.is_moving, true)) {
        moving_.push_back(node.entity);
    }
}

void Simulation::write_poses(float fraction)
{
    shows_true_poses_ = fraction >= 1;
    written_.clear();
    const detail::SharedMemory memory = detail::shared_memory(*world_);
    is_shown_.resize(*memory.slot_count);
    nodes_.for_each_of(moving_, [&](EntityRef entity, Node& node) {
        if (!node.is_simulated()) {
            return;
        }
        if (memory.parents[entity.index] != 0) {
            const Pose pose = between(node.previous, node.pose, fraction);
            written_.push_back({entity, pose.position, pose.rotation});
        } else {
            write_at_top(memory, node, fraction);
            is_shown_[entity.index] = 1;
        }
    });
    // A body at rest stays where it is when one above it moves, which takes a second round.
    for (bool is_first = true; !moving_.empty(); is_first = false) {
        world_->set_world_poses(written_);
        const std::size_t count = written_.size();
        for (const EntityRef entity : cursor_->take_changed()) {
            const bool is_shown = entity.index < is_shown_.size() && std::exchange(is_shown_[entity.index], 0) != 0;
            Node* node = is_shown ? nullptr : nodes_.find(entity);
            if (node == nullptr || node->body == no_id) {
                continue;
            }
            node->shown = pose_of(*world_, entity);
            if (node->is_simulated() && !node->is_moving && is_first) {
                written_.push_back({entity, node->pose.position, node->pose.rotation});
            } else if (!node->is_simulated() && shows_true_poses_ && is_usable(node->shown)) {
                follow(*node, node->shown, true);
            }
        }
        if (written_.size() == count) {
            break;
        }
    }
}

void Simulation::show_true_poses()
{
    catch_up();
    is_in_fixed_steps_ = true;
    if (!shows_true_poses_) {
        write_poses(1);
    }
}

void Simulation::show_poses_between_steps()
{
    if (std::exchange(shown_frame_, world_->time().frame) != world_->time().frame) {
        catch_up();
        is_in_fixed_steps_ = false;
        write_poses(world_->time().fixed_fraction);
    }
}

} // namespace creator::physics
