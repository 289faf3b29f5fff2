using System.Numerics;
using CreatorEngine;

// Run the game with --watch, then change this file and save it.
public class Spinner : Behaviour
{
    [SerializeField, Range(-360, 360)] float degreesPerSecond = 45;

    public override void Start() => Log($"{Entity.Name} turns {degreesPerSecond} degrees a second.");

    public override void Update(float dt)
    {
        Transform.Rotate(new Vector3(0, degreesPerSecond * dt, 0));
    }
}
