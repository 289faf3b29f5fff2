#include "studio/animation/controller_forms.hpp"

#include "studio/animation/state_graph.hpp"
#include "studio/graphs/panes.hpp"
#include "studio/widgets/icons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace creator::studio::graphs {
namespace {

/// Each form edits a copy of its part, since any edit replaces the controller.
class ControllerForm {
public:
    ControllerForm(ControllerDocument& document, ControllerPart& selection, std::span<const std::string> clips)
        : document_(&document), selection_(&selection), part_(selection), clips_(clips)
    {
    }

    void draw_layer() const
    {
        AnimatorLayer layer = *document_->layer(part_);
        draw_title("Layer");
        property("Name");
        bool changed = edit_name("name", layer.name);
        property("Weight");
        if (edit_float("weight", layer.weight)) {
            layer.weight = std::clamp(layer.weight, 0.0F, 1.0F);
            changed = true;
        }
        property("Additive");
        changed |= edit_flag("additive", layer.additive);
        if (changed) {
            document_->set_layer(part_.layer, layer);
        }
        property("Order");
        if (const int step = order_buttons(); step != 0 && document_->shift_layer(part_.layer, step > 0)) {
            selection_->layer += step;
        }
        if (ImGui::Button("Delete layer")) {
            document_->remove_layer(part_.layer);
        }
        placeholder("Select a state or a transition to edit it.");
    }

    void draw_state() const
    {
        AnimatorState state = *document_->state(part_);
        draw_title(state.is_any ? "Any-state" : "State");
        property("Name");
        bool changed = edit_name("name", state.name);
        if (!state.is_any) {
            changed |= edit_playback(state);
        }
        if (changed) {
            document_->set_state(part_, state);
        }
        if (!state.is_any && part_.state != document_->initial_state(part_.layer) && ImGui::Button("Start here")) {
            document_->make_initial(part_);
        }
        heading("Transitions, in the order tried");
        for (int index = 0; index < std::ssize(state.transitions); ++index) {
            ImGui::PushID(index);
            draw_transition_row(state.transitions[index], {part_.layer, part_.state, index});
            ImGui::PopID();
        }
        if (std::string chosen = "Add a transition to..."; edit_choice("add", chosen, destinations())) {
            const std::vector<AnimatorState>& states = document_->layer(part_)->states;
            const auto to = std::ranges::find_if(states, [&](auto& own) { return !own.is_any && own.name == chosen; });
            if (document_->add_transition(part_, static_cast<int>(to - states.begin()))) {
                selection_->transition = static_cast<int>(state.transitions.size());
            }
        }
    }

    void draw_transition() const
    {
        AnimatorTransition transition = *document_->transition(part_);
        draw_title("Transition");
        property("From");
        if (ImGui::Button((document_->state(part_)->name + "###from").c_str(), {-1, 0})) {
            selection_->transition = -1;
        }
        property("To");
        bool changed = edit_choice("to", transition.destination, destinations());
        property("Blend, s");
        if (edit_float("blend", transition.blend_time)) {
            transition.blend_time = std::max(transition.blend_time, 0.0F);
            changed = true;
        }
        property("Exit time");
        changed |= edit_flag("waits", transition.has_exit_time);
        tooltip("Wait until this fraction of the clip has played");
        if (transition.has_exit_time) {
            ImGui::SameLine();
            changed |= edit_float("exit", transition.exit_time);
        }
        heading("Conditions");
        property("Needs");
        if (int all = transition.match_all ? 1 : 0;
            edit_index("match", all, std::array<std::string, 2>{"any one", "all"})) {
            transition.match_all = all != 0;
            changed = true;
        }
        if (changed) {
            document_->set_transition(part_, transition);
        }
        draw_conditions(transition);
    }

private:
    void draw_title(std::string_view title) const
    {
        heading(title);
        for (const ControllerProblem& problem : document_->problems()) {
            if (problem.part == part_) {
                problem_row(problem.diagnostic);
            }
        }
    }

