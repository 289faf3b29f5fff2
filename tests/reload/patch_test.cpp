#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

using Patching = Reloading;

auto is_patch()
{
    return HasSubstr("reloaded scripts by patch");
}

auto is_swap_because(const std::string& reason)
{
    return AllOf(HasSubstr("reloaded scripts by swap"), HasSubstr(reason));
}

TEST_F(Patching, OneLineTellsTheRouteTheReasonAndTheTime)
{
    play(R"(public class Hero : Behaviour {
        public override void Update(float dt) => Log("one");
        public override void OnReloaded() => Log("reloaded");
    })");
    EXPECT_THAT(edit("one", "two"),
                ContainsRegex("^note: reloaded scripts by patch in [0-9]+ ms: only the body of Hero.Update changed$"));
    EXPECT_THAT(game().take_lines(), Not(HasSubstr("reloaded")));
    EXPECT_EQ(next_frame(), "two");
    EXPECT_THAT(edit("{", "{ public int Mana;"),
                ContainsRegex("^note: reloaded scripts by swap in [0-9]+ ms: Hero.Mana was added$"));
    EXPECT_THAT(game().take_lines(), HasSubstr("reloaded"));
}

TEST_F(Patching, EveryKindOfMemberTakesANewBody)
{
    play(R"(
    public record struct Coin(int Value) { public static Coin operator +(Coin a, Coin b) => new(a.Value + b.Value); }
    public class Box<T> { readonly int size; public Box() { size = 10; } public string Show<U>(U u) => $"{u}{size}"; }
    public interface IGreets { string Greeting() => "hello"; }
    public class Hero : Behaviour, IGreets {
        int Level => 1;
        string this[int i] { get { return "item"; } }
        public override void Update(float dt) =>
            Log($"{Level} {this[0]} {(new Coin(2) + new Coin(3)).Value} {new Box<int>().Show("x")} {((IGreets)this).Greeting()}");
    })");
    EXPECT_THAT(edit({{"=> 1", "=> 2"},
                      {R"({ return "item"; })", R"(=> "thing";)"},
                      {"a.Value + b", "a.Value * b"},
                      {"size = 10", "size = 20"},
                      {"{u}{size}", "{size}{u}"},
                      {"hello", "hi"}}),
                is_patch());
    EXPECT_EQ(next_frame(), "2 thing 6 20x hi");
}

TEST_F(Patching, ABodyMayUseWhatTheAssemblyNeverDid)
{
    play(R"(public class Hero : Behaviour { public override void Update(float dt) { Log("plain"); } })");
    EXPECT_THAT(edit(R"(Log("plain");)", R"(
        int floor = 1;
        int Twice(int n) => n * 2;
        IReadOnlyList<int> numbers = [1, 2, 3];
        var best = numbers.Where(n => n > floor).Select(n => new { Value = Twice(n) }).MaxBy(x => x.Value);
        Log(string.Join(" ", best, System.Text.RegularExpressions.Regex.IsMatch("a", "a"), new[] { 4, 5, 6, 7 }[3]));)"),
                is_patch());
    EXPECT_EQ(next_frame(), "{ Value = 6 } True 7");
    EXPECT_THAT(edit("n > floor", "n < floor + 2"), is_patch());
    EXPECT_EQ(next_frame(), "{ Value = 4 } True 7");
}

constexpr std::string_view stored_lambdas = R"(public class Hero : Behaviour {
    Func<string>? first, second;
    public override void Awake() {
        int gold = 5, silver = 9;
        first = () => $"first {gold}";
        second = () => "second";
        Log($"{silver}");
    }
    public override void Update(float dt) => Log($"{first?.Invoke()} {second?.Invoke()}");
})";

