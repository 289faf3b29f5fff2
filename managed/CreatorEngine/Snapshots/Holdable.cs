using System.Reflection;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;

namespace CreatorEngine.Snapshots;

/// <summary>How a snapshot holds the values of a type. Files hold these numbers.</summary>
internal enum Storage
{
    /// <summary>It does not.</summary>
    None,

    /// <summary>As their bytes.</summary>
    Plain,

    /// <summary>The same, with the names of the members.</summary>
    Enum,

    /// <summary>Field by field.</summary>
    Fields,

    /// <summary>Any fields of the game's own, then the number of an array: see <see cref="StandIns"/>.</summary>
    StandIn,

    /// <summary>The length along each axis, then the elements.</summary>
    Array,

    /// <summary>The length, then UTF-16.</summary>
    Text,

    /// <summary>1, a method and its target; or the count of its parts, and each part.</summary>
    Delegate,
}

/// <summary>Which types and fields snapshots hold. Saving and loading ask alike, so a file can make nothing else.</summary>
internal static class Holdable
{
    public static Storage StorageOf(Type type) => type switch
    {
        { ContainsGenericParameters: true } or { IsPointer: true } or { IsFunctionPointer: true } or { IsByRef: true } or { IsByRefLike: true } => Storage.None,
        { IsEnum: true } => Storage.Enum,
        { IsArray: true } => (type.IsSZArray || type.GetArrayRank() > 1) && FitsInField(type.GetElementType()!) ? Storage.Array : Storage.None,
        { IsAbstract: true } => Storage.None,
        _ when type.IsSubclassOf(typeof(WeakReference)) => Storage.None,
        _ when type == typeof(string) => Storage.Text,
        _ when FrameworkTypes.IsPlain(type) => Storage.Plain,
        _ when type.IsAssignableTo(typeof(Delegate)) => Storage.Delegate,
        _ when InlineBuffer.Is(type) && (Reflect.OwnFields(type) is not [var element] || !FitsInField(element.FieldType)) => Storage.None,
        _ when !IsKnown(type, isBase: false) || !OwnLevels(type).Skip(1).All(level => IsKnown(level, isBase: true)) => Storage.None,
        _ => StandIns.LevelIn(type) is null ? Storage.Fields : Storage.StandIn,
    };

    /// <summary>Any reference does. Whether its object can be held is another question.</summary>
    public static bool FitsInField(Type type) => Reflect.IsReference(type) || StorageOf(type) != Storage.None;

    /// <summary>The fields that hold state, in the order of memory. Those that do not <see cref="FitsInField"/> must be empty.</summary>
    public static FieldInfo[] FieldsOf(Type type) =>
        [.. OwnLevels(type).SelectMany(Reflect.OwnFields).Where(field => IsState(type, field)).OrderBy(FieldOffsets.Of)];

    /// <summary>The game's fields that a restore sets as the constructor would.</summary>
    public static FieldInfo[] UnsavedFieldsOf(Type type) =>
        [.. Reflect.Lineage(type).Where(Reflect.IsGames).SelectMany(Reflect.OwnFields).Where(IsMarkedNotSaved)];

    /// <summary>The mark may be on the property or the event that the field stands behind.</summary>
    public static bool IsMarkedNotSaved(FieldInfo field) => field.IsDefined(typeof(NotSavedAttribute))
        || field.DeclaringType!.GetMember(Reflect.PlainName(field), MemberTypes.Property | MemberTypes.Event, Reflect.OwnInstance | Reflect.OwnStatic)
            .Any(member => member.IsDefined(typeof(NotSavedAttribute)));

    /// <summary>Whether a file may hand the game this as a <see cref="Type"/>, of which the game might make an object.</summary>
    public static bool MayBeNamed(Type type) => !Reflect.HasPart(type, part =>
        Reflect.IsFrameworks(part) && !part.IsAbstract && !part.IsGenericTypeDefinition && StorageOf(part) == Storage.None);

    /// <summary>For a type of the engine or a module: whether scripts see it, or it is marked.</summary>
    public static bool IsEngineState(Type type) => type is { IsByRefLike: false, IsEnum: false }
        && (type is { IsVisible: true, Namespace: nameof(CreatorEngine) } || type.IsAssignableTo(typeof(IPlaceholder)) || type.IsDefined(typeof(SavedAttribute)));

    static IEnumerable<Type> OwnLevels(Type type)
    {
        Type? end = StandIns.LevelIn(type);
        return Reflect.Lineage(type).TakeWhile(level => level != end);
    }

    static bool IsKnown(Type level, bool isBase)
    {
        if (Reflect.IsFrameworks(level))
        {
            return FrameworkTypes.IsListed(level) || StandIns.LevelIn(level) == level || (isBase && Reflect.OwnFields(level).Length == 0 && !Reflect.DeclaresFinalizer(level));
        }
        return !Reflect.IsEngines(level) || IsEngineState(level);
    }

    static bool IsState(Type type, FieldInfo field) =>
        Reflect.IsFrameworks(field.DeclaringType!) ? FrameworkTypes.IsState(type, field) : Layout.IsState(type, field) && !IsMarkedNotSaved(field);
}
