#include "reload/swap_matchers.hpp"
#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Initializers = Reloading;

TEST_F(Initializers, UneditedStaticOnesHaveNoSecondEffect)
{
    play(R"(public class Music : Behaviour { }
    public static class Pool {
        public static readonly Stack<Entity> Free = new(); /*field*/
        public static Music Player { get; } = Entity.Create("Music").AddComponent<Music>();
        static Pool() {
            int count = 2;
            for (int i = 0; i < count; i++) Free.Push(Entity.Create("Bullet", Player.Entity));
            Script.Log("set up"); /*statement*/
        }
    }
    public static class Pair<TKey, TValue> { public static int Uses; }
    public class Hero : Behaviour {
        static int Use<TKey, TValue>(int by) => Pair<List<TKey>, TValue>.Uses += by;
        public override void Awake() => Use<Hero, int>(7);
        public override void Update(float dt) =>
            Log($"{Pool.Free.Count} {Pool.Player.Entity.ChildCount} {Entity.FindAll<Music>().Count} {Use<Hero, int>(0)}"/*more*/);
    })");
    EXPECT_THAT(edit({{"/*field*/", "public static readonly int Size;"},
                      {"/*statement*/", "Size = Free.Count + Entity.FindAll<Music>().Count;"},
                      {"/*more*/", " + Pool.Size"}}),
                loses_nothing());
    EXPECT_THAT(game().take_lines(), Not(HasSubstr("set up")));
    EXPECT_EQ(next_frame(), "2 2 1 73");
}

TEST_F(Initializers, NewAndEditedStaticOnesSeeWhatWasCarried)
{
    play(R"(public enum Kind { Rat }
    public static class Totals { public static int Uses; /*totals*/ }
    public class Weapon {
        public int Ammo = 10; /*weapon*/
        public static readonly Weapon Bow = new();
        public static readonly Dictionary<string, int> Prices = [];
        static Weapon() => Prices.Add("bow", 1);
    }
    public class Hero : Behaviour {
        const int Scale = 2; static int lives = 3;
        static readonly Kind[] kinds = Enum.GetValues<Kind>();
        static readonly int[] health = { 5 };
        static readonly int scaled = Double(Scale);
        static readonly List<int> scores = new(Scale);
        static int Double(int n) => n * 2;
        public override void Awake() { Weapon.Bow.Ammo = 3; scores.Add(Totals.Uses); }
        public override void Update(float dt) =>
            Log($"{kinds.Length} {health[0]} {scaled} {scores.Count} {lives} {Weapon.Prices["bow"]} "/*more*/);
    })");
    EXPECT_THAT(
        edit({{"Rat", "Rat, Bear"},
              {"{ 5 }", "{ 6 }"},
              {"Scale = 2", "Scale = 4"},
              {"lives = 3", "lives = 9"},
              {"\"bow\", 1", "\"bow\", 2"},
              {"/*totals*/", "public static readonly int Load = Weapon.All.Sum(each => each.Ammo * each.Weight);"},
              {"new();", "new(); public static readonly Weapon[] All = [Bow];"},
              {"/*weapon*/", "public int Weight = 7;"},
              {"/*more*/", " + Totals.Load + (Weapon.All[0] == Weapon.Bow)"}}),
        AllOf(HasSubstr("warning: Hero.kinds was worked out again"),
              HasSubstr("note: Hero.health takes the value of its edited initializer"),
              HasSubstr("note: Hero.lives keeps its value"), Not(HasSubstr("Hero.scores"))));
    EXPECT_EQ(next_frame(), "2 6 8 1 3 2 21True");
}

TEST_F(Initializers, AnEditedOneWarnsThatItsOldEffectsStay)
{
    play(R"(public class Kind {
        public static readonly List<Kind> All = []; public static readonly Kind Rat = new(5);
        Kind(int health) => All.Add(this);
    }
    public class Hero : Behaviour { public override void Update(float dt) => Log($"{Kind.All.Count}"); })");
    EXPECT_THAT(edit("new(5)", "new(6)"),
                HasSubstr("warning: Kind.Rat takes the value of its edited initializer, and what the old one did"));
}

