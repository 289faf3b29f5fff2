// The simulation in the hash and in snapshots. These hold it twice: by name in our own terms, which any release can
// read, and to the bit on a tape, which counts if the solver, the layers, the meshes and the components are the same.

#include "physics/simulation.hpp"
#include "physics/tape.hpp"

#include <creator/animation_assets.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace creator::physics {
namespace {

/// Rises with each change of what is on the tape, here or in the solver.
constexpr int tape_version = 1;

/// A setting is saved only if code has changed it, so that a file's new value counts after an update.
template <class T>
void visit_change(StateVisitor& visitor, std::string_view name, T& setting, const T& in_files)
{
    std::optional<T> changed = setting != in_files ? std::optional(setting) : std::nullopt;
    visitor.value(name, changed);
    setting = changed.value_or(in_files);
}

void visit_walker(Walker& walker, StateVisitor& visitor)
{
    visitor.value("wanted", walker.wanted);
    visitor.value("forced", walker.forced);
    visitor.value("forced seconds", walker.forced_seconds);
    visitor.value("momentum", walker.stride.momentum);
    visitor.value("has jumped", walker.stride.has_jumped);
    visitor.value("is rising", walker.stride.is_rising);
    visitor.value("is climbing", walker.stride.is_climbing);
    visitor.value("is descending", walker.stride.is_descending);
    visitor.value("deck", walker.stride.deck);
    visitor.value("walked", walker.velocity);
    visitor.value("root motion", walker.root_motion);
    if (visitor.restores() && !(is_sound(walker.wanted) && is_sound(walker.forced) && walker.forced_seconds >= 0 &&
                                is_sound(walker.stride.momentum) && is_sound(walker.root_motion))) {
        visitor.lose("a character's motion is not finite");
        walker = {};
    }
}

void visit_capsule(Tape& tape, CharacterSettings& settings)
{
    tape.plain(settings.offset, settings.radius, settings.height, settings.step_height, settings.slope_limit,
               settings.gravity_scale, settings.strength, settings.base_speed, settings.speed_multiplier,
               settings.turn_rate);
    tape.flags(settings.use_root_motion);
    Flaws flaws;
    mend(settings, flaws);
    tape.require(flaws.empty());
}

void visit_exactly(Tape& tape, Node& node)
{
    tape.expect(node.entity);
    tape.expect(static_cast<std::uint32_t>(node.parts.size()));
    for (const PhysicsComponent* part : node.parts) {
        tape.expect(part->kind());
    }
    tape.plain(node.owner, node.host, node.carrier, node.body, node.shown, node.layer_name, node.built_for_step,
               node.motion_frame, node.jump_frame, node.placement.position, node.placement.rotation,
               node.placement.scale);
    tape.spatial(node.pose, node.previous, node.kept_velocity.linear, node.kept_velocity.angular);
    tape.number(node.motion_seconds, 0, greatest_saved);
    tape.choice(node.motion, Motion::Character);
    tape.choice(node.layer, std::uint8_t{max_layers - 1});
    tape.flags(node.is_moving, node.is_lost, node.is_changed, node.is_due_for_build, node.is_gliding, node.is_trigger,
               node.has_joints);
    const Transform& placement = node.placement;
    tape.require(is_finite(placement) ? is_sound({placement.position, placement.rotation}) && is_sound(placement.scale)
                                      : node.body == no_id);
    if (node.walker) {
        visit_capsule(tape, node.walker->settings);
    }
}

} // namespace

/// A body in our own terms.
struct Simulation::Motioned {
    EntityRef entity;
    Velocity velocity;
    /// For one that is in the solver and can move.
    std::optional<Pose> pose;
    Pose previous;
    Pose shown;
    float motion_seconds = 0;
};

void Simulation::forget_components()
{
    nodes_ = {};
    joints_.clear();
    unwoken_.clear();
    controllers_ = 0;
    contacts_.clear();
}

void Simulation::visit_state(StateVisitor& visitor)
{
    if (visitor.is_snapshot()) {
        visitor.group("settings", [&] { visit_settings(visitor); });
        const bool has_started = visitor.restores() ? visitor.has("started") : cursor_.has_value();
        if (has_started) {
            start();
            visitor.group("started", [&] { cursor_->visit_state(visitor); });
        } else if (nodes_.empty()) {
            cursor_.reset();
        }
    }
    std::vector<Motioned> bodies;
    if (cursor_) {
        visit_nodes(visitor, bodies);
        visit_joints(visitor);
        contacts_.visit_state(visitor);
    }
    if (!visitor.is_snapshot() || visitor.has_failed()) {
        return;
    }

    tape_.clear();
    if (cursor_ && !visitor.restores()) {
        Tape tape(tape_);
        visit_tape(tape);
    }
    const std::string stamp = fmt::format("{} {} {}", tape_version, solver_version, fmt::join(settings_.layers, "\n"));
    const auto saved = visitor.opaque("exactly", stamp, tape_);
    if (visitor.restores()) {
        Tape tape(saved.value_or(std::span<const std::byte>()));
        visit_tape(tape);
        const bool is_exact = tape.require(tape.rest().empty());
        if (!is_exact) {
            build_afresh(bodies);
        }
        was_built_afresh_ = !is_exact && cursor_;
    }
}

