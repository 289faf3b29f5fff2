using System.Collections;
using System.Reflection;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Works out, once for each type of the old graph, how its objects are taken apart.</summary>
internal sealed class Catalog(TypeMap types)
{
    static readonly string[] SealedTables = ["ImmutableDictionary`2", "ImmutableHashSet`1", "FrozenDictionary`2", "FrozenSet`1", "Lookup`2"];

    readonly Dictionary<Type, Entry> objects = [];
    readonly Dictionary<Type, bool> leadsToCode = [];
    readonly Dictionary<(Type, Type), bool> sameBits = [];

    /// <summary>The fields that a swap carries. The engine sets up its own part of a script, ports included.</summary>
    public static FieldInfo[] FieldsOf(Type type, Form form)
    {
        if (form == Form.Statics)
        {
            return [.. Reflect.StaticFields(type).Where(field => !field.Name.StartsWith("<>", StringComparison.Ordinal))];
        }
        Type? end = form == Form.Collection ? CollectionKind.Of(type)?.LevelIn(type) : null;
        bool isScript = type.IsAssignableTo(typeof(Script));
        return form is Form.Fields or Form.Collection
            ? [.. Reflect.Lineage(type).TakeWhile(level => level != end && !(isScript && Reflect.IsEngines(level)))
                .SelectMany(level => level.GetFields(Reflect.OwnInstance))
                .Where(field => !(isScript && ScriptParts.IsPort(field)))]
            : [];
    }

    public static Entry Describe(Type type, Form form)
    {
        FieldInfo[] fields = FieldsOf(type, form);
        var shape = new Shape(type, form, [.. fields.Select(NameOf)])
        {
            Collection = form == Form.Collection ? CollectionKind.Of(type) : null,
            Members = form == Form.Enum ? new EnumMembers(type) : null,
        };
        return new(shape, fields);
    }

    public static string OwnerOf(FieldInfo field) => field.DeclaringType!.Name.Split('`')[0];

    public Entry Of(Type type)
    {
        if (!objects.TryGetValue(type, out Entry? entry))
        {
            objects[type] = entry = Describe(type, FormOf(type));
        }
        return entry;
    }

    /// <summary>Whether something declared with this type can be of old code, or lead to some.</summary>
    public bool MayLeadToCode(Type declared)
    {
        if (leadsToCode.TryGetValue(declared, out bool may))
        {
            return may;
        }
        leadsToCode[declared] = true;
        return leadsToCode[declared] = types.IsOld(declared) || declared switch
        {
            { IsPrimitive: true } or { IsEnum: true } or { IsPointer: true } or { IsFunctionPointer: true } => false,
            { IsArray: true } => MayLeadToCode(declared.GetElementType()!),
            { IsValueType: true } => Reflect.InstanceFields(declared).Any(field => MayLeadToCode(field.FieldType)),
            _ => declared != typeof(string),
        };
    }

    /// <summary>Whether the bytes of an old value type, which holds no references, mean the same in a new one.</summary>
    public bool HasSameBits(Type old, Type @new)
    {
        if (!sameBits.TryGetValue((old, @new), out bool same))
        {
            sameBits[(old, @new)] = same = old.IsValueType && !Reflect.ContainsReferences(old) && (old == @new || HasSameLayout(old, @new));
        }
        return same;
    }

    /// <summary>Whether it is a table that we cannot fill again, and whose keys may have other hashes now.</summary>
    public bool IsHashedByCode(Type type)
    {
        Type? key = Reflect.Lineage(type).FirstOrDefault(level => SealedTables.Contains(level.Name))?.GenericTypeArguments[0];
        bool KeepsNumbers(Type old) => old.IsEnum && types.Find(TypeName.Of(old)) is { } successor && HasSameBits(old, successor);
        return key is not null && MayLeadToCode(key) && !KeepsNumbers(key);
    }

    static FieldName NameOf(FieldInfo field) => new(
        OwnerOf(field),
        Reflect.PlainName(field),
        TypeName.Of(field.FieldType),
        CodeContext.Holds(field.DeclaringType!.Assembly),
        field.DeclaringType.GetEvent(field.Name, Reflect.OwnInstance) is not null);

    static bool IsDefaultComparer(Type type) =>
        type.Assembly == typeof(object).Assembly
        && type.BaseType is { IsConstructedGenericType: true } family
        && (family.GetGenericTypeDefinition() == typeof(EqualityComparer<>) || family.GetGenericTypeDefinition() == typeof(Comparer<>))
        && type.GetFields(Reflect.OwnInstance).Length == 0;

    bool HasSameLayout(Type old, Type @new)
    {
        if (old.IsEnum || @new.IsEnum)
        {
            return old.IsEnum && @new.IsEnum
                && old.GetEnumUnderlyingType() == @new.GetEnumUnderlyingType()
                && new EnumMembers(old).AreKeptIn(new(@new));
        }
        FieldInfo[] before = old.GetFields(Reflect.OwnInstance), after = @new.GetFields(Reflect.OwnInstance);
        return @new.IsValueType && !old.IsPrimitive && !old.IsExplicitLayout && !@new.IsExplicitLayout
            && Reflect.SizeOf(old) == Reflect.SizeOf(@new)
            && before.Length == after.Length
            && before.Zip(after).All(pair => pair.First.Name == pair.Second.Name && HasSameBits(pair.First.FieldType, pair.Second.FieldType));
    }

    Form FormOf(Type type)
    {
        bool isOld = types.IsOld(type);
        return type switch
        {
            _ when !MayLeadToCode(type) => Form.Kept,
            { IsEnum: true } => Form.Enum,
            { IsArray: true } => Form.Array,
            _ when type.IsAssignableTo(typeof(Delegate)) => Form.Delegate,
            _ when type == typeof(Scope) => Form.Scope,
            _ when InlineBuffer.Is(type) => Form.Buffer,
            _ when Reflect.DefinitionOf(type) == typeof(WeakReference<>) || type == typeof(WeakReference) => Form.Weak,
            _ when IsDefaultComparer(type) => isOld ? Form.DefaultComparer : Form.Kept,
            _ when !CanBeCopied(type, isOld) => isOld ? Form.Bound : Form.Kept,
            _ when !isOld && !Reflect.InstanceFields(type).Any(field => MayLeadToCode(field.FieldType)) => Form.Kept,
            _ => CollectionKind.Of(type) is null ? Form.Fields : Form.Collection,
        };
    }

    /// <summary>
    /// Of lasting types, only plain containers are looked into. Any other object may be known to its owner by its
    /// identity, or stand for something outside the heap.
    /// </summary>
    static bool CanBeCopied(Type type, bool isOld)
    {
        bool isLive = type.IsAssignableTo(typeof(Task))
            || (Reflect.IsCodeInProgress(type) && CodeContext.Holds(type.Assembly))
            || Reflect.Lineage(type).Any(level => !CodeContext.Holds(level.Assembly) && Reflect.DeclaresFinalizer(level));
        bool isContainer = type.IsValueType || type.IsConstructedGenericType || type == typeof(ArrayList) || type == typeof(Hashtable);
        return !isLive && (isOld || (isContainer && !type.IsAssignableTo(typeof(Script)) && !(Reflect.IsEngines(type) && type.IsClass)));
    }

    /// <summary>A shape, and the fields that give its first values.</summary>
    public sealed record Entry(Shape Shape, FieldInfo[] Fields);
}
