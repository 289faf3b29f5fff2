using System.ComponentModel;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Hosting;

/// <summary>For modules: reports a call that is refused without throwing, once for each line of a script that makes it.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public static class BadCalls
{
    /// <summary>Finding the line is slow, and a bad call often comes in every frame.</summary>
    const int MostLookUpsOfACause = 1000;

    static readonly ConditionalWeakTable<ScriptWorld, Dictionary<string, Seen>> SeenIn = [];

    public static void Report(Severity severity, string cause, string remedy)
    {
        ScriptWorld world = ScriptWorld.Current;
        Dictionary<string, Seen> causes = SeenIn.GetOrCreateValue(world);
        if (!causes.TryGetValue(cause, out Seen? seen))
        {
            causes[cause] = seen = new();
        }
        if (seen.LookUps < MostLookUpsOfACause)
        {
            seen.LookUps++;
            SourcePlace where = world.Faults.LocateCaller();
            if (seen.Places.Add(where))
            {
                world.Report(severity, where, cause, remedy);
            }
        }
    }

    /// <summary>False for NaN too.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool IsWithin(Vector3 vector, float most) => Vector3.LessThanOrEqualAll(Vector3.Abs(vector), new Vector3(most));

    sealed class Seen
    {
        public int LookUps;
        public readonly HashSet<SourcePlace> Places = [];
    }
}
