#include "studio/panels/inspector_panel.hpp"

#include "editing/display.hpp"
#include "editing/hierarchy_rows.hpp"
#include "editing/selection.hpp"
#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace creator::studio {
namespace {

/// A bar that folds the rows below it, with room for `buttons` on its right. Gives whether they are shown.
bool section_bar(Badge badge, std::string_view title, int buttons)
{
    ImGui::Spacing();
    const Vec2 start = vec(ImGui::GetCursorScreenPos());
    const Vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    const float width = std::max(size.x - (size.y * static_cast<float>(buttons)), 1.0F);
    const ImGuiID state = ImGui::GetID("open");
    bool open = ImGui::GetStateStorage()->GetBool(state, true);
    if (ImGui::InvisibleButton("bar", {width, size.y})) {
        open = !open;
        ImGui::GetStateStorage()->SetBool(state, open);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(start), im(start + size), ImGui::IsItemHovered() ? color::hovered : color::raised, 4);
    draw_icon(open ? Icon::Open : Icon::Closed, start + Vec2(em(0.7F), size.y / 2), color::dim);
    draw_icon(badge.icon, start + Vec2(em(1.9F), size.y / 2), badge.color);
    const ImVec4 clip(start.x, start.y, start.x + width, start.y + size.y);
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), im(start + Vec2(em(2.75F), (size.y - em(1)) / 2)), color::text,
                 std::string(title).c_str(), nullptr, 0, &clip);
    return open;
}

} // namespace

void InspectorPanel::draw()
{
    Workspace& workspace = shell_->workspace;
    const World& world = workspace.world();
    const EntityRef entity = workspace.selection();
    if (!entity) {
        placeholder("Select an entity in the hierarchy or the viewport.");
        return;
    }
    // A drag must go on when an edit has the world built again, so no widget's id may depend on a handle.
    const std::uint64_t key = workspace.key_of(entity);
    ImGui::PushID(std::to_string(key != 0 ? key : entity.index).c_str());
    selected_ = workspace.selected();
    if (selected_.size() > 1) {
        label(fmt::format("{} entities: what you change here changes in all", selected_.size()), color::amber);
    }
    links_.draw_header(entity);
    draw_identity(entity);
    ImGui::BeginChild("components");
    draw_transform(entity);
    int number = 0;
    for (ComponentRef part = world.first_component(entity); part; part = world.next_component(part)) {
        ImGui::PushID(number++);
        if (std::ranges::all_of(selected_, [&](EntityRef each) { return !!matching_component(world, each, part); })) {
            draw_component(part);
        }
        ImGui::PopID();
    }
    draw_add_menu(entity);
    ImGui::EndChild();
    ImGui::PopID();
}

void InspectorPanel::edit(std::function<void(Workspace&)> change)
{
    shell_->later([&workspace = shell_->workspace, change = std::move(change)] { change(workspace); });
}

void InspectorPanel::edit_all(const char* verb, std::function<void(SceneEdits&, EntityRef)> change)
{
    edit([verb, entities = selected_, change = std::move(change)](Workspace& workspace) {
        edit_each(workspace, entities, verb, [&](EntityRef each) { change(workspace.edits(), each); });
    });
}

void InspectorPanel::draw_identity(EntityRef entity)
{
    if (bool enabled = shell_->workspace.world().is_enabled(entity); ImGui::Checkbox("##enabled", &enabled)) {
        edit_all(enabled ? "Enable" : "Disable",
                 [=](SceneEdits& edits, EntityRef each) { edits.set_enabled(each, enabled); });
    }
    tooltip("Enabled");
    ImGui::SameLine();
    draw_text("name", entity, EntityText::Name);
    links_.mark({}, {"m_name", "m_isEnabled"});
    property("Tag");
    draw_text("tag", entity, EntityText::Tag);
    links_.mark({}, {"m_tag"});
    property("Layer");
    draw_text("layer", entity, EntityText::Layer);
    links_.mark({}, {"m_layer"});
}

void InspectorPanel::draw_text(const char* id, EntityRef entity, EntityText which)
{
    if (std::string text(text_of(shell_->workspace.world(), entity, which)); edit_name(id, text)) {
        edit_all("Relabel", [=](SceneEdits& edits, EntityRef each) { edits.set_text(each, which, text); });
    }
}

