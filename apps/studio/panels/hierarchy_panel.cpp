#include "studio/panels/hierarchy_panel.hpp"

#include "editing/selection.hpp"
#include "studio/panels/asset_commands.hpp"
#include "studio/panels/drag_and_drop.hpp"
#include "studio/panels/link_view.hpp"
#include "studio/widgets/widgets.hpp"

#include <algorithm>

namespace creator::studio {
namespace {

float row_indent(const HierarchyRow& row)
{
    return em(1) * static_cast<float>(row.depth + 1);
}

} // namespace

void HierarchyPanel::draw()
{
    if (icon_button("create", Icon::Plus, "Create an entity")) {
        ImGui::OpenPopup("create");
    }
    if (begin_menu("create")) {
        draw_create_menu({});
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (search_box("search", search_) && search_.empty()) {
        revealed_ = {};
    }
    tooltip("Part of a name, or t: and part of a component's type");
    ImGui::BeginChild("rows");
    draw_rows();
    ImGui::EndChild();
}

void HierarchyPanel::draw_rows()
{
    const EntityRef selection = shell_->workspace.selection();
    const bool is_newly_selected = std::exchange(revealed_, selection) != selection;
    if (is_newly_selected) {
        rows_.reveal(selection);
    }
    const std::span<const HierarchyRow> rows = listed_ = rows_.list(search_);
    selected_ = shell_->workspace.selected();
    if (is_newly_selected) {
        scroll_to_selection(rows);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            ImGui::PushID(static_cast<int>(rows[i].entity.index));
            draw_row(rows[i]);
            ImGui::PopID();
        }
    }
    if (rows.empty() && !search_.empty()) {
        placeholder("No entity matches.");
    } else {
        draw_empty_space();
    }
    if (ImGui::IsWindowFocused()) {
        take_keys(rows);
    }
}

void HierarchyPanel::draw_row(const HierarchyRow& row)
{
    Workspace& workspace = shell_->workspace;
    const World& world = workspace.world();
    const Vec2 arrow = vec(ImGui::GetCursorScreenPos()) + Vec2(row_indent(row) - em(0.5F), em(0.5F));
    const bool is_on_arrow = row.has_children && std::abs(ImGui::GetMousePos().x - arrow.x) <= em(0.5F);
    const Badge badge = shell_->families.badge_of(world, row.entity);
    const bool is_selected = std::ranges::count(selected_, row.entity) != 0;
    const float alpha = world.is_active(row.entity) ? 1 : 0.4F;
    if (icon_row(badge.icon, with_alpha(badge.color, alpha), world.name(row.entity), is_selected, row_indent(row),
                 with_alpha(is_linked(workspace, row.entity) ? color::accent : color::text, alpha))) {
        is_on_arrow ? rows_.set_open(row.entity, !row.is_open) : click(row.entity);
    }
    if (row.has_children) {
        draw_icon(row.is_open ? Icon::Open : Icon::Closed, arrow, color::dim);
    }
    if (ImGui::IsItemHovered() && !is_on_arrow && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        shell_->wants_framing = true;
    }
    offer_entity(world, row.entity);
    take_drops(row);
    if (begin_context_menu("menu")) {
        if (!is_selected) {
            workspace.select(row.entity);
        }
        draw_entity_menu(row.entity);
        ImGui::EndPopup();
    }
}

void HierarchyPanel::click(EntityRef entity)
{
    Workspace& workspace = shell_->workspace;
    const auto from = std::ranges::find(listed_, workspace.selection(), &HierarchyRow::entity);
    const auto to = std::ranges::find(listed_, entity, &HierarchyRow::entity);
    if (ImGui::GetIO().KeyCtrl) {
        workspace.toggle_selected(entity);
    } else if (ImGui::GetIO().KeyShift && from != listed_.end()) {
        // The row that it began at stays the last, so that another click starts from there too.
        std::vector<EntityRef> range{entity};
        for (auto row = to; row != from;) {
            row += row < from ? 1 : -1;
            range.push_back(row->entity);
        }
        workspace.select_all(range);
    } else {
        workspace.select(entity);
    }
}

/// The middle of a row takes a child, and its edges take a sibling.
void HierarchyPanel::take_drops(const HierarchyRow& row)
{
    const World& world = shell_->workspace.world();
    const Vec2 low = vec(ImGui::GetItemRectMin());
    const Vec2 high = vec(ImGui::GetItemRectMax());
    const float share = (ImGui::GetMousePos().y - low.y) / (high.y - low.y);
    const bool above = share < 0.25F;
    const bool beside = above || (share > 0.75F && !row.is_open);
    if (beside && entity_hovers()) {
        const float y = above ? low.y : high.y;
        ImGui::GetWindowDrawList()->AddLine({low.x + row_indent(row), y}, {high.x, y}, color::accent, 2);
    }
    if (beside) {
        place(dropped_entity(false), world.parent(row.entity), above ? row.entity : world.next_sibling(row.entity));
    } else {
        place(dropped_entity(), row.entity, {});
    }
    take_asset(row.entity);
}

void HierarchyPanel::draw_empty_space()
{
    const Vec2 room = glm::max(vec(ImGui::GetContentRegionAvail()), Vec2(em(1.5F)));
    if (ImGui::InvisibleButton("top level", im(room))) {
        shell_->workspace.select({});
    }
    place(dropped_entity(), {}, {});
    take_asset({});
    if (begin_context_menu("menu")) {
        draw_create_menu({});
        ImGui::EndPopup();
    }
}

void HierarchyPanel::draw_entity_menu(EntityRef entity)
{
    Shell& shell = *shell_;
    if (ImGui::BeginMenu("Create child")) {
        draw_create_menu(entity);
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("Look at", "F")) {
        shell.wants_framing = true;
    }
    draw_prefab_items(shell, entity);
    ImGui::Separator();
    shell.draw_selection_items();
}

void HierarchyPanel::draw_create_menu(EntityRef parent)
{
    Workspace& workspace = shell_->workspace;
    for (NewEntity& preset : shell_->families.presets(workspace.world())) {
        const Badge badge =
            preset.component == nullptr ? Badge{Icon::Entity} : shell_->families.badge_of(preset.component->info());
        ImGui::PushID(preset.name.c_str());
        if (icon_row(badge.icon, badge.color, preset.name, false)) {
            preset.parent = parent;
            preset.transform.position = parent ? Vec3(0.0F) : glm::round(shell_->focus_point);
            const auto added =
                preset.component != nullptr ? shell_->families.on_added(preset.component->info()) : nullptr;
            shell_->later([&workspace, preset, added] {
                workspace.select(workspace.edits().create(preset));
                if (added && workspace.selection()) {
                    workspace.documents().join_last([&] { added(workspace.selection()); });
                }
            });
            search_.clear();
        }
        ImGui::PopID();
    }
    ImGui::Dummy({em(8), 0});
}

void HierarchyPanel::take_keys(std::span<const HierarchyRow> rows)
{
    Shell& shell = *shell_;
    shell.take_selection_keys();
    const auto row = std::ranges::find(rows, shell.workspace.selection(), &HierarchyRow::entity);
    if (row == rows.end()) {
        return;
    }
    if (shortcut(NamedKey::Up) && row != rows.begin()) {
        shell.workspace.select((row - 1)->entity);
    } else if (shortcut(NamedKey::Down) && row + 1 != rows.end()) {
        shell.workspace.select((row + 1)->entity);
    } else if (shortcut(NamedKey::Left) || shortcut(NamedKey::Right)) {
        rows_.set_open(row->entity, shortcut(NamedKey::Right));
    } else if (shortcut('F')) {
        shell.wants_framing = true;
    }
}

void HierarchyPanel::scroll_to_selection(std::span<const HierarchyRow> rows)
{
    const auto row = std::ranges::find(rows, shell_->workspace.selection(), &HierarchyRow::entity);
    if (row != rows.end()) {
        const float pitch = ImGui::GetTextLineHeightWithSpacing();
        const float top = pitch * static_cast<float>(row - rows.begin());
        ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + pitch - ImGui::GetWindowHeight())));
    }
}

void HierarchyPanel::place(const std::optional<EntityRef>& entity, EntityRef parent, EntityRef before)
{
    if (entity) {
        shell_->later([this, entity, parent, before] {
            if (std::ranges::count(shell_->workspace.selected(), *entity) == 0) {
                shell_->workspace.select(*entity);
            }
            reparent_selection(shell_->workspace, parent, before);
            revealed_ = {};
        });
    }
}

void HierarchyPanel::take_asset(EntityRef parent)
{
    if (const std::optional<AssetFile> asset = dropped_placeable(*shell_)) {
        place_asset(*shell_, *asset, parent, std::nullopt);
    }
}

} // namespace creator::studio
