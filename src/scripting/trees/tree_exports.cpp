// The native half of managed/CreatorEngine/Trees.

#include "ai/tree_system.hpp"
#include "scripting/areas.hpp"
#include "scripting/context.hpp"
#include "scripting/packed_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace creator::scripting {
namespace {

/// What `ScriptCall::event` points to when managed code is entered to play trees.
struct TreeRun {
    ai::Executor* executor = nullptr;
    const ai::ScriptArguments* arguments = nullptr;
    ai::ScriptRequest first = 0;
};

/// One script node of a tree.
struct ScriptNodeRecord {
    Text type;
    Text name;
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

ai::TreeSystem* tree_system_of(Context* context)
{
    return &ai::TreeSystem::of(context->world());
}

/// The parts of each class are its name, kind and ports.
void define_node_classes(ai::TreeSystem* system, Text packed)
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
    system->setups().refresh();
}

ai::ScriptRequest resume_executor(ai::Executor* executor, std::uint32_t code, std::uint32_t child)
{
    return executor->resume(code, child);
}

std::uint32_t plan_serial_of(const ai::Agent* agent)
{
    return agent->plan().serial;
}

/// The index in the agent's program of a script node, or `none`.
std::uint32_t node_of_script(const ai::Agent& agent, std::uint32_t script)
{
    const std::optional<ai::Program>& program = agent.plan().program;
    return program && script < program->script_nodes.size() ? program->script_nodes[script] : ai::none;
}

bool describe_script_node(const ai::Agent* agent, std::uint32_t script, ScriptNodeRecord* record)
{
    const std::uint32_t node = node_of_script(*agent, script);
    if (node != ai::none) {
        const ai::Program& program = *agent->plan().program;
        const TreeNode& source = *program.placed[node].node;
        *record = {Text::of(source.type), Text::of(source.name.empty() ? source.type : source.name),
                   program.details[node].scope, program.nodes[node].child_count};
    }
    return node != ai::none;
}

bool is_script_child_running(const ai::Agent* agent, std::uint32_t script, std::uint32_t child)
{
    const std::uint32_t node = node_of_script(*agent, script);
    const ai::Program& program = *agent->plan().program;
    return child < program.nodes[node].child_count &&
           (agent->words()[program.child(node, child)] & ai::running_flag) != 0;
}

void read_script_port(ai::Agent* agent, const ai::BoundPort* port, ai::Cell* cell)
{
    *cell = ai::Board(*agent).read_port(*port);
}

void write_script_port(ai::Agent* agent, const ai::BoundPort* port, const ai::Cell* cell)
{
    ai::Board(*agent).write_port(*port, *cell);
}

void read_board_key(ai::Agent* agent, std::uint32_t scope, Text key, std::uint32_t type, ai::Cell* cell)
{
    *cell = ai::Board(*agent, scope).read(key.view(), static_cast<ValueType>(type));
}

void write_board_key(ai::Agent* agent, std::uint32_t scope, Text key, const ai::Cell* cell)
{
    ai::Board(*agent, scope).write(key.view(), *cell);
}

/// The texts are valid until the thread's next call.
std::uint32_t list_board_keys(ai::Agent* agent, std::uint32_t scope, const Text** list)
{
    thread_local std::vector<std::string> keys;
    thread_local std::vector<Text> texts;
    keys = ai::Board(*agent, scope).keys();
    texts.clear();
    std::ranges::transform(keys, std::back_inserter(texts), Text::of);
    *list = texts.data();
    return static_cast<std::uint32_t>(texts.size());
}

const std::uint32_t* string_epoch_of(ai::TreeSystem* system)
{
    return &system->store().strings().epoch();
}

std::uint32_t intern_board_string(ai::TreeSystem* system, Text text)
{
    return system->store().strings().intern(text.view());
}

void read_board_string(ai::TreeSystem* system, std::uint32_t id, Text* text)
{
    *text = Text::of(system->store().strings().text(id));
}

ai::Agent* agent_of_instance(ai::TreeSystem* system, std::uint32_t instance)
{
    return &system->store()[instance];
}

void restart_agent(ai::Agent* agent)
{
    agent->set(ai::Agent::Renew, true);
}

std::int32_t read_tick_interval(ai::TreeSystem* system, std::uint32_t instance)
{
    return std::get<std::int32_t>(system->get_field(instance, ai::TreeSystem::TickInterval));
}

void write_tick_interval(ai::TreeSystem* system, std::uint32_t instance, std::int32_t frames)
{
    system->set_field(instance, ai::TreeSystem::TickInterval, frames);
}

bool is_agent_batched(const ai::Agent* agent)
{
    return agent->has(ai::Agent::Batched);
}

void set_agent_batched(ai::Agent* agent, bool batched)
{
    agent->set_batched(batched);
}

void read_asset_name(ai::TreeSystem* system, std::uint32_t instance, bool of_blackboard, Text* name)
{
    const ai::SetupNames& names = system->setups().setup_of(system->store()[instance]).names;
    *name = Text::of(of_blackboard ? names.blackboard.name : names.tree.name);
}

void write_asset_name(ai::TreeSystem* system, std::uint32_t instance, bool of_blackboard, Text name)
{
    system->set_field(instance, of_blackboard ? ai::TreeSystem::BoardName : ai::TreeSystem::TreeName, name.str());
}

void export_tree_records(Exports& exports)
{
    using ai::Agent, ai::BoundPort, ai::Cell, ai::PortRange, ai::ScriptArguments;
    using detail::BoardCells, detail::KeyEntry, detail::KeyTable;
    exports.record<TreeRun>("TreeRun",
                            {offsetof(TreeRun, executor), offsetof(TreeRun, arguments), offsetof(TreeRun, first)});
    exports.record<ScriptArguments>(
        "NodeArguments",
        {offsetof(ScriptArguments, agent), offsetof(ScriptArguments, instance), offsetof(ScriptArguments, dt),
         offsetof(ScriptArguments, child), offsetof(ScriptArguments, status), offsetof(ScriptArguments, upcoming),
         offsetof(ScriptArguments, batch.instances), offsetof(ScriptArguments, batch.results),
         offsetof(ScriptArguments, batch.count), offsetof(ScriptArguments, batch.records)});
    exports.record<Agent>("TreeAgent", {offsetof(BoardCells, words), offsetof(BoardCells, direct_size),
                                        offsetof(Agent, keys), offsetof(Agent, component), offsetof(Agent, status)});
    exports.record<KeyTable>("KeyTable",
                             {offsetof(KeyTable, entries), offsetof(KeyTable, mask), offsetof(KeyTable, script_ports)});
    exports.record<KeyEntry>("KeyEntry", {offsetof(KeyEntry, hash), offsetof(KeyEntry, offset)});
    exports.record<Cell>("Cell", {offsetof(Cell, tag), offsetof(Cell, payload)});
    exports.record<BoundPort>("BoundPort", {offsetof(BoundPort, offset), offsetof(BoundPort, literal)});
    exports.record<PortRange>("PortRange", {offsetof(PortRange, first), offsetof(PortRange, count)});
    exports.record<ScriptNodeRecord>("ScriptNode",
                                     {offsetof(ScriptNodeRecord, type), offsetof(ScriptNodeRecord, name),
                                      offsetof(ScriptNodeRecord, scope), offsetof(ScriptNodeRecord, child_count)});
}

} // namespace

