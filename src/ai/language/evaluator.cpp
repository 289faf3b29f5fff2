#include "ai/language/evaluator.hpp"

#include "ai/executor.hpp"
#include "ai/literals.hpp"

#include <creator/world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace creator::ai {
namespace {

void set_number(Operand& operand, ValueType type, double number)
{
    operand.type = type;
    operand.number = type == ValueType::Float ? static_cast<float>(number) : number;
}

void set_truth(Operand& operand, bool truth)
{
    operand.type = ValueType::Bool;
    operand.number = truth ? 1 : 0;
}

bool is_whole_within(double number, double least, double most)
{
    return number >= least && number <= most && static_cast<double>(static_cast<std::int64_t>(number)) == number;
}

bool fits_int(double number)
{
    return is_whole_within(number, INT32_MIN, INT32_MAX);
}

bool has_bits(const Operand& operand)
{
    constexpr double most = 0x1p53;
    return is_numeric(operand.type) && is_whole_within(operand.number, -most, most);
}

/// Takes in a cell of a type up to String. False for the others.
bool load_scalar(Operand& operand, std::uint32_t tag, const std::uint32_t* payload)
{
    operand.type = static_cast<ValueType>(tag);
    if (operand.type == ValueType::Float) {
        operand.number = std::bit_cast<float>(*payload);
    } else if (operand.type == ValueType::Int || operand.type == ValueType::Bool) {
        operand.number = std::bit_cast<std::int32_t>(*payload);
    } else if (operand.type == ValueType::String) {
        operand.payload = {*payload};
    } else {
        return false;
    }
    return true;
}

/// Writes the payload of a cell of a type up to String, if the value is of that kind and fits.
bool store_scalar(const Operand& operand, ValueType type, std::uint32_t* payload)
{
    if (type == ValueType::String && operand.type == type) {
        *payload = operand.payload[0];
    } else if (is_numeric(operand.type) && type == ValueType::Float) {
        *payload = std::bit_cast<std::uint32_t>(static_cast<float>(operand.number));
    } else if (is_numeric(operand.type) && (type == ValueType::Int    ? fits_int(operand.number)
                                            : type == ValueType::Bool ? is_whole_within(operand.number, 0, 1)
                                                                      : false)) {
        *payload = static_cast<std::uint32_t>(static_cast<std::int32_t>(operand.number));
    } else {
        return false;
    }
    return true;
}

template <class T>
bool is_in_order(Opcode opcode, const T& a, const T& b)
{
    return opcode == Opcode::Less      ? a < b
           : opcode == Opcode::AtMost  ? a <= b
           : opcode == Opcode::Greater ? a > b
                                       : a >= b;
}

bool compare_numbers(Opcode opcode, double a, double b, bool rounded)
{
    return opcode > Opcode::Unequal ? is_in_order(opcode, a, b)
                                    : (a == b || (rounded && is_nearly_equal(a, b))) == (opcode == Opcode::Equal);
}

/// One run of an expression. Numbers in cells that can be used directly take the short paths; the members that give
/// false have given the warning.
class Evaluation {
public:
    Evaluation(const Executor& executor, const Expression& expression) : executor_(executor), expression_(expression) {}

    std::optional<bool> run() const
    {
        // The first place is never used, so that `top` stays inside the array.
        std::array<Operand, limits::script_nesting + 2> stack;
        Operand* top = stack.data();
        top->number = 0;
        const detail::BoardCells& cells = executor_.agent().cells;
        const Instruction* const first = expression_.code.data();
        const Instruction* const end = first + expression_.code.size();
        for (const Instruction* next = first; next != end;) {
            const Instruction& step = *next++;
            bool goes_on = true;
            bool jumps = false;
            switch (step.opcode) {
            case Opcode::Constant:
                *++top = step.constant;
                continue;
            case Opcode::Load:
                ++top;
                goes_on = (step.offset < cells.direct_size &&
                           load_scalar(*top, cells.words[step.offset], cells.words + step.offset + 1)) ||
                          load(step, *top);
                break;
            case Opcode::Store:
                goes_on = (step.offset < cells.direct_size &&
                           store_scalar(*top, static_cast<ValueType>(cells.words[step.offset]),
                                        cells.words + step.offset + 1)) ||
                          store(step, *top);
                break;
            case Opcode::Drop:
                --top;
                continue;
            case Opcode::Equal:
            case Opcode::Unequal:
            case Opcode::Less:
            case Opcode::AtMost:
            case Opcode::Greater:
            case Opcode::AtLeast:
                --top;
                goes_on = compare(step, top[0], top[1]);
                jumps = goes_on && step.chained && top->number == 0;
                if (step.chained && !jumps) {
                    top[0] = top[1];
                }
                break;
            case Opcode::Truth:
                goes_on = make_truth(step, *top);
                break;
            case Opcode::And:
            case Opcode::Or:
            case Opcode::Then:
                goes_on = make_truth(step, *top);
                jumps = goes_on && (top->number != 0) == (step.opcode == Opcode::Or);
                top -= jumps && step.opcode != Opcode::Then ? 0 : 1;
                break;
            case Opcode::Else:
                jumps = true;
                break;
            case Opcode::EndIf:
                continue;
            case Opcode::Not:
            case Opcode::Negate:
            case Opcode::Complement:
                goes_on = apply_prefix(step, *top);
                break;
            default:
                --top;
                goes_on = calculate(step, top[0], top[1]);
            }
            if (!goes_on) [[unlikely]] {
                return std::nullopt;
            }
            if (jumps) {
                next = first + step.target;
            }
        }
        return !expression_.is_test || top->number != 0;
    }

private:
    [[nodiscard]] StringPool& strings() const { return executor_.board().strings(); }

