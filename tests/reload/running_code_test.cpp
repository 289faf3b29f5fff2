#include "reload/swap_matchers.hpp"
#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class RunningCode : public Reloading {
protected:
    /// Edits, and adds a field to `Hero` so that it is no patch.
    std::string swap_in(std::string_view from, std::string_view to)
    {
        const std::string grown = "class Hero : Behaviour { public int Added" + std::to_string(added_++) + ";";
        return edit({{from, to}, {"class Hero : Behaviour {", grown}});
    }

    /// The lines of some frames, those without any left out.
    static std::string frames(int count)
    {
        std::string all = game().take_lines();
        for (int frame = 0; frame < count; ++frame) {
            const std::string lines = game().frame();
            all += (all.empty() || lines.empty() ? "" : "\n") + lines;
        }
        return all;
    }

    void TearDown() override { EXPECT_EQ(game().host().count_old_contexts(), 0); }

private:
    int added_ = 0;
};

TEST_F(RunningCode, StoredLambdasRunTheirOwnNewBodies)
{
    play(R"(public delegate void Hit(Hero by);
    public class Unit { public virtual string Cry() => "unit"; }
    public class Boss : Unit { public Func<string> Plain; public Boss() => Plain = base.Cry; public override string Cry() => "boss"; }
    public class Hero : Behaviour {
        event Hit? Struck; readonly Dictionary<string, Func<int>> price = []; readonly List<Func<string>> calls = [];
        readonly Boss boss = new(); int level = 1;
        readonly Dictionary<string, Func<string>> table = new() { ["a"] = () => "old a", ["b"] = () => "old b" };
        void OnStruck(Hero by) => Log("old method");
        static Func<string> Show<T>(T value) => () => $"<{value}>";
        public override void Awake() {
            int shared = 0;
            string Local() => $"local {++shared}";
            price["sword"] = () => level * 10;
            price["bow"] = () => level * 20 + shared;
            for (int i = 0; i < 2; i++) { int n = i; calls.Add(() => $"{n}:{shared}"); }
            Struck += OnStruck; calls.Add(Local); calls.Add(Show(boss)); calls.Add(boss.Plain);
        }
        public override void Update(float dt) {
            if (dt == 0) return;
            Struck!(this);
            Log($"{price["sword"]()} {price["bow"]()} {string.Join(" ", calls.Select(call => call()))} {table["a"]()} {table["b"]()}");
        }
    })");
    EXPECT_THAT(edit({{"old method", "new method"},
                      {R"(["a"] = () => "old a")", R"(["c"] = () => "old a", ["a"] = () => "new a")"},
                      {R"(price["sword"] = () => level * 10;)",
                       R"(int fresh = 3; price["dagger"] = () => level * 10 + fresh; price["sword"] = () => 15;)"},
                      {"<{value}>", "[{value}]"}}),
                loses_nothing());
    EXPECT_EQ(next_frame(), "new method\n15 21 0:1 1:1 local 2 [Boss] unit new a old b");
}

TEST_F(RunningCode, ALambdaWithoutAMatchIsListedOnEverySwap)
{
    play(R"(public class Hero : Behaviour {
        readonly List<Func<int>> calls = []; Func<int>? one;
        public override void Awake() {
            int a = 1;
            calls.Add(() => a); calls.Add(() => 2);
            one = () => a + 5;
        }
        public override void Update(float dt) => Log($"{calls.Sum(call => call())} {one is null}");
    })");
    EXPECT_THAT(edit({{"calls.Add(() => 2);", ""}, {"a = 1;", "a = 1, b = 2;"}, {"a + 5", "a + b"}}),
                AllOf(HasSubstr("part of Hero.calls was not carried: it held a lambda from Hero.Awake, which has no "
                                "certain match"),
                      HasSubstr("Hero.one was not carried: it held a lambda from Hero.Awake, which would need a value "
                                "for 'b'")));
    EXPECT_EQ(next_frame(), "1 True");
}

