#include "core/platform/folder_watcher.hpp"

#include "core/folder_walk.hpp"
#include "core/platform/folder_poller.hpp"

#include <linux/magic.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <map>
#include <set>
#include <string>

namespace creator::platform {

namespace fs = std::filesystem;

namespace {

/// True of the file systems that only this kernel writes to. Any other may change without its knowledge.
bool raises_events(const fs::path& folder)
{
    constexpr std::uint32_t zfs = 0x2FC12FC1;
    constexpr std::uint32_t bcachefs = 0xCA451A4E;
    constexpr std::array<std::uint32_t, 8> local{
        EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC, zfs,
        bcachefs};
    struct statfs system{};
    return statfs(folder.c_str(), &system) != 0 ||
           std::ranges::count(local, static_cast<std::uint32_t>(system.f_type)) != 0;
}

/// Whether it can be saved under another name, which raises no event for this one.
bool is_linked_entry(const fs::directory_entry& entry)
{
    std::error_code gone;
    return entry.is_symlink(gone) || (entry.is_regular_file(gone) && entry.hard_link_count(gone) > 1 && !gone);
}

/// Makes what `known` holds of `path` and below equal to `found`. Gives the paths that differed.
std::set<fs::path> replace_stamps(FileStamps& known, const fs::path& path, const FileStamps& found)
{
    std::set<fs::path> differing;
    for (auto old = known.lower_bound(path); old != known.end() && is_within(old->first, path);) {
        if (found.contains(old->first)) {
            ++old;
        } else {
            differing.insert(old->first);
            old = known.erase(old);
        }
    }
    for (const auto& [file, stamp] : found) {
        if (const auto [old, added] = known.try_emplace(file, stamp); added || old->second != stamp) {
            old->second = stamp;
            differing.insert(file);
        }
    }
    return differing;
}

} // namespace

class FolderWatcher::Source {
public:
    using Clock = std::chrono::steady_clock;

    explicit Source(fs::path root) : root_(std::move(root))
    {
        scan(root_);
        changed_.clear();
        brief_poller();
    }

    ~Source()
    {
        poller_.reset();
        close(polled_);
        close(notify_);
        close(wake_);
    }

    std::vector<fs::path> take(std::chrono::milliseconds patience)
    {
        const Clock::time_point deadline = Clock::now() + patience;
        bool interrupted = false;
        do {
            interrupted = wait(std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()));
        } while (changed_.empty() && !interrupted && Clock::now() < deadline);
        std::vector<fs::path> paths(changed_.begin(), changed_.end());
        changed_.clear();
        return paths;
    }

