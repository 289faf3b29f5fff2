// What the engine does to awaits and tasks needs no code generation, so it works when compiled ahead of time.

#include "publish/game_fixture.hpp"

namespace creator::testing {
namespace {

using PublishedAwaits = GameFixture;

TEST_F(PublishedAwaits, AreCapturedRestoredCancelledAndWatched)
{
    copy_library("Rewind.dll", project.filename() / "Rewind.dll");
    write_csproj(R"(<ItemGroup><Reference Include="Rewind" HintPath="Rewind.dll"/></ItemGroup>)");
    write("Hero.cs", R"(using CreatorEngine;
        public class Purse { public int Gold = 41; }
        public class Hero : Behaviour {
            static Task? saving;
            Rewind? saved;
            public override async void Start() {
                Log($"generates code: {System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported}");
                var purse = new Purse();
                int bonus = Entity.Name.Length;
                await Scope.Delay(0.05f);
                Log($"{Entity.Name} has {purse.Gold += bonus} in frame {Time.FrameCount}");
            }
            async void Linger(Func<ValueTask<int>> wait) { try { await wait(); Log("resumed"); } finally { Log("ended"); } }
            async ValueTask<int> Race() { await Task.WhenAny(Scope.Delay(9), Scope.Delay(8)); Log("raced"); return 1; }
            public override void Update(float dt) {
                if (Time.FrameCount == 2) saved = new Rewind();
                if (Time.FrameCount == 12) saved!.Restore();
                if (Time.FrameCount < 20) return;
                Linger(Race);
                Linger(() => new(new TaskCompletionSource<int>().Task));
                saving = Task.Run(() => throw new IOException("disk gone"));
                SpinWait.SpinUntil(() => saving.IsCompleted);
                Entity.Destroy();
                Application.Quit();
            }
        })");
    ASSERT_THAT(publish({"--ahead-of-time"}), AllOf(Prints(_), Field(&Finished::err, Not(HasSubstr("warning")))));
    const Finished played = Process({out / "game", "--headless", "--spawn", "Hero"}).finish();
    EXPECT_EQ(played.out, "generates code: False\nHero has 45 in frame 4\nHero has 45 in frame 14\nended\nended\n");
    EXPECT_THAT(played, FailsWith(HasSubstr("disk gone, in a task that nothing awaited")));
}

} // namespace
} // namespace creator::testing