    [[nodiscard]] std::vector<std::string> destinations() const
    {
        std::vector<std::string> names;
        for (const AnimatorState& state : document_->layer(part_)->states) {
            if (!state.is_any) {
                names.push_back(state.name);
            }
        }
        return names;
    }

    [[nodiscard]] std::vector<std::string> parameter_names(std::optional<ParameterType> type) const
    {
        std::vector<std::string> names;
        for (const AnimatorParameter& parameter : document_->controller().parameters) {
            if (parameter.type == type.value_or(parameter.type)) {
                names.push_back(parameter.name);
            }
        }
        return names;
    }

    /// Empty stands for none.
    bool edit_float_parameter(const char* id, std::string& name) const
    {
        const std::string none = "(none)";
        std::vector<std::string> names = parameter_names(ParameterType::Float);
        names.insert(names.begin(), none);
        std::string chosen = name.empty() ? none : name;
        const bool changed = edit_choice(id, chosen, names);
        name = chosen == none ? "" : chosen;
        return changed;
    }

    bool edit_clip(ClipReference& clip) const
    {
        if (!begin_choice("##clip", describe(clip, clips_))) {
            return false;
        }
        bool changed = false;
        for (int index = -1; index < std::ssize(clips_); ++index) {
            ImGui::PushID(index);
            if (ImGui::Selectable(describe({index}, clips_).c_str())) {
                // A name holds for any model, but CreatorEngine reads only the index.
                const bool by_name = index >= 0 && (!clip.name.empty() || index >= std::ssize(document_->clip_names()));
                clip = {index, by_name ? clips_[index] : ""};
                changed = true;
            }
            ImGui::PopID();
        }
        ImGui::Separator();
        ImGui::Dummy({em(12), 0});
        property("Index");
        if (Value index = clip.index; edit_value("index", FieldType::Int, index)) {
            clip = {std::max(std::get<std::int32_t>(index), -1)};
            changed = true;
        }
        property("Name");
        changed |= edit_text("name", clip.name);
        ImGui::EndCombo();
        return changed;
    }

    bool edit_playback(AnimatorState& state) const
    {
        bool changed = false;
        if (!state.blend_tree) {
            property("Clip");
            changed |= edit_clip(state.clip);
        }
        property("Speed");
        changed |= edit_float("speed", state.speed);
        property("Times");
        if (std::string name = state.use_multiplier ? state.speed_parameter : ""; edit_float_parameter("times", name)) {
            state.use_multiplier = !name.empty();
            state.speed_parameter = name;
            changed = true;
        }
        tooltip("A Float parameter that multiplies the speed");
        property("Behaviour");
        changed |= edit_name("behaviour", state.behaviour);
        tooltip("The class that gets Enter, Update and Exit");
        const std::vector<std::string> floats = parameter_names(ParameterType::Float);
        property("Blend tree");
        ImGui::BeginDisabled(floats.empty() && !state.blend_tree);
        if (bool blends = state.blend_tree.has_value(); edit_flag("blends", blends)) {
            state.blend_tree = blends ? std::optional(BlendTree{floats.front(), "", {{state.clip}}}) : std::nullopt;
            changed = true;
        }
        ImGui::EndDisabled();
        tooltip("Mix several clips by one or two Float parameters");
        return (state.blend_tree && edit_blend_tree(*state.blend_tree)) || changed;
    }

    bool edit_blend_tree(BlendTree& tree) const
    {
        property("By x");
        bool changed = edit_float_parameter("x", tree.parameter_x);
        property("By y");
        changed |= edit_float_parameter("y", tree.parameter_y);
        for (int index = 0; index < std::ssize(tree.points); ++index) {
            BlendPoint& point = tree.points[index];
            ImGui::PushID(index);
            beside_buttons(1, [&] {
                column("clip", 0.5F, [&] { changed |= edit_clip(point.clip); });
                if (tree.parameter_y.empty()) {
                    changed |= edit_float("at", point.position.x);
                } else if (Value at = point.position; edit_value("at", FieldType::Vector2, at)) {
                    point.position = std::get<Vec2>(at);
                    changed = true;
                }
            });
            if (icon_button("remove", Icon::Close, "Remove this clip", color::dim)) {
                tree.points.erase(tree.points.begin() + index);
                changed = true;
            }
            ImGui::PopID();
        }
        if (ImGui::Button("Add clip")) {
            const BlendPoint last = tree.points.empty() ? BlendPoint{{0}, {-1, 0}} : tree.points.back();
            tree.points.push_back({last.clip, last.position + Vec2(1, 0)});
            changed = true;
        }
        return changed;
    }

