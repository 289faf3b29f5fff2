#pragma once

#include "editing/documents.hpp"

#include <creator/files.hpp>

#include <map>
#include <span>

namespace creator::studio {

/// Keeps a copy of each asset's unsaved edits in .creator/recovery, and offers the copies of studios that have died.
/// Each studio has a folder there, which it holds locked, for as long as it has unsaved edits.
class Recovery {
public:
    struct Copy {
        enum class File : std::uint8_t { Unchanged, Changed, Missing };

        UnsavedEdits edits;
        /// What has become of the asset's file since the edits were made.
        File file = File::Unchanged;
        std::filesystem::path stored_at;
    };

    /// `documents` must outlive this.
    Recovery(std::filesystem::path project_root, Documents& documents);
    /// Leaves copies of what is still unsaved.
    ~Recovery();
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;

    /// Call it once a frame. It copies an edit at once, unless that would take much of the studio's time.
    void update(double seconds);
    /// Brings the copies up to date now. False, with a warning, if it cannot.
    bool write();

    /// What one dead studio left. An answer brings up the next one's, from the oldest to the newest.
    [[nodiscard]] std::span<const Copy> offer() const { return offer_; }
    /// Makes the copies unsaved edits of open assets, and gives those.
    std::vector<OpenAsset*> answer_restore();
    void answer_discard();
    /// Leaves the copies for the next start.
    void answer_later();

private:
    struct Written {
        std::filesystem::path file;
        std::uint64_t revision = 0;
    };

    void drop_saved_copies();
    void write_copy(const OpenAsset& asset);
    void offer_next();
    void read_copy(const std::filesystem::path& file);

    std::filesystem::path root_;
    std::filesystem::path folder_;
    Documents* documents_;
    std::optional<FileLock> lock_;
    std::map<const OpenAsset*, Written> written_;
    unsigned copies_made_ = 0;
    double seconds_to_rest_ = 0;
    bool has_warned_ = false;

    /// Other studios' folders that are still to be looked at, the newest first.
    std::vector<std::filesystem::path> others_;
    std::filesystem::path offered_folder_;
    std::optional<FileLock> offered_lock_;
    std::vector<Copy> offer_;
};

} // namespace creator::studio
