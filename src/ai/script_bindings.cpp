#include "ai/script_bindings.hpp"

#include "ai/tree_system.hpp"

#include <creator/packed_values.hpp>
#include <creator/script_bridge.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

namespace creator::ai {
namespace {

/// What `ScriptCall::event` points to when managed code is entered to play trees.
struct TreeRun {
    Executor* executor = nullptr;
    ScriptArguments* arguments = nullptr;
    ScriptRequest first = 0;
};

/// One script node of a tree.
struct ScriptNodeRecord {
    NativeText type;
    NativeText name;
    std::uint32_t scope = 0;
    std::uint32_t child_count = 0;
};

/// The parts are its name, type, direction and, if it has one, default.
PortInfo to_port_info(std::span<const Value> parts)
{
    PortInfo port{std::get<std::string>(parts[0]), DescribedStructs().read_type(parts[1]),
                  static_cast<PortDirection>(std::get<std::int32_t>(parts[2]))};
    if (parts.size() > 3) {
        port.default_text = std::get<std::string>(parts[3]);
    }
    // A key holds an enum by name, and flags as any list of names.
    if (!port.type.choices.empty()) {
        port.type.kind = FieldType::String;
        port.type.choices.resize(port.type.is_flags ? 0 : port.type.choices.size());
    }
    return port;
}

/// Has the world's trees play their C# nodes by an operation.
TreeSystem* connect_trees(World* world, std::uint32_t operation)
{
    TreeSystem& system = TreeSystem::of(*world);
    system.set_script_runner([world, operation](Executor& executor, ScriptRequest first) {
        const TreeRun run{&executor, &executor.arguments(), first};
        run_call(*world, {.operation = operation, .event = {0, &run, sizeof run}});
    });
    return &system;
}

/// The parts of each class are its name, kind and ports.
void define_node_classes(TreeSystem* system, NativeText packed)
{
    const Value classes = unpack(packed);
    std::vector<NodeType> types;
    for (const Value& description : parts_of(classes)) {
        const std::span<const Value> parts = parts_of(description);
        NodeType& type = types.emplace_back(
            NodeType{std::get<std::string>(parts[0]), static_cast<NodeKind>(std::get<std::int32_t>(parts[1]))});
        for (const Value& port : parts_of(parts[2])) {
            type.ports.push_back(to_port_info(parts_of(port)));
        }
    }
    for (const std::string& name : system->node_types().set_script_types(types)) {
        system->world().report({Severity::Warning,
                                {},
                                fmt::format("the C# tree node {} is hidden by a C++ node of that name", name),
                                "rename one of them"});
    }
    system->played_trees().refresh();
}

ScriptRequest resume_executor(Executor* executor, std::uint32_t code, std::uint32_t child)
{
    return executor->resume(code, child);
}

std::uint32_t plan_serial_of(const Agent* agent)
{
    return agent->plan().serial;
}

/// The index in the agent's program of a script node, or `none`.
std::uint32_t node_of_script(const Agent& agent, std::uint32_t script)
{
    const std::optional<Program>& program = agent.plan().program;
    return program && script < program->script_nodes.size() ? program->script_nodes[script] : none;
}

bool describe_script_node(const Agent* agent, std::uint32_t script, ScriptNodeRecord* record)
{
    const std::uint32_t node = node_of_script(*agent, script);
    if (node != none) {
        const Program& program = *agent->plan().program;
        const TreeNode& source = *program.placed[node].node;
        *record = {NativeText::of(source.type), NativeText::of(source.name.empty() ? source.type : source.name),
                   program.details[node].scope, program.nodes[node].child_count};
    }
    return node != none;
}

bool is_script_child_running(const Agent* agent, std::uint32_t script, std::uint32_t child)
{
    const std::uint32_t node = node_of_script(*agent, script);
    const Program& program = *agent->plan().program;
    return child < program.nodes[node].child_count && (agent->words()[program.child(node, child)] & running_flag) != 0;
}

void read_script_port(Agent* agent, const BoundPort* port, Cell* cell)
{
    *cell = Board(*agent).read_port(*port);
}

void write_script_port(Agent* agent, const BoundPort* port, const Cell* cell)
{
    Board(*agent).write_port(*port, *cell);
}

void read_board_key(Agent* agent, std::uint32_t scope, NativeText key, std::int32_t type, Cell* cell)
{
    *cell = Board(*agent, scope).read(key.view(), static_cast<ValueType>(type));
}

void write_board_key(Agent* agent, std::uint32_t scope, NativeText key, const Cell* cell)
{
    Board(*agent, scope).write(key.view(), *cell);
}

/// The texts are valid until the thread's next call.
std::uint32_t list_board_keys(Agent* agent, std::uint32_t scope, const NativeText** list)
{
    thread_local std::vector<std::string> keys;
    thread_local std::vector<NativeText> texts;
    keys = Board(*agent, scope).keys();
    texts.clear();
    std::ranges::transform(keys, std::back_inserter(texts), NativeText::of);
    *list = texts.data();
    return static_cast<std::uint32_t>(texts.size());
}

const std::uint32_t* string_epoch_of(TreeSystem* system)
{
    return &system->store().strings().epoch();
}

std::uint32_t intern_board_string(TreeSystem* system, NativeText text)
{
    return system->store().strings().intern(text.view());
}

void read_board_string(TreeSystem* system, std::uint32_t id, NativeText* text)
{
    *text = NativeText::of(system->store().strings().text(id));
}

Agent* agent_of_instance(TreeSystem* system, std::uint32_t instance)
{
    return &system->store()[instance];
}

/// Every instance in use is less.
std::uint32_t count_instances(TreeSystem* system)
{
    const std::span<const std::uint32_t> order = system->store().order();
    return order.empty() ? 0 : std::ranges::max(order) + 1;
}

/// -1 unless it is a living tree.
std::int32_t instance_of_tree(TreeSystem* system, ComponentRef component)
{
    const World& world = system->world();
    return world.type_of(component) == system ? static_cast<std::int32_t>(world.instance_of(component).id) : -1;
}

void restart_agent(Agent* agent)
{
    agent->set(Agent::Renew, true);
}

std::int32_t read_tick_interval(TreeSystem* system, std::uint32_t instance)
{
    return std::get<std::int32_t>(system->get_field(instance, TreeSystem::TickInterval));
}

void write_tick_interval(TreeSystem* system, std::uint32_t instance, std::int32_t frames)
{
    system->set_field(instance, TreeSystem::TickInterval, frames);
}

bool is_agent_batched(const Agent* agent)
{
    return agent->has(Agent::Batched);
}

void set_agent_batched(Agent* agent, bool batched)
{
    agent->set_batched(batched);
}

void read_asset_name(TreeSystem* system, std::uint32_t instance, bool of_blackboard, NativeText* name)
{
    const PlayedTreeNames& names = system->played_trees().played_by(system->store()[instance]).names;
    *name = NativeText::of(of_blackboard ? names.blackboard.name : names.tree.name);
}

void write_asset_name(TreeSystem* system, std::uint32_t instance, bool of_blackboard, NativeText name)
{
    system->set_field(instance, of_blackboard ? TreeSystem::BoardName : TreeSystem::TreeName, name.str());
}

} // namespace

void bind_scripts(HostBindings& bindings)
{
    bindings.record<TreeRun>("TreeRun");
    bindings.direct("TreeCalls.Connect", connect_trees);
    bindings.direct("TreeCalls.Define", define_node_classes);
    bindings.direct("TreeCalls.Resume", resume_executor);
    bindings.direct("TreeCalls.PlanSerial", plan_serial_of);
    bindings.direct("TreeCalls.DescribeNode", describe_script_node);
    bindings.direct("TreeCalls.IsChildRunning", is_script_child_running);
    bindings.direct("TreeCalls.ReadPort", read_script_port);
    bindings.direct("TreeCalls.WritePort", write_script_port);
    bindings.direct("TreeCalls.ReadKey", read_board_key);
    bindings.direct("TreeCalls.WriteKey", write_board_key);
    bindings.direct("TreeCalls.ListKeys", list_board_keys);
    bindings.direct("TreeCalls.StringEpoch", string_epoch_of);
    bindings.direct("TreeCalls.Intern", intern_board_string);
    bindings.direct("TreeCalls.ReadString", read_board_string);
    bindings.direct("TreeCalls.Agent", agent_of_instance);
    bindings.direct("TreeCalls.InstanceCount", count_instances);
    bindings.direct("TreeCalls.InstanceOf", instance_of_tree);
    bindings.direct("TreeCalls.Restart", restart_agent);
    bindings.direct("TreeCalls.ReadInterval", read_tick_interval);
    bindings.direct("TreeCalls.WriteInterval", write_tick_interval);
    bindings.direct("TreeCalls.IsBatched", is_agent_batched);
    bindings.direct("TreeCalls.SetBatched", set_agent_batched);
    bindings.direct("TreeCalls.ReadName", read_asset_name);
    bindings.direct("TreeCalls.WriteName", write_asset_name);
}

} // namespace creator::ai
