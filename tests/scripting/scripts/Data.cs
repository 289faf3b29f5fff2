using CreatorEngine;

namespace Tests;

[Flags]
public enum Terrain : ulong { Mud = 1, Lava = 1UL << 63 }

public struct Drop()
{
    public string item = "dust";
    [SerializeField, FormerlySerializedAs("odds")] readonly float chance = 1;

    public override readonly string ToString() => $"{item}:{chance}";
}

public class Wave
{
    public static readonly Wave Usual = new() { count = 5 };

    public int count = 1;
    public List<Drop> drops = null!;
    public Entity from;
    public Wave? next;
    [NonSerialized] public int spawned;

    public override string ToString() => $"{count}/{spawned} [{string.Join(' ', drops ?? [])}] {(from.IsAlive ? from.Name : "-")} {next?.count}";
}

public class Director : Behaviour
{
    [SerializeField] Wave[] waves;
    [SerializeField] Wave opening = Wave.Usual;
    [SerializeField] Dictionary<Terrain, List<decimal>> costs;
    [SerializeField] List<IShape?> shapes;
    [SerializeField] Prefab? reward;
    public float pace;

    public override void Awake()
    {
        Log($"{string.Join<Wave>("; ", waves)} | {opening.count} {Wave.Usual.count}");
        Log($"{string.Join(' ', costs.Select(each => $"{each.Key}={string.Join('+', each.Value)}"))} | {string.Join(' ', shapes)}");
        Log($"own {waves.All(wave => wave.from.Parent == Entity) && shapes.All(shape => ((Behaviour?)shape)?.Entity.Parent == Entity)} {reward}");
    }

    public override void Update(float dt)
    {
        waves[0].next = waves[0];
        waves[0].spawned++;
        Log($"{waves[0]}");
    }
}

public class Brittle
{
    public int part;

    Brittle() => throw new InvalidOperationException("no parts today");
}

public class Assembler : Behaviour
{
    [SerializeField] List<Brittle> parts;
    [SerializeField] int after;
}
