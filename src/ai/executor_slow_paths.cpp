// The executor off its usual path: aborts, agents that need more than a tick, faults and traces.

#include "ai/executor.hpp"
#include "ai/member_ports.hpp"
#include "ai/played_trees.hpp"
#include "ai/problems.hpp"
#include "ai/tracer.hpp"

#include <creator/script_bridge.hpp>

#include <fmt/format.h>

#include <utility>

namespace creator {
namespace ai {

Executor::Executor(AgentStore& store, PlayedTrees& played_trees, TreeCounters& counters, float dt)
    : NodeContext(store.world()), store_(store), played_trees_(played_trees), counters_(counters)
{
    const std::span<const std::uint32_t> ids = store.order();
    crowd() = {
        &store[0], store.waypoints().data(), &counters.ticks, ids.data(), static_cast<std::uint32_t>(ids.size()), 0,
        dt};
}

Executor::Executor(AgentStore& store, PlayedTrees& played_trees, TreeCounters& counters,
                   std::span<const std::uint32_t> stopping)
    : Executor(store, played_trees, counters, 0.0F)
{
    stopping_ = true;
    crowd().ids = stopping.data();
    crowd().count = static_cast<std::uint32_t>(stopping.size());
    for (const std::uint32_t id : stopping) {
        store[id].set(Agent::Idle, true);
    }
}

/// Gives a step that must come first, after which the agent is looked at again, or else its tick, or nothing.
std::optional<Step> Executor::prepare_agent(std::uint32_t id)
{
    Agent& agent = store_[id];
    agent.group = 0;
    if (stopping_ || agent.has(Agent::Renew)) {
        if (const std::optional<Step> step = wind_down(agent, id)) {
            return step;
        }
        if (!stopping_) {
            played_trees_.renew(agent);
        }
    }
    if (stopping_ || agent.has(Agent::Released)) {
        ++crowd().position;
        return std::nullopt;
    }
    if (!world().is_ticking(agent.component) || agent.has(Agent::Idle)) {
        count_if_skipped(agent);
        ++crowd().position;
        return std::nullopt;
    }
    const bool is_fresh = agent.has(Agent::Fresh);
    agent.set(Agent::Fresh, false);
    if (is_fresh && !agent.plan().program->script_nodes.empty()) {
        agent.has_scripts = true;
        load_agent(agent, id, 0);
        return request(ScriptOperation::Create, 0);
    }
    ++crowd().position;
    float dt = crowd().dt;
    if (agent.has(Agent::Paced) && !is_due(agent, dt)) {
        return std::nullopt;
    }
    ++counters_.ticks;
    load_agent(agent, id, dt);
    if (!agent.has(Agent::Traced) && !agent.has(Agent::Batched)) {
        return begin_tick();
    }
    agent.note_new_words();
    begin_trace(agent);
    return Step::Enter;
}

/// For an agent that gets no tick. One that is merely disabled does not count.
void Executor::count_if_skipped(const Agent& agent)
{
    counters_.skipped += world().is_ticking(agent.component) || detail::is_marked(world(), agent.component) ? 1 : 0;
}

std::optional<Step> Executor::wind_down(Agent& agent, std::uint32_t id)
{
    if (agent.is_running()) {
        agent.note_new_words();
        load_agent(agent, id, 0);
        begin_trace(agent);
        return abort_below(none, none, Step::NextAgent);
    }
    if (std::exchange(agent.has_scripts, false)) {
        load_agent(agent, id, 0);
        return request(ScriptOperation::Release, 0);
    }
    return std::nullopt;
}

bool Executor::is_due(Agent& agent, float& dt)
{
    Pacing& pacing = store_.pacing(agent);
    pacing.waited += dt;
    if (pacing.countdown != 0) {
        --pacing.countdown;
        return false;
    }
    pacing.countdown = pacing.interval - 1;
    agent.set(Agent::Paced, pacing.interval > 1);
    dt = std::exchange(pacing.waited, 0.0F);
    return true;
}

Step Executor::request(ScriptOperation operation, std::uint32_t node)
{
    current_ = node;
    request_ =
        static_cast<std::uint32_t>(operation) | (operation < ScriptOperation::Create ? nodes_[node].object << 8 : 0);
    return Step::Yield;
}

Step Executor::tally(Step step)
{
    const ProgramNode& child = nodes_[step.node()];
    const ProgramNode& parent = nodes_[child.parent];
    std::byte& took_part = agent().state[parent.object];
    const bool skipped = step.status() == NodeStatus::Skipped;
    // A running child may yet be skipped by its `_while`.
    took_part = !skipped && step.status() != NodeStatus::Running ? std::byte{1}
                : child.ordinal == 0                             ? std::byte{0}
                                                                 : took_part;
    if (skipped && child.end == parent.end && took_part == std::byte{0}) {
        return {Step::Conclude, child.parent, NodeStatus::Skipped};
    }
    return program_->route_in_parent(step.node(), step.status());
}

Step Executor::abort_below(std::uint32_t top, std::uint32_t spared, Step then)
{
    abortion_ = {top, spared, top, top == none ? 0 : top + 1, nodes_[top == none ? 0 : top].end, top, none, then};
    return Step::Abort;
}

Step Executor::go_on_aborting()
{
    Abortion& walk = abortion_;
    for (;;) {
        if (walk.halted != none) {
            run_postcondition(std::exchange(walk.halted, none), NodeDetails::OnHalted);
        }
        if (walk.next < (walk.owner == walk.top ? walk.end : nodes_[walk.owner].end)) {
            if (walk.next != walk.spared && (words_[walk.next] & running_flag) != 0) {
                walk.owner = walk.next++;
            } else {
                walk.next = nodes_[walk.next].end;
            }
        } else if (walk.owner == walk.top) {
            return walk.then;
        } else if (begin_cleanup(walk.owner)) {
            return {Step::Enter, program_->child(walk.owner, nodes_[walk.owner].child_count - 1U)};
        } else if (walk.halted = std::exchange(walk.owner, nodes_[walk.owner].parent); abort_node(walk.halted)) {
            return request(ScriptOperation::Abort, walk.halted);
        }
    }
}

/// True if a script must be told.
bool Executor::abort_node(std::uint32_t node)
{
    const ProgramNode& aborted = nodes_[node];
    const NodeDefinition& type = program_->definition(node);
    const bool is_off = (words_[node] & off_flag) != 0;
    words_[node] = is_off || type.creator_engine_rules ? words_[node] & ~running_flag : 0;
    if (tracer_ != nullptr) {
        tracer_->aborted(*program_, node, abortion_.by);
        tracer_->set_current(node);
    }
    if (is_off || (aborted.op != Op::Action && aborted.op != Op::Control)) {
        return false;
    }
    if (type.functions.abort != nullptr) {
        call_hook(type.functions.abort, select(node));
    }
    return aborted.scripted;
}

bool Executor::call_hook(bool (*hook)(void*, NodeContext&), void* object)
{
    const MemberPorts ports(*this, object);
    return hook(object, *this);
}

void Executor::switch_off()
{
    agent().words()[current_] |= off_flag;
    agent().note_new_words();
    report_node_fault(agent(), current_, std::current_exception());
}

void Executor::warn(std::string_view cause, std::string_view remedy, const SourceLocation& where) const
{
    if (agent().plan().warned.insert(current_).second) {
        world().report({Severity::Warning, where,
                        fmt::format("{} on '{}' {}", describe(node()), world().name(entity()), cause),
                        std::string(remedy)});
    }
}

void Executor::begin_trace(const Agent& agent)
{
    if (agent.has(Agent::Traced)) {
        tracer_ = store_.tracer(agent);
    }
}

void Executor::end_trace(Step step)
{
    if (step.code() == Step::Done) {
        tracer_->ticked(step.status());
    }
    tracer_->set_current(none);
    tracer_.reset();
}

void Executor::trace_entry(std::uint32_t node)
{
    if ((words_[node] & running_flag) == 0) {
        tracer_->started(node);
    }
    tracer_->set_current(node);
}

Step Executor::finish_traced(std::uint32_t node, NodeStatus status)
{
    tracer_->returned(node, status);
    return program_->route(node, status);
}

} // namespace ai

EntityRef NodeContext::entity() const
{
    return world_->owner(static_cast<const ai::Executor*>(this)->agent().component);
}

const TreeNode& NodeContext::node() const
{
    const auto& executor = static_cast<const ai::Executor&>(*this);
    return *executor.program_->placed[current_].node;
}

std::uint32_t NodeContext::child_count() const
{
    const auto& executor = static_cast<const ai::Executor&>(*this);
    return executor.program_->nodes[current_].child_count;
}

bool NodeContext::is_child_running(std::uint32_t child) const
{
    const auto& executor = static_cast<const ai::Executor&>(*this);
    return child < child_count() &&
           (executor.agent().words()[executor.program_->child(current_, child)] & ai::running_flag) != 0;
}

void detail::node_threw(NodeContext& context) noexcept
{
    ai::Executor::of(context).switch_off();
}

} // namespace creator
