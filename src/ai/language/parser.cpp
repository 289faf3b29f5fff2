#include "ai/language/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace creator::ai {
namespace {

/// How tightly an operator binds, loosest first.
enum class Binding : std::uint8_t { Assignment, Choice, Or, And, Comparison, BitOr, BitAnd, Sum, Product, Prefix };

struct Infix {
    std::string_view symbol;
    Binding binding;
    /// For an assignment, what it does before it stores.
    Opcode opcode;
};

/// Longer symbols come before those that they start with.
constexpr std::array<Infix, 23> infixes{{
    {":=", Binding::Assignment, Opcode::Store},
    {"+=", Binding::Assignment, Opcode::Add},
    {"-=", Binding::Assignment, Opcode::Subtract},
    {"*=", Binding::Assignment, Opcode::Multiply},
    {"/=", Binding::Assignment, Opcode::Divide},
    {"||", Binding::Or, Opcode::Or},
    {"&&", Binding::And, Opcode::And},
    {"==", Binding::Comparison, Opcode::Equal},
    {"!=", Binding::Comparison, Opcode::Unequal},
    {"<=", Binding::Comparison, Opcode::AtMost},
    {">=", Binding::Comparison, Opcode::AtLeast},
    {"..", Binding::Sum, Opcode::Join},
    {"=", Binding::Assignment, Opcode::Store},
    {"?", Binding::Choice, Opcode::Then},
    {"<", Binding::Comparison, Opcode::Less},
    {">", Binding::Comparison, Opcode::Greater},
    {"|", Binding::BitOr, Opcode::BitOr},
    {"^", Binding::BitOr, Opcode::BitXor},
    {"&", Binding::BitAnd, Opcode::BitAnd},
    {"+", Binding::Sum, Opcode::Add},
    {"-", Binding::Sum, Opcode::Subtract},
    {"*", Binding::Product, Opcode::Multiply},
    {"/", Binding::Product, Opcode::Divide},
}};

/// Doubles hold every whole number up to this.
constexpr double largest_whole_literal = 9007199254740992.0;

bool is_script_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool is_key_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_script_digit(c) ||
           static_cast<unsigned char>(c) >= 0x80;
}

/// Reads by precedence climbing, and writes instructions as it goes. A mistake moves it to the end of the text.
class ExpressionParser {
public:
    ExpressionParser(Expression& expression, StringPool& strings)
        : text_(expression.source->text), code_(expression.code), strings_(strings)
    {
    }

