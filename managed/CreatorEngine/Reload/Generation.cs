using System.Diagnostics;
using System.Reflection;
using System.Runtime.Loader;
using CreatorEngine.Generated;
using CreatorEngine.Hosting;
using CreatorEngine.Objects;
using CreatorEngine.Reload.Matching;

namespace CreatorEngine.Reload;

/// <summary>The scripts that run at one time: an assembly of them all, and perhaps an <see cref="Overlay"/> on it.</summary>
internal sealed class Generation : ICode
{
    readonly HashSet<string> replaced;

    /// <exception cref="BadImageFormatException">It is no assembly, or only part of one.</exception>
    public Generation(AssemblyImage image, LibraryContext libraries, Generation? before)
    {
        ScriptAssembly? whole = image.Replaced is null ? null : before!.Whole;
        Newest = new ScriptAssembly(image, libraries, whole?.Assembly);
        (Libraries, Whole, replaced) = (libraries, whole ?? Newest, [.. image.Replaced ?? []]);
    }

    public LibraryContext Libraries { get; }

    public ScriptAssembly Whole { get; }

    /// <summary>The overlay, else the whole assembly.</summary>
    public ScriptAssembly Newest { get; }

    public ScriptAssembly[] Assemblies => Newest == Whole ? [Whole] : [Newest, Whole];

    public IEnumerable<AssemblyLoadContext> Contexts => Assemblies.Select(AssemblyLoadContext (each) => each.Context).Append(Libraries);

    public IEnumerable<Type> Types => Assemblies.SelectMany(each => each.Types).Where(Runs);

    /// <summary>Null until <see cref="Newest"/> has been found sound.</summary>
    public ScriptTable? Table => field ??= Newest == Whole || Newest.Table is null ? Newest.Table : new JoinedTable(Newest.Table, Whole.Table!, Runs);

    /// <summary>Whether a type's definition is of these scripts, and has not been replaced.</summary>
    public bool Runs(Type type)
    {
        if (type.Assembly != Whole.Assembly || replaced.Count == 0)
        {
            return type.Assembly == Newest.Assembly || type.Assembly == Whole.Assembly;
        }
        return type.DeclaringType is { } outer ? Runs(outer)
            : !replaced.Contains(type.Name.StartsWith(Overlay.AnonymousTypes, StringComparison.Ordinal) ? Overlay.AnonymousTypes : Reflect.DefinitionOf(type).FullName!);
    }

    /// <summary>Whether any part of a type is of other scripts: earlier ones, or another world's.</summary>
    public bool IsForeign(Type type) => Reflect.HasPart(type, part => AssemblyLoadContext.GetLoadContext(part.Assembly) is ScriptContext && !Runs(part));

    public Type? Find(string fullName) => Assemblies.Select(each => each.Assembly.GetType(fullName)).FirstOrDefault(type => type is not null && Runs(type));

    /// <summary>That of the assembly which holds the type. Null if it is prebuilt, or not of these scripts.</summary>
    public Outline? OutlineOf(Type type) => type.Assembly == Newest.Assembly ? Newest.Outline : type.Assembly == Whole.Assembly ? Whole.Outline : null;

    public bool Knows(Type type) => OutlineOf(type) is not null;

    public ClassOutline? Describe(Type written) => OutlineOf(written)?.Read(written.FullName!);

    public MethodInfo MethodOf(Type written, int token) => (MethodInfo)written.Module.ResolveMethod(token)!;

    public Type MachineOf(Type written, int token) => written.Module.ResolveType(token);

    public void Apply(Patch patch) => (patch.IsForOverlay ? Newest : Whole).Apply(patch);

    public SourcePlace? Locate(StackFrame frame) => Newest.Locate(frame) ?? Whole.Locate(frame);

    public SourcePlace? Locate(MethodBase method, int offset) => Newest.Locate(method, offset) ?? Whole.Locate(method, offset);

    /// <summary>Every overlay has all the files with host declarations.</summary>
    sealed class JoinedTable : ScriptTable
    {
        public JoinedTable(ScriptTable overlay, ScriptTable whole, Func<Type, bool> runs)
        {
            Classes = [.. whole.Classes.Where(each => runs(each.Type)).Concat(overlay.Classes).OrderBy(each => each.Type.FullName, StringComparer.Ordinal)];
            DataClasses = [.. whole.DataClasses.Where(each => runs(each.Type)), .. overlay.DataClasses];
            (HostMembers, HostComponents, References) = (overlay.HostMembers, overlay.HostComponents, overlay.References);
        }
    }
}