    template <class Describe>
    bool stop(Describe describe) const
    {
        if (!executor_.has_warned()) {
            const ExpressionMistake mistake = describe();
            executor_.warn(fmt::format("stopped its '{}', which {}", expression_.source->name, mistake.cause),
                           mistake.remedy, locate_in_script(*expression_.source, mistake.at, executor_.node().where));
        }
        return false;
    }

    [[gnu::noinline]] bool refuse(const Instruction& step, ValueType left, ValueType right = ValueType::None) const
    {
        return stop([&] { return type_mistake(expression_, step, left, right); });
    }

    bool lacks_value(const Instruction& step) const
    {
        return stop([&] {
            const std::string_view key = expression_.token_of(step);
            return ExpressionMistake{step.at, fmt::format("uses the key '{}' while that has no value", key),
                                     fmt::format("add it to the blackboard, or make it first with {} := ...", key)};
        });
    }

    [[nodiscard]] std::optional<double> number_of(const Operand& operand) const
    {
        return is_numeric(operand.type)            ? operand.number
               : operand.type == ValueType::String ? number_in(strings().text(operand.payload[0]))
                                                   : std::nullopt;
    }

    [[gnu::noinline]] bool load(const Instruction& step, Operand& operand) const
    {
        const Cell cell = executor_.board().read_port({.slot = step.target});
        if (!load_scalar(operand, cell.tag, cell.payload.data())) {
            operand.payload = cell.payload;
        }
        return cell.tag != 0 || lacks_value(step);
    }

    [[nodiscard]] std::optional<Cell> cell_of(Operand operand, ValueType type) const
    {
        Cell cell{static_cast<std::uint32_t>(type)};
        if (type > ValueType::String && operand.type == type) {
            cell.payload = operand.payload;
            return cell;
        }
        if (const std::optional<double> number = is_numeric(type) ? number_of(operand) : std::nullopt) {
            operand = {*number, ValueType::Int, {}};
        }
        return store_scalar(operand, type, cell.payload.data()) ? std::optional(cell) : std::nullopt;
    }

    /// A key keeps its type if the value fits that. Only one that nothing declares can take another.
    [[gnu::noinline]] bool store(const Instruction& step, const Operand& operand) const
    {
        const Board board = executor_.board();
        const BoardLayout& layout = executor_.agent().plan().layout;
        const ValueType held = board.peek(layout.key_of(step.target)).type();
        if (held == ValueType::None && !step.creates) {
            return lacks_value(step);
        }
        const ValueType wanted = step.declared || held == ValueType::None ? layout.slot(step.target).type : held;
        std::optional<Cell> cell = cell_of(operand, wanted);
        if (!cell && !step.declared) {
            cell = cell_of(operand, operand.type);
        }
        if (!cell) {
            return refuse(step, step.declared ? wanted : operand.type, operand.type);
        }
        board.write_port({.slot = step.target}, *cell);
        return true;
    }

    bool make_truth(const Instruction& step, Operand& operand) const
    {
        if (is_numeric(operand.type)) [[likely]] {
            set_truth(operand, operand.number != 0);
            return true;
        }
        return make_truth_of_other(step, operand);
    }

    [[gnu::noinline]] bool make_truth_of_other(const Instruction& step, Operand& operand) const
    {
        if (operand.type == ValueType::Entity) {
            set_truth(operand, executor_.world().is_alive(detail::load_payload<EntityRef>(operand.payload.data())));
        } else if (const std::optional<double> number = number_of(operand)) {
            set_truth(operand, *number != 0);
        } else {
            return refuse(step, operand.type);
        }
        return true;
    }

