#include "ai/language/expression.hpp"

#include "ai/literals.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace creator {
namespace ai {
namespace {

/// The bytes that the first character of a value takes in XML.
std::size_t written_length(std::string_view written)
{
    constexpr std::array<std::string_view, 6> escapes{"&lt;", "&gt;", "&amp;", "&apos;", "&quot;", "&#"};
    const bool is_escape =
        std::ranges::any_of(escapes, [&](std::string_view each) { return written.starts_with(each); });
    return is_escape ? std::min(written.find(';'), written.size() - 1) + 1 : 1;
}

} // namespace

SourceLocation locate_in_script(const PortBinding& script, std::uint32_t at, const SourceLocation& otherwise)
{
    if (script.where.line == 0) {
        return otherwise;
    }
    SourceLocation where = script.where;
    std::string_view written = script.written.empty() ? script.text : script.written;
    for (std::size_t passed = 0; passed < at && !written.empty(); ++passed) {
        const std::size_t length = script.written.empty() ? 1 : written_length(written);
        // One escape may stand for several bytes.
        while (length > 1 && passed + 1 < script.text.size() &&
               (static_cast<unsigned char>(script.text[passed + 1]) & 0xc0U) == 0x80) {
            ++passed;
        }
        where.line += written.front() == '\n' ? 1 : 0;
        where.column = written.front() == '\n' ? 1 : where.column + static_cast<std::uint32_t>(length);
        written.remove_prefix(length);
    }
    return where;
}

std::optional<double> number_in(std::string_view text)
{
    for (const ValueType type : {ValueType::Int, ValueType::Float, ValueType::Bool}) {
        if (const std::optional<Value> value = parse_literal(text, type)) {
            return type == ValueType::Int     ? static_cast<double>(std::get<std::int32_t>(*value))
                   : type == ValueType::Float ? static_cast<double>(std::get<float>(*value))
                                              : static_cast<double>(std::get<bool>(*value));
        }
    }
    return std::nullopt;
}

ExpressionMistake type_mistake(const Expression& expression, const Instruction& instruction, ValueType left,
                               ValueType right)
{
    const std::string_view token = expression.token_of(instruction);
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::Store) {
        return {instruction.at,
                fmt::format("gives the key '{}', of the type {}, a value of the type {} that does not fit it", token,
                            to_string(left), to_string(right)),
                fmt::format("assign {}, or use another key", literal_example(left))};
    }
    if (opcode == Opcode::Truth || opcode == Opcode::Not || opcode >= Opcode::And) {
        return {instruction.at, fmt::format("takes a value of the type {} for true or false", to_string(left)),
                "compare it with == or !="};
    }
    const bool compares = opcode >= Opcode::Equal;
    const bool is_bitwise = opcode == Opcode::Complement || (opcode >= Opcode::BitAnd && opcode <= Opcode::BitXor);
    const std::string types = left == ValueType::None || right == ValueType::None
                                  ? fmt::format("the type {}", to_string(std::max(left, right)))
                                  : fmt::format("the types {} and {}", to_string(left), to_string(right));
    return {instruction.at, fmt::format("uses {} on {}", token, types),
            compares                 ? "compare values of one type; only numbers and texts have an order"
            : is_bitwise             ? "give it whole numbers"
            : opcode == Opcode::Join ? "give it texts or numbers"
            : opcode == Opcode::Add  ? "add two numbers, or join a text and a number with .."
                                     : "give it numbers"};
}

} // namespace ai

bool is_node_condition(std::string_view port)
{
    return std::ranges::find(node_conditions, port) != node_conditions.end();
}

bool is_script_port(std::string_view port)
{
    return port == "code" || port == "if" || is_node_condition(port);
}

} // namespace creator
