#pragma once

#include <cstddef>
#include <memory>

namespace creator {

/// Spreads loops over threads. A host can implement it on its own scheduler.
class JobSystem {
public:
    using RangeFunction = void (*)(const void* context, std::size_t begin, std::size_t end);

    virtual ~JobSystem() = default;

    [[nodiscard]] virtual unsigned thread_count() const = 0;

    /// Covers [0, count) once with ranges of about `grain` items or more, and returns when all are done.
    /// Results never depend on how the ranges are cut.
    virtual void run(std::size_t count, std::size_t grain, RangeFunction function, const void* context) = 0;

    /// Calls `body(begin, end)`, which must not throw. Small loops stay on the calling thread.
    template <class Body>
    void parallel_for(std::size_t count, std::size_t grain, const Body& body)
    {
        if (count <= grain || thread_count() <= 1) {
            body(std::size_t{0}, count);
            return;
        }
        const auto call = [](const void* context, std::size_t begin, std::size_t end) {
            (*static_cast<const Body*>(context))(begin, end);
        };
        run(count, grain, call, &body);
    }
};

/// The built-in job system. `threads` counts the caller; 0 means all cores.
[[nodiscard]] std::shared_ptr<JobSystem> make_job_system(unsigned threads);

} // namespace creator
