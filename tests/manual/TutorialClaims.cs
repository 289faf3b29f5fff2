using System.Numerics;
using CreatorEngine;

// What the tutorial says of its game, beyond the tests that it shows.
public class TutorialClaims : Behaviour
{
    [NotSaved] static bool hasLoaded;
    Transform ball;

    static string Label => Entity.FindAll<UIText>()[0].Message;

    public override void Start() => ball = Entity.Find("Ball").Transform;

    [GameTest(Scene = "Main", Seconds = 10)]
    public async Task TheBallJumpsFromTheGroundAlone()
    {
        TestInput.Tap(Key.Space);
        await Scope.Delay(0.2f);
        Expect.True(ball.WorldPosition.Y < 2);
        await Scope.Delay(0.8f);
        TestInput.Tap(Key.Space);
        await Scope.Delay(0.3f);
        Expect.True(ball.WorldPosition.Y > 1.5f);
    }

    [GameTest(Scene = "Main", Seconds = 20)]
    public async Task TheBullyShoves()
    {
        Entity.Find("Wanderer").Transform.WorldPosition = new Vector3(2, 0.4f, -4);
        await Scope.WaitUntil(() => ball.WorldPosition.X < -3);
    }

    [GameTest(Scene = "Main", Seconds = 20)]
    public async Task WinningOffersAnotherGame()
    {
        Expect.Equal("Coins left: 5", Label);
        UIButton again = Entity.FindAll<UIButton>()[0];
        Expect.False(again.Entity.IsActive);
        foreach (Vector3 place in Entity.FindAll<Coin>().Select(coin => coin.Transform.WorldPosition).ToList())
        {
            ball.WorldPosition = place;
            await Scope.Delay(0.5f);
        }
        Expect.True(Label.StartsWith("Done in 2."));
        TestInput.Tap(Key.Enter);
        await Scope.WaitUntil(() => Label == "Coins left: 5");
    }

    [GameTest(Scene = "Main", Seconds = 10)]
    public async Task LoadingBringsACoinBack()
    {
        TestInput.Tap(Key.F5);
        await Scope.Delay(0.2f);
        Expect.Equal("Coins left: 5", Label);
        if (!hasLoaded)
        {
            ball.WorldPosition = Entity.Find("Coin").Transform.WorldPosition;
            await Scope.WaitUntil(() => Label == "Coins left: 4");
            hasLoaded = true;
            TestInput.Tap(Key.F9);
            await Scope.WaitUntil(() => false);
        }
    }
}
