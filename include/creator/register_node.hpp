#pragma once

// Tree nodes written in C++. A node is a plain struct, of which each agent gets a copy, or a function of
// `NodeContext&`, which all agents share. An empty struct costs an agent nothing.
//
//   action      NodeStatus tick(NodeContext&)
//   condition   bool check(NodeContext&)
//   guard       bool check(NodeContext&)
//   decorator   Flow tick(NodeContext&), and optionally Flow child_returned(NodeContext&, std::uint32_t, NodeStatus),
//   composite   without which the child's status is the node's
//
// All but conditions and guards may have `void on_start(NodeContext&)`, called before a tick that does not follow
// Running, and `void on_abort(NodeContext&)`, called when the node is cut off after Running.
// A snapshot holds a node's ports, and what its `void visit_state(StateVisitor&)` shows. Without that, it holds a
// trivially copyable node whole, if that is aligned to at most 4 bytes and so has no address in it. Any other node
// fails the snapshot once a member that is no port has changed.
// A node that throws is reported once, and fails from then on. A name that is taken throws std::invalid_argument.

#include <creator/detail/native_node.hpp>

#include <string>
#include <utility>

namespace creator {

/// Describes a node's ports. A port is a member of type bool, std::int32_t, float, std::string, Vec2, Vec3, Vec4 or
/// EntityRef, whose value in the prototype is its default.
template <class T>
class NodeBuilder {
public:
    NodeBuilder(World& world, std::string name, NodeKind kind, const detail::NodeFunctions& functions, T prototype)
        : prototype_(std::make_shared<T>(std::move(prototype))),
          type_(&detail::add_node_type(world, std::move(name), kind, functions, prototype_))
    {
    }

    /// Set from its literal or key before each call.
    template <class Member, class Owner>
    NodeBuilder& input(std::string name, Member Owner::* member)
    {
        return port<Member>(std::move(name), PortDirection::Input, member);
    }
    /// Written to its key after each call that changes it, or that finds the key missing.
    template <class Member, class Owner>
    NodeBuilder& output(std::string name, Member Owner::* member)
    {
        return port<Member>(std::move(name), PortDirection::Output, member);
    }
    template <class Member, class Owner>
    NodeBuilder& in_out(std::string name, Member Owner::* member)
    {
        return port<Member>(std::move(name), PortDirection::InOut, member);
    }
    /// One sentence for an editor's palette.
    NodeBuilder& summary(std::string text)
    {
        detail::set_node_summary(*type_, std::move(text));
        return *this;
    }

private:
    template <class Member>
    NodeBuilder& port(std::string name, PortDirection direction, Member T::* member)
    {
        static_assert(!std::invocable<T&, NodeContext&>, "a function has no ports: use a struct with tick or check");
        static_assert(!std::is_arithmetic_v<Member> || sizeof(Member) <= 4, "a port's number is an int or a float");
        const Member& value = (*prototype_).*member;
        detail::add_node_port(*type_, std::move(name), direction, &value, Value(std::in_place_type<Member>, value));
        return *this;
    }

    std::shared_ptr<T> prototype_;
    ai::NodeDefinition* type_;
};

namespace detail {

template <NodeKind kind, class T>
NodeBuilder<T> register_node(World& world, std::string name, T prototype)
{
    return {world, std::move(name), kind, node_functions<kind, T>(), std::move(prototype)};
}

} // namespace detail

template <class T>
NodeBuilder<T> register_action(World& world, std::string name, T prototype = {})
{
    return detail::register_node<NodeKind::Action>(world, std::move(name), std::move(prototype));
}

template <class T>
NodeBuilder<T> register_condition(World& world, std::string name, T prototype = {})
{
    return detail::register_node<NodeKind::Condition>(world, std::move(name), std::move(prototype));
}

/// What .bt files call a ConditionDecorator.
template <class T>
NodeBuilder<T> register_guard(World& world, std::string name, T prototype = {})
{
    return detail::register_node<NodeKind::Guard>(world, std::move(name), std::move(prototype));
}

template <class T>
NodeBuilder<T> register_decorator(World& world, std::string name, T prototype = {})
{
    return detail::register_node<NodeKind::Decorator>(world, std::move(name), std::move(prototype));
}

template <class T>
NodeBuilder<T> register_composite(World& world, std::string name, T prototype = {})
{
    return detail::register_node<NodeKind::Composite>(world, std::move(name), std::move(prototype));
}

} // namespace creator
