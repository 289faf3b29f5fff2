// Cases about method bodies, for which the compiler makes helper types and methods.

#include "reload/oracle/case.hpp"

#include <array>

namespace creator::oracle {
namespace {

using std::to_string;

/// Each adds `%k%` to `n`. `%v%` is a name of its own.
constexpr std::array plain_statements{
    "n += %k%;",
    "for (int %v% = 0; %v% < %k%; %v%++) n++;",
    "const int %v% = %k%; n += %v%;",
    "var %v% = new { Gain = %k%, %v% = n }; n = %v%.Gain + %v%.%v%;",
    "(int Base, int Gain) %v% = (n, %k%); n = %v%.Base + %v%.Gain;",
    "n += new[] { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 }[%k%];",
    "ReadOnlySpan<int> %v% = [7, %k%, 9]; n += %v%[1];",
    "IReadOnlyList<int> %v% = [n, %k%]; n = %v%[0] + %v%[1];",
    "Span<int> %v% = stackalloc int[] { n, %k% }; n = %v%[0] + %v%[1];",
    R"(n += "%k%"u8[0] - '0';)",
    R"(n += int.Parse(string.Join("", "0", "0", "0", "0", $"{%k%}"));)",
    R"(n += $"{%k%}" switch { "1" => 1, "2" => 2, "3" => 3, "4" => 4, "5" => 5, "6" => 6, "7" => 7, "8" => 8, _ => 9 };)",
    "Func<int, int> %v% = Math.Abs; n += %v%(-%k%);",
    "Func<int, int> %v% = Math.Sign; n += %v%(5) * %k%;",
    R"(try { throw new FormatException("%k%"); } catch (FormatException %v%) { n += int.Parse(%v%.Message); })",
    "foreach (int %v% in new List<int> { %k% }) n += %v%;",
    "lock (typeof(@)) { n += %k%; }",
    "if ((object)%k% is int %v%) n += %v%;",
};

constexpr std::array statements_with_lambdas{
    "n += new[] { 1 }.Sum(x => x * %k%);",
    "int %v% = n; n = new[] { %k% }.Sum(x => x + %v%);",
    "int %v%(int x) => x + %k%; n = %v%(n);",
    "void %v%() => n += %k%; %v%();",
    "n += (from x in new[] { 0, 1 } where x > 0 select x).Sum() * %k%;",
    "var %v% = (ref int x) => { x += %k%; }; %v%(ref n);",
    "var %v% = (int x, int y = 0) => x + y + %k%; n = %v%(n);",
};

/// Each has a member that takes `n` through `%body%`, and the call of it.
constexpr std::array<std::pair<const char*, const char*>, 7> owners{{
    {"class @Owner { %more% public int Next(int n) { %body% return n; } }", "new @Owner().Next(n)"},
    {"struct @Owner { %more% public int Next(int n) { %body% return n; } }", "new @Owner().Next(n)"},
    {"class @Owner<T> { %more% public int Next(int n) { %body% return n; } }", "new @Owner<@>().Next(n)"},
    {"class @Owner { %more% public static int Next<T>(int n) { %body% return n; } }", "@Owner.Next<int>(n)"},
    {"class @Owner { %more% public int this[int n] { get { %body% return n; } } }", "new @Owner()[n]"},
    {"record @Owner { %more% public int N; public @Owner(int n) { %body% N = n; } }", "new @Owner(n).N"},
    {"interface @Rule { int Next(int n) { %body% return n; } } class @Owner : @Rule { %more% }",
     "((@Rule)new @Owner()).Next(n)"},
}};

class Statements : public Case {
public:
    explicit Statements(Dice& dice) : owner_(dice.pick(owners))
    {
        for (std::size_t count = 1 + dice.below(4); count > 0; --count) {
            add(dice, dice.one_in(5));
        }
    }

    [[nodiscard]] std::string source() const override
    {
        const std::string body = joined(body_, "", [](const Statement& each) {
            return "\n    " + fill(each.form, {{"k", to_string(each.gain)}, {"v", "v" + to_string(each.id)}});
        });
        return fill("%owner%\npublic class @ : Probe { int n; protected override void Tick() => Say(n = %call%); }",
                    {{"owner", owner_.first}, {"call", owner_.second}, {"body", body}});
    }

    Lines tick() override
    {
        for (const Statement& each : body_) {
            total_ += each.gain;
        }
        return {to_string(total_)};
    }