TEST_F(RunningCode, AwaitsOfEveryKindGoOn)
{
    play(R"(public class Loot { public int Gold; }
    public class Hero : Behaviour {
        static string Tag => "old";
        readonly TaskCompletionSource<Loot> chest = new(); readonly TaskCompletionSource bell = new();
        readonly SemaphoreSlim gate = new(0); readonly System.Threading.Channels.Channel<Loot> mail = System.Threading.Channels.Channel.CreateUnbounded<Loot>();
        async Task<Loot> Dig(int gold) { await Scope.Delay(0.04f); return new() { Gold = gold }; }
        async ValueTask<int> Count() { await Scope.Delay(0.04f); return 8; }
        async IAsyncEnumerable<int> Waves() { for (int i = 0; i < 2; i++) { await Scope.Delay(0.04f); yield return i; } }
        static async void Say(string what, Func<Task<object>> wait) => Log($"{await wait()} {what} {Tag}");
        public override async void Start() {
            Say("nested", async () => (await Dig(1)).Gold);
            Say("all", async () => (await Task.WhenAll(Dig(2), Dig(3))).Sum(loot => loot.Gold));
            Say("any", async () => { Task<Loot> quick = Dig(4); return await Task.WhenAny(chest.Task, quick) == quick; });
            Say("source", async () => (await chest.Task.WaitAsync(Scope.Token)).Gold);
            Say("bell", async () => { await bell.Task; await gate.WaitAsync(); return 0; });
            Say("mail", async () => (await mail.Reader.ReadAsync()).Gold);
            Say("value", async () => await Count());
            Say("stream", async () => { int sum = 10; await foreach (int wave in Waves()) sum += wave; return sum; });
            int frames = 0;
            await Scope.WaitUntil(() => Time.DeltaTime > 0 && ++frames > 8);
            chest.SetResult(new() { Gold = 6 }); gate.Release(); bell.SetResult(); mail.Writer.TryWrite(new() { Gold = 7 });
        }
    })");
    EXPECT_THAT(swap_in("\"old\"", "\"new\""), loses_nothing());
    EXPECT_THAT(swap(), loses_nothing());
    EXPECT_EQ(frames(12), "1 nested new\n5 all new\nTrue any new\n8 value new\n11 stream new\n6 source new\n"
                          "0 bell new\n7 mail new");
}

TEST_F(RunningCode, ACoroutineKeepsItsPlaceAndItsVariablesThroughEdits)
{
    play(R"(public class Foe(string name) { public string Name => name; }
    public class Hero : Behaviour {
        readonly List<Foe> foes = [new("rat"), new("bat")]; readonly Dictionary<Foe, int> gold = [];
        public override async void Start() {
            gold[this.foes[0]] = 0; gold[new("x")] = 1; gold[new("y")] = 2; gold.Remove(foes[0]);
            int total = 40;
            Log("open");
            foreach (Foe foe in foes)
                foreach (var (key, value) in gold) {
                    await Scope.Delay(0.01f);
                    Log($"{foe.Name} {key.Name} {total += value}");
                }
        }
    })");
    EXPECT_THAT(edit({{"int total = 40;", "await Scope.Delay(0.01f); string unused = Entity.Name; int total = 40;"},
                      {"{total += value}\");", "{total += value}!\"); int step = 0; foes.ForEach(_ => step += total);"},
                      {"class Foe", "class Extra { } public class Foe"}}),
                loses_nothing());
    EXPECT_EQ(frames(6), "rat x 41!\nrat y 43!\nbat x 44!\nbat y 46!");
}

TEST_F(RunningCode, AnAwaitWithoutACertainMatchIsCancelledAndListed)
{
    play(R"(public class Hero : Behaviour {
        int gold, cleaned; /*new*/
        async void Moved() { try { gold += 100; await new TaskCompletionSource().Task; } finally { cleaned++; } }
        async void Needy() { try { await Scope.Delay(9); Log("needy"); } finally { cleaned += 10; } }
        async Task Gone() { try { await Scope.Delay(9); } finally { cleaned += 100; } }
        async void Caller() { try { await Gone(); } finally { cleaned += 1000; } }
        public override void Start() { Moved(); Needy(); Caller(); }
        public override void Update(float dt) => Log($"{gold} {cleaned}");
    })");
    EXPECT_THAT(
        edit({{"gold += 100; await new TaskCompletionSource().Task; } finally { cleaned++; }",
               "await new TaskCompletionSource().Task; } finally { cleaned++; } gold += 100;"},
              {R"(await Scope.Delay(9); Log("needy");)", "string name = Entity.Name; await Scope.Delay(9); Log(name);"},
              {"await Scope.Delay(9); } finally { cleaned += 100;", "await Task.Yield(); } finally { cleaned += 100;"},
              {"/*new*/", "public int Added;"}}),
        AllOf(HasSubstr("warning: the swap cancelled a call of Hero.Moved, and whatever awaits it: it waits at a place "
                        "across which a statement has moved"),
              HasSubstr("Hero.Needy, and whatever awaits it: it would need a value for 'name'"),
              HasSubstr("Hero.Gone, and whatever awaits it: it waits at a place that has no certain match")));
    EXPECT_EQ(next_frame(), "100 1111");
}

