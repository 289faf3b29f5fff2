// Cases about static fields and their initializers.

#include "reload/oracle/case.hpp"

#include <fmt/format.h>

#include <array>

namespace creator::oracle {
namespace {

using std::to_string;

/// Each gives `Pool` one entity with a `@Part`, once.
constexpr std::array pools{
    R"(public static readonly Stack<Entity> Pool = new(); static @Rules() { Pool.Push(Entity.Create("part")); Pool.Peek().AddComponent<@Part>(); })",
    R"(public static readonly List<@Part> Pool = [Entity.Create("part").AddComponent<@Part>()];)",
    R"(public static List<@Part> Pool { get; } = Fill(); static List<@Part> Fill() => [Entity.Create("part").AddComponent<@Part>()];)",
    R"(static readonly Lazy<List<@Part>> lazy = new(() => [Entity.Create("part").AddComponent<@Part>()]); public static List<@Part> Pool => lazy.Value;)",
};

/// Each makes `Damage(2)` twice `%k%`.
constexpr std::array tables{
    "static readonly int[] table = { 0, %k%, 2 * %k% }; public static int Damage(int level) => table[level];",
    "static readonly int[] table = Build(); static int[] Build() => [0, Unit, 2 * Unit]; static int Unit => %k%; "
    "public static int Damage(int level) => table[level];",
    "const int Unit = %k%; static readonly int twice = 2 * Unit; public static int Damage(int level) => twice;",
    "public static readonly Func<int, int> Damage = level => level * %k%;",
    "record Ability(Func<int, int> Hit); static readonly Ability fire = new(level => level * %k%); "
    "public static int Damage(int level) => fire.Hit(level);",
};

class Statics : public Case {
public:
    explicit Statics(Dice& dice)
        : pool_(dice.pick(pools)), table_(dice.pick(tables)), gain_(dice.digit()), unit_(dice.digit())
    {
    }

    [[nodiscard]] std::string source() const override
    {
        return fill(R"(public class @Part : Behaviour { %more% }
enum @Kind { %kinds% }
class @Weapon { %more% public int Ammo; }
class @Tally<A, B> { %more% public static int Count; }
class @Rules { %more%
    %pool%
    %table%
    public static readonly @Kind[] Kinds = Enum.GetValues<@Kind>();
    public static int Score = %score%;
    public static readonly @Weapon Bow = new();
    %alias%
}
public class @ : Probe { %more%
    static int Count<T>(int gain) => @Tally<T, List<T>>.Count += gain;
    protected override void Tick() {
        Say($"{@Rules.Pool.Count} {Entity.FindAll<@Part>().Count} {@Rules.Damage(2)} {@Rules.Kinds.Length}");
        Say($"{@Rules.Score += %gain%} {++@Rules.Bow.Ammo} {@Rules.%weapon%.Ammo} {Count<int>(1)} {Count<@Weapon>(2)}");
    }
})",
                    {{"pool", pool_},
                     {"table", table_},
                     {"k", to_string(unit_)},
                     {"kinds", joined(kinds_, ", ", std::identity())},
                     {"score", to_string(first_score_)},
                     {"alias", has_alias_ ? "public static readonly @Weapon[] All = [Bow];" : ""},
                     {"weapon", has_alias_ ? "All[0]" : "Bow"},
                     {"gain", to_string(gain_)}});
    }

    Lines tick() override
    {
        score_ += gain_;
        ++frames_;
        return {fmt::format("1 1 {} {}", 2 * unit_, kinds_.size()),
                fmt::format("{0} {1} {1} {1} {2}", score_, frames_, 2 * frames_)};
    }

    Edit tune(Dice& dice) override
    {
        gain_ = dice.digit_but(gain_);
        return {"change a constant"};
    }

    std::optional<Edit> rework(Dice& dice) override
    {
        switch (dice.below(5)) {
        case 0:
            dice.insert(kinds_, fmt::format("Kind{}", kinds_.size()));
            return Edit{"add a member to an enum that a static table lists"};
        case 1:
            first_score_ += 1000;
            return Edit{"change the initializer of a static variable"};
        case 2:
            has_alias_ = !has_alias_;
            return Edit{"add or remove a static that refers to another"};
        default:
            unit_ = dice.digit_but(unit_);
            return Edit{"change what a static readonly field is made of"};
        }
    }

private:
    const char* pool_;
    const char* table_;
    int gain_;
    int unit_;
    Lines kinds_{"Kind0"};
    bool has_alias_ = false;
    int first_score_ = 0;
    int score_ = 0;
    int frames_ = 0;
};

} // namespace

std::unique_ptr<Case> make_statics(Dice& dice)
{
    return std::make_unique<Statics>(dice);
}

} // namespace creator::oracle
