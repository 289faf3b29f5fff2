using System.Collections.Concurrent;

namespace CreatorEngine.Compiler;

/// <summary>Reads requests on a thread of its own, so that the end of the input ends the process at any moment.</summary>
internal sealed class Inbox : IDisposable
{
    readonly BlockingCollection<byte[]> requests = [];
    volatile CancellationTokenSource arrival = new();

    public Inbox(Stream input) => new Thread(() => Listen(input)) { IsBackground = true }.Start();

    /// <summary>Cancelled when the next request comes. Read it before answering the current one.</summary>
    public CancellationToken NextArrival => arrival.Token;

    public byte[] Take() => requests.Take();

    public void Dispose() => arrival.Dispose();

    void Listen(Stream input)
    {
        try
        {
            using var reader = new BinaryReader(input);
            while (true)
            {
                byte[] request = new byte[reader.ReadInt32()];
                input.ReadExactly(request);
                Interlocked.Exchange(ref arrival, new()).Cancel();
                requests.Add(request);
            }
        }
        catch (IOException)
        {
            Environment.Exit(0);
        }
    }
}
