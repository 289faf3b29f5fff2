using System.Numerics;
using CreatorEngine;

// A leaf of Trees/Wander.xml.
public class WalkSomewhere : ActionNode
{
    const float Speed = 2;

    Vector3 goal;

    public override void OnStart(BlackBoard board) =>
        goal = Transform.LocalPosition with { X = Random.Range(-4f, 4f), Z = Random.Range(-3f, 4f) };

    public override NodeStatus Tick(float dt, BlackBoard board)
    {
        Vector3 way = goal - Transform.LocalPosition;
        if (way.Length() <= Speed * dt)
        {
            return NodeStatus.Success;
        }
        Transform.LocalPosition += Vector3.Normalize(way) * Speed * dt;
        return NodeStatus.Running;
    }
}
