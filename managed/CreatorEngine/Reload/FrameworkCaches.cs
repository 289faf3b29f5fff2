using System.Collections;
using System.Reflection;
using System.Reflection.Metadata;
using System.Runtime.Loader;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload;

/// <summary>Empties the caches in which the framework and libraries keep types, and so keep old code loaded.</summary>
internal static class FrameworkCaches
{
    const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    static readonly string[] TypeDescriptorClasses =
        ["System.ComponentModel.TypeDescriptor", "System.ComponentModel.ReflectTypeDescriptionProvider"];

    public static void Clear(IEnumerable<Assembly> libraries)
    {
        foreach (Assembly assembly in AssemblyLoadContext.Default.Assemblies.Concat(libraries).ToList())
        {
            ClearersOf(assembly).ForEach(clear => clear.Invoke(null, [null]));
            if (assembly.GetName().Name == "System.ComponentModel.TypeConverter")
            {
                ClearTypeDescriptor(assembly);
            }
        }
    }

    public static List<MethodInfo> ClearersOf(Assembly assembly) =>
    [
        .. assembly.GetCustomAttributes<MetadataUpdateHandlerAttribute>()
            .Select(handler => handler.HandlerType.GetMethod("ClearCache", AnyStatic, [typeof(Type[])])).OfType<MethodInfo>(),
    ];

    /// <summary>
    /// Its handler refreshes what it knows of each type, but keeps the types as keys of private tables. Those are
    /// found by looking through its own objects, not by their names, which change between releases.
    /// </summary>
    static void ClearTypeDescriptor(Assembly assembly)
    {
        var pending = new Stack<object?>(TypeDescriptorClasses.Select(name => assembly.GetType(name)).OfType<Type>()
            .Where(ClassState.HasStatics).SelectMany(Reflect.StaticFields).Select(field => field.GetValue(null)));
        HashSet<object> seen = new(ReferenceEqualityComparer.Instance);
        while (pending.TryPop(out object? value))
        {
            if (value is IDictionary table && seen.Add(table))
            {
                RemoveGameTypes(table);
                table.Values.Cast<object?>().ToList().ForEach(pending.Push);
            }
            else if (value?.GetType().Assembly == assembly && value.GetType().IsClass && seen.Add(value))
            {
                Reflect.InstanceFields(value.GetType()).Select(field => field.GetValue(value)).ToList().ForEach(pending.Push);
            }
        }
    }

    static void RemoveGameTypes(IDictionary table)
    {
        foreach (Type type in table.Keys.OfType<Type>().Where(type => type.IsCollectible).ToList())
        {
            table.Remove(type);
        }
    }
}
