#include "scripting/compile/background_builder.hpp"

#include <utility>

namespace creator::scripting {

BackgroundBuilder::BackgroundBuilder(const CodeOptions& options) : options_(options), compiler_(options)
{
    if (options.watch) {
        watcher_.emplace(options);
    }
}

BackgroundBuilder::~BackgroundBuilder()
{
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    compiler_.stop();
    if (watcher_) {
        watcher_->interrupt();
    }
    if (thread_.joinable()) {
        thread_.join();
    }
}

const FinishedBuild* BackgroundBuilder::build_first()
{
    sources_ = read_sources(options_);
    if (watcher_) {
        watcher_->follow(sources_);
    }
    if (sources_.files.empty()) {
        answer(BuildOutcome::Refused);
        return nullptr;
    }
    build_ = compiler_.build_or_recall(sources_);
    return &finished_.emplace(FinishedBuild{sources_, build_, Clock::now()});
}

void BackgroundBuilder::answer(BuildOutcome outcome)
{
    {
        const std::scoped_lock lock(mutex_);
        outcome_ = outcome;
        has_finished_ = false;
    }
    changed_.notify_all();
    if (watcher_) {
        start();
    } else if (!thread_.joinable()) {
        compiler_.rest();
    }
}

void BackgroundBuilder::request()
{
    {
        const std::scoped_lock lock(mutex_);
        requested_ = requested_.value_or(Clock::now());
    }
    changed_.notify_all();
    if (watcher_) {
        watcher_->interrupt();
    }
    start();
}

void BackgroundBuilder::start()
{
    if (!thread_.joinable()) {
        in_step_ = outcome_ == BuildOutcome::Applied;
        thread_ = std::thread([this] { run(); });
    }
}

void BackgroundBuilder::run()
{
    if (watcher_ && in_step_ && !compiler_.is_started()) {
        warm_up();
    }
    while (!stopping_) {
        if (const std::optional<Clock::time_point> began = wait_for_work()) {
            rebuild(*began);
        }
    }
}

/// The running code came from the cache. Builds are reproducible, so making it again gives the compiler its baseline.
void BackgroundBuilder::warm_up()
{
    in_step_ = compiler_.build(sources_, false).code == build_.code;
}

std::optional<BackgroundBuilder::Clock::time_point> BackgroundBuilder::wait_for_work()
{
    const std::optional<Clock::time_point> saved = watcher_ ? watcher_->wait() : std::nullopt;
    std::unique_lock lock(mutex_);
    if (!watcher_) {
        changed_.wait(lock, [&] { return stopping_ || requested_; });
    }
    const std::optional<Clock::time_point> requested = std::exchange(requested_, std::nullopt);
    return saved ? saved : requested;
}

void BackgroundBuilder::rebuild(Clock::time_point began)
{
    const std::uint64_t last_key = sources_.key;
    sources_ = read_sources(options_);
    if (watcher_) {
        watcher_->follow(sources_);
    }
    const bool is_running = in_step_ && build_.kind != Build::Kind::Failed;
    if (sources_.key == last_key && (is_running || sources_.files.empty())) {
        return;
    }
    build_ = compiler_.build(sources_, in_step_);
    if (build_.kind == Build::Kind::Failed) {
        // Errors halfway through a burst of saves are nobody's mistake.
        if (!watcher_ || !watcher_->has_news()) {
            hand_over(began);
        }
        return;
    }
    BuildOutcome outcome = hand_over(began);
    if (outcome == BuildOutcome::NeedsWholeBuild && !stopping_) {
        std::string reason =
            build_.kind == Build::Kind::Patch ? "the running code could not take the patch" : build_.reason;
        build_ = compiler_.build(sources_, false);
        build_.reason = std::move(reason);
        outcome = hand_over(began);
    }
    in_step_ = outcome == BuildOutcome::Applied;
    compiler_.remember(sources_, build_);
}

BuildOutcome BackgroundBuilder::hand_over(Clock::time_point began)
{
    std::unique_lock lock(mutex_);
    finished_.emplace(FinishedBuild{sources_, build_, began});
    has_finished_ = true;
    changed_.wait(lock, [&] { return stopping_ || !has_finished_; });
    return outcome_;
}

} // namespace creator::scripting
