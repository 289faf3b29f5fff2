using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Lists a world's game tests, and runs one, for src/scripting/game_tests.cpp.</summary>
internal sealed class TestRunner(ScriptWorld world)
{
    /// <summary>The framework's tasks for a timer, for work that it unwraps, and for a library's async method.</summary>
    static readonly string[] ClockTasks = ["DelayPromise", "UnwrapPromise", "AsyncStateMachineBox"];

    const int MostLoadsOfOneFrame = 100;

    ScriptTest? running;

    /// <summary>A load gives the test another task.</summary>
    Task? polled;
    (ulong Frame, int Times) loaded;

    enum State { Over, WaitsForGame, WaitsForClock }

    public void List(ValueWriter answer) => answer.Parts([.. world.Classes.SelectMany(type => type.Tests, (type, test) => (type, test))], each =>
    {
        answer.Parts(6);
        answer.Text(each.type.Name);
        answer.Text(each.test.Name);
        answer.Text(each.test.Options.Scene);
        answer.Plain(ValueTag.Double, each.test.Options.Seconds);
        answer.Text(each.test.File);
        answer.Int(each.test.Line);
    });

    public void Start(ValueReader question)
    {
        question.Parts();
        var script = (Behaviour)world.Components.At((uint)question.Plain<int>())!;
        string name = question.Text();
        ScriptTest test = world.ClassOf(script)!.Tests.First(each => each.Name == name);
        (world.Running, running) = (script, test);
        try
        {
            Delegate method = test.Bind(script);
            (method as Action)?.Invoke();
            world.TestResult = method is Func<Task> begin ? begin() ?? throw new InvalidOperationException("the test returned null for its Task") : Task.CompletedTask;
        }
        catch (Exception problem)
        {
            world.TestResult = Task.FromException(problem);
        }
    }

    /// <summary>Reports the failure of a test that is over.</summary>
    public void Poll(ValueWriter answer)
    {
        ScriptTest test = running!;
        if (world.TestResult is not { } result)
        {
            Fail("the test ended with a load, as it is no part of a game that was saved before it began", "have it load only what was saved while it ran");
            answer.Int((int)State.Over);
            return;
        }
        if (polled is not null && polled != result && (loaded = (Time.FrameCount, loaded.Frame == Time.FrameCount ? loaded.Times + 1 : 1)).Times == MostLoadsOfOneFrame)
        {
            Fail($"the test has loaded the same frame {MostLoadsOfOneFrame} times, since a load takes the test back too", "count its passes in a [NotSaved] static field");
        }
        polled = result;
        State state = result.IsCompleted ? State.Over : world.Awaits.Pending.Any(WaitsForClock) ? State.WaitsForClock : State.WaitsForGame;
        if (state == State.Over && result.Exception is { } problem)
        {
            world.Faults.ReportTest(problem, test.Name);
        }
        else if (state == State.Over && result.IsCanceled)
        {
            Fail("the test was cancelled before its end", "keep its entity alive, and await nothing that is cancelled");
        }
        answer.Int((int)state);
    }

    void Fail(string cause, string remedy) => world.Report(Severity.Error, new SourcePlace(running!.File, running.Line, 0), cause, remedy);

    /// <summary>Frames that run as fast as they can would use up the test's time before such a wait ends.</summary>
    static bool WaitsForClock(object pending) => pending is AsyncCall call && (call.IsAway
        || (call.Awaited is { IsCompleted: false } task
            && (Tasks.IsOnThread(task) || Array.Exists(ClockTasks, name => task.GetType().Name.StartsWith(name, StringComparison.Ordinal)))));
}
