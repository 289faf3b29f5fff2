#include "studio/panels/field_editor.hpp"

#include "editing/asset_files.hpp"
#include "editing/display.hpp"
#include "editing/hierarchy_rows.hpp"
#include "editing/search.hpp"
#include "studio/panels/drag_and_drop.hpp"
#include "studio/widgets/widgets.hpp"

#include <creator/data_assets.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::studio {
namespace {

template <class Whole>
bool pick_choice(const DataType& type, Whole& number)
{
    const Whole old = number;
    const std::string names = to_text(type, number);
    if (begin_choice("##choice", type.is_flags && names == "0" ? "None" : names)) {
        for (const Choice& choice : type.choices) {
            const auto bits = static_cast<Whole>(choice.value);
            const bool combines = type.is_flags && bits != 0;
            const bool is_set = combines ? (old & bits) == bits : old == bits;
            if (ImGui::Selectable(choice.name.c_str(), is_set, combines ? ImGuiSelectableFlags_DontClosePopups : 0)) {
                number = !combines ? bits : is_set ? old & ~bits : old | bits;
            }
        }
        ImGui::EndCombo();
    }
    return number != old;
}

/// A number that has more digits than a drag can give, or text, which takes the name of an asset that is dropped on it.
bool edit_as_text(const DataType& type, Value& value)
{
    std::string text = to_text(type, value);
    const bool typed = edit_name("value", text);
    const std::optional<AssetFile> asset = type.kind == FieldType::String ? dropped_asset() : std::nullopt;
    const std::optional<Value> given = asset   ? Value(asset->path.filename().string())
                                       : typed ? from_text(type, text)
                                               : std::nullopt;
    value = given.value_or(value);
    return given.has_value();
}

void show_tip(std::string_view tip)
{
    if (!tip.empty()) {
        tooltip(tip);
    }
}

template <class Number>
bool edit_in_range(const Interval& range, Number& number)
{
    auto shown = static_cast<double>(number);
    const bool changed = edit_slider(shown, range, std::is_integral_v<Number>);
    number = changed ? static_cast<Number>(shown) : number;
    return changed;
}

bool has_key(std::span<const Value> entries, const Value& key)
{
    return std::ranges::any_of(entries, [&](const Value& entry) { return parts_of(entry)[0] == key; });
}

/// Nothing once each of an enum's choices is taken.
std::optional<Value> unused_key(const DataType& type, std::span<const Value> entries)
{
    for (std::size_t i = 0; i < (type.choices.empty() ? entries.size() + 1 : type.choices.size()); ++i) {
        const std::string text = !type.choices.empty()            ? type.choices[i].name
                                 : type.kind == FieldType::String ? fmt::format("key{}", i + 1)
                                                                  : std::to_string(i);
        if (std::optional<Value> key = from_text(type, text); key && !has_key(entries, *key)) {
            return key;
        }
    }
    return std::nullopt;
}

/// What the button of a list, a map or a null object does. False if there is no room.
bool add_part(const DataType& type, Value& value)
{
    std::vector<Value>& items = std::get<Parts>(value).items;
    if (type.kind == FieldType::Struct) {
        value = default_value(type);
    } else if (type.kind == FieldType::List) {
        items.push_back(default_value(type.parts[0]));
    } else if (const std::optional<Value> key = unused_key(type.parts[0], items)) {
        items.emplace_back(Parts{{*key, default_value(type.parts[1])}});
    } else {
        return false;
    }
    return true;
}

bool can_be_referred_to(const World& world, EntityRef entity, const DataType& type)
{
    for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
        if (std::ranges::count(type.choices, type_name(world, part), &Choice::name) != 0) {
            return true;
        }
    }
    return type.kind == FieldType::Entity;
}

} // namespace

void search_at_top_of_list(std::string& search)
{
    if (ImGui::IsWindowAppearing()) {
        search.clear();
        ImGui::SetKeyboardFocusHere();
    }
    search_box("search", search);
}

