// The executor for batched agents. It takes a group's steps once, on a copy of the node words, and calls each leaf
// for all its agents in a row. So the processor never has to guess what a leaf will answer.

#include "ai/executor.hpp"

#include <creator/world.hpp>

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

namespace creator::ai {
namespace {

/// Sorts the agents with the least result before the others, without a branch. Gives that result and their number.
std::pair<NodeStatus, std::uint32_t> move_least_to_front(std::span<std::uint32_t> ids, std::span<NodeStatus> results)
{
    NodeStatus least = NodeStatus::Skipped;
    NodeStatus greatest = NodeStatus::Success;
    for (const NodeStatus result : results) {
        least = std::min(least, result);
        greatest = std::max(greatest, result);
    }
    if (least == std::min(greatest, NodeStatus::Skipped)) {
        return {least, ids.size()};
    }
    std::array<std::uint32_t, LockstepGroup::capacity> others;
    std::size_t other_count = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const std::uint32_t id = ids[i];
        ids[i - other_count] = others[other_count] = id;
        other_count += results[i] > least ? 1 : 0;
    }
    std::copy_n(others.begin(), other_count, ids.last(other_count).begin());
    if (greatest == NodeStatus::Failure) {
        std::ranges::fill(results, greatest);
    } else {
        std::ignore = std::remove(results.rbegin(), results.rend(), least);
    }
    return {least, ids.size() - other_count};
}

} // namespace

/// Puts the batched agents that come next into their groups, and ticks each group that gets full.
std::optional<Step> Executor::gather()
{
    // Agents that are all alike are copied in a tighter loop, whose end a mixed crowd would mispredict too often.
    constexpr std::uint32_t long_streak = 8;
    const Agent* agents = &store_[0];
    const std::span ids(crowd().ids, crowd().count);
    std::uint8_t number = 0;
    std::uint32_t streak = 0;
    for (std::size_t at = crowd().position; at < ids.size();) {
        const Agent& agent = agents[ids[at]];
        if (agent.flags == Agent::Released) {
            ++at;
            continue;
        }
        if (agent.flags != Agent::Batched || (agent.group == 0 && !store_.join_group(ids[at]))) {
            crowd().position = static_cast<std::uint32_t>(at);
            return agent.flags == 0 ? std::nullopt : prepare_agent(ids[at]);
        }
        streak = (streak + 1) * (std::exchange(number, agent.group) == agent.group ? 1 : 0);
        LockstepGroup& group = store_.groups()[number];
        std::size_t count = group.count;
        group.ids[count++] = ids[at++];
        if (streak >= long_streak) {
            const std::size_t limit = std::min(ids.size(), at + LockstepGroup::capacity - count);
            while (at < limit && agents[ids[at]].group == number && agents[ids[at]].flags == Agent::Batched) {
                group.ids[count++] = ids[at++];
            }
        }
        group.count = static_cast<std::uint32_t>(count);
        if (count == LockstepGroup::capacity) {
            crowd().position = static_cast<std::uint32_t>(at);
            return begin_batch(group);
        }
    }
    crowd().position = crowd().count;
    return std::nullopt;
}

Step Executor::finish_groups()
{
    while (!stopping_ && groups_done_ < store_.groups().size()) {
        if (const std::optional<Step> step = begin_batch(store_.groups()[++groups_done_])) {
            return *step;
        }
    }
    return Step::End;
}

std::optional<Step> Executor::begin_batch(LockstepGroup& group)
{
    const std::span ids(group.ids.data(), std::exchange(group.count, 0));
    const auto left_out = std::ranges::remove_if(ids, [this, agents = &store_[0], &world = world()](std::uint32_t id) {
        if (world.is_ticking(agents[id].component)) [[likely]] {
            return false;
        }
        count_if_skipped(agents[id]);
        return true;
    });
    const auto ticking = static_cast<std::uint32_t>(ids.size() - left_out.size());
    if (ticking == 0) {
        return std::nullopt;
    }
    counters_.ticks += ticking;
    batch_.group = &group;
    batch_.node_count = group.plan->program->nodes.size();
    push_part(0, ticking, group.words).step = Step::Enter;
    return go_on_with_batch();
}

