#include "core/platform/folder_watcher.hpp"

#include "core/project_folders.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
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

class FolderWatcher::Source {
public:
    using Clock = std::chrono::steady_clock;

    explicit Source(fs::path root) : root_(std::move(root))
    {
        scan(root_);
        changed_.clear();
    }

    ~Source()
    {
        close(notify_);
        close(wake_);
    }

    std::vector<fs::path> take(std::chrono::milliseconds patience)
    {
        const Clock::time_point deadline = Clock::now() + patience;
        bool interrupted = false;
        do {
            const Clock::time_point until = polling_ ? std::min(deadline, next_scan_) : deadline;
            interrupted = wait(std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()));
            if (polling_ && Clock::now() >= next_scan_) {
                scan(root_);
                next_scan_ = Clock::now() + scan_interval;
            }
        } while (changed_.empty() && !interrupted && Clock::now() < deadline);
        std::vector<fs::path> paths(changed_.begin(), changed_.end());
        changed_.clear();
        return paths;
    }

    void interrupt() const { eventfd_write(wake_, 1); }

private:
    using Stamp = std::pair<fs::file_time_type, std::uintmax_t>;
    static constexpr std::chrono::milliseconds scan_interval{250};

    static Stamp stamp_of(const fs::path& file)
    {
        std::error_code ignored;
        return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
    }

    static bool is_below(const fs::path& file, const fs::path& folder)
    {
        return file.native().starts_with((folder / "").native());
    }

    /// Reads the events that arrive in time. True if interrupted.
    bool wait(std::chrono::milliseconds time)
    {
        std::array<pollfd, 2> sources{{{notify_, POLLIN, 0}, {wake_, POLLIN, 0}}};
        if (poll(sources.data(), sources.size(), static_cast<int>(std::clamp<long>(time.count(), 0, 60'000))) <= 0) {
            return false;
        }
        if (sources[0].revents != 0) {
            read_events();
        }
        eventfd_t count = 0;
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
        } else if (!is_skipped_folder(root_, folder->second / name)) {
            const fs::path path = folder->second / name;
            if ((mask & IN_MOVED_FROM) != 0) {
                stop_watching(path);
            }
            scan(path);
        }
    }

    void note_file(const fs::path& file, std::uint32_t mask)
    {
        // A new file is still being written, and is noted when it is closed. A new link never is closed.
        if (std::error_code ignored; (mask & IN_CREATE) != 0 && !fs::is_symlink(file, ignored)) {
            return;
        }
        if ((mask & (IN_DELETE | IN_MOVED_FROM)) != 0) {
            files_.erase(file);
        } else {
            files_[file] = stamp_of(file);
        }
        changed_.insert(file);
    }

    void stop_watching(const fs::path& moved)
    {
        std::erase_if(folders_, [&](const auto& folder) {
            const bool gone = folder.second == moved || is_below(folder.second, moved);
            if (gone) {
                inotify_rm_watch(notify_, folder.first);
            }
            return gone;
        });
    }

    /// Watches a folder and those below it, and notes how its files differ from those known.
    void scan(const fs::path& folder)
    {
        std::map<fs::path, Stamp> found;
        list(folder, found);
        std::erase_if(files_, [&](const auto& known) {
            const bool gone = is_below(known.first, folder) && !found.contains(known.first);
            if (gone) {
                changed_.insert(known.first);
            }
            return gone;
        });
        for (const auto& [file, stamp] : found) {
            if (const auto [known, added] = files_.try_emplace(file, stamp); added || known->second != stamp) {
                known->second = stamp;
                changed_.insert(file);
            }
        }
    }

    void list(const fs::path& folder, std::map<fs::path, Stamp>& found)
    {
        constexpr std::uint32_t events = IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ONLYDIR;
        if (const int watch = inotify_add_watch(notify_, folder.c_str(), events); watch >= 0) {
            folders_[watch] = folder;
        } else if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) {
            polling_ = true;
        }
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
            if (std::error_code ignored; !entry->is_directory(ignored)) {
                found[entry->path()] = stamp_of(entry->path());
            } else if (!entry->is_symlink(ignored) && !is_skipped_folder(root_, entry->path())) {
                list(entry->path(), found);
            }
        }
    }

    fs::path root_;
    int notify_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    int wake_ = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    bool polling_ = false;
    Clock::time_point next_scan_;
    std::map<int, fs::path> folders_;
    std::map<fs::path, Stamp> files_;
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
