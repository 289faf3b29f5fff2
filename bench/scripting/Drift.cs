using System.Numerics;
using CreatorEngine;

public class Drift : Behaviour
{
    public override void Update(float dt) => Transform.LocalPosition += new Vector3(1, 2, 3) * dt;
}
