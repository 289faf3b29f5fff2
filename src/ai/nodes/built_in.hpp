#pragma once

// What the files of built-in nodes share. Most built-in nodes are written as a user's are, but read their ports by
// number. Their members must leave no padding, since the world's hash covers their bytes.

#include "ai/executor.hpp"

#include <creator/world.hpp>

#include <string>
#include <vector>

namespace creator::ai {

using NodeList = std::vector<NodeDefinition>;

void add_composites(NodeList& nodes);
void add_random_nodes(NodeList& nodes);
void add_decorators(NodeList& nodes);
void add_timers(NodeList& nodes);
void add_blackboard_nodes(NodeList& nodes);
void add_script_nodes(NodeList& nodes);
void add_animator_nodes(NodeList& nodes);

/// A node that the executor plays by its `Op` alone.
NodeDefinition& add_built_in(NodeList& nodes, NodeKind kind, Op op, std::string name, std::string summary);

template <NodeKind kind, class T>
NodeDefinition& add_built_in(NodeList& nodes, std::string name, std::string summary, std::vector<PortInfo> ports = {})
{
    NodeDefinition& node = add_built_in(nodes, kind, define_node({}, kind).op, std::move(name), std::move(summary));
    node.type.ports = std::move(ports);
    node.functions = detail::node_functions<kind, T>();
    node.prototype = std::make_shared<T>();
    return node;
}

inline PortInfo required_port(std::string name, FieldType type)
{
    return {.name = std::move(name), .type = type, .required = true};
}

inline PortInfo optional_port(std::string name, FieldType type, std::string default_text)
{
    return {.name = std::move(name), .type = type, .default_text = std::move(default_text)};
}

template <class T>
T port_value(NodeContext& context, std::size_t index)
{
    return Executor::of(context).port(index).as<T>();
}

inline std::string_view port_text(NodeContext& context, std::size_t index)
{
    const Executor& executor = Executor::of(context);
    return executor.board().strings().text(executor.port(index).string_id());
}

/// Refuses a negative literal in any port of a node.
std::optional<LiteralMistake> refuse_negative(const NodeLiterals& literals);

} // namespace creator::ai
