// Swaps that compile only the edited files and those that depend on them.

#include "reload/swap_matchers.hpp"
#include "reload/watched_game.hpp"

#include <creator/snapshot.hpp>

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// Says when it has been compiled again: code that stays keeps its objects.
constexpr std::string_view bystander = R"(public class Bystander : Behaviour {
    int? born;
    int Identity => System.Runtime.CompilerServices.RuntimeHelpers.GetHashCode(this);
    public override void Update(float dt) { if ((born ??= Identity) != Identity) { born = Identity; Log("all swapped"); } }
})";

class Overlays : public ::testing::Test {
protected:
    static void SetUpTestSuite()
    {
        folder = std::make_unique<TempFolder>();
        folder->write("Scripts/Idle.cs", "public class Idle;");
        game = std::make_unique<WatchedGame>(*folder);
    }

    static void TearDownTestSuite()
    {
        game.reset();
        folder.reset();
    }

    /// Builds the files whole, and plays one of each script for a frame.
    std::string play(std::map<std::string, std::string> files, std::initializer_list<std::string_view> scripts)
    {
        std::ranges::for_each(game->world().children({}), [](EntityRef entity) { game->world().destroy(entity); });
        game->frame();
        files_ = std::move(files);
        files_["Bystander"] = bystander;
        const std::string reports = build_whole();
        EXPECT_FALSE(game->host().build_errors().has_errors()) << reports;
        game->spawn("Bystander");
        std::ranges::for_each(scripts, [](std::string_view script) { game->spawn(script); });
        return next_frame();
    }

    void change(const std::string& file, std::string_view from, std::string_view to)
    {
        files_.at(file).replace(files_.at(file).find(from), from.size(), to);
    }

    std::string edit(const std::string& file, std::string_view from, std::string_view to)
    {
        change(file, from, to);
        return save();
    }

    std::string build_whole()
    {
        ++whole_builds;
        return save();
    }

    std::string save()
    {
        std::map<std::string, std::string> files{{"Ballast.cs", ballast(whole_builds)}};
        for (const auto& [name, text] : files_) {
            files[name + ".cs"] = (text.starts_with("global") ? "" : "using CreatorEngine; ") + text;
        }
        save_together(*folder, files);
        std::string reports = game->await_reload();
        was_whole_ = game->take_lines().find("all swapped") != std::string::npos;
        return reports;
    }

    static std::string next_frame() { return game->frame(); }

    static inline std::unique_ptr<TempFolder> folder;
    static inline std::unique_ptr<WatchedGame> game;
    static inline std::uint32_t whole_builds = 0;
    std::map<std::string, std::string> files_;
    bool was_whole_ = false;
};

TEST_F(Overlays, CodeThatStaysHoldsTheNewObjects)
{
    play({{"Core", R"(internal interface IFoe { string Name { get; } }
        internal abstract class Actor : Behaviour {
            [SerializeField] int hidden = 3;
            internal virtual string Call() => $"actor {hidden}";
            private protected static async Task<T> Later<T>(Scope scope, T value) { await scope.Delay(0.04f); return value; }
        }
        static class Pool<T> where T : new() { public static readonly List<T> Free = [new T()]; }
        static class Foes {
            public static readonly List<IFoe> All = [];
            public static readonly object[] Slots = new object[1];
            public static IFoe? Last;
            public static event Func<string>? Asked;
            public static string Tell() => $"{All[0].Name} {Last == All[0]} {Slots[0] == Last} {Asked!()}";
        })"},
          {"Goblin", R"(class Arrow { public int Uses; }
        class Goblin : Actor, IFoe {
            static int made; int age;
            public string Name => "one" + age;
            internal override string Call() => "goblin, " + base.Call();
            public override async void Awake() {
                made++; Pool<Arrow>.Free[0].Uses = 7;
                Foes.All.Add(this); Foes.Slots[0] = Foes.Last = this; Foes.Asked += () => "first";
                Log($"back with {(await Later(Scope, Pool<Arrow>.Free[0])).Uses}");
            }
            public override void Update(float dt) { age += dt > 0 ? 1 : 0; Log($"{Foes.Tell()} {Call()} {made} {Pool<Arrow>.Free.Count}"); }
        })"}},
         {"Goblin"});
    change("Goblin", "one", "two");
    change("Goblin", "first", "second");
    EXPECT_THAT(edit("Goblin", "int age;", "public int extra = 1; int age;"), loses_nothing());
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "two2 True True second goblin, actor 3 1 1");

    EXPECT_THAT(edit("Goblin", "int Uses;", "int Spare = 1; public int Uses;"), loses_nothing());
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(game->host().count_old_contexts(), 0);
    EXPECT_THAT(build_whole(), loses_nothing());
    EXPECT_TRUE(was_whole_);
    EXPECT_THAT(next_frame() + next_frame() + next_frame(),
                AllOf(HasSubstr("two3 True True second goblin, actor 3 1 1"), HasSubstr("back with 7")));
    EXPECT_EQ(game->host().count_old_contexts(), 0);
}

TEST_F(Overlays, DependentsAreCompiledAgain)
{
    EXPECT_EQ(play({{"Rules", "static class Rules { public const int Limit = 1; }"},
                    {"Middle", "static class Middle { public const int Twice = Rules.Limit * 2; }"},
                    {"Words", "static class Words { public static string Show(this object any) => \"any\"; }"},
                    {"More", "static class More { }"},
                    {"Usings", "global using Text = System.String;"},
                    {"Hero", R"(public class Hero : Behaviour {
                        public override void Update(float dt) { Text kind = nameof(Version) + typeof(Version).Namespace; Log($"{Middle.Twice} {1.Show()} {kind}"); }
                    })"}},
                   {"Hero"}),
              "2 any VersionSystem");
    edit("Rules", "= 1", "= 5");
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "10 any VersionSystem");

    build_whole();
    edit("More", "{ }", R"({ public static string Show(this int number) => "int"; })");
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "10 int VersionSystem");

    build_whole();
    files_["Shadow"] = "class Version;";
    save();
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "10 int Version");

    files_.erase("Rules");
    EXPECT_THAT(save(), AllOf(HasSubstr("Middle.cs:1:"), HasSubstr("CS0103")));
}

