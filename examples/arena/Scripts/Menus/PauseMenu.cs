namespace Arena;

public sealed class PauseMenu : Page
{
    public override void OnEnable()
    {
        SnapshotInfo? saved = Snapshot.Info(Saves.Quick);
        Part<UIButton>("Load").Interactable = saved is not null;
        Part<UIText>("Saved").Message = saved?.Label ?? "Nothing is saved yet";
    }

    public void Save()
    {
        Back();
        Saves.Save(Saves.Quick);
    }

    public void Load() => Snapshot.Load(Saves.Quick);
}
