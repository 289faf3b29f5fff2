namespace CreatorEngine.Hosting;

/// <summary>The folders of a world's game. They flow into the tasks and threads that its scripts start.</summary>
internal sealed unsafe record GameFolders(string Data, string Saves)
{
    static readonly AsyncLocal<GameFolders?> Flowing = new();

    public static GameFolders Current => Flowing.Value ?? Of(ScriptWorld.Current);

    public static void StartFlow(ScriptWorld world) => Flowing.Value = Of(world);

    static GameFolders Of(ScriptWorld world) => new(WorldCalls.DataFolder(world.Native).ToString(), WorldCalls.SaveFolder(world.Native).ToString());
}
