#include "editing/ai/tree_history.hpp"

#include "editing/ai/tree_shape.hpp"

#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::studio::graphs {
namespace {

using EventKind = TraceEvent::Kind;

const char* past_tense(NodeStatus status)
{
    switch (status) {
    case NodeStatus::Success:
        return "succeeded";
    case NodeStatus::Failure:
        return "failed";
    case NodeStatus::Running:
        return "started running";
    case NodeStatus::Skipped:
        return "was skipped";
    case NodeStatus::Aborted:
        break;
    }
    return "gave up";
}

/// The last event of a kind about a node, among the first `count`.
const TraceEvent* last_event(const TraceFrame& frame, std::size_t count, EventKind kind, std::uint32_t node)
{
    while (count-- > 0) {
        if (frame.events[count].kind == kind && frame.events[count].node == node) {
            return &frame.events[count];
        }
    }
    return nullptr;
}

/// The decision of a pre-condition about a node, if that was the last thing to stand for its tick.
const TraceEvent* last_decision(const TraceFrame& frame, std::size_t count, std::uint32_t node)
{
    const TraceEvent* decision = last_event(frame, count, EventKind::Condition, node);
    const TraceEvent* start = last_event(frame, count, EventKind::Start, node);
    return decision != nullptr && (start == nullptr || start < decision) ? decision : nullptr;
}

const char* condition_of(const TraceEvent& decision)
{
    return std::ranges::find(node_conditions, decision.key)->data();
}

bool is_change(const TraceEvent& event)
{
    return event.kind == EventKind::Write && event.value != event.previous;
}

} // namespace

std::string show_value(const World& world, const Value& value)
{
    if (const auto* entity = std::get_if<EntityRef>(&value)) {
        return world.is_alive(*entity) ? std::string(world.name(*entity)) : "no entity";
    }
    if (const auto* text = std::get_if<std::string>(&value)) {
        return '"' + *text + '"';
    }
    if (const auto* number = std::get_if<float>(&value)) {
        return fmt::format("{:.6g}", *number);
    }
    return std::holds_alternative<std::monostate>(value) ? "unset" : to_literal(value);
}

TreeHistory::TreeHistory(const World& world, TreeAgent agent)
    : world_(&world), agent_(agent), trace_(agent ? agent.trace() : nullptr)
{
    if (agent) {
        nodes_ = agent.nodes();
    }
}

std::size_t TreeHistory::tick_at(std::uint64_t frame) const
{
    if (size() == 0) {
        return 0;
    }
    const auto after = std::ranges::upper_bound(*trace_, frame, {}, &TraceFrame::frame);
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(after - trace_->begin() - 1, 0));
}

std::vector<NodeActivity> TreeHistory::activity(std::size_t tick) const
{
    std::vector<NodeActivity> activity(nodes_.size());
    std::size_t age = 0;
    for (std::size_t at = std::min(tick + 1, size()); at-- > 0 && age < memory;) {
        const TraceFrame& frame = (*trace_)[at];
        for (auto event = frame.events.rbegin(); event != frame.events.rend(); ++event) {
            const bool is_outcome = event->kind == EventKind::Result || event->kind == EventKind::Abort;
            if (is_outcome && event->node < activity.size() && !activity[event->node].status) {
                const NodeStatus status = event->kind == EventKind::Abort ? NodeStatus::Aborted : event->status;
                activity[event->node] = {status, status == NodeStatus::Running ? 0 : age};
            }
        }
        age += frame.status ? 1 : 0;
    }
    return activity;
}

