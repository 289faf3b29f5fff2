#include "ai/language/evaluator.hpp"
#include "ai/literals.hpp"
#include "ai/nodes/built_in.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <compare>

namespace creator::ai {
namespace {

/// An untyped port's value, as `type` if it is a literal that can be read so, or a number that loses nothing.
Cell port_as(const Executor& executor, std::size_t index, ValueType type)
{
    const Cell value = executor.port(index);
    const BoundPort& port = executor.ports()[index];
    if (type == ValueType::None || value.type() == type) {
        return value;
    }
    if (type == ValueType::Float && value.is_number()) {
        return Cell::of(type, static_cast<float>(value.number()));
    }
    StringPool& strings = executor.board().strings();
    const std::optional<Value> parsed = port.slot == none ? parse_literal(strings.text(port.text), type) : std::nullopt;
    return parsed ? executor.board().read_port({.literal = authored_cell(*parsed, type, strings)}) : value;
}

/// Unordered for values that differ and are not both numbers or both strings.
std::partial_ordering compare_cells(const Cell& a, const Cell& b, const StringPool& strings)
{
    if (a.is_number() && b.is_number()) {
        return a.number() <=> b.number();
    }
    if (a.type() == ValueType::String && b.type() == ValueType::String) {
        return strings.text(a.string_id()) <=> strings.text(b.string_id());
    }
    return a.tag != 0 && to_value(a, strings) == to_value(b, strings) ? std::partial_ordering::equivalent
                                                                      : std::partial_ordering::unordered;
}

bool holds_truth_words(const Executor& executor, const BoundPort& port)
{
    return executor.agent().plan().layout.slot(port.slot).holds_truth_words;
}

struct SetBlackboardNode {
    static NodeStatus tick(NodeContext& context)
    {
        const Executor& executor = Executor::of(context);
        const BoundPort& key = executor.ports()[0];
        const ValueType held = executor.board().read_port(key, false).type();
        const Cell value =
            port_as(executor, 1, held == ValueType::Bool && holds_truth_words(executor, key) ? ValueType::None : held);
        if (value.tag == 0) {
            executor.warn("copies a key that has no value", "it fails instead; set that key first");
            return NodeStatus::Failure;
        }
        executor.board().write_port(key, value);
        return NodeStatus::Success;
    }
};

struct UnsetBlackboardNode {
    static NodeStatus tick(NodeContext& context)
    {
        const Executor& executor = Executor::of(context);
        const BoundPort& key = executor.ports()[0];
        const bool names_root = executor.board().strings().text(key.text).starts_with('@');
        if (names_root || executor.agent().plan().layout.slot(key.slot).scope == executor.board().scope()) {
            executor.board().write_port(key, {});
        } else {
            executor.warn("does nothing, since its key belongs to the tree outside this subtree",
                          "unset it there, or write @ before the name of a key of the root");
        }
        return NodeStatus::Success;
    }
};

struct Comparison {
    std::string_view symbol;
    std::string_view word;
    bool (*holds)(std::partial_ordering order);
};

constexpr std::array<Comparison, 6> comparisons{{
    {"==", "eq", [](std::partial_ordering order) { return std::is_eq(order); }},
    {"!=", "ne", [](std::partial_ordering order) { return !std::is_eq(order); }},
    {"<", "lt", [](std::partial_ordering order) { return std::is_lt(order); }},
    {"<=", "le", [](std::partial_ordering order) { return std::is_lteq(order); }},
    {">", "gt", [](std::partial_ordering order) { return std::is_gt(order); }},
    {">=", "ge", [](std::partial_ordering order) { return std::is_gteq(order); }},
}};

const Comparison* find_comparison(std::string_view text)
{
    const auto* found = std::ranges::find_if(
        comparisons, [&](const Comparison& each) { return each.symbol == text || each.word == text; });
    return found == comparisons.end() ? nullptr : found;
}

PortInfo operator_port()
{
    PortInfo port = optional_port("operator", FieldType::String, "==");
    for (const Comparison& comparison : comparisons) {
        port.type.choices.push_back({std::string(comparison.symbol)});
        port.type.choices.push_back({std::string(comparison.word)});
    }
    return port;
}

void warn_if_pointless(const Executor& executor, const Comparison& comparison, const Cell& left, const Cell& right)
{
    if ((left.is_number() && right.is_number()) || executor.has_warned()) {
        return;
    }
    if (left.type() != right.type()) {
        executor.warn(fmt::format("compares values of the types {} and {}, which are never equal or in order",
                                  to_string(left.type()), to_string(right.type())),
                      "give a value of the key's type");
    } else if (left.type() != ValueType::String && comparison.word != "eq" && comparison.word != "ne") {
        executor.warn(
            fmt::format("uses {} on the type {}, which has no order", comparison.symbol, to_string(left.type())),
            "write == or !=");
    }
}

struct CompareBlackboardNode {
    static bool check(NodeContext& context)
    {
        const Executor& executor = Executor::of(context);
        const Comparison* comparison = find_comparison(port_text(context, 1));
        const Cell left = executor.port(0);
        const Cell right = port_as(executor, 2, left.type());
        if (comparison == nullptr) {
            executor.warn("has an unknown operator", "it fails instead; write ==, !=, <, <=, > or >=");
        } else if (left.tag == 0 || right.tag == 0) {
            executor.warn("compares a key that has no value", "it fails instead; add the key to the blackboard");
        } else {
            warn_if_pointless(executor, *comparison, left, right);
            return comparison->holds(compare_cells(left, right, executor.board().strings()));
        }
        return false;
    }
};

/// What a Switch compares: a value's text and, if it reads as one, its number.
class SwitchValue {
public:
    SwitchValue(const Executor& executor, std::size_t index) : cell_(executor.port(index))
    {
        const BoundPort& port = executor.ports()[index];
        const StringPool& strings = executor.board().strings();
        if (cell_.type() == ValueType::String) {
            // "true" is a text and no number, and " 1" too.
            const std::string_view text = strings.text(cell_.string_id());
            const std::optional<Value> number =
                text == trim(text) ? parse_literal(text, ValueType::Float) : std::nullopt;
            number_ = number ? number_in(text) : std::nullopt;
            word_ = text;
        } else if (cell_.type() == ValueType::Bool) {
            word_ = cell_.payload[0] != 0 ? "true" : "false";
            const bool is_word = port.slot == none || holds_truth_words(executor, port);
            number_ = is_word ? std::nullopt : std::optional(cell_.number());
        } else if (cell_.is_number()) {
            number_ = cell_.number();
        }
    }

