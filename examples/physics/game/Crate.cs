using System.Numerics;
using BulletHost;
using CreatorEngine;

// Falls through a trigger, lands, hops once, and ends the game when it lands again.
public class Crate : Behaviour
{
    int landings;

    public override void Start()
    {
        Vector3 below = Transform.WorldPosition - Vector3.UnitY;
        if (Physics.Raycast(below, -Vector3.UnitY, 100, out RaycastHit hit))
        {
            Log($"{hit.Entity.Name} is {hit.Distance:0} m below");
        }
    }

    public override void OnTriggerEnter(in Collision contact) => Log($"entered {contact.Other.Name}");

    public override void OnTriggerExit(in Collision contact) => Log($"left {contact.Other.Name}");

    public override void OnCollisionExit(in Collision contact) => Log($"took off from {contact.Other.Name}");

    public override void OnCollisionEnter(in Collision contact)
    {
        Log($"landed on {contact.Other.Name}");
        if (++landings == 1)
        {
            Hop();
        }
        else
        {
            Application.Quit();
        }
    }

    async void Hop()
    {
        await Scope.Delay(1);
        RigidBody body = Entity.GetComponent<RigidBody>()!;
        body.AddImpulse(Vector3.UnitY * body.Mass * 3);
    }
}
