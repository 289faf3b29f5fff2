// The executor on known ground. It takes the steps between two leaves once, on a copy of the node words, and links
// their waypoints. An agent's own words stay as they were until it comes to a rest, or to an exit.

#include "ai/executor.hpp"

#include <creator/detail/prefetch.hpp>
#include <creator/world.hpp>

namespace creator::ai {
namespace {

/// Without tail calls, each leaf adds to the stack. So a tick returns to the executor once in this many nodes.
constexpr std::uint32_t nodes_between_returns = 64;
/// An agent whose tree has exits besides aborts may meet one in every tick, so it seldom looks for its rest.
constexpr std::uint32_t frames_between_searches = 16;
/// Records are fetched this many agents ahead, and what they point to half as many.
constexpr std::uint32_t resting_lead = 24;

} // namespace

/// For a node whose type has no `follow`, or needs more than that does.
const Waypoint* Executor::follow_any(const Waypoint* at, NodeContext& context)
{
    Executor& executor = of(context);
    void* object = at->object == 0 ? at->enter<true>(context) : at->enter<false>(context);
    const ProgramNode& node = at->program->nodes[at->node];
    const bool starts = node.op == Op::Action && at->status != static_cast<std::uint8_t>(NodeStatus::Running);
    const auto start = starts ? executor.definition().functions.start : nullptr;
    const bool is_ready = start == nullptr || executor.call_hook(start, object);
    return at->go_on(is_ready ? node.tick(object, context) : NodeStatus::Failure, context);
}

/// False if the executor must play the agent's next tick step by step.
bool Executor::find_rest(Agent& agent, std::uint32_t id)
{
    const Plan& plan = agent.plan();
    const bool is_seldom = plan.program->has_exits || store_.waypoints().is_full();
    if (plan.program->nodes.size() > Waypoints::most_nodes ||
        (is_seldom && (world().time().frame + id) % frames_between_searches != 0)) {
        return false;
    }
    const Waypoint* rest = store_.waypoints().find_rest(plan, agent.words(), agent.status);
    agent.rest = rest != nullptr ? store_.waypoints().number_of(*rest) : 0;
    return rest != nullptr;
}

/// Ticks the agents that come next, while each is at a rest and C++ leaves lead it to another.
Step Executor::tick_resting_agents()
{
    const Waypoint* const points = crowd().waypoints;
    Agent* const agents = crowd().records;
    const std::uint32_t* const ids = crowd().ids;
    const std::size_t count = crowd().count;
    dt_ = crowd().dt;
    std::size_t position = crowd().position;
    for (; position < count; ++position) {
        if (position + resting_lead < count) {
            detail::prefetch(agents + ids[position + resting_lead], sizeof(Agent));
            const Agent& sooner = agents[ids[position + (resting_lead / 2)]];
            detail::prefetch(sooner.cells.words);
            if (points[sooner.rest].object != 0) {
                detail::prefetch(sooner.state);
            }
        }
        Agent& agent = agents[ids[position]];
        if (agent.flags != 0 || agent.rest == 0 || !world().is_ticking(agent.component)) [[unlikely]] {
            if (agent.flags == Agent::Released) {
                continue;
            }
            break;
        }
        ++counters_.ticks;
        const Waypoint* rest = waypoint_ = points + agent.rest;
        program_ = rest->program;
        state_ = agent.state;
        Board::set_cells(board_, agent);
        const Waypoint* first = rest->after(NodeStatus::Success);
        const Waypoint* reached = first->follow(first, *this);
        if (reached == rest) [[likely]] {
            continue;
        }
        if (reached->kind != Waypoint::Rest) {
            crowd().position = static_cast<std::uint32_t>(position + 1);
            load_agent(agent, ids[position], dt_);
            return go_on_at(reached);
        }
        come_to_rest(agent, *reached);
    }
    crowd().position = static_cast<std::uint32_t>(position);
    return Step::NextAgent;
}

/// The tick of the loaded agent, which has no trace.
Step Executor::begin_tick()
{
    if (agent().rest == 0 && !find_rest(agent(), arguments_.instance)) {
        return Step::Enter;
    }
    waypoint_ = crowd().waypoints + agent().rest;
    return go_on_at(waypoint_->after(NodeStatus::Success));
}

/// Takes the loaded agent on from a waypoint that `waypoint_` has led to.
Step Executor::go_on_at(const Waypoint* reached)
{
    for (;;) {
        const auto result = static_cast<NodeStatus>(reached->status);
        switch (reached->kind) {
        case Waypoint::Rest:
            come_to_rest(agent(), *reached);
            return Step::NextAgent;
        case Waypoint::Script:
            arguments_.waypoint = reached;
            request_ = static_cast<std::uint32_t>(ScriptOperation::Follow);
            return Step::Yield;
        case Waypoint::Native:
            reached = (reached->follow != Waypoints::stop ? reached->follow : follow_any)(reached, *this);
            break;
        case Waypoint::Unknown:
            explore(*waypoint_, result);
            reached = waypoint_->after(result);
            break;
        case Waypoint::Exit:
            take_words(agent(), waypoint_->words);
            return waypoint_->kind == Waypoint::Rest ? Step::Enter : follow(waypoint_->node, result);
        }
    }
}

/// The script runtime may have gone on to later agents.
Step Executor::go_on_after_scripts()
{
    if (arguments_.waypoint == nullptr) {
        return Step::NextAgent;
    }
    load_agent(store_[arguments_.instance], arguments_.instance, arguments_.dt);
    waypoint_ = arguments_.passed;
    return go_on_at(arguments_.waypoint);
}

void Executor::come_to_rest(Agent& agent, const Waypoint& rest)
{
    agent.status = rest.status;
    // A node that throws takes the agent's rest away, since its words are then like no waypoint's.
    const bool is_known = agent.rest != 0;
    if (crowd().waypoints[agent.rest].words != rest.words) {
        take_words(agent, rest.words);
    }
    agent.rest = is_known ? store_.waypoints().number_of(rest) : 0;
}

void Executor::explore(const Waypoint& from, NodeStatus result)
{
    Waypoints& waypoints = store_.waypoints();
    words_ = waypoints.copy_words(from);
    Step step = from.kind == Waypoint::Rest ? Step::Enter : follow(from.node, result);
    const Waypoint* found = nullptr;
    if (advance_to_leaf(step)) {
        const bool returns = step.node() / nodes_between_returns != from.node / nodes_between_returns;
        found = waypoints.find(agent().plan(), words_, describe_leaf(step.node(), returns));
    } else if (step.code() == Step::Done) {
        found = waypoints.find_rest(agent().plan(), words_, static_cast<std::uint8_t>(step.status()));
    }
    waypoints.link(from, result, found);
    words_ = agent().words();
}

Waypoint Executor::describe_leaf(std::uint32_t leaf, bool returns) const
{
    const ProgramNode& node = nodes_[leaf];
    const NodeDefinition& type = program_->definition(leaf);
    const bool starts = words_[leaf] == 0;
    Waypoint point{.follow = Waypoints::stop,
                   .keys = node.keys,
                   .shared = node.shared,
                   .object = node.object,
                   .node = static_cast<std::uint16_t>(leaf),
                   .kind = node.scripted ? Waypoint::Script : Waypoint::Native,
                   .status = static_cast<std::uint8_t>(starts ? NodeStatus::Success : NodeStatus::Running)};
    if (node.scripted) {
        point.object = static_cast<std::uint32_t>(starts ? ScriptOperation::StartAndTick : ScriptOperation::Tick) |
                       (node.object << 8);
    } else if (!returns) {
        const bool is_plain = type.port_members.empty() && !(starts && type.functions.start != nullptr);
        point.follow = is_plain && type.functions.follow != nullptr ? type.functions.follow : follow_any;
    }
    return point;
}

} // namespace creator::ai
