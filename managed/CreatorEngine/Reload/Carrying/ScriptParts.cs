using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;

namespace CreatorEngine.Reload.Carrying;

/// <summary>What sets scripts apart from other objects: the engine's part of them, and their placeholders.</summary>
internal static class ScriptParts
{
    static readonly ConditionalWeakTable<Script, Remnant> Remnants = [];
    static readonly ConditionalWeakTable<Type, Setup> Setups = [];

    public static bool IsPort(FieldInfo field) =>
        Reflect.IsEngines(field.FieldType) && field.FieldType.Name is "InPort`1" or "OutPort`1" or "InOutPort`1";

    public static bool IsScript(Item item) => ScriptOf(item.Source) is not null;

    /// <summary>The script itself, or the placeholder of a remnant.</summary>
    public static Script? ScriptOf(object source) => source as Script ?? (source as Remnant)?.Placeholder;

    /// <summary>Null unless this is the placeholder of a script that had run.</summary>
    public static Remnant? RemnantOf(object value) =>
        value is IPlaceholder and Script script && Remnants.TryGetValue(script, out Remnant? remnant) ? remnant : null;

    public static Remnant CreateRemnant(Item item)
    {
        var remnant = new Remnant(item.Shape, new object?[item.Values.Length], item.Detail);
        if (ScriptOf(item.Source) is { } old)
        {
            string name = (old as IPlaceholder)?.ClassName ?? ScriptWorld.Current.ClassOf(old)?.Name ?? item.Shape.Name;
            remnant.Placeholder = old.CreatePlaceholder(name);
            remnant.Placeholder.TakePlaceOf(old);
            Remnants.Add(remnant.Placeholder, remnant);
        }
        return remnant;
    }

    /// <summary>Does the engine's share of constructing a script, and none of the game's.</summary>
    public static void SetUp(Script blank, object source)
    {
        (ConstructorInfo constructor, FieldInfo[] ports) = Setups.GetValue(blank.GetType(), SetupOf);
        constructor.Invoke(blank, null);
        for (int index = 0; index < ports.Length; index++)
        {
            ports[index].SetValue(blank, Activator.CreateInstance(ports[index].FieldType, blank, index));
        }
        blank.TakePlaceOf(ScriptOf(source)!);
    }

    static Setup SetupOf(Type type) =>
        new(Reflect.Lineage(type).First(Reflect.IsEngines).GetConstructor(Reflect.OwnInstance, [])!, PortsOf(type));

    /// <summary>In the order in which the generator numbers them.</summary>
    static FieldInfo[] PortsOf(Type type) =>
    [
        .. Reflect.Lineage(type).Reverse()
            .SelectMany(level => level.GetFields(Reflect.OwnInstance).OrderBy(field => field.MetadataToken))
            .Where(IsPort),
    ];

    sealed record Setup(ConstructorInfo EngineConstructor, FieldInfo[] Ports);
}
