#include "studio/panels/panels.hpp"

#include "editing/display.hpp"
#include "editing/edited_scene.hpp"
#include "studio/panels/timeline_panel.hpp"
#include "studio/panels/toolbar.hpp"
#include "studio/widgets/widgets.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace creator::studio {
namespace {

constexpr ImGuiWindowFlags fixed_child = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void begin_pane(const char* id, Vec2 size)
{
    ImGui::PushStyleColor(ImGuiCol_ChildBg, color::panel);
    ImGui::PushStyleColor(ImGuiCol_Border, 0U);
    // Only a child with a border has padding.
    ImGui::BeginChild(id, im(size), 1, fixed_child);
    ImGui::PopStyleColor(2);
}

/// Puts the next item right below the last, with no spacing.
void close_up()
{
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

/// Above a pane of `height`, in a column of `room`.
void row_splitter(const char* id, float& height, float room)
{
    close_up();
    splitter(id, false, height, std::min(em(5), room / 2), room - em(8), -1);
    close_up();
}

std::string tab_label(const std::string& title, bool is_dirty, const std::string& key)
{
    return title + (is_dirty ? " *" : "") + "###tab " + key;
}

} // namespace

Panels::Panels(Shell& shell)
    : shell_(&shell),
      hierarchy_(shell),
      inspector_(shell),
      assets_(shell),
      console_(shell),
      viewport_(shell),
      dialogs_(shell)
{
}

void Panels::update(double seconds)
{
    shell_->follow_close_request();
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        shell_->workspace.documents().end_gesture();
    }
    if (!dialogs_.draw()) {
        take_shortcuts(*shell_, viewport_.game_has_keyboard());
    }
    shell_->follow_files();
    shell_->workspace.update(seconds);
    viewport_.update();
}

void Panels::draw(StudioPanel panel)
{
    // An editor that was drawn earlier in this frame may have changed the scene's document.
    shell_->workspace.scene().follow();
    ImGui::PushID(static_cast<int>(panel));
    switch (panel) {
    case StudioPanel::Toolbar:
        draw_toolbar(*shell_);
        break;
    case StudioPanel::Hierarchy:
        hierarchy_.draw();
        break;
    case StudioPanel::Inspector:
        inspector_.draw();
        break;
    case StudioPanel::Assets:
        assets_.draw();
        break;
    case StudioPanel::Console:
        console_.draw();
        break;
    case StudioPanel::Viewport:
        viewport_.draw();
        break;
    case StudioPanel::Editors:
        draw_tabs(false);
        break;
    case StudioPanel::Timeline:
        draw_timeline(*shell_);
        break;
    }
    ImGui::PopID();
    shell_->run_deferred();
}

void Panels::draw_layout()
{
    const ImGuiViewport& screen = *ImGui::GetMainViewport();
    if (left_width_ == 0) {
        left_width_ = std::min(em(17), screen.WorkSize.x * 0.2F);
        right_width_ = std::min(em(23), screen.WorkSize.x * 0.27F);
        assets_height_ = screen.WorkSize.y * 0.42F;
        console_height_ = screen.WorkSize.y * 0.2F;
    }
    ImGui::SetNextWindowPos(screen.WorkPos);
    ImGui::SetNextWindowSize(screen.WorkSize);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color::canvas);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(splitter_thickness, splitter_thickness));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("Creator Studio", nullptr,
                 fixed_child | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar(3);
    ImGui::PopStyleColor();
    draw(StudioPanel::Toolbar);
    draw_left_column();
    ImGui::SameLine(0, 0);
    splitter("left", true, left_width_, em(8), screen.WorkSize.x * 0.4F);
    ImGui::SameLine(0, 0);
    // A graph needs the room, and has a side pane of its own.
    const bool shows_inspector = shell_->front_tab.empty();
    draw_middle_column(shows_inspector ? -right_width_ - splitter_thickness : 0);
    if (shows_inspector) {
        ImGui::SameLine(0, 0);
        splitter("right", true, right_width_, em(14), screen.WorkSize.x * 0.4F, -1);
        ImGui::SameLine(0, 0);
        draw_pane("Inspector", {0, 0}, StudioPanel::Inspector);
    }
    ImGui::End();
}

