namespace Arena;

/// <summary>Each slider is named after its sound bus, and each button below Keys after its action.</summary>
public sealed class SettingsMenu : Page
{
    public override void Awake()
    {
        foreach (SoundBus bus in Preferences.Buses)
        {
            Part<UISlider>($"{bus}").Changed += volume => Sound.SetVolume(bus, volume);
        }
        foreach (Entity key in Entity.FindChild("Keys").Children)
        {
            key.GetComponent<UIButton>()!.Clicked += () => Rebind(key);
        }
    }

    public override void OnEnable()
    {
        foreach (SoundBus bus in Preferences.Buses)
        {
            Part<UISlider>($"{bus}").Value = Sound.GetVolume(bus);
        }
        foreach (Entity key in Entity.FindChild("Keys").Children)
        {
            key.GetComponent<UIButton>()!.Label = $"{key.Name}: {Preferences.KeyOf(key.Name)}";
        }
    }

    public override void OnDisable() => Preferences.Write();

    public void ResetKeys()
    {
        Input.ResetBindings();
        OnEnable();
    }

    async void Rebind(Entity key)
    {
        key.GetComponent<UIButton>()!.Label = "Press a key";
        Input.Action(key.Name).Listen();
        await Scope.WaitUntil(() => !Input.IsListening);
        OnEnable();
    }
}
