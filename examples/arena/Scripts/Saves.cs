namespace Arena;

/// <summary>Saves and loads anywhere. A snapshot holds the whole game, so no other script has save code.</summary>
public sealed class Saves : Behaviour
{
    public const string Quick = "quick";
    public const string Checkpoint = "checkpoint";

    // News of a save is no part of the saved game.
    [NotSaved] static SnapshotResult? shown;
    [NotSaved] static float shownFor;

    public static void Save(string slot) => Snapshot.Save(slot, $"{Level.Current!.Caption}, {Game.Current.Score} points");

    public override void Update(float dt)
    {
        if (Input.WasPressed("Save") && Level.Current is { IsOver: false })
        {
            Save(Quick);
        }
        if (Input.WasPressed("Load") && Snapshot.Exists(Quick))
        {
            Snapshot.Load(Quick);
        }

        shownFor = Snapshot.LastResult == shown ? shownFor + Time.UnscaledDeltaTime : 0;
        shown = Snapshot.LastResult;
        if (shown is not null && shownFor < (shown.Succeeded ? 1.5f : 6))
        {
            Hud.Text(shown.Error ?? (shown.IsLoad ? "Loaded" : "Saved"), ScreenPlace.BottomRight.Shifted(-24, -20), 22, Palette.Gold);
        }
    }
}
