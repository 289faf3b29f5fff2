namespace Arena;

/// <summary>Where a fighter starts. The fighter takes the post's name, and patrols the post's children.</summary>
public sealed class Post : Behaviour
{
    [SerializeField] string prefab = "Guard";

    public override void Awake()
    {
        Entity fighter = Prefab.Load(prefab).Instantiate(Transform.WorldPosition, Transform.WorldRotation);
        fighter.Name = Entity.Name;
        fighter.GetComponent<BehaviorTree>()!.BlackBoard.SetEntity("post", Entity);
    }
}
