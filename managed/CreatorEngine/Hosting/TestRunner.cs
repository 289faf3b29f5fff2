using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

/// <summary>Lists a world's game tests, and runs one, for src/scripting/game_tests.cpp.</summary>
internal sealed class TestRunner(ScriptWorld world)
{
    /// <summary>The framework's tasks for a timer, for work that it unwraps, and for a library's async method.</summary>
    static readonly string[] ClockTasks = ["DelayPromise", "UnwrapPromise", "AsyncStateMachineBox"];

    ScriptTest? running;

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
        // A test that has loaded a game from before it began is no part of that game.
        (ScriptTest test, Task result) = (running!, world.TestResult ?? Task.FromCanceled(new(canceled: true)));
        State state = result.IsCompleted ? State.Over : world.Awaits.Pending.Any(WaitsForClock) ? State.WaitsForClock : State.WaitsForGame;
        if (state == State.Over && result.Exception is { } problem)
        {
            world.Faults.ReportTest(problem, test.Name);
        }
        else if (state == State.Over && result.IsCanceled)
        {
            world.Report(Severity.Error, new SourcePlace(test.File, test.Line, 0), "the test was cancelled before its end",
                "keep its entity alive, and await nothing that is cancelled");
        }
        answer.Int((int)state);
    }

    /// <summary>Frames that run as fast as they can would use up the test's time before such a wait ends.</summary>
    static bool WaitsForClock(object pending) => pending is AsyncCall call && (call.IsAway
        || (call.Awaited is { IsCompleted: false } task
            && (Tasks.IsOnThread(task) || Array.Exists(ClockTasks, name => task.GetType().Name.StartsWith(name, StringComparison.Ordinal)))));
}
