#include "studio/panels/toolbar.hpp"

#include "editing/selection.hpp"
#include "studio/panels/asset_commands.hpp"
#include "studio/widgets/icons.hpp"
#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::studio {
namespace {

constexpr double notice_seconds = 4;

void save_everything(Shell& shell)
{
    const std::size_t count = shell.workspace.documents().dirty().size();
    shell.guard.save_all();
    if (shell.workspace.documents().dirty().empty()) {
        shell.notify(count == 0 ? "Nothing to save" : fmt::format("Saved {} {}", count, count == 1 ? "file" : "files"));
    }
}

bool begin_toolbar_menu(const char* name)
{
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    if (ImGui::Button(name)) {
        ImGui::OpenPopup(name);
    }
    ImGui::PopStyleColor();
    ImGui::SameLine(0, 0);
    if (ImGui::IsPopupOpen(name)) {
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + 2});
    }
    return begin_menu(name);
}

void draw_file_menu(Shell& shell)
{
    if (!begin_toolbar_menu("File")) {
        return;
    }
    if (ImGui::BeginMenu("New")) {
        draw_new_asset_items(shell);
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("Save all", "Ctrl+S", false, !shell.workspace.documents().dirty().empty())) {
        save_everything(shell);
    }
    if (ImGui::MenuItem("Save as...", nullptr, false, shell.workspace.scene_asset() != nullptr)) {
        ask_to_save_as(shell);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Project settings")) {
        open_settings(shell);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Quit", "Ctrl+Q")) {
        shell.request_close();
    }
    ImGui::EndPopup();
}

void draw_edit_menu(Shell& shell)
{
    if (!begin_toolbar_menu("Edit")) {
        return;
    }
    const Documents& documents = shell.workspace.documents();
    if (ImGui::MenuItem(fmt::format("Undo {}", documents.undo_label()).c_str(), "Ctrl+Z", false,
                        !documents.undo_label().empty())) {
        shell.undo();
    }
    if (ImGui::MenuItem(fmt::format("Redo {}", documents.redo_label()).c_str(), "Ctrl+Y", false,
                        !documents.redo_label().empty())) {
        shell.redo();
    }
    ImGui::Separator();
    shell.draw_selection_items();
    ImGui::EndPopup();
}

bool history_button(const char* verb, Icon icon, std::string_view step)
{
    ImGui::BeginDisabled(step.empty());
    const bool pressed = icon_button(verb, icon, fmt::format("{} {}", verb, step));
    ImGui::EndDisabled();
    ImGui::SameLine(0, 0);
    return pressed;
}

void draw_play_controls(Shell& shell)
{
    Workspace& workspace = shell.workspace;
    const bool playing = workspace.is_playing();
    if (icon_button("play", playing ? Icon::Stop : Icon::Play, playing ? "Stop (Ctrl+P)" : "Play (Ctrl+P)",
                    playing ? color::red : color::green, true)) {
        shell.toggle_play();
    }
    ImGui::SameLine(0, 3);
    ImGui::BeginDisabled(!playing);
    if (icon_button("pause", Icon::Pause, workspace.is_paused() ? "Go on (Ctrl+Shift+P)" : "Pause (Ctrl+Shift+P)",
                    workspace.is_paused() ? color::amber : color::text, workspace.is_paused())) {
        workspace.set_paused(!workspace.is_paused());
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, 3);
    if (icon_button("step", Icon::Step, "Play one frame (Ctrl+Shift+N)")) {
        workspace.step();
    }
    ImGui::SameLine();
    if (begin_toolbar_menu(fmt::format("Speed {:g}x###speed", workspace.speed()).c_str())) {
        for (const float speed : {0.1F, 0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F}) {
            if (ImGui::Selectable(fmt::format("{:g}x", speed).c_str(), speed == workspace.speed())) {
                workspace.set_speed(speed);
            }
        }
        ImGui::EndPopup();
    }
}

void draw_status(const Workspace& workspace)
{
    const World& world = workspace.world();
    std::string text = fmt::format("{} {}", world.entity_count(), world.entity_count() == 1 ? "entity" : "entities");
    ImU32 shade = color::dim;
    if (workspace.is_playing()) {
        text = fmt::format("{}   frame {}   {:.1f} s   {}",
                           workspace.is_paused()    ? "Paused"
                           : workspace.is_rewound() ? "Replaying"
                                                    : "Playing",
                           world.time().frame, world.time().elapsed, text);
        shade = workspace.is_paused() || workspace.is_rewound() ? color::amber : color::green;
    }
    if (workspace.has_script_errors()) {
        text = "Scripts do not build   " + text;
        shade = color::red;
    }
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.c_str()).x - em(0.5F);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    label(text, shade);
}

} // namespace

void draw_toolbar(Shell& shell)
{
    const float middle = ImGui::GetCursorPosX() + (ImGui::GetContentRegionAvail().x / 2) - em(5);
    const float middle_on_screen = middle + ImGui::GetWindowPos().x;
    draw_file_menu(shell);
    draw_edit_menu(shell);
    if (history_button("Undo", Icon::Undo, shell.workspace.documents().undo_label())) {
        shell.undo();
    }
    if (history_button("Redo", Icon::Redo, shell.workspace.documents().redo_label())) {
        shell.redo();
    }
    if (ImGui::GetTime() < shell.notice_time + notice_seconds) {
        const Vec2 start = vec(ImGui::GetCursorScreenPos()) + Vec2(em(1), ImGui::GetStyle().FramePadding.y);
        const ImVec4 clip(start.x, start.y, middle_on_screen - em(1), start.y + em(2));
        ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), im(start), color::dim,
                                            shell.notice.c_str(), nullptr, 0, &clip);
    }
    ImGui::SetCursorPosX(std::max(middle, ImGui::GetCursorPosX()));
    draw_play_controls(shell);
    draw_status(shell.workspace);
}

void take_shortcuts(Shell& shell, bool game_has_keyboard)
{
    Workspace& workspace = shell.workspace;
    // Saving waits a frame, in which a box that is being typed in hands its text over.
    if (std::exchange(shell.save_is_due, save_pressed())) {
        save_everything(shell);
    }
    if (shortcut('P', Modifier::Control)) {
        shell.toggle_play();
    } else if (shortcut('P', Modifier::ControlShift)) {
        workspace.set_paused(!workspace.is_paused());
    } else if (shortcut('N', Modifier::ControlShift)) {
        workspace.step();
    } else if (shortcut('B', Modifier::ControlShift)) {
        workspace.rewind_by(-1);
    } else if (shortcut('L', Modifier::ControlShift)) {
        workspace.go_live();
    } else if (shortcut('Q', Modifier::Control)) {
        shell.request_close();
    } else if (game_has_keyboard || ImGui::IsAnyItemActive()) {
        return;
    } else if (shortcut('Z', Modifier::Control)) {
        shell.undo();
    } else if (shortcut('Y', Modifier::Control) || shortcut('Z', Modifier::ControlShift)) {
        shell.redo();
    } else if (shell.front_tab.empty() && shortcut('D', Modifier::Control)) {
        duplicate_selection(workspace);
    }
}

} // namespace creator::studio
