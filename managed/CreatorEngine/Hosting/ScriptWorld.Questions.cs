using System.Diagnostics;
using CreatorEngine.Generated;

namespace CreatorEngine.Hosting;

// The rare calls, whose question and answer are packed values.
internal sealed unsafe partial class ScriptWorld
{
    ValueWriter? answer;
    TestRunner? tests;

    /// <summary>The running game test's. A snapshot holds it, since it holds the test's awaits.</summary>
    public Task? TestResult { get; set; }

    /// <summary>Puts the answer, if there is one, in the place of the question.</summary>
    void Answer(CoreOperation operation, NativeText* exchanged)
    {
        var question = new ValueReader(exchanged->Bytes, Strings);
        (answer ??= new()).Restart();
        tests ??= new TestRunner(this);
        switch (operation)
        {
            case CoreOperation.CompleteData: Data.Complete(question, answer); break;
            case CoreOperation.ReloadData: Data.Reload(question); return;
            case CoreOperation.ListTests: tests.List(answer); break;
            case CoreOperation.StartTest: tests.Start(question); return;
            case CoreOperation.PollTest: tests.Poll(answer); break;
            case CoreOperation.TellSlotOutcome: LastSnapshotResult = Snapshot.ReadResult(question); return;
            case CoreOperation.FindDebugger: answer.Plain(ValueTag.Bool, Debugger.IsAttached); break;
        }
        *exchanged = answer.Packed;
    }
}