    void draw_transition_row(const AnimatorTransition& transition, ControllerPart part) const
    {
        const std::string when = describe(*document_, transition);
        beside_buttons(2, [&] {
            ImGui::AlignTextToFramePadding();
            label("→ " + transition.destination);
            ImGui::SameLine();
            label(when, color::dim);
            tooltip(when);
            if (ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
                *selection_ = part;
            }
        });
        if (const int step = order_buttons(); step != 0) {
            document_->shift_transition(part, step > 0);
        }
    }

    void draw_conditions(const AnimatorTransition& transition) const
    {
        for (int index = 0; index < std::ssize(transition.conditions); ++index) {
            ImGui::PushID(index);
            beside_buttons(1, [&] {
                if (TransitionCondition condition = transition.conditions[index]; edit_condition(condition)) {
                    document_->set_condition(part_, index, condition);
                }
            });
            if (icon_button("remove", Icon::Close, "Remove this condition", color::dim)) {
                document_->remove_condition(part_, index);
            }
            ImGui::PopID();
        }
        const std::vector<std::string> names = parameter_names({});
        if (std::string chosen = names.empty() ? "Add a parameter first" : "Add a condition on...";
            edit_choice("add", chosen, names)) {
            document_->add_condition(part_, chosen);
        }
        if (transition.conditions.empty() && !transition.has_exit_time) {
            link_row("With no condition and no exit time, it is taken when a clip that does not loop ends.",
                     color::dim);
        }
    }

    bool edit_condition(TransitionCondition& condition) const
    {
        static const std::array<std::string, 6> tests{">", "<", "=", "≠", "is true", "is false"};
        bool changed = false;
        column("parameter", 0.5F,
               [&] { changed = edit_choice("parameter", condition.parameter, parameter_names({})); });
        const AnimatorParameter* parameter = document_->parameter(condition.parameter);
        if (parameter == nullptr || parameter->type == ParameterType::Trigger) {
            ImGui::AlignTextToFramePadding();
            label(parameter != nullptr ? "is fired" : "does not exist", color::dim);
            return changed;
        }
        const bool is_flag = parameter->type == ParameterType::Bool;
        const int first = is_flag ? static_cast<int>(Comparison::True) : 0;
        column("test", is_flag ? 1.0F : 0.48F, [&] {
            int test = static_cast<int>(condition.comparison) - first;
            changed |=
                edit_index("test", test, std::span(tests).subspan(static_cast<std::size_t>(first), is_flag ? 2 : 4));
            condition.comparison = static_cast<Comparison>(test + first);
        });
        if (parameter->type == ParameterType::Float) {
            changed |= edit_float("value", condition.float_value);
        } else if (Value whole = condition.int_value; !is_flag && edit_value("value", FieldType::Int, whole)) {
            condition.int_value = std::get<std::int32_t>(whole);
            changed = true;
        }
        return changed;
    }

    ControllerDocument* document_;
    ControllerPart* selection_;
    ControllerPart part_;
    std::span<const std::string> clips_;
};

} // namespace

void draw_controller_part(ControllerDocument& document, ControllerPart& selection, std::span<const std::string> clips)
{
    ImGui::PushID(fmt::format("{} {} {}", selection.layer, selection.state, selection.transition).c_str());
    const ControllerForm form(document, selection, clips);
    if (document.transition(selection) != nullptr) {
        form.draw_transition();
    } else if (document.state(selection) != nullptr) {
        form.draw_state();
    } else if (document.layer(selection) != nullptr) {
        form.draw_layer();
    }
    ImGui::PopID();
}

} // namespace creator::studio::graphs
