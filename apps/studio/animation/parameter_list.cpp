#include "studio/animation/controller_forms.hpp"
#include "studio/graphs/panes.hpp"

#include <algorithm>
#include <array>

namespace creator::studio::graphs {
namespace {

constexpr std::array<const char*, 4> parameter_type_names{"Float", "Int", "Bool", "Trigger"};

bool pick_parameter_type(std::optional<ParameterType>& type)
{
    bool picked = false;
    for (std::size_t i = 0; i < parameter_type_names.size(); ++i) {
        if (ImGui::MenuItem(parameter_type_names[i], nullptr, type == static_cast<ParameterType>(i))) {
            type = static_cast<ParameterType>(i);
            picked = true;
        }
    }
    return picked;
}

bool edit_first_value(AnimatorParameter& parameter)
{
    if (parameter.type == ParameterType::Int) {
        Value value = parameter.int_value;
        const bool changed = edit_value("value", FieldType::Int, value);
        parameter.int_value = std::get<std::int32_t>(value);
        return changed;
    }
    return parameter.type == ParameterType::Float ? edit_float("value", parameter.float_value)
                                                  : edit_flag("value", parameter.bool_value);
}

void draw_parameter(Workspace& workspace, ControllerDocument& document, int index, Animator* playing)
{
    AnimatorParameter parameter = document.controller().parameters[index];
    bool changed = false;
    bool removed = false;
    column("name", 0.52F, [&] { changed = edit_name("name", parameter.name); });
    if (toggle_button(parameter_type_names[static_cast<std::size_t>(parameter.type)], false)) {
        ImGui::OpenPopup("parameter");
    }
    tooltip("Change its type, or delete it");
    if (begin_menu("parameter")) {
        std::optional type = parameter.type;
        changed |= pick_parameter_type(type);
        parameter.type = *type;
        ImGui::Separator();
        removed = ImGui::MenuItem("Delete parameter");
        ImGui::EndPopup();
    }
    const float value_start = ImGui::GetItemRectMin().x - ImGui::GetWindowPos().x + em(4);
    if (playing != nullptr && playing->parameter_type(parameter.name) == parameter.type) {
        ImGui::SameLine(value_start);
        edit_live_parameter(workspace, *playing, parameter);
    } else if (parameter.type != ParameterType::Trigger) {
        ImGui::SameLine(value_start);
        changed |= edit_first_value(parameter);
    }
    if (removed) {
        document.remove_parameter(index);
    } else if (changed) {
        document.set_parameter(index, parameter);
    }
}

} // namespace

void edit_live_parameter(Workspace& workspace, const Animator& animator, const AnimatorParameter& parameter)
{
    const Name name = parameter.name;
    const auto change = [&](auto set, auto... value) {
        workspace.change_game([component = animator.component(), text = parameter.name, set, value...](World& world) {
            const std::span<Animator* const> all = animators(world);
            if (const auto found = std::ranges::find(all, component, &Animator::component); found != all.end()) {
                ((*found)->*set)(text, value...);
            }
        });
    };
    if (parameter.type == ParameterType::Trigger) {
        if (ImGui::Button(animator.get_bool(name) ? "Set###fire" : "Fire###fire", {-1, 0})) {
            change(&Animator::set_trigger);
        }
    } else if (parameter.type == ParameterType::Bool) {
        if (bool flag = animator.get_bool(name); edit_flag("live", flag)) {
            change(&Animator::set_bool, flag);
        }
    } else if (parameter.type == ParameterType::Float) {
        if (float number = animator.get_float(name); edit_float("live", number)) {
            change(&Animator::set_float, number);
        }
    } else if (Value whole = animator.get_int(name); edit_value("live", FieldType::Int, whole)) {
        change(&Animator::set_int, std::get<std::int32_t>(whole));
    }
}

void draw_parameters(Workspace& workspace, ControllerDocument& document, Animator* playing)
{
    heading(playing != nullptr ? "Parameters, live" : "Parameters");
    for (int index = 0; index < std::ssize(document.controller().parameters); ++index) {
        ImGui::PushID(index);
        draw_parameter(workspace, document, index, playing);
        ImGui::PopID();
    }
    if (ImGui::Button("Add parameter")) {
        ImGui::OpenPopup("add");
    }
    if (begin_menu("add")) {
        if (std::optional<ParameterType> type; pick_parameter_type(type)) {
            document.add_parameter(*type);
        }
        ImGui::EndPopup();
    }
}

} // namespace creator::studio::graphs
