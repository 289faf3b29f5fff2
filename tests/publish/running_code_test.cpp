// What the engine does to awaits, tasks and snapshots needs no code generation, so it works when compiled ahead of
// time.

#include "publish/game_fixture.hpp"

namespace creator::testing {
namespace {

class PublishedAwaits : public GameFixture {
protected:
    /// Plays the project or its release, and gives the lines that it printed.
    [[nodiscard]] Finished play_saga(bool is_published, std::vector<std::string> options) const
    {
        options.insert(options.begin(), {"--headless", "--save-folder", work.path() / "saves"});
        if (is_published) {
            options.insert(options.begin(), out / "game");
            return Process(options).finish();
        }
        options.insert(options.begin(), {"run", project.filename()});
        return Process(command(options)).finish();
    }
};

/// Its test is left out of a release, which gives what the compiler numbers other numbers there.
constexpr std::string_view herald = R"(using CreatorEngine;
    static class Realm {
        public static readonly Entity Throne = Found("throne");
        public static int Years = 100;
        public static Entity Found(string name) { Script.Log($"founded {name}"); return Entity.Create(name); }
    }
    static class Colony<T> { public static readonly Entity Fort = Realm.Found("fort"); public static int Days; }
    public class Herald : Behaviour {
        [GameTest] public async Task Waits() => await Scope.WaitUntil(() => true);
        [NotSaved] static bool hasLoaded;
        [NotSaved] readonly Dictionary<string, int[]> cache = new() { ["a"] = [1, 2, 3] };
        [NotSaved] readonly Func<int> twice;
        int proclaimed; /*more*/
        public Herald() { twice = () => proclaimed * 2; Fill(); }
        void Fill() { if (cache.Count == 1) cache.Add("b", [4]); }
        public override async void Start() {
            for (int news = 0; ; news++) {
                await Scope.Delay(0.05f);
                Log($"herald {news} {twice() + proclaimed++} {Realm.Throne.Name} {Realm.Years++} {cache["a"][2] + cache["b"][0]}");
            }
        }
        public override void Update(float dt) {
            if (Time.FrameCount == 70) Snapshot.Save("quick");
            if (Time.FrameCount is 72 or 73) Log($"{Colony<int>.Fort.Name} {++Colony<int>.Days}");
            if (Time.FrameCount == 74 && !hasLoaded) hasLoaded = Snapshot.Load("quick");
        }
        public override void OnRestored() { /*tell*/ }
    })";

TEST_F(PublishedAwaits, AreSavedRestoredCancelledAndWatched)
{
    fs::copy(source_folder() / "tests/script_snapshots/saga", project, fs::copy_options::recursive);
    write("Herald.cs", herald);
    write("Herald.prefab",
          "PrefabNode:\n  - m_name: Herald\n    m_components:\n      - {ScriptComponent: 0, m_scriptType: Herald}\n");
    write("Hero.cs", R"(using CreatorEngine;
        public class Hero : Behaviour {
            static Task? saving;
            async void Linger(Func<ValueTask<int>> wait) { try { await wait(); Log("resumed"); } finally { Log("ended"); } }
            async ValueTask<int> Race() { await Task.WhenAny(Scope.Delay(9), Scope.Delay(8)); Log("raced"); return 1; }
            public override void Update(float dt) {
                Log($"generates code: {System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported}");
                Linger(Race);
                Linger(() => new(new TaskCompletionSource<int>().Task));
                saving = Task.Run(() => throw new IOException("disk gone"));
                SpinWait.SpinUntil(() => saving.IsCompleted);
                Entity.Destroy();
                Application.Quit();
            }
        })");
    const std::string slot = work.path() / "slot";
    const auto start = [](int frames, std::vector<std::string> more = {}) {
        more.insert(more.end(), {"--spawn", "Saga", "--spawn", "Herald", "--frames", std::to_string(frames)});
        return more;
    };
    const std::string whole = play_saga(false, start(60)).out;
    ASSERT_THAT(play_saga(false, start(31, {"--save", slot})), Prints(_));
    const Finished resumed = play_saga(false, {"--resume", slot, "--frames", "29"});
    ASSERT_THAT(resumed, Prints(HasSubstr("herald 15")));
    EXPECT_THAT(whole, EndsWith(resumed.out));

    // The release is an update, with fields that the saved game lacks.
    std::string updated(herald);
    updated.replace(updated.find("/*more*/"), 8, "List<float> added = [0.5f]; static int since = Realm.Years + 1;");
    updated.replace(updated.find("/*tell*/"), 8, R"(if (added[0] != 0.5f || since == 0) Log("not initialized");)");
    write("Herald.cs", updated);
    ASSERT_THAT(publish({"--ahead-of-time"}), AllOf(Prints(_), Field(&Finished::err, Not(HasSubstr("warning")))));
    write("Herald.cs", herald);

    const Finished played = Process({out / "game", "--headless", "--spawn", "Hero"}).finish();
    EXPECT_EQ(played.out, "generates code: False\nended\nended\n");
    EXPECT_THAT(played, FailsWith(HasSubstr("disk gone, in a task that nothing awaited")));

    const auto goes_on = AllOf(Prints(resumed.out), Field(&Finished::err, Not(HasSubstr("not restored"))));
    EXPECT_THAT(play_saga(true, {"--resume", slot, "--frames", "29"}), goes_on);
    ASSERT_THAT(play_saga(true, start(31, {"--save", slot})), Prints(_));
    EXPECT_THAT(play_saga(true, {"--resume", slot, "--frames", "29"}), goes_on);
    EXPECT_THAT(play_saga(false, {"--resume", slot, "--frames", "29"}),
                AllOf(Prints(resumed.out), Field(&Finished::err, HasSubstr("Herald.added, as"))));

    // A class that was first used after a save is set up again, when it is next used.
    const std::string again = play_saga(true, start(80)).out;
    const std::size_t first = again.find("founded fort\nfort 1\n");
    ASSERT_NE(first, std::string::npos);
    EXPECT_NE(again.find("founded fort\nfort 1\n", first + 1), std::string::npos);
}

} // namespace
} // namespace creator::testing