void export_trees(Exports& exports)
{
    export_tree_records(exports);
    exports.function("trees.system", tree_system_of);
    exports.function("trees.define", define_node_classes);
    exports.function("trees.resume", resume_executor);
    exports.function("trees.plan_serial", plan_serial_of);
    exports.function("trees.describe_node", describe_script_node);
    exports.function("trees.is_child_running", is_script_child_running);
    exports.function("trees.read_port", read_script_port);
    exports.function("trees.write_port", write_script_port);
    exports.function("trees.read_key", read_board_key);
    exports.function("trees.write_key", write_board_key);
    exports.function("trees.list_keys", list_board_keys);
    exports.function("trees.string_epoch", string_epoch_of);
    exports.function("trees.intern", intern_board_string);
    exports.function("trees.read_string", read_board_string);
    exports.function("trees.agent", agent_of_instance);
    exports.function("trees.restart", restart_agent);
    exports.function("trees.read_interval", read_tick_interval);
    exports.function("trees.write_interval", write_tick_interval);
    exports.function("trees.is_batched", is_agent_batched);
    exports.function("trees.set_batched", set_agent_batched);
    exports.function("trees.read_name", read_asset_name);
    exports.function("trees.write_name", write_asset_name);
}

void attach_trees(Context& context)
{
    tree_system_of(&context)->set_script_runner([&context](ai::Executor& executor, ai::ScriptRequest first) {
        const TreeRun run{&executor, &executor.arguments(), first};
        context.enter({.operation = tree_operations, .event = {0, &run, sizeof run}});
    });
}

} // namespace creator::scripting
