using System.CodeDom.Compiler;
using System.Reflection;
using System.Reflection.Metadata.Ecma335;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Finds the classes of the old code whose static fields hold something.</summary>
internal static class StaticOwners
{
    public static IEnumerable<Type> In(TypeMap types)
    {
        List<Type> declared = [.. types.OldTypes.Where(IsWritten).Where(type => !type.IsEnum && Catalog.FieldsOf(type, Form.Statics).Length > 0)];
        List<Type> generic = declared.FindAll(type => type.IsGenericTypeDefinition);
        return declared.Concat(generic.Count == 0 ? [] : Instantiations(generic, types)).Distinct().Where(ClassState.HasStatics);
    }

    /// <summary>The compiler and source generators keep only caches in static fields.</summary>
    private static bool IsWritten(Type? type) => type is null
        || (type.Namespace != "CreatorEngine.Generated"
            && !type.IsDefined(typeof(CompilerGeneratedAttribute), inherit: false)
            && !type.IsDefined(typeof(GeneratedCodeAttribute), inherit: false)
            && IsWritten(type.DeclaringType));

    /// <summary>
    /// The runtime does not list the instantiations in use. So those that the code spells out are tried, and a class of
    /// one parameter, which generic code may have reached, is tried with every type that the code declares or passes.
    /// </summary>
    private static IEnumerable<Type> Instantiations(List<Type> definitions, TypeMap types)
    {
        List<Type> spelled = [.. types.OldAssemblies.SelectMany(SpelledTypes).Concat(types.OldTypes.Where(IsWritten)).SelectMany(Reflect.Lineage).Distinct()];
        List<Type> arguments = [.. spelled.SelectMany(type => type.GenericTypeArguments.Prepend(type)).Where(type => !type.ContainsGenericParameters).Distinct()];
        IEnumerable<Type?> tried =
            from definition in definitions
            where definition.GetGenericArguments().Length == 1
            let bounds = definition.GetGenericArguments()[0].GetGenericParameterConstraints().Where(bound => !bound.ContainsGenericParameters).ToList()
            from argument in arguments
            where !argument.IsByRefLike && bounds.TrueForAll(argument.IsAssignableTo)
            select TypeMap.Instantiate(definition, argument);
        return spelled.Where(type => definitions.Contains(Reflect.DefinitionOf(type))).Concat(tried.OfType<Type>());
    }

    /// <summary>The constructed types of an assembly's metadata, and the type arguments of its calls.</summary>
    private static IEnumerable<Type> SpelledTypes(Assembly assembly)
    {
        Module module = assembly.ManifestModule;
        return Rows(TableIndex.TypeSpec, token => [module.ResolveType(token)])
            .Concat(Rows(TableIndex.MethodSpec, token => module.ResolveMethod(token)!.GetGenericArguments()));
    }

    /// <summary>Reads on until a row is refused as out of range, since patches add rows that the image lacks.</summary>
    private static List<Type> Rows(TableIndex table, Func<int, Type[]> resolve)
    {
        List<Type> found = [];
        for (int row = 1; ; row++)
        {
            try
            {
                found.AddRange(resolve(((int)table << 24) | row));
            }
            catch (ArgumentOutOfRangeException)
            {
                return found;
            }
            catch (Exception problem) when (problem is ArgumentException or BadImageFormatException or TypeLoadException or IOException)
            {
                // The row depends on the type parameters of the code around it.
            }
        }
    }
}
