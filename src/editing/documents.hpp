#pragma once

#include "editing/data_patch.hpp"

#include <creator/project.hpp>
#include <creator/scene_revision.hpp>

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace creator::studio {

/// Stands for a file's bytes. 0 if there is no such file.
[[nodiscard]] std::uint64_t fingerprint_of(const std::filesystem::path& file);

/// An asset as edited, in a form that can be stored.
struct UnsavedEdits {
    std::filesystem::path path;
    /// Of the file that the edits were made to.
    std::uint64_t fingerprint = 0;
    std::string text;
};

/// An asset file in memory. It changes only through `Documents`.
class OpenAsset {
public:
    /// As the project spells it.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::string name() const { return path_.filename().string(); }
    [[nodiscard]] AssetKind kind() const { return kind_; }
    /// A YAML or JSON file is held as a `document`, and every other as `text`.
    [[nodiscard]] bool is_text() const { return is_text_; }
    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const TextFile& text() const { return text_; }
    /// Grows with every edit, undo and redo: derive views again when it does.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The last revision that may have changed the paths of nodes.
    [[nodiscard]] std::uint64_t layout_revision() const { return layout_revision_; }
    [[nodiscard]] bool is_dirty() const { return version_ != saved_version_; }
    /// Whether another program has changed the file, so that saving would overwrite its work.
    [[nodiscard]] bool has_conflict() const { return has_conflict_; }
    /// Whether the file has been moved or deleted, so that saving would make it anew.
    [[nodiscard]] bool is_missing() const;
    [[nodiscard]] UnsavedEdits unsaved_edits() const;
    /// What has changed since the last call, for the one world that follows a scene.
    TouchedRecords take_touched() { return std::exchange(touched_, {}); }
    [[nodiscard]] KeptOutline& outline() { return outline_; }

private:
    friend class Documents;

    std::filesystem::path path_;
    AssetKind kind_ = AssetKind::Scene;
    bool is_text_ = false;
    Document document_;
    TextFile text_;
    /// Equal to the document's root between edits. Comparing the two shows what an edit did.
    DataNode shadow_;
    TouchedRecords touched_;
    KeptOutline outline_;
    std::uint64_t revision_ = 1;
    std::uint64_t layout_revision_ = 1;
    /// Names the content: an undo brings the earlier number back.
    std::uint64_t version_ = 0;
    std::uint64_t saved_version_ = 0;
    std::filesystem::file_time_type written_;
    /// Of the file as it was last read or saved.
    std::uint64_t fingerprint_ = 0;
    bool has_conflict_ = false;
};

struct EditOptions {
    /// The edit changes nothing outside this node. Giving it saves comparing the whole of a large document.
    DataPath scope;
    /// Joins the last step if that has the same label and asset and `end_gesture` has not come since.
    /// Drags and typing set it, so that each is undone as one.
    bool merge = false;
    /// Is undone and redone together with the last step, which may be another asset's.
    bool joins_last = false;
    /// In place of a scope, for an edit of a scene that keeps to the rules of `KeptOutline::edit`: its `records`.
    std::optional<std::vector<DataPath>> records = {};
};

/// The open assets, and the one history of their edits. Steps are plain data, so they outlive script reloads.
class Documents {
public:
    /// Problems go to `log`. Both must outlive this.
    Documents(Project& project, Log& log) : project_(&project), log_(&log) {}

    [[nodiscard]] Project& project() const { return *project_; }

    /// The asset, read now unless it is open already. Null, after reporting why, if it cannot be read.
    /// It stays at its address for as long as this object lives.
    OpenAsset* open(const std::filesystem::path& file);
    /// Writes a new file and opens it. Null, after reporting why, if one is there already.
    OpenAsset* create(const std::filesystem::path& file, std::string_view text);
    /// Opens an asset with these edits, unsaved, and with a conflict if its file has changed since.
    /// Null, after reporting why at `source`, if their text cannot be read.
    OpenAsset* restore(const UnsavedEdits& edits, const std::string& source);
    [[nodiscard]] std::vector<OpenAsset*> dirty() const;
    /// Null unless it is open.
    [[nodiscard]] OpenAsset* find(const std::filesystem::path& file) const;

    /// Makes what `change` does one step, which the Edit menu calls `label`. False, with no step, if nothing changed.
    /// If `change` throws, the document is put back and the error is reported.
    bool edit(OpenAsset& asset, std::string label, const std::function<void(Document&)>& change,
              const EditOptions& options = {});
    /// The same for an asset that is held as text.
    bool edit_text(OpenAsset& asset, std::string label, std::string text, bool merge = false);
    /// Records a change that was made to a playing world, and to no document.
    void record_live(std::string label, std::function<void()> undo, std::function<void()> redo, bool merge);
    void forget_live_steps();
    /// Records something that was done to files.
    void record_action(std::string label, std::function<void()> undo, std::function<void()> redo);
    /// Makes all that `changes` records one step. `merge` is as in `EditOptions`.
    void group(std::string label, const std::function<void()>& changes, bool merge = false);
    /// Makes it a part of the last step.
    void join_last(const std::function<void()>& changes);
    /// The studio calls it whenever no widget is active and no mouse button is down.
    void end_gesture() { in_gesture_ = false; }

    /// Each gives the asset that it changed, or null if there was no step or it was a live one.
    OpenAsset* undo();
    OpenAsset* redo();
    /// Empty if there is no such step.
    [[nodiscard]] std::string_view undo_label() const;
    [[nodiscard]] std::string_view redo_label() const;

    void report(const Diagnostics& diagnostics) const;

    /// Saves losslessly, then has the project take the file in. False after reporting why not.
    bool save(OpenAsset& asset);
    bool save_all();
    /// Goes back to the file's content, as a step that can be undone.
    void discard(OpenAsset& asset);
    /// Takes in what other programs saved, as a step. An asset with unsaved edits gets a conflict instead.
    void follow_files();
    /// Where in the project a missing file now is, if that is certain.
    [[nodiscard]] std::optional<std::filesystem::path> find_moved(const OpenAsset& asset);
    /// Makes the asset stand for the file that `find_moved` gave.
    void follow_move(OpenAsset& asset, const std::filesystem::path& file);

private:
    struct Step {
        OpenAsset* asset = nullptr;
        std::string label;
        std::uint64_t version_before = 0;
        std::uint64_t version_after = 0;
        DataPatch patch;
        std::string text_before;
        std::string text_after;
        std::function<void()> live_undo;
        std::function<void()> live_redo;
        /// Roughly, in bytes.
        std::size_t size = 0;
        bool joins_last = false;
        bool is_action = false;

        [[nodiscard]] bool is_live() const { return asset == nullptr && !is_action; }
    };

    struct Group {
        std::string label;
        bool merge = false;
        /// Whether the last step belongs to it.
        bool has_begun = false;
    };

    void run_group(Group group, const std::function<void()>& changes);

    /// With no content. Null, after reporting why, if the studio does not edit such files.
    [[nodiscard]] std::unique_ptr<OpenAsset> make_asset(const std::filesystem::path& file) const;
    bool read(OpenAsset& asset) const;
    void take_from_disk(OpenAsset& asset, std::string label);
    void record(Step step, bool merge);
    void trim_history();
    static void perform(const Step& step, bool forward);

    Project* project_;
    Log* log_;
    std::vector<std::unique_ptr<OpenAsset>> assets_;
    std::deque<Step> done_;
    std::vector<Step> undone_;
    std::uint64_t last_version_ = 0;
    std::optional<Group> group_;
    bool in_gesture_ = false;
};

} // namespace creator::studio
