namespace Arena;

/// <summary>Calls for help when the fight turns against him.</summary>
public sealed class Warlord : Behaviour
{
    [SerializeField] private Vector3 firstDoor;
    [SerializeField] private Vector3 secondDoor;

    public override async void Start()
    {
        Fighter fighter = GetComponent<Fighter>()!;
        await Scope.WaitUntil(() => fighter.HealthShare <= 0.5f);
        fighter.Shout("Guards!");
        fighter.Level.Keeper.Tell($"{Entity.Name} calls for help.");
        Summon("Gorm", firstDoor);
        await Scope.Delay(1);
        Summon("Hild", secondDoor);
    }

    private static void Summon(string name, Vector3 door)
    {
        Entity guard = Prefab.Load("Guard").Instantiate(door);
        guard.Name = name;
        guard.GetComponent<BehaviorTree>()!.BlackBoard.SetFloat("sight", 30);
        Particle.Burst("Dust", door, 10);
    }
}
