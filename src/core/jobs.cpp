#include <creator/jobs.hpp>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

#ifdef CREATOR_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace creator {
namespace {

/// Tells ThreadSanitizer of an order between threads that oneTBB keeps where it cannot see.
struct Handover {
#ifdef CREATOR_THREAD_SANITIZER
    void give() { __tsan_release(this); }
    void take() { __tsan_acquire(this); }
#else
    void give() {}
    void take() {}
#endif
};

class SerialJobs final : public JobSystem {
public:
    [[nodiscard]] unsigned thread_count() const override { return 1; }
    void run(std::size_t count, std::size_t /*grain*/, RangeFunction function, const void* context) override
    {
        function(context, 0, count);
    }
};

class TbbJobs final : public JobSystem {
public:
    explicit TbbJobs(unsigned threads) : threads_(threads), arena_(static_cast<int>(threads)) {}

    [[nodiscard]] unsigned thread_count() const override { return threads_; }

    void run(std::size_t count, std::size_t grain, RangeFunction function, const void* context) override
    {
        using Range = tbb::blocked_range<std::size_t>;
        Handover start;
        Handover finish;
        start.give();
        arena_.execute([&] {
            tbb::parallel_for(Range(0, count, std::max<std::size_t>(grain, 1)), [&](const Range& range) {
                start.take();
                function(context, range.begin(), range.end());
                finish.give();
            });
        });
        finish.take();
    }

private:
    unsigned threads_;
    tbb::task_arena arena_;
};

} // namespace

std::shared_ptr<JobSystem> make_job_system(unsigned threads)
{
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    threads = threads == 0 ? cores : std::min(threads, cores);
    if (threads == 1) {
        return std::make_shared<SerialJobs>();
    }
    return std::make_shared<TbbJobs>(threads);
}

} // namespace creator
