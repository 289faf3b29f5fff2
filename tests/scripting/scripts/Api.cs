using System.Globalization;
using System.Numerics;
using CreatorEngine;

namespace Tests;

public interface IShape;

public abstract class Shape : Behaviour, IShape
{
    public override string ToString() => $"{GetType().Name}@{Entity}";
}

public class Circle : Shape;

public class Square : Shape;

public class Queries : Behaviour
{
    public override void Start()
    {
        Entity child = Entity.Create("Child", Entity);
        Entity grandchild = Entity.Create("Grandchild", child);
        grandchild.AddComponent<Square>();
        child.AddComponent<Circle>().Enabled = false;
        child.AddComponent<Square>();
        Log($"{child.GetComponent<IShape>()} {child.GetComponent<Square>()} {GetComponent<Shape>() is null}");
        Log(string.Join(' ', child.GetComponents<Shape>()));
        Log($"{GetComponentInChildren<Square>()} {child.GetComponentInChildren<Square>(includeSelf: false)}");
        Log($"{grandchild.GetComponentInParent<Circle>()} {grandchild.GetComponentInParent<Queries>() == this}");
        Log(string.Join(' ', Entity.FindAll<IShape>()));
        Log($"{GetComponentsInChildren<Shape>().Count} {child.TryGetComponent(out Circle? _)} {Entity.FindChild("Grandchild") == grandchild}");
    }
}

public class Family : Behaviour
{
    public override void Start()
    {
        Entity first = Entity.Create("첫째", Entity);
        Entity second = Entity.Create(new string('x', 5000), Entity);
        second.Tag = "Enemy";
        second.Layer = "Air";
        Log($"{Entity.Children.Count} {Entity.Children[0]} {second.Name.Length} {Entity.FindWithTag("Enemy") == second} {second.Layer}");
        Log($"{Entity.Find("첫째") == first} {Entity.Find("Nobody").IsAlive} {Entity.Parent.IsAlive}");
        foreach (Entity child in Entity.Children)
        {
            child.SetParent(null);
        }
        Log($"{Entity.ChildCount} {first.Parent}");
    }
}

public class Poser : Behaviour
{
    public override void Start()
    {
        Entity child = Entity.Create("Child", Entity);
        child.Transform.LocalPosition += Vector3.UnitZ;
        Transform.LocalScale = new Vector3(2);
        Transform.LookAt(Vector3.UnitX);
        Show(child.Transform.WorldPosition, child.Transform.Forward, child.Transform.WorldScale);
        child.Transform.WorldPosition = new Vector3(4, 6, 0);
        child.Transform.WorldRotation = Quaternion.Identity;
        Show(child.Transform.LocalPosition, child.Transform.Right, Transform.InverseTransformPoint(Transform.TransformPoint(Vector3.One)));
    }

    static void Show(params Vector3[] values) =>
        Log(string.Join(' ', values.Select(value => (Vector3.Round(value * 100) / 100) + Vector3.Zero)));
}

public class Surveyor : Behaviour
{
    readonly Random random = new(5);
    int agreed;

    public override void Start()
    {
        for (int round = 0; round < 200; ++round)
        {
            Entity entity = Chain();
            Transform it = entity.Transform;
            Matrix4x4 drawn = Drawn(entity);
            Check("Forward", it.Forward, Vector3.Normalize(Vector3.TransformNormal(Vector3.UnitZ, drawn)));
            Check("Right", it.Right, Vector3.Normalize(Vector3.TransformNormal(Vector3.UnitX, drawn)));
            Check("Up", it.Up, Vector3.Normalize(Vector3.TransformNormal(Vector3.UnitY, drawn)));
            Check("WorldScale", Vector3.Abs(it.WorldScale), Lengths(drawn));
            Check("WorldPosition", it.WorldPosition, drawn.Translation);
            Check("WorldRotation", Vector3.Transform(Vector3.UnitZ, it.WorldRotation) * MathF.Sign(it.LocalScale.Z), it.Forward);
            Vector3 point = Vector(-5, 5);
            Check("TransformPoint", it.TransformPoint(point), Vector3.Transform(point, drawn));
            Check("InverseTransformPoint", Vector3.Transform(it.InverseTransformPoint(point), drawn), point);

            it.WorldPosition = point;
            Check("set WorldPosition", Drawn(entity).Translation, point);
            Quaternion turn = Turn();
            it.WorldRotation = turn;
            Check("set WorldRotation", Vector3.Transform(Vector3.One, it.WorldRotation), Vector3.Transform(Vector3.One, turn));
            it.LookAt(Vector3.Zero);
            drawn = Drawn(entity);
            Check("LookAt", Vector3.Normalize(Vector3.TransformNormal(Vector3.UnitZ, drawn)), Vector3.Normalize(-point));

            Entity home = entity.Parent;
            entity.SetParent(Chain());
            Check("SetParent", Lengths(Drawn(entity)), Lengths(drawn));
            entity.SetParent(home);
            Check("SetParent back", Vector3.Transform(Vector3.One, Drawn(entity)), Vector3.Transform(Vector3.One, drawn));
            it.LocalRotation = turn * 1.01f;
            Check("LocalRotation", new Vector3(it.LocalRotation.Length()), Vector3.One);
        }
        Log($"{agreed} agree");
    }

