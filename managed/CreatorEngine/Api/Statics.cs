using CreatorEngine.Hosting;

namespace CreatorEngine;

/// <summary>Simulated time, in seconds.</summary>
public static unsafe class Time
{
    /// <summary>1 in the first frame.</summary>
    public static ulong FrameCount => Now->Frame;

    /// <summary>This frame's step, times <see cref="TimeScale"/>.</summary>
    public static float DeltaTime => Now->Delta;

    /// <summary>This frame's step, whatever the time scale.</summary>
    public static float UnscaledDeltaTime => Now->UnscaledDelta;

    /// <summary>The step of <c>FixedUpdate</c>.</summary>
    public static float FixedDeltaTime => Now->FixedStep;

    /// <summary>Scaled time up to the end of this frame.</summary>
    public static double Elapsed => Now->Elapsed;

    /// <summary>0 pauses. A change takes effect in the next frame; a negative one is refused with a warning.</summary>
    public static float TimeScale
    {
        get => Now->Scale;
        set => WorldCalls.SetTimeScale(ScriptWorld.Current.Native, value);
    }

    static TimeRecord* Now => SharedMemory.Current->Time;
}

/// <summary>The world's one open scene.</summary>
public static unsafe class Scene
{
    /// <summary>The name of the scene that is playing.</summary>
    public static string Name => ScriptWorld.Current.Strings.Get(WorldCalls.SceneName(ScriptWorld.Current.Native));

    /// <summary>Switches at the start of the next frame. The last request wins.</summary>
    /// <returns>False, after reporting why, if there is no such scene.</returns>
    public static bool Load(string name)
    {
        using var text = new Utf8(name, stackalloc byte[Utf8.StackSize]);
        return WorldCalls.LoadScene(ScriptWorld.Current.Native, text.Text) != 0;
    }
}

/// <summary>The game's folders, and its end.</summary>
public static unsafe class Application
{
    /// <summary>The full path of the project's Data folder, which is published with the game. Only read from it.</summary>
    public static string DataFolder => GameFolders.Current.Data;

    /// <summary>The full path of the player's own folder for this game. Asking for it makes it.</summary>
    public static string SaveFolder => Directory.CreateDirectory(GameFolders.Current.Saves).FullName;

    /// <summary>Asks the host to stop after this frame.</summary>
    public static void Quit() => WorldCalls.Quit(ScriptWorld.Current.Native);
}

/// <summary>For code that is no script.</summary>
public static class World
{
    /// <summary>Numbers that follow from the world's seed. Scripts have it as <see cref="Script.Random"/>.</summary>
    public static Random Random => ScriptWorld.Current.Random;
}

/// <summary>What games ask of <see cref="World.Random"/>.</summary>
public static class RandomExtensions
{
    /// <summary>From <paramref name="low"/> to <paramref name="high"/>.</summary>
    public static float Range(this Random random, float low, float high) => low + ((high - low) * random.NextSingle());

    /// <summary>From <paramref name="low"/> up to, but without, <paramref name="high"/>.</summary>
    public static int Range(this Random random, int low, int high) => random.Next(low, high);

    /// <summary>True with this probability.</summary>
    public static bool Chance(this Random random, float probability) => random.NextSingle() < probability;
}
