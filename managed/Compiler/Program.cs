using CreatorEngine.Reload;

namespace CreatorEngine.Compiler;

/// <summary>Answers the game's build requests on standard input and output, until the game goes.</summary>
internal static class Program
{
    static void Main()
    {
        using Stream output = Console.OpenStandardOutput();
        Console.SetOut(Console.Error);
        using var inbox = new Inbox(Console.OpenStandardInput());
        if (Sdk.Find() is not { } sdk)
        {
            inbox.Take();
            output.Write(Reply.Failed(Sdk.NotFound).ToFrame());
            return;
        }
        sdk.ProvideRoslyn();
        Serve(sdk, inbox, output);
    }

    /// <summary>Apart from <see cref="Main"/>, so that nothing of Roslyn is needed before it has been found.</summary>
    static void Serve(Sdk sdk, Inbox inbox, Stream output)
    {
        var builder = new ScriptBuilder(sdk);
        var warmUp = new CompilerWarmUp(builder);
        Snapshot? latest = null;
        while (true)
        {
            var request = Request.Read(new WireReader(inbox.Take()));
            (Reply reply, Snapshot? built) = builder.Build(request, latest, CancellationToken.None);
            latest = built ?? latest;
            CancellationToken interruption = inbox.NextArrival;
            output.Write(reply.ToFrame());
            if (request.IsWatched && built is not null)
            {
                warmUp.Run(built, interruption);
            }
        }
    }
}