Executor::Part& Executor::push_part(std::uint32_t begin, std::uint32_t end, const NodeWord* words)
{
    NodeWord* own = store_.groups().part_words(batch_.part_count, batch_.node_count);
    if (own != words) {
        std::copy_n(words, batch_.node_count, own);
    }
    return batch_.parts[batch_.part_count++] = {begin, end, own};
}

/// Gives a step when an agent goes on alone or a script is needed, and nothing once the group has ticked.
std::optional<Step> Executor::go_on_with_batch()
{
    while (batch_.part_count != 0) {
        Part& part = batch_.parts[batch_.part_count - 1];
        const std::span ids(batch_.group->ids.data() + part.begin, part.end - part.begin);
        program_ = &*batch_.group->plan->program;
        nodes_ = program_->nodes.data();
        words_ = part.words;
        if (part.stage == Part::Called) {
            split_part(ids);
        } else if (part.stage == Part::Alone) {
            return send_on_alone(part);
        } else if (advance_to_leaf(part.step)) {
            part.stage = Part::Called;
            if (call_part(part.step.node(), ids)) {
                return Step::Yield;
            }
        } else if (part.step.code() == Step::Done) {
            finish_part(part, ids);
        } else {
            part.stage = Part::Alone;
            batch_.abortion = abortion_;
        }
    }
    return std::nullopt;
}

/// Fills `Batch::results`. True if scripts must do that.
bool Executor::call_part(std::uint32_t node, std::span<const std::uint32_t> ids)
{
    const bool starts = words_[node] == 0;
    static_assert(sizeof(Agent) == detail::NodeBatch::record_size);
    arguments_.batch = {ids.data(), batch_.results.data(), static_cast<std::uint32_t>(ids.size()),
                        reinterpret_cast<const std::byte*>(&store_[0])};
    load_agent(store_[ids.front()], ids.front(), crowd().dt);
    const ProgramNode& called = nodes_[node];
    if (called.scripted) {
        const auto operation = starts ? ScriptOperation::StartAndTickBatch : ScriptOperation::TickBatch;
        request_ = static_cast<std::uint32_t>(operation) | (called.object << 8);
        return true;
    }
    select(node);
    const detail::NodeFunctions& functions = definition().functions;
    const auto start = starts && called.op == Op::Action ? functions.start : nullptr;
    if (functions.tick_batch != nullptr && start == nullptr) {
        functions.tick_batch(called.shared, *this, arguments_.batch);
        return false;
    }
    arguments_.batch.call_each(*this, [&] {
        void* object = called.object != 0 ? agent().state + called.object : called.shared;
        return start == nullptr || call_hook(start, object) ? called.tick(object, *this) : NodeStatus::Failure;
    });
    return false;
}

/// Replaces the last part by one for each result that its agents gave.
void Executor::split_part(std::span<std::uint32_t> ids)
{
    const Part whole = batch_.parts[--batch_.part_count];
    const std::uint32_t first_part = batch_.part_count;
    std::array<NodeStatus, same_status.size()> part_results{};
    const std::span results(batch_.results.data(), ids.size());
    for (std::uint32_t done = 0; done != ids.size();) {
        const auto [result, count] = move_least_to_front(ids.subspan(done), results.subspan(done));
        part_results[batch_.part_count - first_part] = result;
        push_part(whole.begin + done, whole.begin + done + count, whole.words);
        done += count;
    }
    for (std::uint32_t i = first_part; i < batch_.part_count; ++i) {
        words_ = batch_.parts[i].words;
        batch_.parts[i].step = follow(whole.step.node(), part_results[i - first_part]);
    }
}

void Executor::finish_part(const Part& part, std::span<const std::uint32_t> ids)
{
    const auto status = static_cast<std::uint8_t>(part.step.status());
    Agent* const agents = &store_[0];
    for (const std::uint32_t id : ids) {
        agents[id].status = status;
        agents[id].rest = 0;
    }
    if (!std::equal(part.words, part.words + batch_.node_count, batch_.group->words)) {
        for (const std::uint32_t id : ids) {
            take_words(agents[id], part.words);
        }
    }
    --batch_.part_count;
}

Step Executor::send_on_alone(Part& part)
{
    const std::uint32_t id = batch_.group->ids[part.begin++];
    take_words(store_[id], part.words);
    load_agent(store_[id], id, crowd().dt);
    abortion_ = batch_.abortion;
    if (part.begin == part.end) {
        --batch_.part_count;
    }
    return part.step;
}

} // namespace creator::ai
