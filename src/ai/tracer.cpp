#include "ai/tracer.hpp"

#include <creator/world.hpp>

#include <algorithm>
#include <iterator>
#include <set>

namespace creator::ai {

void Tracer::set_length(std::size_t frames)
{
    length_ = frames;
    while (trace_.size() > length_) {
        trace_.pop_front();
    }
}

void Tracer::clear()
{
    trace_.clear();
}

TraceFrame& Tracer::frame()
{
    const Time& time = world_.time();
    if (trace_.empty() || trace_.back().frame != time.frame) {
        trace_.push_back({time.frame, time.elapsed});
        set_length(length_);
    }
    return trace_.back();
}

void Tracer::started(std::uint32_t node)
{
    frame().events.push_back({.kind = TraceEvent::Kind::Start, .node = node});
}

void Tracer::returned(std::uint32_t node, NodeStatus status)
{
    frame().events.push_back({.kind = TraceEvent::Kind::Result, .status = status, .node = node});
}

void Tracer::decided(std::uint32_t node, std::string_view condition, NodeStatus status, std::optional<bool> answer)
{
    frame().events.push_back({.kind = TraceEvent::Kind::Condition,
                              .status = status,
                              .node = node,
                              .key = std::string(condition),
                              .value = answer ? Value(*answer) : Value()});
}

void Tracer::aborted(const Program& program, std::uint32_t node, std::uint32_t by)
{
    const std::uint32_t cause = by != none ? find_cause(program, by) : none;
    frame().events.push_back(
        {TraceEvent::Kind::Abort, NodeStatus::Aborted, node, by, cause, latest_change_read_by(cause)});
}

void Tracer::ticked(NodeStatus status)
{
    frame().status = status;
}

void Tracer::read(std::string key, Value value)
{
    if (current_ != none) {
        frame().events.push_back(
            {.kind = TraceEvent::Kind::Read, .node = current_, .key = std::move(key), .value = std::move(value)});
    }
}

void Tracer::wrote(std::string key, Value previous, Value value)
{
    frame().events.push_back({.kind = TraceEvent::Kind::Write,
                              .node = current_,
                              .key = std::move(key),
                              .value = std::move(value),
                              .previous = std::move(previous)});
}

/// The last condition, guard or node with a pre-condition below `by` to have decided in this frame, else the last
/// leaf, else `by` itself.
std::uint32_t Tracer::find_cause(const Program& program, std::uint32_t by)
{
    std::uint32_t leaf = none;
    const std::vector<TraceEvent>& events = frame().events;
    for (auto event = events.rbegin(); event != events.rend(); ++event) {
        if (event->kind == TraceEvent::Kind::Condition && event->node >= by && event->node < program.nodes[by].end) {
            return event->node;
        }
        if (event->kind != TraceEvent::Kind::Result || event->node <= by || event->node >= program.nodes[by].end) {
            continue;
        }
        const NodeKind kind = program.placed[event->node].kind;
        if (kind == NodeKind::Condition || kind == NodeKind::Guard) {
            return event->node;
        }
        leaf = leaf == none && kind == NodeKind::Action ? event->node : leaf;
    }
    return leaf != none ? leaf : by;
}

std::string Tracer::latest_change_read_by(std::uint32_t node)
{
    std::set<std::string_view> keys;
    const std::vector<TraceEvent>& events = frame().events;
    // What was written after the node's last read is an effect of its answer, and no cause.
    auto reads_end = events.begin();
    for (auto event = events.begin(); event != events.end(); ++event) {
        if (event->kind == TraceEvent::Kind::Read && event->node == node) {
            keys.insert(event->key);
            reads_end = event + 1;
        }
    }
    for (auto past = trace_.crbegin(); past != trace_.crend() && !keys.empty(); ++past) {
        const auto latest = past == trace_.crbegin() ? std::reverse_iterator(reads_end) : past->events.rbegin();
        const auto change = std::find_if(latest, past->events.rend(), [&](const TraceEvent& event) {
            return event.kind == TraceEvent::Kind::Write && event.value != event.previous && keys.contains(event.key);
        });
        if (change != past->events.rend()) {
            return change->key;
        }
    }
    return {};
}

} // namespace creator::ai
