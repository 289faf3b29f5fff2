using CreatorEngine;

// Run these with `creator test`. Each has a fresh world, and none is published.
public class SpinnerTests : Behaviour
{
    [GameTest]
    public async Task Turns()
    {
        Entity top = Entity.Create("Top");
        top.AddComponent<Spinner>();
        await Scope.Delay(1);
        Expect.Near(45, top.Transform.LocalEulerAngles.Y, tolerance: 2);
    }
}
