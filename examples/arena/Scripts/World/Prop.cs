namespace Arena;

/// <summary>A crate or a keg: blows send it flying, it bowls over enemies in its way, and at last it breaks.</summary>
[RequireComponent(typeof(RigidBody))]
public sealed class Prop : Behaviour, IReceiver<Blow>
{
    [SerializeField] int blowsToBreak = 2;
    [SerializeField, Tooltip("Seconds from the last blow until it breaks.")] float fuse;
    [SerializeField] Entity flame;
    [SerializeField] Prefab? remains;
    [SerializeField] Loot? loot;

    Vector3 flight;

    public void Receive(in Blow blow)
    {
        RigidBody body = GetComponent<RigidBody>()!;
        body.Velocity = blow.Push * new Vector3(2, 1, 2) + Vector3.UnitY * 2.5f;
        body.AngularVelocity = Vector3.Cross(Vector3.UnitY, blow.Push);
        Sound.Play("Knock", pitch: Random.Range(0.85f, 1.15f));
        if (--blowsToBreak == 0)
        {
            Break();
        }
    }

    public override void FixedUpdate(float dt) => flight = GetComponent<RigidBody>()!.Velocity;

    public override void OnCollisionEnter(in Collision hit)
    {
        if (flight.Length() > 5 && hit.Other.HasComponent<Enemy>())
        {
            hit.Other.Send(new Blow(Side.Hero, 25, (flight / 2) with { Y = 4 }));
        }
    }

    async void Break()
    {
        if (flame.IsAlive)
        {
            flame.SetEnabled(true);
        }
        await Scope.Delay(fuse);
        remains?.Instantiate(Transform.WorldPosition);
        loot?.Drop(Transform.WorldPosition with { Y = 0 });
        Entity.Destroy();
    }
}
