#include "reload/watched_game.hpp"

namespace creator::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

using Unloading = Reloading;

TEST_F(Unloading, AHolderIsNamedAndTheGameGoesOn)
{
    play(R"(public class Hero : Behaviour {
        static void OnExit(object? sender, EventArgs e) { }
        public override void Awake() {
            AppDomain.CurrentDomain.ProcessExit += OnExit;
            AppDomain.CurrentDomain.SetData("undo", new WeakReference((EventHandler)OnExit));
        }
        public override void Update(float dt) { Log("one"); }
    })");
    swap();
    EXPECT_THAT(game().await_report("cannot be unloaded"),
                AllOf(HasSubstr("warning: generation"), HasSubstr("ProcessExit"), HasSubstr("the method Hero.OnExit")));
    EXPECT_EQ(game().host().count_old_contexts(), 1);

    edit(R"(Log("one");)", R"(Log("two");
        AppDomain.CurrentDomain.ProcessExit -= (EventHandler?)((WeakReference)AppDomain.CurrentDomain.GetData("undo")!).Target;)");
    EXPECT_EQ(next_frame(), "two");
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

TEST_F(Unloading, ATimerIsDisposedAndSubscriptionsGoOn)
{
    play(R"(public class Hero : Behaviour {
        Timer? timer; static event Action? Rung;
        public override async void Awake() {
            int captured = 1;
            timer = new Timer(_ => Log($"timer {captured}"), null, 100_000, 100_000);
            Scope.Subscribe<EventHandler>(h => AppDomain.CurrentDomain.ProcessExit += h, h => AppDomain.CurrentDomain.ProcessExit -= h, (_, _) => captured++);
            Scope.Subscribe(h => Rung += h, h => Rung -= h, () => Log($"rung {captured}"));
            await Scope.WaitUntil(() => captured > 1);
        }
        public override void Update(float dt) => Rung?.Invoke();
    })");
    EXPECT_THAT(swap(), AllOf(HasSubstr("Hero.timer was not carried"), Not(HasSubstr("cancelled"))));
    EXPECT_EQ(next_frame(), "rung 1");
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

TEST_F(Unloading, FrameworkCachesLetGo)
{
    play(R"(using System.Text.Json; using System.ComponentModel;
    public record Save(int Gold);
    public class Hero : Behaviour {
        static readonly JsonSerializerOptions options = new() { PropertyNamingPolicy = JsonNamingPolicy.CamelCase };
        public override void Update(float dt) => Log(
            JsonSerializer.Serialize(new Save(1)) + JsonSerializer.Serialize(JsonSerializer.Deserialize<Save>("""{"gold":2}""", options), options)
            + TypeDescriptor.GetProperties(typeof(Save)).Count + TypeDescriptor.GetConverter(typeof(Save)).CanConvertTo(typeof(string)));
    })");
    for (int round = 0; round < 20; ++round) {
        swap();
        EXPECT_EQ(next_frame(), R"({"Gold":1}{"gold":2}1True)");
    }
    EXPECT_EQ(game().host().count_old_contexts(), 0);
}

} // namespace
} // namespace creator::testing
