namespace Arena;

// The classes of the files in Rules/. Save one of those while the game plays, and the game follows it.

public sealed class Wave : DataAsset
{
    public sealed record Squad(Prefab Enemy, int Count, float Wait);

    public string title = "";
    public string music = "Battle";
    [Tooltip("Each comes in by one door, after its wait or as soon as the field is clear.")]
    public List<Squad> squads = [];
    [Tooltip("These fall from the sky around the hero.")]
    public List<Prefab> supplies = [];
}

public sealed class Loot : DataAsset
{
    public sealed record Entry(Prefab Item, int Count, float Chance);

    public List<Entry> drops = [];

    public void Drop(Vector3 place)
    {
        foreach (Entry drop in drops)
        {
            for (int i = 0; i < drop.Count; i++)
            {
                if (World.Random.Chance(drop.Chance))
                {
                    drop.Item.Instantiate(place);
                }
            }
        }
    }
}

/// <summary>A reward to choose after a wave. Its numbers add to the hero's.</summary>
public sealed class Boon : DataAsset
{
    public string title = "";
    public string text = "";
    public string icon = "";
    public int damage;
    public int health;
    public int healthPerKill;
    public float reach;
    public float speed;
    public float swingSpeed;
    public float slamSeconds;
    public Prefab? slam;
}
