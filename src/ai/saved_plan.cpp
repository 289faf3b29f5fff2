#include "ai/saved_plan.hpp"

#include <creator/hasher.hpp>
#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

/// Such a node's bytes mean the same in any process.
bool is_plain_node(const NodeDefinition& type)
{
    const detail::NodeFunctions& functions = type.functions;
    return type.type.built_in || functions.size == 0 ||
           (functions.construct == nullptr && functions.visit_state == nullptr && functions.alignment <= 4);
}

std::size_t port_member_size(ValueType type)
{
    return type == ValueType::Bool     ? sizeof(bool)
           : type == ValueType::String ? sizeof(std::string)
           : type == ValueType::Entity ? sizeof(EntityRef)
                                       : payload_words(type) * sizeof(std::uint32_t);
}

std::vector<std::pair<std::uint32_t, std::byte>> unknown_bytes_of(const NodeDefinition& type)
{
    struct alignas(16) Storage {
        std::array<std::byte, 16> bytes;
    };
    const detail::NodeFunctions& functions = type.functions;
    std::vector<bool> is_port(functions.size);
    for (std::size_t port = 0; port < type.port_members.size(); ++port) {
        std::fill_n(is_port.begin() + type.port_members[port], port_member_size(type.type.ports[port].key_type()),
                    true);
    }
    std::vector<Storage> fresh((functions.size / sizeof(Storage)) + 1);
    if (functions.construct != nullptr) {
        functions.construct(fresh.data(), type.prototype.get());
    }
    const void* object = functions.construct != nullptr ? fresh.data() : type.prototype.get();
    std::vector<std::pair<std::uint32_t, std::byte>> unknown;
    for (std::uint32_t offset = 0; offset < functions.size; ++offset) {
        if (!is_port[offset]) {
            unknown.emplace_back(offset, static_cast<const std::byte*>(object)[offset]);
        }
    }
    if (functions.construct != nullptr) {
        functions.destruct(fresh.data());
    }
    return unknown;
}

void visit_saved_key(SavedPlan::Key& key, StateVisitor& visitor)
{
    visitor.value("scope", key.scope);
    visitor.text("name", key.name);
    visitor.value("type", key.type);
    visitor.require(key.type <= static_cast<std::uint32_t>(ValueType::Transform), "keys");
}

} // namespace

std::uint64_t shape_of(const Plan& plan)
{
    if (!plan.program) {
        return 0;
    }
    const Program& program = *plan.program;
    Hasher hasher;
    for (std::uint32_t index = 0; index < program.nodes.size(); ++index) {
        const ProgramNode& node = program.nodes[index];
        const NodeDefinition& type = program.definition(index);
        hasher.add_text(type.type.name);
        hasher.add(std::array<std::uint32_t, 8>{node.parent, node.object, program.details[index].last_status,
                                                type.functions.size, static_cast<std::uint32_t>(type.type.kind),
                                                type.scripted, type.creator_engine_rules, is_plain_node(type)});
    }
    return hasher.value();
}

SavedPlan SavedPlan::of(const Plan& plan)
{
    const PlayedTreeNames& names = plan.played->names;
    SavedPlan saved{.names = names, .shape = shape_of(plan)};
    saved.is_described =
        !names_something(names.tree) && !names_something(names.blackboard) && (plan.tree || plan.blackboard);
    if (saved.is_described) {
        saved.tree = plan.tree;
        saved.blackboard = plan.blackboard;
    }
    const BoardLayout& layout = plan.layout;
    for (std::uint32_t index = 0; index < layout.slot_count(); ++index) {
        const BoardLayout::Slot& slot = layout.slot(index);
        saved.slots.push_back({layout.path_hash(slot.scope), slot.name, static_cast<std::uint32_t>(slot.type),
                               slot.offset, slot.capacity, slot.initial});
    }
    for (const auto& [scope, place] : layout.late_names()) {
        const auto& [name, slot] = layout.names(scope)[place];
        saved.late_names.push_back({layout.path_hash(scope), name, static_cast<std::uint32_t>(layout.slot(slot).type)});
    }
    return saved;
}

