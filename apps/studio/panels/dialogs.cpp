#include "studio/panels/dialogs.hpp"

#include "editing/display.hpp"
#include "studio/widgets/widgets.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace creator::studio {
namespace {

/// Shows `content` in a modal window for as long as `wanted`.
template <class Content>
void modal(const char* id, bool wanted, float width, const Content& content)
{
    if (wanted && !ImGui::IsPopupOpen(id)) {
        ImGui::OpenPopup(id);
    }
    if (!ImGui::IsPopupOpen(id)) {
        return;
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(em(1.1F), em(1)));
    const bool open = ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (open) {
        wanted ? content() : ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
}

/// The last button is the one that Enter presses, and the first that of Escape. Gives the index pressed, or -1.
int answer_buttons(std::initializer_list<const char*> names, bool last_enabled = true)
{
    const int last = static_cast<int>(names.size()) - 1;
    const float width = em(6.5F);
    const float total =
        (width * static_cast<float>(last + 1)) + (ImGui::GetStyle().ItemSpacing.x * static_cast<float>(last));
    ImGui::Dummy({0, em(0.4F)});
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - total);
    int pressed = key_pressed(NamedKey::Escape) ? 0 : -1;
    for (int i = 0; i < last; ++i) {
        pressed = ImGui::Button(names.begin()[i], {width, 0}) ? i : pressed;
        ImGui::SameLine();
    }
    ImGui::BeginDisabled(!last_enabled);
    ImGui::PushStyleColor(ImGuiCol_Button, with_alpha(color::accent, 0.6F));
    if (ImGui::Button(names.begin()[last], {width, 0}) || (last_enabled && key_pressed(NamedKey::Enter))) {
        pressed = last;
    }
    ImGui::PopStyleColor();
    ImGui::EndDisabled();
    return pressed;
}

/// The guard's questions all have their buttons in this order.
void give_answer(UnsavedGuard& guard, int button)
{
    switch (button) {
    case 0:
        return guard.answer_cancel();
    case 1:
        return guard.answer_discard();
    case 2:
        return guard.answer_save();
    case 3:
        return guard.answer_follow();
    default:
        return;
    }
}

void draw_file_row(const Shell& shell, const AssetKind& kind, const std::string& name)
{
    const Badge badge = shell.families.editing_of(kind).badge;
    draw_icon(badge.icon, vec(ImGui::GetCursorScreenPos()) + Vec2(em(0.5F)), badge.color);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.375F));
    label(name, color::dim);
}

std::string path_in(const Project& project, const std::filesystem::path& file)
{
    return file.lexically_proximate(project.root()).generic_string();
}

std::vector<std::string> read_source_lines(const std::filesystem::path& root, const std::filesystem::path& file)
{
    Diagnostics problems;
    std::error_code missing;
    const auto text = read_text(std::filesystem::exists(file, missing) ? file : root / file, problems);
    std::istringstream stream(text ? text->text : problems[0].message());
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(std::move(line));
    }
    return lines;
}

} // namespace

bool Dialogs::draw()
{
    const bool asks = shell_->guard.question() != UnsavedGuard::Question::None;
    // Dear ImGui 1.86 asserts if a modal first appears in the same frame as the windows behind it.
    const bool offers = std::exchange(has_drawn_, true) && !asks && !shell_->workspace.recovery().offer().empty();
    if (asks || offers) {
        shell_->naming.reset();
        shell_->shown_source.reset();
    }
    const bool is_open = asks || offers || shell_->naming || shell_->shown_source;
    modal("creator.naming", shell_->naming.has_value(), em(28), [this] { draw_naming(); });
    modal("creator.source", shell_->shown_source.has_value(), em(56), [this] { draw_source(); });
    modal("creator.question", asks || offers, em(32), [&] { asks ? draw_question() : draw_recovery(); });
    return is_open;
}

void Dialogs::draw_question()
{
    UnsavedGuard& guard = shell_->guard;
    if (guard.question() == UnsavedGuard::Question::Missing) {
        return draw_missing();
    }
    const bool is_conflict = guard.question() == UnsavedGuard::Question::Conflict;
    label(is_conflict ? "Another program changed these files. Which do you keep?" : "Save your changes?");
    ImGui::Spacing();
    for (const OpenAsset* asset : guard.assets()) {
        draw_file_row(*shell_, asset->kind(), asset->name());
    }
    give_answer(guard, is_conflict ? answer_buttons({"Cancel", "Take theirs", "Keep mine"})
                                   : answer_buttons({"Cancel", "Discard", "Save"}));
}

