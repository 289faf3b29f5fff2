// The path of a tick. What is seldom needed is in executor_chores.cpp.

#include "ai/executor.hpp"

#include "ai/member_ports.hpp"
#include "ai/tracer.hpp"

#include <creator/world.hpp>

#include <fmt/core.h>

#include <utility>

namespace creator::ai {
namespace {

/// Records are fetched this many agents ahead, and what they point to half as many.
constexpr std::size_t prefetch_distance = 12;

void prefetch_line([[maybe_unused]] const void* address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

constexpr std::uint32_t code_of(NodeStatus status)
{
    return static_cast<std::uint32_t>(status);
}

} // namespace

inline Step Executor::finish(std::uint32_t node, NodeStatus status)
{
    if (tracer_ != nullptr) [[unlikely]] {
        return finish_traced(node, status);
    }
    return nodes_[node].next[code_of(status)];
}

inline Step Executor::follow_condition(std::uint32_t node, Flow flow)
{
    return finish(node, flow.code_ == code_of(NodeStatus::Success) ? NodeStatus::Success : NodeStatus::Failure);
}

inline Step Executor::follow_action(std::uint32_t node, Flow flow)
{
    const auto status =
        flow.code_ <= code_of(NodeStatus::Running) ? static_cast<NodeStatus>(flow.code_) : NodeStatus::Failure;
    words_[node] = (words_[node] & off_flag) | (status == NodeStatus::Running ? running_flag : 0);
    return finish(node, status);
}

Step Executor::follow_parent(std::uint32_t node, Flow flow)
{
    if (nodes_[node].op == Op::Guard) {
        if (flow.code_ != code_of(NodeStatus::Success)) {
            return {Step::Conclude, node, NodeStatus::Failure};
        }
        words_[node] = 0;
        return {Step::Enter, node + 1};
    }
    if (flow.code_ == code_of(NodeStatus::Running)) {
        return finish(node, NodeStatus::Running);
    }
    if (flow.code_ <= code_of(NodeStatus::Skipped)) {
        return {Step::Conclude, node, static_cast<NodeStatus>(flow.code_)};
    }
    if (flow.child_ >= nodes_[node].child_count) {
        warn(fmt::format("asked for child {}, but has only {}", flow.child_, nodes_[node].child_count),
             "it fails instead; children count from 0");
        return {Step::Conclude, node, NodeStatus::Failure};
    }
    const Step entry(Step::Enter, program_->child(node, flow.child_));
    return flow.code_ == Flow::switch_code ? abort_below(node, entry.node(), entry) : entry;
}

inline Step Executor::follow(std::uint32_t node, Flow flow)
{
    const Op op = nodes_[node].op;
    return op == Op::Condition ? follow_condition(node, flow)
           : op == Op::Action  ? follow_action(node, flow)
                               : follow_parent(node, flow);
}

inline Step Executor::enter_script(std::uint32_t node)
{
    const bool starts = words_[node] == 0;
    if (nodes_[node].op == Op::Control) {
        words_[node] = running_flag;
    }
    current_ = node;
    request_ = static_cast<std::uint32_t>(starts ? ScriptOperation::StartAndTick : ScriptOperation::Tick) |
               (nodes_[node].object << 8);
    return Step::Yield;
}

/// The general form, of which `enter` has the two common cases in line.
Step Executor::enter_native(std::uint32_t node)
{
    const ProgramNode& entered = nodes_[node];
    if (entered.op == Op::Constant) {
        return finish(node, *program_->definition(node).childless);
    }
    const NodeWord word = words_[node];
    void* object = select(node);
    if (entered.op == Op::Control) {
        words_[node] |= running_flag;
    }
    const bool starts = word == 0 && entered.has_start && (entered.op == Op::Action || entered.op == Op::Control);
    if ((word & off_flag) != 0 || (starts && !call_hook(definition().functions.start, object))) {
        return entered.op == Op::Control || entered.op == Op::Guard ? Step(Step::Conclude, node, NodeStatus::Failure)
                                                                    : finish(node, NodeStatus::Failure);
    }
    return follow(node, entered.tick(object, *this));
}

inline Step Executor::enter(std::uint32_t node)
{
    // A node that only leads on forgets that it was running, and learns it again from `hold`. So it has nothing to
    // do when it finishes, and `ProgramNode::next` can leave it out. A Reactive must remember whom to abort.
    for (;;) {
        if (tracer_ != nullptr) [[unlikely]] {
            trace_entry(node);
        }
        if (nodes_[node].op > Op::Relay) {
            break;
        }
        if (words_[node] == 0 || nodes_[node].op == Op::Reactive) [[likely]] {
            ++node;
        } else {
            node = program_->child(node, std::exchange(words_[node], 0) & place_mask);
        }
    }
    const ProgramNode& entered = nodes_[node];
    if (entered.scripted && entered.op != Op::Constant) {
        return enter_script(node);
    }
    if (entered.op == Op::Condition && words_[node] == 0) {
        return follow_condition(node, entered.tick(select(node), *this));
    }
    if (entered.op == Op::Action && !entered.has_start && (words_[node] & off_flag) == 0) {
        return follow_action(node, entered.tick(select(node), *this));
    }
    return enter_native(node);
}

inline Step Executor::conclude(Step step)
{
    NodeWord& word = words_[step.node()];
    if ((word & running_flag) == 0) {
        return finish(step.node(), step.status());
    }
    word = (word & off_flag) != 0 ? word & ~running_flag : 0;
    return abort_below(step.node(), none, {Step::Finish, step.node(), step.status()});
}

inline Step Executor::hold(std::uint32_t child)
{
    const std::uint32_t parent = nodes_[child].parent;
    const NodeWord word = running_flag | nodes_[child].ordinal;
    const NodeWord before = std::exchange(words_[parent], word);
    if (before != 0 && before != word) {
        return abort_below(parent, child, {Step::Finish, parent, NodeStatus::Running});
    }
    return finish(parent, NodeStatus::Running);
}

Step Executor::report(Step step)
{
    const ProgramNode& child = nodes_[step.node()];
    if (tracer_ != nullptr) {
        tracer_->set_current(child.parent);
    }
    if (nodes_[child.parent].scripted) {
        arguments_.child = child.ordinal;
        arguments_.status = code_of(step.status());
        return request(ScriptOperation::ChildReturned, child.parent);
    }
    void* object = select(child.parent);
    Flow flow = step.status();
    if (const auto child_returned = definition().functions.child_returned) {
        const MemberPorts ports(*this, object);
        flow = child_returned(object, *this, child.ordinal, step.status());
    }
    return follow_parent(child.parent, flow);
}

inline void Executor::prefetch_agents() const
{
    if (position_ + prefetch_distance < count_) {
        const Agent* later = &store_[ids_[position_ + prefetch_distance]];
        prefetch_line(later);
        prefetch_line(&later->flags);
        const Agent& sooner = store_[ids_[position_ + (prefetch_distance / 2)]];
        prefetch_line(sooner.cells.words);
        prefetch_line(sooner.state);
    }
}

inline Step Executor::next_agent()
{
    while (position_ < count_) {
        prefetch_agents();
        const std::uint32_t id = ids_[position_];
        Agent& agent = store_[id];
        if (agent.flags == 0 && world().is_ticking(agent.component)) [[likely]] {
            ++position_;
            ++counters_.ticks;
            load_agent(agent, id, frame_dt_);
            return Step::Enter;
        }
        if (const std::optional<Step> step = prepare_agent(id)) {
            return *step;
        }
    }
    return Step::End;
}

ScriptRequest Executor::play(Step step)
{
    for (;;) {
        while (step.code() == Step::Enter) {
            step = enter(step.node());
        }
        switch (step.code()) {
        case Step::Yield:
            return request_;
        case Step::Finish:
            step = finish(step.node(), step.status());
            break;
        case Step::Conclude:
            step = conclude(step);
            break;
        case Step::Hold:
            step = hold(step.node());
            break;
        case Step::Report:
            step = report(step);
            break;
        case Step::Tally:
            step = tally(step);
            break;
        case Step::Abort:
            step = go_on_aborting();
            break;
        case Step::Done:
            arguments_.agent->status = static_cast<std::uint8_t>(step.status());
            [[fallthrough]];
        case Step::NextAgent:
            if (tracer_ != nullptr) [[unlikely]] {
                end_trace(step);
            }
            step = next_agent();
            break;
        default:
            return 0;
        }
    }
}

ScriptRequest Executor::start()
{
    return play(Step::NextAgent);
}

ScriptRequest Executor::resume(std::uint32_t code, std::uint32_t child)
{
    const auto operation = static_cast<ScriptOperation>(request_ & 0xff);
    if (operation <= ScriptOperation::ChildReturned) [[likely]] {
        return play(follow(current_, {code, child}));
    }
    return play(operation == ScriptOperation::Abort ? Step::Abort : Step::NextAgent);
}

} // namespace creator::ai
