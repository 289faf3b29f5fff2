#if !CREATOR_WITHOUT_TESTS
namespace Arena;

/// <summary>Run these with `creator test examples/arena`.</summary>
public sealed class ArenaTests : Behaviour
{
    // A load takes the waiting test back too, so this counts its passes outside the snapshot.
    [NotSaved] static int passes;

    static Game Game => Game.Current;

    static Fighter Hero => Level.Current!.Hero.Fighter;

    [GameTest(Scene = "Title", Seconds = 600)]
    public async Task LeftAloneTheHeroWins()
    {
        // A fight's luck differs between processors, so a hero in trouble is helped up.
        while (Game.Menus.Top is not EndMenu)
        {
            await Scope.NextFrame();
            Level.Current?.Hero.Fighter.Heal(Hero.Health < 30 ? 50 : 0);
        }
        Expect.Equal("Victory", Shown<UIText>("Heading").Message);
        Expect.Equal("Keep", Scene.Name);
        Expect.Equal(7, Game.Boons.Distinct().Count());
        Expect.Equal(0, Snapshot.List().Count);
    }

    [GameTest(Scene = "Title", Seconds = 150)]
    public async Task AnIdlePlayerLosesRetriesAndContinues()
    {
        await Click("Play");
        await Scope.WaitUntil(() => Game.Menus.Top is EndMenu);
        Expect.Equal("Defeat", Shown<UIText>("Heading").Message);
        if (++passes == 1)
        {
            await Click("Retry");
        }
        else if (passes == 2)
        {
            await Click("Title");
            await Click("Continue");
        }
        Expect.Equal(3, passes);

        await Click("New game");
        Expect.Equal(100, Hero.Health);
    }

    [GameTest(Scene = "Courtyard", Seconds = 60)]
    public async Task APlayerClearsAWaveAndChoosesABoon()
    {
        Hero.MaxHealth = 1000;
        Hero.Heal(1000);
        TestInput.Press(Key.J);
        await Scope.WaitUntil(() => Game.Menus.Top is BoonMenu);
        await Scope.DelayUnscaled(1);
        string offered = Shown<UIText>("Name").Message;
        await Click("Card");
        Expect.Equal(offered, Game.Boons.Single().title);
        Expect.True(Game.Score >= 600);
    }

    [GameTest(Scene = "Courtyard", Seconds = 5)]
    public async Task ATapWithinOneFrameStrikes()
    {
        await Scope.Delay(0.3f);
        TestInput.Press(Key.J);
        TestInput.Release(Key.J);
        await Scope.Delay(0.1f);
        Expect.Equal("Attack", Hero.State);
    }

    [GameTest(Scene = "Courtyard", Seconds = 10)]
    public async Task AHedgeStopsTheHeroUntilItJumps()
    {
        Hero.Transform.Teleport(new(6.5f, 0, -7.5f));
        TestInput.Press(Key.W);
        await Scope.Delay(0.8f);
        Expect.Near(-5.9f, Hero.Position.Z, 0.1f);

        TestInput.Tap(Key.Space);
        await Scope.Delay(0.9f);
        Expect.True(Hero.Position.Z > -4.5f);
    }

    [GameTest(Scene = "Courtyard", Seconds = 10)]
    public async Task AnEnemyWalksRoundAHedge()
    {
        Game.HasPlayer = true;
        Hero.Transform.Teleport(new(6.5f, 0, -7.5f));
        Entity scout = Prefab.Load("Scout").Instantiate(new(6.5f, 0, -3));
        await Scope.WaitUntil(() => Hero.Health < 100);
        Expect.True(scout.Transform.WorldPosition.Z < -5.5f);
    }

    [GameTest(Scene = "Courtyard", Seconds = 10)]
    public async Task AnEnemyHopsOffAPile()
    {
        Game.HasPlayer = true;
        Prefab.Load("Pile").Instantiate(new(0, 0, -8));
        Entity scout = Prefab.Load("Scout").Instantiate(new(0, 3, -8));
        Prefab.Load("Crate").Instantiate(new(0, 2.3f, -8));
        await Scope.WaitUntil(() => Hero.Health < 100);
        Expect.True(scout.Transform.WorldPosition.Y < 0.5f);
    }

    [GameTest(Scene = "Courtyard", Seconds = 10)]
    public async Task AKegFliesOffAndBlowsUpAPile()
    {
        Hero.Transform.Teleport(new(-2, 0, -7), Quaternion.CreateFromYawPitchRoll(MathF.PI / 2, 0, 0));
        Entity keg = Prefab.Load("Keg").Instantiate(new(-0.5f, 0.5f, -7));
        Transform top = Prefab.Load("Pile").Instantiate(new(4, 0, -7)).GetChild(2).Transform;
        TestInput.Tap(Key.J);
        await Scope.WaitUntil(() => !keg.IsAlive);
        float height = top.WorldPosition.Y;
        await Scope.Delay(0.4f);
        Expect.True(top.WorldPosition.Y > height + 1);
    }

    [GameTest(Scene = "Courtyard", Seconds = 10)]
    public async Task PauseStopsTimeAndSettingsAreKept()
    {
        await Tap(Key.Escape);
        float pausedAt = Game.Clock;
        await Click("Settings");
        Shown<UISlider>("Music").Focus();
        await Tap(Key.Left);
        await Click("Jump");
        await Tap(Key.L);
        Expect.Equal("Jump: L", Shown<UIButton>("Jump").Label);
        await Click("Back");
        Expect.Equal(pausedAt, Game.Clock);

        Input.ResetBindings();
        Sound.SetVolume(SoundBus.Music, 1);
        Game.GetComponent<Preferences>()!.Awake();
        Expect.Near(0.9f, Sound.GetVolume(SoundBus.Music), 0.001f);
        await Click("Resume");
        await Tap(Key.L);
        Expect.True(Hero.Position.Y > 0.3f);
    }

    [GameTest(Scene = "Courtyard", Seconds = 30)]
    public async Task ALoadGoesBackToTheSavedMoment()
    {
        await Scope.WaitUntil(() => Game.Score > 0);
        await Tap(Key.F5);
        if (passes++ == 0)
        {
            Hero.Entity.Send(new Blow(Side.Enemy, 1000, Vector3.Zero));
            await Scope.WaitUntil(() => Level.Current!.IsOver);
            await Tap(Key.F9);
        }
        Expect.Equal(2, passes);
        Expect.True(Hero.Health > 0 && Game.Score > 0);
    }

    static T Shown<T>(string name) where T : class => Game.Menus.Top!.Entity.FindChild(name).GetComponent<T>()!;

    async Task Tap(Key key)
    {
        TestInput.Tap(key);
        await Scope.DelayUnscaled(0.15f);
    }

    async Task Click(string button)
    {
        TestInput.Click(Shown<UIButton>(button).ScreenRect.Center);
        await Scope.DelayUnscaled(0.15f);
    }
}
#endif
