#pragma once

#include "scripting/compile/compiler.hpp"
#include "scripting/compile/save_watcher.hpp"

#include <atomic>
#include <condition_variable>
#include <thread>

namespace creator::scripting {

struct FinishedBuild {
    const Sources& sources;
    const Build& build;
    /// When the save or the request came.
    std::chrono::steady_clock::time_point began;
    std::chrono::steady_clock::time_point finished = std::chrono::steady_clock::now();
};

/// What became of a build.
enum class BuildOutcome : std::uint8_t { Applied, Refused, NeedsWholeBuild };

/// Builds on a thread of its own after each save or request, and hands the builds over one at a time.
class BackgroundBuilder {
public:
    /// Saves count from here on.
    explicit BackgroundBuilder(const CodeOptions& options);
    ~BackgroundBuilder();
    BackgroundBuilder(const BackgroundBuilder&) = delete;
    BackgroundBuilder& operator=(const BackgroundBuilder&) = delete;

    /// Makes the first build on the calling thread. Null if there are no scripts. It needs an `answer` like any other.
    const FinishedBuild* build_first();
    /// The build that waits for its `answer`, if any.
    [[nodiscard]] const FinishedBuild* finished() const { return has_finished_ ? &*finished_ : nullptr; }
    void answer(BuildOutcome outcome);
    void request();

private:
    using Clock = std::chrono::steady_clock;

    void start();
    void run();
    void warm_up();
    std::optional<Clock::time_point> wait_for_work();
    void rebuild(Clock::time_point began);
    BuildOutcome hand_over(Clock::time_point began);

    const CodeOptions& options_;
    Compiler compiler_;
    std::optional<SaveWatcher> watcher_;

    // The thread's own, once it runs.
    Sources sources_;
    Build build_;
    /// Whether the game runs the compiler's last successful build.
    bool in_step_ = false;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<FinishedBuild> finished_;
    BuildOutcome outcome_ = BuildOutcome::Refused;
    std::optional<Clock::time_point> requested_;
    std::atomic<bool> has_finished_ = false;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace creator::scripting
