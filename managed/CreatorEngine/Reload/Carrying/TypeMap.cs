using System.Reflection;
using CreatorEngine.Generated;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload.Carrying;

/// <summary>Finds the types of the new code that take the place of the old.</summary>
internal sealed class TypeMap : Succession
{
    /// <summary>The assemblies that leave.</summary>
    readonly HashSet<Assembly> replaced;
    readonly HashSet<Type> runnable;
    readonly LibraryContext libraries;
    readonly Generation old;
    readonly Generation next;
    readonly DeclaredTypes declared;
    readonly Dictionary<Type, bool> isOld = [];
    readonly Dictionary<TypeName, Type?> found = [];

    public TypeMap(Generation old, Generation next)
    {
        runnable = [.. ClassesOf(next.Table!)];
        IEnumerable<ScriptAssembly> leaving = old.Assemblies.Where(each => each != next.Whole || each == next.Newest);
        replaced = [.. leaving.Select(each => each.Assembly), .. old.Libraries == next.Libraries ? [] : old.Libraries.Assemblies];
        // A new library's class must not be given an old type as an argument: the library would hold it for ever.
        LibraryGenerics = old.Libraries != next.Libraries ? []
            : next.Libraries.Assemblies.SelectMany(Reflect.LoadableTypes).Where(type => type.IsGenericTypeDefinition);
        (libraries, this.old, this.next) = (next.Libraries, old, next);
        Code = new CodeMatch(old, next, this);
        ILookup<bool, Type> scripts = old.Types.ToLookup(Stays);
        StayingTypes = scripts[true];
        OldTypes = [.. scripts[false], .. replaced.Except(leaving.Select(each => each.Assembly)).SelectMany(Reflect.LoadableTypes)];
        declared = new(next.Newest.Types, [.. OldTypes.Select(type => type.FullName)]);
    }

    public override CodeMatch Code { get; }

    /// <summary>All that the replaced code declares.</summary>
    public Type[] OldTypes { get; }

    /// <summary>Those of the whole assembly that go on beside an overlay.</summary>
    public IEnumerable<Type> StayingTypes { get; }

    /// <summary>The generic classes of the libraries that stay. With an old type as an argument, one is old too.</summary>
    public IEnumerable<Type> LibraryGenerics { get; }

    public IEnumerable<Assembly> OldAssemblies => replaced;

    public static IEnumerable<string> FormerNames(MemberInfo? member) =>
        member?.GetCustomAttributes<FormerlySerializedAsAttribute>(inherit: false).Select(attribute => attribute.OldName) ?? [];

    /// <summary>The game's classes whose static initializers have run, generic ones with their type arguments.</summary>
    public IEnumerable<Type> UsedClasses =>
        replaced.Append(old.Whole.Assembly).Distinct().SelectMany(StaticGuard.ClassesOf).Where(type => !old.IsForeign(type));

    /// <summary>Whether a type's definition is one of <see cref="StayingTypes"/>.</summary>
    public bool Stays(Type type) => next.Whole != next.Newest && type.Assembly == next.Whole.Assembly && next.Runs(type);

    public override bool IsOld(Type type)
    {
        if (!isOld.TryGetValue(type, out bool known))
        {
            isOld[type] = known = Reflect.HasPart(type, part => old.Runs(part) ? !Stays(part) : replaced.Contains(part.Assembly) && part.Assembly != old.Whole.Assembly);
        }
        return known;
    }

    /// <summary>Whether a type is made of the assembly that has just been loaded, and has an outline.</summary>
    public bool IsNew(Type type) => Code.Knows(type) && Reflect.Mentions(type, assembly => assembly == next.Newest.Assembly);

    /// <summary>Whether the old class of a new one's name may have started threads.</summary>
    public bool StartedThreads(Type type) =>
        old.Whole.Outline is null || (old.Find(Reflect.DefinitionOf(type).FullName!) is { } before && Code.OutlineOf(before)!.StartsThreads);

    public override Type? Find(Type type) => IsOld(type) ? Find(TypeName.Of(type)) : type;

    public override bool Fits(FieldInfo old, FieldInfo next) =>
        TupleOrder.Fits(AsyncBuilders.InnerOf(old.FieldType) ?? old, AsyncBuilders.InnerOf(next.FieldType) ?? next, this);

    /// <summary>Null if the new code has no such type.</summary>
    public Type? Find(TypeName name)
    {
        if (!found.TryGetValue(name, out Type? type))
        {
            found[name] = type = Resolve(name);
        }
        return type;
    }

    /// <summary>Whether objects of a new type can be made and, if they are scripts, run.</summary>
    public bool HasInstances(Type type) =>
        !type.IsAbstract && !type.IsByRefLike && (!type.IsAssignableTo(typeof(Script)) || runnable.Contains(type));

    /// <summary>Null if the arguments break the definition's constraints.</summary>
    public static Type? Instantiate(Type definition, params Type[] arguments)
    {
        try
        {
            return definition.MakeGenericType(arguments);
        }
        catch (Exception problem) when (problem is ArgumentException or InvalidOperationException or TypeLoadException)
        {
            return null;
        }
    }

    static IEnumerable<Type> ClassesOf(ScriptTable table) =>
        table.Classes.Select(each => each.Type).Concat(table.References.SelectMany(ClassesOf));

    Type? Resolve(TypeName name) => name switch
    {
        LastingType lasting => lasting.Type,
        GameType { IsCompilerMade: true, Library: null } made => old.Find(made.FullName) is not { } was ? null : Stays(was) ? was : Code.FindType(was),
        GameType { IsCompilerMade: true } made when replaced.Any(assembly => assembly.GetName().Name == made.Library) => null,
        GameType game => FindDeclared(game) is { } type && GameType.For(type).Kind == game.Kind ? type : null,
        GenericType generic =>
            Find(generic.Definition) is { } definition && All([.. generic.Arguments.Select(Find)]) is { } arguments ? Instantiate(definition, arguments) : null,
        ElementsOf { IsPointer: true } pointer => Find(pointer.Element)?.MakePointerType(),
        ElementsOf { IsByRef: true } reference => Find(reference.Element)?.MakeByRefType(),
        ElementsOf { Rank: 1 } array => Find(array.Element)?.MakeArrayType(),
        ElementsOf array => Find(array.Element)?.MakeArrayType(array.Rank),
        _ => null,
    };

    Type? FindDeclared(GameType name) => name.Library is not null
        ? libraries.Find(new AssemblyName(name.Library))?.GetType(name.FullName)
        : declared.Find(name.FullName, name.Name, next.Whole == next.Newest ? null : next.Find(name.FullName));
}
