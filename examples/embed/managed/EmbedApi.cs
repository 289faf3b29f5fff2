using System.Numerics;
using CreatorEngine;

namespace Embed;

[HostComponent]
public sealed partial class Battery : NativeComponent
{
    public partial float Charge { get; set; }
}

public readonly record struct Weather(Vector3 Wind, float Sunlight);

public static partial class Sky
{
    [HostFunction]
    public static partial Weather WeatherAt(Vector3 place);
}

public static partial class Radio
{
    [HostFunction]
    public static partial void Send(Entity sender, string message);
}
