// Snapshots that older code took: a rewind after an edit, and a saved game after an update.

#include "reload/swap_matchers.hpp"
#include "reload/watched_game.hpp"

#include <creator/module.hpp>
#include <creator/snapshot.hpp>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class OlderSnapshot : public Reloading {
protected:
    void take() { snapshot_ = Snapshot::take(game().world(), diagnostics_); }

    void read(const std::filesystem::path& file) { snapshot_ = Snapshot::read(file, diagnostics_); }
    [[nodiscard]] const Snapshot& taken() const { return snapshot_.value(); }

    /// Gives all that was said.
    std::string restore()
    {
        game().take_lines();
        EXPECT_TRUE(snapshot_ && snapshot_->restore(game().world(), diagnostics_)) << printed(diagnostics_);
        return printed(std::exchange(diagnostics_, {})) + game().take_reports();
    }

    static std::string frames(int count)
    {
        std::string lines;
        for (int frame = 0; frame < count; ++frame) {
            lines += game().frame() + ";";
        }
        return lines;
    }

private:
    std::optional<Snapshot> snapshot_;
    Diagnostics diagnostics_;
};

TEST_F(OlderSnapshot, GoesOnInPatchedAndSwappedCode)
{
    play(R"(public class Hero : Behaviour {
        Func<string> tell = () => "";
        readonly IEnumerator<int> steps = Steps().GetEnumerator();
        static IEnumerable<int> Steps() { for (int step = 1; ; step++) yield return step; }
        public override async void Start() {
            int gold = 5, spare = 40;
            var neverReadAgain = new MemoryStream();
            tell = () => $"gold {gold}";
            while (true) {
                await Scope.NextFrame();
                steps.MoveNext();
                gold += steps.Current;
                Log($"old {tell()} {spare}");
            }
        }
    })");
    EXPECT_EQ(frames(1), "old gold 6 40;");
    take();
    EXPECT_EQ(frames(2), "old gold 8 40;old gold 11 40;");

    EXPECT_THAT(edit("\"old ", "\"new "), HasSubstr("by patch"));
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(1), "new gold 8 40;");

    EXPECT_THAT(edit({{"Func<string> tell", "async void First() { await Scope.Delay(1); } Func<string> tell"},
                      {"gold {gold}", "coins {gold}"},
                      {"await Scope.NextFrame();", "await Scope.NextFrame(); Log(\"then\");"},
                      {"steps.MoveNext();", "steps.MoveNext(); Func<int> moved = () => spare++; moved();"}}),
                loses_nothing());
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(2), "then\nnew coins 8 41;then\nnew coins 11 42;");
}

