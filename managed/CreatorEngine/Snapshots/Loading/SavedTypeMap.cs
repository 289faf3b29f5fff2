using System.Reflection;
using System.Runtime.CompilerServices;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Carrying;
using CreatorEngine.Reload.Matching;
using CreatorEngine.Snapshots.Code;
using CreatorEngine.Snapshots.Saving;

namespace CreatorEngine.Snapshots.Loading;

/// <summary>Finds the running types and methods that take the place of a snapshot's.</summary>
internal sealed class SavedTypeMap : Succession
{
    readonly Dictionary<SavedType, Type?> found = [];

    public SavedTypeMap(SavedCode saved, GameCode running)
    {
        (Saved, Running) = (saved, running);
        Code = new CodeMatch(saved, running, this);
        IsSameBuild = saved.Stamps.Keys.All(IsUnchanged);
    }

    public SavedCode Saved { get; }

    public GameCode Running { get; }

    public override CodeMatch Code { get; }

    /// <summary>Whether the game's code is what wrote the snapshot, patches aside.</summary>
    public bool IsSameBuild { get; }

    DeclaredTypes Declared => field ??= new(Running.Types, [.. Saved.Types.Select(type => type.SavedName)]);

    public override bool IsOld(Type type) => type is SavedType;

    /// <summary>Whether it is of scripts that have been built again, where what the compiler numbers has other numbers.</summary>
    public bool IsRebuilt(SavedType type) => type.Definition is { Spelling: Spelling.Declared, Home: GameCode.Scripts } && !IsUnchanged(GameCode.Scripts);

    public override Type? Find(Type type) => type is not SavedType saved ? type : found.TryGetValue(saved, out Type? known) ? known : found[saved] = Resolve(saved);

    public override bool Fits(FieldInfo old, FieldInfo next) => IsSuccessor(((SavedField)old).Type, next.FieldType) && !HasMovedTuples((SavedField)old, next);

    /// <summary>Each assembly of the scripts has its own builders of async methods, which are alike.</summary>
    public bool IsSuccessor(SavedType old, Type next) => Find(old) == next
        || (old.Definition.Home == GameCode.Scripts && next.Namespace == "System.Runtime.CompilerServices" && old.FullName == Reflect.DefinitionOf(next).FullName
            && FindAll(old.Arguments)?.SequenceEqual(next.GenericTypeArguments) == true);

    /// <summary>Whether an element of a tuple in the field's type has its name in another place now.</summary>
    public static bool HasMovedTuples(SavedField old, FieldInfo next) => old.TupleNames.Length > 0 && TupleNamesOf(next) is var names
        && old.TupleNames.Index().Any(was => was.Item != "" && names.ElementAtOrDefault(was.Index) != was.Item && names.Contains(was.Item));

    public static IList<string?> TupleNamesOf(FieldInfo field) => field.GetCustomAttribute<TupleElementNamesAttribute>()?.TransformNames ?? [];

    /// <summary>For code that has not been rebuilt. The framework's lambdas have other numbers when it is compiled ahead of time.</summary>
    public MethodInfo? FindUnchanged(SavedMethod old)
    {
        if (Find(old.Holder) is not { } type || FindAll(old.GetGenericArguments()) is not { } arguments
            || (old.Name.StartsWith('<') && !IsUnchanged(old.Holder.Definition.Home)))
        {
            return null;
        }
        MethodInfo[] Named(Func<string, bool> fits) =>
        [
            .. type.GetMethods(Reflect.OwnInstance | Reflect.OwnStatic).Where(method => method.IsStatic == old.IsStatic && fits(method.Name))
                .Select(method => Rebinding.WithArguments(method, arguments)).OfType<MethodInfo>().Where(method => Rebinding.HasSignatureOf(old, method, this)),
        ];
        return Named(name => name == old.Name).FirstOrDefault()
            ?? (Reflect.IsFrameworks(type) && Reflect.Bracketed(old.Name) is { } outer && Named(name => Reflect.Bracketed(name) == outer) is [var only] ? only : null);
    }

    bool IsUnchanged(string home) => Saved.Stamps.GetValueOrDefault(home) == Running.StampOf(home);

    Type? Resolve(SavedType type)
    {
        try
        {
            return type.Spelling switch
            {
                Spelling.Declared => FindDeclared(type),
                Spelling.Generic => Find(type.Definition) is { } definition && FindAll(type.Arguments) is { } arguments ? definition.MakeGenericType(arguments) : null,
                Spelling.Array => type.Rank == 1 ? Find(type.Outer!)?.MakeArrayType() : Find(type.Outer!)?.MakeArrayType(type.Rank),
                _ => type.Outer is null ? null : Find(type.Outer)?.MakeByRefType(),
            };
        }
        catch (Exception problem) when (problem is ArgumentException or InvalidOperationException or TypeLoadException or NotSupportedException)
        {
            // Its arguments do not fit, or a published game has no use for it.
            return null;
        }
    }

    Type? FindDeclared(SavedType type)
    {
        if (IsRebuilt(type))
        {
            return Reflect.IsCompilerMade(type) ? Code.FindType(type) : Declared.Find(type.SourceName, type.SourceName.StartsWith('{') ? type.SourceName : type.Name);
        }
        // Anything else would be the spelling of a generic type or an array, which nothing has weighed.
        bool isSimple = !type.SavedName.Any(letter => letter is '[' or ']' or ',' or '*' or '&' or '\\');
        return isSimple && (IsUnchanged(type.Home) || !Reflect.IsCompilerMade(type)) ? Running.Find(type.Home, type.SavedName) : null;
    }
}
