using CreatorEngine;

public class Counting : Behaviour
{
    public override void Update(float dt) => GetComponent<TallyCounter>()!.Count();

    public override void LateUpdate(float dt)
    {
        if (FrameCount <= 2)
        {
            Log($"{GetComponent<TallyCounter>()!.Label} {Tally.Total} {Tally.LastRound.Counts}");
        }
    }
}