std::vector<TickNote> TreeHistory::notes(std::size_t tick) const
{
    std::vector<TickNote> notes;
    const TraceFrame& frame = (*trace_)[tick];
    for (std::size_t index = 0; index < frame.events.size(); ++index) {
        const TraceEvent& event = frame.events[index];
        if (event.kind == EventKind::Abort) {
            // A branch is aborted from its leaves up, all for one reason.
            const bool told = std::ranges::any_of(notes, [&](const TickNote& note) {
                return note.kind == TickNote::Kind::Abort && note.cause == event.cause;
            });
            if (is_leaf(event.node) || !told) {
                notes.push_back(explain_abort(tick, index));
            }
        } else if (event.kind == EventKind::Condition) {
            notes.push_back(explain_condition(frame, index));
        } else if (is_change(event)) {
            notes.push_back(
                {.kind = TickNote::Kind::Write, .text = describe_write(event), .node = event.node, .key = event.key});
        } else if (event.kind == EventKind::Result && is_leaf(event.node) &&
                   nodes_[event.node].kind == NodeKind::Action && last_decision(frame, index, event.node) == nullptr) {
            const bool running = event.status == NodeStatus::Running;
            if (!running || last_event(frame, index, EventKind::Start, event.node) != nullptr) {
                notes.push_back({.kind = running ? TickNote::Kind::Start : TickNote::Kind::Finish,
                                 .text = name_of(event.node) + ' ' + past_tense(event.status),
                                 .node = event.node});
            }
        }
    }
    std::ranges::stable_partition(notes, [](const TickNote& note) { return note.kind == TickNote::Kind::Abort; });
    return notes;
}

TickNote TreeHistory::explain_abort(std::size_t tick, std::size_t event) const
{
    const TraceFrame& frame = (*trace_)[tick];
    const TraceEvent& abort = frame.events[event];
    std::string text = name_of(abort.node) + " was aborted";
    if (abort.by != abort.node) {
        text += abort.by != PlacedNode::none ? " by " + name_of(abort.by) : ", as the tree started anew";
    }
    const TraceEvent* decision = last_decision(frame, event, abort.cause);
    if (decision != nullptr) {
        text += abort.cause == abort.by ? " because its " : fmt::format(" because {}'s ", name_of(abort.cause));
        text += describe_condition(*decision);
    } else if (abort.cause == abort.by && abort.cause < nodes_.size() && nodes_[abort.cause].kind == NodeKind::Guard) {
        text += ", which no longer holds";
    } else if (const TraceEvent* result = last_event(frame, event, EventKind::Result, abort.cause)) {
        const bool is_own = abort.cause == abort.node;
        text += is_own ? "" : fmt::format(" because {} {}", name_of(abort.cause), past_tense(result->status));
    }
    return {.kind = TickNote::Kind::Abort,
            .text = std::move(text),
            .detail = explain_key(tick, event),
            .node = abort.node,
            .cause = abort.cause,
            .key = abort.key,
            .condition = decision != nullptr ? condition_of(*decision) : nullptr};
}

std::string TreeHistory::describe_condition(const TraceEvent& decision) const
{
    const std::vector<PortBinding>& ports = nodes_[decision.node].node->ports;
    const bool* answer = std::get_if<bool>(&decision.value);
    return fmt::format("{} \"{}\" {}", decision.key, std::ranges::find(ports, decision.key, &PortBinding::name)->text,
                       answer == nullptr ? "had to stop"
                       : *answer         ? "was true"
                                         : "was false");
}

TickNote TreeHistory::explain_condition(const TraceFrame& frame, std::size_t event) const
{
    const TraceEvent& decision = frame.events[event];
    TickNote note{.kind = TickNote::Kind::Condition,
                  .text = fmt::format("{} {} because its {}", name_of(decision.node), past_tense(decision.status),
                                      describe_condition(decision)),
                  .node = decision.node,
                  .cause = decision.node,
                  .condition = condition_of(decision)};
    while (event-- > 0 && frame.events[event].kind == EventKind::Read && frame.events[event].node == decision.node) {
        const TraceEvent& read = frame.events[event];
        note.detail.insert(
            0, fmt::format("{} is {}{}", read.key, show_value(*world_, read.value), note.detail.empty() ? "" : ", "));
        note.key = read.key;
    }
    return note;
}

