#include "editing/animation/controller_document.hpp"
#include "editing/animation/state_layout.hpp"
#include "editing/display.hpp"

#include <creator/authoring/records.hpp>

#include <algorithm>

namespace creator::studio::graphs {
namespace {

Comparison fitting(Comparison comparison, ParameterType type)
{
    if (type == ParameterType::Trigger) {
        return comparison;
    }
    if (type == ParameterType::Bool) {
        return comparison == Comparison::False ? comparison : Comparison::True;
    }
    return comparison < Comparison::True ? comparison : Comparison::Greater;
}

std::string transition_name(const std::string& source, const std::string& destination)
{
    return source + " to " + destination;
}

void shift_item(DataNode& list, int index, bool later)
{
    move_item(list, static_cast<std::size_t>(index), static_cast<std::size_t>(std::max(index + (later ? 1 : -1), 0)));
}

} // namespace

bool ControllerDocument::edit(std::string label, const std::function<void(DataNode&)>& change, bool merge)
{
    const DataPath scope = place_ ? place_->record : DataPath();
    const auto perform = [&](Document& document) { change(*document.root.at(scope)); };
    const bool changed = is_editable_ && documents_->edit(*asset_, std::move(label), perform, {scope, merge});
    refresh();
    return changed;
}

DataNode& ControllerDocument::record(DataNode& root, ControllerPart part) const
{
    DataNode* node = &writer_.item(root, controller_keys::layers, part.layer);
    node = part.state >= 0 ? &writer_.item(*node, controller_keys::states, part.state) : node;
    return part.transition >= 0 ? writer_.item(*node, controller_keys::transitions, part.transition) : *node;
}

bool ControllerDocument::add_parameter(ParameterType type)
{
    const AnimatorParameter added{unused_name("Parameter", [&](auto& name) { return parameter(name) != nullptr; }),
                                  type};
    return edit("Add parameter", [&](DataNode& root) {
        writer_.write(writer_.entry(root, controller_keys::parameters).append(DataNode::map()), added, nullptr);
    });
}

bool ControllerDocument::set_parameter(int index, const AnimatorParameter& value)
{
    const AnimatorParameter& was = controller_.parameters.at(static_cast<std::size_t>(index));
    if (value.name != was.name && (value.name.empty() || parameter(value.name) != nullptr)) {
        return false;
    }
    const auto change = [&](DataNode& root) {
        writer_.write(writer_.item(root, controller_keys::parameters, index), value, &was);
        for (int layer = 0; layer < std::ssize(controller_.layers); ++layer) {
            for (int own = 0; state({layer, own}) != nullptr && (value.name != was.name || value.type != was.type);
                 ++own) {
                follow_parameter(root, {layer, own}, was.name, value);
            }
        }
    };
    return edit("Edit parameter", change, true);
}

void ControllerDocument::follow_parameter(DataNode& root, ControllerPart part, const std::string& was,
                                          const AnimatorParameter& now) const
{
    const auto rename = [&](std::string& name) { name = name == was ? now.name : name; };
    AnimatorState changed = *state(part);
    rename(changed.speed_parameter);
    if (changed.blend_tree) {
        rename(changed.blend_tree->parameter_x);
        rename(changed.blend_tree->parameter_y);
    }
    writer_.write(record(root, part), changed, state(part));
    for (part.transition = 0; transition(part) != nullptr; ++part.transition) {
        for (int index = 0; const TransitionCondition& condition : transition(part)->conditions) {
            if (condition.parameter == was) {
                TransitionCondition renamed = condition;
                renamed.parameter = now.name;
                write_condition(writer_.item(record(root, part), controller_keys::conditions, index), renamed,
                                &condition, now.type);
            }
            ++index;
        }
    }
}

bool ControllerDocument::remove_parameter(int index)
{
    return edit("Delete parameter", [&](DataNode& root) {
        remove_item(writer_.entry(root, controller_keys::parameters), static_cast<std::size_t>(index));
    });
}

bool ControllerDocument::add_layer()
{
    const auto is_taken = [&](auto& name) {
        return std::ranges::count(controller_.layers, name, &AnimatorLayer::name) != 0;
    };
    return edit("Add layer", [&](DataNode& root) {
        DataNode& layer = writer_.entry(root, controller_keys::layers).append(DataNode::map());
        writer_.write(layer, AnimatorLayer{.name = unused_name("Layer", is_taken)}, nullptr);
        DataNode& any = writer_.entry(layer, controller_keys::states).append(DataNode::map());
        writer_.write(any, AnimatorState{.name = "Any State", .is_any = true}, nullptr);
    });
}

bool ControllerDocument::set_layer(int layer, const AnimatorLayer& value)
{
    const AnimatorLayer* was = this->layer({layer});
    if (was == nullptr ||
        (value.name != was->name && std::ranges::count(controller_.layers, value.name, &AnimatorLayer::name) != 0)) {
        return false;
    }
    for (const AnimatorState& own : was->states) {
        if (const auto found = laid_out_.find({was->name, own.name}); found != laid_out_.end()) {
            laid_out_[{value.name, own.name}] = found->second;
        }
    }
    return edit("Edit layer", [&](DataNode& root) { writer_.write(record(root, {layer}), value, was); }, true);
}

bool ControllerDocument::shift_layer(int layer, bool later)
{
    return edit("Move layer",
                [&](DataNode& root) { shift_item(writer_.entry(root, controller_keys::layers), layer, later); });
}

bool ControllerDocument::remove_layer(int layer)
{
    return edit("Delete layer", [&](DataNode& root) {
        remove_item(writer_.entry(root, controller_keys::layers), static_cast<std::size_t>(layer));
    });
}

std::string ControllerDocument::unused_state_name(int layer, const std::string& wanted) const
{
    return unused_name(wanted, [&](auto& name) { return find_state(*this->layer({layer}), name) >= 0; });
}

bool ControllerDocument::add_state(int layer, Vec2 position, bool is_any)
{
    std::vector<Vec2> centers = positions(layer);
    centers.push_back(position);
    const AnimatorState added{
        .name = unused_state_name(layer, is_any ? "Any State" : "State"), .clip = {is_any ? -1 : 0}, .is_any = is_any};
    const bool is_first = !is_any && std::ranges::all_of(this->layer({layer})->states, &AnimatorState::is_any);
    return edit("Add state", [&](DataNode& root) {
        DataNode& own = record(root, {layer});
        writer_.write(writer_.entry(own, controller_keys::states).append(DataNode::map()), added, nullptr);
        write_positions(root, layer, centers);
        if (is_first) {
            writer_.write_initial_state(own, static_cast<int>(centers.size()) - 1);
        }
    });
}

bool ControllerDocument::duplicate_state(ControllerPart part)
{
    if (state(part) == nullptr) {
        return false;
    }
    std::vector<Vec2> centers = positions(part.layer);
    centers.push_back(centers[part.state] + Vec2(30.0F, state_size.y + 12));
    AnimatorState twin = *state(part);
    twin.name = unused_state_name(part.layer, twin.name);
    return edit("Duplicate state", [&](DataNode& root) {
        DataNode copy = record(root, {part.layer, part.state});
        writer_.write(copy, twin, state(part));
        for (int index = 0; const AnimatorTransition& was : twin.transitions) {
            AnimatorTransition now = was;
            now.name = transition_name(twin.name, was.destination);
            writer_.write(writer_.item(copy, controller_keys::transitions, index++), now, &was, twin.name);
        }
        writer_.entry(record(root, {part.layer}), controller_keys::states).append(std::move(copy));
        write_positions(root, part.layer, centers);
    });
}

bool ControllerDocument::set_state(ControllerPart part, const AnimatorState& value)
{
    const AnimatorState* was = state(part);
    const bool renames = was != nullptr && value.name != was->name;
    if (was == nullptr || (renames && (value.name.empty() || find_state(*layer(part), value.name) >= 0))) {
        return false;
    }
    if (renames) {
        const Vec2 center = positions(part.layer)[part.state];
        laid_out_[{layer(part)->name, value.name}] = center;
    }
    const auto change = [&](DataNode& root) {
        writer_.write(record(root, {part.layer, part.state}), value, was);
        // Of two states with one name, the name means the first.
        if (renames && find_state(*layer(part), was->name) == part.state) {
            follow_state_name(root, part.layer, was->name, value.name);
            if (layer(part)->initial_state == was->name) {
                writer_.write_initial_state(record(root, {part.layer}), part.state);
            }
        }
    };
    return edit(renames ? "Rename state" : "Edit state", change, true);
}

void ControllerDocument::follow_state_name(DataNode& root, int layer, const std::string& was,
                                           const std::string& now) const
{
    const auto renamed = [&](const std::string& name) { return name == was ? now : name; };
    for (ControllerPart part{layer, 0}; state(part) != nullptr; ++part.state) {
        const std::string& source = state(part)->name;
        for (part.transition = 0; transition(part) != nullptr; ++part.transition) {
            AnimatorTransition changed = *transition(part);
            if (source != was && changed.destination != was) {
                continue;
            }
            if (changed.name == transition_name(source, changed.destination)) {
                changed.name = transition_name(renamed(source), renamed(changed.destination));
            }
            changed.destination = renamed(changed.destination);
            writer_.write(record(root, part), changed, transition(part), renamed(source));
        }
    }
}

bool ControllerDocument::make_initial(ControllerPart part)
{
    return state(part) != nullptr && !state(part)->is_any && edit("Set initial state", [&](DataNode& root) {
               writer_.write_initial_state(record(root, {part.layer}), part.state);
           });
}

bool ControllerDocument::remove_state(ControllerPart part)
{
    return state(part) != nullptr && edit("Delete state", [&](DataNode& root) {
               const std::vector<AnimatorState>& states = layer(part)->states;
               const std::string& name = state(part)->name;
               const bool name_goes = std::ranges::count(states, name, &AnimatorState::name) == 1;
               for (int source = 0; name_goes && source < std::ssize(states); ++source) {
                   for (std::size_t index = states[source].transitions.size(); index-- > 0;) {
                       if (states[source].transitions[index].destination == name) {
                           remove_item(writer_.entry(record(root, {part.layer, source}), controller_keys::transitions),
                                       index);
                       }
                   }
               }
               DataNode& own = record(root, {part.layer});
               remove_item(writer_.entry(own, controller_keys::states), static_cast<std::size_t>(part.state));
               if (name_goes && layer(part)->initial_state == name) {
                   writer_.write_initial_state(own, -1);
               }
           });
}

void ControllerDocument::write_positions(DataNode& root, int layer, std::span<const Vec2> centers) const
{
    for (int index = 0; const Vec2 center : centers) {
        record(root, {layer, index++}).entry("position").set(glm::round(center));
    }
}

bool ControllerDocument::set_positions(int layer, std::span<const Vec2> centers)
{
    return edit("Place states", [&](DataNode& root) { write_positions(root, layer, centers); }, true);
}

bool ControllerDocument::add_transition(ControllerPart source, int destination)
{
    const AnimatorState* from = state(source);
    const AnimatorState* to = state({source.layer, destination});
    return from != nullptr && to != nullptr && !to->is_any && edit("Add transition", [&](DataNode& root) {
               const AnimatorTransition added{.destination = to->name,
                                              .match_all = true,
                                              .exit_time = 0.9F,
                                              .name = transition_name(from->name, to->name)};
               DataNode& list = writer_.entry(record(root, {source.layer, source.state}), controller_keys::transitions);
               writer_.write(list.append(DataNode::map()), added, nullptr, from->name);
           });
}

bool ControllerDocument::set_transition(ControllerPart part, const AnimatorTransition& value)
{
    const AnimatorTransition* was = transition(part);
    if (was == nullptr) {
        return false;
    }
    const std::string& source = state(part)->name;
    AnimatorTransition now = value;
    if (now.name == transition_name(source, was->destination)) {
        now.name = transition_name(source, now.destination);
    }
    return edit("Edit transition", [&](DataNode& root) { writer_.write(record(root, part), now, was, source); }, true);
}

bool ControllerDocument::shift_transition(ControllerPart part, bool later)
{
    return transition(part) != nullptr && edit("Move transition", [&](DataNode& root) {
               DataNode& source = record(root, {part.layer, part.state});
               shift_item(writer_.entry(source, controller_keys::transitions), part.transition, later);
           });
}

bool ControllerDocument::remove_transition(ControllerPart part)
{
    return transition(part) != nullptr && edit("Delete transition", [&](DataNode& root) {
               DataNode& source = record(root, {part.layer, part.state});
               remove_item(writer_.entry(source, controller_keys::transitions),
                           static_cast<std::size_t>(part.transition));
           });
}

void ControllerDocument::write_condition(DataNode& record, TransitionCondition now, const TransitionCondition* was,
                                         ParameterType type) const
{
    now.comparison = fitting(now.comparison, type);
    writer_.write(record, now, was, type);
}

bool ControllerDocument::add_condition(ControllerPart part, const std::string& parameter)
{
    const AnimatorParameter* tested = this->parameter(parameter);
    return transition(part) != nullptr && tested != nullptr && edit("Add condition", [&](DataNode& root) {
               DataNode& list = writer_.entry(record(root, part), controller_keys::conditions);
               write_condition(list.append(DataNode::map()), {.parameter = parameter}, nullptr, tested->type);
           });
}

bool ControllerDocument::set_condition(ControllerPart part, int index, TransitionCondition value)
{
    const AnimatorParameter* tested = parameter(value.parameter);
    const auto change = [&](DataNode& root) {
        write_condition(writer_.item(record(root, part), controller_keys::conditions, index), std::move(value),
                        &transition(part)->conditions.at(static_cast<std::size_t>(index)), tested->type);
    };
    return transition(part) != nullptr && tested != nullptr && edit("Edit condition", change, true);
}

bool ControllerDocument::remove_condition(ControllerPart part, int index)
{
    return transition(part) != nullptr && edit("Delete condition", [&](DataNode& root) {
               remove_item(writer_.entry(record(root, part), controller_keys::conditions),
                           static_cast<std::size_t>(index));
           });
}

} // namespace creator::studio::graphs