void Simulation::visit_settings(StateVisitor& visitor)
{
    visitor.value("is drawn", is_drawn);
    visit_change(visitor, "gravity", settings_.gravity, in_files.gravity);
    visit_change(visitor, "floor", settings_.floor, in_files.floor);
    visit_change(visitor, "ignored layers", settings_.ignores, in_files.ignores);
    visitor.require(is_within(settings_.gravity, 1e6F), "gravity");
}

void Simulation::visit_nodes(StateVisitor& visitor, std::vector<Motioned>& restored)
{
    const auto visit = [&](Node& node, Motioned& body) {
        visitor.value("life", node.life);
        visitor.value("has saved layer", node.has_saved_layer);
        if (visitor.restores() || body.pose || node.body == no_id) {
            visitor.value("velocity", body.velocity);
        }
        visitor.value("pose", body.pose);
        if (body.pose) {
            visitor.value("previous pose", body.previous);
            visitor.value("motion seconds", body.motion_seconds);
            if (visitor.is_snapshot()) {
                visitor.value("shown pose", body.shown);
            }
        }
        // It outlives its component.
        if (visitor.restores() && visitor.has("wanted") && !node.walker) {
            node.walker = std::make_unique<Walker>();
        }
        if (node.walker) {
            visit_walker(*node.walker, visitor);
        }
    };
    if (visitor.restores()) {
        while (visitor.group("body", [&] {
            Motioned body;
            visitor.value("entity", body.entity);
            Node* node = nodes_.find(body.entity);
            node != nullptr ? visit(*node, restored.emplace_back(body)) : visitor.skip_rest();
        })) {
        }
        return;
    }
    nodes_.for_each([&](Node& node) {
        visitor.group("body", [&] {
            Motioned body{node.entity, node.kept_velocity, {}, node.previous, node.shown, node.motion_seconds};
            visitor.value("entity", body.entity);
            if (node.body != no_id && node.motion != Motion::Static) {
                body.pose = node.pose;
                body.velocity = solver_->velocity(node.body);
                visitor.derived("is awake", solver_->is_awake(node.body));
            }
            visit(node, body);
        });
    });
}

void Simulation::visit_joints(StateVisitor& visitor)
{
    const auto visit = [&](Joint& joint) {
        visitor.value("rest", joint.rest);
        visitor.value("base", joint.base);
        visitor.value("body", joint.body);
        joint.rest = !visitor.restores() || (joint.rest && is_sound(*joint.rest)) ? joint.rest : std::nullopt;
    };
    if (visitor.restores()) {
        while (visitor.group("joint", [&] {
            ComponentRef component;
            visitor.value("component", component);
            const auto found = joints_.find(component.index);
            found != joints_.end() ? visit(found->second) : visitor.skip_rest();
        })) {
        }
        return;
    }
    for (auto& entry : joints_) {
        visitor.group("joint", [&] {
            ComponentRef component = entry.second.part->component();
            visitor.value("component", component);
            visit(entry.second);
        });
    }
}

void Simulation::visit_solver(Tape& tape, Census& census)
{
    bool has_solver = solver_ != nullptr;
    tape.flags(has_solver);
    if (!has_solver) {
        drop_solver();
        return;
    }
    if (!tape.require(solver() != nullptr) || !tape.expect(solver_->state_version())) {
        return;
    }
    // A mesh is named where it is first used, and numbered after that.
    std::vector<std::shared_ptr<const CollisionMesh>> meshes;
    std::map<const CollisionMesh*, std::uint32_t> numbers;
    const auto visit_mesh = [&](std::shared_ptr<const CollisionMesh>& mesh) {
        const auto count = static_cast<std::uint32_t>(meshes.size());
        std::uint32_t number = tape.reads() ? 0 : numbers.try_emplace(mesh.get(), count).first->second;
        tape.plain(number);
        if (number < count) {
            mesh = meshes[number];
            return;
        }
        std::string model = mesh ? mesh->model : "";
        std::string name = mesh ? mesh->name : "";
        tape.list(model);
        tape.list(name);
        if (tape.reads() && tape.is_sound()) {
            Diagnostics known;
            mesh = meshes_.of(load_model(*world_, model, {}, known), model, name);
        }
        if (tape.require(mesh != nullptr) && tape.expect(mesh->hash)) {
            meshes.push_back(mesh);
        }
    };
    tape.reads() ? solver_->restore(tape, visit_mesh, settings_, census) : solver_->save(tape, visit_mesh);
}

