using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;

namespace CreatorEngine.Reload;

/// <summary>Gives the serialized fields that a swap added the values that prefabs and scenes already have for them.</summary>
internal static unsafe class FileValues
{
    [HostFunction] internal static delegate* unmanaged<nint, ComponentRef*, nuint, NativeText, void> ApplyNewField;

    public static void Apply(ScriptWorld world, List<Item> scripts)
    {
        foreach (Conversion conversion in DistinctRuns(scripts).Distinct().Where(each => each.Target is not null))
        {
            Apply(world, conversion.Target!, conversion.Newcomers, scripts.Where(item => item.Conversion == conversion).Select(item => (Behaviour)item.Result!));
        }
    }

    public static void Apply(ScriptWorld world, Type type, FieldInfo[] newcomers, IEnumerable<Behaviour> scripts)
    {
        IEnumerable<string> serialized = world.ClassOf(type)?.Fields.Select(each => each.Name) ?? [];
        foreach (string field in newcomers.Select(Reflect.PlainName).Intersect(serialized))
        {
            ComponentRef[] components = [.. scripts.Select(script => script.Ref)];
            using var texts = new NativeTexts();
            fixed (ComponentRef* first = components)
            {
                ApplyNewField(world.Native, first, (nuint)components.Length, texts.Add(field));
            }
        }
    }

    /// <summary>Scripts come class by class.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    static List<Conversion> DistinctRuns(List<Item> scripts)
    {
        List<Conversion> found = [];
        foreach (Item item in scripts)
        {
            if (found.Count == 0 || found[^1] != item.Conversion)
            {
                found.Add(item.Conversion);
            }
        }
        return found;
    }
}
