// The simulation's components, its frame and its messages.

#include "physics/simulation.hpp"

#include "physics/solver_library.hpp"

#include <creator/motion.hpp>

#include <fmt/format.h>

namespace creator::physics {
namespace {

/// A script that fails in every frame, with another value each time, must not fill the memory or the log.
constexpr std::size_t most_reports = 1000;

class PhysicsStep final : public System {
public:
    explicit PhysicsStep(Simulation& simulation) : simulation_(&simulation) {}

    void run(World& /*world*/, float dt) override { simulation_->step(dt); }
    void before_restore(World& /*world*/) override { simulation_->forget_components(); }

private:
    Simulation* simulation_;
};

} // namespace

SourceLocation locate(const Prefab& prefab, const DataNode& record, std::string_view key)
{
    Diagnostics unused;
    const DataNode* entry = record.find(key);
    return DataReader(prefab.file, unused).locate(entry != nullptr ? *entry : record);
}

Simulation& Simulation::of(World& world)
{
    auto& simulation = world.resource<Simulation>();
    simulation.world_ = &world;
    return simulation;
}

Solver* Simulation::solver()
{
    if (!std::exchange(has_tried_solver_, true)) {
        Diagnostics problems;
        solver_ = make_solver(settings_, problems);
        world_->report(problems);
    }
    return solver_.get();
}

void Simulation::drop_solver()
{
    if (solver_) {
        solver_.reset();
        has_tried_solver_ = false;
    }
}

void Simulation::configure(PhysicsSettings settings)
{
    const bool resizes = settings.max_bodies != settings_.max_bodies || settings.max_contacts != settings_.max_contacts;
    if (resizes || settings.layers != settings_.layers) {
        nodes_.for_each([&](Node& node) {
            mark_changed(node);
            take_out(node);
        });
    }
    settings_ = std::move(settings);
    if (resizes) {
        drop_solver();
    } else if (solver_) {
        solver_->configure(settings_);
    }
}

void Simulation::reload_meshes()
{
    meshes_.clear();
    nodes_.for_each([this](Node& node) {
        if (active_part(&node, Kind::Mesh) != nullptr) {
            mark_changed(node);
        }
    });
}

void Simulation::start()
{
    if (cursor_) {
        return;
    }
    cursor_.emplace(*world_);
    // A restore may have gone back to before the first component.
    if (world_->find_system("physics follows") == nullptr) {
        world_->add_system("physics", Slot::FixedStep, 0, std::make_unique<PhysicsStep>(*this));
        world_->add_system("physics follows", Slot::AfterFrame, -1, [this](World&, float) { end_frame(); });
        MotionHistory::of(*world_).on_teleported([this](EntityRef entity) { note_teleport(entity); });
    }
}

void Simulation::add(PhysicsComponent& part)
{
    start();
    Node& node = nodes_.add(part.entity());
    node.parts.push_back(&part);
    controllers_ += part.kind() == Kind::Character ? 1 : 0;
    if (part.kind() == Kind::Character && !node.walker) {
        node.walker = std::make_unique<Walker>();
    } else if (is_joint(part.kind())) {
        joints_[part.component().index] = {&part};
    }
    unwoken_.emplace_back(part.component(), true);
    note_change(part);
}

void Simulation::remove(PhysicsComponent& part)
{
    if (world_->is_restoring()) {
        return;
    }
    note_change(part);
    if (is_joint(part.kind())) {
        joints_.erase(part.component().index);
    }
    Node& node = *nodes_.find(part.entity());
    std::erase(node.parts, &part);
    controllers_ -= part.kind() == Kind::Character ? 1 : 0;
    if (node.parts.empty()) {
        take_out(node);
        mark_for_build(node.host);
        nodes_.erase(part.entity());
    }
}

void Simulation::note_enabled(PhysicsComponent& part)
{
    Access::is_awake(part) = true;
    note_change(part);
}

void Simulation::note_disabled(PhysicsComponent& part)
{
    note_change(part);
    Node& node = *nodes_.find(part.entity());
    if (is_joint(part.kind())) {
        joints_.at(part.component().index).rest.reset();
        return;
    }
    ++node.life;
    if (!is_collider(part.kind())) {
        // What a pool hands out again starts at rest.
        take_out(node);
        node.kept_velocity = {};
    }
    if (part.kind() == Kind::Character) {
        *node.walker = {};
    }
}

void Simulation::note_change(const PhysicsComponent& part)
{
    if (is_joint(part.kind())) {
        undo_joint(joints_.at(part.component().index));
        return;
    }
    mark_changed(*nodes_.find(part.entity()));
    if (!is_collider(part.kind()) && (changed_owners_.empty() || changed_owners_.back() != part.entity())) {
        changed_owners_.push_back(part.entity());
    }
}

PhysicsComponent* Simulation::active_part(const Node* node, Kind kind) const
{
    if (node != nullptr) {
        for (PhysicsComponent* part : node->parts) {
            if (part->kind() == kind && world_->is_active(part->component())) {
                return part;
            }
        }
    }
    return nullptr;
}

void Simulation::watch_unwoken()
{
    std::erase_if(unwoken_, [this](std::pair<ComponentRef, bool>& entry) {
        auto* part = static_cast<PhysicsComponent*>(world_->instance_of(entry.first).object);
        if (part == nullptr || Access::is_awake(*part)) {
            return true;
        }
        const bool is_active = world_->is_active(entry.first);
        if (std::exchange(entry.second, is_active) != is_active) {
            note_change(*part);
        }
        // It will wake before it is active again.
        return !is_active && !world_->is_dormant();
    });
}

Solver* Simulation::catch_up()
{
    if (nodes_.empty()) {
        return nullptr;
    }
    if (!unwoken_.empty()) {
        watch_unwoken();
    }
    const std::span<const EntityRef> written = cursor_->take_changed();
    discount_rides(written);
    for (const EntityRef entity : written) {
        if (Node* node = nodes_.find(entity)) {
            take_write(*node);
        }
    }
    if (!changed_.empty() || !due_for_build_.empty() || are_joints_due_) {
        rebuild();
    }
    return solver_.get();
}

void Simulation::step(float dt)
{
    if (!cursor_) {
        return;
    }
    show_true_poses();
    if (!solver_) {
        return;
    }
    warn_of_shapeless();
    nodes_.for_each_of(moving_, [](EntityRef /*entity*/, Node& node) {
        if (std::exchange(node.is_moving, false)) {
            node.previous = node.pose;
        }
    });
    moving_.clear();
    if (!without_room_.empty()) {
        // The body that is missing may be the floor.
        for (const EntityRef entity : std::exchange(without_room_, {})) {
            mark_for_build(entity);
        }
        return;
    }

    ++steps_;
    touches_.clear();
    moved_.clear();
    travels_.clear();
    sweeps_ = solver_->has_triggers();
    start_gliding(dt);
    walk_characters(dt);
    const bool had_room = solver_->step(dt, world_->jobs(), touches_, moved_);
    if (had_room) {
        nodes_.for_each_of(
            moved_, [this](const MovedBody& moved, Node& node) { move_to(node, moved.pose); }, &MovedBody::owner);
        sweep_triggers();
    }
    finish_gliding();
    if (!had_room) {
        hold_still();
    }
    write_poses(1);
    if (had_room) {
        contacts_.update(*world_, nodes_, *solver_, steps_, touches_);
    }
}

void Simulation::sweep_triggers()
{
    if (travels_.empty()) {
        return;
    }
    const auto known = static_cast<std::ptrdiff_t>(touches_.size());
    solver_->sweep(travels_, touches_);
    // What hangs below a body follows it after the step, and so only seems to lie in its way.
    const auto carries = [this](EntityRef collider, EntityRef below) {
        const Node* node = nodes_.find(collider);
        while (node != nullptr && below && below != node->owner) {
            below = world_->parent(below);
        }
        return static_cast<bool>(below);
    };
    const auto is_own = [&](const Touch& touch) {
        return carries(touch.first, touch.second) || carries(touch.second, touch.first);
    };
    touches_.erase(std::remove_if(touches_.begin() + known, touches_.end(), is_own), touches_.end());
}

void Simulation::hold_still()
{
    for (const MovedBody& moved : moved_) {
        const Node& node = *nodes_.find(moved.owner);
        solver_->set_velocity(node.body, {});
        solver_->place(node.body, node.pose, true);
    }
    if (std::exchange(has_lacked_contacts_, true)) {
        return;
    }
    std::map<const Node*, int> contacts;
    for (const Touch& touch : touches_) {
        ++contacts[nodes_.host_of(touch.first)];
        ++contacts[nodes_.host_of(touch.second)];
    }
    const auto rank = [&](const Node* node) { return std::pair(node->motion != Motion::Static, contacts[node]); };
    const Node* most_crowded = nullptr;
    nodes_.for_each([&](const Node& node) {
        most_crowded = most_crowded == nullptr || rank(&node) > rank(most_crowded) ? &node : most_crowded;
    });
    if (most_crowded != nullptr) {
        complain(*most_crowded->parts[0],
                 {Severity::Error, "",
                  fmt::format("there are more contacts than the {} that physics holds, so all bodies stand still",
                              settings_.max_contacts),
                  "spread the bodies out, or raise physics.maxContacts in project.settings"});
    }
}

void Simulation::warn_of_shapeless()
{
    for (const EntityRef entity : shapeless_) {
        bool has_collider = false;
        for (EntityRef below = entity; below; below = world_->next_in_subtree(below, entity)) {
            if (const Node* node = nodes_.find(below); node != nullptr && node->owner == entity) {
                has_collider |= std::ranges::any_of(node->parts, is_collider, &PhysicsComponent::kind);
            }
        }
        const Node* node = nodes_.find(entity);
        if (const auto* body = active<RigidBody>(node); body != nullptr && !has_collider && !node->walker) {
            complain(*body, {Severity::Warning, "", "the body has no collider, so it hits nothing",
                             "add one to its entity, or to a child"});
        }
    }
    shapeless_.clear();
}

void Simulation::end_frame()
{
    if (!world_->is_dormant()) {
        // Motion that was written in this frame took this frame's time.
        catch_up();
        for (const EntityRef entity : characters_) {
            add_motion_time(*nodes_.find(entity));
        }
    }
    is_in_fixed_steps_ = false;
    if (is_drawn) {
        lines_.clear();
        add_collider_lines(*world_, {}, lines_);
        add_contact_lines(*world_, lines_);
        for (const DebugLine& line : lines_) {
            Overlay::of(*world_).line(line);
        }
    }
}

SourceLocation Simulation::locate(const PhysicsComponent& part, std::string_view key) const
{
    const Prefab* prefab = world_->origin(part.entity()).prefab;
    const ComponentTemplate* record = world_->source_of(part.component());
    return prefab == nullptr   ? SourceLocation{}
           : record == nullptr ? SourceLocation{prefab->file}
                               : physics::locate(*prefab, record->data, key);
}

void Simulation::complain(const PhysicsComponent& part, const Flaw& flaw)
{
    report_once({flaw.severity, locate(part, flaw.key),
                 fmt::format("in the {} of '{}', {}", type_name(part.kind()), world_->name(part.entity()), flaw.cause),
                 flaw.remedy});
}

bool Simulation::accepts(const PhysicsComponent& part, std::string_view what, Vec3 vector)
{
    constexpr float limit = 1e12F;
    if (!is_within(vector, limit)) {
        complain(part, {Severity::Error, "", fmt::format("a {} that is NaN or beyond {} is refused", what, limit),
                        "look for a division by zero, or a zero vector that is normalised, in the code that gives it"});
    }
    return is_within(vector, limit);
}

void Simulation::report_once(const Diagnostic& diagnostic)
{
    if (reported_.size() < most_reports && reported_.insert(to_string(diagnostic)).second) {
        world_->report(diagnostic);
    }
}

} // namespace creator::physics