    Edit tune(Dice& dice) override
    {
        Statement& chosen = dice.pick(body_);
        if (dice.one_in(2)) {
            chosen.gain = dice.digit_but(chosen.gain);
            return {"change a constant"};
        }
        if (!chosen.has_lambda && dice.one_in(2)) {
            chosen.form = dice.pick(plain_statements);
            return {"replace a statement"};
        }
        add(dice, false);
        return {"add a statement"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        if (body_.size() < 2 || dice.one_in(2)) {
            add(dice, true);
            return Edit{"add a lambda"};
        }
        if (dice.one_in(2)) {
            dice.take(body_);
            return Edit{"remove a statement"};
        }
        dice.exchange(body_);
        return Edit{"reorder statements"};
    }

private:
    struct Statement {
        const char* form;
        bool has_lambda;
        int gain;
        int id;
    };

    void add(Dice& dice, bool has_lambda)
    {
        const char* form = has_lambda ? dice.pick(statements_with_lambdas) : dice.pick(plain_statements);
        dice.insert(body_, {form, has_lambda, dice.digit(), ++ids_});
    }

    std::pair<const char*, const char*> owner_;
    std::vector<Statement> body_;
    int ids_ = 0;
    int total_ = 0;
};

/// Each declares `Call%id%`, which gives the result of `base.M%target%` plus `%k%`.
constexpr std::array callers{
    "int Call%id%() => base.M%target%() + %k%;",
    "int Call%id%() => Run%id%().Result; async Task<int> Run%id%() { await Task.CompletedTask; int n = "
    "base.M%target%(); return n + %k%; }",
    "int Call%id%() => Run%id%().Single(); IEnumerable<int> Run%id%() { int n = base.M%target%(); yield return n + "
    "%k%; }",
    "int Call%id%() { int zero = 0; return new[] { 1 }.Sum(_ => { int n = base.M%target%() + zero; return n + %k%; }); "
    "}",
};

class BaseCalls : public Case {
public:
    explicit BaseCalls(Dice& dice)
    {
        for (std::size_t count = 2 + dice.below(3); count > 0; --count) {
            add(dice);
        }
    }

    [[nodiscard]] std::string source() const override
    {
        const auto declare = [](const Call& call) {
            return fill(call.form,
                        {{"id", to_string(call.id)}, {"target", to_string(call.target)}, {"k", to_string(call.gain)}});
        };
        return fill(R"(public abstract class @Base : Probe {
    public virtual int M0() => 0; public virtual int M1() => 100; public virtual int M2() => 200;
}
public class @ : @Base { %more%
    Func<int>? direct, overridden;
    public override int M0() => -1; public override int M1() => -2; public override int M2() => -3;
    protected override void Begin() { direct = base.M1; overridden = M2; }
    %callers%
    protected override void Tick() { Say($"{direct!()} {overridden!()}"); %calls% }
})",
                    {{"callers", joined(calls_, "\n    ", declare)},
                     {"calls",
                      joined(calls_, " ", [](const Call& call) { return "Say(Call" + to_string(call.id) + "());"; })}});
    }

    Lines tick() override
    {
        Lines lines{"100 -3"};
        for (const Call& call : calls_) {
            lines.push_back(to_string(call.target * 100 + static_cast<std::size_t>(call.gain)));
        }
        return lines;
    }

    Edit tune(Dice& dice) override
    {
        Call& call = dice.pick(calls_);
        call.gain = dice.digit_but(call.gain);
        return {"change a constant beside a call to base"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        if (dice.one_in(4)) {
            add(dice);
            return Edit{"add a caller of base"};
        }
        Call& call = dice.pick(calls_);
        call.target = (call.target + 1 + dice.below(2)) % 3;
        return Edit{"call another base method"};
    }

private:
    struct Call {
        const char* form;
        std::size_t target;
        int gain;
        std::size_t id;
    };

    void add(Dice& dice) { dice.insert(calls_, {dice.pick(callers), dice.below(3), dice.digit(), calls_.size()}); }

    std::vector<Call> calls_;
};

} // namespace

std::unique_ptr<Case> make_statements(Dice& dice)
{
    return std::make_unique<Statements>(dice);
}

std::unique_ptr<Case> make_base_calls(Dice& dice)
{
    return std::make_unique<BaseCalls>(dice);
}

} // namespace creator::oracle
