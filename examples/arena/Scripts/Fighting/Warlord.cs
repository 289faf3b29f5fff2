namespace Arena;

/// <summary>Calls for help when the fight turns against him.</summary>
public sealed class Warlord : Behaviour
{
    [SerializeField] Vector3 firstDoor;
    [SerializeField] Vector3 secondDoor;

    Fighter fighter = null!;
    bool hasCalled;

    public override void Awake() => fighter = GetComponent<Fighter>()!;

    public override void Update(float dt)
    {
        if (!hasCalled && fighter.HealthShare <= 0.5f)
        {
            hasCalled = true;
            CallForHelp();
        }
    }

    async void CallForHelp()
    {
        fighter.Shout("Guards!");
        fighter.Level.Keeper.Tell($"{Entity.Name} calls for help.");
        Summon("Gorm", firstDoor);
        await Scope.Delay(1);
        Summon("Hild", secondDoor);
    }

    static void Summon(string name, Vector3 door)
    {
        Entity guard = Prefab.Load("Guard").Instantiate(door);
        guard.Name = name;
        guard.GetComponent<BehaviorTree>()!.BlackBoard.SetFloat("sight", 30);
        Particle.Burst("Dust", door, 10);
    }
}
