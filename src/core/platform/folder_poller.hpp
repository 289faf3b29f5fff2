#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

namespace creator::platform {

/// Differs after a file is saved: its times and size, with links followed. A folder's tells only which folder it is.
using FileStamp = std::array<std::int64_t, 5>;
using FileStamps = std::map<std::filesystem::path, FileStamp>;

/// All zeros if there is no such file.
[[nodiscard]] FileStamp stamp_of(const std::filesystem::path& file);

/// Finds the changes that raise no event by comparing stamps. It has a thread of its own, since a look at a network
/// share can take seconds.
class FolderPoller {
public:
    /// `on_change` is called on that thread, when there is something to `take`.
    FolderPoller(std::filesystem::path root, std::function<void()> on_change);
    ~FolderPoller();
    FolderPoller(const FolderPoller&) = delete;
    FolderPoller& operator=(const FolderPoller&) = delete;

    /// From now on it compares all that lies below the root, at first with `known`.
    void poll_everything(FileStamps known);
    /// From now on it compares these paths, at first with these stamps.
    void poll_links(FileStamps links);
    /// The paths that have changed and then held still for a moment.
    [[nodiscard]] std::set<std::filesystem::path> take();

private:
    void run();
    /// False if the poller is ending.
    bool rest(std::chrono::steady_clock::duration time);
    /// Hands over the differences, and makes `known` follow.
    void compare(FileStamps& known, const FileStamps& found);

    std::filesystem::path root_;
    std::function<void()> on_change_;
    std::mutex mutex_;
    std::condition_variable ending_;
    bool is_ending_ = false;
    std::optional<FileStamps> new_files_;
    std::optional<FileStamps> new_links_;
    std::set<std::filesystem::path> changed_;
    std::thread thread_;
};

} // namespace creator::platform
