#include "reload/swap_matchers.hpp"
#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Carrying = Reloading;

TEST_F(Carrying, ValuesAndIdentitySurvive)
{
    const std::string before = play(R"(
    public struct Slot { public string Name; public Node? Node; public Vector3 At; }
    public class Node { public Node? Next; public object? Boxed; }
    public class Friend : Behaviour { public Hero? Hero; }
    public class Hero : Behaviour {
        readonly Dictionary<string, List<Slot>> bags = new();
        Node? ring, alias;
        Friend? friend;
        Behaviour? asBase;
        Entity other;
        Slot? maybe;
        (int, Node)[,] grid = new (int, Node)[2, 3];
        Type? type;
        WeakReference<Node>? weak;
        object? anonymous;
        int Gold { get; set; }
        public override void Awake() {
            ring = alias = new Node();
            ring.Next = new Node { Next = ring, Boxed = new Slot { Name = "boxed" } };
            bags["a"] = [new Slot { Name = "sword", Node = ring, At = Vector3.One }];
            other = Entity.Create("Other");
            asBase = friend = other.AddComponent<Friend>();
            friend.Hero = this;
            (maybe, grid[1, 2], type, weak, Gold) = (bags["a"][0], (4, ring), typeof(List<Node>), new(ring), 9);
            anonymous = new { Ring = ring, Count = 2 };
        }
        public override void Update(float dt) => Log(string.Join(" ",
            ring == alias, ring!.Next!.Next == ring, ((Slot)ring.Next.Boxed!).Name, bags["a"][0].Node == ring, bags["a"][0].At,
            friend == other.GetComponent<Friend>(), asBase == friend, friend!.Hero == this, friend.Entity.Name, maybe?.Name,
            grid[1, 2] == (4, ring), type == typeof(List<Node>), weak!.TryGetTarget(out var held) && held == ring, Gold,
            anonymous!.Equals(new { Ring = ring, Count = 2 })));
    })");
    EXPECT_EQ(before, "True True boxed True <1, 1, 1> True True True Other sword True True True 9 True");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(next_frame(), before);
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

TEST_F(Carrying, CollectionsKeepTheirOrderAndFindTheirKeys)
{
    const std::string before = play(R"(
    using System.Collections; using System.Collections.Concurrent; using System.Collections.Immutable;
    public class Key(int n) { public int N => n; }
    public record Cell(int X, string Y);
    public class ByN : IComparer<Key> { public int Compare(Key? a, Key? b) => b!.N - a!.N; }
    public class Bag : Dictionary<Key, int> { public string Owner = ""; }
    public class Hero : Behaviour {
        readonly Key a = new(1), b = new(2);
        readonly HashSet<object> set = [];
        readonly Dictionary<Cell, Key> cells = [];
        readonly Dictionary<string, Key> named = new(StringComparer.OrdinalIgnoreCase);
        readonly Dictionary<Behaviour, int> scores = [];
        readonly ConcurrentDictionary<Key, int> concurrent = [];
        readonly SortedSet<Key> sorted = new(new ByN());
        readonly SortedDictionary<string, Key> tree = [];
        readonly Stack<Key> stack = [];
        readonly Queue<Key> queue = [];
        readonly PriorityQueue<Key, int> heap = new();
        readonly LinkedList<Key> linked = [];
        readonly Hashtable table = [];
        readonly Bag bag = [];
        LinkedListNode<Key>? node;
        IReadOnlyList<Key> fixedList = [];
        ImmutableDictionary<string, Key> immutable = ImmutableDictionary<string, Key>.Empty;
        public override void Awake() {
            foreach (Key key in new[] { a, b }) {
                set.Add(key); cells[new(key.N, "y")] = named["K" + key.N] = tree["k" + key.N] = key; concurrent[key] = bag[key] = key.N;
                sorted.Add(key); stack.Push(key); queue.Enqueue(key); heap.Enqueue(key, -key.N); node = linked.AddLast(key); table[key] = key.N;
            }
            (scores[this], bag.Owner, fixedList, immutable) = (5, "me", [b, a], immutable.Add("a", a));
        }
        public override void Update(float dt) => Log(string.Join(" ",
            set.Contains(b), cells[new(2, "y")] == b, named["k1"] == a, scores[this], concurrent[b], sorted.Min == b, tree["k2"] == b,
            stack.Peek() == b, queue.Peek() == a, heap.Peek() == b, linked.Last == node, table[a], bag[b], bag.Owner,
            fixedList[0] == b, immutable["a"] == a));
    })");
    EXPECT_EQ(before, "True True True 5 2 True True True True True True 1 2 me True True");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(next_frame(), before);
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

TEST_F(Carrying, StaticsSurviveAndUntouchedClassesAreLeftAlone)
{
    play(R"(
    public class Lamp { }
    public class Single<T> where T : class { public static T? Instance; }
    public static class Pool<T> { public static readonly List<T> Items = []; }
    public static class Unused { public static int Value = 1; static Unused() => Script.Log("set up"); }
    public class Hero : Behaviour {
        static readonly int seed = Environment.TickCount;
        static readonly object gate = new();
        static string Title { get; set; } = "";
        static void Store<T>(T item) => Pool<T>.Items.Add(item);
        static int CountOf<T>() => Pool<T>.Items.Count;
        int seedAtFirst; object? gateAtFirst; readonly Lamp lamp = new();
        public override void Awake() { (seedAtFirst, gateAtFirst, Title, Single<Lamp>.Instance) = (seed, gate, "Sir", lamp); Store(lamp); Store(2f); }
        public override void Update(float dt) =>
            Log($"{seed == seedAtFirst} {gate == gateAtFirst} {Title} {Single<Lamp>.Instance == lamp} {CountOf<Lamp>()} {CountOf<float>()}");
    })");
    EXPECT_THAT(edit("Value = 1", "Value = 2"), loses_nothing());
    EXPECT_THAT(game().take_lines(), Not(HasSubstr("set up")));
    EXPECT_EQ(next_frame(), "True True Sir True 1 1");
    edit("{Title}", "{Unused.Value}");
    EXPECT_EQ(next_frame(), "True True 2 True 1 1");
}

TEST_F(Carrying, EnumsGoByName)
{
    play(R"(
    public enum Mood { Calm, Angry, Sad, Odd }
    [Flags] public enum Buff { Fast = 1, Strong = 2 }
    public class Hero : Behaviour {
        Mood mood, renamed, removed; Buff buffs; Mood[] history = []; readonly Dictionary<Mood, int> counts = [];
        public override void Awake() =>
            (mood, renamed, removed, buffs, history, counts[(Mood)1]) = ((Mood)1, (Mood)3, (Mood)2, (Buff)3, [0, (Mood)1], 4);
        public override void Update(float dt) => Log($"{mood} {renamed} {buffs} {string.Join("+", history)} {counts[Mood.Angry]}");
    })");
    EXPECT_THAT(edit({{"Calm, Angry, Sad, Odd", "Angry, Calm, Weird = 3"}, {"Fast = 1,", "Fast = 8, Tough = 1,"}}),
                HasSubstr("Hero.removed was not carried: it held a member of Mood that the new code lacks"));
    EXPECT_EQ(next_frame(), "Angry Weird Strong, Fast Calm+Angry 4");
}

TEST_F(Carrying, FieldsThatGoByTheNumbersOfARenumberedEnumAreListed)
{
    play(R"(public enum Good { Wood, Gold }
    public class Hero : Behaviour {
        static readonly string[] Names = ["wood", "gold"]; readonly int[] stock = new int[8];
        int mask = 1 << (int)Good.Gold; readonly byte[] tiles = [1]; Good Under => (Good)tiles[0];
        public override void Update(float dt) => Log($"{Names[(int)Good.Gold]} {stock[(int)Good.Gold]}");
    })");
    EXPECT_THAT(edit("Wood, Gold", "Wood, Gold, Iron"), loses_nothing());
    const std::string reports = edit({{"Wood, Gold", "Food, Wood, Gold"}, {"[\"wood\"", "[\"food\", \"wood\""}});
    for (const std::string field : {"stock", "mask", "tiles"}) {
        EXPECT_THAT(reports, HasSubstr("Hero." + field + " goes by the numbers of Good, which have changed"));
    }
    EXPECT_THAT(reports, ::testing::Not(HasSubstr("Hero.Names goes by")));
}

TEST_F(Carrying, AnEnumsNumberIsFollowedThroughLocalsParametersAndResults)
{
    play(R"(public enum Good { Wood, Gold }
    public class Hero : Behaviour {
        readonly int[] byLocal = new int[8], byResult = new int[8], amounts = new int[8]; readonly List<int> listed = [], read = [];
        int byParameter, compared;
        static int SlotOf(Good good) => (int)good;
        void Keep(int count, int number) { byParameter = number; amounts[0] = count; }
        public override void Update(float dt) {
            int slot = (int)Good.Gold; byLocal[slot]++; byResult[SlotOf(Good.Gold)]++; Keep(1, slot + 1); listed.Add((int)Good.Wood);
            compared = slot > 0 ? 1 : 2;
            foreach (int number in read) { int copy = number; Log($"{(Good)copy} {byParameter} {compared}"); }
        }
    })");
    const std::string reports = edit("Wood, Gold", "Food, Wood, Gold");
    for (const std::string field : {"byLocal", "byResult", "byParameter", "listed", "read"}) {
        EXPECT_THAT(reports, HasSubstr("Hero." + field + " goes by the numbers of Good"));
    }
    EXPECT_THAT(reports, ::testing::Not(::testing::AnyOf(HasSubstr("amounts goes by"), HasSubstr("compared goes by"))));
}

TEST_F(Carrying, AStructThatIsInvokedThroughATypeParameterIsNotCopied)
{
    EXPECT_EQ(play(R"(public interface IJob { void Invoke(); }
    public struct Counter : IJob { public int Calls; public void Invoke() => Calls++; }
    public class Runner<T> where T : IJob { public T Job = default!; public void Run() { Job?.Invoke(); } }
    public class Hero : Behaviour {
        public override void Awake() { var runner = new Runner<Counter>(); runner.Run(); runner.Run(); Log($"{runner.Job.Calls}"); }
    })"),
              "2");
}

TEST_F(Carrying, APriorityQueueIsSortedAgain)
{
    play(R"(public enum Rank { Low, High }
    public class Hero : Behaviour {
        readonly PriorityQueue<string, Rank> jobs = new();
        public override void Awake() => jobs.EnqueueRange([("sweep", Rank.Low), ("fight", Rank.High)]);
        public override void Update(float dt) => Log($"{jobs.Peek()} {jobs.Count}");
    })");
    edit("Low, High", "High, Low");
    EXPECT_EQ(next_frame(), "fight 2");
}

TEST_F(Carrying, AQueueKeepsItsJobsAndItsLambdaComparer)
{
    play(R"(public class Hero : Behaviour {
        readonly PriorityQueue<string, int> jobs = new(Comparer<int>.Create((x, y) => y.CompareTo(x)));
        public override void Awake() => jobs.EnqueueRange([("sweep", 1), ("fight", 2)]);
        public override void Update(float dt) => Log($"{jobs.Peek()} {jobs.Count}");
    })");
    for (int round = 0; round < 2; ++round) {
        EXPECT_THAT(swap(), loses_nothing());
        EXPECT_EQ(next_frame(), "fight 2");
    }
    EXPECT_THAT(edit("y.CompareTo(x)", "x.CompareTo(y)"), loses_nothing());
    EXPECT_EQ(next_frame(), "sweep 2");
}

TEST_F(Carrying, EveryKindOfContainerKeepsItsObjects)
{
    const std::string before = play(R"(
    using System.Collections; using System.Collections.Frozen; using System.Collections.Immutable; using System.Runtime.CompilerServices;
    public class Cell { }
    public class ByCost(Dictionary<Cell, int> cost) : IComparer<Cell> {
        public int Compare(Cell? a, Cell? b) => cost.GetValueOrDefault(a!).CompareTo(cost.GetValueOrDefault(b!));
    }
    public class Hero : Behaviour {
        readonly Cell[] cells = [new(), new(), new()];
        readonly Dictionary<Cell, int> cost = []; SortedSet<Cell> open = [];
        readonly Queue queue = new(); readonly Stack stack = new(); readonly ArrayList list = []; readonly SortedList sorted = [];
        readonly System.Collections.Specialized.OrderedDictionary ordered = []; readonly ConditionalWeakTable<Cell, string> notes = [];
        FrozenSet<Cell> frozen = null!; ImmutableHashSet<object> set = []; ImmutableDictionary<Cell, int> map = null!; ILookup<Cell, int> lookup = null!;
        Lazy<Cell> lazy = null!;
        public override void Awake() {
            open = new(new ByCost(cost));
            foreach (Cell cell in cells) {
                cost[cell] = cost.Count; open.Add(cell); queue.Enqueue(cell); stack.Push(cell); list.Add(cell);
                sorted[sorted.Count] = ordered[cell] = cell; notes.Add(cell, "noted");
            }
            (frozen, set, map, lookup) = (cells.ToFrozenSet(), [.. cells], cost.ToImmutableDictionary(), cells.ToLookup(c => c, c => cost[c]));
            lazy = new(() => cells[1]);
        }
        public override void Update(float dt) => Log(string.Join(" ",
            open.Count, queue.Peek() == cells[0], stack.Peek() == cells[2], list[1] == cells[1], sorted[1] == cells[1], ordered[cells[2]] == cells[2],
            notes.TryGetValue(cells[0], out _), cells.All(frozen.Contains), cells.All(set.Contains), map[cells[2]], lookup[cells[1]].Single(), lazy.IsValueCreated));
    })");
    EXPECT_EQ(before, "3 True True True True True True True True 2 1 False");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(next_frame(), before);
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

TEST_F(Carrying, TupleElementsGoByName)
{
    play(R"(using Pool = (int Health, float Mana);
    public class Box<T> { public T? Held; public readonly List<T> All = []; }
    public struct Slot { public Pool Pool; }
    public class Hero : Behaviour {
        Pool one; Pool? maybe; readonly Slot[] slots = new Slot[1]; readonly Box<Pool> box = new();
        readonly Dictionary<(int X, int Y), List<Pool>> grid = [];
        public override void Awake() { (one.Health, one.Mana) = (90, 5); maybe = slots[0].Pool = box.Held = one; box.All.Add(one); grid[(1, 2)] = [one]; }
        public override void Update(float dt) => Log(string.Join(" ",
            one.Health, one.Mana, maybe?.Health, slots[0].Pool.Health, box.Held.Health, box.All[0].Mana, grid.Keys.Single().X, grid[grid.Keys.Single()][0].Health));
    })");
    EXPECT_THAT(
        edit({{"int Health, float Mana", "float Mana, string Name, int Health"}, {"int X, int Y", "int Y, int X"}}),
        loses_nothing());
    EXPECT_EQ(next_frame(), "90 5 90 90 90 5 1 90");
}

TEST_F(Carrying, ArraysAndListsOfPlainDataAreConverted)
{
    play(R"(public enum Block : byte { Air, Dirt, Lava }
    public struct Voxel { public Block Block; public short Light; public string? Note; public Block? Under; }
    public class Hero : Behaviour {
        readonly Block[,] blocks = new Block[300, 300]; readonly List<Voxel> voxels = []; readonly Block[] lost = [(Block)2];
        public override void Awake() { blocks[299, 1] = Block.Dirt; voxels.Add(new() { Block = Block.Dirt, Light = -7, Note = "n", Under = Block.Dirt }); }
        public override void Update(float dt) =>
            Log($"{blocks[299, 1]} {blocks[0, 0]} {voxels[0].Block} {voxels[0].Light} {voxels[0].Note} {voxels[0].Under} {(int)lost[0]}");
    })");
    EXPECT_THAT(edit({{"byte { Air, Dirt, Lava }", "short { Air, Sand, Dirt }"},
                      {"public Block Block;", "public long Added; public Block Block;"}}),
                AllOf(HasSubstr("part of Hero.lost was not carried: it held a member of Block"),
                      Not(HasSubstr("Hero.blocks"))));
    EXPECT_EQ(next_frame(), "Dirt Air Dirt -7 n Dirt 0");
}

TEST_F(Carrying, FieldsMatchByNameAndAMismatchIsReported)
{
    play(R"(
    public struct Stats { public int Power; public float Speed; }
    public class Hero : Behaviour {
        int first; int health = 1; string last = ""; int dropped; Stats[] stats = new Stats[1];
        public override void Awake() => (first, health, last, dropped, stats[0].Power, stats[0].Speed) = (1, 50, "z", 3, 4, 5);
        public override void Update(float dt) => Log($"{first} {health} {last} {stats[0].Power} {stats[0].Speed}");
    })");
    EXPECT_THAT(
        edit({{"public int Power; public float Speed;", "public float Speed; public long Added; public int Power;"},
              {R"(int first; int health = 1; string last = ""; int dropped;)",
               R"(string last = ""; public Stats Extra; float health = 7; int first;)"},
              {" dropped,", " _,"}}),
        AllOf(HasSubstr("Hero.health was not carried: it held an int, and now takes a float"),
              HasSubstr("Hero.dropped was not carried: the new code has no such field")));
    EXPECT_EQ(next_frame(), "1 7 z 4 5");
}

TEST_F(Carrying, ANewFieldGetsItsInitializerAndNoConstructorRuns)
{
    play(R"(
    public class Weapon { public Weapon(int power) { Script.Log("forged"); Power = power; /*weapon body*/ } public int Power; /*weapon*/ }
    public struct Charge { public Charge() { } /*charge*/ }
    public class Cell<T> { /*cell*/ }
    public record Loot(int Gold/*loot*/);
    public class Hero : Behaviour {
        readonly HashSet<Loot> loot = [new(1)];
        readonly Weapon weapon = new(3); Charge charge = new(); readonly Cell<Weapon> cell = new(); static int next = 40;
        public Hero() { Log("constructed"); next++; /*hero body*/ }
        /*hero*/
        public override void Update(float dt) => Log("");
    })");
    const std::string reports = edit({
        {"/*weapon body*/", "Twice = Power * 2; Copy = power;"},
        {"/*weapon*/", R"(public string Name { get; } = "axe"; public int Twice { get; set; } public int Copy;)"},
        {"/*loot*/", ", DayOfWeek Day = DayOfWeek.Friday"},
        {"/*charge*/", "public float Level = 0.5f;"},
        {"/*cell*/", "public readonly List<T?> Items = [default];"},
        {"/*hero body*/", "late = [1, 2];"},
        {"/*hero*/",
         R"(readonly List<int> late; int id = next++; static int[] table = [7, 8, 9]; Func<int, int> half = n => n / 2;
            string kind = Environment.ProcessorCount switch { 0 => "none", _ => "some" }; Vector3 up = new() { Y = 2 };
            HashSet<long> spread = [0, .. Enumerable.Range(1, 2)];)"},
        {R"(Log(""))",
         R"(Log($"{weapon.Name} {weapon.Twice} {charge.Level} {cell.Items.Count} {late.Count} {id} {next} "
            + $"{table[2]} {half(8)} {kind} {up.Y} {spread.Count} {loot.Contains(new(1))}"))"},
    });
    EXPECT_THAT(reports, AllOf(Not(HasSubstr("not carried")), HasSubstr("Weapon.Copy is left unset")));
    EXPECT_THAT(game().take_lines(), Not(AnyOf(HasSubstr("forged"), HasSubstr("constructed"))));
    EXPECT_EQ(next_frame(), "axe 6 0.5 1 2 41 42 9 4 some 2 3 True");
}

TEST_F(Carrying, DataFollowsRenamesAndMoves)
{
    play(R"(
    public class Purse { public int Coins; }
    public class Map { public int Size; }
    public class Hero : Behaviour { int hp; int mana; Purse purse = new(); object map = 0;
        public override void Awake() => (hp, mana, purse.Coins, map) = (5, 6, 7, new Map { Size = 8 });
        public override void Update(float dt) => Log($"{hp} {mana} {purse.Coins} {((Map)map).Size}");
    })");
    EXPECT_THAT(
        edit({{"public class Purse", R"(using Atlas; [FormerlySerializedAs("Purse")] public class Wallet)"},
              {"public class Map { public int Size; }", "namespace Atlas { public class Map { public int Size; } }"},
              {"public class Hero : Behaviour { int hp; int mana; Purse",
               R"(public abstract class Mage : Behaviour { protected int mana { get; set; } }
                       public class Hero : Mage { [FormerlySerializedAs("hp")] int health = 2; int hp = 1; Wallet)"},
              {"{hp}", "{health} {hp}"}}),
        loses_nothing());
    EXPECT_EQ(next_frame(), "5 1 6 7 8");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(next_frame(), "5 1 6 7 8");
}

TEST_F(Carrying, ALongChainAndLargeArraysSurvive)
{
    play(R"(
    public class Link { public Link? Next; }
    public unsafe struct Particle { public Vector3 At; public fixed int Tags[3]; }
    public class Hero : Behaviour {
        Link? head; readonly Particle[] particles = new Particle[1_000_000]; Particle one;
        public override unsafe void Awake() {
            for (int i = 0; i < 200_000; i++) head = new Link { Next = head };
            (particles[^1].At.X, one.Tags[2]) = (6, 7);
        }
        public override unsafe void Update(float dt) {
            int length = 0;
            for (Link? link = head; dt > 0 && link != null; link = link.Next) length++;
            Log($"{length} {particles[^1].At.X} {one.Tags[2]}");
        }
    })");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(next_frame(), "200000 6 7");
}

TEST_F(Carrying, AVanishedClassKeepsItsDataUntilItReturns)
{
    play(R"(
    #define PRESENT
    public class Hero : Behaviour {
        public static object Shared = new List<Hero>(); public Behaviour? Pet;
    #if PRESENT
        public override void Awake() => Pet = Entity.AddComponent<Dog>();
    }
    public enum Trick { Sit, Roll }
    public class Bone { public Dog? Owner; public Trick Trick; }
    public class Dog : Behaviour {
        static int born; readonly Dictionary<Bone, int> bones = []; object? shared; Hero? master;
        public override void Awake() { born++; bones[new() { Owner = this, Trick = Trick.Roll }] = 3; (shared, master) = (Hero.Shared, GetComponent<Hero>()); }
        public override void Update(float dt) {
            Bone bone = bones.Keys.Single();
            Log($"{born} {bones[bone]} {bone.Trick} {bone.Owner == this} {shared == Hero.Shared} {master!.Pet == this}");
        }
    #endif
    })");
    EXPECT_THAT(edit("#define", "#undef"), HasSubstr("the script Dog is gone"));
    EXPECT_EQ(next_frame(), "");
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(game().host().count_old_contexts(), 0);
    EXPECT_THAT(edit("#undef", "#define"), loses_nothing());
    EXPECT_EQ(next_frame(), "1 3 Roll True True True");
}

TEST_F(Carrying, AClassThatIsNoScriptForAWhileKeepsItsData)
{
    play(R"(public class Hero : Behaviour { int gold;
        public override void Awake() => gold = 12; public override void Update(float dt) => Log($"{gold}"); })");
    EXPECT_THAT(edit("Hero : Behaviour { int gold;",
                     "Plain { public virtual void Awake() { } public virtual void Update(float dt) { } "
                     "protected static void Log(string s) { } } public class Hero : Plain { int gold;"),
                HasSubstr("the script Hero is gone"));
    EXPECT_EQ(next_frame(), "");
    EXPECT_THAT(edit("class Hero : Plain", "abstract class Hero : Behaviour"), loses_nothing());
    EXPECT_EQ(next_frame(), "");
    edit("abstract class Hero", "class Hero");
    EXPECT_EQ(next_frame(), "12");
}

TEST_F(Carrying, ASwapThatThrowsChangesNothing)
{
    play(R"(public class Hero : Behaviour {
        int gold; /*new*/
        static int Fail() => throw new Exception("boom");
        public override async void Start() { gold = 3; try { await Scope.Delay(100); } finally { Log("cancelled"); } }
        public override void Update(float dt) => Log($"old {gold}");
    })");
    const ReloadCounters before = game().host().reloads();
    EXPECT_THAT(edit({{"/*new*/", "public int Bad = Fail();"}, {"old {", "new {"}}),
                HasSubstr("Game.cs:3:30: error: the initializer of Hero.Bad threw Exception: boom"));
    EXPECT_THAT(edit("public int Bad", "public static int Bad"), HasSubstr("the static initialization of Hero threw"));
    EXPECT_THAT(game().take_lines(), Not(HasSubstr("cancelled")));
    EXPECT_EQ(next_frame(), "old 3");
    EXPECT_EQ(game().host().reloads().generation, before.generation);
    EXPECT_TRUE(game().host().build_errors().has_errors());

    edit("Bad = Fail()", "Bad = 1");
    EXPECT_EQ(next_frame(), "new 3");
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