void InspectorPanel::draw_transform(EntityRef entity)
{
    if (!section_bar({Icon::Entity, color::text}, "Transform", 0)) {
        return;
    }
    const Transform old = shell_->workspace.world().local_transform(entity);
    Value position = old.position;
    Value rotation = Vec4(old.rotation.x, old.rotation.y, old.rotation.z, old.rotation.w);
    Value scale = old.scale;
    property("Position");
    bool changed = edit_value("position", FieldType::Vector3, position);
    links_.mark({}, {"m_transform.position"});
    property("Rotation");
    changed |= edit_value("rotation", FieldType::Quaternion, rotation);
    links_.mark({}, {"m_transform.rotation"});
    property("Scale");
    changed |= edit_value("scale", FieldType::Vector3, scale);
    links_.mark({}, {"m_transform.scale"});
    if (changed) {
        const Vec4 parts = std::get<Vec4>(rotation);
        const Transform transform{
            std::get<Vec3>(position), {parts.w, parts.x, parts.y, parts.z}, std::get<Vec3>(scale)};
        edit([=](Workspace& workspace) { set_selected_transforms(workspace, transform); });
    }
}

void InspectorPanel::draw_component(ComponentRef component)
{
    const World& world = shell_->workspace.world();
    const bool open = section_bar(shell_->families.badge_of(world, component), type_name(world, component), 2);
    ImGui::SameLine(0, 0);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    if (bool enabled = world.is_enabled(component); ImGui::Checkbox("##enabled", &enabled)) {
        edit([=](Workspace& workspace) {
            edit_matching(workspace, component, "Switch a component of",
                          [&](ComponentRef own) { workspace.edits().set_enabled(own, enabled); });
        });
    } else if (!enabled) {
        draw_icon(Icon::Entity, (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) / 2.0F, color::dim);
    }
    ImGui::PopStyleColor();
    tooltip(world.is_enabled(component) ? "Enabled" : "Disabled");
    ImGui::SameLine(0, 0);
    if (icon_button("remove", Icon::Close, "Remove", color::dim)) {
        edit([=](Workspace& workspace) { remove_from_selection(workspace, component); });
    }
    links_.mark(component, {"m_isEnabled", ""});
    if (!open) {
        return;
    }
    if (const ComponentType* type = world.type_of(component)) {
        for (const FieldInfo& field : type->info().fields) {
            ImGui::PushID(field.name.c_str());
            const float top = ImGui::GetCursorScreenPos().y;
            draw_field(component, field);
            links_.mark(component, {field.name}, top);
            ImGui::PopID();
        }
    }
    if (selected_.size() == 1) {
        shell_->families.inspect(world, component);
        draw_kept_data(*shell_, component);
    }
}

void InspectorPanel::draw_field(ComponentRef component, const FieldInfo& field)
{
    Value value = shell_->workspace.world().get_field(component, field.name);
    if (fields_.edit(field, value)) {
        edit([=](Workspace& workspace) { set_selected_fields(workspace, component, field, value); });
    }
}

void InspectorPanel::draw_add_menu(EntityRef entity)
{
    ImGui::Spacing();
    if (ImGui::Button("Add component or script", {-FLT_MIN, 0})) {
        ImGui::OpenPopup("add");
    }
    const float width = ImGui::GetItemRectSize().x;
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    const bool fits_below = ImGui::GetItemRectMax().y + em(18) < screen.Pos.y + screen.Size.y;
    const float edge = fits_below ? ImGui::GetItemRectMax().y : ImGui::GetItemRectMin().y;
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, edge}, ImGuiCond_Always, {0, fits_below ? 0.0F : 1.0F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, em(18)});
    if (!begin_menu("add")) {
        return;
    }
    search_at_top_of_list(search_);
    const std::vector<ComponentType*> types = addable_types(shell_->workspace.world(), entity, search_);
    for (ComponentType* type : types) {
        ImGui::PushID(type);
        const Badge badge = shell_->families.badge_of(type->info());
        const bool is_default = type == types.front() && !search_.empty();
        if (icon_row(badge.icon, badge.color, type->info().name, is_default) ||
            (is_default && key_pressed(NamedKey::Enter))) {
            edit([type, added = shell_->families.on_added(type->info())](Workspace& workspace) {
                add_to_selection(workspace, *type, added);
            });
            ImGui::CloseCurrentPopup();
        }
        ImGui::PopID();
    }
    if (types.empty()) {
        label("Nothing matches.", color::dim);
    }
    if (key_pressed(NamedKey::Escape)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace creator::studio
