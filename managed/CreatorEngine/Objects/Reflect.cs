using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace CreatorEngine.Objects;

/// <summary>Questions about types and members, answered in the terms of their source.</summary>
[UnconditionalSuppressMessage("Trimming", "IL2067", Justification = "A game's assemblies are never trimmed.")]
[UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "A game's assemblies are never trimmed.")]
[UnconditionalSuppressMessage("Trimming", "IL2026", Justification = "A game's assemblies are never trimmed.")]
internal static class Reflect
{
    public const BindingFlags OwnInstance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    public const BindingFlags OwnStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    static readonly Dictionary<Type, string> Keywords = new()
    {
        [typeof(bool)] = "bool",
        [typeof(byte)] = "byte",
        [typeof(int)] = "int",
        [typeof(uint)] = "uint",
        [typeof(long)] = "long",
        [typeof(float)] = "float",
        [typeof(double)] = "double",
        [typeof(string)] = "string",
        [typeof(object)] = "object",
    };

    public static bool IsEngines(Type type) => IsEngines(type.Assembly);

    public static bool IsFrameworks(Type type) => IsFrameworks(type.Assembly);

    /// <summary>Whether it is of the scripts, of one of their libraries or of the host.</summary>
    public static bool IsGames(Type type) => IsGames(type.Assembly);

    public static bool IsGames(Assembly assembly) => !IsFrameworks(assembly) && !IsEngines(assembly);

    public static bool IsReference(Type type) => !type.IsValueType && !type.IsPointer && !type.IsFunctionPointer;

    /// <summary>The type itself, then its bases.</summary>
    public static IEnumerable<Type> Lineage(Type type)
    {
        for (Type? level = type; level is not null; level = level.BaseType)
        {
            yield return level;
        }
    }

    public static Type DefinitionOf(Type type) => type.IsConstructedGenericType ? type.GetGenericTypeDefinition() : type;

    public static FieldInfo[] OwnFields(Type type) => type.GetFields(OwnInstance);

    public static IEnumerable<FieldInfo> InstanceFields(Type type) => Lineage(type).SelectMany(OwnFields);

    /// <summary>The first byte of an object's fields, or of the struct in a box.</summary>
    public static ref byte DataOf(object value) => ref Unsafe.As<StrongBox<byte>>(value).Value;

    /// <summary>No constructor runs.</summary>
    public static object CreateBlank(Type type) => RuntimeHelpers.GetUninitializedObject(type);

    public static IEnumerable<FieldInfo> StaticFields(Type type) =>
        type.GetFields(OwnStatic).Where(field => (field.Attributes & (FieldAttributes.Literal | FieldAttributes.HasFieldRVA)) == 0);

    public static IEnumerable<Type> LoadableTypes(Assembly assembly)
    {
        try
        {
            return assembly.GetTypes();
        }
        catch (ReflectionTypeLoadException problem)
        {
            return problem.Types.OfType<Type>();
        }
    }

    /// <summary>Whether a type is from such an assembly, or is an array or a generic type of one that is.</summary>
    public static bool Mentions(Type type, Func<Assembly, bool> isMeant) => HasPart(type, part => isMeant(part.Assembly));

    /// <summary>Whether a type is such a one, or is an array or a generic type of one that is.</summary>
    public static bool HasPart(Type type, Func<Type, bool> isMeant) => type.HasElementType
        ? HasPart(type.GetElementType()!, isMeant)
        : isMeant(type) || Array.Exists(type.GenericTypeArguments, argument => HasPart(argument, isMeant));

    public static bool DeclaresFinalizer(Type type) =>
        type != typeof(object) && type.GetMethod("Finalize", OwnInstance, []) is not null;

    /// <summary>Of a field of this type.</summary>
    public static int SizeOf(Type type) => type.IsValueType ? RuntimeHelpers.SizeOf(type.TypeHandle) : nint.Size;

    public static bool ContainsReferences(Type type) => type.IsValueType
        ? !type.IsPrimitive && InstanceFields(type).Any(field => ContainsReferences(field.FieldType))
        : !type.IsPointer && !type.IsFunctionPointer;

    /// <summary>The object of a lambda's variables, an iterator, or an async method under way.</summary>
    public static bool IsCompilerMade(Type type) =>
        type.IsNested && !type.HasElementType && type.Name.StartsWith('<') && !type.Name.EndsWith("e__FixedBuffer", StringComparison.Ordinal);

    public static bool IsStateMachine(Type type) => IsCompilerMade(type) && Bracketed(type.Name) is not null;

    /// <summary>The class of the source that a type is, or that the compiler made it for.</summary>
    public static Type WrittenClassOf(Type type) => IsCompilerMade(type) ? WrittenClassOf(type.DeclaringType!) : DefinitionOf(type);

    /// <summary>A field of a closure or a state machine that holds <c>this</c>, or another closure.</summary>
    public static bool IsLinkOutwards(FieldInfo field) => field.Name == "<>4__this" || field.Name.Contains("<>8__", StringComparison.Ordinal);

    /// <summary>The name in the source: that of the property or the parameter, for a field that stands behind one.</summary>
    public static string PlainName(FieldInfo field) => Bracketed(field.Name) ?? field.Name;

    /// <summary>The compiler names what it makes after what it makes it for, as in "&lt;Start&gt;b__0".</summary>
    public static string? Bracketed(string name) =>
        name.StartsWith('<') && name.LastIndexOf('>') is > 1 and var end ? name[1..end] : null;

    public static string NameOf(Type type)
    {
        if (type.IsArray)
        {
            return $"{NameOf(type.GetElementType()!)}[{new string(',', type.GetArrayRank() - 1)}]";
        }
        if (Nullable.GetUnderlyingType(type) is { } value)
        {
            return NameOf(value) + "?";
        }
        if (IsCompilerMade(type))
        {
            string owner = NameOf(WrittenClassOf(type));
            return Bracketed(type.Name) is { } method ? $"call of {owner}.{method.TrimStart('<').Split('>')[0]}" : $"lambda of {owner}";
        }
        string name = Keywords.GetValueOrDefault(type) ?? type.Name.Split('`')[0];
        return type.IsConstructedGenericType ? $"{name}<{string.Join(", ", type.GenericTypeArguments.Select(NameOf))}>" : name;
    }

    public static string Describe(MethodInfo method)
    {
        string ownerName = method.DeclaringType is { } owner ? NameOf(WrittenClassOf(owner)) : "";
        return Bracketed(method.Name) switch
        {
            null => $"the method {ownerName}.{method.Name}",
            ".ctor" or ".cctor" => $"a lambda from the initialization of {ownerName}",
            var outer => $"a lambda from {ownerName}.{outer}",
        };
    }

    static bool IsEngines(Assembly assembly) =>
        assembly == typeof(Reflect).Assembly || assembly.FullName!.StartsWith(Hosting.ScriptWorld.ModulePrefix, StringComparison.Ordinal);

    static bool IsFrameworks(Assembly assembly) =>
        assembly.FullName!.StartsWith("System.", StringComparison.Ordinal) || assembly.FullName.StartsWith("Microsoft.", StringComparison.Ordinal);
}
