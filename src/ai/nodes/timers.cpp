#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <limits>

namespace creator::ai {
namespace {

/// A moment in game time.
struct Deadline {
    /// Steps are sums of rounded numbers: without slack, 60 steps of 1/60 might fall short of a second.
    static constexpr double absolute_slack = 1e-6;
    static constexpr double relative_slack = 1e-7;

    double seconds = 0;

    void set(const NodeContext& context, double milliseconds)
    {
        seconds = context.world().time().elapsed + (milliseconds / 1000 * (1 - relative_slack)) - absolute_slack;
    }
    [[nodiscard]] bool has_passed(const NodeContext& context) const
    {
        return context.world().time().elapsed >= seconds;
    }
};

struct SleepNode : Deadline {
    void on_start(NodeContext& context) { set(context, port_value<float>(context, 0)); }
    [[nodiscard]] NodeStatus tick(NodeContext& context) const
    {
        return has_passed(context) ? NodeStatus::Success : NodeStatus::Running;
    }
};

struct RandomWaitNode : SleepNode {
    void on_start(NodeContext& context)
    {
        set(context, context.world().random().range(port_value<float>(context, 0), port_value<float>(context, 1)));
    }
};

struct DelayNode : Deadline {
    void on_start(NodeContext& context) { set(context, port_value<float>(context, 0)); }
    [[nodiscard]] Flow tick(NodeContext& context) const
    {
        return has_passed(context) ? Flow::tick_child() : NodeStatus::Running;
    }
};

struct TimeoutNode : Deadline {
    void on_start(NodeContext& context)
    {
        const auto milliseconds = port_value<float>(context, 0);
        set(context, milliseconds > 0 ? milliseconds : std::numeric_limits<double>::infinity());
    }
    [[nodiscard]] Flow tick(NodeContext& context) const
    {
        return context.is_child_running(0) && has_passed(context) ? NodeStatus::Failure : Flow::tick_child();
    }
};

struct CooldownNode : Deadline {
    [[nodiscard]] Flow tick(NodeContext& context) const
    {
        return has_passed(context) ? Flow::tick_child() : NodeStatus::Failure;
    }

    Flow child_returned(NodeContext& context, std::uint32_t /*child*/, NodeStatus status)
    {
        if (status == NodeStatus::Success ||
            (status == NodeStatus::Failure && port_value<std::uint32_t>(context, 1) != 0)) {
            set(context, port_value<float>(context, 0));
        }
        return status;
    }
};

std::optional<LiteralMistake> refuse_empty_range(const NodeLiterals& literals)
{
    const Cell& least = literals.ports[0];
    const Cell& most = literals.ports[1];
    if (least.tag != 0 && most.tag != 0 && least.number() > most.number()) {
        return LiteralMistake{
            fmt::format("has a min_msec of {}, above its max_msec of {}", least.as<float>(), most.as<float>()),
            "swap them"};
    }
    return refuse_negative(literals);
}

} // namespace

void add_timers(NodeList& nodes)
{
    constexpr NodeKind decorator = NodeKind::Decorator;
    const PortInfo msec = required_port("msec", FieldType::Float);
    add_built_in<NodeKind::Action, SleepNode>(nodes, "Sleep", "Succeeds after a time.", {msec}).validate =
        refuse_negative;
    add_built_in<NodeKind::Action, RandomWaitNode>(
        nodes, "RandomWait", "Succeeds after a random time.",
        {required_port("min_msec", FieldType::Float), required_port("max_msec", FieldType::Float)})
        .validate = refuse_empty_range;
    add_built_in<decorator, DelayNode>(nodes, "Delay", "Waits, and then plays its child.",
                                       {required_port("delay_msec", FieldType::Float)})
        .validate = refuse_negative;
    add_built_in<decorator, TimeoutNode>(nodes, "Timeout", "Aborts its child and fails after a time; 0 is never.",
                                         {msec})
        .validate = refuse_negative;
    add_built_in<decorator, CooldownNode>(nodes, "Cooldown", "Fails for a time after its child has succeeded.",
                                          {msec, optional_port("after_failure", FieldType::Bool, "false")})
        .validate = refuse_negative;
}

} // namespace creator::ai
