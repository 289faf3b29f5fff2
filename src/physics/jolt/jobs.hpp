#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/PhysicsSettings.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <string_view>

namespace creator::physics::jolt {

/// Runs the jobs of one step on a world's job system. A step has one barrier, which waits for all of its jobs.
/// It leaves out the two that rebuild a tree of bodies in every step, which the solver does less often.
class Jobs final : public JPH::JobSystem {
public:
    /// `before_removals` runs once a step has reported all of its contacts, before it looks for those that ended.
    /// `before_casts` runs if it has fast bodies to sweep, while no job uses the trees.
    Jobs(std::function<void()> before_removals, std::function<void()> before_casts)
        : before_removals_(std::move(before_removals)), before_casts_(std::move(before_casts))
    {
        storage_.Init(JPH::cMaxPhysicsJobs, 256);
        queue_.reserve(JPH::cMaxPhysicsJobs);
    }

    void use(creator::JobSystem& host, unsigned threads)
    {
        host_ = &host;
        threads_ = threads;
        casts_bodies_ = false;
    }

    /// Whether the step has found its contacts, and gone on to sweep its fast bodies.
    [[nodiscard]] bool casts_bodies() const { return casts_bodies_.load(std::memory_order_relaxed); }

    [[nodiscard]] int GetMaxConcurrency() const override { return static_cast<int>(threads_); }

    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                        JPH::uint32 dependencies) override
    {
        const std::string_view named(name);
        const JobFunction* work = &function;
        JobHandle* kept = nullptr;
        if (named == "ContactRemovedCallbacks") {
            removals_ = function;
            work = &announced_removals_;
        } else if (named == "FindCCDContacts" && !casts_bodies_.exchange(true)) {
            before_casts_();
        } else if (knows_job_order && named == "UpdateBroadPhasePrepare") {
            work = &pass_tree_building_;
        } else if (knows_job_order && named == "UpdateBroadPhaseFinalize") {
            work = &pass_tree_swap_;
            kept = &tree_swap_;
        } else if (named == "PreIntegrateVelocity") {
            kept = &integration_;
        }
        Job* job = &storage_.Get(storage_.ConstructObject(name, color, this, *work, dependencies));
        JobHandle handle(job);
        if (kept != nullptr) {
            *kept = handle;
        }
        if (dependencies == 0) {
            QueueJob(job);
        }
        return handle;
    }

    Barrier* CreateBarrier() override { return &barrier_; }
    void DestroyBarrier(Barrier* /*barrier*/) override {}

    void WaitForJobs(Barrier* /*barrier*/) override
    {
        host_->parallel_for(threads_, 1, [this](std::size_t /*begin*/, std::size_t /*end*/) { work(); });
        queue_.clear();
        next_ = 0;
        tree_swap_ = integration_ = JobHandle();
    }

private:
    /// Another Jolt keeps all of its jobs.
    static constexpr bool knows_job_order = JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5;

    struct WholeStep final : Barrier {
        void AddJob(const JobHandle& /*job*/) override {}
        void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
        void OnJobFinished(Job* /*job*/) override {}
    };

    void QueueJob(Job* job) override { QueueJobs(&job, 1); }

    void QueueJobs(Job** jobs, JPH::uint count) override
    {
        const std::scoped_lock lock(mutex_);
        for (Job* job : std::span(jobs, count)) {
            job->AddRef();
            queue_.push_back(job);
        }
        changed_.notify_all();
    }

    void FreeJob(Job* job) override { storage_.DestructObject(job); }

    /// Only a running job queues others, so one thread alone can finish the step.
    void work()
    {
        std::unique_lock lock(mutex_);
        while (true) {
            changed_.wait(lock, [this] { return next_ < queue_.size() || running_ == 0; });
            if (next_ == queue_.size()) {
                changed_.notify_all();
                return;
            }
            Job* job = queue_[next_++];
            ++running_;
            lock.unlock();
            job->Execute();
            job->Release();
            lock.lock();
            --running_;
        }
    }

    std::function<void()> before_removals_;
    std::function<void()> before_casts_;
    JobFunction removals_;
    JobFunction announced_removals_ = [this] {
        before_removals_();
        removals_();
    };
    JPH::FixedSizeFreeList<Job> storage_;
    /// What waits for each of the two jobs that are left out.
    JobHandle tree_swap_;
    JobHandle integration_;
    JobFunction pass_tree_building_ = [this] { tree_swap_.RemoveDependency(); };
    JobFunction pass_tree_swap_ = [this] { integration_.RemoveDependency(); };
    WholeStep barrier_;
    creator::JobSystem* host_ = nullptr;
    unsigned threads_ = 1;
    std::atomic<bool> casts_bodies_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Job*> queue_;
    std::size_t next_ = 0;
    unsigned running_ = 0;
};

} // namespace creator::physics::jolt