bool FieldEditor::edit(const FieldInfo& field, Value& value)
{
    if (!field.header.empty()) {
        heading(field.header);
    }
    return edit(display_name(field.name), field.type, value, field.tooltip);
}

bool FieldEditor::edit(std::string_view title, const DataType& type, Value& value, std::string_view tip)
{
    auto* parts = std::get_if<Parts>(&value);
    if (parts == nullptr) {
        property(title);
        show_tip(tip);
        return edit_plain(type, value);
    }
    const bool is_struct = type.kind == FieldType::Struct;
    const std::string heading = !is_struct             ? fmt::format("{}  [{}]", title, parts->items.size())
                                : parts->items.empty() ? fmt::format("{}  None", title)
                                                       : std::string(title);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    const bool open = ImGui::TreeNodeEx("parts", ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s", heading.c_str());
    show_tip(tip);
    if (!is_struct || parts->items.empty()) {
        ImGui::SameLine();
        ImGui::SetCursorScreenPos({right - ImGui::GetFrameHeight(), ImGui::GetCursorScreenPos().y});
        if (icon_button("add", Icon::Plus, is_struct ? "Create" : "Add an item", color::dim)) {
            ImGui::GetStateStorage()->SetBool(ImGui::GetID("parts"), true);
            return add_part(type, value);
        }
    }
    if (!open) {
        return false;
    }
    ImGui::Indent(em(0.6F));
    const bool changed = is_struct ? edit_members(type, parts->items) : edit_items(type, parts->items);
    ImGui::Unindent(em(0.6F));
    return changed;
}

bool FieldEditor::edit_plain(const DataType& type, Value& value)
{
    const auto edit_held = [&]<class T>(T& held) {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            if (!type.choices.empty()) {
                return pick_choice(type, held);
            }
        }
        if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
            if (type.slider) {
                return edit_in_range(*type.slider, held);
            }
        }
        if constexpr (std::is_same_v<T, std::string>) {
            if (type.kind == FieldType::Asset) {
                return pick_asset(type, held);
            }
        }
        if constexpr (std::is_same_v<T, EntityRef>) {
            return pick_entity(type, held);
        } else if constexpr (std::is_same_v<T, std::string> || (std::is_arithmetic_v<T> && sizeof(T) == 8)) {
            return edit_as_text(type, value);
        } else {
            return edit_value("value", type.has_parts() ? FieldType::Bool : type.kind, value);
        }
    };
    return std::visit(edit_held, value) && conform(type, value);
}

bool FieldEditor::edit_members(const DataType& type, std::vector<Value>& members)
{
    bool changed = false;
    for (std::size_t i = 0; i < members.size(); ++i) {
        const FieldInfo& field = (*type.members)[i];
        ImGui::PushID(field.name.c_str());
        changed |= edit(field, members[i]);
        ImGui::PopID();
    }
    return changed;
}

