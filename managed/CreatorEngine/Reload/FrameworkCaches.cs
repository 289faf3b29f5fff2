using System.Collections;
using System.Reflection;
using System.Reflection.Metadata;
using System.Runtime.Loader;

namespace CreatorEngine.Reload;

/// <summary>Empties the caches in which the framework and libraries keep types, and so keep old code loaded.</summary>
internal static class FrameworkCaches
{
    private const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly string[] TypeDescriptorClasses =
        ["System.ComponentModel.TypeDescriptor", "System.ComponentModel.ReflectTypeDescriptionProvider"];

    public static void Clear(IEnumerable<Assembly> libraries)
    {
        foreach (Assembly assembly in AssemblyLoadContext.Default.Assemblies.Concat(libraries).ToList())
        {
            foreach (MetadataUpdateHandlerAttribute handler in assembly.GetCustomAttributes<MetadataUpdateHandlerAttribute>())
            {
                handler.HandlerType.GetMethod("ClearCache", AnyStatic, [typeof(Type[])])?.Invoke(null, [null]);
            }
            if (assembly.GetName().Name == "System.ComponentModel.TypeConverter")
            {
                ClearTypeDescriptor(assembly);
            }
        }
    }

    /// <summary>Its handler refreshes what it knows of each type, but keeps the types as keys of private tables.</summary>
    private static void ClearTypeDescriptor(Assembly assembly)
    {
        IEnumerable<IDictionary> tables = TypeDescriptorClasses.Select(name => assembly.GetType(name)).OfType<Type>()
            .Where(ClassState.HasStatics)
            .SelectMany(type => type.GetFields(AnyStatic))
            .Select(field => field.GetValue(null))
            .OfType<IDictionary>();
        foreach (IDictionary table in tables)
        {
            RemoveGameTypes(table);
        }
    }

    private static void RemoveGameTypes(IDictionary table)
    {
        foreach (Type type in table.Keys.OfType<Type>().Where(type => type.IsCollectible).ToList())
        {
            table.Remove(type);
        }
    }
}
