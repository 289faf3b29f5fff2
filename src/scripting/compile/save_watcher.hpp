#pragma once

#include "core/platform/folder_watcher.hpp"
#include "scripting/compile/sources.hpp"

#include <chrono>

namespace creator::scripting {

/// Tells when something that a build is made from has been saved. One thread at a time may use it, `interrupt` aside.
class SaveWatcher {
public:
    using Clock = std::chrono::steady_clock;

    explicit SaveWatcher(const CodeOptions& options);

    /// Names the sources last read. Their assemblies may lie anywhere, and are watched by their times.
    void follow(const Sources& sources);
    /// Waits a short while for a save, then for the end of its burst. Gives the time of the burst's first save.
    [[nodiscard]] std::optional<Clock::time_point> wait();
    /// Whether `wait` has a save to give.
    [[nodiscard]] bool has_news();
    void interrupt() { folder_.interrupt(); }

private:
    /// Notes what is saved in that time. False if nothing of ours was.
    bool listen(std::chrono::milliseconds patience);
    bool have_assemblies_changed();

    std::filesystem::path prebuilt_;
    platform::FolderWatcher folder_;
    std::vector<std::filesystem::path> assemblies_;
    std::uint64_t assemblies_stamp_ = 0;
    std::optional<Clock::time_point> first_save_;
    /// How long nothing must be saved for the burst to be over.
    std::chrono::milliseconds calm_{};
};

} // namespace creator::scripting