bool FieldEditor::edit_items(const DataType& type, std::vector<Value>& items)
{
    const bool is_map = type.kind == FieldType::Map;
    std::optional<std::vector<Value>> rearranged;
    bool changed = false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (icon_button("more", Icon::Dot, is_map ? "Change the key, or remove" : "Move, duplicate or remove",
                        color::dim)) {
            ImGui::OpenPopup("item");
        }
        ImGui::SameLine(0, 0);
        ImGui::BeginGroup();
        changed |= edit(is_map ? to_text(type.parts[0], parts_of(items[i])[0]) : std::to_string(i), type.parts.back(),
                        is_map ? std::get<Parts>(items[i]).items[1] : items[i]);
        ImGui::EndGroup();
        if (begin_menu("item")) {
            if (std::vector<Value> copy = items; edit_item_menu(type, copy, i)) {
                rearranged = std::move(copy);
            }
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
    if (rearranged) {
        items = std::move(*rearranged);
    }
    return changed || rearranged;
}

bool FieldEditor::edit_item_menu(const DataType& type, std::vector<Value>& items, std::size_t index)
{
    const auto place = items.begin() + static_cast<std::ptrdiff_t>(index);
    if (type.kind == FieldType::Map) {
        ImGui::Dummy({em(12), 0});
        if (Value key = parts_of(*place)[0]; edit("Key", type.parts[0], key) && !has_key(items, key)) {
            std::get<Parts>(*place).items[0] = std::move(key);
            return true;
        }
    } else if (ImGui::MenuItem("Move up", nullptr, false, index != 0)) {
        std::iter_swap(place, place - 1);
        return true;
    } else if (ImGui::MenuItem("Move down", nullptr, false, index + 1 != items.size())) {
        std::iter_swap(place, place + 1);
        return true;
    } else if (ImGui::MenuItem("Duplicate")) {
        items.insert(place, Value(*place));
        return true;
    }
    if (!ImGui::MenuItem("Remove")) {
        return false;
    }
    items.erase(place);
    return true;
}

bool FieldEditor::pick_asset(const DataType& type, std::string& reference)
{
    Project& project = shell_->workspace.project();
    const auto kind = std::ranges::find(project.kinds(), type.name, &AssetKind::name);
    if (kind == project.kinds().end()) {
        return edit_name("value", reference);
    }
    const auto fits = [&](const AssetFile& file) {
        const std::string name = type.choices.empty() ? "" : data_class_of(project, file);
        const auto last_part = [](std::string_view text) { return text.substr(text.rfind('.') + 1); };
        return type.choices.empty() || std::ranges::any_of(type.choices, [&](const Choice& choice) {
                   return last_part(choice.name) == last_part(name);
               });
    };
    const std::string old = reference;
    const std::vector<AssetFile> named = is_reference(old) ? project.matches(*kind, old) : std::vector<AssetFile>();
    const std::string shown = !is_reference(old) ? "None" : named.size() == 1 ? named[0].stem : old + " (not found)";
    if (!begin_choice("##asset", shown)) {
        if (const std::optional<AssetFile> dropped = dropped_asset(*kind); dropped && fits(*dropped)) {
            reference = shortest_reference(project, *dropped);
        }
        return reference != old;
    }
    search_at_top_of_list(search_);
    if (icon_row(Icon::Close, color::dim, "None", !is_reference(old))) {
        reference.clear();
    }
    const Badge badge = shell_->families.editing_of(*kind).badge;
    for (const AssetFile& file : project.assets(*kind)) {
        const std::string path = file.path.lexically_relative(project.root()).generic_string();
        ImGui::PushID(path.c_str());
        if (matches_search(path, search_) && fits(file) &&
            icon_row(badge.icon, badge.color, path, named.size() == 1 && named[0].path == file.path)) {
            reference = shortest_reference(project, file);
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return reference != old;
}

bool FieldEditor::pick_entity(const DataType& type, EntityRef& chosen)
{
    constexpr std::size_t most_shown = 200;
    const World& world = shell_->workspace.world();
    const EntityRef old = chosen;
    if (!has_entities_) {
        ImGui::AlignTextToFramePadding();
        label("Only a scene or a prefab can refer to an entity", color::dim);
        return false;
    }
    if (!begin_choice("##entity", std::string(world.is_alive(old) ? world.name(old) : "None"))) {
        const std::optional<EntityRef> dropped = dropped_entity();
        chosen = dropped && can_be_referred_to(world, *dropped, type) ? *dropped : old;
        return chosen != old;
    }
    search_at_top_of_list(search_);
    if (icon_row(Icon::Close, color::dim, "None", !old)) {
        chosen = {};
    }
    HierarchyRows rows(shell_->workspace);
    std::size_t shown = 0;
    for (const HierarchyRow& row : rows.list(search_.empty() ? " " : search_)) {
        if (!can_be_referred_to(world, row.entity, type)) {
            continue;
        }
        if (shown++ == most_shown) {
            label("Search to see the others.", color::dim);
            break;
        }
        ImGui::PushID(static_cast<int>(row.entity.index));
        const Badge badge = shell_->families.badge_of(world, row.entity);
        if (icon_row(badge.icon, badge.color, world.name(row.entity), row.entity == old)) {
            chosen = row.entity;
        }
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen != old;
}

} // namespace creator::studio
