namespace Arena;

public sealed class EndMenu : Page
{
    public async void Show(bool won)
    {
        UIText heading = Part<UIText>("Heading");
        (heading.Message, heading.Color) = won ? ("Victory", Palette.Gold) : ("Defeat", Palette.Danger);
        Part<UIText>("Result").Message = $"{Game.Score} points in {TimeSpan.FromSeconds(Game.Clock):m\\:ss}";
        Entity.FindChild("Retry").SetEnabled(!won && Game.HasPlayer && Snapshot.Exists(Saves.Checkpoint));

        // With no one to press a button, a run without a window ends here, and a demo starts over.
        await Scope.Delay(5);
        if (IsActive && !Screen.HasWindow)
        {
            Application.Quit();
        }
        else if (IsActive && !Game.HasPlayer)
        {
            ToTitle();
        }
    }

    public void Retry() => Snapshot.Load(Saves.Checkpoint);

    public void Play() => Game.Begin(hasPlayer: true);
}
