namespace Arena;

/// <summary>A sound, a shake and a spray of specks. Meanwhile its entity grows, and its shapes and light fade.</summary>
public sealed class Effect : Behaviour
{
    [SerializeField] string sound = "";
    [SerializeField] float shake;
    [SerializeField] Prefab? speck;
    [SerializeField] int specks = 8;
    [SerializeField] float seconds = 0.3f;
    [SerializeField] float growth = 1;
    [SerializeField] Ease ease = Ease.OutCubic;

    public override async void Start()
    {
        Sound.PlayAt(sound, Transform.WorldPosition, pitch: Random.Range(0.92f, 1.08f), minDistance: 20);
        Camera.Main?.Entity.GetComponent<FollowCamera>()?.Shake(shake);
        for (int i = 0; i < specks; i++)
        {
            speck?.Instantiate(Transform.WorldPosition);
        }
        foreach (ShapeRenderer shape in GetComponentsInChildren<ShapeRenderer>())
        {
            Scope.Tween(shape.Color, shape.Color with { A = 0 }, seconds, color => shape.Color = color, Ease.InCubic);
        }
        if (GetComponentInChildren<Light>() is { } light)
        {
            Scope.Tween(light.Intensity, 0, seconds, intensity => light.Intensity = intensity);
        }
        await Scope.ScaleTo(Transform, Transform.LocalScale * growth, seconds, ease);
        Entity.Destroy();
    }
}

/// <summary>Flies off, shrinks and goes.</summary>
public sealed class Speck : Behaviour
{
    [SerializeField] float speed = 4;
    [SerializeField] float gravity = 14;
    [SerializeField] float seconds = 0.45f;

    public override async void Awake()
    {
        Vector3 from = Transform.LocalPosition;
        Vector3 velocity = new Vector3(Random.Range(-1f, 1f), Random.Range(0.3f, 1.3f), Random.Range(-1f, 1f)) * speed;
        Transform.LocalEulerAngles = velocity * 90;
        Scope.ScaleTo(Transform, Vector3.Zero, seconds, Ease.InQuad);
        await Scope.Tween(0, seconds, seconds, t => Transform.LocalPosition = from + (velocity - Vector3.UnitY * gravity * t / 2) * t);
        Entity.Destroy();
    }
}

/// <summary>A number that floats up and fades.</summary>
public sealed class Popup : Behaviour
{
    public static async void Show(string text, Vector3 feet, Color color)
    {
        Popup popup = Entity.Create(nameof(Popup)).AddComponent<Popup>();
        ScreenPlace place = ScreenPlace.Over(feet + Vector3.UnitY * 2.2f).Shifted(Random.Range(-16f, 16f), 0);
        await popup.Scope.Tween(0f, 1f, 0.7f, t => Hud.Text(text, place.Shifted(0, -44 * t), 26, color with { A = MathF.Min(4 - 4 * t, 1) }));
        popup.Entity.Destroy();
    }
}

/// <summary>Makes a fire and its light flicker.</summary>
public sealed class Flame : Behaviour
{
    float brightness;
    float phase;

    public override void Awake() => (brightness, phase) = (GetComponent<Light>()!.Intensity, Random.Range(0f, 10f));

    public override void Update(float dt)
    {
        phase += dt;
        float flicker = 1 + 0.1f * MathF.Sin(phase * 11) + 0.07f * MathF.Sin(phase * 23);
        GetComponent<Light>()!.Intensity = brightness * flicker;
        Transform.LocalScale = Transform.LocalScale with { Y = Transform.LocalScale.X * flicker };
    }
}
