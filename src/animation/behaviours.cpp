#include "animation/behaviours.hpp"

#include <creator/diagnostics.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <stdexcept>
#include <utility>

namespace creator {

struct StateBehaviourAccess {
    static void bind(StateBehaviour& behaviour, World& world, Animator& animator)
    {
        behaviour.world_ = &world;
        behaviour.animator_ = &animator;
    }
};

namespace detail {
namespace {

const AnimatorState& state_of_behaviour(const AnimatorProgram& program, std::size_t behaviour)
{
    const ProgramBehaviour& place = program.behaviours[behaviour];
    return program.setup.controller->layers[place.layer].states[place.state];
}

} // namespace

Diagnostic missing_behaviour(const AnimatorController& controller, const AnimatorState& state)
{
    return {Severity::Warning,
            {controller.file, state.line, state.line != 0 ? 1U : 0U},
            fmt::format("state '{}' names the state behaviour '{}', which does not exist", state.name, state.behaviour),
            "write that AniBehaviour class; until then the state plays without it"};
}

std::uint32_t StateBehaviours::class_called(std::string_view name)
{
    if (const auto found = class_of_name_.find(name); found != class_of_name_.end()) {
        return found->second;
    }
    classes_.push_back({std::string(name)});
    return class_of_name_[std::string(name)] = static_cast<std::uint32_t>(classes_.size() - 1);
}

void StateBehaviours::add_class(std::string name, Factory make, bool can_be_saved)
{
    Class& entry = classes_[class_called(name)];
    if (entry.make) {
        throw std::invalid_argument("a state behaviour called '" + std::move(name) + "' is registered already");
    }
    entry.make = std::move(make);
    entry.can_be_saved = can_be_saved;
}

void StateBehaviours::set_runtime_classes(const std::vector<RuntimeClass>& classes, std::uint32_t first_operation)
{
    first_operation_ = first_operation;
    for (Class& entry : classes_) {
        entry.in_runtime = false;
    }
    for (const RuntimeClass& source : classes) {
        Class& entry = classes_[class_called(source.name)];
        entry.in_runtime = true;
        entry.has_update = source.has_update;
    }
}

bool StateBehaviours::has_class(std::string_view name) const
{
    const auto found = class_of_name_.find(name);
    return found != class_of_name_.end() && (classes_[found->second].make || classes_[found->second].in_runtime);
}

std::uint32_t StateBehaviours::reserve(AnimatorInstance& animator, std::size_t behaviour)
{
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
        free_slots_.reserve(slots_.capacity());
    }
    const std::uint32_t slot = free_slots_.back();
    free_slots_.pop_back();
    slots_[slot] = {&animator, nullptr, class_called(state_of_behaviour(animator.code(), behaviour).behaviour)};
    return slot;
}

void StateBehaviours::free(std::uint32_t slot)
{
    slots_[slot] = {};
    free_slots_.push_back(slot);
}

void StateBehaviours::warn_if_missing(std::uint32_t slot, std::size_t behaviour)
{
    Class& entry = classes_[slots_[slot].class_index];
    if (can_run(slot) || std::exchange(entry.warned, true)) {
        return;
    }
    const AnimatorProgram& program = slots_[slot].animator->code();
    world_->report(missing_behaviour(*program.setup.controller, state_of_behaviour(program, behaviour)));
}

bool StateBehaviours::can_run(std::uint32_t slot) const
{
    const Class& entry = classes_[slots_[slot].class_index];
    return entry.in_runtime || (entry.make && !slots_[slot].in_runtime);
}

void StateBehaviours::visit_state(const ComponentType& animator_type, StateVisitor& visitor)
{
    struct SavedSlot {
        enum Stage : std::uint32_t { Reserved, InRuntime, Native, SwitchedOff };

        /// Null for a free slot.
        ComponentRef animator;
        std::uint32_t class_index = 0;
        Stage stage = Reserved;
    };
    std::vector<std::string> names;
    std::vector<SavedSlot> saved;
    if (!visitor.restores()) {
        std::ranges::transform(classes_, std::back_inserter(names), &Class::name);
        std::ranges::transform(slots_, std::back_inserter(saved), [](const Slot& slot) {
            return SavedSlot{slot.animator != nullptr ? slot.animator->self : ComponentRef(), slot.class_index,
                             !slot.created     ? SavedSlot::Reserved
                             : slot.in_runtime ? SavedSlot::InRuntime
                             : slot.native     ? SavedSlot::Native
                                               : SavedSlot::SwitchedOff};
        });
    }
    visitor.list("behaviour classes", names, [&](std::string& name) { visitor.text("name", name); });
    visitor.list("behaviour slots", saved);
    if (visitor.restores()) {
        free_slots_.clear();
        slots_.clear();
        slots_.resize(saved.size());
    }
    for (std::uint32_t index = 0; index < saved.size(); ++index) {
        const SavedSlot& slot = saved[index];
        if (visitor.restores() && world_->type_of(slot.animator) == &animator_type &&
            visitor.require(slot.class_index < names.size(), "behaviours")) {
            slots_[index] = {&AnimatorInstance::of(*static_cast<Animator*>(world_->instance_of(slot.animator).object)),
                             nullptr, class_called(names[slot.class_index]), slot.stage != SavedSlot::Reserved,
                             slot.stage == SavedSlot::InRuntime && first_operation_ != 0};
        }
        if (slot.stage == SavedSlot::Native) {
            visitor.group("behaviour", [&] { visit_native(index, visitor); });
        }
    }
}

void StateBehaviours::visit_native(std::uint32_t slot, StateVisitor& visitor)
{
    if (slots_[slot].animator == nullptr) {
        return visitor.skip_rest();
    }
    const Class& type = classes_[slots_[slot].class_index];
    if (visitor.restores() && type.make) {
        perform_native(BehaviourOperation::Create, slot, 0);
    } else if (visitor.restores()) {
        visitor.lose(fmt::format("the state behaviour '{}' is gone", type.name));
    } else if (!type.can_be_saved) {
        visitor.fail(fmt::format("the state behaviour {} has members, and does not show them", type.name),
                     "override its visit_state");
    }
    slots_[slot].native ? slots_[slot].native->visit_state(visitor) : visitor.skip_rest();
}

void StateBehaviours::keep_only(const std::vector<bool>& in_use)
{
    free_slots_.clear();
    free_slots_.reserve(slots_.capacity());
    for (auto slot = static_cast<std::uint32_t>(slots_.size()); slot-- > 0;) {
        if (!in_use[slot]) {
            free(slot);
        }
    }
}

bool StateBehaviours::perform(BehaviourOperation operation, std::uint32_t slot, float dt, ScriptCall& call)
{
    Slot& entry = slots_[slot];
    const Class& type = classes_[entry.class_index];
    if (operation == BehaviourOperation::Create) {
        entry.created = true;
        entry.in_runtime = !type.make;
    }
    if (!entry.in_runtime) {
        perform_native(operation, slot, dt);
        return false;
    }
    if (operation == BehaviourOperation::Update && !type.has_update) {
        return false;
    }
    call = {.operation = first_operation_ + static_cast<std::uint32_t>(operation),
            .type = entry.class_index,
            .instance = slot,
            .dt = dt,
            .component = entry.animator->self,
            .entity = entry.animator->entity()};
    return true;
}

void StateBehaviours::perform_native(BehaviourOperation operation, std::uint32_t slot, float dt)
{
    StateBehaviour* object = slots_[slot].native.get();
    try {
        if (operation == BehaviourOperation::Create) {
            if (std::unique_ptr<StateBehaviour> made = classes_[slots_[slot].class_index].make()) {
                StateBehaviourAccess::bind(*made, *world_, *slots_[slot].animator);
                slots_[slot].native = std::move(made);
            }
        } else if (object == nullptr) {
            return;
        } else if (operation == BehaviourOperation::Enter) {
            object->enter();
        } else if (operation == BehaviourOperation::Update) {
            object->update(dt);
        } else if (operation == BehaviourOperation::Exit) {
            object->exit();
        } else {
            slots_[slot].native.reset();
        }
    } catch (...) {
        constexpr std::array hooks{"its constructor", "enter", "update", "exit", "its destructor"};
        world_->report({Severity::Error,
                        {},
                        fmt::format("state behaviour {} on entity '{}' threw in {}: {}",
                                    class_name(slots_[slot].class_index), world_->name(slots_[slot].animator->entity()),
                                    hooks.at(static_cast<std::size_t>(operation)), current_exception_text()),
                        "it is switched off"});
        slots_[slot].native.reset();
    }
}

} // namespace detail
} // namespace creator
