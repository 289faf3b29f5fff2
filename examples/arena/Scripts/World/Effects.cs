namespace Arena;

/// <summary>A speck that flies off, shrinks and goes.</summary>
public sealed class Particle : Behaviour
{
    [SerializeField] float speed = 4;
    [SerializeField] float gravity = 14;
    [SerializeField] float life = 0.45f;

    Vector3 velocity;
    float age;

    public static void Burst(string prefab, Vector3 position, int count)
    {
        for (int i = 0; i < count; i++)
        {
            Prefab.Load(prefab).Instantiate(position);
        }
    }

    public override void Awake() =>
        velocity = new Vector3(Random.Range(-1f, 1f), Random.Range(0.4f, 1.4f), Random.Range(-1f, 1f)) * speed;

    public override void Update(float dt)
    {
        age += dt;
        velocity.Y -= gravity * dt;
        Transform.LocalPosition += velocity * dt;
        Transform.LocalScale = new Vector3(MathF.Max(1 - age / life, 0));
        if (age >= life)
        {
            Entity.Destroy();
        }
    }
}

/// <summary>A word or number that floats up from a knight and fades.</summary>
public sealed class Popup : Behaviour
{
    const float Life = 0.9f;

    string text = "";
    Color color;
    float age;

    public static void Show(string text, Entity knight, Color color)
    {
        Popup popup = Entity.Create(nameof(Popup), knight).AddComponent<Popup>();
        (popup.text, popup.color) = (text, color);
        popup.Transform.LocalPosition = Fighter.Overhead;
    }

    public override void LateUpdate(float dt)
    {
        age += dt;
        ScreenPlace place = ScreenPlace.Over(Transform.WorldPosition).Shifted(0, -10 - 45 * age);
        Hud.Text(text, place, 30, color with { A = MathF.Min(3 * (Life - age), 1) });
        if (age >= Life)
        {
            Entity.Destroy();
        }
    }
}

/// <summary>Makes a fire and its light flicker.</summary>
public sealed class Flame : Behaviour
{
    Light light = null!;
    float brightness;
    float phase;

    public override void Awake()
    {
        light = GetComponent<Light>()!;
        brightness = light.Intensity;
        phase = Random.Range(0f, 10f);
    }

    public override void Update(float dt)
    {
        phase += dt;
        float flicker = 1 + 0.08f * MathF.Sin(phase * 11) + 0.06f * MathF.Sin(phase * 23);
        light.Intensity = brightness * flicker;
        Transform.LocalScale = new Vector3(1, flicker, 1);
    }
}
