namespace Arena;

/// <summary>One screen of the menus. Its buttons name its methods, in m_onClick.</summary>
public abstract class Page : Behaviour
{
    [field: SerializeField] public bool StopsTime { get; private set; }

    protected static Game Game => Game.Current;

    public void OpenSettings() => Game.Menus.Open<SettingsMenu>();

    public void Back() => Game.Menus.Back();

    public void ToTitle() => Scene.Load("Title");

    protected T Part<T>(string name) where T : class => Entity.FindChild(name).GetComponent<T>()!;
}

/// <summary>Keeps a stack of pages, of which the top one shows.</summary>
public sealed class Menus : Behaviour, IReceiver<UIEvent>
{
    readonly Stack<Page> pages = [];

    public Page? Top => pages.TryPeek(out Page? page) ? page : null;

    public bool StopsTime => pages.Any(page => page.StopsTime);

    public T Open<T>() where T : Page
    {
        T page = GetComponentInChildren<T>()!;
        Top?.Entity.SetEnabled(false);
        pages.Push(page);
        page.Entity.SetEnabled(true);
        return page;
    }

    public void Back()
    {
        pages.Pop().Entity.SetEnabled(false);
        Top?.Entity.SetEnabled(true);
    }

    public void Close()
    {
        Top?.Entity.SetEnabled(false);
        pages.Clear();
    }

    public override void Update(float dt)
    {
        if (Input.WasPressed("Pause") && Top is PauseMenu or SettingsMenu)
        {
            Back();
        }
        else if (Input.WasPressed("Pause") && Level.Current is { IsOver: false })
        {
            Open<PauseMenu>();
        }
    }

    public void Receive(in UIEvent happened) =>
        Sound.Play(happened.Kind == UIEventKind.Clicked ? "Confirm" : "Tick", bus: SoundBus.UI);
}