TEST_F(OlderSnapshot, IsMatchedByNameWithItsLossesListed)
{
    play(
        R"(enum Gem { Ruby, Opal, Jade } interface IPet { } class Cat : IPet { } class Dog : IPet { } class Bag { public int Coins = 3; }
    public class Hero : Behaviour {
        int health = 10, luck = 1; float speed = 2; string title = "";
        (int Low, int High) span;
        readonly Dictionary<Gem, int> gems = []; readonly SortedSet<Gem> sorted = [];
        readonly List<IPet> pets = []; readonly Dictionary<string, IPet> named = [];
        Bag bag = new();
        public override void Awake() {
            (health, luck, speed, title, span, bag.Coins) = (7, 2, 3, "sir", (1, 9), 4);
            foreach (Gem gem in Enum.GetValues<Gem>()) { gems[gem] = 1 + (int)gem; sorted.Add(gem); }
            pets.AddRange(new Cat(), new Dog(), new Cat());
            (named["tom"], named["rex"]) = (pets[0], pets[1]);
        }
        public override void Update(float dt) =>
            Log($"{health} {speed} {title} {span.High} {gems[Gem.Jade]} {gems.Count} {sorted.Min} {pets.Count} {string.Concat(named.Keys)} {bag.Coins} end");
    })");
    take();
    edit({{"Ruby, Opal, Jade", "Jade, Ruby"},
          {"class Cat : IPet { }", "class Bird : IPet { }"},
          {"new Cat(), new Dog(), new Cat()", "new Dog(), new Dog()"},
          {"class Bag {", "[FormerlySerializedAs(\"Bag\")] class Sack {"},
          {"Bag bag", "List<int> added = [8]; Sack bag"},
          {"health = 10, luck = 1; float speed = 2; string title",
           "health = 10; double speed = 20; [FormerlySerializedAs(\"title\")] string rank"},
          {"health, luck, speed, title,", "health, _, speed, rank,"},
          {"{title}", "{rank}"},
          {"(int Low, int High)", "(int High, int Low)"},
          {" end", " {added[0]}"}});
    EXPECT_THAT(restore(),
                AllOf(HasSubstr("Hero.luck, as the new code has no such field"), HasSubstr("Hero.speed, as"),
                      HasSubstr("Hero.gems, as it held a member of Gem"), HasSubstr("Hero.pets, as it held a Cat"),
                      Not(HasSubstr("error")), Not(HasSubstr("Hero.bag")), Not(HasSubstr("Hero.title"))));
    EXPECT_EQ(next_frame(), "7 20 sir 9 3 2 Jade 1 rex 4 8");
}

TEST_F(OlderSnapshot, KeepsAQueryWhoseClausesMakeSeveralLambdas)
{
    play(R"(public class Hero : Behaviour {
        IEnumerator<string> spots = null!;
        public override void Awake() {
            int[] rows = [1, 2];
            spots = (from x in rows from y in rows.Where(row => row > 0) join z in rows on x equals 3 - z
                     let sum = x + y orderby y descending, sum select $"{x}{y}{z}").GetEnumerator();
        }
        public override void Update(float dt) { if (dt > 0 && Entity.Name == "go" && spots.MoveNext()) Log(spots.Current); }
    })");
    take();
    EXPECT_THAT(edit({{"IEnumerator<string> spots", "Func<int> first = () => 1; IEnumerator<string> spots"},
                      {" && Entity.Name == \"go\"", ""}}),
                loses_nothing());
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(4), "122;221;112;211;");
}

TEST_F(OlderSnapshot, CancelsACallWithoutAMatchAndWhatAwaitsIt)
{
    play(R"(public class Hero : Behaviour {
        Action? cheer;
        async Task Inner() { await Scope.Delay(0.03f); Log("inner"); }
        void Hail() { cheer += () => Log("gone"); }
        void Stay() => Log("stays");
        public override async void Start() { Hail(); cheer += Stay; try { await Inner(); Log("outer"); } finally { Log("ended"); } }
        public override void Update(float dt) { if (dt > 0) cheer?.Invoke(); }
    })");
    take();
    edit({{"async Task Inner() { await Scope.Delay(0.03f); Log(\"inner\"); }", "Task Inner() => Scope.Delay(9);"},
          {"cheer += () => Log(\"gone\");", ""}});
    EXPECT_THAT(restore(), AllOf(HasSubstr("it held a call of Hero.Inner, which has no certain match"),
                                 HasSubstr("Hero.cheer, as it held a lambda from Hero.Hail"), Not(HasSubstr("error"))));
    EXPECT_EQ(frames(3), "ended\nstays;stays;stays;");
}

TEST_F(OlderSnapshot, RunsOnlyTheStaticInitializersThatAreDue)
{
    play(R"(static class Early { public static int Count = Say("early"); public static readonly float Speed = 2;
                                 public static int Say(string text) { Script.Log(text); return 0; } }
    static class Late<T> { public static int Count = 100; }
    public class Hero : Behaviour {
        int frames;
        public override void Update(float dt) { if (dt > 0) Log($"{++Early.Count} {Early.Speed} {(++frames > 1 ? ++Late<Hero>.Count : 0)} end"); }
    })");
    take();
    EXPECT_EQ(frames(2), "2 2 101 end;3 2 102 end;");
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(1), "2 2 101 end;");

    edit({{"Speed = 2;", "Speed = 5; public static int Added = Count + 50;"}, {" end", " {Early.Added++}"}});
    frames(2);
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(1), "2 5 101 51;");
}

