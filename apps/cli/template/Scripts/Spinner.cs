using System.Numerics;
using CreatorEngine;

// Run the game with --watch, then change this file and save it.
public class Spinner : Behaviour
{
    [SerializeField] float degreesPerSecond = 45;

    public override void Start() => Log($"{Entity.Name} turns {degreesPerSecond} degrees a second.");

    public override void Update(float dt)
    {
        float angle = float.DegreesToRadians(degreesPerSecond) * dt;
        Transform.LocalRotation = Quaternion.Normalize(
            Transform.LocalRotation * Quaternion.CreateFromAxisAngle(Vector3.UnitY, angle));
    }
}