TEST_F(Patching, AStoredLambdaRunsItsNewBodyOnItsOldVariables)
{
    play(stored_lambdas);
    EXPECT_THAT(edit("first {gold}", "1st {gold * 2}"), is_patch());
    EXPECT_EQ(next_frame(), "1st 10 second");
    EXPECT_THAT(edit({{"first = ()", "if (silver > 0) first = ()"}, {R"("second")", R"("2nd")"}}), is_patch());
    EXPECT_EQ(next_frame(), "1st 10 2nd");
}

TEST_F(Patching, ALambdaThatCouldNotGoOnForcesASwap)
{
    play(stored_lambdas);
    EXPECT_THAT(edit("{gold}", "{gold + silver}"), is_swap_because("captures other variables"));
    EXPECT_THAT(edit(R"(second = () => "second";)", ""), is_swap_because("was removed"));
}

TEST_F(Patching, ALambdaThatMightBeTakenForAnotherForcesASwap)
{
    play(R"(public class Hero : Behaviour {
        readonly Dictionary<string, Func<int>> price = [];
        int level = 1;
        void Stock() { price["sword"] = () => level * 10; price["bow"] = () => level * 20; }
        void Pairs() { var all = new Dictionary<string, Func<int>> { ["x"] = () => 1, ["y"] = () => 2 }; }
        void Twins(List<Func<int>> all) { Log("a"); all.Add(() => 3); Log("b"); all.Add(() => 4); }
    })");
    const auto is_uncertain = is_swap_because("was moved or replaced");
    EXPECT_THAT(edit({{"* 10", "* 20"}, {"=> 3", "=> 5"}, {"=> 2 ", "=> 6 "}}), is_patch());
    EXPECT_THAT(edit("Stock() {", R"(Stock() { price["dagger"] = () => level * 10;)"), is_swap_because("was added"));
    EXPECT_THAT(edit({{"dagger", "axe"}, {"* 10", "* 30"}}), is_uncertain);
    EXPECT_THAT(edit({{R"("y")", R"("x")"}, {R"("x")", R"("y")"}}), is_uncertain);
    EXPECT_THAT(edit(R"(("a"); all.Add(() => 5); Log("b"); all.Add(() => 4))",
                     R"(("b"); all.Add(() => 4); Log("a"); all.Add(() => 5))"),
                is_uncertain);
}

TEST_F(Patching, ARemovedLambdaIsNotTakenForANeighbourThatWasPatchedToReadTheSame)
{
    play(R"(public class Hero : Behaviour {
        Func<int>? sword, bow;
        public override void Start() { sword = () => 10; bow = () => 20; }
    })");
    EXPECT_THAT(edit("20", "10"), is_patch());
    EXPECT_THAT(edit("sword = () => 10;", ""), HasSubstr("warning: Hero.sword was not carried"));
}

TEST_F(Patching, CodeAroundAQueryIsPatched)
{
    play(R"(public class Hero : Behaviour { public override void Update(float dt) {
        int floor = 1;
        if (floor < 5) { Log($"{new[] { 1, 2, 3, 4 }.Where(n => n > floor).Select(n => n * 2).Take(1).Sum()}"); }
    } })");
    EXPECT_THAT(
        edit(
            {{"< 5", "< 6"}, {"Take(1)", "Take(2)"}, {"Sum()", "Sum() + 1"}, {"= 1;", "= 1; int spare = 0; spare++;"}}),
        is_patch());
    EXPECT_EQ(next_frame(), "11");
}

TEST_F(Patching, EveryCallOfABaseMethodKeepsItsTarget)
{
    play(R"(public class State : Behaviour {
        public virtual string Enter() => "enter";
        public virtual string Exit() => "exit";
    }
    public class Hero : State {
        async Task<string> In() { await Task.CompletedTask; return base.Enter(); }
        Func<string> Out() => () => { string name = base.Exit(); return name + 1; };
        public override void Update(float dt) => Log($"{In().Result} {Out()()}");
    })");
    EXPECT_THAT(edit("+ 1", "+ 2"), AllOf(is_patch(), HasSubstr("only the body of Hero.Out changed")));
    EXPECT_EQ(next_frame(), "enter exit2");
    EXPECT_THAT(edit("base.Enter()", "base.Exit()"), is_swap_because("the calls to base in Hero.In"));
    EXPECT_EQ(next_frame(), "exit exit2");
}

