// Nodes that run a script, loop over a list, or wait for a key to be written.

#include "ai/literals.hpp"
#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace creator::ai {
namespace {

constexpr std::array<std::pair<std::string_view, NodeStatus>, 4> status_words{{{"SUCCESS", NodeStatus::Success},
                                                                               {"FAILURE", NodeStatus::Failure},
                                                                               {"RUNNING", NodeStatus::Running},
                                                                               {"SKIPPED", NodeStatus::Skipped}}};

PortInfo status_port(std::string name, std::string default_text)
{
    PortInfo port = optional_port(std::move(name), FieldType::String, std::move(default_text));
    for (const auto& [word, status] : status_words) {
        port.type.choices.push_back({std::string(word)});
    }
    return port;
}

NodeStatus status_of_port(NodeContext& context, std::size_t index)
{
    const std::string_view text = port_text(context, index);
    for (const auto& [word, status] : status_words) {
        if (word == text) {
            return status;
        }
    }
    Executor::of(context).warn("is given an unknown status",
                               "it fails instead; write SUCCESS, FAILURE, RUNNING or SKIPPED");
    return NodeStatus::Failure;
}

struct CodeNode {
    static bool check(NodeContext& context) { return Executor::of(context).run_code().value_or(false); }
    static NodeStatus tick(NodeContext& context) { return check(context) ? NodeStatus::Success : NodeStatus::Failure; }
};

struct PreconditionNode {
    static Flow tick(NodeContext& context)
    {
        const std::optional<bool> holds = context.is_child_running(0) ? true : Executor::of(context).run_code();
        return !holds ? NodeStatus::Failure : *holds ? Flow::tick_child() : status_of_port(context, 1);
    }
};

/// Takes the first item off a list such as "1;2;3".
std::string_view take_item(std::string_view& list)
{
    const std::string_view item = list.substr(0, list.find(';'));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    return item;
}

template <ValueType type>
struct LoopNode {
    /// How many items have been taken.
    std::uint32_t place = none;

    void on_start(NodeContext& context) { place = Executor::of(context).was_left_failed() ? place : 0; }

    Flow tick(NodeContext& context)
    {
        if (context.is_child_running(0)) {
            return Flow::tick_child();
        }
        std::string_view list = port_text(context, 0);
        for (std::uint32_t passed = 0; passed < place && !list.empty(); ++passed) {
            take_item(list);
        }
        if (list.empty()) {
            return status_of_port(context, 1);
        }
        ++place;
        const Executor& executor = Executor::of(context);
        const Board board = executor.board();
        const std::string_view item = take_item(list);
        if constexpr (type == ValueType::String) {
            board.write_port(executor.ports()[2], Cell::of(type, board.strings().intern(item)));
        } else if (const std::optional<Value> value = parse_literal(item, type)) {
            board.write_port(executor.ports()[2], to_cell(*value, board.strings()));
        } else {
            executor.warn("has an item of another type in its queue", "it fails instead; write a list such as 1;2;3");
            return NodeStatus::Failure;
        }
        return Flow::tick_child();
    }

    static Flow child_returned(NodeContext& /*context*/, std::uint32_t /*child*/, NodeStatus status)
    {
        return status == NodeStatus::Failure ? status : NodeStatus::Running;
    }

    static std::optional<LiteralMistake> refuse_bad_item(const NodeLiterals& literals)
    {
        for (std::string_view list = literals.strings.text(literals.ports[0].string_id()); !list.empty();) {
            if (const std::string_view item = take_item(list); !parse_literal(item, type)) {
                return LiteralMistake{fmt::format("has '{}' in its queue", item),
                                      fmt::format("write {} for each item, with ; between", literal_example(type))};
            }
        }
        return std::nullopt;
    }
};

template <ValueType type>
void add_loop(NodeList& nodes, std::string name)
{
    NodeDefinition& node = add_built_in<NodeKind::Decorator, LoopNode<type>>(
        nodes, std::move(name), "Plays its child for each item of a list such as 1;2;3, until it fails.",
        {required_port("queue", FieldType::String),
         status_port("if_empty", "SUCCESS"),
         {.name = "value", .type = static_cast<FieldType>(type), .direction = PortDirection::Output}});
    node.validate = LoopNode<type>::refuse_bad_item;
    node.skips = true;
    node.goes_on_if_left_failed = true;
}

struct UpdateWatcher {
    /// `Board` sets it, as the object's first byte, at each write of the key.
    std::uint8_t was_written = 1;

    bool check(NodeContext& context)
    {
        return std::exchange(was_written, 0) != 0 && Executor::of(context).port(0).tag != 0;
    }
};

template <NodeStatus otherwise>
struct UpdateGate : UpdateWatcher {
    Flow tick(NodeContext& context)
    {
        return context.is_child_running(0) || check(context) ? Flow::tick_child() : otherwise;
    }
};

template <NodeKind kind, class T>
NodeDefinition& add_watcher(NodeList& nodes, std::string name, std::string summary)
{
    NodeDefinition& node =
        add_built_in<kind, T>(nodes, std::move(name), std::move(summary), {required_port("entry", FieldType::Any)});
    node.keyed = true;
    node.watches_key = true;
    return node;
}

} // namespace

void add_script_nodes(NodeList& nodes)
{
    constexpr NodeKind decorator = NodeKind::Decorator;
    const PortInfo code = required_port("code", FieldType::String);
    add_built_in<NodeKind::Action, CodeNode>(nodes, "Script", "Runs a script, such as ammo -= 1.", {code}).has_code =
        true;
    add_built_in<NodeKind::Condition, CodeNode>(nodes, "ScriptCondition",
                                                "Succeeds if a script, such as health < 30, is true.", {code})
        .has_code = true;
    NodeDefinition& precondition = add_built_in<decorator, PreconditionNode>(
        nodes, "Precondition", "Starts its child if a script is true, and else returns a status.",
        {required_port("if", FieldType::String), status_port("else", "FAILURE")});
    precondition.has_code = true;
    precondition.skips = true;

    add_loop<ValueType::Bool>(nodes, "LoopBool");
    add_loop<ValueType::Int>(nodes, "LoopInt");
    add_loop<ValueType::Float>(nodes, "LoopDouble");
    add_loop<ValueType::String>(nodes, "LoopString");

    add_watcher<NodeKind::Condition, UpdateWatcher>(nodes, "WasEntryUpdated",
                                                    "Succeeds if a key was written since it last asked.");
    add_watcher<decorator, UpdateGate<NodeStatus::Skipped>>(
        nodes, "SkipUnlessUpdated", "Starts its child if a key was written since it last asked, and else is skipped.")
        .skips = true;
    add_watcher<decorator, UpdateGate<NodeStatus::Running>>(nodes, "WaitValueUpdate",
                                                            "Runs until a key is written, and then plays its child.");
}

} // namespace creator::ai