TEST_F(Initializers, OfEveryFormCompileWithTheirGuards)
{
    EXPECT_EQ(play(R"(using Small = ushort; using Row = int[];
    public enum Kind { Rat }
    public class Cell<T> { public static T? Held; public static int Count { get; set; } }
    public unsafe class Hero : Behaviour {
        static byte a = 1, b = 2; static Small c = 3; static short? d = 4; static Kind e = 0; static object f = () => 1;
        static int[,] grid = { { 5 } }; static Row row = { 6 }; static string?[]? names = { null }; static int* address = null; static nint[] sizes = { 1 };
        static event Action? Rung = delegate { }; static FormattableString text = $"{a}"; static (string?, long) pair = (null, 7);
        static (byte r, byte g) tint = (1, 2); static (short, (byte, Kind)) deep = (1, (2, 0)); static byte wide = (int)5, picked = new Random(1).Next() switch { 5 => 1, _ => 2 };
        static readonly string first, second;
        static Hero() { int late; first = "8"; late = Nine(); second = $"{late}"; int Nine() => 9; }
        public override void Update(float dt) {
            Rung!();
            if (tint.g + deep.Item1 + wide + picked != 10) Log("wrong");
            Log($"{a}{b}{c}{d}{grid[0, 0]}{row[0]}{pair.Item2}{first}{second} {e} {f is Func<int>} {names!.Length * sizes[0]} {address == null} {text} {Cell<int>.Count}");
        }
    })"),
              "123456789 Rat True 1 True 1 0");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_THAT(edit("b = 2", "b = 2 + missing"), HasSubstr("Game.cs:5:36: error: CS0103"));
    edit(" + missing", "");
}

TEST_F(Initializers, ANewFieldGetsWhatItsOwnConstructorGivesIt)
{
    play(R"(public class Unit { public Unit(string name, int rank) { Script.Log(name); /*unit*/ } /*fields*/ }
    public class Boss : Unit {
        readonly int level;
        public Boss(string name, int level) : base(name, 9) { this.level = level; /*boss*/ Arm(); }
        public int Uses;
        void Arm() { Uses++; /*arm*/ }
    }
    public class Pet { public Pet() { /*tame*/ } public Pet(bool wild) { /*wild*/ } /*pet*/ }
    public class Hero : Behaviour {
        readonly Boss boss = new("made", 3); readonly Unit unit = new("made", 1); readonly Pet pet = new(true);
        public override void Update(float dt) => Log($"{boss.Uses} {unit is null} {pet is null} "/*more*/);
    })");
    EXPECT_THAT(edit({{"/*fields*/", "public int Hp = 10, Rank; public readonly List<int> Arms = [];"},
                      {"/*unit*/", "Rank = rank;"},
                      {"/*boss*/", "if (level > 2) Hp = level * 100; else Hp = 1;"},
                      {"/*arm*/", "for (int i = 0; i < level; i++) Arms.Add(i);"},
                      {"/*pet*/", "public int Fear;"},
                      {"/*wild*/", "Fear = 5;"},
                      {"/*more*/", " + $\"{boss.Hp} {boss.Rank} {boss.Arms.Count} {unit!.Hp}\""}}),
                AllOf(HasSubstr("Unit.Rank is left unset"), HasSubstr("Pet.Fear may be wrong")));
    EXPECT_THAT(game().take_lines(), Not(HasSubstr("made")));
    EXPECT_EQ(next_frame(), "1 False False 300 9 3 10");
}

TEST_F(Initializers, OneThatThrowsLeavesSharedObjectsAsTheyWere)
{
    play(R"(public class Item { } public class Music : Behaviour { }
    public class Hero : Behaviour {
        readonly Item item = new(); readonly HashSet<object> set = []; readonly System.Collections.Queue queue = new(); /*new*/
        public override async void Start() { set.Add(item); queue.Enqueue(item); while (true) { await Scope.Delay(0.01f); Log("loop"); } }
        public override void LateUpdate(float dt) => Log($"{set.Contains(item)} {queue.Peek() == item} {Entity.FindAll<Music>().Count}");
    })");
    EXPECT_THAT(edit("/*new*/", R"(public static Music Made = Entity.Create("Music").AddComponent<Music>();
                                   public static int Bad = int.Parse("x");)"),
                HasSubstr("error: the static initialization of Hero threw FormatException"));
    EXPECT_EQ(next_frame(), "loop\nTrue True 0");
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