TEST_F(RunningCode, IteratorsGoOnOrAreDisposed)
{
    play(R"(public class Hero : Behaviour {
        IEnumerator<string> kept = null!, lazy = null!; IEnumerator<int>? lost; IEnumerable<int> fresh = Twice(4); int cleaned;
        IEnumerator<string> Steps(int n) { try { yield return "first"; for (;; n++) yield return $"old {n}"; } finally { cleaned += 10; } }
        IEnumerator<int> Short() { try { yield return 1; } finally { cleaned++; } }
        static IEnumerable<int> Twice(int n) { yield return n; yield return n; }
        public override void Start() {
            (kept = Steps(5)).MoveNext(); (lost = Short()).MoveNext();
            lazy = Enumerable.Range(0, 9).Select(n => $"was {n}").GetEnumerator();
        }
        public override void Update(float dt) {
            if (dt > 0 && kept.MoveNext() && lazy.MoveNext()) Log($"{kept.Current} {lazy.Current} {fresh.Sum()} {cleaned} {lost is null}");
        }
    })");
    EXPECT_THAT(
        edit({{"old {n}", "new {n}"},
              {"was {n}", "is {n}"},
              {"yield return \"first\";", "yield return \"zero\"; yield return \"first\";"},
              {"try { yield return 1; } finally { cleaned++; }", "yield break;"},
              {"int cleaned;", "int cleaned; public int Added;"}}),
        AllOf(HasSubstr("Hero.lost was not carried: it held a call of Hero.Short"), Not(HasSubstr("Hero.kept"))));
    EXPECT_EQ(next_frame(), "new 6 is 1 8 1 True");
}

TEST_F(RunningCode, AClassThatOverridesOnReloadedStartsItsOwnWorkAgain)
{
    play(R"(public class Hero : Behaviour {
        static event Action? Rung; static readonly List<Action> calls = []; static event Action? Kept; int ended;
        async void Loop() { try { while (true) { await Scope.NextFrame(); if (Time.DeltaTime > 0) Log("loop"); } } finally { ended++; } }
        void Named() => Log("named");
        void Hook() { Loop(); Scope.Subscribe(h => Rung += h, h => Rung -= h, () => Log("scoped")); Rung += Named; calls.Add(() => Log("listed")); }
        public override void Awake() { Rung = null; calls.Clear(); Kept = () => Log($"kept {ended}"); Hook(); }
        public override void OnReloaded() => Hook();
        public override void LateUpdate(float dt) { Rung!(); calls.ForEach(call => call()); Kept!(); }
    })");
    EXPECT_THAT(swap(), AllOf(loses_nothing(), HasSubstr("note: the swap ended the awaits and subscriptions of Hero")));
    EXPECT_EQ(next_frame(), "loop\nscoped\nnamed\nlisted\nkept 1");
}

TEST_F(RunningCode, ASubscriptionOutsideTheGameIsRenewed)
{
    play(R"(public class Hero : Behaviour {
        public override void Awake() => Scope.Subscribe<ResolveEventHandler>(
            h => AppDomain.CurrentDomain.TypeResolve += h, h => AppDomain.CurrentDomain.TypeResolve -= h,
            (_, asked) => { if (asked.Name == "Nothing") Log("old"); return null; });
        public override void Update(float dt) => Type.GetType("Nothing");
    })");
    EXPECT_THAT(swap_in("\"old\"", "\"new\""), loses_nothing());
    EXPECT_EQ(next_frame(), "new");
}

TEST_F(RunningCode, ASubscriptionAmongOthersStaysSingleThroughManySwaps)
{
    play(R"(public class Hero : Behaviour {
        event Action? Rung; string heard = "";
        public override void Awake() { Rung += () => heard += "a"; Scope.Subscribe(h => Rung += h, h => Rung -= h, () => heard += "b"); }
        public override void Update(float dt) { heard = ""; Rung!(); Log(heard); }
    })");
    for (int round = 0; round < 3; ++round) {
        EXPECT_THAT(swap(), loses_nothing());
        EXPECT_EQ(next_frame(), "ab");
    }
}

TEST_F(RunningCode, AnExpressionTreeIsListedAndSoIsWhatWasCompiledFromIt)
{
    play(R"(public class Hero : Behaviour {
        System.Linq.Expressions.Expression<Func<int>> rule = () => 41; Func<int>? compiled;
        public override void Update(float dt) => Log($"{(compiled ??= rule.Compile())()}");
    })");
    EXPECT_THAT(swap_in("41", "42"), HasSubstr("Hero.compiled was not carried: it held an expression tree"));
    EXPECT_EQ(next_frame(), "42");
}

