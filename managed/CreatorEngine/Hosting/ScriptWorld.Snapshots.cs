using CreatorEngine.Reload;
using CreatorEngine.Snapshots;

namespace CreatorEngine.Hosting;

// What snapshots need of a world.
internal sealed partial class ScriptWorld
{
    /// <summary>Null until the running build is first saved or restored.</summary>
    WorldSnapshots? snapshots;

    public SnapshotResult? LastSnapshotResult { get; set; }

    /// <summary>Whether the last restore failed, so that the scripts are what they were.</summary>
    public bool WasRestoreUndone => snapshots?.WasUndone == true;

    /// <summary>The execution context that its scripts run in.</summary>
    public ExecutionContext? Flow => flow;

    public IEnumerable<ScriptModule> Modules => modules.OfType<ScriptModule>();

    public Reloader Reloader => Module<ReloadModule>().Reloader;

    public void NotePatch() => snapshots?.NotePatch();

    public void KeepPrefabs(Prefab?[] restored)
    {
        Prefabs.Clear();
        foreach (Prefab prefab in restored.OfType<Prefab>().Where(prefab => prefab.Name is not null))
        {
            Prefabs[prefab.Name] = prefab;
        }
    }
}
