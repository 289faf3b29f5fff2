#include "studio/panels/shell.hpp"

#include "editing/asset_files.hpp"
#include "editing/edited_scene.hpp"
#include "editing/selection.hpp"
#include "studio/panels/file_editor.hpp"
#include "studio/widgets/widgets.hpp"

#include <creator/data_assets.hpp>

#include <imgui.h>

#include <algorithm>
#include <utility>

namespace creator::studio {

Shell::Shell(StudioOptions studio_options)
    : options(std::move(studio_options)), workspace(options), guard(workspace.documents()), families(workspace, *this)
{
}

bool Shell::open(const std::filesystem::path& file)
{
    OpenAsset* asset = workspace.documents().open(file);
    if (asset == nullptr) {
        return false;
    }
    if (asset->kind() != AssetKind::Scene && asset->kind() != AssetKind::Prefab) {
        if (const auto& make_editor = families.editing_of(asset->kind()).make_editor) {
            show(asset->path().string(), [&] { return make_editor(*asset); });
        } else if (asset->kind() == settings_kind || asset->kind() == data_asset_kind) {
            show(asset->path().string(), [&] { return make_file_editor(*this, *asset); });
        } else {
            show_source({asset->path().string(), 1});
        }
        return true;
    }
    wanted_tab = "";
    if (asset != workspace.scene_asset()) {
        guard.leave({workspace.scene_asset()}, [this, asset] { workspace.open_scene(asset->path()); });
    }
    return asset == workspace.scene_asset() || guard.question() != UnsavedGuard::Question::None;
}

void Shell::show(const std::string& key, const std::function<std::unique_ptr<Editor>()>& make)
{
    if (std::ranges::find(tabs, key, &Tab::key) == tabs.end()) {
        tabs.push_back({key, make()});
    }
    wanted_tab = key;
}

void Shell::close_tab(const std::string& key)
{
    const auto closing = std::ranges::find(tabs, key, &Tab::key);
    if (closing == tabs.end()) {
        return;
    }
    // What is still open elsewhere is not being left.
    std::vector<OpenAsset*> leaving = closing->editor->assets();
    std::erase(leaving, workspace.scene_asset());
    for (const Tab& tab : tabs) {
        for (OpenAsset* asset : tab.key == key ? std::vector<OpenAsset*>() : tab.editor->assets()) {
            std::erase(leaving, asset);
        }
    }
    guard.leave(std::move(leaving),
                [this, key] { std::erase_if(tabs, [&](const Tab& tab) { return tab.key == key; }); });
}

std::string Shell::usual_folder(std::string_view extension) const
{
    const Project& project = workspace.project();
    const std::optional<AssetKind> kind = project.kind_of("new" + std::string(extension));
    const std::vector<AssetFile> files = kind ? project.assets(*kind) : std::vector<AssetFile>();
    const std::filesystem::path folder =
        files.empty() ? "" : files.front().path.lexically_relative(project.root()).parent_path();
    return (folder / "").generic_string();
}

void Shell::new_asset(const AssetTemplate& kind)
{
    naming = Naming{"New: " + kind.label, kind.extension, usual_folder(kind.extension), "",
                    [this, text = kind.text](const auto& file) {
                        if (create_file(workspace, file, text(file.stem().string()))) {
                            open(file);
                        }
                    }};
}

void Shell::show_source(const SourceLocation& where)
{
    if (options.open_source) {
        options.open_source(where);
    } else {
        shown_source = where;
    }
}

void Shell::undo()
{
    if (const std::string step(workspace.documents().undo_label()); !step.empty()) {
        notify("Undone: " + step);
        reveal(workspace.undo());
    }
}

void Shell::redo()
{
    if (const std::string step(workspace.documents().redo_label()); !step.empty()) {
        notify("Redone: " + step);
        reveal(workspace.redo());
    }
}

void Shell::reveal(const OpenAsset* changed)
{
    if (changed == nullptr || is_in_trash(workspace.project(), changed->path())) {
        return;
    }
    if (changed == workspace.scene_asset() && workspace.is_playing()) {
        notice += " (in the edited scene)";
    }
    const auto shows_it = [&](const Tab& tab) { return std::ranges::count(tab.editor->assets(), changed) != 0; };
    const auto front = std::ranges::find(tabs, front_tab, &Tab::key);
    if (front != tabs.end() && shows_it(*front)) {
        return;
    }
    if (const auto other = std::ranges::find_if(tabs, shows_it);
        other != tabs.end() && changed != workspace.scene_asset()) {
        wanted_tab = other->key;
    } else {
        open(changed->path());
    }
}

void Shell::toggle_play()
{
    workspace.is_playing() ? workspace.stop() : workspace.play();
}

void Shell::copy_selection(bool cuts)
{
    if (!clipboard.copy(workspace)) {
        return;
    }
    notify(cuts ? "Cut" : "Copied");
    if (cuts) {
        // What an instance inherits was not copied.
        std::vector<EntityRef> copied = selected_roots(workspace);
        std::erase_if(copied, [this](EntityRef entity) { return !workspace.scene().record_of(entity); });
        workspace.select_all(copied);
        delete_selection(workspace);
    }
}

void Shell::draw_selection_items()
{
    const bool has_selection = static_cast<bool>(workspace.selection());
    const bool can_copy = has_selection && !workspace.is_playing();
    if (ImGui::MenuItem("Cut", "Ctrl+X", false, can_copy)) {
        later([this] { copy_selection(true); });
    }
    if (ImGui::MenuItem("Copy", "Ctrl+C", false, can_copy)) {
        copy_selection(false);
    }
    if (ImGui::MenuItem("Paste", "Ctrl+V", false, !clipboard.is_empty() && !workspace.is_playing())) {
        later([this] { clipboard.paste(workspace); });
    }
    if (ImGui::MenuItem("Duplicate", "Ctrl+D", false, can_copy)) {
        later([this] { duplicate_selection(workspace); });
    }
    if (ImGui::MenuItem("Delete", "Del", false, has_selection)) {
        later([this] { delete_selection(workspace); });
    }
}

void Shell::take_selection_keys()
{
    if (shortcut(NamedKey::Delete)) {
        later([this] { delete_selection(workspace); });
    } else if (!front_tab.empty() && shortcut('D', Modifier::Control)) {
        // With the scene in front, `take_shortcuts` does this in every panel.
        later([this] { duplicate_selection(workspace); });
    } else if (const bool cuts = shortcut('X', Modifier::Control); cuts || shortcut('C', Modifier::Control)) {
        later([this, cuts] { copy_selection(cuts); });
    } else if (shortcut('V', Modifier::Control)) {
        later([this] { clipboard.paste(workspace); });
    } else if (shortcut('A', Modifier::Control)) {
        workspace.select_all(workspace.world().children({}));
    }
}

void Shell::follow_files()
{
    std::erase_if(tabs, [this](Tab& tab) {
        const std::vector<OpenAsset*> assets = tab.editor->assets();
        if (assets.empty() || assets.front() == nullptr) {
            return false;
        }
        const std::filesystem::path& file = assets.front()->path();
        if (!tab.file.empty() && tab.file != file && tab.key == tab.file.string()) {
            wanted_tab = tab.key == front_tab ? file.string() : wanted_tab;
            tab.key = file.string();
        }
        tab.file = file;
        return is_in_trash(workspace.project(), file);
    });
}

void Shell::request_close()
{
    // Text that is being typed becomes an edit when its panel is next drawn.
    const bool is_typing = ImGui::GetCurrentContext() != nullptr && ImGui::GetIO().WantTextInput;
    set_typing_ends(is_typing);
    updates_until_close_ = is_typing ? 3 : 1;
    follow_close_request();
}

void Shell::follow_close_request()
{
    if (updates_until_close_ > 0 && --updates_until_close_ == 0) {
        set_typing_ends(false);
        guard.leave(workspace.documents().dirty(), [this] { should_close = true; });
    }
}

void Shell::notify(std::string text)
{
    notice = std::move(text);
    notice_time = ImGui::GetTime();
}

void Shell::run_deferred()
{
    for (const auto& change : std::exchange(deferred_, {})) {
        change();
    }
}

} // namespace creator::studio
