// The second half of PortBinder: what can be decided only when every use of a key is known.

#include "ai/port_binder.hpp"

#include <creator/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace creator::ai {
namespace {

/// Each compares a key with all others.
constexpr std::size_t most_spelling_checks = 200;

} // namespace

void PortBinder::finish()
{
    // Writers decide before readers do, and a Float reader, which also takes an Int, decides last.
    std::vector<KeyUse> ranked = uses_;
    std::ranges::stable_sort(ranked, {}, [](const KeyUse& use) {
        return use.direction != PortDirection::Input ? 0 : use.type != ValueType::Float ? 1 : 2;
    });
    for (const KeyUse& use : ranked) {
        settle_type(use);
    }
    for (const LateLiteral& literal : late_literals_) {
        settle_literal(literal);
    }
    settle_expressions();
    std::vector<bool> checked(layout_.slot_count());
    std::size_t checks = 0;
    for (const KeyUse& use : uses_) {
        if (!checked[use.slot] && !facts(use.slot).is_given() && checks++ < most_spelling_checks) {
            check_has_value(use);
        }
        checked[use.slot] = true;
    }
    for (std::uint32_t node = 0; node < program_.details.size(); ++node) {
        validate(node);
    }
}

void PortBinder::settle_type(const KeyUse& use)
{
    BoardLayout::Slot& slot = layout_.slot(use.slot);
    const bool is_input = use.direction == PortDirection::Input;
    const bool widens = is_input && use.type == ValueType::Float && slot.type == ValueType::Int;
    // A port that takes a text also shows a number that a script has made.
    const bool shows =
        is_input && use.type == ValueType::String && slot.type <= ValueType::String && facts(use.slot).is_assigned;
    if (use.type == ValueType::None || use.type == slot.type || widens || shows) {
        return;
    }
    const std::string user = fmt::format("the port '{}' of {}", use.port, describe(*use.site.node));
    if (slot.type == ValueType::None) {
        slot.type = use.type;
        facts(use.slot).typed_by = user;
        return;
    }
    problems_.error(use.site,
                    fmt::format("{} has the type {}, but its key '{}' has the type {}, from {}", user,
                                to_string(use.type), slot.name, to_string(slot.type), facts(use.slot).typed_by),
                    "bind a key of the port's type");
}

void PortBinder::settle_literal(const LateLiteral& literal)
{
    BoardLayout::Slot& slot = layout_.slot(literal.slot);
    slot.holds_truth_words |= !literal.compared && slot.type == ValueType::None && !facts(literal.slot).is_assigned &&
                              std::holds_alternative<bool>(*parse_literal(literal.text, ValueType::None));
    if (literal.target == none) {
        slot.initial = parse(literal.site, literal.port, literal.text, slot.type);
        return;
    }
    Cell& value = program_.ports[literal.target].literal;
    const bool is_number = slot.type == ValueType::Int || slot.type == ValueType::Float;
    if (!(literal.compared && is_number && value.is_number())) {
        value = parse(literal.site, literal.port, literal.text, slot.type);
    }
}

/// A script may write any key, so only one that looks like a slip is reported.
void PortBinder::check_has_value(const KeyUse& use)
{
    const BoardLayout::Slot& slot = layout_.slot(use.slot);
    std::vector<std::string> known;
    for (const auto& [name, other] : layout_.names(slot.scope)) {
        if (facts(other).is_given()) {
            known.push_back(name);
        }
    }
    const std::string cause =
        fmt::format("the {}'{}' of {} uses the key '{}', which nothing declares or writes",
                    use.script.script != nullptr ? "" : "port ", use.port, describe(*use.site.node), slot.name);
    if (const std::optional<std::string> nearest = nearest_name(slot.name, known)) {
        const std::string remedy = fmt::format("did you mean '{}'? If not, add the key to the blackboard", *nearest);
        problems_.add_in_script(use.site, use.script, blackboard_ != nullptr ? Severity::Error : Severity::Warning,
                                cause, remedy);
    } else if (const std::uint32_t outer = layout_.find(0, slot.name).slot; outer != none && facts(outer).is_given()) {
        problems_.add_in_script(use.site, use.script, Severity::Warning, cause + " in this subtree",
                                fmt::format("remap it on the SubTree, or write {} for the root's key",
                                            use.script.script != nullptr ? "@" + slot.name : "{@" + slot.name + "}"));
    }
}

void PortBinder::validate(std::uint32_t node)
{
    const NodeDefinition& definition = program_.definition(node);
    if (definition.validate == nullptr) {
        return;
    }
    std::vector<Cell> literals;
    for (const BoundPort& port : program_.ports_of(node)) {
        literals.push_back(port.slot == none ? port.literal : Cell{});
    }
    const PlacedNode& placed = program_.placed[node];
    if (std::optional<LiteralMistake> complaint = definition.validate({*placed.node, literals, strings_})) {
        problems_.error({placed.tree, placed.node}, describe(*placed.node) + " " + complaint->cause,
                        std::move(complaint->remedy));
    }
}

} // namespace creator::ai
