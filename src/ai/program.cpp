#include "ai/program.hpp"

#include "ai/member_ports.hpp"

#include <algorithm>
#include <cstring>

namespace creator::ai {
namespace {

Step route_in_chain(const Program& program, std::uint32_t index, NodeStatus status)
{
    const ProgramNode& node = program.nodes[index];
    const ProgramNode& parent = program.nodes[node.parent];
    const NodeStatus goes_on = program.definition(node.parent).goes_on;
    const bool moves_on = status == goes_on || status == NodeStatus::Skipped || status == NodeStatus::Aborted;
    if (moves_on && node.end != parent.end) {
        return {Step::Enter, node.end};
    }
    return {parent.op == Op::Reactive ? Step::Conclude : Step::Finish, node.parent, moves_on ? goes_on : status};
}

Step route_in_branch(const Program& program, std::uint32_t index, NodeStatus status)
{
    const ProgramNode& node = program.nodes[index];
    if (node.ordinal != 0) {
        return {Step::Finish, node.parent, status};
    }
    const std::uint32_t branch = status == NodeStatus::Success ? 1 : 2;
    if (branch < program.nodes[node.parent].child_count) {
        return {Step::Enter, program.child(node.parent, branch)};
    }
    return {Step::Finish, node.parent, NodeStatus::Failure};
}

void link_family(Program& program)
{
    std::vector<ProgramNode>& nodes = program.nodes;
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        nodes[i].parent = program.placed[i].parent;
        program.details[i].first_child = static_cast<std::uint32_t>(program.children.size());
        program.children.resize(program.children.size() + program.placed[i].node->children.size() +
                                (program.placed[i].kind == NodeKind::SubTree ? 1 : 0));
        if (nodes[i].parent != none) {
            nodes[i].ordinal = nodes[nodes[i].parent].child_count++;
            program.children[program.details[nodes[i].parent].first_child + nodes[i].ordinal] = i;
        }
    }
    for (auto i = static_cast<std::uint32_t>(nodes.size()); i-- > 0;) {
        nodes[i].end = nodes[i].child_count == 0 ? i + 1 : nodes[program.child(i, nodes[i].child_count - 1U)].end;
    }
}

/// Counting costs time, so a chain does it only if each of its children can be skipped. Gives the nodes that can be.
std::vector<bool> find_skip_counters(Program& program)
{
    std::vector<bool> can_skip(program.nodes.size());
    for (auto i = static_cast<std::uint32_t>(program.nodes.size()); i-- > 0;) {
        ProgramNode& node = program.nodes[i];
        const NodeDefinition& definition = program.definition(i);
        std::uint32_t skipping = 0;
        for (std::uint32_t child = 0; child < node.child_count; ++child) {
            skipping += can_skip[program.child(i, child)] ? 1 : 0;
        }
        const bool is_chain = definition.op == Op::Chain || definition.op == Op::Reactive;
        node.counts_skips = is_chain && !definition.creator_engine_rules && skipping == node.child_count;
        const auto& conditions = program.details[i].conditions;
        can_skip[i] = conditions[NodeDetails::SkipIf] != none || conditions[NodeDetails::While] != none ||
                      (is_chain ? node.counts_skips : definition.skips || skipping != 0);
    }
    return can_skip;
}

std::uint32_t reserve_state(Program& program, std::size_t size, std::size_t alignment)
{
    const std::size_t offset = (program.initial_state.size() + alignment - 1) / alignment * alignment;
    program.initial_state.resize(offset + size);
    return static_cast<std::uint32_t>(offset);
}

void link_object(Program& program, std::uint32_t index)
{
    ProgramNode& node = program.nodes[index];
    const NodeDefinition& definition = program.definition(index);
    const detail::NodeFunctions& functions = definition.functions;
    if (definition.scripted) {
        node.object = static_cast<std::uint32_t>(program.script_nodes.size());
        program.script_nodes.push_back(index);
        program.script_ports.push_back({program.ports_of(index).data(), program.ports_of(index).size()});
    } else if (node.counts_skips) {
        node.object = reserve_state(program, 1, 1);
    } else if (functions.size == 0) {
        node.shared = definition.prototype.get();
    } else {
        node.object = reserve_state(program, functions.size, functions.alignment);
        if (functions.construct != nullptr) {
            program.constructed_nodes.push_back(index);
        } else {
            std::memcpy(&program.initial_state[node.object], definition.prototype.get(), functions.size);
        }
    }
}

void link_conditions(Program& program, std::uint32_t index, bool can_skip)
{
    ProgramNode& node = program.nodes[index];
    NodeDetails& details = program.details[index];
    const auto has = [&](NodeDetails::Condition condition) { return details.conditions[condition] != none; };
    node.has_preconditions = has(NodeDetails::FailureIf) || has(NodeDetails::SuccessIf) || has(NodeDetails::SkipIf) ||
                             has(NodeDetails::While);
    if ((can_skip && node.parent != none && program.definition(node.parent).retries_skipped) ||
        (program.is_lone_test(index) && (node.has_preconditions || details.definition->goes_on_if_left_failed))) {
        details.last_status = reserve_state(program, 1, 1);
    }
    node.is_left_slowly = details.last_status != 0 || has(NodeDetails::OnSuccess) || has(NodeDetails::OnFailure) ||
                          has(NodeDetails::Post);
}

void link_node(Program& program, std::uint32_t index, BoardLayout& layout)
{
    ProgramNode& node = program.nodes[index];
    const NodeDefinition& definition = program.definition(index);
    node.op = node.child_count == 0 && definition.childless ? Op::Constant : definition.op;
    node.scripted = definition.scripted && node.op != Op::Constant;
    node.tick = definition.port_members.empty() ? definition.functions.tick : tick_with_member_ports;
    node.keys = layout.tables() + program.details[index].scope;
    link_object(program, index);
    if (definition.watches_key) {
        layout.slot(program.ports_of(index)[0].slot).watchers.push_back(node.object);
    }
    for (std::size_t status = 0; status < node.next.size(); ++status) {
        const Step step = program.route(index, static_cast<NodeStatus>(status));
        const bool passes_on = step.code() == Step::Finish;
        node.next[status] = passes_on ? program.nodes[step.node()].next[static_cast<std::size_t>(step.status())] : step;
    }
}

void find_short_ways(Program& program)
{
    std::uint8_t below = 0;
    for (auto i = static_cast<std::uint32_t>(program.nodes.size()); i-- > 0;) {
        ProgramNode& node = program.nodes[i];
        if (node.has_preconditions) {
            node.short_way = 0;
        } else if (node.op == Op::Condition ||
                   (node.op == Op::Action && program.definition(i).functions.start == nullptr)) {
            node.short_way = 1;
        } else if (node.op <= Op::Relay && below != 0 && below < longest_short_way) {
            node.short_way = below + 1;
        }
        below = node.short_way;
    }
}

} // namespace

