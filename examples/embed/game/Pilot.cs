using CreatorEngine;
using Embed;

public class Pilot : Behaviour
{
    public override void Start() => Log($"{Entity.Name} takes off");

    public override void Update(float dt)
    {
        if (Entity.GetComponent<Battery>() is { Charge: < 0.1f } battery)
        {
            battery.Charge = Sky.WeatherAt(Transform.WorldPosition).Sunlight;
            Radio.Send(Entity, "recharged");
        }
    }
}
