#pragma once

#include <creator/tree_node.hpp>

#include <cstddef>

namespace creator::ai {

class Executor;

/// Keeps the port members of the current C++ node in step with its keys, around one call.
class MemberPorts {
public:
    /// Sets the members.
    MemberPorts(Executor& executor, void* object);
    /// Writes the outputs.
    ~MemberPorts();
    MemberPorts(const MemberPorts&) = delete;
    MemberPorts& operator=(const MemberPorts&) = delete;

private:
    Executor& executor_;
    std::byte* object_;
};

/// Stands in for the `tick` of a node that has such members.
Flow tick_with_member_ports(void* object, NodeContext& context);

} // namespace creator::ai