constexpr std::string_view waiting_call = R"(public class Hero : Behaviour {
    public override async void Start() {
        int count = 0;
        foreach (string word in new[] { "a", "b", "c", "d", "e", "f" }) {
            await Scope.Delay(0.02f);
            Log($"old {word} {++count}");
        }
    }
})";

TEST_F(Patching, AWaitingCallResumesInTheNewCodeWithItsLocals)
{
    play(waiting_call);
    EXPECT_EQ(game().frame() + game().frame(), "old a 1");
    EXPECT_THAT(edit({{R"(Log($"old)", R"(count += 10; Log($"new)"}, {"0.02f", "0.03f"}}), is_patch());
    EXPECT_EQ(game().frame() + game().frame(), "new b 12");
}

TEST_F(Patching, AWaitingCallThatWouldLackAValueForcesASwap)
{
    play(waiting_call);
    EXPECT_THAT(edit({{"int count = 0;", R"(int count = 0; string age = "new";)"}, {"old {", "{age.Length} {"}}),
                is_swap_because("would lack a value"));
    EXPECT_THAT(edit("new[] {", "new List<string> {"), is_swap_because("would lack a value"));
    EXPECT_THAT(edit("Log(", "var path = new List<int>(); Log(path.Count + "), is_swap_because("gained a variable"));
}

TEST_F(Patching, AWaitingCallThatMightRepeatOrMissAStepForcesASwap)
{
    play(R"(public class Hero : Behaviour { async void Cutscene() {
        Log("open gate"); await Scope.Delay(3); Log("pay 100 gold"); await Scope.Delay(3); Log("bow out");
    } })");
    const auto has_crossed = is_swap_because("may have moved past an await");
    EXPECT_THAT(edit({{"open gate", "open door"}, {"100", "200"}, {"(3)", "(5)"}, {"bow out", "bow low"}}), is_patch());
    EXPECT_THAT(edit({{"bow low", "pay 300 gold"}, {"pay 200 gold", "open the door"}, {"open door", "fade in"}}),
                has_crossed);
    EXPECT_THAT(edit(R"(Log("fade in"); await Scope.Delay(5);)", R"(await Scope.Delay(5); Log("fade in");)"),
                has_crossed);
    EXPECT_THAT(edit({{"Delay(3)", "Delay(5)"}, {"Delay(5)", "Delay(3)"}}), has_crossed);
    EXPECT_THAT(edit("Delay(3)", "NextFrame()"), is_swap_because("waits for something else"));
    EXPECT_THAT(edit("await Scope.NextFrame();", "if (Enabled) await Scope.NextFrame();"),
                is_swap_because("was moved"));
    EXPECT_THAT(edit("Cutscene() {", "Cutscene() { await Scope.Delay(5);"), is_swap_because("was added"));
    EXPECT_THAT(edit("await Scope.Delay(5);", ""), is_swap_because("was removed"));
}

TEST_F(Patching, AnIteratorGoesOnInTheNewCode)
{
    EXPECT_EQ(play(R"(public class Hero : Behaviour {
        readonly IEnumerator<string> steps = Walk();
        static IEnumerator<string> Walk() { for (int i = 0; ; i++) { yield return "walk"; } }
        public override void Update(float dt) { if (dt > 0 && steps.MoveNext()) Log(steps.Current); }
    })"),
              "walk");
    EXPECT_THAT(edit(R"("walk")", R"($"run {i}")"), is_patch());
    EXPECT_EQ(next_frame(), "run 1");
}

