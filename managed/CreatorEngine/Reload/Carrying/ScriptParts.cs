using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>What sets scripts apart from other objects: the engine's part of them, and their placeholders.</summary>
internal static class ScriptParts
{
    static readonly ConditionalWeakTable<Script, Remnant> Remnants = [];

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
            Succeed(remnant.Placeholder, old);
            Remnants.Add(remnant.Placeholder, remnant);
        }
        return remnant;
    }

    /// <summary>Gives what does the engine's share of constructing a script of a class, and none of the game's.</summary>
    public static Action<Script, Script> SetUpFor(Type type)
    {
        Type level = Reflect.Lineage(type).First(Reflect.IsEngines);
        var ports = new Ports(type);
        ConstructorInfo constructor = level.GetConstructor(Reflect.OwnInstance, [])!;
        // The engine's constructor of a behaviour sets nothing, and there may be very many.
        return level == typeof(Behaviour) ? Succeed : (blank, old) =>
        {
            constructor.Invoke(blank, null);
            ports.Connect(blank);
            Succeed(blank, old);
        };
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    static void Succeed(Script next, Script old)
    {
        next.TakePlaceOf(old);
        (next.OwnScope, next.Faulted, next.Retired) = (old.Retired ? null : old.OwnScope, old.Faulted, old.Retired);
    }
}
