#include "studio/panels/link_view.hpp"

#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::studio {
namespace {

/// Whether one of the two paths is the other, or leads into it.
bool paths_overlap(std::string_view a, std::string_view b)
{
    const auto [shorter, longer] = a.size() < b.size() ? std::pair(a, b) : std::pair(b, a);
    return longer.starts_with(shorter) && (a == b || longer[shorter.size()] == '.' || longer[shorter.size()] == '[');
}

void open_source(Shell& shell, EntityRef entity)
{
    shell.later([&shell, file = shell.workspace.links().source_of(entity)] { shell.open(file); });
}

void ask_for_prefab_name(Shell& shell, EntityRef entity)
{
    Workspace& workspace = shell.workspace;
    const bool is_variant = workspace.links().instance_of(entity) == entity;
    shell.naming = {is_variant ? "Make a variant" : "Save as prefab", ".prefab", shell.usual_folder(".prefab"),
                    is_variant ? workspace.links().source_of(entity).stem().string() + "Variant"
                               : std::string(workspace.world().name(entity)),
                    [&workspace, key = workspace.key_of(entity)](const std::filesystem::path& file) {
                        workspace.links().make_prefab(workspace.find(key), file);
                    }};
}

} // namespace

bool is_linked(const Workspace& workspace, EntityRef entity)
{
    return !workspace.is_playing() && workspace.links().instance_of(entity);
}

void draw_prefab_items(Shell& shell, EntityRef entity)
{
    if (!is_linked(shell.workspace, entity)) {
        if (ImGui::MenuItem("Save as prefab...", nullptr, false, !shell.workspace.is_playing())) {
            ask_for_prefab_name(shell, entity);
        }
        return;
    }
    if (ImGui::MenuItem("Open prefab")) {
        open_source(shell, entity);
    }
    if (ImGui::MenuItem("Make a variant...")) {
        ask_for_prefab_name(shell, shell.workspace.links().instance_of(entity));
    }
    if (ImGui::MenuItem("Unpack")) {
        shell.later([&shell, entity] { shell.workspace.links().unpack(entity); });
    }
}

void LinkView::draw_header(EntityRef entity)
{
    const Workspace& workspace = shell_->workspace;
    entity_ = is_linked(workspace, entity) ? entity : EntityRef();
    if (!entity_) {
        return;
    }
    if (const std::tuple now(workspace.world_serial(), workspace.scene_asset()->revision(), entity);
        now != listed_for_) {
        listed_for_ = now;
        differences_ = workspace.links().differences(entity);
    }
    property("Prefab");
    ImGui::AlignTextToFramePadding();
    label(workspace.links().source_of(entity).stem().string(), color::accent);
    if (ImGui::Button("Open")) {
        open_source(*shell_, entity);
    }
    ImGui::SameLine();
    if (ImGui::Button(fmt::format("Overrides ({})###overrides", differences_.size()).c_str())) {
        ImGui::OpenPopup("list");
    }
    ImGui::SameLine();
    if (ImGui::Button("More...")) {
        ImGui::OpenPopup("more");
    }
    if (begin_menu("more")) {
        draw_prefab_items(*shell_, entity);
        ImGui::EndPopup();
    }
    if (begin_menu("list")) {
        draw_list();
        ImGui::EndPopup();
    }
}

void LinkView::draw_list()
{
    if (differences_.empty()) {
        label("This instance is as its prefab says.", color::dim);
        return;
    }
    for (std::size_t i = 0; i < differences_.size(); ++i) {
        const bool is_lost = differences_[i].kind == Difference::Kind::Lost;
        ImGui::PushID(static_cast<int>(i));
        draw_commands({differences_[i]}, false);
        ImGui::SameLine();
        label(differences_[i].text + (is_lost ? " (not found in the prefab)" : ""),
              is_lost ? color::amber : color::text);
        ImGui::PopID();
    }
    ImGui::Separator();
    draw_commands(differences_, false, true);
}

void LinkView::draw_commands(const std::vector<Difference>& differences, bool as_menu, bool is_all)
{
    const auto chosen = [&](const char* text) { return as_menu ? ImGui::MenuItem(text) : ImGui::Button(text); };
    LinkEdits& links = shell_->workspace.links();
    if (chosen(is_all ? "Revert all" : "Revert")) {
        shell_->later([&links, entity = entity_, differences] { links.revert(entity, differences); });
    }
    if (!as_menu) {
        ImGui::SameLine();
    }
    ImGui::BeginDisabled(std::ranges::count(differences, Difference::Kind::Lost, &Difference::kind) ==
                         std::ssize(differences));
    if (chosen(is_all ? "Apply all" : as_menu ? "Apply to prefab" : "Apply")) {
        shell_->later([&links, entity = entity_, differences] { links.apply(entity, differences); });
    }
    ImGui::EndDisabled();
}

void LinkView::mark(ComponentRef component, std::initializer_list<std::string_view> fields, std::optional<float> top)
{
    const auto index = entity_ ? shell_->workspace.links().index_of(entity_, component) : std::nullopt;
    if (!index) {
        return;
    }
    std::vector<Difference> own;
    std::ranges::copy_if(differences_, std::back_inserter(own), [&](const Difference& each) {
        const bool is_shown = each.kind == Difference::Kind::Value || each.kind == Difference::Kind::AddedComponent;
        return is_shown && each.at == *index &&
               std::ranges::any_of(fields, [&](std::string_view field) { return paths_overlap(each.field, field); });
    });
    if (own.empty()) {
        return;
    }
    const float left = ImGui::GetCursorScreenPos().x;
    const float bottom = ImGui::GetCursorScreenPos().y - ImGui::GetStyle().ItemSpacing.y;
    const float start = top.value_or(bottom - ImGui::GetFrameHeight());
    // Over the label alone, so that colours show as they are.
    const float right = left + std::min(ImGui::GetContentRegionAvail().x, em(30)) / 3;
    ImGui::GetWindowDrawList()->AddRectFilled({left, start}, {right, bottom}, with_alpha(color::accent, 0.25F), 3);

    const std::string menu = fmt::format("override {}", *fields.begin());
    if (ImGui::IsWindowHovered() &&
        ImGui::IsMouseHoveringRect({left, start}, {right, start + ImGui::GetFrameHeight()})) {
        ImGui::SetTooltip("Differs from the prefab. Right-click to revert or apply.");
        if (ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
            ImGui::OpenPopup(menu.c_str());
        }
    }
    if (begin_menu(menu.c_str())) {
        draw_commands(own, true);
        ImGui::EndPopup();
    }
}

} // namespace creator::studio
