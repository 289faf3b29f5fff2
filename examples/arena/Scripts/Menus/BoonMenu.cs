namespace Arena;

/// <summary>Offers a boon on each card, first those that the hero lacks.</summary>
public sealed class BoonMenu : Page, IReceiver<UIEvent>
{
    readonly Dictionary<Entity, Boon> offers = [];
    float age;

    public Boon? Chosen { get; private set; }

    public void Deal()
    {
        (Chosen, age) = (null, 0);
        var best = DataAsset.LoadAll<Boon>().OrderBy(Game.Boons.Contains).ThenBy(_ => Random.Next());
        foreach ((Entity card, Boon boon) in Entity.FindChild("Cards").Children.Zip(best))
        {
            offers[card] = boon;
            card.FindChild("Icon").GetComponent<UIImage>()!.Texture = boon.icon;
            card.FindChild("Name").GetComponent<UIText>()!.Message = boon.title;
            card.FindChild("Text").GetComponent<UIText>()!.Message = boon.text;
        }
    }

    public override void Update(float dt)
    {
        age += Time.UnscaledDeltaTime;
        GetComponent<UICanvas>()!.Opacity = MathF.Min(age * 3, 1);
        if (!Game.HasPlayer && age > 1.5f)
        {
            Choose(offers.Values.First());
        }
    }

    public void Receive(in UIEvent happened)
    {
        // A button that was still being mashed chooses nothing.
        if (happened.Kind == UIEventKind.Clicked && age > 0.5f)
        {
            Choose(offers[happened.Control]);
        }
    }

    void Choose(Boon boon)
    {
        Chosen = boon;
        Sound.Play("Boon");
        Back();
    }
}
