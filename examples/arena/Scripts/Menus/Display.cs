namespace Arena;

/// <summary>Keeps the bars and words over the fight up to date.</summary>
public sealed class Display : Behaviour
{
    [SerializeField] UIImage health = null!;
    [SerializeField] UIImage slam = null!;
    [SerializeField] UIImage bossHealth = null!;
    [SerializeField] UIText caption = null!;
    [SerializeField] UIText score = null!;
    [SerializeField] UIText streak = null!;
    [SerializeField] UIText banner = null!;
    [SerializeField] UIText hint = null!;

    Tween? fading;

    public Fighter? Boss { get; set; }

    public void Announce(string text)
    {
        banner.Message = text;
        RectTransform rect = banner.Entity.GetComponent<RectTransform>()!;
        fading?.Stop();
        fading = Scope.Tween(0f, 1f, 2.4f, t => rect.Opacity = MathF.Min(1, 6 * MathF.Min(t, 1 - t)), unscaled: true);
    }

    public override void LateUpdate(float dt)
    {
        Game game = Game.Current;
        GetComponent<UICanvas>()!.Opacity = Level.Current is null ? 0 : 1;
        if (Level.Current is not { } level)
        {
            return;
        }

        health.Fill = float.Lerp(health.Fill, level.Hero.Fighter.HealthShare, MathF.Min(12 * Time.UnscaledDeltaTime, 1));
        slam.Fill = level.Hero.SlamCharge;
        slam.Color = Palette.Gold with { A = level.Hero.SlamCharge < 1 ? 0.4f : 1 };
        bossHealth.Fill = Boss is { IsAlive: true } ? Boss.HealthShare : 0;
        bossHealth.Entity.Parent.SetEnabled(bossHealth.Fill > 0);
        caption.Message = level.Caption;
        score.Message = $"{game.Score}";
        streak.Message = game.Multiplier > 1 ? $"Unhurt  ×{game.Multiplier}" : "";
        hint.Message = !game.HasPlayer ? "The hero plays itself. Move to take over."
            : game.Boons.Count > 0 ? ""
            : $"{Preferences.KeyOf("Move")} move     {Preferences.KeyOf("Strike")} strike     {Preferences.KeyOf("Roll")} roll     " +
              $"{Preferences.KeyOf("Jump")} jump, then strike to slam";
        hint.Entity.Parent.SetEnabled(hint.Message != "" && game.Menus.Top is null);
    }
}
