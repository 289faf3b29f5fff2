using System.CodeDom.Compiler;
using System.Reflection;
using System.Reflection.Metadata.Ecma335;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Finds the classes of the running code whose static fields hold something.</summary>
internal static class StaticOwners
{
    /// <summary>It may be enumerated again, to find those that have been set up since.</summary>
    public static IEnumerable<Type> In(TypeMap types)
    {
        List<Type> declared = [.. types.OldTypes.Concat(types.StayingTypes).Concat(types.LibraryGenerics).Where(MayHaveState)];
        List<Type> unguarded = declared.FindAll(type => type.IsGenericTypeDefinition && !types.Code.Knows(type));
        List<Type> guessed = unguarded.Count == 0 ? [] : [.. Instantiations(unguarded, types.OldAssemblies, types.OldTypes).Where(types.IsOld)];
        return declared.Concat(guessed).Concat(types.UsedClasses).Distinct().Where(ClassState.HasStatics);
    }

    public static bool MayHaveState(Type type) => !type.IsEnum && IsWritten(type) && (type.TypeInitializer is not null || Layout.FieldsOf(type, Form.Statics).Length > 0);

    /// <summary>The compiler and source generators keep only caches in static fields.</summary>
    public static bool IsWritten(Type? type) => type is null
        || (type.Namespace != "CreatorEngine.Generated" && !Reflect.IsCompilerMade(type)
            && !type.IsDefined(typeof(CompilerGeneratedAttribute), inherit: false)
            && !type.IsDefined(typeof(GeneratedCodeAttribute), inherit: false)
            && IsWritten(type.DeclaringType));

    /// <summary>
    /// The runtime does not list the instantiations in use, and prebuilt code has no guards that would. So those
    /// that the code spells out are tried, and a class of one parameter, which generic code may have reached, is tried
    /// with every type that the code declares or passes.
    /// </summary>
    public static IEnumerable<Type> Instantiations(List<Type> definitions, IEnumerable<Assembly> assemblies, IEnumerable<Type> declared)
    {
        IEnumerable<Type> mentioned = assemblies.SelectMany(SpelledTypes).Concat(declared.Where(IsWritten));
        HashSet<Type> spelled = [.. mentioned.SelectMany(Reflect.Lineage)];
        HashSet<Type> arguments = [.. spelled.SelectMany(type => type.GenericTypeArguments.Prepend(type))];
        arguments.RemoveWhere(type => type.ContainsGenericParameters || type.IsByRefLike);
        return spelled.Where(type => definitions.Contains(Reflect.DefinitionOf(type)))
            .Concat(definitions.SelectMany(definition => TryEach(definition, arguments)));
    }

    static IEnumerable<Type> TryEach(Type definition, HashSet<Type> arguments)
    {
        if (definition.GetGenericArguments() is not [var parameter])
        {
            return [];
        }
        List<Type> bounds = [.. parameter.GetGenericParameterConstraints().Where(bound => !bound.ContainsGenericParameters)];
        return arguments.Where(argument => bounds.TrueForAll(argument.IsAssignableTo))
            .Select(argument => TypeMap.Instantiate(definition, argument))
            .OfType<Type>();
    }

    /// <summary>The constructed types of an assembly's metadata, and the type arguments of its calls.</summary>
    static IEnumerable<Type> SpelledTypes(Assembly assembly)
    {
        Module module = assembly.ManifestModule;
        return Rows(TableIndex.TypeSpec, token => [module.ResolveType(token)])
            .Concat(Rows(TableIndex.MethodSpec, token => module.ResolveMethod(token)!.GetGenericArguments()));
    }

    /// <summary>Reads on until a row is refused as out of range, since patches add rows that the image lacks.</summary>
    static List<Type> Rows(TableIndex table, Func<int, Type[]> resolve)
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
            catch (SystemException)
            {
                // The row depends on the type parameters of the code around it.
            }
        }
    }
}
