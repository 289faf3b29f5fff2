#pragma once

#include <creator/script_bridge.hpp>

#include <memory>
#include <vector>

namespace creator::detail {

/// Lifecycle hooks in order. Each is made only if the component's state calls for it when its turn comes, which is
/// what makes any change legal inside any hook.
class HookQueue final : public CallQueue {
public:
    explicit HookQueue(WorldState& state) : state_(&state) {}

    void add(std::uint32_t component, Hook hook);
    /// Awake, OnAddedToScene and OnEnable.
    void add_opening(std::uint32_t component);
    /// Runs the hooks and hands the queue back to the lifecycle. Its caller must do nothing afterwards that
    /// depends on them: a script runtime may drain the queue once that caller has returned.
    void run();

    bool next(ScriptCall& call) override;

private:
    struct Item {
        ComponentRef component;
        Hook hook;
    };

    WorldState* state_;
    std::vector<Item> items_;
    std::size_t cursor_ = 0;
};

/// Decides which hooks components get, from waking to Start and on every change of activity.
class Lifecycle {
public:
    explicit Lifecycle(WorldState& state) : state_(&state) {}

    /// An empty queue, to fill and run.
    HookQueue& begin_hooks();
    /// How many hook queues are running inside one another.
    [[nodiscard]] std::size_t nesting() const { return queues_.size() - idle_.size(); }

    void queue_for_start_up(std::uint32_t component);
    void start_up();
    /// For a restore, which has dropped all that was queued.
    void forget_start_ups() { starting_.clear(); }
    /// Brings a subtree's activity in line with its flags and its parent's, and runs the hooks for that.
    void update_activity(std::uint32_t root);
    /// The same for one component.
    void update_component_activity(std::uint32_t component);
    /// The same, but the hooks wait in a queue.
    void add_activity_hooks(HookQueue& queue, std::uint32_t component);

private:
    friend class HookQueue;

    /// Records the hook as made, if it is due.
    bool advance(std::uint32_t component, Hook hook);

    WorldState* state_;
    std::vector<std::unique_ptr<HookQueue>> queues_;
    std::vector<HookQueue*> idle_;
    std::vector<ComponentRef> starting_;
};

} // namespace creator::detail
