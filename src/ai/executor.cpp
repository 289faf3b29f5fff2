// The steps of a tick. What is seldom needed is in executor_slow_paths.cpp. executor_waypoints.cpp and
// executor_batches.cpp take these steps once for many agents.

#include "ai/executor.hpp"

#include "ai/member_ports.hpp"
#include "ai/tracer.hpp"

#include <creator/detail/prefetch.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <atomic>
#include <bit>
#include <cstring>
#include <utility>

namespace creator::ai {
namespace {

/// Records are fetched this many agents ahead, and what they point to half as many.
constexpr std::size_t prefetch_distance = 16;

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

Step Executor::follow(std::uint32_t node, Flow flow)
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
    const bool starts =
        word == 0 && definition().functions.start != nullptr && (entered.op == Op::Action || entered.op == Op::Control);
    if ((word & off_flag) != 0 || (starts && !call_hook(definition().functions.start, object))) {
        return entered.op == Op::Control || entered.op == Op::Guard ? Step(Step::Conclude, node, NodeStatus::Failure)
                                                                    : finish(node, NodeStatus::Failure);
    }
    return follow(node, entered.tick(object, *this));
}

/// The child that a node up to `Op::Relay` leads to.
inline std::uint32_t Executor::lead_on(std::uint32_t node)
{
    // A node that only leads on forgets that it was running, and learns it again from `hold`. So it has nothing to
    // do when it finishes, and `ProgramNode::next` can leave it out. A Reactive must remember whom to abort.
    if (words_[node] == 0 || nodes_[node].op == Op::Reactive) [[likely]] {
        return node + 1;
    }
    return program_->child(node, std::exchange(words_[node], 0) & place_mask);
}

/// Enters a node, and goes on down to one that does more than lead on.
std::uint32_t Executor::descend(std::uint32_t node)
{
    for (;; node = lead_on(node)) {
        if (tracer_ != nullptr) [[unlikely]] {
            trace_entry(node);
        }
        if (nodes_[node].op > Op::Relay || nodes_[node].has_preconditions) {
            return node;
        }
    }
}

Step Executor::enter(std::uint32_t node)
{
    node = descend(node);
    if (nodes_[node].has_preconditions) [[unlikely]] {
        if (const std::optional<Step> step = check_preconditions(node)) {
            return *step;
        }
        if (nodes_[node].op <= Op::Relay) {
            return {Step::Enter, lead_on(node)};
        }
    }
    return nodes_[node].scripted ? enter_script(node) : enter_native(node);
}

/// The leaf that entering a node leads to with nothing to do on the way, or `none`.
inline std::uint32_t Executor::leaf_ahead(std::uint32_t node) const
{
    static_assert(std::endian::native == std::endian::little);
    const unsigned length = nodes_[node].short_way;
    std::uint64_t words = 0;
    std::memcpy(&words, words_ + node, sizeof words);
    return length != 0 && words << (64 - (16 * length)) == 0 && tracer_ == nullptr ? node + length - 1 : none;
}

/// For a leaf that was reached by a short way.
inline Step Executor::follow_leaf(std::uint32_t leaf, Flow flow)
{
    // The fence keeps these apart as branches. The processor then guesses the result and runs ahead, where a select
    // would make it wait for the leaf and mispredict several later jumps.
    if (flow.code_ == code_of(NodeStatus::Success)) {
        std::atomic_signal_fence(std::memory_order_seq_cst);
        return nodes_[leaf].next[code_of(NodeStatus::Success)];
    }
    if (flow.code_ == code_of(NodeStatus::Failure)) [[likely]] {
        return nodes_[leaf].next[code_of(NodeStatus::Failure)];
    }
    return follow(leaf, flow);
}

inline ScriptRequest Executor::request_leaf(std::uint32_t leaf)
{
    current_ = leaf;
    took_short_way_ = true;
    return static_cast<std::uint32_t>(ScriptOperation::StartAndTick) | (nodes_[leaf].object << 8);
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
    if (words_[child.parent] != running_flag && end_cleanup(child.parent)) [[unlikely]] {
        return Step::Abort;
    }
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

[[gnu::always_inline]] inline void Executor::prefetch_agents()
{
    if (crowd().position + prefetch_distance < crowd().count) {
        arguments_.upcoming = crowd().ids[crowd().position + prefetch_distance];
        detail::prefetch(&store_[arguments_.upcoming], sizeof(Agent));
        const Agent& sooner = store_[crowd().ids[crowd().position + (prefetch_distance / 2)]];
        detail::prefetch(sooner.cells.words);
        detail::prefetch(sooner.state);
    }
}

inline Step Executor::next_agent()
{
    if (batch_.part_count != 0) [[unlikely]] {
        if (const std::optional<Step> step = go_on_with_batch()) {
            return *step;
        }
    }
    while (crowd().position < crowd().count) {
        prefetch_agents();
        const std::uint32_t id = crowd().ids[crowd().position];
        Agent& agent = store_[id];
        if (agent.flags == 0 && world().is_ticking(agent.component)) [[likely]] {
            if (agent.rest != 0 || find_rest(agent, id)) {
                return tick_resting_agents();
            }
            ++crowd().position;
            ++counters_.ticks;
            load_agent(agent, id, crowd().dt);
            return Step::Enter;
        }
        if (const std::optional<Step> step = agent.flags == Agent::Batched ? gather() : prepare_agent(id)) {
            return *step;
        }
    }
    return finish_groups();
}

Step Executor::perform(Step step)
{
    switch (step.code()) {
    case Step::Enter:
        return enter(step.node());
    case Step::Finish:
        return finish(step.node(), step.status());
    case Step::Conclude:
        return conclude(step);
    case Step::Hold:
        return hold(step.node());
    case Step::Report:
        return report(step);
    case Step::Tally:
        return tally(step);
    case Step::Leave:
        return leave(step);
    default:
        return go_on_aborting();
    }
}

/// Takes the steps that touch nothing but node words. True if they lead to a leaf or a guard that needs only a call.
bool Executor::advance_to_leaf(Step& step)
{
    for (;; step = perform(step)) {
        if (step.code() == Step::Enter) {
            step = {Step::Enter, descend(step.node())};
            const Op op = nodes_[step.node()].op;
            if (nodes_[step.node()].has_preconditions) {
                return false;
            }
            if (op != Op::Constant) {
                return op != Op::Control && (words_[step.node()] & off_flag) == 0;
            }
        } else if (step.code() > Step::Hold) {
            return false;
        }
    }
}

/// A node that has just thrown is switched off in the agent's own words alone.
void Executor::take_words(Agent& agent, const NodeWord* words) const
{
    NodeWord* own = agent.words();
    for (std::size_t node = 0, count = program_->nodes.size(); node < count; ++node) {
        own[node] = words[node] | (own[node] & off_flag);
    }
    agent.note_new_words();
}

ScriptRequest Executor::play(Step step)
{
    for (;;) {
        for (std::uint32_t leaf = 0; step.code() == Step::Enter && (leaf = leaf_ahead(step.node())) != none;) {
            if (nodes_[leaf].scripted) {
                return request_leaf(leaf);
            }
            step = follow_leaf(leaf, nodes_[leaf].tick(select(leaf), *this));
        }
        if (step.code() == Step::Conclude) {
            step = conclude(step);
        }
        if (step.code() == Step::Done || step.code() == Step::NextAgent) [[likely]] {
            if (step.code() == Step::Done) {
                agent().status = static_cast<std::uint8_t>(step.status());
            }
            if (tracer_ != nullptr) [[unlikely]] {
                end_trace(step);
            }
            step = next_agent();
        } else if (step.code() >= Step::Yield) {
            took_short_way_ = false;
            return step.code() == Step::Yield ? request_ : 0;
        } else if (step.code() != Step::Conclude && (step.code() != Step::Enter || leaf_ahead(step.node()) == none)) {
            step = perform(step);
        }
    }
}

ScriptRequest Executor::start()
{
    return play(Step::NextAgent);
}

ScriptRequest Executor::resume(std::uint32_t code, std::uint32_t child)
{
    if (took_short_way_) [[likely]] {
        const Step step = follow_leaf(current_, {code, child});
        const std::uint32_t leaf = step.code() == Step::Enter ? leaf_ahead(step.node()) : none;
        return leaf != none && nodes_[leaf].scripted ? request_leaf(leaf) : play(step);
    }
    const auto operation = static_cast<ScriptOperation>(request_ & 0xff);
    if (operation == ScriptOperation::Follow) {
        return play(go_on_after_scripts());
    }
    if (operation <= ScriptOperation::ChildReturned) {
        return play(follow(current_, {code, child}));
    }
    return play(operation == ScriptOperation::Abort ? Step::Abort : Step::NextAgent);
}

} // namespace creator::ai
