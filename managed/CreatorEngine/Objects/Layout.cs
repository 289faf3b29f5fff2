using System.Reflection;

namespace CreatorEngine.Objects;

/// <summary>How an object is taken apart into values.</summary>
internal enum Form
{
    /// <summary>No values.</summary>
    Opaque,

    /// <summary>The values of its fields.</summary>
    Fields,

    /// <summary>The same, of a class itself.</summary>
    Statics,

    /// <summary>Any fields of its own, then the comparer, then the items. See <see cref="CollectionKind"/>.</summary>
    Collection,

    /// <summary>The elements, row by row.</summary>
    Array,

    /// <summary>A fixed buffer or an inline array: its elements.</summary>
    Buffer,

    /// <summary>No values, but a number.</summary>
    Enum,

    /// <summary>The target of each method.</summary>
    Delegate,

    /// <summary>No values: a <see cref="System.Type"/>.</summary>
    Type,

    /// <summary>No values: the framework's default comparer of some type.</summary>
    DefaultComparer,

    /// <summary>The target of a weak reference.</summary>
    Weak,
}

/// <summary>Marks a field of the engine that only indexes or serves state which is held elsewhere. No walk follows it.</summary>
[AttributeUsage(AttributeTargets.Field)]
internal sealed class BookkeepingAttribute : Attribute;

/// <summary>A piece of an object, or of each element of an array.</summary>
/// <param name="Size">Of plain bytes. It is 0 for a value, which is a reference unless it has a <paramref name="Box"/>.</param>
/// <param name="Box">The type of the struct that lies there.</param>
/// <param name="Field">What a value is known by. Null for an element.</param>
internal readonly record struct Part(int Offset, int Size, Type? Box, FieldInfo? Field);

/// <summary>What a walk reads of the objects of one type, and where that lies.</summary>
internal class Layout(Form form)
{
    public Form Form => form;

    public Part[] Parts { get; private set; } = [];

    /// <summary>Those of the parts that are no plain bytes.</summary>
    public Part[] Values { get; private set; } = [];

    /// <summary>The size of an array's element.</summary>
    public int Stride { get; private set; }

    /// <summary>For a class that is not read field by field: gives what an object of it is made again from.</summary>
    public Func<object, IEnumerable<object?>>? Contents { get; protected set; }

    public static Form FormOf(Type type) => type switch
    {
        { IsEnum: true } => Form.Enum,
        { IsArray: true } => Form.Array,
        _ when type.IsAssignableTo(typeof(Delegate)) => Form.Delegate,
        _ when type.IsAssignableTo(typeof(Type)) => Form.Type,
        _ when InlineBuffer.Is(type) => Form.Buffer,
        _ when Reflect.DefinitionOf(type) == typeof(WeakReference<>) || type == typeof(WeakReference) => Form.Weak,
        _ when IsDefaultComparer(type) => Form.DefaultComparer,
        _ => CollectionKind.Of(type) is null ? Form.Fields : Form.Collection,
    };

    /// <summary>The fields that hold state. The engine sets up its own part of a script, ports included, and the compiler fills its caches.</summary>
    public static FieldInfo[] FieldsOf(Type type, Form form)
    {
        if (form == Form.Statics)
        {
            // A direct function is bound anew in each generation.
            return [.. Reflect.StaticFields(type).Where(field => !field.Name.StartsWith("<>", StringComparison.Ordinal)
                && !(field.FieldType.IsFunctionPointer && field.IsDefined(typeof(HostFunctionAttribute))))];
        }
        Type? end = form == Form.Collection ? CollectionKind.Of(type)?.LevelIn(type) : null;
        bool isScript = type.IsAssignableTo(typeof(Script));
        return form is Form.Fields or Form.Collection
            ? [.. Reflect.Lineage(type).TakeWhile(level => level != end && !(isScript && Reflect.IsEngines(level))).SelectMany(Reflect.OwnFields).Where(field => IsState(type, field))]
            : [];
    }

    /// <summary>False for ports, for the engine's bookkeeping and for the compiler's caches.</summary>
    public static bool IsState(Type type, FieldInfo field) => !(Ports.Is(field) && type.IsAssignableTo(typeof(Script)))
        && !field.Name.StartsWith("<>9__", StringComparison.Ordinal) && !(Reflect.IsEngines(field.DeclaringType!) && field.IsDefined(typeof(BookkeepingAttribute)));

    /// <summary>Has walks read some fields of a type, and all its elements or contents.</summary>
    public Layout Read(Type type, IEnumerable<FieldInfo> fields)
    {
        List<Part> parts = [];
        if (form is Form.Array or Form.Buffer)
        {
            Type element = form == Form.Array ? type.GetElementType()! : InlineBuffer.ElementOf(type);
            Stride = Reflect.SizeOf(element);
            for (int index = 0, count = InlineBuffer.LengthOf(type); index < count; index++)
            {
                Add(parts, element, index * Stride, null);
            }
        }
        foreach (FieldInfo field in fields)
        {
            Add(parts, field.FieldType, field.IsStatic ? 0 : FieldOffsets.Of(field), field);
        }
        Contents ??= form == Form.Collection ? CollectionKind.Of(type)!.ContentsOf : form == Form.Weak ? WeakReferences.ContentsOf : null;
        return Keep(parts);
    }

    /// <summary>Adds what lies at an offset, as one value.</summary>
    protected virtual void Add(List<Part> parts, Type type, int offset, FieldInfo? field) =>
        parts.Add(new(offset, 0, type.IsValueType ? type : Reflect.IsReference(type) ? null : typeof(nint), field));

    protected Layout Keep(List<Part> parts)
    {
        (Parts, Values) = ([.. parts], [.. parts.FindAll(part => part.Size == 0)]);
        return this;
    }

    static bool IsDefaultComparer(Type type) =>
        type.Assembly == typeof(object).Assembly
        && type.BaseType is { IsConstructedGenericType: true } family
        && (family.GetGenericTypeDefinition() == typeof(EqualityComparer<>) || family.GetGenericTypeDefinition() == typeof(Comparer<>))
        && Reflect.OwnFields(type).Length == 0;
}