void Panels::draw_left_column()
{
    ImGui::BeginChild("left column", {left_width_, 0}, 0, fixed_child);
    draw_pane("Hierarchy", {0, -assets_height_ - splitter_thickness}, StudioPanel::Hierarchy);
    row_splitter("assets", assets_height_, ImGui::GetWindowHeight());
    draw_pane("Assets", {0, 0}, StudioPanel::Assets);
    ImGui::EndChild();
}

void Panels::draw_middle_column(float width)
{
    ImGui::BeginChild("middle column", {width, 0}, 0, fixed_child);
    begin_pane("tabs", {0, -console_height_ - splitter_thickness});
    draw_tabs(true);
    ImGui::EndChild();
    shell_->run_deferred();
    row_splitter("console", console_height_, ImGui::GetWindowHeight());
    // The game stays in sight while an editor watches it.
    const bool shows_game = !shell_->front_tab.empty() && shell_->workspace.is_playing();
    const float game_width = std::min(console_height_ * 1.5F, ImGui::GetWindowWidth() / 2);
    const float console_width = shows_game ? -game_width - splitter_thickness : 0;
    ImGui::BeginGroup();
    if (shell_->workspace.is_playing() && shell_->options.rewind_bytes != 0) {
        // It takes its room from the console, so that the game's picture keeps its size.
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(ImGui::GetStyle().WindowPadding.x, 4));
        begin_pane("timeline", {console_width, ImGui::GetFrameHeight() + 8});
        ImGui::PopStyleVar();
        draw(StudioPanel::Timeline);
        ImGui::EndChild();
    }
    draw_pane("##console", {console_width, 0}, StudioPanel::Console);
    ImGui::EndGroup();
    if (shows_game) {
        ImGui::SameLine(0, splitter_thickness);
        draw_pane("##game", {0, 0}, StudioPanel::Viewport);
    }
    ImGui::EndChild();
}

void Panels::draw_pane(const char* title, Vec2 size, StudioPanel panel)
{
    begin_pane(title, size);
    if (title[0] != '#') {
        label(title, color::dim);
    }
    draw(panel);
    ImGui::EndChild();
}

void Panels::draw_tabs(bool with_scene)
{
    if (!with_scene && shell_->tabs.empty()) {
        std::vector<AssetKind> kinds;
        std::ranges::copy_if(
            shell_->workspace.project().kinds(), std::back_inserter(kinds),
            [&](const AssetKind& kind) { return shell_->families.editing_of(kind).make_editor != nullptr; });
        placeholder(kinds.empty() ? "No asset has an editor." : "Double-click " + one_of_kinds(kinds) + " in Assets.");
        return;
    }
    if (!ImGui::BeginTabBar("tabs", ImGuiTabBarFlags_FittingPolicyScroll)) {
        return;
    }
    const std::optional<std::string> wanted = std::exchange(shell_->wanted_tab, std::nullopt);
    const auto flags_of = [&](const std::string& key) { return key == wanted ? ImGuiTabItemFlags_SetSelected : 0; };
    const OpenAsset* scene = shell_->workspace.scene_asset();
    const std::string scene_label =
        scene == nullptr ? tab_label("Scene", false, "") : tab_label(scene->name(), scene->is_dirty(), "");
    if (with_scene && ImGui::BeginTabItem(scene_label.c_str(), nullptr, flags_of(""))) {
        shell_->front_tab.clear();
        viewport_.draw();
        ImGui::EndTabItem();
    }
    // An editor may open another, which moves the tabs.
    for (std::size_t i = 0; i < shell_->tabs.size(); ++i) {
        const std::string key = shell_->tabs[i].key;
        draw_editor_tab(key, *shell_->tabs[i].editor, flags_of(key));
    }
    ImGui::EndTabBar();
}

void Panels::draw_editor_tab(const std::string& key, Editor& editor, int flags)
{
    const bool is_dirty = std::ranges::any_of(editor.assets(), [](auto* asset) { return asset && asset->is_dirty(); });
    bool stays_open = true;
    if (ImGui::BeginTabItem(tab_label(editor.title(), is_dirty, key).c_str(), &stays_open, flags)) {
        shell_->front_tab = key;
        ImGui::BeginChild("editor", {0, 0}, 0, fixed_child);
        editor.draw();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    if (!stays_open) {
        shell_->later([this, key] {
            shell_->close_tab(key);
            // ImGui has put the tab behind, though the user may yet cancel.
            if (shell_->guard.question() != UnsavedGuard::Question::None) {
                shell_->wanted_tab = key;
            }
        });
    }
}

} // namespace creator::studio