TEST_F(Patching, WhatOtherBodiesHaveCompiledInForcesASwap)
{
    play(R"(public class Hero : Behaviour {
        const int Speed = 1;
        readonly int tuned = 4;
        static int Boost(int by = 10) => by;
        int Cached { get => 0; }
        public override void Update(float dt) => Log($"{Speed} {Boost()} {Cached} {tuned}");
    })");
    EXPECT_THAT(edit("Speed = 1", "Speed = 2"), is_swap_because("the declaration of Hero.Speed changed"));
    EXPECT_THAT(edit("by = 10", "by = 20"), is_swap_because("Hero.Boost"));
    EXPECT_THAT(edit("get => 0", "get => field = 3"), is_swap_because("backing field"));
    EXPECT_THAT(edit("tuned = 4", "tuned = 5"), is_swap_because("the initializer of Hero.tuned changed"));
    EXPECT_EQ(next_frame(), "2 20 3 4");
}

TEST_F(Patching, ErrorsKeepTheirLinesInPatchedAndInMovedMethods)
{
    play("public class Hero : Behaviour {\n"
         "    public override void Update(float dt) {\n"
         "    }\n"
         "    static void Fail() {\n"
         "        throw new Exception(\"boom\");\n"
         "    }\n"
         "}");
    EXPECT_THAT(edit("dt) {\n", "dt) {\n\n\n        Fail();\n"),
                AllOf(is_patch(), HasSubstr("Game.cs:8:9: error: Exception: boom"), HasSubstr("Game.cs:5:9: note")));
    EXPECT_THAT(edit("public class", "// A comment\n// of two lines\npublic class"),
                AllOf(HasSubstr("no code changed"), HasSubstr("Game.cs:10:9: error"), HasSubstr("Game.cs:7:9: note")));
}

TEST_F(Patching, AMistakeInABodyIsLocatedAndTheNextPatchWorks)
{
    play("public class Hero : Behaviour {\n public override void Update(float dt) => Log(\"one\"); }");
    EXPECT_THAT(edit(R"("one")", "nothing"), HasSubstr("Game.cs:2:47: error: CS0103"));
    ASSERT_EQ(game().host().build_errors().size(), 1);
    EXPECT_EQ(game().host().build_errors()[0].where.line, 2);
    EXPECT_EQ(next_frame(), "one");
    EXPECT_THAT(edit("nothing", R"("two")"), is_patch());
    EXPECT_TRUE(game().host().build_errors().empty());
    EXPECT_EQ(next_frame(), "two");
}

TEST_F(Patching, MendingAFailedScriptSwitchesItOnAgain)
{
    play(R"(public class Hero : Behaviour {
        public Hero() { throw new Exception(); }
        public override void Awake() => Log("awake");
        public override void Update(float dt) => throw new Exception();
    })");
    EXPECT_THAT(edit("throw new Exception();", ""), is_patch());
    EXPECT_EQ(game().take_lines(), "awake");
    EXPECT_THAT(edit("throw new Exception()", R"(Log("fine"))"), is_patch());
    EXPECT_EQ(next_frame(), "fine");
}

TEST_F(Patching, AScriptWhoseScopeAFaultEndedIsToldOfThePatch)
{
    play(R"(public class Hero : Behaviour {
        async void Run() { Log((new int[0])[0].ToString()); await Scope.Delay(9); }
        public override void Start() { _ = Scope; Run(); }
        public override void OnReloaded() => Run();
    })");
    game().take_reports();
    EXPECT_THAT(edit("int[0]", "int[1]"), is_patch());
    EXPECT_EQ(game().take_lines(), "0");
}

TEST_F(Patching, MendingAStaticInitializerForcesASwap)
{
    play(R"(static class Rules { public static int Lives = Count(); static int Count() => throw new Exception(); }
    public class Hero : Behaviour { public override void Update(float dt) => Log($"{Rules.Lives}"); })");
    EXPECT_THAT(edit("throw new Exception()", "4"), is_swap_because("could not take the patch"));
    EXPECT_EQ(next_frame(), "4");
    EXPECT_THAT(edit("{Rules.Lives}", "{Rules.Lives}!"), is_patch());
}