    [[nodiscard]] ValueType type() const { return cell_.type(); }
    [[nodiscard]] const Cell& cell() const { return cell_; }
    [[nodiscard]] bool matches(const SwitchValue& other) const
    {
        const bool are_whole = type() != ValueType::Float && other.type() != ValueType::Float;
        return (word_ && word_ == other.word_) ||
               (number_ && other.number_ &&
                (are_whole ? number_ == other.number_ : is_nearly_equal(*number_, *other.number_)));
    }

private:
    Cell cell_;
    std::optional<std::string_view> word_;
    std::optional<double> number_;
};

struct SwitchNode {
    static Flow tick(NodeContext& context)
    {
        const Executor& executor = Executor::of(context);
        const SwitchValue variable(executor, 0);
        const auto matches = [&](std::size_t index) {
            const SwitchValue option(executor, index);
            if (option.type() == ValueType::None || variable.matches(option)) {
                return option.type() != ValueType::None;
            }
            // A literal is also read as the variable's type, such as a vector.
            return variable.type() >= ValueType::String &&
                   std::is_eq(compare_cells(variable.cell(), port_as(executor, index, variable.type()),
                                            executor.board().strings()));
        };
        std::uint32_t child = 0;
        while (child + 1 < context.child_count() && !matches(child + 1)) {
            ++child;
        }
        return Flow::switch_to(child);
    }
};

/// 0 cases stands for any number.
void add_switch(NodeList& nodes, std::uint32_t cases)
{
    NodeDefinition& node = add_built_in<NodeKind::Composite, SwitchNode>(
        nodes, cases == 0 ? "Switch" : fmt::format("Switch{}", cases),
        "Plays the child whose case equals the variable, or else its last child.",
        {required_port("variable", FieldType::Any)});
    for (std::uint32_t i = 1; i <= std::max(cases, 1U); ++i) {
        node.type.ports.push_back({.name = fmt::format("case_{}", i), .required = cases == 0});
    }
    node.has_cases = true;
    node.min_children = std::max(cases, 1U) + 1;
    node.max_children = cases == 0 ? node.max_children : cases + 1;
}

PortInfo written_key(std::string name)
{
    return {.name = std::move(name), .direction = PortDirection::Output, .required = true};
}

} // namespace

void add_blackboard_nodes(NodeList& nodes)
{
    add_built_in<NodeKind::Action, SetBlackboardNode>(
        nodes, "SetBlackboard", "Writes a literal, or another key's value, to a key.",
        {written_key("output_key"), required_port("value", FieldType::Any)})
        .keyed = true;
    add_built_in<NodeKind::Action, UnsetBlackboardNode>(nodes, "UnsetBlackboard", "Removes a key.",
                                                        {written_key("key")})
        .keyed = true;
    NodeDefinition& compare = add_built_in<NodeKind::Condition, CompareBlackboardNode>(
        nodes, "CompareBlackboard", "Compares a key with a literal or another key.",
        {required_port("key", FieldType::Any), operator_port(), required_port("value", FieldType::Any)});
    compare.keyed = true;
    for (const std::uint32_t cases : {0, 2, 3, 4, 5, 6}) {
        add_switch(nodes, cases);
    }
}

} // namespace creator::ai
