#pragma once

// The script language of trees. "Script" means C# elsewhere in this module, so a compiled one is an Expression.

#include "ai/board_layout.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace creator::ai {

/// A value on the stack. Bool, Int and Float are in `number`, and the other types in `payload`, as a cell has them.
/// It has no initializers, so that a stack costs nothing to make.
struct Operand {
    double number;
    ValueType type;
    std::array<std::uint32_t, 4> payload;
};

[[nodiscard]] constexpr bool is_numeric(ValueType type)
{
    return type >= ValueType::Bool && type <= ValueType::Float;
}

enum class Opcode : std::uint8_t {
    Constant,
    Load,
    /// Leaves the value on the stack.
    Store,
    Drop,
    /// Turns the top into a Bool.
    Truth,
    Not,
    Negate,
    Complement,
    Add,
    Subtract,
    Multiply,
    Divide,
    Join,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// These jump, and keep the top, if it decides the result. Else they drop it.
    And,
    Or,
    /// `c ? a : b` is c Then a Else b EndIf. Then drops the top, and jumps if it is false. Else jumps.
    Then,
    Else,
    EndIf,
};

struct Instruction {
    Opcode opcode = Opcode::Constant;
    /// A comparison that another follows, as in `a < b < c`: it leaves its right side if it holds, and else jumps.
    bool chained = false;
    /// A Store that may give the key its first value.
    bool creates = false;
    /// A Store whose key has its type from the blackboard or a port.
    bool declared = false;
    /// Where its token lies in the text.
    std::uint32_t at = 0;
    std::uint32_t length = 0;
    /// The instruction to jump to, or a key's slot.
    std::uint32_t target = 0;
    /// Of a key's cell.
    std::uint32_t offset = 0;
    Operand constant{};
};

/// Instructions for a stack machine, in postfix order. Jumps only lead forward.
struct Expression {
    const PortBinding* source = nullptr;
    std::uint32_t node = 0;
    /// It ends with a Bool on the stack. Otherwise it runs for its effects.
    bool is_test = false;
    std::vector<Instruction> code;

    /// The operator, or for Load and Store the key's name.
    [[nodiscard]] std::string_view token_of(const Instruction& instruction) const
    {
        return std::string_view(source->text).substr(instruction.at, instruction.length);
    }
};

/// `cause` continues a sentence that starts with the script, as in "the _skipIf of Flee ...".
struct ExpressionMistake {
    std::uint32_t at = 0;
    std::string cause;
    std::string remedy;
};

/// Fills `code` from the source's text, but for the keys' slots. Stops at the first mistake.
[[nodiscard]] std::optional<ExpressionMistake> parse_expression(Expression& expression, StringPool& strings);

/// Where a byte of a script is written, or `otherwise` if that is not known.
[[nodiscard]] SourceLocation locate_in_script(const PortBinding& script, std::uint32_t at,
                                              const SourceLocation& otherwise);

/// What a text stands for beside a number: a number, or true or false.
[[nodiscard]] std::optional<double> number_in(std::string_view text);

/// The mistake of giving an instruction values of these types. `right` is None for one that takes a single value.
[[nodiscard]] ExpressionMistake type_mistake(const Expression& expression, const Instruction& instruction,
                                             ValueType left, ValueType right);

} // namespace creator::ai
