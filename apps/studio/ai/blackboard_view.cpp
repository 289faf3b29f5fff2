#include "studio/ai/blackboard_view.hpp"

#include "studio/graphs/panes.hpp"
#include "studio/widgets/icons.hpp"

#include <array>

namespace creator::studio::graphs {
namespace {

constexpr std::array<ValueType, 9> key_types{ValueType::Bool,    ValueType::Int,     ValueType::Float,
                                             ValueType::String,  ValueType::Vector2, ValueType::Vector3,
                                             ValueType::Vector4, ValueType::Entity,  ValueType::Transform};

/// The value must hold something. `FieldType` lists the alternatives in the same order.
FieldType field_type_of(const Value& value)
{
    return static_cast<FieldType>(value.index());
}

bool is_editable(const Value& value)
{
    return !std::holds_alternative<std::monostate>(value) && !std::holds_alternative<EntityRef>(value);
}

std::optional<ValueType> pick_key_type(ValueType current)
{
    std::optional<ValueType> picked;
    for (const ValueType type : key_types) {
        if (ImGui::MenuItem(std::string(to_string(type)).c_str(), nullptr, type == current)) {
            picked = type;
        }
    }
    return picked;
}

void draw_key_menu(BlackboardDocument& document, const BlackboardDescription::Entry& entry)
{
    if (const std::optional<ValueType> type = pick_key_type(entry.type)) {
        document.set_type(entry.key, *type);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Move up")) {
        document.shift(entry.key, false);
    }
    if (ImGui::MenuItem("Move down")) {
        document.shift(entry.key, true);
    }
    if (ImGui::MenuItem("Delete key")) {
        document.remove(entry.key);
    }
}

void draw_key(BlackboardDocument& document, const BlackboardDescription::Entry& entry)
{
    const bool is_cramped = entry.type >= ValueType::Vector2 && entry.type <= ValueType::Vector4 &&
                            ImGui::GetContentRegionAvail().x < em(30);
    column("name", 0.44F, [&] {
        if (std::string name = entry.key; edit_name("name", name)) {
            document.rename(entry.key, name);
        }
        tooltip(entry.key);
    });
    ImGui::PushStyleColor(ImGuiCol_Button, IM_COL32_BLACK_TRANS);
    ImGui::PushStyleColor(ImGuiCol_Text, color::teal);
    const bool opens_menu = ImGui::Button(std::string(to_string(entry.type)).c_str(), {em(4), 0});
    ImGui::PopStyleColor(2);
    tooltip("Change its type, move it or delete it");
    if (opens_menu) {
        ImGui::OpenPopup("key");
    }
    if (begin_menu("key")) {
        draw_key_menu(document, entry);
        ImGui::EndPopup();
    }
    if (Value value = entry.value; is_editable(value)) {
        if (!is_cramped) {
            ImGui::SameLine(0, 2);
        }
        if (edit_value("value", field_type_of(value), value)) {
            document.set_value(entry.key, value);
        }
        tooltip(entry.type >= ValueType::Entity ? "The name of an entity" : "");
    }
}

} // namespace

void draw_blackboard(BlackboardDocument& document)
{
    document.refresh();
    for (const Diagnostic& problem : document.problems()) {
        problem_row(problem);
    }
    const std::shared_ptr<const BlackboardDescription> kept = document.description();
    for (int row = 0; const BlackboardDescription::Entry& entry : kept->entries) {
        ImGui::PushID(row++);
        draw_key(document, entry);
        ImGui::PopID();
    }
    if (ImGui::Button("Add key")) {
        ImGui::OpenPopup("add");
    }
    if (begin_menu("add")) {
        if (const std::optional<ValueType> type = pick_key_type(ValueType::None)) {
            document.add("key", *type);
        }
        ImGui::EndPopup();
    }
}

void draw_live_keys(Workspace& workspace, std::span<const KeyValue> keys, TreeAgent edited, std::string& watched)
{
    if (keys.empty()) {
        label("The agent has no keys.", color::dim);
    }
    for (const KeyValue& entry : keys) {
        ImGui::PushID(entry.key.c_str());
        const ImU32 shade = entry.changed ? color::amber : entry.key == watched ? color::teal : color::dim;
        column("name", 0.38F, [&] {
            ImGui::AlignTextToFramePadding();
            label(entry.key, shade);
            tooltip(entry.key + "\nClick to mark its changes on the timeline");
            if (ImGui::IsItemClicked()) {
                watched = watched == entry.key ? "" : entry.key;
            }
        });
        Value value = entry.value;
        if (!edited.blackboard().has(entry.key) || !is_editable(value)) {
            ImGui::AlignTextToFramePadding();
            label(show_value(workspace.world(), value), entry.changed ? color::amber : color::text);
        } else if (edit_value("value", field_type_of(value), value)) {
            workspace.change_game([edited, key = entry.key, value](World&) { edited.blackboard().set(key, value); });
        }
        ImGui::PopID();
    }
}

} // namespace creator::studio::graphs