void Simulation::visit_tape(Tape& tape)
{
    Census census;
    visit_solver(tape, census);
    tape.plain(steps_, shown_frame_);
    tape.flags(is_in_fixed_steps_, shows_true_poses_, are_joints_due_);
    tape.expect(std::uint64_t{nodes_.size()});
    nodes_.for_each([&](Node& node) { visit_exactly(tape, node); });
    tape.expect(std::uint64_t{joints_.size()});
    for (auto& [index, joint] : joints_) {
        tape.expect(index);
        tape.plain(joint.id);
    }
    for (auto* list : {&changed_, &changed_owners_, &due_for_build_, &without_room_, &shapeless_, &gliding_}) {
        tape.list(*list);
    }

    std::vector<std::pair<ComponentRef, bool>> unwoken;
    std::ranges::copy_if(unwoken_, std::back_inserter(unwoken), [this](const auto& entry) {
        PhysicsComponent* part = part_of(entry.first);
        return part != nullptr && !Access::is_awake(*part);
    });
    tape.list(unwoken, [&](std::pair<ComponentRef, bool>& entry) {
        tape.plain(entry.first);
        tape.flags(entry.second);
        tape.require(part_of(entry.first) != nullptr);
    });
    if (tape.reads() && tape.require(tape.is_sound() && claim_all(census))) {
        unwoken_ = std::move(unwoken);
    }
}

PhysicsComponent* Simulation::part_of(ComponentRef component) const
{
    if (const Node* node = world_->is_alive(component) ? nodes_.find(world_->owner(component)) : nullptr) {
        const auto found = std::ranges::find(node->parts, component, &PhysicsComponent::component);
        return found != node->parts.end() ? *found : nullptr;
    }
    return nullptr;
}

bool Simulation::claim_all(Census& census)
{
    bool fits = true;
    moving_.clear();
    characters_.clear();
    nodes_.for_each([&](Node& node) {
        if (node.is_moving) {
            moving_.push_back(node.entity);
        }
        if (node.body == no_id) {
            return;
        }
        const bool is_character = node.motion == Motion::Character;
        const auto made = node.body < census.bodies.size() ? std::exchange(census.bodies[node.body], {}) : std::nullopt;
        fits = fits && made && made->motion == node.motion && (!node.is_simulated() || made->owner == node.entity) &&
               (!is_character || node.walker);
        if (is_character) {
            characters_.push_back(node.entity);
        }
    });
    const auto is_end = [this](EntityRef host, BodyId body) {
        const Node* node = nodes_.find(host);
        return body == no_id || (node != nullptr && node->body == body && node->has_joints);
    };
    for (const auto& [index, joint] : joints_) {
        if (joint.id != no_id) {
            const auto made = census.joints.extract(joint.id);
            fits = fits && made && made.mapped().is_hinge == (joint.part->kind() == Kind::HingeJoint) &&
                   is_end(joint.body, made.mapped().body) && is_end(joint.base, made.mapped().base);
        }
    }
    return fits && census.joints.empty() &&
           std::ranges::none_of(census.bodies, [](const auto& body) { return body.has_value(); });
}

void Simulation::build_afresh(std::span<const Motioned> bodies)
{
    drop_solver();
    for (auto* list : {&changed_, &changed_owners_, &due_for_build_, &without_room_, &shapeless_, &gliding_, &moving_,
                       &characters_}) {
        list->clear();
    }
    steps_ = shown_frame_ = 0;
    is_in_fixed_steps_ = false;
    shows_true_poses_ = nodes_.empty();
    are_joints_due_ = !joints_.empty();
    for (auto& [index, joint] : joints_) {
        joint.id = no_id;
    }
    nodes_.for_each([this](Node& node) {
        node = {.entity = node.entity,
                .life = node.life,
                .parts = std::move(node.parts),
                .has_saved_layer = node.has_saved_layer,
                .walker = std::move(node.walker)};
        if (node.walker) {
            node.walker->settings = {};
        }
        for (PhysicsComponent* part : node.parts) {
            Access::is_awake(*part) = world_->has_been_enabled(part->component());
        }
        mark_changed(node);
    });
    for (const Motioned& body : bodies) {
        if (is_sound(body.velocity.linear) && is_sound(body.velocity.angular)) {
            nodes_.find(body.entity)->kept_velocity = body.velocity;
        }
    }
    // This puts them where they are drawn, which is up to a step behind.
    rebuild();
    for (const Motioned& body : bodies) {
        Node& node = *nodes_.find(body.entity);
        if (node.body == no_id || node.motion == Motion::Static || !body.pose || !is_sound(*body.pose) ||
            !is_sound(body.previous)) {
            continue;
        }
        node.previous = body.previous;
        node.shown = body.shown;
        node.motion_seconds = body.motion_seconds >= 0 ? body.motion_seconds : 0;
        if (node.is_simulated()) {
            move_to(node, *body.pose);
        } else if (node.pose = *body.pose; !std::exchange(node.is_gliding, true)) {
            gliding_.push_back(node.entity);
        }
        place(node);
    }
}

} // namespace creator::physics