Step Program::route(std::uint32_t node, NodeStatus status) const
{
    return nodes[node].is_left_slowly ? Step(Step::Leave, node, status) : route_to_parent(node, status);
}

Step Program::route_to_parent(std::uint32_t node, NodeStatus status) const
{
    const std::uint32_t parent = nodes[node].parent;
    if (parent == none) {
        return {Step::Done, node, status};
    }
    if (status == NodeStatus::Aborted && !definition(parent).creator_engine_rules) {
        status = NodeStatus::Failure;
    }
    return nodes[parent].counts_skips ? Step(Step::Tally, node, status) : route_in_parent(node, status);
}

Step Program::route_in_parent(std::uint32_t node, NodeStatus status) const
{
    const std::uint32_t parent = nodes[node].parent;
    const Op op = nodes[parent].op;
    if (op == Op::Control) {
        return {Step::Report, node, status};
    }
    status = definition(parent).statuses[static_cast<std::size_t>(status)];
    if (status == NodeStatus::Running) {
        return {Step::Hold, node};
    }
    if (op == Op::Chain || op == Op::Reactive) {
        return route_in_chain(*this, node, status);
    }
    return op == Op::Branch ? route_in_branch(*this, node, status) : Step(Step::Finish, parent, status);
}

bool Program::is_lone_test(std::uint32_t node) const
{
    const std::uint32_t parent = nodes[node].parent;
    return parent != none && nodes[parent].op == Op::Branch && nodes[parent].child_count == 2 && node == parent + 1;
}

bool Program::has_same_state(const Program& other) const
{
    const auto same_node = [](const PlacedNode& a, const PlacedNode& b) {
        return a.node == b.node && a.kind == b.kind && a.built_in == b.built_in;
    };
    const auto same_object = [](const ProgramNode& a, const ProgramNode& b) {
        return a.scripted == b.scripted && a.object == b.object;
    };
    return std::ranges::equal(placed, other.placed, same_node) && std::ranges::equal(nodes, other.nodes, same_object) &&
           initial_state.size() == other.initial_state.size();
}

void link(Program& program, BoardLayout& layout)
{
    program.nodes.resize(program.placed.size());
    program.initial_state.resize(program.nodes.size() * sizeof(NodeWord));
    link_family(program);
    const std::vector<bool> can_skip = find_skip_counters(program);
    std::size_t alignment = 1;
    for (std::uint32_t i = 0; i < program.nodes.size(); ++i) {
        link_conditions(program, i, can_skip[i]);
        link_node(program, i, layout);
        const ProgramNode& node = program.nodes[i];
        program.has_exits |=
            node.op == Op::Control || node.has_preconditions || node.is_left_slowly || node.counts_skips;
        program.has_objects |= !node.scripted && node.object != 0;
        alignment = std::max<std::size_t>(alignment, program.definition(i).functions.alignment);
    }
    find_short_ways(program);
    const std::size_t loaded = (program.nodes.size() + longest_short_way - 1) * sizeof(NodeWord);
    program.initial_state.resize(std::max(program.initial_state.size(), loaded));
    reserve_state(program, 0, alignment);
    for (BoundPort& port : program.ports) {
        port.offset = port.slot == none ? none : layout.slot(port.slot).offset;
    }
    for (Expression& expression : program.expressions) {
        for (Instruction& instruction : expression.code) {
            if (instruction.opcode == Opcode::Load || instruction.opcode == Opcode::Store) {
                instruction.offset = layout.slot(instruction.target).offset;
            }
        }
    }
    layout.set_script_ports(program.script_ports.data());
}

} // namespace creator::ai