    bool apply_prefix(const Instruction& step, Operand& operand) const
    {
        if (step.opcode == Opcode::Not) {
            if (!make_truth(step, operand)) {
                return false;
            }
            set_truth(operand, operand.number == 0);
        } else if (step.opcode == Opcode::Negate && is_numeric(operand.type)) {
            set_number(operand, std::max(operand.type, ValueType::Int), 0 - operand.number);
        } else if (step.opcode == Opcode::Complement && has_bits(operand)) {
            set_number(operand, ValueType::Int, -1 - operand.number);
        } else {
            return refuse(step, operand.type);
        }
        return true;
    }

    bool compare(const Instruction& step, Operand& a, const Operand& b) const
    {
        if (is_numeric(a.type) && is_numeric(b.type)) [[likely]] {
            set_truth(a,
                      compare_numbers(step.opcode, a.number, b.number, std::max(a.type, b.type) == ValueType::Float));
            return true;
        }
        return compare_others(step, a, b);
    }

    [[gnu::noinline]] bool compare_others(const Instruction& step, Operand& a, const Operand& b) const
    {
        if (a.type == b.type && step.opcode <= Opcode::Unequal) {
            const bool same = a.type == ValueType::String ? a.payload[0] == b.payload[0] : value_of(a) == value_of(b);
            set_truth(a, same == (step.opcode == Opcode::Equal));
        } else if (a.type == ValueType::String && b.type == ValueType::String) {
            set_truth(a, is_in_order(step.opcode, strings().text(a.payload[0]), strings().text(b.payload[0])));
        } else if (const std::optional<double> x = number_of(a), y = number_of(b); x && y) {
            set_truth(a, compare_numbers(step.opcode, *x, *y, true));
        } else {
            return refuse(step, a.type, b.type);
        }
        return true;
    }

    /// For a vector or an entity.
    [[nodiscard]] Value value_of(const Operand& operand) const
    {
        return to_value({static_cast<std::uint32_t>(operand.type), operand.payload}, strings());
    }

    bool calculate(const Instruction& step, Operand& a, const Operand& b) const
    {
        const Opcode opcode = step.opcode;
        if (!is_numeric(a.type) || !is_numeric(b.type) || opcode >= Opcode::Join) [[unlikely]] {
            return opcode > Opcode::Join ? combine_bits(step, a, b) : join(step, a, b);
        }
        const double result = opcode == Opcode::Add        ? a.number + b.number
                              : opcode == Opcode::Subtract ? a.number - b.number
                              : opcode == Opcode::Multiply ? a.number * b.number
                                                           : a.number / b.number;
        const bool is_whole =
            std::max(a.type, b.type) != ValueType::Float && (opcode != Opcode::Divide || fits_int(result));
        set_number(a, is_whole ? ValueType::Int : ValueType::Float, result);
        return true;
    }

    [[gnu::noinline]] bool combine_bits(const Instruction& step, Operand& a, const Operand& b) const
    {
        if (!has_bits(a) || !has_bits(b)) {
            return refuse(step, a.type, b.type);
        }
        const auto x = static_cast<std::int64_t>(a.number);
        const auto y = static_cast<std::int64_t>(b.number);
        const std::int64_t bits = step.opcode == Opcode::BitAnd ? x & y : step.opcode == Opcode::BitOr ? x | y : x ^ y;
        set_number(a, ValueType::Int, static_cast<double>(bits));
        return true;
    }

    /// Allocates only for a text that the world does not hold yet.
    [[gnu::noinline]] bool join(const Instruction& step, Operand& a, const Operand& b) const
    {
        const bool joins = step.opcode == Opcode::Join
                               ? std::max(a.type, b.type) <= ValueType::String
                               : step.opcode == Opcode::Add && a.type == ValueType::String && b.type == a.type;
        if (!joins) {
            return refuse(step, a.type, b.type);
        }
        NumberText room;
        std::string& text = strings().scratch();
        text.clear();
        for (const Operand* part : {static_cast<const Operand*>(&a), &b}) {
            text +=
                is_numeric(part->type) ? number_text(part->type, part->number, room) : strings().text(part->payload[0]);
        }
        if (text.size() > limits::script_text) {
            return stop([&] {
                return ExpressionMistake{step.at,
                                         fmt::format("makes a text past the limit of {} bytes", limits::script_text),
                                         "start the text anew"};
            });
        }
        a = {0, ValueType::String, {strings().intern(text)}};
        return true;
    }

    const Executor& executor_;
    const Expression& expression_;
};

} // namespace

bool is_nearly_equal(double a, double b)
{
    const double scale = std::max(1.0, std::min(std::abs(a), std::abs(b)));
    return a == b || (std::isfinite(scale) && std::abs(a - b) <= std::numeric_limits<float>::epsilon() * scale);
}

std::optional<bool> evaluate(const Executor& executor, const Expression& expression)
{
    return Evaluation(executor, expression).run();
}

} // namespace creator::ai
