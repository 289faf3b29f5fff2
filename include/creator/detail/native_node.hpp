#pragma once

// Not part of the API: how register_node turns a C++ type into plain functions.

#include <creator/detail/waypoint.hpp>
#include <creator/state.hpp>
#include <creator/tree_node.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace creator::ai {
struct NodeDefinition;
}

namespace creator::detail {

/// Agents for which one node is called in a row.
struct NodeBatch {
    /// An agent's record starts with its cells.
    static constexpr std::size_t record_size = 48;

    const std::uint32_t* instances = nullptr;
    /// Takes the status of each.
    NodeStatus* results = nullptr;
    std::uint32_t count = 0;
    const std::byte* records = nullptr;

    template <class Call>
    void call_each(NodeContext& context, Call call) const
    {
        const NodeBatch batch = *this;
        for (std::size_t i = 0; i < batch.count; ++i) {
            context.board_.cells_ =
                reinterpret_cast<const BoardCells*>(batch.records + (batch.instances[i] * record_size));
            batch.results[i] = static_cast<NodeStatus>(call().code_);
        }
    }
};

/// `object` is the agent's own object or, if `size` is 0, the prototype. None of the calls throws.
struct NodeFunctions {
    Flow (*tick)(void* object, NodeContext& context) = nullptr;
    /// For a leaf or a guard that agents share: `tick`, inlined in a loop.
    void (*tick_batch)(void* object, NodeContext& context, const NodeBatch& batch) = nullptr;
    /// For any leaf or guard: `tick`, and then on to the next waypoint.
    Waypoint::Follow follow = nullptr;
    Flow (*child_returned)(void* object, NodeContext& context, std::uint32_t child, NodeStatus status) = nullptr;
    /// Null where the type lacks the hook. False after a fault.
    bool (*start)(void* object, NodeContext& context) = nullptr;
    bool (*abort)(void* object, NodeContext& context) = nullptr;
    /// Both null if copying `size` bytes will do. `construct` may throw.
    void (*construct)(void* object, const void* prototype) = nullptr;
    void (*destruct)(void* object) = nullptr;
    /// Null unless the type `VisitsState`.
    void (*visit_state)(void* object, StateVisitor& visitor) = nullptr;
    std::uint32_t size = 0;
    std::uint32_t alignment = 1;
};

/// Reports the exception being handled, and switches the node off.
void node_threw(NodeContext& context) noexcept;

template <class Call>
Flow guarded_flow(NodeContext& context, Call call) noexcept
{
    try {
        if constexpr (std::same_as<decltype(call()), bool>) {
            return call() ? NodeStatus::Success : NodeStatus::Failure;
        } else {
            return call();
        }
    } catch (...) {
        node_threw(context);
        return NodeStatus::Failure;
    }
}

template <class Call>
bool guarded_hook(NodeContext& context, Call call) noexcept
{
    try {
        call();
        return true;
    } catch (...) {
        node_threw(context);
        return false;
    }
}

template <NodeKind kind, class T>
auto call_node(T& node, NodeContext& context)
{
    constexpr bool checks = kind == NodeKind::Condition || kind == NodeKind::Guard;
    using Result = std::conditional_t<checks, bool, std::conditional_t<kind == NodeKind::Action, NodeStatus, Flow>>;
    if constexpr (std::invocable<T&, NodeContext&>) {
        return Result{node(context)};
    } else if constexpr (checks) {
        return Result{node.check(context)};
    } else {
        return Result{node.tick(context)};
    }
}

template <class T>
void add_node_hooks(NodeFunctions& functions)
{
    if constexpr (requires(T& node, NodeContext& context) { node.on_start(context); }) {
        functions.start = [](void* object, NodeContext& context) {
            return guarded_hook(context, [&] { static_cast<T*>(object)->on_start(context); });
        };
    }
    if constexpr (requires(T& node, NodeContext& context) { node.on_abort(context); }) {
        functions.abort = [](void* object, NodeContext& context) {
            return guarded_hook(context, [&] { static_cast<T*>(object)->on_abort(context); });
        };
    }
    if constexpr (requires { &T::child_returned; }) {
        functions.child_returned = [](void* object, NodeContext& context, std::uint32_t child, NodeStatus status) {
            return guarded_flow(context,
                                [&] { return Flow{static_cast<T*>(object)->child_returned(context, child, status)}; });
        };
    }
}

template <NodeKind kind, class T>
NodeFunctions node_functions()
{
    static_assert(alignof(T) <= 16, "a node's type cannot be aligned to more than 16 bytes");
    NodeFunctions functions;
    functions.tick = [](void* object, NodeContext& context) {
        return guarded_flow(context, [&] { return call_node<kind>(*static_cast<T*>(object), context); });
    };
    add_node_hooks<T>(functions);
    constexpr bool is_shared = std::is_empty_v<T> || std::invocable<T&, NodeContext&>;
    constexpr bool is_leaf = kind != NodeKind::Decorator && kind != NodeKind::Composite;
    if constexpr (is_leaf) {
        functions.follow = [](const Waypoint* at, NodeContext& context) {
            T& node = *static_cast<T*>(at->enter<is_shared>(context));
            return at->go_on(guarded_flow(context, [&] { return call_node<kind>(node, context); }), context);
        };
    }
    if constexpr (!is_shared) {
        functions.size = sizeof(T);
        functions.alignment = alignof(T);
        if constexpr (VisitsState<T>) {
            functions.visit_state = [](void* object, StateVisitor& visitor) {
                static_cast<T*>(object)->visit_state(visitor);
            };
        }
        if constexpr (!std::is_trivially_copyable_v<T>) {
            functions.construct = [](void* object, const void* prototype) {
                std::construct_at(static_cast<T*>(object), *static_cast<const T*>(prototype));
            };
            functions.destruct = [](void* object) { std::destroy_at(static_cast<T*>(object)); };
        }
    } else if constexpr (is_leaf) {
        functions.tick_batch = [](void* object, NodeContext& context, const NodeBatch& batch) {
            batch.call_each(context, [&] {
                return guarded_flow(context, [&] { return call_node<kind>(*static_cast<T*>(object), context); });
            });
        };
    }
    return functions;
}

ai::NodeDefinition& add_node_type(World& world, std::string name, NodeKind kind, const NodeFunctions& functions,
                                  std::shared_ptr<void> prototype);
/// `member` lies in the prototype, and `value` is its value there.
void add_node_port(ai::NodeDefinition& type, std::string name, PortDirection direction, const void* member,
                   const Value& value);
void set_node_summary(ai::NodeDefinition& type, std::string summary);

} // namespace creator::detail