    static Matrix4x4 Drawn(Entity entity) => entity == default
        ? Matrix4x4.Identity
        : Matrix4x4.CreateScale(entity.Transform.LocalScale) * Matrix4x4.CreateFromQuaternion(entity.Transform.LocalRotation) *
          Matrix4x4.CreateTranslation(entity.Transform.LocalPosition) * Drawn(entity.Parent);

    static Vector3 Lengths(Matrix4x4 m) =>
        new(new Vector3(m.M11, m.M12, m.M13).Length(), new Vector3(m.M21, m.M22, m.M23).Length(), new Vector3(m.M31, m.M32, m.M33).Length());

    Vector3 Vector(float low, float high) => new(random.Range(low, high), random.Range(low, high), random.Range(low, high));

    Quaternion Turn() => Quaternion.CreateFromAxisAngle(Vector3.Normalize(Vector(-1, 1)), random.Range(0f, 6f));

    Entity Chain()
    {
        Entity link = Entity;
        for (int left = random.Range(2, 5); left > 0; --left)
        {
            link = Entity.Create("Link", link);
            link.Transform.LocalPosition = Vector(-2, 2);
            link.Transform.LocalRotation = Turn();
            link.Transform.LocalScale = Vector3.CopySign(Vector(0.5f, 2), Vector(-1, 2));
        }
        return link;
    }

    void Check(string what, Vector3 found, Vector3 expected)
    {
        if (Vector3.Distance(found, expected) < 2e-3f)
        {
            ++agreed;
        }
        else
        {
            Log($"{what} is {found}, not {expected}");
        }
    }
}

public class Mourner : Behaviour
{
    Entity victim;
    Circle? shape;

    public override void Start()
    {
        victim = Entity.Create("Victim");
        shape = victim.AddComponent<Circle>();
        victim.Destroy();
    }

    public override void Update(float dt)
    {
        Entity fresh = Entity.Create("Fresh");
        Log($"alive={victim.IsAlive},{shape!.IsAlive} same={fresh == victim} {Throws(() => _ = victim.Name)} "
            + $"{Throws(() => victim.Transform.LocalPosition = default)} {Throws(() => _ = shape.Enabled)} {Throws(() => _ = Entity.None.Tag)}");
        fresh.Destroy();
    }

    static bool Throws(Action use)
    {
        try
        {
            use();
            return false;
        }
        catch (DeadEntityException)
        {
            return true;
        }
    }
}

public class Recycler : Behaviour
{
    readonly List<Entity> past = [];

    public override void Update(float dt)
    {
        Entity fresh = Entity.Create("Fresh");
        Log($"revived={past.Count(each => each.IsAlive || each == fresh)} null={fresh == Entity.None} none={Entity.None.IsAlive}");
        past.Add(fresh);
        fresh.Destroy();
    }
}

public enum Mood { Calm, Angry }

public enum Rank { Low = 10, High = 20 }

public abstract class Stats<T> : Behaviour where T : struct
{
    [SerializeField] T inherited = default;

    protected T Inherited => inherited;
}

public class Tuned : Stats<int>
{
    [SerializeField] readonly float speed = 1;
    [SerializeField, FormerlySerializedAs("airborne")] bool flying = false;
    [SerializeField] string title = "none";
    [SerializeField] Vector3 home = default;
    [SerializeField] Quaternion facing = default;
    [SerializeField] Mood mood = default;
    [SerializeField] Color tint = default;
    [SerializeField] Rank rank = default;
    [SerializeField] long big = 0;
    [SerializeField] double fine = 0;
    [SerializeField] byte small = 3;
    [SerializeField] Entity friend = default;
    [SerializeField] Prefab? shot = null;

    Tuned() { }

    [field: SerializeField]
    public int Level { get; private set; }

    public override void Awake() =>
        Log($"{Inherited} {speed} {flying} {title} {home} {facing.W} {mood} {rank} {big} {fine} {small} {friend} {shot} {Level} {((Vector4)tint).Y}");
}

public record struct Damage(int Amount, Entity From);

public class Target : Behaviour, IReceiver<Damage>
{
    public void Receive(in Damage message) => Log($"damage {message.Amount} from {message.From}");

    public override void OnTriggerExit(in Collision collision) => Log($"left {collision.Other}");

    public override void OnCollisionEnter(in Collision collision) => Log($"hit {collision.Other} {collision.Point} {collision.Normal} {collision.Impulse}");

    public void Footstep() => Log("footstep");
}

public class Attacker : Behaviour
{
    public override void Start()
    {
        Entity victim = Entity.Find("Victim");
        victim.Send(new Damage(7, Entity));
        Log($"{victim.GetComponent<Target>()!.InvokeMessage("Footstep")} {InvokeMessage("Footstep")}");
    }
}

public class Speaker : Behaviour
{
    public override void Start()
    {
        Log($"{1234.5} {"i".ToUpper()} {string.Compare("a", "B")} {new CultureInfo("ko-KR").Name}");
        LogWarning("careful");
        LogError("wrong");
    }
}

public class Dice : Behaviour
{
    public override void Start() => Log($"{(int)(Random.NextSingle() * (1 << 24))} {Random.Range(5, 6)} {Random.Chance(0)}");
}
