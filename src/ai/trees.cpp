#include "ai/tracer.hpp"
#include "ai/tree_system.hpp"

#include <creator/trees.hpp>
#include <creator/world.hpp>

#include <algorithm>
#include <stdexcept>

namespace creator {
namespace {

ai::Agent* find_agent(const ai::TreeSystem* system, ComponentRef component)
{
    return system != nullptr ? system->find(component) : nullptr;
}

const ai::Program* find_program(const ai::Agent* agent)
{
    return agent != nullptr && agent->plan().program ? &*agent->plan().program : nullptr;
}

} // namespace

TreeAgent::operator bool() const
{
    return find_agent(system_, component_) != nullptr;
}

Blackboard TreeAgent::blackboard(std::uint32_t node) const
{
    const ai::Agent* agent = find_agent(system_, component_);
    if (agent == nullptr) {
        return {};
    }
    return ai::Board::view(*agent, node < nodes().size() ? find_program(agent)->nodes[node].keys : agent->keys);
}

std::shared_ptr<const TreeDescription> TreeAgent::description() const
{
    const ai::Agent* agent = find_agent(system_, component_);
    return find_program(agent) != nullptr ? agent->plan().tree : nullptr;
}

std::span<const PlacedNode> TreeAgent::nodes() const
{
    const ai::Program* program = find_program(find_agent(system_, component_));
    return program != nullptr ? program->placed : std::span<const PlacedNode>();
}

bool TreeAgent::is_running(std::uint32_t node) const
{
    return node < nodes().size() && (system_->find(component_)->words()[node] & ai::running_flag) != 0;
}

std::optional<NodeStatus> TreeAgent::status() const
{
    const ai::Agent* agent = find_agent(system_, component_);
    if (agent == nullptr || agent->status == ai::Agent::never_ticked) {
        return std::nullopt;
    }
    return static_cast<NodeStatus>(agent->status);
}

std::uint32_t TreeAgent::tick_interval() const
{
    const ai::Agent* agent = find_agent(system_, component_);
    return agent != nullptr ? system_->store().interval(*agent) : 0;
}

void TreeAgent::set_tick_interval(std::uint32_t frames) const
{
    if (ai::Agent* agent = find_agent(system_, component_)) {
        system_->store().set_interval(*agent, frames);
    }
}

bool TreeAgent::is_batched() const
{
    const ai::Agent* agent = find_agent(system_, component_);
    return agent != nullptr && agent->has(ai::Agent::Batched);
}

void TreeAgent::set_batched(bool batched) const
{
    if (ai::Agent* agent = find_agent(system_, component_)) {
        agent->set_batched(batched);
    }
}

void TreeAgent::restart() const
{
    if (ai::Agent* agent = find_agent(system_, component_)) {
        agent->set(ai::Agent::Renew, true);
    }
}

void TreeAgent::set_trace_length(std::size_t frames) const
{
    if (ai::Agent* agent = find_agent(system_, component_)) {
        system_->store().set_trace_length(*agent, frames);
    }
}

const TreeTrace* TreeAgent::trace() const
{
    const ai::Agent* agent = find_agent(system_, component_);
    return agent != nullptr && agent->has(ai::Agent::Traced) ? &system_->store().tracer(*agent)->trace() : nullptr;
}

Trees::Trees(World& world) : system_(&ai::TreeSystem::of(world)) {}

void Trees::set_source(std::shared_ptr<TreeSource> source) const
{
    system_->played_trees().set_source(std::move(source));
}

void Trees::reload() const
{
    system_->played_trees().request_reload();
}

TreeAgent Trees::add(EntityRef entity, std::shared_ptr<const TreeDescription> tree,
                     std::shared_ptr<const BlackboardDescription> blackboard) const
{
    Diagnostics diagnostics;
    ai::PlayedTree& played = system_->played_trees().described(std::move(tree), std::move(blackboard), diagnostics);
    system_->world().report(diagnostics);
    return {*system_, system_->add(entity, played)};
}

TreeAgent Trees::find(EntityRef entity) const
{
    return {*system_, system_->world().find_component(entity, *system_)};
}

std::vector<NodeType> Trees::node_types() const
{
    return system_->node_types().types();
}

TreeCounters Trees::counters() const
{
    return system_->counters();
}

ai::NodeDefinition& detail::add_node_type(World& world, std::string name, NodeKind kind, const NodeFunctions& functions,
                                          std::shared_ptr<void> prototype)
{
    ai::NodeDefinition definition = ai::define_node(std::move(name), kind);
    definition.functions = functions;
    definition.prototype = std::move(prototype);
    return ai::TreeSystem::of(world).node_types().add(std::move(definition));
}

void detail::add_node_port(ai::NodeDefinition& type, std::string name, PortDirection direction, const void* member,
                           const Value& value)
{
    if (name == "name" || name == "ID" || name.starts_with('_') ||
        std::ranges::count(type.type.ports, name, &PortInfo::name) != 0) {
        throw std::invalid_argument("the port name '" + name + "' of '" + type.type.name + "' is reserved or taken");
    }
    type.port_members.push_back(
        static_cast<std::uint32_t>(static_cast<const char*>(member) - static_cast<const char*>(type.prototype.get())));
    type.type.ports.push_back({std::move(name), static_cast<FieldType>(value.index()), direction});
    if (direction != PortDirection::Output) {
        type.type.ports.back().default_text = to_literal(value);
    }
}

void detail::set_node_summary(ai::NodeDefinition& type, std::string summary)
{
    type.type.summary = std::move(summary);
}

} // namespace creator
