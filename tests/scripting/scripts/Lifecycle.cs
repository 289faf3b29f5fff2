using System.Numerics;
using CreatorEngine;

namespace Tests;

public class Probe : Behaviour
{
    public override void Awake() => Say("Awake");
    public override void OnAddedToScene() => Say("Added");
    public override void OnEnable() => Say("Enable");
    public override void Start() => Say("Start");
    public override void FixedUpdate(float dt) => Say("Fixed");
    public override void Update(float dt) => Say("Update");
    public override void LateUpdate(float dt) => Say("Late");
    public override void OnDisable() => Say("Disable");
    public override void OnRemovingFromScene() => Say("Removing");
    public override void OnDestroy() => Say("Destroy");

    void Say(string hook) => Log($"{Entity.Name} {hook}");
}

public abstract class Announcer : Behaviour
{
    public override void Update(float dt) => Log($"{GetType().Name} {Entity.Name}");
}

public class Alpha : Announcer;

public class Beta : Announcer;

[ExecutionOrder(-1)]
public class Zulu : Announcer;

public class Adder : Behaviour
{
    public override void Start()
    {
        Entity made = Entity.Create("Made");
        Probe probe = made.AddComponent<Probe>();
        Log("added");
        probe.Enabled = false;
        Log($"enabled={probe.Enabled}");
        probe.RemoveFromEntity();
        Log($"alive={probe.IsAlive}");
    }
}

public class Placed : Behaviour
{
    public override void Awake() => Log($"at {Transform.WorldPosition} under {Entity.Parent}");
}

public class Placer : Behaviour
{
    public override void Start()
    {
        Transform.LocalPosition = new Vector3(100, 0, 0);
        Prefab prefab = Prefab.Load("Placed");
        prefab.Instantiate();
        prefab.Instantiate(new Vector3(1, 2, 3), Quaternion.Identity, Entity);
        Prefab missing = Prefab.Load("Nothing");
        Log($"valid={missing.IsValid} alive={missing.Instantiate().IsAlive}");
    }
}

public class Breeder : Behaviour
{
    public override void Update(float dt)
    {
        Entity made = Entity.Create("Short-lived");
        made.AddComponent<Mover>();
        made.SetEnabled(false);
        made.Destroy();
    }
}

public class Mover : Behaviour
{
    public override void Awake() { }
    public override void Update(float dt) => Transform.LocalPosition += Vector3.UnitX * dt;
    public override void OnDisable() { }
}

/// <summary>Uses all that a steady frame may, and so must allocate nothing.</summary>
public class Busy : Behaviour, IReceiver<Damage>
{
    readonly List<Mover> movers = [];
    int sum;

    public override void Update(float dt)
    {
        Transform.WorldPosition += Transform.Forward * dt;
        Transform.LookAt(Vector3.One);
        Entity.Tag = "Busy";
        sum += Entity.Name.Length + Random.Next(5) + (Entity.Find("Subject").IsAlive ? 1 : 0);
        sum += GetComponent<Mover>()!.Enabled && GetComponentInParent<IShape>() is null ? 1 : 0;
        Entity.GetComponents(movers);
        foreach (Entity child in Entity.Children)
        {
            sum += child.ChildCount;
        }
        Entity.Send(new Damage(1, Entity));
    }

    public void Receive(in Damage message) => sum += message.Amount;
}

public class Counter : Behaviour
{
    static int shared;

    public override void Update(float dt) => Log($"{Entity.Name} frame={Time.FrameCount} static={++shared} roll={Random.Next(1000)}");
}

public class Traveller : Behaviour
{
    public override void Start()
    {
        Entity.DontDestroyOnLoad();
        Time.TimeScale = 0.5f;
        Log($"found={Scene.Load("Next")}");
    }

    public override void LateUpdate(float dt)
    {
        Log($"'{Scene.Name}' dt={Time.DeltaTime} unscaled={Time.UnscaledDeltaTime}");
        if (Time.FrameCount == 2)
        {
            Application.Quit();
        }
    }
}