void SavedPlan::visit_state(StateVisitor& visitor)
{
    visitor.text("tree", names.tree.name);
    visitor.text("tree guid", names.tree.guid);
    visitor.text("blackboard", names.blackboard.name);
    visitor.text("blackboard guid", names.blackboard.guid);
    visitor.text("main", names.main);
    visitor.value("is described", is_described);
    visitor.shared("tree description", tree);
    visitor.shared("blackboard description", blackboard);
    visitor.value("shape", shape);
    visitor.list("slots", slots, [&](Key& slot) {
        visit_saved_key(slot, visitor);
        visitor.value("offset", slot.offset);
        visitor.value("capacity", slot.capacity);
        visitor.value("initial", slot.initial);
        visitor.require(slot.capacity <= slot.initial.payload.size(), "keys");
    });
    visitor.list("late names", late_names, [&](Key& key) { visit_saved_key(key, visitor); });
}

NodeStates::NodeStates(const Plan& plan) : program_(plan.program ? &*plan.program : nullptr)
{
    if (program_ == nullptr) {
        return;
    }
    std::uint32_t start = 0;
    for (std::uint32_t node = 0; node < program_->nodes.size(); ++node) {
        if (const NodeDefinition& type = program_->definition(node); !is_plain_node(type)) {
            plain_.push_back({start, program_->nodes[node].object - start});
            start = program_->nodes[node].object + type.functions.size;
            objects_.push_back(
                {node, type.functions.visit_state == nullptr ? unknown_bytes_of(type) : decltype(Object::unknown)()});
        }
    }
    plain_.push_back({start, static_cast<std::uint32_t>(program_->initial_state.size()) - start});
}

void NodeStates::visit_state(const Agent& agent, StateVisitor& visitor) const
{
    if (program_ == nullptr) {
        return;
    }
    // A word says whether its node's constructor threw, which is about this process alone.
    std::vector<std::uint32_t> unmade;
    for (const std::uint32_t node : program_->constructed_nodes) {
        if (agent.words()[node] == never_constructed) {
            unmade.push_back(node);
        }
    }
    for (const Run& run : plain_) {
        visitor.bytes("nodes", {agent.state + run.offset, run.size});
    }
    if (visitor.restores()) {
        for (const std::uint32_t node : program_->constructed_nodes) {
            agent.words()[node] = agent.words()[node] == never_constructed ? off_flag : agent.words()[node];
        }
        visitor.require(are_playable(*program_, agent.words()), "nodes");
        for (const std::uint32_t node : unmade) {
            agent.words()[node] = never_constructed;
        }
    }
    for (const Object& object : objects_) {
        visitor.group(program_->definition(object.node).type.name, [&] { visit_object(agent, object, visitor); });
    }
}

void NodeStates::visit_object(const Agent& agent, const Object& object, StateVisitor& visitor) const
{
    const NodeDefinition& type = program_->definition(object.node);
    if (type.functions.construct != nullptr && agent.words()[object.node] == never_constructed) {
        return visitor.skip_rest();
    }
    std::byte* bytes = agent.state + program_->nodes[object.node].object;
    for (std::size_t index = 0; index < type.port_members.size(); ++index) {
        const PortInfo& port = type.type.ports[index];
        void* member = bytes + type.port_members[index];
        if (port.key_type() == ValueType::String) {
            visitor.text(port.name, *static_cast<std::string*>(member));
        } else if (port.key_type() == ValueType::Bool) {
            visitor.value(port.name, *static_cast<bool*>(member));
        } else {
            visitor.bytes(port.name, {static_cast<std::byte*>(member), port_member_size(port.key_type())});
        }
    }
    if (type.functions.visit_state != nullptr) {
        type.functions.visit_state(bytes, visitor);
    }
    const auto changed =
        std::ranges::find_if(object.unknown, [&](const auto& fresh) { return bytes[fresh.first] != fresh.second; });
    if (!visitor.restores() && changed != object.unknown.end()) {
        visitor.fail(fmt::format("the node {} has state in a member that is no port, at byte {}", type.type.name,
                                 changed->first),
                     "give the node a visit_state");
    }
}

bool are_playable(const Program& program, const NodeWord* words)
{
    for (std::size_t index = 0; index < program.nodes.size(); ++index) {
        const ProgramNode& node = program.nodes[index];
        if (const unsigned place = words[index] & place_mask;
            place != 0 && (node.op > Op::Relay || place >= node.child_count)) {
            return false;
        }
    }
    return true;
}

} // namespace creator::ai