TEST_F(OlderSnapshot, SwitchesOnAScriptThatThrewInOtherCode)
{
    play(R"(public class Hero : Behaviour {
        public override void Update(float dt) { if (dt > 0) Log(new[] { "mended" }[1]); }
    })");
    game().take_reports();
    take();
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(1) + game().take_reports(), ";");
    EXPECT_THAT(edit("[1]", "[0]"), HasSubstr("by patch"));
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(1), "mended;");
}

TEST_F(OlderSnapshot, HoldsJoinsOfTheGamesOwnTasksAndGeneratedRegexes)
{
    play(R"(using System.Text.RegularExpressions;
    public partial class Hero : Behaviour {
        readonly Regex word = Word();
        Task? never;
        [GeneratedRegex("[a-z]+")] private static partial Regex Word();
        async Task<string> After(int frames) { for (int i = 0; i < frames; i++) await Scope.NextFrame(); return $"{frames} done"; }
        public override async void Start() {
            never = Task.WhenAll(Task.WhenAll(new TaskCompletionSource().Task, Scope.NextFrame()), Scope.NextFrame());
            await foreach (var each in Task.WhenEach(After(4), After(2))) Log($"{word.Match(await each)} {await each} {never.Status}");
        }
    })");
    frames(1);
    take();
    const std::string story = frames(5);
    EXPECT_EQ(story, "done 2 done WaitingForActivation;;done 4 done WaitingForActivation;;;");
    EXPECT_EQ(restore(), "");
    EXPECT_EQ(frames(5), story);
}

TEST(OptimisedUpdate, CarriesCallsAcrossAddedStatementsUnlessTheyLackAValue)
{
    std::string source = R"(using CreatorEngine; public class Hero : Behaviour {
        readonly IEnumerator<string> names = Names().GetEnumerator();
        static IEnumerable<string> Names() { /*first*/ foreach (char letter in "abcdef") { yield return $"{letter}"; /*name*/ } }
        public override void Start() { Play(); Lack(); }
        async void Play() {
            /*intro*/
            for (int i = 0; i < 1; i++) await Scope.NextFrame();
            for (int j = 10; ; j++) {
                int gold = j * 2;
                Func<int> bonus = () => gold + 1;
                foreach (int part in new List<int> { 1, 2, 3 }) {
                    await Scope.NextFrame();
                    names.MoveNext(); /*step*/
                    Log($"{j} {bonus()} {part} {names.Current}");
                }
            }
        }
        async void Lack() {
            for (int i = 7; i < 8; i++) await Scope.NextFrame();
            for (int round = 0; round < 1; round++) { int spent = Random.Next(5); Entity.Name = $"{spent}"; await Scope.Delay(9); /*use*/ }
        }
    })";
    const TempFolder folder;
    folder.write("Game.cs", source);
    WatchedGame game(folder, true);
    game.spawn("Hero");
    game.frame();
    game.frame();
    EXPECT_EQ(game.frame(), "10 21 1 a");
    Diagnostics diagnostics;
    const Snapshot snapshot = Snapshot::take(game.world(), diagnostics).value();
    game.world().destroy(game.world().first_child({}));
    game.frame();

    for (const auto& [mark, text] : std::map<std::string, std::string>{
             {"/*first*/", "yield return \"first\";"},
             {"/*name*/", "yield return \"and\";"},
             {"/*intro*/", "int wait = Random.Next(3); await Scope.Delay(wait); Log($\"waited {wait}\");"},
             {"/*step*/", "Log($\"step {j}\");"},
             {"/*use*/", "Log($\"{spent}\");"}}) {
        source.replace(source.find(mark), mark.size(), text);
    }
    folder.write("Game.cs", source);
    game.await_reload();
    EXPECT_TRUE(snapshot.restore(game.world(), diagnostics));
    EXPECT_THAT(printed(diagnostics), AllOf(HasSubstr("Hero.Lack, which would need a value for 'spent'"),
                                            Not(HasSubstr("Hero.Play")), Not(HasSubstr("Hero.Names"))));
    EXPECT_EQ(game.frame(), "step 10\n10 21 2 and");
    EXPECT_EQ(game.frame(), "step 10\n10 21 3 b");
    EXPECT_EQ(game.frame(), "step 11\n11 23 1 and");
}

