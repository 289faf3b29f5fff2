// Cases about lambdas and subscriptions that were stored before the edit.

#include "reload/oracle/case.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

namespace creator::oracle {
namespace {

/// Each stores `%lambda%` under `%key%`.
constexpr std::array stores{
    R"(table["%key%"] = %lambda%;)",
    R"(table.Add("%key%", %lambda%);)",
    R"(Keep(%lambda%, "%key%");)",
    R"(Func<int> %key% = %lambda%; table[nameof(%key%)] = %key%;)",
    R"(if (!table.ContainsKey("%key%")) { table[last = "%key%"] = %lambda%; })",
    R"(Scope.Subscribe<Func<int>>(h => table["%key%"] = h, h => table.Remove("%key%"), %lambda%);)",
    R"(Restock += () => table["%key%"] = %lambda%;)",
};

/// Each runs `%body%` once, as the script starts.
constexpr std::array makers{
    "protected override void Begin() { %body% }",
    "protected override async void Begin() { await Task.CompletedTask; %body% }",
    "protected override void Begin() => Stock<@>(); void Stock<T>() { %body% }",
    "protected override void Begin() { Stock(); void Stock() { %body% } }",
    "protected override void Begin() => Shop = 1; int Shop { set { %body% } }",
};

/// Where a lambda finds the number that it adds its own to.
enum class Capture : std::uint8_t { Nothing, Field, SharedLocal, OwnLocal, Count };

class Lambdas : public Case {
public:
    explicit Lambdas(Dice& dice)
        : store_(dice.pick(stores)), maker_(dice.pick(makers)), usual_capture_(any_capture(dice))
    {
        for (std::size_t count = 2 + dice.below(3); count > 0; --count) {
            add(dice);
        }
        for (const Entry& entry : entries_) {
            stored_[entry.key] = entry.id;
        }
    }

    [[nodiscard]] std::string source() const override
    {
        return fill(
            R"(public class @ : Probe { %more%
    readonly SortedDictionary<string, Func<int>> table = [];
    string? last;
    int level;
    void Keep(Func<int> price, string key) => table[key] = price;
    event Action? Restock;
    %maker%
    protected override void Tick() { Restock?.Invoke(); foreach (var (key, price) in table) Say($"{key} {price()}"); }
})",
            {{"maker", maker_},
             {"body", "int shared = 0;\n        %entries%\n   "},
             {"entries", joined(entries_, "\n        ", [&](const Entry& entry) { return statement(entry); })}});
    }

    Lines tick() override
    {
        Lines lines;
        for (const auto& [key, id] : stored_) {
            const auto entry = std::ranges::find(entries_, id, &Entry::id);
            lines.push_back(
                fmt::format("{} {}", key, entry == entries_.end() ? "has no code" : std::to_string(call(*entry))));
        }
        return lines;
    }

    Edit tune(Dice& dice) override
    {
        for (std::size_t count = 1 + dice.below(2); count > 0; --count) {
            Entry& entry = dice.pick(entries_);
            entry.gain = dice.digit_but(entry.gain);
        }
        return {"change the bodies of lambdas"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        switch (dice.below(8)) {
        case 0:
        case 1:
            add(dice);
            return Edit{"add a lambda"};
        case 2:
        case 3:
            tune(dice);
            add(dice);
            return Edit{"add a lambda, and change its neighbours"};
        case 4:
            dice.exchange(entries_);
            return Edit{"reorder lambdas"};
        case 5:
            dice.exchange(entries_);
            tune(dice);
            return Edit{"reorder and change lambdas"};
        case 6:
            return replace(dice);
        default:
            if (entries_.size() < 3) {
                return std::nullopt;
            }
            dice.take(entries_);
            return Edit{"remove a lambda", true};
        }
    }

    [[nodiscard]] bool is_tidy_loss(const Lines& expected, const Lines& printed) const override
    {
        return std::ranges::all_of(printed,
                                   [&](const std::string& line) { return std::ranges::count(expected, line) > 0; });
    }

private:
    struct Entry {
        int id;
        std::string key;
        Capture capture;
        int gain;
        int own = 0;
    };

    static Capture any_capture(Dice& dice)
    {
        return static_cast<Capture>(dice.below(static_cast<std::size_t>(Capture::Count)));
    }

    Entry another(Dice& dice)
    {
        ++ids_;
        return {ids_, fmt::format("item{:03}", ids_), dice.one_in(3) ? any_capture(dice) : usual_capture_,
                dice.digit()};
    }

    void add(Dice& dice) { dice.insert(entries_, another(dice)); }

    /// The new one differs in its body too, or it would be the old one under another key.
    Edit replace(Dice& dice)
    {
        const Entry old = dice.take(entries_);
        Entry entry = another(dice);
        entry.gain = dice.digit_but(old.gain);
        dice.insert(entries_, entry);
        return {"remove a lambda, and add another", true};
    }

    [[nodiscard]] std::string statement(const Entry& entry) const
    {
        constexpr std::array bodies{"() => %k%", "() => level += %k%", "() => shared += %k%", "() => own%id% += %k%"};
        const std::string local = entry.capture == Capture::OwnLocal ? "int own%id% = 0; " : "";
        return fill(local + store_, {{"lambda", bodies.at(static_cast<std::size_t>(entry.capture))},
                                     {"key", entry.key},
                                     {"id", std::to_string(entry.id)},
                                     {"k", std::to_string(entry.gain)}});
    }

    int call(Entry& entry)
    {
        int nothing = 0;
        const std::array variables{&nothing, &level_, &shared_, &entry.own};
        return *variables.at(static_cast<std::size_t>(entry.capture)) += entry.gain;
    }

    const char* store_;
    const char* maker_;
    Capture usual_capture_;
    std::vector<Entry> entries_;
    std::map<std::string, int> stored_;
    int ids_ = 0;
    int level_ = 0;
    int shared_ = 0;
};

} // namespace

std::unique_ptr<Case> make_lambdas(Dice& dice)
{
    return std::make_unique<Lambdas>(dice);
}

} // namespace creator::oracle
