#include "core/platform/folder_poller.hpp"

#include "core/folder_walk.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace creator::platform {

FileStamp stamp_of(const std::filesystem::path& file)
{
    // Without the flag, NFS answers from a cache for up to a minute.
    struct statx status{};
    if (statx(AT_FDCWD, file.c_str(), AT_STATX_FORCE_SYNC, STATX_BASIC_STATS, &status) != 0) {
        return {};
    }
    if (S_ISDIR(status.stx_mode)) {
        return {static_cast<std::int64_t>(status.stx_ino), status.stx_dev_major, status.stx_dev_minor};
    }
    return {status.stx_mtime.tv_sec, status.stx_mtime.tv_nsec, status.stx_ctime.tv_sec, status.stx_ctime.tv_nsec,
            static_cast<std::int64_t>(status.stx_size)};
}

FolderPoller::FolderPoller(std::filesystem::path root, std::function<void()> on_change)
    : root_(std::move(root)), on_change_(std::move(on_change)), thread_([this] { run(); })
{
}

FolderPoller::~FolderPoller()
{
    {
        const std::scoped_lock lock(mutex_);
        is_ending_ = true;
    }
    ending_.notify_one();
    thread_.join();
}

void FolderPoller::poll_everything(FileStamps known)
{
    const std::scoped_lock lock(mutex_);
    new_files_ = std::move(known);
}

void FolderPoller::poll_links(FileStamps links)
{
    const std::scoped_lock lock(mutex_);
    new_links_ = std::move(links);
}

std::set<std::filesystem::path> FolderPoller::take()
{
    const std::scoped_lock lock(mutex_);
    return std::exchange(changed_, {});
}

bool FolderPoller::rest(std::chrono::steady_clock::duration time)
{
    std::unique_lock lock(mutex_);
    return !ending_.wait_for(lock, time, [this] { return is_ending_; });
}

void FolderPoller::run()
{
    using Clock = std::chrono::steady_clock;
    constexpr Clock::duration shortest_rest = std::chrono::milliseconds(100);
    constexpr Clock::duration longest_rest = std::chrono::seconds(1);
    constexpr int rest_per_look = 10;
    std::optional<FileStamps> files;
    FileStamps links;
    for (Clock::duration look{}; rest(std::clamp(look * rest_per_look, shortest_rest, longest_rest));) {
        {
            const std::scoped_lock lock(mutex_);
            if (new_files_) {
                files = std::exchange(new_files_, std::nullopt);
            }
            if (new_links_) {
                links = std::move(*new_links_);
                new_links_.reset();
            }
        }
        const Clock::time_point start = Clock::now();
        FileStamps found;
        if (files) {
            walk_folder(root_, root_, [&](const std::filesystem::directory_entry& entry) {
                if (std::error_code ignored; !entry.is_directory(ignored)) {
                    found[entry.path()] = stamp_of(entry.path());
                }
            });
        } else {
            for (const auto& [link, stamp] : links) {
                found[link] = stamp_of(link);
            }
        }
        look = Clock::now() - start;
        compare(files ? *files : links, found);
    }
}

void FolderPoller::compare(FileStamps& known, const FileStamps& found)
{
    FileStamps differing;
    std::ranges::set_difference(found, known, std::inserter(differing, differing.end()));
    for (const auto& [file, stamp] : known) {
        if (!found.contains(file)) {
            differing[file] = {};
        }
    }
    if (differing.empty() || !rest(std::chrono::milliseconds(30))) {
        return;
    }
    std::set<std::filesystem::path> settled;
    for (const auto& [file, stamp] : differing) {
        if (!found.contains(file)) {
            known.erase(file);
            settled.insert(file);
        } else if (stamp_of(file) == stamp) {
            known[file] = stamp;
            settled.insert(file);
        }
    }
    {
        const std::scoped_lock lock(mutex_);
        changed_.merge(settled);
    }
    on_change_();
}

} // namespace creator::platform
