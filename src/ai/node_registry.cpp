#include "ai/node_registry.hpp"

#include <algorithm>
#include <stdexcept>

namespace creator::ai {
namespace {

bool same_signature(const NodeType& a, const NodeType& b)
{
    return a.name == b.name && a.kind == b.kind && a.ports == b.ports;
}

} // namespace

NodeDefinition define_node(std::string name, NodeKind kind)
{
    NodeDefinition definition{.type = {.name = std::move(name), .kind = kind}};
    switch (kind) {
    case NodeKind::Action:
        definition.op = Op::Action;
        break;
    case NodeKind::Condition:
        definition.op = Op::Condition;
        break;
    case NodeKind::Guard:
        definition.op = Op::Guard;
        definition.max_children = 1;
        definition.childless = NodeStatus::Failure;
        definition.creator_engine_rules = true;
        break;
    default:
        definition.op = Op::Control;
        definition.min_children = 1;
        definition.max_children = kind == NodeKind::Composite ? limits::tree_children : 1;
        definition.skips = true;
    }
    return definition;
}

NodeDefinition& NodeRegistry::add(NodeDefinition definition)
{
    if (current_.contains(definition.type.name)) {
        throw std::invalid_argument("a tree node called '" + definition.type.name + "' is already registered");
    }
    NodeDefinition& added = definitions_.emplace_back(std::move(definition));
    current_.emplace(added.type.name, &added);
    ++revision_;
    return added;
}

std::vector<std::string> NodeRegistry::set_script_types(std::span<const NodeType> types)
{
    Names next = current_;
    std::erase_if(next, [](const auto& entry) { return entry.second->scripted; });
    std::vector<std::string> hidden;
    for (const NodeType& type : types) {
        if (next.contains(type.name)) {
            hidden.push_back(type.name);
        } else {
            next.emplace(type.name, define_script_type(type));
        }
    }
    if (next != current_) {
        current_ = std::move(next);
        ++revision_;
    }
    return hidden;
}

const NodeDefinition* NodeRegistry::define_script_type(const NodeType& type)
{
    if (const NodeDefinition* known = find(type.name); known != nullptr && same_signature(known->type, type)) {
        return known;
    }
    NodeDefinition& definition = definitions_.emplace_back(define_node(type.name, type.kind));
    definition.type = type;
    definition.scripted = true;
    return &definition;
}

const NodeDefinition* NodeRegistry::find(std::string_view name) const
{
    const auto found = current_.find(name);
    return found == current_.end() ? nullptr : found->second;
}

std::vector<NodeType> NodeRegistry::types() const
{
    std::vector<NodeType> all;
    all.reserve(current_.size());
    for (const auto& entry : current_) {
        all.push_back(entry.second->type);
    }
    return all;
}

} // namespace creator::ai