TEST_F(RunningCode, AThreadThatHasTheScopesTokenIsStopped)
{
    play(R"(public class Hero : Behaviour {
        readonly ManualResetEventSlim started = new(); Thread? thread;
        public override void Awake() {
            (CancellationToken token, ManualResetEventSlim done) = (Scope.Token, started);
            thread = new Thread(() => { done.Set(); token.WaitHandle.WaitOne(); });
            thread.Start();
            done.Wait();
        }
        bool mayWait = false;
        public override void Update(float dt) => Log($"{mayWait && thread!.Join(60_000)} {Scope.Token.IsCancellationRequested}");
    })");
    EXPECT_THAT(swap_in("{mayWait &&", "{!mayWait &&"), AllOf(HasSubstr("the swap cancelled the token of Hero.Scope"),
                                                              HasSubstr("work under way on other threads")));
    EXPECT_EQ(next_frame(), "True False");
}

TEST_F(RunningCode, AHandlerThatThrowsSwitchesOffItsOwnScriptAlone)
{
    play(R"(public class Ear : Behaviour {
        public bool IsDeaf;
        public override void Awake() { Hero.Rung += n => Log(IsDeaf ? throw new Exception("boom") : $"heard {n}"); }
        public override void LateUpdate(float dt) => Log($"ear {IsDeaf}");
    }
    public class Hero : Behaviour {
        public static event Action<int>? Rung;
        public override void Awake() { Rung = null; Entity.AddComponent<Ear>().IsDeaf = true; Entity.AddComponent<Ear>(); }
        public override void Update(float dt) { Rung?.Invoke(1); if (Rung != null) Rung(2); Log("rang"); }
    })");
    EXPECT_EQ(next_frame(), "heard 1\nheard 2\nrang\near False");
    EXPECT_THAT(game().take_reports(), HasSubstr("Game.cs:3:58: error: Exception: boom, in Ear on entity 'Hero'"));
}

TEST_F(RunningCode, OnlyFinallyBlocksRunWhenAScriptEnds)
{
    play(R"(public class Hero : Behaviour {
        readonly TaskCompletionSource never = new(); int frames;
        async ValueTask<int> Wait() { try { await Task.WhenAny(Scope.Delay(9), never.Task); Log("resumed"); return 1; } finally { Log("inner"); } }
        public override async void Awake() { try { while (true) await Task.Yield(); } finally { Log("yield"); } }
        public override async void Start() { try { await Wait(); Log("resumed"); } finally { Log("outer"); } }
        public override async void OnEnable() {
            try { await new ValueTask<string>(new TaskCompletionSource<string>().Task); }
            catch (OperationCanceledException) { Log("caught"); }
            catch (Exception problem) when (problem.Message != "") { Log("caught"); }
            catch { await Scope.NextFrame(); }
            finally { try { int.Parse("x"); } catch { Log("value"); } }
        }
        public override void Update(float dt) { if (++frames == 2) Entity.Destroy(); }
    })");
    EXPECT_EQ(frames(3), "inner\nouter\nvalue\nyield");
}

TEST(OptimisedCode, AnAwaitGoesOnUnlessItHasMovedOrItsEditedMethodHasNoRecord)
{
    const TempFolder folder;
    const auto save = [&](const std::string& tuned, const std::string& edited, const std::string& moved) {
        folder.write("Game.cs",
                     "using CreatorEngine; public class Hero : Behaviour {\n"
                     "public override async void Awake() { for (int n = 1;; n++) { await Scope.Delay(" +
                         tuned + "); } }\npublic override async void Start() { Moved(); try { " + edited +
                         " } finally { Log(\"ended\"); await Task.CompletedTask; } }\nasync void Moved() { " + moved +
                         " } }");
    };
    save(R"(0.01f); Log($"old {n}")", "await Scope.Delay(9);", "await Scope.Delay(8); await Scope.Delay(9);");
    WatchedGame game(folder, true);
    game.spawn("Hero");
    EXPECT_EQ(game.frame(), "old 1");
    save(R"(0.015f); Log($"new {n}")", "await Scope.Delay(9 + 1);", "await Scope.Delay(9); await Scope.Delay(8);");
    EXPECT_THAT(game.await_reload(), AllOf(HasSubstr("cancelled a call of Hero.Start"),
                                           HasSubstr("cancelled a call of Hero.Moved"), Not(HasSubstr("Hero.Awake"))));
    EXPECT_EQ(game.frame(), "ended\nnew 2");
    EXPECT_EQ(game.host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