    void interrupt() const { eventfd_write(wake_, 1); }

private:
    /// Reads the events that arrive in time. True if interrupted.
    bool wait(std::chrono::milliseconds time)
    {
        std::array<pollfd, 3> sources{{{notify_, POLLIN, 0}, {wake_, POLLIN, 0}, {polled_, POLLIN, 0}}};
        if (poll(sources.data(), sources.size(), static_cast<int>(std::clamp<long>(time.count(), 0, 60'000))) <= 0) {
            return false;
        }
        if (sources[0].revents != 0) {
            read_events();
            check_links();
        }
        eventfd_t count = 0;
        if (sources[2].revents != 0 && eventfd_read(polled_, &count) == 0) {
            for (const fs::path& path : poller_->take()) {
                look_again(path);
            }
        }
        brief_poller();
        return sources[1].revents != 0 && eventfd_read(wake_, &count) == 0;
    }

    void read_events()
    {
        std::array<char, 16384> buffer{};
        for (ssize_t size = 0; (size = read(notify_, buffer.data(), buffer.size())) > 0;) {
            for (const char* next = buffer.data(); next < buffer.data() + size;) {
                inotify_event event{};
                std::memcpy(&event, next, sizeof event);
                handle(event.wd, event.mask, event.len == 0 ? "" : next + sizeof event);
                next += sizeof event + event.len;
            }
        }
    }

    void handle(int watch, std::uint32_t mask, const char* name)
    {
        const auto folder = folders_.find(watch);
        if ((mask & IN_Q_OVERFLOW) != 0) {
            scan(root_);
        } else if (folder == folders_.end()) {
            return;
        } else if ((mask & IN_IGNORED) != 0) {
            folders_.erase(folder);
        } else if ((mask & IN_ISDIR) == 0) {
            note_file(folder->second / name, mask);
        } else {
            const fs::path path = folder->second / name;
            if ((mask & IN_MOVED_FROM) != 0) {
                stop_watching(path);
            }
            scan(path);
        }
    }

    void note_file(const fs::path& file, std::uint32_t mask)
    {
        if (std::error_code gone; links_.contains(file) || is_linked_entry(fs::directory_entry(file, gone))) {
            look_again(file);
        } else if ((mask & (IN_DELETE | IN_MOVED_FROM)) != 0) {
            files_.erase(file);
            changed_.insert(file);
        } else if ((mask & IN_CREATE) == 0) {
            // A new file is still being written, and is noted when it is closed.
            files_[file] = stamp_of(file);
            changed_.insert(file);
        }
    }

    /// Lists a link together with its target, where the poller would make two saves of one.
    void check_links()
    {
        for (const auto& [link, stamp] : changed_.empty() ? FileStamps() : links_) {
            if (stamp_of(link) != stamp) {
                look_again(link);
            }
        }
    }

    void look_again(const fs::path& path)
    {
        if (links_.contains(path)) {
            stop_watching(path);
        }
        scan(path);
    }

    void stop_watching(const fs::path& moved)
    {
        std::erase_if(folders_, [&](const auto& folder) {
            const bool gone = is_within(folder.second, moved);
            if (gone) {
                inotify_rm_watch(notify_, folder.first);
            }
            return gone;
        });
    }

    /// Watches the folders at and below a path, and notes how the files there differ from those known.
    void scan(const fs::path& path)
    {
        FileStamps files;
        FileStamps links;
        walk_folder(root_, path, [&](const fs::directory_entry& entry) {
            if (!needs_polling_ && is_linked_entry(entry)) {
                links[entry.path()] = stamp_of(entry.path());
            }
            if (std::error_code ignored; entry.is_directory(ignored)) {
                watch(entry.path());
            } else {
                files[entry.path()] = stamp_of(entry.path());
            }
        });
        changed_.merge(replace_stamps(files_, path, files));
        has_new_links_ = !replace_stamps(links_, path, links).empty() || has_new_links_;
    }

    void watch(const fs::path& folder)
    {
        constexpr std::uint32_t events = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ONLYDIR;
        if (const int added = inotify_add_watch(notify_, folder.c_str(), events); added >= 0) {
            folders_[added] = folder;
            needs_polling_ = needs_polling_ || !raises_events(folder);
        } else if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) {
            needs_polling_ = true;
        }
    }

    /// Tells the poller what the scans have found it must do, starting it if need be.
    void brief_poller()
    {
        if (polls_everything_ || !(needs_polling_ || has_new_links_)) {
            return;
        }
        if (!poller_) {
            poller_.emplace(root_, [this] { eventfd_write(polled_, 1); });
        }
        needs_polling_ ? poller_->poll_everything(files_) : poller_->poll_links(links_);
        polls_everything_ = needs_polling_;
        has_new_links_ = false;
    }

    fs::path root_;
    int notify_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    int wake_ = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    int polled_ = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    std::optional<FolderPoller> poller_;
    bool needs_polling_ = false;
    bool polls_everything_ = false;
    bool has_new_links_ = false;
    std::map<int, fs::path> folders_;
    FileStamps files_;
    /// Links to files, to folders and to nothing.
    FileStamps links_;
    std::set<fs::path> changed_;
};

FolderWatcher::FolderWatcher(const fs::path& root) : source_(std::make_unique<Source>(root)) {}

FolderWatcher::~FolderWatcher() = default;

std::vector<fs::path> FolderWatcher::take_changes(std::chrono::milliseconds patience)
{
    return source_->take(patience);
}

void FolderWatcher::interrupt()
{
    source_->interrupt();
}

} // namespace creator::platform