TEST_F(Patching, AMethodsFirstLambdaIsPatchedInUnlessItNeedsAField)
{
    play(R"(public class Hero : Behaviour {
        public override void Update(float dt) => Log($"{new[] { 1, 2, 3 }.Sum() + Bonus()}");
        int Bonus() => 0;
    })");
    EXPECT_THAT(edit("Sum()", "Sum(x => 2 * x)"), is_patch());
    EXPECT_EQ(next_frame(), "12");
    EXPECT_THAT(edit(".Sum(", ".Where(x => x > 1).Sum("), is_swap_because("was added"));
    EXPECT_EQ(next_frame(), "10");
    EXPECT_THAT(edit("=> 0", "=> new[] { 1 }.Sum(x => x)"),
                is_swap_because("Hero.Bonus gained a lambda that needs a new field"));
    EXPECT_EQ(next_frame(), "11");
}

TEST_F(Patching, WhatTheRuntimeWouldGetWrongForcesASwap)
{
    play(R"(
    class Box<T> { int size = 1; public int Size() { return size; } }
    class Purse(int gold) { readonly int first = gold; public string Show() => nameof(gold) + first; }
    public class Hero : Behaviour {
        Task Load(out string text) { text = "loaded"; return Scope.Delay(9); }
        async void Fetch() { await Load(out _); Log("done"); }
        async Task<int> Leave() { for (;;) { try { return 5; } finally { await Scope.Delay(9); } } return 0; }
        string Local() { string Name<T>(T value) where T : struct => $"{value}"; return Name(1); }
        public override void Update(float dt) { /*more*/ Log($"{new Box<int>().Size()} {new Purse(6).Show()} {Local()}"); }
    })");
    EXPECT_THAT(edit("return size;", "return new[] { 1 }.Sum(x => x + size);"), is_swap_because("generic code"));
    EXPECT_THAT(edit("nameof(gold)", "\"\" + gold"), is_swap_because("primary constructor"));
    EXPECT_THAT(edit({{"out _", "out var text"}, {R"("done")", "text"}}), is_swap_because("would lack a value"));
    EXPECT_THAT(edit("try {", "try { if (Enabled) break;"), is_swap_because("would lack a value"));
    EXPECT_THAT(edit({{": struct", ": class"}, {"Name(1)", R"(Name("one"))"}}), is_swap_because("another signature"));
    EXPECT_THAT(edit("/*more*/", "Func<Task> later = async () => await Scope.NextFrame();"),
                is_swap_because("async or iterator"));
    EXPECT_EQ(next_frame(), "2 66 one");
}

TEST_F(Patching, AMethodsFirstLambdaForcesASwapIfItMayBeStored)
{
    play(R"(public class Hero : Behaviour { readonly List<Action> later = []; void Plan() { } })");
    EXPECT_THAT(edit("Plan() {", "Plan() { later.Add(() => later.Clear());"), is_swap_because("may be stored"));
}

TEST_F(Patching, CodeThatMadeAStaticReadonlyValueForcesASwap)
{
    play(R"(class Tile { public int Sides; public Tile() => Sides = 3; }
    public class Hero : Behaviour {
        static readonly int[] Table = [Cost(1)];
        static readonly Tile Floor = new();
        static readonly Func<int> Later = () => Bonus();
        static int Cost(int level) => level * Unit;
        static int Unit => 10;
        static int Bonus() => 5;
    })");
    EXPECT_THAT(edit("=> 10", "=> 20"), is_swap_because("Hero.Unit changed, which a static initializer may call"));
    EXPECT_THAT(edit("= 3", "= 4"), is_patch());
    EXPECT_THAT(edit("=> 5", "=> 6"), is_patch());
}

