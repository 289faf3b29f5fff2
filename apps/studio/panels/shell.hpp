#pragma once

#include "editing/clipboard.hpp"
#include "editing/unsaved_guard.hpp"
#include "studio/panels/editor_families.hpp"

#include <optional>

namespace creator::studio {

/// What the panels share: the workspace, the open editors, and the commands that several of them give.
class Shell final : public EditorTabs {
public:
    struct Tab {
        std::string key;
        std::unique_ptr<Editor> editor;
        /// Where its main asset was in the last frame.
        std::filesystem::path file = {};
    };

    /// A file that is waiting for its name.
    struct Naming {
        std::string title;
        std::string extension;
        /// For a name that gives no folder of its own.
        std::string folder;
        std::string name;
        std::function<void(const std::filesystem::path&)> create;
        const char* verb = "Create";
    };

    explicit Shell(StudioOptions studio_options);

    bool open(const std::filesystem::path& file) override;
    void show(const std::string& key, const std::function<std::unique_ptr<Editor>()>& make) override;
    void close_tab(const std::string& key);

    void new_asset(const AssetTemplate& kind);
    void show_source(const SourceLocation& where);
    void undo();
    void redo();
    void toggle_play();
    /// The items of a menu for the selected entities, and their keys. Check the focus before you ask for those.
    void draw_selection_items();
    void take_selection_keys();
    /// Keeps tabs with their files as those are renamed, and closes those of deleted ones.
    void follow_files();
    /// Where the project keeps files of this kind: empty, or a path that ends in a slash.
    [[nodiscard]] std::string usual_folder(std::string_view extension) const;
    void request_close();
    /// Call once a frame.
    void follow_close_request();
    /// Shows a few words in the toolbar for a moment.
    void notify(std::string text);
    /// Has a change made once the panel is drawn, since it may end what the panel is looking at.
    void later(std::function<void()> change) { deferred_.push_back(std::move(change)); }
    void run_deferred();

    StudioOptions options;
    Workspace workspace;
    UnsavedGuard guard;
    EditorFamilies families;
    Clipboard clipboard;
    std::vector<Tab> tabs;
    /// The keys of the tab in front, and of one that must come there. The scene's is empty.
    std::string front_tab;
    std::optional<std::string> wanted_tab;
    std::optional<Naming> naming;
    std::optional<SourceLocation> shown_source;
    std::string notice;
    double notice_time = 0;
    /// Where the viewport looks, which is where new entities go.
    Vec3 focus_point{0.0F};
    bool wants_framing = false;
    bool save_is_due = false;
    bool should_close = false;

private:
    void copy_selection(bool cuts);
    void reveal(const OpenAsset* changed);

    std::vector<std::function<void()>> deferred_;
    int updates_until_close_ = 0;
};

} // namespace creator::studio
