// The part of PortBinder that compiles scripts, and gives their keys slots and types.

#include "ai/language/typing.hpp"
#include "ai/literals.hpp"
#include "ai/port_binder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {

void PortBinder::bind_conditions()
{
    for (const PortBinding& binding : program_.placed.back().node->ports) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(node_conditions, binding.name) - node_conditions.begin());
        if (index != node_conditions.size() && !trim(binding.text).empty()) {
            const std::uint32_t expression = bind_expression(binding, index <= NodeDetails::While);
            program_.details.back().conditions[index] = expression;
        }
    }
}

std::uint32_t PortBinder::bind_expression(const PortBinding& binding, bool is_test)
{
    Expression expression{&binding, static_cast<std::uint32_t>(program_.placed.size() - 1), is_test};
    if (const std::optional<ExpressionMistake> mistake = parse_expression(expression, strings_)) {
        report(expression, Severity::Error, *mistake);
        return none;
    }
    const std::vector<Instruction>& code = expression.code;
    const Instruction& last = code[code.size() - (is_test ? 2 : 1)];
    if (is_test && last.opcode == Opcode::Store) {
        report(expression, Severity::Warning,
               {last.at, fmt::format("assigns to '{}' where it should test", expression.token_of(last)),
                "write == to compare"});
    } else if (!is_test && last.opcode == Opcode::Equal) {
        report(expression, Severity::Warning, {last.at, "compares, and nothing uses the result", "write := to assign"});
    }
    const NodeSite site = site_of(expression);
    for (Instruction& instruction : expression.code) {
        if (instruction.opcode != Opcode::Load && instruction.opcode != Opcode::Store) {
            continue;
        }
        instruction.target =
            use_key(site, program_.details.back().scope, expression.token_of(instruction), {binding.name});
        if (instruction.target == none) {
            return none;
        }
        uses_.back().script = {&binding, instruction.at};
        facts(instruction.target).is_assigned |= instruction.opcode == Opcode::Store;
        facts(instruction.target).is_created |= instruction.creates;
    }
    program_.expressions.push_back(std::move(expression));
    return static_cast<std::uint32_t>(program_.expressions.size() - 1);
}

void PortBinder::settle_expressions()
{
    if (program_.expressions.empty()) {
        return;
    }
    std::vector<KnownKey> keys(layout_.slot_count());
    for (std::uint32_t index = 0; index < keys.size(); ++index) {
        const BoardLayout::Slot& slot = layout_.slot(index);
        const bool is_word = slot.type == ValueType::String && slot.initial.type() == slot.type &&
                             !number_in(strings_.text(slot.initial.string_id()));
        keys[index] = {{slot.type, is_word}, slot.type == ValueType::None && !facts(index).has_value};
    }
    infer_key_types(program_.expressions, keys, strings_);
    for (Expression& expression : program_.expressions) {
        if (const std::optional<ExpressionMistake> mistake = check_types(expression, keys, strings_)) {
            report(expression, Severity::Error, *mistake);
        }
        for (Instruction& instruction : expression.code) {
            if (instruction.opcode == Opcode::Store) {
                instruction.declared = layout_.slot(instruction.target).type != ValueType::None;
                instruction.creates |= instruction.declared || facts(instruction.target).has_value;
            }
        }
    }
    for (std::uint32_t index = 0; index < keys.size(); ++index) {
        layout_.slot(index).type = keys[index].known.type;
    }
}

NodeSite PortBinder::site_of(const Expression& expression) const
{
    return {program_.placed[expression.node].tree, program_.placed[expression.node].node};
}

void PortBinder::report(const Expression& expression, Severity severity, const ExpressionMistake& mistake)
{
    const NodeSite site = site_of(expression);
    problems_.add_in_script(
        site, {expression.source, mistake.at}, severity,
        fmt::format("the '{}' of {} {}", expression.source->name, describe(*site.node), mistake.cause), mistake.remedy);
}

} // namespace creator::ai
