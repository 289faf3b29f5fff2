using System.Numerics;
using CreatorEngine;

public class Crate : Behaviour
{
    [SerializeField] public int hits;

    public override void OnCollisionEnter(in Collision collision) => hits++;
}

/// <summary>Casts the rays of bare_jolt.cpp.</summary>
public class Shooter : Behaviour
{
    [SerializeField] public double checksum;

    public override void Update(float dt)
    {
        double sum = 0;
        for (int i = 0; i < 100_000; i++)
        {
            var origin = new Vector3(i % 400 * 0.075f, 30, i / 400 * 0.12f);
            if (Physics.Raycast(origin, new(0.28f, -0.96f, 0), 100, out RaycastHit hit))
            {
                sum += hit.Distance + hit.Normal.Y;
            }
        }
        checksum = sum;
    }
}
