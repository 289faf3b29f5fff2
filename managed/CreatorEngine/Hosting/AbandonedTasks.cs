namespace CreatorEngine.Hosting;

/// <summary>
/// Only a collection reveals a failed task that nothing awaits, and a game that allocates nothing never has one. So
/// one is asked for after something has thrown.
/// </summary>
internal static class AbandonedTasks
{
    const int ChecksBetweenCollections = 8;

    static int thrown;
    static int thrownAtLastCheck;
    static int checksToWait;

    /// <summary>Whether to look while playing too, which costs a background collection. For games that are being edited.</summary>
    public static bool LooksWhilePlaying { get; set; }

    /// <summary>Rises with each exception in the process, caught or not, that is no cancellation.</summary>
    public static int Thrown => Volatile.Read(ref thrown);

    public static void Watch() => AppDomain.CurrentDomain.FirstChanceException += static (_, first) =>
    {
        if (first.Exception is not OperationCanceledException)
        {
            Interlocked.Increment(ref thrown);
        }
    };

    /// <summary>Call it a few times a second, off the game thread.</summary>
    public static void Check()
    {
        if (checksToWait > 0 && --checksToWait == 0)
        {
            GC.Collect(2, GCCollectionMode.Forced, blocking: false);
        }
        else if (LooksWhilePlaying && checksToWait == 0 && thrownAtLastCheck != Thrown)
        {
            (thrownAtLastCheck, checksToWait) = (Thrown, ChecksBetweenCollections);
        }
    }

    /// <summary>Has those that failed since <see cref="Thrown"/> had this value reported before it returns.</summary>
    public static void FindSince(int thrownBefore)
    {
        if (Thrown != thrownBefore)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
