namespace Arena;

public sealed class TitleMenu : Page
{
    [SerializeField, Tooltip("Left alone for so long, the game plays itself.")] float patience = 12;

    float idle;

    public override void OnEnable()
    {
        idle = 0;
        Part<UIButton>("Continue").Interactable = Snapshot.List().Count > 0;
    }

    public override void Update(float dt)
    {
        idle = Input.AnyPressed || Input.MouseDelta != Vector2.Zero ? 0 : idle + dt;
        if (idle > patience)
        {
            Watch();
        }
    }

    public void Play() => Game.Begin(hasPlayer: true);

    public void Watch() => Game.Begin(hasPlayer: false);

    public void Continue() => Snapshot.Load(Snapshot.List()[0].Slot);

    public void Quit() => Application.Quit();
}

/// <summary>Opens the title menu, and sways the camera behind it.</summary>
public sealed class TitleScene : Behaviour
{
    public override void Start()
    {
        Game.Current.Menus.Close();
        Game.Current.Menus.Open<TitleMenu>();
        Sound.PlayMusic("Title", 1);
        Scope.Tween(-8f, 8f, 12, yaw => Transform.LocalEulerAngles = new(0, yaw, 0), Ease.InOutSine).Repeat(Tween.Forever, backAndForth: true);
    }
}
