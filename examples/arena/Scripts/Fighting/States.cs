namespace Arena;

// State behaviours, which Knight.json names.

/// <summary>Shows on the ground where a guard's blow will land.</summary>
public sealed class Swinging : AniBehaviour
{
    public override void Enter() => ShowWarning(true);

    public override void Exit() => ShowWarning(false);

    void ShowWarning(bool shown)
    {
        if (Entity.FindChild("Warning") is { IsAlive: true } warning)
        {
            warning.SetEnabled(shown);
        }
    }
}

/// <summary>Carries a fighter forward for as long as the clip lasts.</summary>
public sealed class Rolling : AniBehaviour
{
    public override void Update(float dt) => GetComponent<Legs>()!.Dash(8.5f);
}
