using System.ComponentModel;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using CreatorEngine.Hosting;

// The types of this namespace are public for the source generator's output. Scripts have no use for them.
namespace CreatorEngine.Generated;

/// <summary>All that the generator found in one assembly.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
public abstract class ScriptTable
{
    public ScriptClass[] Classes { get; protected init; } = [];
    public DataClass[] DataClasses { get; protected init; } = [];
    public HostMember[] HostMembers { get; protected init; } = [];
    public HostComponentClass[] HostComponents { get; protected init; } = [];
    public HostModuleClass[] Modules { get; protected init; } = [];

    /// <summary>The tables of the assemblies that this one references, but for modules.</summary>
    public ScriptTable[] References { get; protected init; } = [];

    /// <summary>Null if the assembly was built without the generator.</summary>
    public static ScriptTable? Of(Assembly assembly) =>
        assembly.GetCustomAttribute<ScriptTableAttribute>() is { } found ? (ScriptTable?)Activator.CreateInstance(found.Table) : null;

    /// <summary>The entry of a library that was compiled ahead of time.</summary>
    public static unsafe void StartCompiled(nint handshake, ScriptTable[] tables) => Entries.Start((Handshake*)handshake, tables);

    /// <summary>Checks the assembly's shared records, and sets the fields of its direct functions.</summary>
    public virtual void Bind(DirectBinder binder) { }
}

[EditorBrowsable(EditorBrowsableState.Never)]
[AttributeUsage(AttributeTargets.Assembly)]
public sealed class ScriptTableAttribute([DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.PublicParameterlessConstructor)] Type table) : Attribute
{
    [DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.PublicParameterlessConstructor)]
    public Type Table { get; } = table;
}

/// <summary>Tells the generator, in another assembly, of a serialized field or a port that derived classes inherit.</summary>
[EditorBrowsable(EditorBrowsableState.Never)]
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
public sealed class InheritedFieldAttribute(
    Type owner, string member, Type type, string name, string formerNames, string? fallback, string? description, string hints = "") : Attribute
{
    public Type Owner => owner;
    public string Member => member;
    public Type Type => type;
    public string Name => name;
    public string FormerNames => formerNames;
    public string? Fallback => fallback;
    public string? Description => description;
    public string Hints => hints;
}