TEST_F(Overlays, BothAssembliesArePatchedAndKeepTheirLines)
{
    play({{"Cat", R"(public class Cat : Behaviour { public override void Update(float dt) { Log("meow"); } })"},
          {"Dog", R"(public class Dog : Behaviour { public override void Update(float dt) { Log("woof"); } })"}},
         {"Cat", "Dog"});
    edit("Dog", "public override", "public static int Legs = 4; public override");
    change("Cat", "meow", "purr");
    EXPECT_THAT(edit("Dog", "woof", "growl"), HasSubstr("by patch"));
    EXPECT_EQ(next_frame(), "purr\ngrowl");

    EXPECT_THAT(edit("Cat", R"("purr")", R"("legs " + Dog.Legs)"), AllOf(loses_nothing(), HasSubstr("now uses Dog")));
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "legs 4\ngrowl");
    EXPECT_THAT(edit("Dog", R"(Log("growl");)", "\n\nthrow new IOException();"), HasSubstr("Dog.cs:3:"));
}

TEST_F(Overlays, AFieldThatStaysStartsAgainWhenItsValueIsLost)
{
    play({{"Mind", R"(public interface IMood; public class Calm : IMood;
        public class Mind : Behaviour {
            public IMood own = new Calm(); public static IMood Shared = new Calm(); public static int Count = 1;
            public override void Update(float dt) => Log($"{own} {Shared} {Count}");
        })"},
          {"Rage", R"(public class Fury : IMood;
        public class Rage : Behaviour { public override void Awake() { Entity.FindAll<Mind>()[0].own = Mind.Shared = new Fury(); Mind.Count++; } })"}},
         {"Mind", "Rage"});
    files_["Rage"] = "public class Rage : Behaviour;";
    EXPECT_THAT(save(), AllOf(HasSubstr("Mind.own was not carried"), HasSubstr("Mind.Shared was not carried")));
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "Calm Calm 2");
}

TEST_F(Overlays, ReplacedCodeThatIsStillHeldIsReported)
{
    play({{"Hero", R"(public class Hero : Behaviour {
            public override void Awake() { int count = 0; AppDomain.CurrentDomain.SetData("held", new Action(() => count++)); }
            public override void OnDestroy() => AppDomain.CurrentDomain.SetData("held", null);
        })"}},
         {"Hero"});
    edit("Hero", "public override", "public int added; public override");
    EXPECT_FALSE(was_whole_);
    EXPECT_THAT(game->await_report("cannot be unloaded"), HasSubstr("a lambda from Hero.Awake"));
}

TEST_F(Overlays, EverySwapCallsOnReloaded)
{
    play({{"Hero", R"(public class Hero : Behaviour {
              int calls;
              public override void OnReloaded() => calls++;
              public override void Update(float dt) => Log($"{calls}");
          })"},
          {"Other", "public class Other { }"}},
         {"Hero"});
    edit("Other", "{ }", "{ public int one; }");
    EXPECT_FALSE(was_whole_);
    EXPECT_EQ(next_frame(), "1");
}

TEST_F(Overlays, CodeThatListsItsAssemblyIsBuiltWhole)
{
    play({{"Hero", R"(public interface ISpell;
          public class Hero : Behaviour {
              public override void Update(float dt) => Log($"{GetType().Assembly.GetTypes().Count(type => type.GetInterface("ISpell") != null)}");
          })"}},
         {"Hero"});
    files_["Fire"] = "public class Fire : ISpell;";
    save();
    EXPECT_TRUE(was_whole_);
    EXPECT_EQ(next_frame(), "1");
}

TEST_F(Overlays, TakeASnapshotOfTheWholeBuildAndTheReverse)
{
    play({{"Core", R"(static class Tally {
            public static readonly List<object> All = [];
            public static async Task<int> Later(Scope scope) { await scope.Delay(0.04f); return All.Count; }
        })"},
          {"Goblin", R"(class Goblin : Behaviour {
            public override async void Start() { Tally.All.Add(this); Func<string> say = () => "old"; int count = await Tally.Later(Scope); Log($"{say()} {count}"); }
        })"}},
         {"Goblin"});
    Diagnostics diagnostics;
    const auto replay = [&](const Snapshot& snapshot) {
        EXPECT_TRUE(snapshot.restore(game->world(), diagnostics));
        return next_frame() + next_frame() + next_frame();
    };
    const Snapshot whole = Snapshot::take(game->world(), diagnostics).value();
    change("Goblin", "old", "new");
    EXPECT_THAT(edit("Goblin", "public override", "public int extra = 1; public override"), loses_nothing());
    EXPECT_FALSE(was_whole_);
    const Snapshot overlaid = Snapshot::take(game->world(), diagnostics).value();
    EXPECT_THAT(replay(whole), HasSubstr("new 1"));
    EXPECT_THAT(replay(overlaid), HasSubstr("new 1"));
    EXPECT_THAT(build_whole(), loses_nothing());
    EXPECT_THAT(replay(overlaid), HasSubstr("new 1"));
    EXPECT_EQ(printed(diagnostics), "");
    EXPECT_THAT(build_whole(), loses_nothing());
    EXPECT_EQ(game->host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