std::string TreeHistory::explain_key(std::size_t tick, std::size_t event) const
{
    const TraceEvent& abort = (*trace_)[tick].events[event];
    if (abort.key.empty()) {
        return {};
    }
    if (const TraceEvent* read = last_event((*trace_)[tick], event, EventKind::Read, abort.cause)) {
        event = static_cast<std::size_t>(read - (*trace_)[tick].events.data());
    }
    for (std::size_t at = tick + 1; at-- > 0;) {
        const TraceFrame& frame = (*trace_)[at];
        for (std::size_t index = at == tick ? event : frame.events.size(); index-- > 0;) {
            if (is_change(frame.events[index]) && frame.events[index].key == abort.key) {
                return fmt::format("{} in frame {}", describe_write(frame.events[index]), frame.frame);
            }
        }
    }
    return fmt::format("{} read {}, which did not change in this history", name_of(abort.cause), abort.key);
}

std::string TreeHistory::describe_write(const TraceEvent& write) const
{
    return fmt::format("{}: {} → {}, written {}", write.key, show_value(*world_, write.previous),
                       show_value(*world_, write.value),
                       write.node == PlacedNode::none ? "from outside the tree" : "by " + name_of(write.node));
}

std::vector<KeyValue> TreeHistory::keys(std::size_t tick) const
{
    std::vector<KeyValue> keys;
    const Blackboard board = agent_ ? agent_.blackboard() : Blackboard();
    for (const std::string& key : board.keys()) {
        keys.push_back({key, board.get(key)});
    }
    // Undo the later writes. A subtree's keys are known only from its writes.
    for (std::size_t at = size(); at-- > tick;) {
        const std::vector<TraceEvent>& events = (*trace_)[at].events;
        for (auto event = events.rbegin(); event != events.rend(); ++event) {
            if (!is_change(*event)) {
                continue;
            }
            auto entry = std::ranges::find(keys, event->key, &KeyValue::key);
            if (entry == keys.end()) {
                entry = keys.insert(entry, {event->key});
            }
            if (!entry->changed) {
                entry->value = at == tick ? event->value : event->previous;
                entry->changed = at == tick;
            }
        }
    }
    return keys;
}

std::vector<LeafRun> TreeHistory::leaf_runs() const
{
    std::vector<LeafRun> runs;
    for (std::size_t tick = 0; tick < size(); ++tick) {
        const std::vector<TraceEvent>& events = (*trace_)[tick].events;
        const auto last = std::find_if(events.rbegin(), events.rend(), [&](const TraceEvent& event) {
            return event.kind == EventKind::Result && is_leaf(event.node);
        });
        if (!runs.empty() && (last == events.rend() || last->node == runs.back().node)) {
            runs.back().end = tick + 1;
        } else if (last != events.rend()) {
            runs.push_back({tick, tick + 1, last->node});
        }
    }
    return runs;
}

bool TreeHistory::has_abort(std::size_t tick) const
{
    return std::ranges::any_of((*trace_)[tick].events, [](auto& event) { return event.kind == EventKind::Abort; });
}

bool TreeHistory::changes_key(std::size_t tick, std::string_view key) const
{
    return std::ranges::any_of((*trace_)[tick].events,
                               [&](auto& event) { return event.key == key && is_change(event); });
}

std::optional<std::size_t> TreeHistory::next_abort(std::size_t tick, bool forward) const
{
    // Going back from 0 wraps past the end.
    for (tick = forward ? tick + 1 : tick - 1; tick < size(); tick = forward ? tick + 1 : tick - 1) {
        if (has_abort(tick)) {
            return tick;
        }
    }
    return std::nullopt;
}

std::string TreeHistory::name_of(std::uint32_t node) const
{
    return node < nodes_.size() ? title_of(*nodes_[node].node) : "the tree";
}

bool TreeHistory::is_leaf(std::uint32_t node) const
{
    return node < nodes_.size() && (nodes_[node].kind == NodeKind::Action || nodes_[node].kind == NodeKind::Condition);
}

} // namespace creator::studio::graphs
