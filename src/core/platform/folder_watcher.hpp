#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <vector>

namespace creator::platform {

/// Tells which files below a folder were saved, added, moved or deleted, skipped folders aside.
/// It follows links. Where the system raises no events, as on WSL's mounts and network shares and for the target of a
/// link, it compares the files' times a few times a second instead.
class FolderWatcher {
public:
    /// Changes count from here on.
    explicit FolderWatcher(const std::filesystem::path& root);
    ~FolderWatcher();
    FolderWatcher(const FolderWatcher&) = delete;
    FolderWatcher& operator=(const FolderWatcher&) = delete;

    /// The paths that changed since the last call, each once, starting with the root as given. It waits up to
    /// `patience` for the first; with none, it neither blocks nor allocates while nothing changes.
    /// A file is listed once its writer has closed it. A folder that moved is listed by its files.
    [[nodiscard]] std::vector<std::filesystem::path> take_changes(std::chrono::milliseconds patience = {});
    /// Ends the wait of the current or next `take_changes`. Only this may be called from another thread.
    void interrupt();

private:
    class Source;
    std::unique_ptr<Source> source_;
};

} // namespace creator::platform
