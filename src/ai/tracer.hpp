#pragma once

#include "ai/program.hpp"

#include <creator/tree_trace.hpp>

#include <string>

namespace creator::ai {

/// Records the recent history of one agent.
class Tracer {
public:
    explicit Tracer(const World& world) : world_(world) {}

    void set_length(std::size_t frames);
    void clear();
    [[nodiscard]] const TreeTrace& trace() const { return trace_; }

    /// Reads and writes are this node's until the next call. Reads count only while there is one.
    void set_current(std::uint32_t node) { current_ = node; }
    void started(std::uint32_t node);
    void returned(std::uint32_t node, NodeStatus status);
    void decided(std::uint32_t node, std::string_view condition, NodeStatus status, std::optional<bool> answer);
    void aborted(const Program& program, std::uint32_t node, std::uint32_t by);
    void ticked(NodeStatus status);
    void read(std::string key, Value value);
    void wrote(std::string key, Value previous, Value value);

private:
    TraceFrame& frame();
    [[nodiscard]] std::uint32_t find_cause(const Program& program, std::uint32_t by);
    [[nodiscard]] std::string latest_change_read_by(std::uint32_t node);

    const World& world_;
    TreeTrace trace_;
    std::size_t length_ = 1;
    std::uint32_t current_ = none;
};

} // namespace creator::ai