TEST_F(Patching, CodeThatPlacedTheKeysOfATableForcesASwap)
{
    play(R"(class Cell(int x) : IComparable<Cell> {
        public int X = x;
        int Rank => +X;
        public override int GetHashCode() => X * 7;
        public int CompareTo(Cell? other) => Rank - other!.Rank;
    }
    public class Hero : Behaviour {
        readonly HashSet<Cell> seen = [new(1), new(2)];
        readonly SortedSet<Cell> open = [new(1), new(2)];
        SortedSet<int> Make() { Log("one"); return new(Comparer<int>.Create((a, b) => a - b)); }
        public override void Update(float dt) => Log($"{seen.All(seen.Contains)} {open.Min!.X}");
    })");
    EXPECT_THAT(edit("X * 7", "X * 9"), is_swap_because("Cell.GetHashCode changed, which may hash or order"));
    EXPECT_THAT(edit("+X", "-X"), is_swap_because("Cell.Rank changed"));
    EXPECT_EQ(next_frame(), "True 2");
    EXPECT_THAT(edit("a - b", "b - a"), is_swap_because("Hero.Make changed"));
    EXPECT_THAT(edit("one", "two"), is_patch());
}

TEST_F(Patching, ALoopThatAThreadMayBeInsideIsWarnedOf)
{
    play(R"(public class Hero : Behaviour {
        int work;
        void Launch(CancellationToken end) { new Thread(() => Think(end)).Start(); Task.Run(() => { for (;;) work += 1; }); }
        void Think(CancellationToken end) { while (!end.IsCancellationRequested) { work += 2; Step(); } }
        void Step() { while (work < 9) work += 3; }
    })");
    EXPECT_THAT(edit("+= 1", "+= 4"), HasSubstr("warning: a thread that is inside the loop of Hero.Launch"));
    EXPECT_THAT(edit("+= 2", "+= 5"), HasSubstr("warning: a thread that is inside the loop of Hero.Think"));
    EXPECT_THAT(edit("+= 5", "+= 7"), HasSubstr("but not for a thread inside the old loop"));
    EXPECT_THAT(edit("+= 3", "+= 6"), AllOf(is_patch(), Not(HasSubstr("warning"))));
}

TEST(PatchingWithALibrary, MovingACallThatTakesItsLineForcesASwap)
{
    const TempFolder folder;
    folder.write("Samples.dll", read_file(CREATOR_SAMPLES));
    folder.write("Game.csproj", R"(<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>
        <Reference Include="Samples" HintPath="Samples.dll" /></ItemGroup></Project>)");
    const std::string hero =
        R"(public class Hero : CreatorEngine.Behaviour { public override void Update(float dt) => Log($"{Ledger.LineOfCall()}"); })";
    folder.write("Hero.cs", hero);
    folder.write("Other.cs", "class Other;");
    WatchedGame game(folder);
    game.spawn("Hero");
    folder.write("Hero.cs", "\n" + hero);
    EXPECT_THAT(game.await_reload(), HasSubstr("by swap"));
    game.take_lines();
    EXPECT_EQ(game.frame(), "2");
    folder.write("Other.cs", "\nclass Other;");
    EXPECT_THAT(game.await_reload(), is_patch());
}

TEST_F(Patching, WaitsThatTheCompilerCannotKeepForceASwap)
{
    play(R"(class Pool<T> { public IEnumerable<int> Sizes() { yield return 1; } }
    public class Hero : Behaviour { async IAsyncEnumerable<int> Waves() { await Scope.NextFrame(); yield return 2; } })");
    EXPECT_THAT(edit("return 1", "return 3"), is_swap_because("Pool.Sizes is generic code that waits"));
    EXPECT_THAT(edit("return 2", "return 4"), is_swap_because("Hero.Waves is an async iterator"));
}

TEST_F(Patching, AMemberOfAnExtensionBlockForcesASwap)
{
    play(R"(static class Maths { extension(int i) { public int Scaled() => i * 2; } }
    public class Hero : Behaviour { public override void Update(float dt) => Log($"{3.Scaled()}"); })");
    EXPECT_THAT(edit("i * 2", "i * 3"), is_swap_because("extension block"));
    EXPECT_EQ(next_frame(), "9");
}

} // namespace
} // namespace creator::testing