void Dialogs::draw_missing()
{
    UnsavedGuard& guard = shell_->guard;
    const Project& project = shell_->workspace.project();
    const OpenAsset& asset = *guard.assets().front();
    const std::optional<std::filesystem::path>& moved_to = guard.moved_to();
    label(moved_to ? "This file has been moved. Where do your changes go?"
                   : "This file has been moved or deleted. Make it again?");
    ImGui::Spacing();
    draw_file_row(*shell_, asset.kind(), (moved_to ? "Old: " : "") + path_in(project, asset.path()));
    if (moved_to) {
        draw_file_row(*shell_, asset.kind(), "New: " + path_in(project, *moved_to));
    }
    give_answer(guard, moved_to ? answer_buttons({"Cancel", "Discard", "Old place", "New place"})
                                : answer_buttons({"Cancel", "Discard", "Make again"}));
}

void Dialogs::draw_recovery()
{
    Recovery& recovery = shell_->workspace.recovery();
    label("The studio ended with unsaved changes. Restore them?");
    ImGui::Spacing();
    for (const Recovery::Copy& copy : recovery.offer()) {
        const std::filesystem::path& file = copy.edits.path;
        draw_file_row(*shell_, shell_->workspace.project().kind_of(file).value_or(AssetKind::Scene),
                      path_in(shell_->workspace.project(), file));
        if (copy.file != Recovery::Copy::File::Unchanged) {
            ImGui::SameLine();
            label(copy.file == Recovery::Copy::File::Changed ? "changed on disk since" : "moved or deleted since",
                  color::amber);
        }
    }
    ImGui::Spacing();
    label("No file changes until you save.", color::dim);
    switch (answer_buttons({"Later", "Discard", "Restore"})) {
    case 0:
        return recovery.answer_later();
    case 1:
        return recovery.answer_discard();
    case 2:
        return restore();
    default:
        return;
    }
}

void Dialogs::restore()
{
    for (const OpenAsset* asset : shell_->workspace.recovery().answer_restore()) {
        const OpenAsset* scene = shell_->workspace.scene_asset();
        const bool replaces_scene = asset->kind() == AssetKind::Scene || asset->kind() == AssetKind::Prefab;
        if (!replaces_scene || scene == nullptr || !scene->is_dirty()) {
            shell_->open(asset->path());
        }
    }
}

void Dialogs::draw_naming()
{
    Shell::Naming& naming = *shell_->naming;
    label(naming.title);
    ImGui::Spacing();
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
    }
    edit_text("name", naming.name, "Name");
    std::string problem;
    const std::filesystem::path& root = shell_->workspace.project().root();
    const bool is_bare = !naming.name.empty() && naming.name.find('/') == std::string::npos;
    const auto file =
        new_asset_path(root, is_bare ? naming.folder + naming.name : naming.name, naming.extension, problem);
    ImGui::PushTextWrapPos();
    label(file ? file->lexically_relative(root).generic_string() : problem,
          file || naming.name.empty() ? color::dim : color::amber);
    ImGui::PopTextWrapPos();
    if (const int answer = answer_buttons({"Cancel", naming.verb}, file.has_value()); answer >= 0) {
        const auto create = std::exchange(shell_->naming, std::nullopt)->create;
        if (answer == 1) {
            create(*file);
        }
    }
}

void Dialogs::draw_source()
{
    constexpr std::size_t lines_around = 9;
    const SourceLocation where = *shell_->shown_source;
    if (ImGui::IsWindowAppearing()) {
        source_lines_ = read_source_lines(shell_->workspace.project().root(), where.file);
    }
    const std::string place = where.line == 0 ? where.file : fmt::format("{}:{}", where.file, where.line);
    label(place, color::accent);
    ImGui::Separator();
    const std::size_t middle = std::min<std::size_t>(where.line, source_lines_.size());
    const std::size_t first = middle > lines_around ? middle - lines_around : 1;
    for (std::size_t line = first; line <= std::min(first + (2 * lines_around), source_lines_.size()); ++line) {
        label(std::to_string(line), line == where.line ? color::amber : color::dim);
        ImGui::SameLine(em(4.5F));
        label(source_lines_[line - 1], line == where.line ? color::amber : color::text);
    }
    const int answer = answer_buttons({"Close", "Copy place"});
    if (answer == 1) {
        ImGui::SetClipboardText(place.c_str());
    }
    if (answer >= 0) {
        shell_->shown_source.reset();
    }
}

} // namespace creator::studio
