#include "ai/language/typing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace creator::ai {
namespace {

/// A type is passed on through this many keys that are assigned before their source is. Beyond, it is found in play.
constexpr int most_inference_rounds = 8;

bool may_be_number(KnownType value)
{
    return value.type == ValueType::None || is_numeric(value.type);
}

bool may_read_as_number(KnownType value)
{
    return may_be_number(value) || (value.type == ValueType::String && !value.is_word);
}

bool may_be_compared(Opcode opcode, KnownType a, KnownType b)
{
    if (opcode > Opcode::Unequal && std::max(a.type, b.type) > ValueType::String) {
        return false;
    }
    return a.type == b.type || a.type == ValueType::None || b.type == ValueType::None ||
           (may_read_as_number(a) && may_read_as_number(b));
}

/// Runs an expression on types, through both sides of every jump.
class TypeWalk {
public:
    TypeWalk(Expression& expression, std::span<KnownKey> keys, StringPool& strings)
        : expression_(expression), keys_(keys), strings_(strings)
    {
        for (Instruction& instruction : expression.code) {
            step(instruction);
        }
    }

    std::optional<ExpressionMistake> mistake;
    bool has_inferred = false;

private:
    KnownType pop()
    {
        const KnownType top = stack_.back();
        stack_.pop_back();
        return top;
    }

    void require(bool holds, const Instruction& instruction, KnownType left, KnownType right = {})
    {
        if (!holds && !mistake) {
            mistake = type_mistake(expression_, instruction, left.type, right.type);
        }
    }

    void step(Instruction& instruction)
    {
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::Constant) {
            const Operand& value = instruction.constant;
            stack_.push_back(
                {value.type, value.type == ValueType::String && !number_in(strings_.text(value.payload[0]))});
        } else if (opcode == Opcode::Load) {
            stack_.push_back(keys_[instruction.target].known);
        } else if (opcode == Opcode::Store) {
            store(instruction);
        } else if (opcode == Opcode::Drop) {
            pop();
        } else if (opcode == Opcode::Negate || opcode == Opcode::Complement) {
            const KnownType value = pop();
            require(may_be_number(value), instruction, value);
            stack_.push_back(opcode == Opcode::Complement ? KnownType{ValueType::Int} : sum_of(value, value));
        } else if (opcode >= Opcode::Add && opcode <= Opcode::AtLeast) {
            const KnownType right = pop();
            stack_.back() = combine(instruction, stack_.back(), right);
        } else if (opcode == Opcode::EndIf) {
            const KnownType b = pop();
            const KnownType a = pop();
            stack_.push_back(a.type == b.type                           ? KnownType{a.type, a.is_word && b.is_word}
                             : is_numeric(a.type) && is_numeric(b.type) ? sum_of(a, b)
                                                                        : KnownType{});
        } else if (opcode != Opcode::Else) {
            const KnownType value = pop();
            require(may_read_as_number(value) || value.type == ValueType::Entity, instruction, value);
            if (opcode == Opcode::Truth || opcode == Opcode::Not) {
                stack_.push_back({ValueType::Bool});
            }
        }
    }

    static KnownType sum_of(KnownType a, KnownType b)
    {
        return a.type == ValueType::Float || b.type == ValueType::Float ? KnownType{ValueType::Float}
               : is_numeric(a.type) && is_numeric(b.type)               ? KnownType{ValueType::Int}
                                                                        : KnownType{};
    }

    KnownType combine(const Instruction& instruction, KnownType a, KnownType b)
    {
        const Opcode opcode = instruction.opcode;
        const auto may_be_text = [](KnownType v) { return v.type == ValueType::None || v.type == ValueType::String; };
        if (opcode >= Opcode::Equal) {
            require(may_be_compared(opcode, a, b), instruction, a, b);
            return instruction.chained ? b : KnownType{ValueType::Bool};
        }
        if (opcode == Opcode::Join) {
            require(std::max(a.type, b.type) <= ValueType::String, instruction, a, b);
            return {ValueType::String};
        }
        if (opcode == Opcode::Add && may_be_text(a) && may_be_text(b)) {
            return {std::max(a.type, b.type)};
        }
        require(may_be_number(a) && may_be_number(b), instruction, a, b);
        return opcode == Opcode::Divide   ? KnownType{ValueType::Float}
               : opcode >= Opcode::BitAnd ? KnownType{ValueType::Int}
                                          : sum_of(a, b);
    }

    void store(Instruction& instruction)
    {
        KnownKey& key = keys_[instruction.target];
        KnownType& value = stack_.back();
        const bool widens = is_numeric(key.known.type) && is_numeric(value.type) && value.type > key.known.type;
        if (key.is_inferred && (key.known.type == ValueType::None || widens)) {
            has_inferred |= std::exchange(key.known, value) != value;
        }
        const ValueType wanted = key.known.type;
        Instruction& last = *(&instruction - 1);
        const bool is_constant = last.opcode == Opcode::Constant;
        if (is_constant && value.type == ValueType::String && wanted > ValueType::String) {
            if (const std::optional<Value> meant = parse_literal(strings_.text(last.constant.payload[0]), wanted)) {
                last.constant = {0, wanted, authored_cell(*meant, wanted, strings_).payload};
                value = {wanted};
            }
        }
        const double number = is_constant ? last.constant.number : 0;
        const bool fits = wanted == ValueType::Bool ? number == 0 || number == 1
                                                    : wanted != ValueType::Int || number == std::trunc(number);
        require(wanted == ValueType::None || value.type == ValueType::None ||
                    (is_numeric(wanted) ? fits && may_read_as_number(value) : wanted == value.type),
                instruction, key.known, value);
    }

    Expression& expression_;
    std::span<KnownKey> keys_;
    StringPool& strings_;
    std::vector<KnownType> stack_;
};

} // namespace

void infer_key_types(std::span<Expression> expressions, std::span<KnownKey> keys, StringPool& strings)
{
    bool has_inferred = true;
    for (int round = 0; has_inferred && round < most_inference_rounds; ++round) {
        has_inferred = false;
        for (Expression& expression : expressions) {
            has_inferred |= TypeWalk(expression, keys, strings).has_inferred;
        }
    }
}

std::optional<ExpressionMistake> check_types(Expression& expression, std::span<KnownKey> keys, StringPool& strings)
{
    return TypeWalk(expression, keys, strings).mistake;
}

} // namespace creator::ai