    std::optional<ExpressionMistake> parse(bool is_test)
    {
        for (skip(0);; emit(Opcode::Drop, at_, 0)) {
            const std::size_t start = at_;
            read(Binding::Assignment);
            bool is_separated = false;
            while (take(';')) {
                is_separated = true;
            }
            if (at_ == text_.size()) {
                if (is_test) {
                    emit(Opcode::Truth, start, 0);
                }
                return std::move(mistake_);
            }
            if (!is_separated && !starts_assignment()) {
                refuse("an operator or ;", "join conditions with && or ||, and statements with ;");
            }
        }
    }

private:
    [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
    [[nodiscard]] std::size_t past_blanks(std::size_t at) const
    {
        return std::min(text_.find_first_not_of(" \t\r\n", at), text_.size());
    }
    void skip(std::size_t length) { at_ = past_blanks(at_ + length); }
    bool take(char symbol)
    {
        const bool found = peek(at_) == symbol;
        skip(found ? 1 : 0);
        return found;
    }

    [[nodiscard]] const Infix* infix_at(std::size_t at) const
    {
        const auto* found =
            std::ranges::find_if(infixes, [&](const Infix& each) { return text_.substr(at).starts_with(each.symbol); });
        return found == infixes.end() ? nullptr : found;
    }

    [[nodiscard]] std::size_t word_length() const
    {
        std::size_t end = at_ + (peek(at_) == '@' && is_key_character(peek(at_ + 1)) ? 1 : 0);
        while (is_key_character(peek(end))) {
            ++end;
        }
        return end - at_;
    }

    [[nodiscard]] bool starts_assignment() const
    {
        const Infix* infix = word_length() != 0 ? infix_at(past_blanks(at_ + word_length())) : nullptr;
        return infix != nullptr && infix->binding == Binding::Assignment;
    }

    void fail(std::size_t at, std::string cause, std::string remedy)
    {
        if (!mistake_) {
            mistake_ = {static_cast<std::uint32_t>(at), std::move(cause), std::move(remedy)};
        }
        at_ = text_.size();
    }

    void refuse(std::string_view expected, std::string remedy)
    {
        fail(at_,
             at_ == text_.size() ? fmt::format("ends where {} should follow", expected)
                                 : fmt::format("has '{}' where {} should be",
                                               text_.substr(at_, std::max<std::size_t>(word_length(), 1)), expected),
             std::move(remedy));
    }

    std::size_t emit(Opcode opcode, std::size_t at, std::size_t length)
    {
        code_.push_back(
            {.opcode = opcode, .at = static_cast<std::uint32_t>(at), .length = static_cast<std::uint32_t>(length)});
        return code_.size() - 1;
    }

    /// Writes an instruction for the next token, and passes that.
    std::size_t emit_token(Opcode opcode, std::size_t length)
    {
        const std::size_t index = emit(opcode, at_, length);
        skip(length);
        return index;
    }

    void land(std::size_t jump) { code_[jump].target = static_cast<std::uint32_t>(code_.size()); }

    /// Each level leaves at most one value waiting, so the limit bounds the evaluator's stack too.
    void read(Binding loosest)
    {
        if (depth_ == limits::script_nesting) {
            fail(at_, fmt::format("is nested past the limit of {} levels", limits::script_nesting),
                 "keep parts of it in keys");
            return;
        }
        ++depth_;
        const std::size_t first = code_.size();
        const std::size_t start = at_;
        read_operand();
        for (const Infix* infix = infix_at(at_); infix != nullptr && infix->binding >= loosest; infix = infix_at(at_)) {
            if (infix->binding != Binding::Assignment) {
                read_infix(*infix);
            } else if (code_.size() == first + 1 && code_.back().opcode == Opcode::Load) {
                read_assignment(*infix);
            } else {
                fail(start, fmt::format("has something other than a key before {}", infix->symbol),
                     "assign to a key's name, or write == to compare");
            }
        }
        --depth_;
    }

    void read_assignment(const Infix& infix)
    {
        const Instruction key = code_.back();
        const std::size_t at = at_;
        if (infix.opcode == Opcode::Store) {
            code_.pop_back();
        }
        skip(infix.symbol.size());
        read(Binding::Assignment);
        if (infix.opcode != Opcode::Store) {
            emit(infix.opcode, at, infix.symbol.size());
        }
        code_[emit(Opcode::Store, key.at, key.length)].creates = infix.symbol == ":=";
    }

    void read_infix(const Infix& infix)
    {
        const auto tighter = static_cast<Binding>(static_cast<int>(infix.binding) + 1);
        if (infix.binding == Binding::Choice) {
            read_choice();
        } else if (infix.binding == Binding::Or || infix.binding == Binding::And) {
            const std::size_t jump = emit_token(infix.opcode, infix.symbol.size());
            const std::size_t start = at_;
            read(tighter);
            emit(Opcode::Truth, start, 0);
            land(jump);
        } else {
            std::vector<std::size_t> links;
            for (const Infix* next = &infix; next != nullptr;) {
                const Infix& current = *next;
                const std::size_t at = at_;
                skip(current.symbol.size());
                read(tighter);
                emit(current.opcode, at, current.symbol.size());
                next = infix_at(at_);
                if (current.binding == Binding::Comparison && next != nullptr && next->binding == current.binding) {
                    code_.back().chained = true;
                    links.push_back(code_.size() - 1);
                } else {
                    next = nullptr;
                }
            }
            for (const std::size_t link : links) {
                land(link);
            }
        }
    }

    void read_choice()
    {
        const std::size_t then = emit_token(Opcode::Then, 1);
        read(Binding::Assignment);
        const std::size_t otherwise = emit(Opcode::Else, at_, 0);
        if (!take(':')) {
            refuse("the : of a choice", "write condition ? this : that");
        }
        land(then);
        read(Binding::Assignment);
        land(otherwise);
        emit(Opcode::EndIf, code_[then].at, 1);
    }

    void read_operand()
    {
        const std::size_t at = at_;
        const char first = peek(at);
        if (first == '-' || first == '!' || first == '~') {
            skip(1);
            read(Binding::Prefix);
            emit(first == '-' ? Opcode::Negate : first == '!' ? Opcode::Not : Opcode::Complement, at, 1);
        } else if (take('(')) {
            read(Binding::Assignment);
            if (!take(')')) {
                refuse("a closing )", "close each bracket");
            }
        } else if (first == '\'') {
            read_text();
        } else if (is_script_digit(first)) {
            read_number();
        } else if (const std::string_view word = text_.substr(at, word_length()); word == "true" || word == "false") {
            code_[emit_token(Opcode::Constant, word.size())].constant = {
                word == "true" ? 1.0 : 0.0, ValueType::Bool, {}};
        } else if (!word.empty()) {
            emit_token(Opcode::Load, word.size());
        } else {
            refuse("a value", first == '{'   ? "write a key without braces; a script itself cannot come from a key"
                              : first == '"' ? "put a text in single quotes"
                                             : "write a key, a number, a 'text', true or false");
        }
    }

    void read_text()
    {
        const std::size_t end = text_.find('\'', at_ + 1);
        if (end == std::string_view::npos) {
            fail(at_, "has a text that never ends", "close it with '");
            return;
        }
        const std::uint32_t id = strings_.pin(text_.substr(at_ + 1, end - at_ - 1));
        code_[emit_token(Opcode::Constant, end + 1 - at_)].constant = {0, ValueType::String, {id}};
    }

    void read_number()
    {
        const bool is_hex = text_.substr(at_).starts_with("0x") || text_.substr(at_).starts_with("0X");
        std::size_t end = at_;
        const auto is_exponent_sign = [&] {
            return !is_hex && (peek(end) == '-' || peek(end) == '+') && (peek(end - 1) == 'e' || peek(end - 1) == 'E');
        };
        while (is_key_character(peek(end)) || (peek(end) == '.' && peek(end + 1) != '.') || is_exponent_sign()) {
            ++end;
        }
        const std::string_view token = text_.substr(at_, end - at_);
        const bool is_whole = is_hex || std::ranges::all_of(token, is_script_digit);
        const char* last = token.data() + token.size();
        std::uint64_t whole = 0;
        float real = 0;
        const char* const first = token.data() + (is_whole && is_hex ? 2 : 0);
        const auto [stop, error] =
            is_whole ? std::from_chars(first, last, whole, is_hex ? 16 : 10) : std::from_chars(first, last, real);
        if (error != std::errc() || stop != last || static_cast<double>(whole) > largest_whole_literal) {
            fail(at_, fmt::format("has '{}', which is no number that it can hold", token),
                 "write a number such as 3, 0.5, 1e-3 or 0xff");
            return;
        }
        code_[emit_token(Opcode::Constant, token.size())].constant =
            is_whole ? Operand{static_cast<double>(whole), ValueType::Int, {}} : Operand{real, ValueType::Float, {}};
    }

    std::string_view text_;
    std::vector<Instruction>& code_;
    StringPool& strings_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
    std::optional<ExpressionMistake> mistake_;
};

} // namespace

std::optional<ExpressionMistake> parse_expression(Expression& expression, StringPool& strings)
{
    return ExpressionParser(expression, strings).parse(expression.is_test);
}

} // namespace creator::ai