constexpr std::string_view first_version_game = R"(enum Gem { Ruby, Opal } record Item(string Name, Gem Gem);
    public class Hero : Behaviour {
        static int turns;
        readonly Dictionary<string, Item> bag = new(StringComparer.OrdinalIgnoreCase);
        readonly Queue<Vector3> trail = []; readonly HashSet<Gem> seen = []; readonly Random dice = new(3);
        readonly IEnumerator<int> squares = Squares().GetEnumerator();
        Func<int>? bonus;
        static IEnumerable<int> Squares() { for (int i = 1; ; i++) yield return i * i; }
        async Task<int> Roll() { await Scope.Delay(0.04f); return dice.Next(100); }
        public override async void Start() {
            turns = 0;
            for (int round = 0; ; round++) {
                int mine = round;
                bonus = () => mine * 10;
                bag[$"KEY{round % 2}"] = new($"item {turns++}", (Gem)(round % 2));
                foreach (string key in bag.Keys) {
                    await Task.WhenAll(Roll(), Scope.Delay(0.02f).WaitAsync(Scope.Token));
                    trail.Enqueue(new(await Roll()));
                    seen.Add(bag[key].Gem);
                    squares.MoveNext();
                    Log($"{bag[key.ToLowerInvariant()]} {bonus()} {trail.Sum(each => each.X)} {seen.Count} {squares.Current}");
                }
            }
        }
    })";

/// Later releases must open this file, so it is written only if it is missing.
TEST_F(OlderSnapshot, OfTheFirstFormatGoesOn)
{
    const std::filesystem::path file = source_folder() / "tests/reload/version1.save";
    play(first_version_game);
    frames(13);
    if (Diagnostics diagnostics; !exists(file)) {
        take();
        taken().write(file, diagnostics);
        ADD_FAILURE() << "wrote " << file;
    }
    const std::string story = frames(20);
    EXPECT_THAT(story, HasSubstr("item 2"));
    read(file);
    // It was written by a build with physics.
    const auto lost = [&](const char* module) {
        return std::ranges::count(all_modules(), module, &Module::name) != 0
                   ? ""
                   : file.string() + ": warning: not restored: the game no longer has '" + module + "'\n";
    };
    EXPECT_EQ(restore(), lost("navigation") + lost("physics"));
    EXPECT_EQ(frames(20), story);
}

TEST_F(OlderSnapshot, GoesFromAWatchedBuildToAnOptimisedOneAndBack)
{
    play(first_version_game);
    frames(13);
    take();
    const std::string story = frames(20);

    const WatchedGame optimised(folder(), true);
    Diagnostics diagnostics;
    ASSERT_TRUE(taken().restore(optimised.world(), diagnostics));
    for (int frame = 0; frame < 10; ++frame) {
        optimised.world().step(1.0 / 60);
    }
    game().take_lines();
    ASSERT_TRUE(Snapshot::take(optimised.world(), diagnostics).value().restore(game().world(), diagnostics));
    EXPECT_EQ(printed(diagnostics), "");
    EXPECT_THAT(story, ::testing::EndsWith(frames(10)));
}

} // namespace
} // namespace creator::testing
